package scenarios

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/heftsim/heft/event"
)

// eventCount expects so many events of a type to meet some conditions.
type eventCount struct {
	kind        event.Type
	least, most int
	conditions  conditions[Event]
	general     conditions[Event] // the conditions that make sense for an event of any type
}

// match returns the events that match, and the nearest of the type that does not, with its faults.
func (c *eventCount) match(r *Run) (matches []*Event, nearest *Event, faults misses) {
	for i := range r.events {
		e := &r.events[i]
		if e.Type != c.kind {
			continue
		}
		judged := e
		if c.kind.IsCustom() {
			judged = new(withZeros(*e))
		}
		missed := c.conditions.misses(r, judged)
		if isMutual(c.kind) && missed != nil {
			if swapped := c.conditions.misses(r, new(swapped(*e))); swapped.cost() < missed.cost() {
				missed = swapped
			}
		}
		if missed == nil {
			matches = append(matches, e)
		} else if nearest == nil || missed.cost() < faults.cost() {
			nearest, faults = e, missed
		}
	}
	return matches, nearest, faults
}

func (c *eventCount) judge(r *Run) string {
	matches, nearest, faults := c.match(r)
	count := len(matches)
	wanted := fmt.Sprintf("%d to %d", c.least, c.most)
	switch {
	case c.least <= count && count <= c.most:
		return ""
	case c.least == c.most:
		wanted = fmt.Sprint(c.least)
	case c.most == maxEvents:
		wanted = fmt.Sprint("at least ", c.least)
	}
	text := fmt.Sprintf("%s: expected %s, found %d%s", c.kind, wanted, count, timesOf(matches))
	if count < c.least && nearest != nil {
		text += fmt.Sprintf("; in the nearest, at %.6g s, %s", nearest.Time, faults)
	}
	if c.kind.IsCustom() && r.options.NewSim == nil {
		text += "; a type with a dot is a game's own, and this run has none of the game's code"
	}
	return text
}

// nearest returns the first event too many, or else the one that came closest to counting, or else the last that did.
func (c *eventCount) nearest(r *Run) *Event {
	switch matches, nearest, _ := c.match(r); {
	case len(matches) > c.most:
		return matches[c.most]
	case nearest != nil:
		return nearest
	case matches != nil:
		return matches[len(matches)-1]
	}
	return r.closestEvent(func(e *Event) float64 {
		cost := c.general.misses(r, e).cost()
		if isRelease(c.kind) && isRelease(e.Type) { // A drop explains a missing throw, and the reverse.
			return cost
		}
		return cost + 0.5
	})
}

func isRelease(kind event.Type) bool {
	return kind == event.ObjectThrown || kind == event.ObjectDropped
}

// lastEventAbout returns a function that finds the latest event that a body or a player had a part in.
func lastEventAbout(name string) func(*Run) *Event {
	return func(r *Run) *Event {
		return r.closestEvent(func(e *Event) float64 {
			if name != "" && slices.Contains([]string{e.Body, e.Other, e.Bow, e.Dock, e.Player, e.To}, name) {
				return 0
			}
			return math.Inf(1)
		})
	}
}

// closestEvent returns the latest of the events that cost least, or nil. It leaves out haptic cues and changes of focus.
func (r *Run) closestEvent(cost func(*Event) float64) (closest *Event) {
	least := math.Inf(1)
	for i := len(r.events) - 1; i >= 0 && least > 0; i-- {
		e := &r.events[i]
		if e.Type == event.Haptic || e.Type == event.FocusStarted || e.Type == event.FocusEnded {
			continue
		}
		if c := cost(e); c < least {
			closest, least = e, c
		}
	}
	return closest
}

func timesOf(events []*Event) string {
	const most = 5
	if len(events) == 0 {
		return ""
	}
	var times []string
	for _, e := range events[:min(len(events), most)] {
		times = append(times, fmt.Sprintf("%.6g", e.Time))
	}
	if len(events) > most {
		times = append(times, "…")
	}
	return " (at " + strings.Join(times, ", ") + " s)"
}

// asEntry writes an event as an expectation of it would be written.
func asEntry(e *Event) string {
	round := func(x float64) string { return fmt.Sprint(math.Round(x*1e4)/1e4 + 0) } // Adding 0 turns −0 into 0.
	parts := []string{"event: " + string(e.Type), "t: " + round(e.Time)}
	for field, value := range reflect.ValueOf(*e).Fields() {
		key, isOptional := strings.CutSuffix(field.Tag.Get("json"), ",omitempty")
		if !isOptional || value.IsZero() {
			continue
		}
		switch v := reflect.Indirect(value).Interface().(type) {
		case float64:
			parts = append(parts, key+": "+round(v))
		case [3]float64:
			parts = append(parts, fmt.Sprintf("%s: [%s, %s, %s]", key, round(v[0]), round(v[1]), round(v[2])))
		default:
			parts = append(parts, fmt.Sprintf("%s: %v", key, v))
		}
	}
	return strings.Join(parts, ", ")
}

// isMutual reports whether either of an event's bodies may be called its body.
func isMutual(kind event.Type) bool {
	return kind == event.ContactBegin || kind == event.ContactEnd || kind == event.Impact
}

func swapped(e Event) Event {
	e.Body, e.Other = e.Other, e.Body
	if e.Normal != nil {
		e.Normal = &[3]float64{-e.Normal[0], -e.Normal[1], -e.Normal[2]}
	}
	return e
}

// withZeros puts back the figures that a game's own event leaves out, so that a zero can be expected.
func withZeros(e Event) Event {
	for _, value := range reflect.ValueOf(&e).Elem().Fields() {
		if value.Kind() == reflect.Pointer && value.IsNil() {
			value.Set(reflect.New(value.Type().Elem()))
		}
	}
	return e
}

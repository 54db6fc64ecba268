package report

import (
	"math"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/scenarios"
)

// hold is what happened to a body, from when it was picked up to its landing.
type hold struct {
	pickedUp        *scenarios.Event
	freed, landed   *scenarios.Event // the events of its release and its landing, or nil
	reason          event.Reason     // why its last grip ended
	isTakenInFlight bool             // It was caught or docked before it landed.
}

// holdsOf returns the holds in the order that they ended, and then those that did not.
func holdsOf(events []scenarios.Event) (holds []*hold) {
	latest := map[string]*hold{}
	var begun []*hold
	for i := range events {
		e := &events[i]
		// A held body that is inserted into a prop is the Other of the prop's event. So is a body that a spawner has
		// just made, but that has no hold yet.
		if h := latest[e.Other]; e.Type == event.PropInteracted && h != nil && h.freed == nil {
			h.freed = e
			holds = append(holds, h)
		}
		h := latest[e.Body]
		if e.Type == event.ObjectPickedUp {
			if h != nil {
				h.isTakenInFlight = h.landed == nil
			}
			latest[e.Body] = &hold{pickedUp: e}
			begun = append(begun, latest[e.Body])
		}
		if h == nil {
			continue
		}
		switch e.Type {
		case event.GripEnded:
			h.reason = e.Reason
		case event.ObjectThrown, event.ObjectDropped, event.Shot:
			h.freed = e
			holds = append(holds, h)
		case event.Docked:
			h.isTakenInFlight = h.landed == nil
		case event.ObjectLanded:
			h.landed = e
		}
	}
	for _, h := range begun {
		if h.freed == nil {
			holds = append(holds, h)
		}
	}
	return holds
}

func (h *hold) isThrow() bool { return h.freed != nil && h.freed.Type == event.ObjectThrown }

func (h *hold) outcome() string {
	switch {
	case h.freed == nil:
		return "still held"
	case h.freed.Type == event.PropInteracted:
		return "inserted into " + h.freed.Body
	case h.freed.Type == event.Shot:
		return "shot"
	case h.landed != nil:
		return "thrown, hit " + h.landed.Other
	case h.isThrow() && h.isTakenInFlight:
		return "thrown, caught"
	case h.isThrow():
		return "thrown, not landed"
	case *h.freed.Blocked && h.reason == event.Released:
		return "dropped: in a wall or the floor"
	}
	switch h.reason {
	case event.TrackingLost:
		return "dropped: tracking lost"
	case event.TargetInvalid:
		return "removed"
	case event.Released, "": // A carried body has no grip to end.
		return "dropped"
	}
	return "dropped: " + string(h.reason)
}

var holdColumns = []column{
	{"time", "s"}, {"player", ""}, {"hand", ""}, {"body", ""}, {"held", "s"},
	{"speed", "m/s"}, {"angle", "deg"}, {"spin", "rev/s"}, {"flight", "s"}, {"distance", "m"}, {"outcome", ""},
}

// row returns a cell for each of holdColumns. If the body is still held, the hold counts as lasting until end.
func (h *hold) row(end float64, namePlayer bool) []string {
	last := h.pickedUp
	if h.freed != nil {
		last, end = h.freed, h.freed.Time
	}
	player := ""
	speed, angle := "-", "-"
	spin := "-"
	flight, distance := "-", "-"
	if namePlayer {
		player = last.Player
	}
	if h.freed != nil && last.Speed != nil {
		speed = fixed(*last.Speed, 2)
	}
	if h.isThrow() {
		v := last.Velocity
		angle = fixed(geom.Degrees(math.Atan2(v[1], math.Hypot(v[0], v[2]))), 0)
		spin = fixed(geom.Vec3FromArray(*last.Spin).Len()/(2*math.Pi), 1)
	}
	if h.landed != nil {
		flight, distance = fixed(h.landed.Time-end, 2), fixed(*h.landed.Distance, 2)
	}
	return []string{fixed(end, 2), player, last.Hand, h.pickedUp.Body, fixed(end-h.pickedUp.Time, 2), speed, angle, spin, flight, distance, h.outcome()}
}

package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/internal/report"
	"github.com/heftsim/heft/internal/serving/rounded"
	"github.com/heftsim/heft/server/client"
)

// eventPrinter prints what a session sees: line by line as it happens, or at the end as JSON.
type eventPrinter struct {
	*client.Session
	console *console
	asJSON  bool
	events  []event.Record
	own     map[event.Type]int // how many of each were this player's
}

// frequentEvents lists the events that come too often to be printed as they happen.
var frequentEvents = []event.Type{
	event.FocusStarted, event.FocusEnded, event.Haptic, event.HandleChanged, event.RequestAnswered, event.GripStarted, event.GripEnded,
	event.PropReady, event.PropUnready, event.PropSelected, event.PropDeselected, event.ContactBegin, event.ContactEnd,
}

func (c *console) newEventPrinter(session *client.Session, asJSON bool) *eventPrinter {
	a := &eventPrinter{Session: session, console: c, asJSON: asJSON, events: []event.Record{}, own: map[event.Type]int{}}
	if w := session.Welcome(); !asJSON {
		a.print("Joined the room %s as %s: %s at %g Hz.", w.Room, w.Player, w.Scene, w.Rate)
	}
	return a
}

// print prints a line at once. It escapes the line, since the names in it come from the server and from other players.
func (p *eventPrinter) print(format string, args ...any) {
	fmt.Fprintln(p.console.out, report.Plain(strings.TrimRight(fmt.Sprintf(format, args...), " ")))
	_ = p.console.out.Flush() // Main reports it
}

func (p *eventPrinter) note(e *event.Event) {
	if e.Player == p.Player() {
		p.own[e.Type]++
	}
	if p.asJSON {
		record := rounded.Event(e.Record(p.EventNames()))
		record.Class, record.Kind = nil, "" // Packets do not carry these.
		p.events = append(p.events, record)
	} else if !slices.Contains(frequentEvents, e.Type) {
		p.print("%8.2f s  %-19s  %-10s  %-10s  %s", e.Time, e.Type, p.PlayerName(e.Player), p.BodyName(e.Body), p.detail(e))
	}
}

func (p *eventPrinter) detail(e *event.Event) string {
	switch e.Type {
	case event.ObjectThrown, event.Shot:
		return fmt.Sprintf("%.2f m/s", e.Velocity.Len())
	case event.ObjectLanded:
		return fmt.Sprintf("on %s, %.2f m away", p.BodyName(e.Other), e.Distance)
	}
	return strings.Join(strings.Fields(fmt.Sprint(e.Verb, " ", p.BodyName(e.Other), " ", e.Reason)), " ")
}

func (p *eventPrinter) finish() error {
	if !p.asJSON {
		p.print("%s: picked up %d, thrown %d, dropped %d, refused %d.", p.Welcome().Player,
			p.own[event.ObjectPickedUp], p.own[event.ObjectThrown], p.own[event.ObjectDropped], p.own[event.InteractionRefused])
		return nil
	}
	bodies := map[string]any{}
	for _, b := range p.Bodies(nil) {
		heldBy := []string{}
		for _, h := range b.Holders {
			heldBy = append(heldBy, p.PlayerName(h.Player)+"/"+h.Hand.String())
		}
		state := map[string]any{
			"position": rounded.Vector(b.Pose.Position), "rotation": rounded.Rotation(b.Pose.Rotation),
			"velocity": rounded.Vector(b.Velocity), "spin": rounded.Vector(b.Spin), "scale": b.Scale, "asleep": b.Asleep, "held_by": heldBy,
		}
		if b.Handle {
			value, _ := b.HandleKind.JSONValues(b.Values)
			state["value"] = rounded.Number(*value)
		}
		if b.Name != "" {
			bodies[b.Name] = state
		}
	}
	w := p.Welcome()
	return p.console.printJSON(map[string]any{"room": w.Room, "player": w.Player, "time": p.Time(), "events": p.events, "bodies": bodies})
}

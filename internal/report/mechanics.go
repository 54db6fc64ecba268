package report

import (
	"cmp"
	"io"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/scenarios"
)

// describeMechanicEvent returns what an event of a bow, dock, edge or spear says of its body, or "".
func describeMechanicEvent(e *scenarios.Event) string {
	switch e.Type {
	case event.Shot:
		return "shot from " + e.Bow + " at " + fixed(*e.Draw*100, 0) + "% draw"
	case event.Docked:
		return "docked to " + e.Dock
	case event.Undocked:
		return "undocked from " + e.Dock
	case event.Struck:
		return "struck " + e.Other
	case event.Embedded:
		return "stuck in " + e.Other
	case event.Destroyed:
		return "destroyed by " + cmp.Or(e.Other, "the game")
	}
	return ""
}

// writeMechanicEvents lists those events, and reports whether there are any.
func writeMechanicEvents(w io.Writer, events []scenarios.Event) bool {
	const most = 40
	var rows [][]string
	for i := range events {
		e, speed := &events[i], "-"
		if description := describeMechanicEvent(e); description != "" {
			if e.Speed != nil {
				speed = fixed(*e.Speed, 2)
			}
			rows = append(rows, []string{fixed(e.Time, 2), e.Body, speed, description})
		}
	}
	if len(rows) == 0 {
		return false
	}
	table(w, []column{{"time", "s"}, {"body", ""}, {"speed", "m/s"}, {"what happened", ""}}, rows[:min(len(rows), most)])
	if len(rows) > most {
		line(w, "and %d more, which --json lists", len(rows)-most)
	}
	return true
}

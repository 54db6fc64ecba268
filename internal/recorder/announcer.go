package recorder

import (
	"cmp"
	"fmt"
	"math"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// announcer reports each throw as it happens, in the terminal and on the board.
type announcer struct {
	sim      *heft.Sim
	display  *display
	terminal *terminal

	ending event.Reason // why the latest grip ended
	last   event.Event  // the throw that is on the board
}

func newAnnouncer(sim *heft.Sim, display *display, terminal *terminal) *announcer {
	return &announcer{sim: sim, display: display, terminal: terminal}
}

func (a *announcer) add(e *event.Event) {
	switch e.Type {
	case event.GripEnded:
		a.ending = e.Reason
	case event.ObjectThrown:
		a.launch(e, "thrown")
	case event.Shot:
		a.launch(e, "shot")
	case event.ObjectLanded:
		a.land(e)
	case event.ObjectDropped:
		if e.Forced {
			a.say(e, e.Hand.String(), fmt.Sprint("dropped: ", a.ending))
		} else {
			a.say(e, e.Hand.String(), "dropped")
		}
	}
}

func (a *announcer) launch(e *event.Event, verb string) {
	v := e.Velocity
	angle := int(math.Round(geom.Degrees(math.Atan2(v.Y, math.Hypot(v.X, v.Z)))))
	speed := fmt.Sprintf("%.2f m/s", e.Speed)
	manner := fmt.Sprintf("%d°, %.1f rev/s", angle, e.Spin.Len()/(2*math.Pi))
	a.last = *e
	a.say(e, e.Hand.String(), fmt.Sprintf("%s at %s, %s", verb, speed, manner))
	a.display.editBoard(func(b *board) {
		const kept = 4
		b.Throws = append([]boardThrow{{Speed: speed, Manner: manner}}, b.Throws[:min(len(b.Throws), kept-1)]...)
	})
}

func (a *announcer) land(e *event.Event) {
	distance := fmt.Sprintf("%.2f m", e.Distance)
	a.say(e, "", fmt.Sprintf("hit %s, %s away", a.nameOf(e.Other), distance))
	if e.Body == a.last.Body {
		a.display.editBoard(func(b *board) {
			b.Throws[0].Distance, b.Mark = distance, &[2]float64{e.Position.X, e.Position.Z}
		})
	}
}

func (a *announcer) say(e *event.Event, hand, what string) {
	a.terminal.result("%8.2f s  %-5s  %s %s", e.Time, hand, a.nameOf(e.Body), what)
}

// nameOf returns a body's name, or "a body" if it has none or has been removed.
func (a *announcer) nameOf(id physics.BodyID) string {
	return cmp.Or(a.sim.BodyLabel(id).Name, "a body")
}

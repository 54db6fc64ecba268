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

	ending event.Reason // of the latest grip
	last   event.Event  // the throw that is on the board
}

func newAnnouncer(sim *heft.Sim, display *display, terminal *terminal) *announcer {
	return &announcer{sim: sim, display: display, terminal: terminal}
}

func (c *announcer) add(e *event.Event) {
	switch e.Type {
	case event.GripEnded:
		c.ending = e.Reason
	case event.ObjectThrown:
		c.launch(e, "thrown")
	case event.Shot:
		c.launch(e, "shot")
	case event.ObjectLanded:
		c.land(e)
	case event.ObjectDropped:
		if e.Forced {
			c.say(e, e.Hand.String(), fmt.Sprint("dropped: ", c.ending))
		} else {
			c.say(e, e.Hand.String(), "dropped")
		}
	}
}

func (c *announcer) launch(e *event.Event, verb string) {
	v := e.Velocity
	angle := int(math.Round(geom.Degrees(math.Atan2(v.Y, math.Hypot(v.X, v.Z)))))
	speed := fmt.Sprintf("%.2f m/s", e.Speed)
	manner := fmt.Sprintf("%d°, %.1f rev/s", angle, e.Spin.Len()/(2*math.Pi))
	c.last = *e
	c.say(e, e.Hand.String(), fmt.Sprintf("%s at %s, %s", verb, speed, manner))
	c.display.editBoard(func(b *board) {
		const kept = 4
		b.Throws = append([]boardThrow{{Speed: speed, Manner: manner}}, b.Throws[:min(len(b.Throws), kept-1)]...)
	})
}

func (c *announcer) land(e *event.Event) {
	distance := fmt.Sprintf("%.2f m", e.Distance)
	c.say(e, "", fmt.Sprintf("hit %s, %s away", c.nameOf(e.Other), distance))
	if e.Body == c.last.Body {
		c.display.editBoard(func(b *board) {
			b.Throws[0].Distance, b.Mark = distance, &[2]float64{e.Position.X, e.Position.Z}
		})
	}
}

func (c *announcer) say(e *event.Event, hand, what string) {
	c.terminal.result("%8.2f s  %-5s  %s %s", e.Time, hand, c.nameOf(e.Body), what)
}

// nameOf allows for a body that the step has removed.
func (c *announcer) nameOf(id physics.BodyID) string {
	return cmp.Or(c.sim.BodyLabel(id).Name, "a body")
}

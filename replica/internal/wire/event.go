package wire

import (
	"slices"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/replica/internal/bits"
)

// These common words are sent as numbers. Any other is spelt out, so the lists never need to change.
var (
	types = [...]event.Type{
		event.HandleChanged, event.Haptic, event.GripStarted, event.GripEnded, event.ObjectPickedUp, event.ObjectThrown,
		event.ObjectDropped, event.ObjectLanded, event.RequestAnswered, event.InteractionRefused, event.FocusStarted,
		event.FocusEnded, event.ContactBegin, event.ContactEnd, event.Impact,
	}
	reasons = [...]event.Reason{"", event.Released, event.CueGrab, event.CueImpact, event.CueDetent, event.CueDraw}
	states  = [...]interact.ActionState{interact.Awake}
)

// codeWord codes a word's place in a list, from 1, or else 0 and its text.
func codeWord[T ~string](c *bits.Coder, word *T, list []T) {
	place := slices.Index(list, *word) + 1
	bits.Uint(c, &place)
	switch {
	case place == 0:
		text := string(*word)
		c.Text(&text)
		*word = T(text)
	case c.Check(place <= len(list), "a word is unknown"):
		*word = list[place-1]
	}
}

func codeEvent(c *bits.Coder, e *event.Event) {
	codeWord(c, &e.Type, types[:])
	codeWord(c, &e.Reason, reasons[:])
	c.Float64(&e.Time)
	CodeID(c, &e.Player)
	CodeID(c, &e.To)
	CodeID(c, &e.Body)
	CodeID(c, &e.Other)
	codeHand(c, &e.Hand)
	bits.Uint(c, &e.Request, &e.Handler)
	c.Bool(&e.Forced, &e.Blocked, &e.Carried, &e.TwoHanded, &e.Local)
	for _, v := range [...]*geom.Vec3{&e.Position, &e.Velocity, &e.Spin, &e.Normal} {
		c.Float32(&v.X, &v.Y, &v.Z)
	}
	c.Float32(&e.Charge, &e.Speed, &e.Impulse, &e.Weight, &e.Distance, &e.Values[0], &e.Values[1], &e.Strength, &e.Duration, &e.Draw, &e.Damage, &e.Health)
	c.Text(&e.Verb)
}

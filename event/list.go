package event

import (
	"cmp"
	"slices"

	"github.com/heftsim/heft/internal/codec"
	"github.com/heftsim/heft/internal/codec/stored"
)

// List gathers the events of a step.
//
// It is not promised, and may change in any release.
type List []Event

// Add appends an event.
func (l *List) Add(e Event) { *l = append(*l, e) }

// Sort orders the events by time. Those of equal time keep their order.
func (l *List) Sort() {
	slices.SortStableFunc(*l, func(a, b Event) int { return cmp.Compare(a.Time, b.Time) })
}

// Code writes or reads the list's part of a Sim's snapshot.
func (l *List) Code(c *codec.Coder) {
	codec.Slice(c, (*[]Event)(l), func(e *Event) {
		c.Text((*string)(&e.Type))
		c.Text((*string)(&e.Reason))
		stored.ID(c, &e.Player)
		codec.Int(c, &e.Hand)
		stored.ID(c, &e.Body)
		stored.ID(c, &e.Other)
		c.Bool(&e.Forced, &e.Blocked)
		c.Vec(&e.Position, &e.Velocity, &e.Spin, &e.Normal)
		c.Float(&e.Time, &e.Speed, &e.Impulse, &e.Weight, &e.Distance, &e.Values[0], &e.Values[1], &e.Strength, &e.Duration)
		c.Float(&e.Draw, &e.Damage, &e.Health)
		codec.Int(c, &e.Request)
		codec.Int(c, &e.Handler)
		stored.ID(c, &e.To)
		c.Text(&e.Verb)
		c.Float(&e.Charge)
		c.Bool(&e.Carried, &e.TwoHanded, &e.Local)
	})
}

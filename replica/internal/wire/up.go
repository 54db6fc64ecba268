package wire

import (
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/replica/internal/bits"
	"github.com/heftsim/heft/xrinput"
)

// ItemKind says which of an item's fields is used.
type ItemKind uint8

// The kinds.
const (
	FrameItem ItemKind = iota
	HandItem
	PropItem
	ControlItem
)

// Item is one thing that a client sends. Items are numbered from 0, and played once each, in that order.
type Item struct {
	Kind    ItemKind
	Frame   xrinput.Frame
	Sample  Sample // It is coded in place of Frame, so that a frame which is repeated is converted only once.
	Hand    hands.Request
	Prop    interact.Request
	Control interact.Control
}

// Time returns the field that has the item's time.
func (it *Item) Time() *float64 {
	return [...]*float64{&it.Frame.Time, &it.Hand.Time, &it.Prop.Time, &it.Control.Time}[it.Kind]
}

// Code codes an item. A frame is coded as its difference from last, the previous sample in the packet, which it then
// replaces.
func (it *Item) Code(c *bits.Coder, last *Sample) {
	it.Kind = ItemKind(c.Bits(uint64(it.Kind), 2))
	switch it.Kind {
	case FrameItem:
		c.Row(it.Sample[:], last[:], sampleGroups[:])
		*last = it.Sample
	case HandItem:
		CodeHandRequest(c, &it.Hand)
	case PropItem:
		CodePropRequest(c, &it.Prop)
	case ControlItem:
		CodeControl(c, &it.Control)
	}
}

// Acks names the packets that have come: the newest, and by a bit each, the 64 before it.
type Acks struct {
	Newest  uint32
	Earlier uint64
}

// Add notes a packet, and reports false if it has come before or is too old to tell.
func (a *Acks) Add(sequence uint32) bool {
	if sequence > a.Newest {
		a.Earlier = (a.Earlier<<1 | 1) << (sequence - a.Newest - 1)
		a.Newest = sequence
		return true
	}
	bit := uint64(1) << (a.Newest - sequence - 1)
	isNew := bit != 0 && a.Earlier&bit == 0
	a.Earlier |= bit
	return isNew
}

// Up is the head of a client's packet. Items follow, each after a set bit, and then a clear bit.
type Up struct {
	Acks
	// Sent is the time on the client's clock.
	Sent float64
	// First is the number of the first item.
	First uint32
}

// Code codes the head.
func (u *Up) Code(c *bits.Coder) {
	CodeVersion(c)
	bits.Uint(c, &u.Newest, &u.First)
	missing := ^u.Earlier
	bits.Uint(c, &missing)
	u.Earlier = ^missing
	c.Float64(&u.Sent)
}

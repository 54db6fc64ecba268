// Package wire lays out the packets and messages that docs/wire.md specifies.
package wire

import (
	"errors"
	"fmt"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/replica/internal/bits"
	"github.com/heftsim/heft/xrinput"
)

// The format's version and limits.
const (
	Version   = 2
	MaxPacket = 1100 // bytes
)

// ErrVersion is the fault of bytes that begin with another version.
var ErrVersion = errors.New("the wire format's version differs")

// CodeVersion codes the first byte of a packet.
func CodeVersion(c *bits.Coder) { CodeVersionFrom(c, Version) }

// CodeVersionFrom codes a first byte that may be of any version from the oldest on, and returns it.
func CodeVersionFrom(c *bits.Coder, oldest uint64) uint64 {
	version := c.Bits(Version, 8)
	if version < oldest || version > Version {
		c.Fail(fmt.Errorf("%w: it is %d there, and %d here", ErrVersion, version, Version))
	}
	return version
}

type id = struct{ Index, Generation uint32 }

// CodeID codes the id of a body or a player.
func CodeID[T ~id](c *bits.Coder, field *T) {
	plain := id(*field)
	bits.Uint(c, &plain.Generation)
	if plain.Generation != 0 {
		bits.Uint(c, &plain.Index)
	} else {
		plain.Index = 0
	}
	if c.Reading() {
		*field = T(plain)
	}
}

func codeVecs(c *bits.Coder, fields ...*geom.Vec3) {
	for _, v := range fields {
		c.Float64(&v.X, &v.Y, &v.Z)
	}
}

func codeQuat(c *bits.Coder, q *geom.Quat) { c.Float64(&q.X, &q.Y, &q.Z, &q.W) }

func codePose(c *bits.Coder, p *geom.Pose) {
	codeVecs(c, &p.Position)
	codeQuat(c, &p.Rotation)
}

func codeHand(c *bits.Coder, hand *xrinput.Hand) {
	bits.Uint(c, hand)
	c.Check(*hand <= xrinput.Right, "it names a third hand")
}

// CodeExactFrame codes a frame at full precision, for a recording. Version 1 has no inferred poses.
func CodeExactFrame(c *bits.Coder, f *xrinput.Frame, version uint64) {
	c.Float64(&f.Time)
	bits.Uint(c, &f.Event)
	codePose(c, &f.Origin)
	for _, d := range [...]*xrinput.Device{&f.Head, &f.Hands[0].Device, &f.Hands[1].Device} {
		c.Bool(&d.Valid, &d.Tracked, &d.Jumped, &d.HasVelocity, &d.HasSpin)
		codePose(c, &d.Pose)
		codeVecs(c, &d.Velocity, &d.Spin)
	}
	for side := range f.Hands {
		h := &f.Hands[side]
		c.Bool(&h.HasAim)
		codePose(c, &h.Aim)
		c.Float64(&h.Grip, &h.Trigger)
	}
	if version > 1 {
		c.Bool(&f.Head.Inferred, &f.Hands[0].Inferred, &f.Hands[1].Inferred)
	}
}

// CodeHandRequest codes all but the player.
func CodeHandRequest(c *bits.Coder, r *hands.Request) {
	c.Float64(&r.Time, &r.Charge)
	bits.Uint(c, &r.ID)
	bits.Uint(c, &r.Verb)
	codeHand(c, &r.Hand)
	CodeID(c, &r.Body)
}

// CodePropRequest codes all but the player.
func CodePropRequest(c *bits.Coder, r *interact.Request) {
	c.Float64(&r.Time, &r.Charge)
	bits.Uint(c, &r.ID)
	bits.Uint(c, &r.Verb)
	codeHand(c, &r.Hand)
	CodeID(c, &r.Body)
	CodeID(c, &r.To)
	codeVecs(c, &r.Aim)
	c.Text(&r.Action)
	if u := &r.Use; r.Verb == interact.UseThing {
		bits.Uint(c, &u.Kind)
		CodeID(c, &u.Item)
		CodeID(c, &u.Target)
		codeVecs(c, &u.Point, &u.Direction)
		bits.Uint(c, &u.Slot, &u.Tile)
		bits.Uint(c, &u.Intent, &u.Repeat)
	}
}

// CodeControl codes all but the player.
func CodeControl(c *bits.Coder, in *interact.Control) {
	c.Float64(&in.Time)
	bits.Uint(c, &in.Kind)
	codeVecs(c, &in.Point, &in.Direction)
	c.Bool(&in.Back, &in.Alt, &in.Throwing)
	bits.Uint(c, &in.Intent)
}

package tracker

import (
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/core/mover"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// The sizes of a solid player, in metres. The trunk stands 1.7 m tall.
const (
	handRadius  = 0.04
	trunkRadius = 0.2
	trunkLength = 1.3
	trunkBelow  = 0.75 // from the eyes down to its centre
)

const trunkPart = 2 // after the hands

// figure is the kinematic bodies of a solid player. Each appears when its device is first seen.
type figure struct {
	parts [3]physics.BodyID
	// passing are bodies that the player has held and that have not come clear
	// since. The parts let them through.
	passing []physics.BodyID
}

func (f *figure) has(body physics.BodyID) bool {
	return body != physics.BodyID{} && slices.Contains(f.parts[:], body)
}

// present yields the parts that have appeared.
func (f *figure) present(yield func(physics.BodyID) bool) {
	for _, part := range f.parts {
		if part != (physics.BodyID{}) && !yield(part) {
			return
		}
	}
}

func (f *figure) placeTrunk(world *physics.World, eye geom.Vec3, how manipulation.Move) {
	f.place(world, trunkPart, eye.Sub(geom.V(0, trunkBelow, 0)), how)
}

func (f *figure) placeHand(world *physics.World, side xrinput.Hand, at geom.Vec3, how manipulation.Move) {
	f.place(world, int(side), at, how)
}

func (f *figure) place(world *physics.World, part int, at geom.Vec3, how manipulation.Move) {
	if f.parts[part] != (physics.BodyID{}) {
		mover.Place(world, f.parts[part], geom.At(at), how)
		return
	}
	def := physics.NewBodyDef(physics.Sphere{Radius: handRadius})
	if part == trunkPart {
		def.Shape = physics.Capsule{Radius: trunkRadius, Length: trunkLength}
	}
	def.Motion, def.Position = physics.Kinematic, at
	f.parts[part], _ = world.AddBody(def) // if the world is full, the next frame tries again
	for _, body := range f.passing {
		f.setCollision(world, body, false)
	}
}

// letPass stops a body from colliding with the player until it is free and clear of them.
func (f *figure) letPass(world *physics.World, body physics.BodyID) {
	if f.parts != [3]physics.BodyID{} && !slices.Contains(f.passing, body) {
		f.passing = append(f.passing, body)
		f.setCollision(world, body, false)
	}
}

// solidify lets the bodies that have come clear collide with the player again.
// What passes through something that they hold, as an arrow does its bow, passes them too.
func (f *figure) solidify(m *mover.Manipulator, owner claim.PlayerID) {
	for body, other := range m.Passing {
		if m.Ledger.Has(owner, other) {
			f.letPass(m.World, body)
		}
	}
	f.passing = slices.DeleteFunc(f.passing, func(body physics.BodyID) bool {
		for passer, other := range m.Passing {
			if passer == body && m.Ledger.Has(owner, other) {
				return false
			}
		}
		if m.Ledger.Has(owner, body) || f.isNear(m.World, body) {
			return false
		}
		f.setCollision(m.World, body, true)
		return true
	})
}

func (f *figure) isNear(world *physics.World, body physics.BodyID) bool {
	// A hand follows through faster than what it threw, so touching is too near.
	const clearance = 0.1 // m
	for part := range f.present {
		if gap, err := world.Gap(part, body, 2*clearance); err == nil && gap < clearance {
			return true
		}
	}
	return false
}

func (f *figure) setCollision(world *physics.World, body physics.BodyID, collide bool) {
	for part := range f.present {
		_ = world.SetCollision(part, body, collide) // if the body is gone, there is nothing to set
	}
}

func (f *figure) remove(world *physics.World) {
	for part := range f.present {
		_ = world.RemoveBody(part) // the host may have removed it already
	}
}

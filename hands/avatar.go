package hands

import (
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// The sizes of a solid player's avatar, in metres. The torso is 1.7 m tall.
const (
	handRadius  = 0.04
	torsoRadius = 0.2
	torsoLength = 1.3
	torsoDrop   = 0.75 // from the eyes down to the torso's centre
)

// torsoPart is the torso's index among an avatar's parts. The hands come before it.
const torsoPart = 2

// avatar is the kinematic bodies of a solid player. Each is added when its device is first tracked.
type avatar struct {
	parts  [3]physics.BodyID
	routes [3]manipulation.Route // of the parts
	// ignored lists the bodies that the player has held and that have not come clear since. The parts
	// do not collide with them.
	ignored []physics.BodyID
}

func (f *avatar) has(body physics.BodyID) bool {
	return body != physics.BodyID{} && slices.Contains(f.parts[:], body)
}

// eachPart yields the parts that have been added.
func (f *avatar) eachPart(yield func(physics.BodyID) bool) {
	for _, part := range f.parts {
		if part != (physics.BodyID{}) && !yield(part) {
			return
		}
	}
}

func (f *avatar) placeTorso(world *physics.World, eye geom.Vec3, how manipulation.Move, elapsed float64) {
	f.place(world, torsoPart, eye.Sub(geom.V(0, torsoDrop, 0)), how, elapsed)
}

func (f *avatar) placeHand(world *physics.World, side xrinput.Hand, at geom.Vec3, how manipulation.Move, elapsed float64) {
	f.place(world, int(side), at, how, elapsed)
}

// place moves a part to where it is some seconds after its last place, or adds it to the world if it is not there yet.
func (f *avatar) place(world *physics.World, part int, at geom.Vec3, how manipulation.Move, elapsed float64) {
	if f.parts[part] != (physics.BodyID{}) {
		manipulation.Place(world, f.parts[part], geom.At(at), how)
		if route := &f.routes[part]; how == manipulation.Sweep {
			route.Add(route.End()+elapsed, geom.At(at))
		} else {
			route.Clear()
		}
		return
	}
	def := physics.NewBodyDef(physics.Sphere{Radius: handRadius})
	if part == torsoPart {
		def.Shape = physics.Capsule{Radius: torsoRadius, Length: torsoLength}
	}
	def.Motion = physics.Kinematic
	def.Position = at
	f.parts[part], _ = world.AddBody(def) // If the world is full, the next frame tries again.
	for _, body := range f.ignored {
		f.setCollision(world, body, false)
	}
}

// pace keeps the parts to their true speeds in the step ahead, if frames have come late.
func (f *avatar) pace(m *manipulation.System) {
	for i, part := range f.parts {
		m.Pace(part, &f.routes[i])
		f.routes[i].FinishStep(m.StepTime())
	}
}

// ignore stops a body from colliding with the player until it is free and clear of them.
func (f *avatar) ignore(world *physics.World, body physics.BodyID) {
	if f.parts != [3]physics.BodyID{} && !slices.Contains(f.ignored, body) {
		f.ignored = append(f.ignored, body)
		f.setCollision(world, body, false)
	}
}

// restoreCollisions lets the ignored bodies that have come clear collide with the player again. A
// body that rides or carries something they hold, or passes through it as an arrow does through its bow, is ignored too.
func (f *avatar) restoreCollisions(m *manipulation.System, owner claim.PlayerID) {
	for _, body := range f.ignored {
		if m.Ledger.IsHeldBy(owner, body) {
			for relative := range m.Relatives(body) {
				f.ignore(m.World, relative)
			}
		}
	}
	for body, other := range m.IgnoredPairs {
		if m.Ledger.IsHeldBy(owner, other) {
			f.ignore(m.World, body)
		}
	}
	f.ignored = slices.DeleteFunc(f.ignored, func(body physics.BodyID) bool {
		for passer, other := range m.IgnoredPairs {
			if passer == body && m.Ledger.IsHeldBy(owner, other) {
				return false
			}
		}
		if holdsRelative(m, owner, body) || f.isNear(m.World, body) {
			return false
		}
		f.setCollision(m.World, body, true)
		return true
	})
}

// holdsRelative reports whether a player holds a body, one that it rides or one that rides it.
func holdsRelative(m *manipulation.System, owner claim.PlayerID, body physics.BodyID) bool {
	for relative := range m.Relatives(body) {
		if m.Ledger.IsHeldBy(owner, relative) {
			return true
		}
	}
	return false
}

func (f *avatar) isNear(world *physics.World, body physics.BodyID) bool {
	// A hand follows through faster than the body that it threw, so the two need more room than not touching.
	const clearance = 0.1 // m
	for part := range f.eachPart {
		if gap, err := world.Gap(part, body, 2*clearance); err == nil && gap < clearance {
			return true
		}
	}
	return false
}

func (f *avatar) setCollision(world *physics.World, body physics.BodyID, collide bool) {
	for part := range f.eachPart {
		_ = world.SetCollision(part, body, collide) // If the body is gone, there is nothing to set.
	}
}

func (f *avatar) remove(world *physics.World) {
	for part := range f.eachPart {
		_ = world.RemoveBody(part) // The host may have removed it already.
	}
}

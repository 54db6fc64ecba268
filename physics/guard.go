package physics

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// Manifolds stop nearly everything. They can fail when a body is turned aside in the
// middle of a step, spins fast, or is squeezed. So the true paths are swept afterwards,
// and one that would go too deep into something ends there. The body keeps its velocity,
// and the next step's manifold deals with it.

// A changed path can meet something else, so the guard works in rounds.
const (
	carryRounds = 6  // in which kinematic bodies may carry dynamic ones
	trimRounds  = 12 // after which a body that still meets something does not move at all
)

func (w *World) guard() {
	again := false
	for i := range w.workers {
		again, w.workers[i].sawFast = again || w.workers[i].sawFast, false
	}
	w.findPairs()
	for round := int32(1); again; round++ {
		again = false
		for _, i := range w.contacts.active {
			c := &w.contacts.all[i]
			if (c.a.watch >= round || c.b.watch >= round || c.sunk) && !c.surelyClear() && w.guardContact(c, round) {
				again = true
			}
			c.sunk = false
		}
		w.findPairs()
	}
}

// surelyClear reports whether the parts cannot get too deep, without looking at their shapes.
func (c *contact) surelyClear() bool {
	a, b := c.a, c.b
	room := c.clearUntil - a.travel - b.travel + float64(c.allowed)
	if a.stride+b.stride < room || c.sensing || c.buried {
		return true
	}
	turning := geom.Mul(a.path.Turn.Len(), c.partA.reach) + geom.Mul(b.path.Turn.Len(), c.partB.reach)
	return b.path.Move.Dist(a.path.Move)+b.path.Bend.Dist(a.path.Bend)+turning < room
}

// guardContact reports whether it changed a path.
func (w *World) guardContact(c *contact, round int32) bool {
	a, b, k := c.a, c.b, &w.workers[0]
	if a.carrier == b || b.carrier == a || b.stride == 0 && (a.stride == 0 || a.motion == Kinematic && round > carryRounds) ||
		a.motion == Kinematic && a.stride > 0 && (b.row == 0 || round > carryRounds) {
		return false
	}
	moverA, moverB := c.partA.mover(k.shapeA(c), a.path), c.partB.mover(&c.partB.Convex, b.path)
	meeting := &k.meeting
	k.Meet(&moverA, &moverB, 0, meeting)
	c.noteGap(meeting.Gap)
	if c.buried || !k.Sweep(&moverA, &moverB, min(-float64(c.allowed), meeting.Gap-2*tuning.Touch), meeting) {
		return false
	}

	when, normal := meeting.Time, meeting.Normal
	switch {
	case round > trimRounds:
		w.trim(a, 0, geom.Vec3{}, round)
		w.trim(b, 0, geom.Vec3{}, round)
	case round <= carryRounds && b.row > 0 && a.drives(b):
		w.carry(b, a, when, round)
	case round <= carryRounds && a.row > 0 && a.motion == Dynamic && b.drives(a):
		w.carry(a, b, when, round)
	default:
		w.trim(a, when, normal.Neg(), round)
		w.trim(b, when, normal, round)
	}
	return true
}

// drives reports whether b goes its way whatever other does.
func (b *body) drives(other *body) bool {
	return b.stride > 0 && (b.motion == Kinematic || b.carrier != nil && (other.carrier == nil || b.stride >= other.stride))
}

// trim ends a body's path at a moment, and backs it off a hair so that it cannot creep
// deeper step by step. A carried body slides on along what stopped it.
func (w *World) trim(b *body, when float64, away geom.Vec3, round int32) {
	if b.row == 0 || b.motion != Dynamic {
		return
	}
	path := b.path.Until(when)
	path.Move = path.Move.AddScaled(away, 3*tuning.Touch)
	if b.carrier != nil && round <= carryRounds {
		left := b.path.Offset(1).Sub(b.path.Offset(when))
		path.Move = path.Move.Add(left.AddScaled(away, positive(-left.Dot(away))))
	}
	// It must not keep speed from a fall that it did not make.
	down := w.settings.Gravity.Unit()
	lost := w.settings.Gravity.Len() * w.dt * (1 - when)
	b.velocity = b.velocity.AddScaled(down, -geom.Clamp(b.velocity.Dot(down), 0, lost))
	w.reroute(b, path, round)
}

// carry has a body ride on another from a moment on.
func (w *World) carry(b, carrier *body, when float64, round int32) {
	turn := geom.FromRotationVector(carrier.path.Turn.Scale(1 - when))
	arm := b.centre.Add(b.path.Offset(when)).Sub(carrier.centre).Sub(carrier.path.Offset(when))
	b.carrier = carrier
	w.reroute(b, collide.Path{
		Move: carrier.centre.Sub(b.centre).Add(carrier.path.Offset(1)).Add(turn.Rotate(arm)),
		Turn: turn.Mul(geom.FromRotationVector(b.path.Turn.Scale(when))).RotationVector(),
	}, round)
}

func (w *World) reroute(b *body, path collide.Path, round int32) {
	end := b.pose.Rotation.Turned(path.Turn)
	if b.lumpy {
		b.spin = end.Rotate(b.endRotation.Unrotate(b.spin)) // the same about its own axes, so its energy is
	}
	b.path, b.endRotation, b.watch = path, end, round+1
	b.measureStride()
	// The solver's gaps no longer match where it is.
	for _, c := range w.contactsOf(b) {
		if c.points > 0 {
			c.expires = 0
		}
	}
	if b.boundPath() {
		w.workers[0].outgrown = append(w.workers[0].outgrown, b)
	}
}

package physics

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
	"github.com/heftsim/heft/physics/internal/joint"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// Manifolds stop nearly everything. They can fail when a body is turned aside in the
// middle of a step, spins fast, or is squeezed. So the true paths are swept afterwards,
// and one that would go too deep into something ends there. The body keeps its velocity,
// and the next step's manifold deals with it.

// A changed path can meet something else, so the guard works in rounds. For the first few
// it looks for paths that suit all. After those, a body gives way only to raise its rank,
// or by not moving at all, so the rounds come to an end.

// rank says who has the last word on a body's path.
type rank uint8

const (
	loose   rank = iota
	shoved       // by a body that is carried
	carried      // by a kinematic one
	wedged       // against something fixed, so that its carrier must go through it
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
	driver, driven := c.a, c.b
	if driven.outranks(driver) {
		driver, driven = driven, driver
	}
	if !driven.canYield(driver, round) {
		return false
	}
	meeting := w.workers[0].tooDeep(c)
	if meeting == nil {
		return false
	}
	when, away := meeting.Time, meeting.Normal
	if driven == c.a {
		away = away.Neg()
	}

	if rank := driver.confers(); rank > loose {
		driven.rank = rank
		w.carry(driven, driver, w.firstTooDeep(driven, driver), away, round)
		return true
	}
	if round > tuning.GentleRounds {
		if driven.rank == shoved || driven.rank == carried {
			driven.rank = wedged
		} else {
			when, away = 0, geom.Vec3{}
		}
	}
	w.walk.begin()
	w.trim(driven, when, away, round)
	if !driver.fixed() && !w.walk.has(driver) {
		w.trim(driver, when, away.Neg(), round)
	}
	return true
}

// fixed reports whether a body neither gives way nor carries.
func (b *body) fixed() bool {
	return b.row == 0 || b.rank == wedged || b.motion == Kinematic && b.stride == 0
}

// confers returns the rank of whatever a body carries, or loose if it carries nothing.
func (b *body) confers() rank {
	switch {
	case b.fixed():
		return loose
	case b.motion == Kinematic:
		return carried
	default:
		return min(b.rank, shoved)
	}
}

// canYield reports whether there is anything left to change in a body's path for another's sake.
func (b *body) canYield(to *body, round int32) bool {
	switch rank := to.confers(); {
	case !b.pushable():
		return false
	case rank == loose:
		return b.stride > 0 || to.stride > 0 && !to.fixed()
	case round <= tuning.GentleRounds:
		return b.rank == loose || b.carrier != to
	default:
		return b.rank < rank
	}
}

// outranks reports whether other must give way to b.
func (b *body) outranks(other *body) bool {
	return other.motion == Dynamic && (b.row == 0 || other.row > 0 && (b.rank > other.rank || b.rank == other.rank && b.stride > other.stride))
}

// tooDeep returns the moment at which a contact's parts get so, if they do.
func (k *worker) tooDeep(c *contact) *collide.Meeting {
	a, b := c.partA.mover(k.shapeA(c), c.a.path), c.partB.mover(&c.partB.Convex, c.b.path)
	k.Meet(&a, &b, 0, &k.meeting)
	c.noteGap(k.meeting.Gap)
	if c.buried || !k.Sweep(&a, &b, min(-float64(c.allowed), k.meeting.Gap-2*tuning.Touch), &k.meeting) {
		return nil
	}
	return &k.meeting
}

// firstTooDeep returns the first such moment among all the parts of two bodies.
func (w *World) firstTooDeep(b, other *body) float64 {
	first := 1.0
	for _, c := range w.contactsOf(b) {
		if c.other(b) == other && !c.surelyClear() {
			if meeting := w.workers[0].tooDeep(c); meeting != nil {
				first = min(first, meeting.Time)
			}
		}
	}
	return first
}

// trim ends a body's path at a moment. A carried body slides on along what stopped it.
func (w *World) trim(b *body, when float64, away geom.Vec3, round int32) {
	path := b.path.Until(when)
	path.Move = path.Move.AddScaled(away, tuning.BackOff)
	if b.rank > loose && round <= tuning.GentleRounds {
		left := b.path.Offset(1).Sub(b.path.Offset(when))
		path.Move = path.Move.Add(left.AddScaled(away, positive(-left.Dot(away))))
	}
	// It must not keep speed from a fall that it did not make.
	down := w.settings.Gravity.Unit()
	lost := w.settings.Gravity.Len() * w.dt * (1 - when)
	b.velocity = b.velocity.AddScaled(down, -geom.Clamp(b.velocity.Dot(down), 0, lost))
	w.reroute(b, path, round)

	// What is joined to it stops with it.
	w.walk.add(b)
	for _, l := range b.joints {
		if other := l.other(b); other.pushable() && other.rank == loose && b.rank == loose && l.Kind != joint.Drive && !w.walk.has(other) {
			w.trim(other, when, away, round)
		}
	}
}

// carry has a body ride on another from a moment on.
func (w *World) carry(b, carrier *body, when float64, away geom.Vec3, round int32) {
	turn := geom.QuatFromRotationVector(carrier.path.Turn.Scale(1 - when))
	arm := b.centre.Add(b.path.Offset(when)).Sub(carrier.centre).Sub(carrier.path.Offset(when)).AddScaled(away, tuning.BackOff)
	b.carrier = carrier
	w.reroute(b, collide.Path{
		Move: carrier.centre.Sub(b.centre).Add(carrier.path.Offset(1)).Add(turn.Rotate(arm)),
		Turn: turn.Mul(geom.QuatFromRotationVector(b.path.Turn.Scale(when))).RotationVector(),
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

package manipulation

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// wallSlop is how deep, in metres, a body may be in a wall and still count as only touching it. A
// resting contact sinks in a little, and so does a body that a hand puts down.
const wallSlop = 0.005

// Eye is where a player's head is, if it has ever been tracked.
//
// It is not promised, and may change in any release.
type Eye struct {
	Position geom.Vec3
	Known    bool
}

// wallQuery tells whether walls are in a held body's way. A wall is a static body that would stop
// it if it were free.
type wallQuery struct {
	system *System
	world  *physics.World
	body   physics.BodyID // the body that the filter is for
	filter physics.Filter // made once, so that asking allocates nothing
}

func (w *wallQuery) init(m *System) {
	w.system = m
	w.world = m.World
	w.filter = physics.Filter{SkipDynamic: true, SkipKinematic: true}
	w.filter.Accept = func(wall physics.BodyID) bool { return w.world.Collides(w.body, wall) }
}

// isClear reports whether a held body and its riders would be clear of walls at a pose. They
// must be in no wall. They must also have got there from their last clear pose without crossing one, as
// when they are carried under a table, or else be on the player's side of every wall.
func (w *wallQuery) isClear(h *hold, pose geom.Pose) bool {
	return !w.isPenetrating(h.body, pose) && w.isOnPlayersSide(h, pose)
}

// isCentreClear reports whether a held body's centre of mass would be neither in a wall nor beyond one.
func (w *wallQuery) isCentreClear(h *hold, pose geom.Pose) bool {
	w.body = h.body
	_, inside := w.world.Nearest(h.centreAt(pose), 0, w.filter)
	return !inside && w.isOnPlayersSide(h, pose)
}

func (w *wallQuery) isOnPlayersSide(h *hold, pose geom.Pose) bool {
	centre, eye := h.centreAt(pose), h.grips[0].Eye
	switch {
	case !h.hasClearPose:
		return !eye.Known || !w.separates(h.body, eye.Position, centre)
	case !w.separates(h.body, h.clearPose.Apply(h.centre.Scale(h.clearScale)), centre):
		return true
	}
	return w.isInView(h.body, centre, eye)
}

// BeyondWall reports whether a held body, at a pose, has been pushed into or through a wall. If so, it
// returns where its centre of mass last was on the player's side.
func (m *System) BeyondWall(body physics.BodyID, pose geom.Pose) (lastClear geom.Vec3, beyond bool) {
	rec := m.record(body)
	if rec == nil || rec.hold == nil || m.walls.isOnPlayersSide(rec.hold, pose) {
		return geom.Vec3{}, false
	}
	return rec.hold.centreAt(m.walls.fallbackPose(rec.hold, pose)), true
}

// isInView reports whether a body that has crossed a wall is on the player's side of it all the same. A level
// ray is tried too, since seeing it over a low wall does not put it there.
func (w *wallQuery) isInView(body physics.BodyID, centre geom.Vec3, eye Eye) bool {
	level := geom.V(eye.Position.X, centre.Y, eye.Position.Z)
	return eye.Known && !w.separates(body, eye.Position, centre) && !w.separates(body, level, centre)
}

// isLost reports whether a jump from some centre has taken a body into a wall, or beyond one and out of the player's sight.
func (w *wallQuery) isLost(body physics.BodyID, from geom.Vec3, now *physics.BodyState, eye Eye) bool {
	level := geom.V(eye.Position.X, now.Centre.Y, eye.Position.Z)
	const farJump = 0.5 // m: a longer one may have gone round the wall
	crossed := from.Dist(now.Centre) > farJump || w.separates(body, from, now.Centre)
	hidden := crossed && w.separates(body, eye.Position, now.Centre) && w.separates(body, level, now.Centre)
	return eye.Known && (hidden || w.isPenetrating(body, now.Pose))
}

// fallbackPose returns where to let go a body that is not clear: at its last clear pose. If it has
// none, that is as far as it would get on the line from the player's head.
func (w *wallQuery) fallbackPose(h *hold, pose geom.Pose) geom.Pose {
	eye := h.grips[0].Eye
	if h.hasClearPose {
		return h.clearPose
	}
	if !eye.Known {
		return pose
	}
	return w.nearestFromEye(h.body, pose, h.centreAt(pose), eye)
}

// nearestFromEye returns how near to a pose, at which it has a centre, a body would get on the line from a player's head.
func (w *wallQuery) nearestFromEye(body physics.BodyID, pose geom.Pose, centre geom.Vec3, eye Eye) geom.Pose {
	offset := centre.Sub(eye.Position)
	start := geom.Pose{Position: pose.Position.Sub(offset), Rotation: pose.Rotation}
	reach := offset.Len()
	for member, probe := range w.system.PieceProbes(body, start) {
		w.body = member
		if hit, found, err := w.world.CastShape(probe, offset.Unit(), reach, w.filter); err == nil && found && hit.Distance > 0 {
			reach = hit.Distance
		}
	}
	start.Position = start.Position.AddScaled(offset.Unit(), reach)
	return start
}

// blocksVelocity reports whether a wall is keeping a physically held body from a velocity. That is
// so if the body has less than half of the velocity, and would be in the wall a little further on.
func (w *wallQuery) blocksVelocity(h *hold, state *physics.BodyState, velocity geom.Vec3) bool {
	if state.Velocity.Dot(velocity) >= velocity.LenSq()/2 {
		return false
	}
	ahead := geom.Pose{Position: state.Pose.Position.AddScaled(velocity.Unit(), 2*wallSlop), Rotation: state.Pose.Rotation}
	return w.system.deepestOverlap(h.body, ahead, &w.filter, &w.body).Depth > 0
}

// isPenetrating reports whether a body or one of its riders would be deeper in a wall than wallSlop, with the body at a pose.
func (w *wallQuery) isPenetrating(body physics.BodyID, pose geom.Pose) bool {
	return w.system.deepestOverlap(body, pose, &w.filter, &w.body).Depth > wallSlop
}

// separates reports whether a wall lies between two points.
func (w *wallQuery) separates(body physics.BodyID, from, to geom.Vec3) bool {
	if from == to {
		return false
	}
	w.body = body
	offset := to.Sub(from)
	_, hit := w.world.CastRay(from, offset.Unit(), offset.Len(), w.filter)
	return hit
}

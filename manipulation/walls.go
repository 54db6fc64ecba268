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
	world  *physics.World
	body   physics.BodyID // the body that the filter is for
	filter physics.Filter // made once, so that asking allocates nothing
	found  []physics.BodyID
}

func (w *wallQuery) init(world *physics.World) {
	w.world = world
	w.filter = physics.Filter{SkipDynamic: true, SkipKinematic: true}
	w.filter.Accept = func(wall physics.BodyID) bool { return world.Collides(w.body, wall) }
}

// isClear reports whether a held body, which the world has at a pose, could be let go there. It
// must be in no wall. It must also have got there from its last clear pose without crossing one, as
// when it is carried under a table, or else be on the player's side of every wall.
func (w *wallQuery) isClear(h *hold, pose geom.Pose) bool {
	return !w.isPenetrating(h.body) && w.isOnPlayersSide(h, pose)
}

func (w *wallQuery) isOnPlayersSide(h *hold, pose geom.Pose) bool {
	centre, eye := h.centreAt(pose), h.grips[0].Eye
	switch {
	case !h.hasClearPose:
		return !eye.Known || !w.separates(h.body, eye.Position, centre)
	case !w.separates(h.body, h.clearPose.Apply(h.centre.Scale(h.clearScale)), centre):
		return true
	}
	// The body has crossed a wall. A level ray is tried too, since seeing it over a low wall does not put it on the player's side.
	level := geom.V(eye.Position.X, centre.Y, eye.Position.Z)
	return eye.Known && !w.separates(h.body, eye.Position, centre) && !w.separates(h.body, level, centre)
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
	offset := h.centreAt(pose).Sub(eye.Position)
	probe := w.probe(h.body)
	probe.Pose.Position = probe.Pose.Position.Sub(offset)
	hit, found, err := w.world.CastShape(probe, offset.Unit(), offset.Len(), w.filter)
	if err != nil || !found || hit.Distance == 0 {
		return pose
	}
	probe.Pose.Position = probe.Pose.Position.AddScaled(offset.Unit(), hit.Distance)
	return probe.Pose
}

// blocksVelocity reports whether a wall is keeping a physically held body from a velocity. That is
// so if the body has less than half of the velocity, and would be in the wall a little further on.
func (w *wallQuery) blocksVelocity(h *hold, state *physics.BodyState, velocity geom.Vec3) bool {
	if state.Velocity.Dot(velocity) >= velocity.LenSq()/2 {
		return false
	}
	probe := w.probe(h.body)
	probe.Pose.Position = probe.Pose.Position.AddScaled(velocity.Unit(), 2*wallSlop)
	w.found, _ = w.world.Overlap(w.found[:0], probe, w.filter) // A body's own shape is a valid probe.
	return len(w.found) > 0
}

// isPenetrating reports whether a body is deeper in a wall than wallSlop.
func (w *wallQuery) isPenetrating(body physics.BodyID) bool {
	w.found, _ = w.world.Overlap(w.found[:0], w.probe(body), w.filter) // A body's own shape is a valid probe.
	for _, wall := range w.found {
		if gap, err := w.world.Gap(body, wall, wallSlop); err == nil && gap < -wallSlop {
			return true
		}
	}
	return false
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

// probe returns a body's shape where it is now, and aims the filter at that body.
func (w *wallQuery) probe(body physics.BodyID) physics.Probe {
	w.body = body
	shape, _ := w.world.Shape(body)
	state, _ := w.world.Body(body)
	return physics.Probe{Shape: shape, Pose: state.Pose, Scale: state.Scale}
}

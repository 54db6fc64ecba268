package hands

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// finder finds what a closing hand takes.
type finder struct {
	*Config

	nearby  []physics.BodyID
	subject physics.BodyID // the one body that only sees
	own     *figure        // of the player who points

	// The filters are made once, so that a search allocates nothing.
	candidates, only, blockers physics.Filter
}

func (f *finder) init(config *Config) {
	f.Config = config
	f.candidates = physics.Filter{SkipStatic: true, Accept: config.Grabbable}
	f.only.Accept = func(body physics.BodyID) bool { return body == f.subject }
	f.blockers.Accept = func(body physics.BodyID) bool { return !f.own.has(body) }
}

// near returns the grabbable body in sight whose surface is nearest, within
// reach, at a moment so many seconds into the step ahead.
func (f *finder) near(hand, eye geom.Vec3, into float64) (nearest physics.BodyID, found bool) {
	const (
		fastest  = 50 // m/s: a faster body may be missed
		rounding = 1e-9
	)
	around := physics.Probe{Shape: physics.Sphere{Radius: 1}, Pose: geom.At(hand), Scale: 2*Reach + geom.Mul(fastest, into)}
	f.nearby, _ = f.World.Overlap(f.nearby[:0], around, f.candidates) // a checked frame gives a valid probe
	least := Reach + rounding
	for _, body := range f.nearby {
		if point, distance := f.surface(body, hand, into); distance < least && f.isVisible(point, eye) {
			nearest, found, least = body, true, distance
		}
	}
	return nearest, found
}

// surface returns a body's nearest point to a hand, and its distance if that is
// anywhere near. The world has the body as it was when the step began, so the
// hand is taken back there with it.
func (f *finder) surface(body physics.BodyID, hand geom.Vec3, into float64) (geom.Vec3, float64) {
	const far = 2 * Reach
	then, _ := f.World.Body(body) // it has just been found
	now, _ := f.Manipulator.PoseAt(body, into)
	f.subject = body
	hit, found := f.World.Nearest(then.Pose.Apply(now.Unapply(hand)), far, f.only)
	switch {
	case !found:
		return hand, far
	case hit.Distance == 0:
		return hand, 0
	}
	return now.Apply(then.Pose.Unapply(hit.Point)), hit.Distance
}

// along returns the first body on a ray, if it is grabbable and in sight.
func (f *finder) along(aim geom.Pose, eye geom.Vec3, own *figure) (physics.BodyID, bool) {
	f.own = own
	hit, found := f.World.CastRay(aim.Position, aim.Forward(), RayReach, f.blockers)
	return hit.Body, found && f.Grabbable(hit.Body) && f.isVisible(hit.Point, eye)
}

func (f *finder) isVisible(point, eye geom.Vec3) bool {
	const margin = 0.002 // m: where a body rests on a table, the table does not hide it
	way := point.Sub(eye)
	if way.Len() <= margin {
		return true
	}
	_, blocked := f.World.CastRay(eye, way.Unit(), way.Len()-margin, physics.Filter{SkipDynamic: true, SkipKinematic: true})
	return !blocked
}

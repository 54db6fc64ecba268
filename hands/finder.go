package hands

import (
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// finder finds what a closing hand takes.
type finder struct {
	world     *physics.World
	grabbable func(physics.BodyID) bool

	hidden []physics.BodyID // near the hand, but out of sight
	own    *figure          // of the player who points

	// The filters are made once, so that a search allocates nothing.
	candidates, blockers physics.Filter
}

func (f *finder) init(world *physics.World, grabbable func(physics.BodyID) bool) {
	f.world, f.grabbable = world, grabbable
	f.candidates = physics.Filter{SkipStatic: true, Accept: func(body physics.BodyID) bool {
		return grabbable(body) && !slices.Contains(f.hidden, body)
	}}
	f.blockers.Accept = func(body physics.BodyID) bool { return !f.own.has(body) }
}

// near returns the grabbable body in sight whose surface is nearest, within reach.
func (f *finder) near(hand, eye geom.Vec3) (physics.BodyID, bool) {
	const rounding = 1e-9
	for f.hidden = f.hidden[:0]; ; {
		hit, found := f.world.Nearest(hand, Reach+rounding, f.candidates)
		if !found {
			return physics.BodyID{}, false
		}
		if hit.Distance == 0 {
			hit.Point = hand
		}
		if f.isVisible(hit.Point, eye) {
			return hit.Body, true
		}
		f.hidden = append(f.hidden, hit.Body)
	}
}

// along returns the first body on a ray, if it is grabbable and in sight.
func (f *finder) along(aim geom.Pose, eye geom.Vec3, own *figure) (physics.BodyID, bool) {
	f.own = own
	hit, found := f.world.CastRay(aim.Position, aim.Forward(), RayReach, f.blockers)
	return hit.Body, found && f.grabbable(hit.Body) && f.isVisible(hit.Point, eye)
}

func (f *finder) isVisible(point, eye geom.Vec3) bool {
	const margin = 0.002 // m: where a body rests on a table, the table does not hide it
	way := point.Sub(eye)
	if way.Len() <= margin {
		return true
	}
	_, blocked := f.world.CastRay(eye, way.Unit(), way.Len()-margin, physics.Filter{SkipDynamic: true, SkipKinematic: true})
	return !blocked
}

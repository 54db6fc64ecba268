package tracker

import (
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/internal/core/mover"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

const rounding = 1e-9 // m

// finder finds what a hand can reach. A parameter named into is a moment of the
// step ahead, in seconds from its start.
type finder struct {
	*Config

	nearby  []physics.BodyID
	subject physics.BodyID // the one body that only sees
	own     *player        // who points

	// The filters are made once, so that a search allocates nothing.
	grabbable, usable, only, blockers physics.Filter
}

func (f *finder) init(config *Config) {
	f.Config = config
	f.grabbable = physics.Filter{SkipStatic: true, Accept: func(body physics.BodyID) bool {
		return f.Manipulator.Grab(body) != nil && allows(&f.own.settings.Filter, f.Traits(body))
	}}
	f.usable.Accept = func(body physics.BodyID) bool { return f.Traits(body).Usable }
	f.only.Accept = func(body physics.BodyID) bool { return body == f.subject }
	f.blockers.Accept = func(body physics.BodyID) bool { return !f.own.figure.has(body) }
}

// focus returns something to grab, or else something to use.
func (f *finder) focus(p *player, side xrinput.Hand, into float64) hands.Focus {
	if focus := f.toGrab(p, side, into); focus.Body != (physics.BodyID{}) {
		return focus
	}
	return f.search(p, side, true, into)
}

func (f *finder) toGrab(p *player, side xrinput.Hand, into float64) hands.Focus {
	return f.search(p, side, false, into)
}

// search returns the body in sight whose surface is nearest within reach, or else the first on the ray.
func (f *finder) search(p *player, side xrinput.Hand, toUse bool, into float64) (best hands.Focus) {
	const fastest = 50 // m/s: a faster body may be missed
	f.own = p
	wanted, r := f.grabbable, p.reach(side)
	if toUse {
		wanted = f.usable
	}
	if !p.settings.Pointer {
		around := physics.Probe{Shape: physics.Sphere{Radius: 1}, Pose: geom.At(r.Pose.Position), Scale: 2*hands.Reach + geom.Mul(fastest, into)}
		f.nearby, _ = f.World.Overlap(f.nearby[:0], around, wanted) // a checked frame gives a valid probe
		least := hands.Reach + rounding
		for _, body := range f.nearby {
			point, distance := f.surface(body, r.Pose.Position, into)
			if distance < least && f.isVisible(body, point, &r) && (toUse || f.Manipulator.Fits(body, &r, into)) {
				best, least = hands.Focus{Body: body, Point: point, Use: toUse}, distance
			}
		}
		if best.Body != (physics.BodyID{}) {
			return best
		}
	}
	aim := p.hands[side].aim
	hit, found := f.World.CastRay(aim.Position, aim.Forward(), hands.RayReach, f.blockers)
	r.Far, r.Point = true, hit.Point
	if found && wanted.Accept(hit.Body) && f.isVisible(hit.Body, hit.Point, &r) && (toUse || f.Manipulator.Fits(hit.Body, &r, into)) {
		return hands.Focus{Body: hit.Body, Point: hit.Point, Far: true, Use: toUse}
	}
	return hands.Focus{}
}

// reach returns how a hand reaches one body, or why it does not.
func (f *finder) reach(p *player, side xrinput.Hand, body physics.BodyID, into float64) (mover.Reach, event.Reason) {
	f.own = p
	r, reason := p.reach(side), event.OutOfReach
	if point, distance := f.surface(body, r.Pose.Position, into); distance < hands.Reach+rounding && !p.settings.Pointer {
		if !f.isVisible(body, point, &r) {
			reason = event.OutOfSight
		} else if f.Manipulator.Grab(body) == nil || f.Manipulator.Fits(body, &r, into) {
			return r, ""
		}
	}
	aim := p.hands[side].aim
	if _, found := f.World.CastRay(aim.Position, aim.Forward(), hands.RayReach, f.only); !found {
		return r, reason
	}
	hit, _ := f.World.CastRay(aim.Position, aim.Forward(), hands.RayReach, f.blockers)
	if hit.Body != body || !f.isVisible(body, hit.Point, &r) {
		return r, event.OutOfSight
	}
	r.Far, r.Point = true, hit.Point
	return r, ""
}

// surface returns a body's nearest point to a hand, and its distance if that is
// anywhere near. The world has the body as it was when the step began, so the
// hand is taken back there with it.
func (f *finder) surface(body physics.BodyID, hand geom.Vec3, into float64) (geom.Vec3, float64) {
	const far = 2 * hands.Reach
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

// isVisible reports whether no other static body hides a point of a body from
// the head or, if that has never been seen, from the hand.
func (f *finder) isVisible(body physics.BodyID, point geom.Vec3, r *mover.Reach) bool {
	const margin = 0.002 // m: where a body rests on a table, the table does not hide it
	eye := r.Pose.Position
	if r.Eye.Known {
		eye = r.Eye.Position
	}
	way := point.Sub(eye)
	if way.Len() <= margin {
		return true
	}
	_, blocked := f.World.CastRay(eye, way.Unit(), way.Len()-margin, physics.Filter{SkipDynamic: true, SkipKinematic: true, Except: body})
	return !blocked
}

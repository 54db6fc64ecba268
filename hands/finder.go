package hands

import (
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// epsilon is the difference, in metres, below which two lengths count as equal.
const epsilon = 1e-9

// finder finds what a hand can reach. A parameter named into is a time within the step ahead, in
// seconds from its start.
type finder struct {
	*Config

	nearby []physics.BodyID
	target physics.BodyID // the one body that the filter only accepts
	player *player        // the player whose hand is searching

	// The filters are made once, so that a search allocates nothing.
	grabbable, usable, only, blockers physics.Filter
}

func (f *finder) init(config *Config) {
	f.Config = config
	f.grabbable = physics.Filter{SkipStatic: true, Accept: func(body physics.BodyID) bool {
		return f.Manipulation.GrabOf(body) != nil && allows(&f.player.settings.Filter, f.Traits(body))
	}}
	f.usable.Accept = func(body physics.BodyID) bool { return f.Traits(body).Usable }
	f.only.Accept = func(body physics.BodyID) bool { return body == f.target }
	f.blockers.Accept = func(body physics.BodyID) bool { return !f.player.avatar.has(body) }
}

// focus returns a body that a hand could grab, or else one that it could use.
func (f *finder) focus(p *player, side xrinput.Hand, into float64) Focus {
	if focus := f.toGrab(p, side, into); focus.Body != (physics.BodyID{}) {
		return focus
	}
	return f.search(p, side, true, into)
}

func (f *finder) toGrab(p *player, side xrinput.Hand, into float64) Focus {
	return f.search(p, side, false, into)
}

// search returns the visible body whose surface is nearest within a hand's reach, or else the first
// body on its ray.
func (f *finder) search(p *player, side xrinput.Hand, toUse bool, into float64) (best Focus) {
	f.player = p
	wanted, r := f.grabbable, p.grabAttempt(side)
	if toUse {
		wanted = f.usable
	}
	if !p.settings.Pointer {
		f.findNearby(r.Pose.Position, into, wanted)
		bestDistance := Reach + epsilon
		for _, body := range f.nearby {
			point, distance := f.nearestSurface(body, r.Pose.Position, into)
			if distance < bestDistance && f.isVisible(body, point, &r) && (toUse || f.Manipulation.CanGrip(body, &r, into)) {
				best = Focus{Body: body, Point: point, Use: toUse}
				bestDistance = distance
			}
		}
		if best.Body != (physics.BodyID{}) {
			return best
		}
	}
	aim := p.hands[side].aim
	hit, found := f.World.CastRay(aim.Position, aim.Forward(), RayReach, f.blockers)
	r.Far, r.Point = true, hit.Point
	if found && wanted.Accept(hit.Body) && f.isVisible(hit.Body, hit.Point, &r) && (toUse || f.Manipulation.CanGrip(hit.Body, &r, into)) {
		return Focus{Body: hit.Body, Point: hit.Point, Far: true, Use: toUse}
	}
	return Focus{}
}

// findNearby lists the wanted bodies that could be within a hand's reach by a time in the step ahead.
func (f *finder) findNearby(hand geom.Vec3, into float64, wanted physics.Filter) {
	const fastest = 50 // m/s: a faster body may be missed
	around := physics.Probe{Shape: physics.Sphere{Radius: 1}, Pose: geom.At(hand), Scale: 2*Reach + geom.Mul(fastest, into)}
	f.nearby, _ = f.World.Overlap(f.nearby[:0], around, wanted) // A checked frame gives a valid probe.
}

// reach returns how a hand reaches a given body, by touch or by its ray, or else why it does not.
func (f *finder) reach(p *player, side xrinput.Hand, body physics.BodyID, into float64) (manipulation.GrabAttempt, event.Reason) {
	f.player = p
	r, reason := p.grabAttempt(side), event.OutOfReach
	if point, distance := f.nearestSurface(body, r.Pose.Position, into); distance < Reach+epsilon && !p.settings.Pointer {
		if !f.isVisible(body, point, &r) {
			reason = event.OutOfSight
		} else if f.Manipulation.GrabOf(body) == nil || f.Manipulation.CanGrip(body, &r, into) {
			return r, ""
		}
	}
	aim := p.hands[side].aim
	if _, found := f.World.CastRay(aim.Position, aim.Forward(), RayReach, f.only); !found {
		return r, reason
	}
	hit, _ := f.World.CastRay(aim.Position, aim.Forward(), RayReach, f.blockers)
	if hit.Body != body || !f.isVisible(body, hit.Point, &r) {
		return r, event.OutOfSight
	}
	r.Far, r.Point = true, hit.Point
	return r, ""
}

// nearestSurface returns the point of a body that is nearest to a hand, and its distance, which is
// capped at twice the reach. The world has the body as it was when the step began, so the hand is
// taken into that frame for the query.
func (f *finder) nearestSurface(body physics.BodyID, hand geom.Vec3, into float64) (geom.Vec3, float64) {
	const far = 2 * Reach
	atStart, _ := f.World.Body(body) // A query has just found it.
	now, _ := f.Manipulation.PoseAt(body, into)
	f.target = body
	hit, found := f.World.Nearest(atStart.Pose.Apply(now.Unapply(hand)), far, f.only)
	switch {
	case !found:
		return hand, far
	case hit.Distance == 0:
		return hand, 0
	}
	return now.Apply(atStart.Pose.Unapply(hit.Point)), hit.Distance
}

// isVisible reports whether no other static body hides a point of a body from the player's head. If
// the head has never been tracked, it looks from the hand.
func (f *finder) isVisible(body physics.BodyID, point geom.Vec3, r *manipulation.GrabAttempt) bool {
	const margin = 0.002 // m: where a body rests on a table, the table does not hide it
	eye := r.Pose.Position
	if r.Eye.Known {
		eye = r.Eye.Position
	}
	offset := point.Sub(eye)
	if offset.Len() <= margin {
		return true
	}
	_, blocked := f.World.CastRay(eye, offset.Unit(), offset.Len()-margin, physics.Filter{SkipDynamic: true, SkipKinematic: true, Except: body})
	return !blocked
}

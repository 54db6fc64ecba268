package hands

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// catch lets each hand that has lately closed on nothing take a body which flies into it in the step ahead.
func (s *System) catch(p *player, start, end float64) {
	for _, side := range bothHands {
		h := &p.hands[side]
		if !h.closed || h.catchesUntil <= start+timeEpsilon || s.checkHand(p, side) != "" {
			continue
		}
		earliest := max(h.catchesUntil-CatchTime-start, 0)
		latest := min(h.catchesUntil, end) - start
		if body, into := s.finder.toCatch(p, side, earliest, latest); body != (physics.BodyID{}) {
			h.catchesUntil = 0
			s.into = into
			r := Request{Holder: p.holder(side), Body: body}
			s.reply(&r, s.grab(p, &r, false, start+into), start+into)
		}
	}
}

// toCatch returns the body in flight that comes nearest within a hand's reach between two times in the step
// ahead, and the time at which it does. It returns the zero id if there is none.
func (f *finder) toCatch(p *player, side xrinput.Hand, earliest, latest float64) (best physics.BodyID, bestInto float64) {
	f.player = p
	r := p.grabAttempt(side)
	f.findNearby(r.Pose.Position, latest, f.grabbable)
	bestDistance := Reach + epsilon
	for _, body := range f.nearby {
		state, _ := f.World.Body(body) // A query has just found it.
		if !f.isInFlight(body, &state) {
			continue
		}
		into := geom.Clamp(r.Pose.Position.Sub(state.Centre).Dot(state.Velocity)/state.Velocity.LenSq(), earliest, latest)
		point, distance := f.nearestSurface(body, r.Pose.Position, into)
		if distance < bestDistance && f.isVisible(body, point, &r) && f.Manipulation.CanGrip(body, &r, into) {
			best, bestInto = body, into
			bestDistance = distance
		}
	}
	return best, bestInto
}

// isInFlight reports whether a body is free, and at least as fast as a throw.
func (f *finder) isInFlight(body physics.BodyID, state *physics.BodyState) bool {
	_, held := f.Ledger.PrimaryHand(body)
	return !held && f.Manipulation.Root(body) == body && !f.Manipulation.IsHandle(body) && state.Velocity.Len() >= grip.ThrowSpeed
}

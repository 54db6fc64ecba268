package interact

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// feedPointer gives the hands a frame for a desktop player's pointer, which is their right hand. It
// gets one frame in each step, at the step's end, and its requests are decided then.
func (s *System) feedPointer(p *player, end float64) {
	frame := xrinput.Frame{Time: end, Origin: geom.At(p.Feet.Position)}
	frame.Head = xrinput.Device{Pose: geom.Pose{Position: geom.V(0, EyeHeight, 0), Rotation: p.look}, Tracked: true}
	_ = s.Hands.Feed(p.ID, &frame) // The position has been checked, and the time only rises.
}

func (s *System) forwardToHands(r *Request) event.Reason {
	verb := hands.Grab
	if r.Verb == LetGo {
		verb = hands.LetGo
	}
	if s.Hands.Request(hands.Request{ID: r.ID, Holder: r.Holder, Verb: verb, Body: r.Body, Time: s.clock(1)}) != nil {
		return event.Unavailable // Too many requests are waiting.
	}
	return ""
}

func (s *System) pointerHolds(p *player, body physics.BodyID) bool {
	held, holds := s.Ledger.Held(p.pointer())
	return holds && held == body
}

// toGrab returns the grabbable body under the pointer, unless that is the prop in focus.
func (s *System) toGrab(p *player) physics.BodyID {
	hit, found := s.pointAt(p, hands.RayReach)
	if !found || s.Manipulation.GrabOf(hit.Body) == nil || p.focus.body == hit.Body && p.focus.selected != noChoice {
		return physics.BodyID{}
	}
	return hit.Body
}

// pointAt casts a ray along a player's pointer. It passes through their own bodies and through all
// carried items.
func (s *System) pointAt(p *player, length float64) (physics.Hit, bool) {
	s.sensing.viewer = p
	s.sensing.except = physics.BodyID{}
	from, direction := p.ray()
	return s.World.CastRay(from, direction, length, s.sensing.solids)
}

// toss gives a motion to a held body that is thrown. Its function is made once, so that a throw
// allocates nothing.
type toss struct {
	motion grip.Motion
	of     func(claim.Holder) grip.Motion
}

func (t *toss) init() { t.of = func(claim.Holder) grip.Motion { return t.motion } }

// tossHeld throws what the pointer holds, at the speed that it would have if it were carried.
func (s *System) tossHeld(p *player, r *Request) event.Reason {
	aim := r.Aim.Unit()
	if aim == (geom.Vec3{}) || !p.settings.Desktop {
		return event.InvalidPose
	}
	state, _ := s.World.Body(r.Body) // The body is held, so it is there.
	p.keys.gripping = false
	s.toss.motion = grip.Motion{Velocity: aim.Scale(p.Speed(state.Mass, r.Charge))}
	s.Manipulation.Release(p.pointer(), event.Released, s.toss.of, s.into())
	if last := &(*s.Events)[len(*s.Events)-1]; last.Type == event.ObjectThrown {
		last.Charge = p.Charged(r.Charge)
	}
	return ""
}

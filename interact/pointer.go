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

// A desktop player's pointer is their right hand. It gets one frame a step, at the
// step's end, and its requests are judged then.

func (s *System) feedPointer(p *player, end float64) {
	frame := xrinput.Frame{Time: end, Origin: geom.At(p.Feet.Position)}
	frame.Head = xrinput.Device{Pose: geom.Pose{Position: geom.V(0, EyeHeight, 0), Rotation: p.look}, Tracked: true}
	_ = s.Hands.Feed(p.ID, &frame) // the place has been checked, and time only rises
}

func (s *System) forwardToHands(r *Request) event.Reason {
	verb := hands.Grab
	if r.Verb == LetGo {
		verb = hands.LetGo
	}
	if s.Hands.Request(hands.Request{ID: r.ID, Holder: r.Holder, Verb: verb, Body: r.Body, Time: s.clock(1)}) != nil {
		return event.Unavailable // too many wait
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

// pointAt returns what a player's pointer is on, but for their own body and what anybody carries.
func (s *System) pointAt(p *player, length float64) (physics.Hit, bool) {
	s.sensing.viewer, s.sensing.except = p, physics.BodyID{}
	from, direction := p.ray()
	return s.World.CastRay(from, direction, length, s.sensing.solids)
}

// toss gives a held body a motion. Its function is made once, so that a throw allocates nothing.
type toss struct {
	motion grip.Motion
	of     func(claim.Holder) grip.Motion
}

func (t *toss) init() { t.of = func(claim.Holder) grip.Motion { return t.motion } }

// tossHeld throws what the pointer holds as if it were carried.
func (s *System) tossHeld(p *player, r *Request) event.Reason {
	aim := r.Aim.Unit()
	if aim == (geom.Vec3{}) || !p.settings.Desktop {
		return event.InvalidPose
	}
	state, _ := s.World.Body(r.Body) // it is held
	p.keys.gripping, s.toss.motion = false, grip.Motion{Velocity: aim.Scale(p.Speed(state.Mass, r.Charge))}
	s.Manipulation.Release(p.pointer(), event.Released, s.toss.of, s.into())
	if last := &(*s.Events)[len(*s.Events)-1]; last.Type == event.ObjectThrown {
		last.Charge = p.Charged(r.Charge)
	}
	return ""
}

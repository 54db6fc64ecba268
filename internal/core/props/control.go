package props

import (
	"errors"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/internal/limit"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// keys is what a player has pressed and not let go.
type keys struct {
	acting      physics.BodyID // the prop on which the key began something that takes time
	holds       bool           // and letting go stops it
	gripping    bool           // the key has asked the pointer to grab
	grippedAt   uint64         // in this step
	charging    bool
	chargedFrom float64

	cursorFrom, cursorWay geom.Vec3
}

// ray returns the pointer's.
func (p *player) ray() (from, way geom.Vec3) {
	if p.keys.cursorWay != (geom.Vec3{}) {
		return p.keys.cursorFrom, p.keys.cursorWay
	}
	return p.eye().Position, p.eye().Forward()
}

// Control queues a control. Controls and requests of equal time are played in order of arrival.
func (s *System) Control(in interact.Control) error {
	if err := checkControl(&in); err != nil {
		return err
	}
	if p := s.find(in.Player); p != nil && !p.settings.Desktop && in.Kind != interact.Down && in.Kind != interact.Revive {
		return errors.New("that control is only for a desktop player")
	}
	return s.enqueue(&entry{time: in.Time, player: in.Player, control: in})
}

func checkControl(in *interact.Control) error {
	if in.Kind > interact.PointerUp || !geom.IsFinite(in.Time) || !limit.IsPlace(in.Point) || !limit.IsPlace(in.Direction) {
		return errors.New("a control needs a known kind, a finite time, and a point and direction within the world")
	}
	return nil
}

func (s *System) play(p *player, in *interact.Control) {
	if p.click.phase == dragging && in.Kind >= interact.PressKey && in.Kind != interact.PointerUp && in.Kind != interact.DropKey && in.Kind != interact.ReleaseKey {
		return // a drag shuts out all that would start something
	}
	switch in.Kind {
	case interact.Move:
		s.moveTo(p, in.Point)
	case interact.Look:
		p.face(in.Point.Sub(p.eye().Position))
	case interact.Face:
		p.face(in.Direction)
	case interact.Down:
		s.down(p)
	case interact.Revive:
		s.revive(p)
	case interact.Quit:
		s.quit(p)
	case interact.Cursor:
		p.keys.cursorFrom, p.keys.cursorWay = in.Point, in.Direction.Unit()
	case interact.PressKey:
		s.press(p)
	case interact.ReleaseKey:
		s.release(p)
	case interact.Cycle:
		s.refocus(p, true)
		s.cycle(p, in.Back)
	case interact.DropKey:
		p.keys.charging = false
		s.send(p, interact.Request{Verb: interact.Drop})
	case interact.ChargeKey:
		p.keys.charging, p.keys.chargedFrom = s.inHand(p) != physics.BodyID{}, s.now
	case interact.ThrowKey:
		if p.keys.charging {
			p.keys.charging = false
			s.send(p, interact.Request{Verb: interact.Throw, Charge: s.now - p.keys.chargedFrom})
		}
	case interact.ActivateKey:
		s.try(p, interact.Use{Kind: interact.ToActivate, Item: s.inHand(p), Intent: in.Intent})
	case interact.PointerDown:
		s.pointerDown(p, in)
	case interact.PointerUp:
		s.pointerUp(p)
	}
	s.noteDrag(p)
}

// press gives the key to the first that fits: the pointer's grip, or else the selected choice.
func (s *System) press(p *player) {
	if _, holds := s.Ledger.Held(p.pointer()); holds {
		p.keys.gripping = false
		s.send(p, interact.Request{Verb: interact.LetGo})
		return
	}
	s.refocus(p, true)
	if body := s.toGrab(p); body != (physics.BodyID{}) {
		p.keys.gripping, p.keys.grippedAt = !s.Manipulator.Grab(body).Toggle, s.World.Steps()
		s.send(p, interact.Request{Verb: interact.Grab, Body: body})
		return
	}
	switch pr, choice := s.prop(p.focus.body), p.focus.selected; {
	case choice == pickUp:
		s.send(p, interact.Request{Verb: interact.PickUp, Body: pr.body})
	case choice != none && pr.actions[choice].Kind.NeedsKey():
		if prompt := s.offer(p, xrinput.Right, pr, choice); prompt.Enabled && prompt.Kind != interact.Press {
			p.keys.acting, p.keys.holds = pr.body, prompt.Kind == interact.Hold
		}
		s.begin(p, xrinput.Right, pr, choice)
	}
}

// begin runs a local action here, and asks for any other.
func (s *System) begin(p *player, hand xrinput.Hand, pr *prop, i int) {
	if a := &pr.actions[i]; !a.Local {
		s.send(p, interact.Request{Holder: claim.Holder{Hand: hand}, Verb: interact.Interact, Body: pr.body, Action: a.Verb})
	} else if reason := s.act(p, hand, pr, i); reason != "" {
		s.report(p, event.Event{Type: event.InteractionRefused, Hand: hand, Body: pr.body, Verb: a.Verb, Reason: reason, Local: true})
	}
}

func (s *System) release(p *player) {
	_, holds := s.Ledger.Held(p.pointer())
	if p.keys.gripping && (holds || p.keys.grippedAt == s.World.Steps() || s.Send != nil) {
		s.send(p, interact.Request{Verb: interact.LetGo})
	}
	// Without a key behind it, a hold came from a bare request.
	if p.keys.gripping = false; p.keys.holds && !p.run.isOn() || p.run.kind == interact.Hold {
		s.stop(p)
	}
}

// stop gives up what the player has begun. A remote authority is told even if no run shows here yet.
func (s *System) stop(p *player) {
	asked := p.keys.acting
	p.keys.acting, p.keys.holds = physics.BodyID{}, false
	switch r := &p.run; {
	case r.isOn() && s.prop(r.body).actions[r.action].Local:
		s.cancel(p)
	case r.isOn() || s.Send != nil && s.prop(asked) != nil && s.prop(asked).has(func(a *action) bool { return !a.Local }):
		s.send(p, interact.Request{Verb: interact.Stop})
	}
}

// send numbers a request of the player's own side, and takes it to the authority.
func (s *System) send(p *player, r interact.Request) {
	p.lastRequest++
	if r.ID, r.Player, r.Time = p.lastRequest, p.ID, s.now; p.settings.Desktop {
		r.Hand = xrinput.Right
	}
	if s.Send != nil {
		s.Send(r)
	} else {
		s.answer(p, &r, faultOf(&r))
	}
}

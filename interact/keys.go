package interact

import (
	"errors"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/limit"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// keys is what a player has pressed and not let go.
type keys struct {
	acting      physics.BodyID // the prop on which the interact key began a timed action
	holds       bool           // releasing the key stops that action
	gripping    bool           // the interact key has asked the pointer to grab
	grippedAt   uint64         // the step in which it did so
	charging    bool
	chargedFrom float64

	cursorOrigin, cursorDirection geom.Vec3
}

// ray returns the origin and direction of the player's pointer.
func (p *player) ray() (from, direction geom.Vec3) {
	if p.keys.cursorDirection != (geom.Vec3{}) {
		return p.keys.cursorOrigin, p.keys.cursorDirection
	}
	return p.eye().Position, p.eye().Forward()
}

// Control queues a control. Controls and requests of equal time are played in order of arrival.
func (s *System) Control(in Control) error {
	if err := checkControl(&in); err != nil {
		return err
	}
	if p := s.player(in.Player); p != nil && !p.settings.Desktop && in.Kind != Down && in.Kind != Revive {
		return errors.New("that control is only for a desktop player")
	}
	return s.enqueue(&queuedInput{time: in.Time, player: in.Player, control: in})
}

func checkControl(in *Control) error {
	if in.Kind > PointerUp || !geom.IsFinite(in.Time) || !limit.IsPlace(in.Point) || !limit.IsPlace(in.Direction) {
		return errors.New("a control needs a known kind, a finite time, and a point and direction within the world")
	}
	return nil
}

func (s *System) playControl(p *player, in *Control) {
	if p.click.phase == dragging && in.Kind >= PressKey && in.Kind != PointerUp && in.Kind != DropKey && in.Kind != ReleaseKey {
		return // During a drag, no control may start anything else.
	}
	switch in.Kind {
	case Move:
		s.moveTo(p, in.Point)
	case Look:
		p.face(in.Point.Sub(p.eye().Position))
	case Face:
		p.face(in.Direction)
	case Down:
		s.knockDown(p)
	case Revive:
		s.revive(p)
	case Quit:
		s.quit(p)
	case Cursor:
		p.keys.cursorOrigin = in.Point
		p.keys.cursorDirection = in.Direction.Unit()
	case PressKey:
		s.pressKey(p)
	case ReleaseKey:
		s.releaseKey(p)
	case Cycle:
		s.updateFocus(p, true)
		s.cycle(p, in.Back)
	case DropKey:
		p.keys.charging = false
		s.send(p, Request{Verb: Drop})
	case ChargeKey:
		p.keys.charging = s.inHand(p) != physics.BodyID{}
		p.keys.chargedFrom = s.now
	case ThrowKey:
		if p.keys.charging {
			p.keys.charging = false
			s.send(p, Request{Verb: Throw, Charge: s.now - p.keys.chargedFrom})
		}
	case ActivateKey:
		s.tryUse(p, Use{Kind: ToActivate, Item: s.inHand(p), Intent: in.Intent})
	case PointerDown:
		s.pointerDown(p, in)
	case PointerUp:
		s.pointerUp(p)
	}
	s.updateDrag(p)
}

// pressKey acts on the interact key. It lets go of what the pointer holds, or else grabs what it
// points at, or else does the selected choice.
func (s *System) pressKey(p *player) {
	if _, holds := s.Ledger.Held(p.pointer()); holds {
		p.keys.gripping = false
		s.send(p, Request{Verb: LetGo})
		return
	}
	s.updateFocus(p, true)
	if body := s.toGrab(p); body != (physics.BodyID{}) {
		p.keys.gripping = !s.Manipulation.GrabOf(body).Toggle
		p.keys.grippedAt = s.World.Steps()
		s.send(p, Request{Verb: Grab, Body: body})
		return
	}
	switch pr, choice := s.prop(p.focus.body), p.focus.selected; {
	case choice == pickUpChoice:
		s.send(p, Request{Verb: PickUp, Body: pr.body})
	case choice != noChoice && pr.actions[choice].Kind.NeedsKey():
		if prompt := s.promptFor(p, xrinput.Right, pr, choice); prompt.Enabled && prompt.Kind != Press {
			p.keys.acting = pr.body
			p.keys.holds = prompt.Kind == Hold
		}
		s.begin(p, xrinput.Right, pr, choice)
	}
}

// begin runs a local action here, and sends a request for any other.
func (s *System) begin(p *player, hand xrinput.Hand, pr *prop, i int) {
	if a := &pr.actions[i]; !a.Local {
		s.send(p, Request{Holder: claim.Holder{Hand: hand}, Verb: Interact, Body: pr.body, Action: a.Verb})
	} else if reason := s.startAction(p, hand, pr, i); reason != "" {
		s.report(p, event.Event{Type: event.InteractionRefused, Hand: hand, Body: pr.body, Verb: a.Verb, Reason: reason, Local: true})
	}
}

func (s *System) releaseKey(p *player) {
	_, holds := s.Ledger.Held(p.pointer())
	if p.keys.gripping && (holds || p.keys.grippedAt == s.World.Steps() || s.Send != nil) {
		s.send(p, Request{Verb: LetGo})
	}
	p.keys.gripping = false
	// A Hold is stopped too if a request began it, and not the key.
	if p.keys.holds && !p.run.isActive() || p.run.kind == Hold {
		s.stop(p)
	}
}

// stop gives up the timed action that a player has begun. A remote authority is told even if its
// answer has not come yet.
func (s *System) stop(p *player) {
	asked := p.keys.acting
	p.keys.acting = physics.BodyID{}
	p.keys.holds = false
	switch r := &p.run; {
	case r.isActive() && s.prop(r.body).actions[r.action].Local:
		s.cancel(p)
	case r.isActive() || s.Send != nil && s.prop(asked) != nil && s.prop(asked).hasAction(func(a *action) bool { return !a.Local }):
		s.send(p, Request{Verb: Stop})
	}
}

// send gives a request from the player's own side an id, and takes it to the authority.
func (s *System) send(p *player, r Request) {
	p.lastRequest++
	r.ID = p.lastRequest
	r.Player = p.ID
	r.Time = s.now
	if p.settings.Desktop {
		r.Hand = xrinput.Right
	}
	if s.Send != nil {
		s.Send(r)
	} else {
		s.answer(p, &r, checkRequest(&r))
	}
}

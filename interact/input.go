package interact

import (
	"errors"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// InputKind says what an input is.
type InputKind uint8

// The host places and downs players, so a server takes none of the first six on trust.
// Down and Revive are for any player, and the rest for desktop players.
const (
	Move        InputKind = iota // the feet to Point
	Look                         // at Point
	Face                         // along Direction
	Down                         // drop everything, and wait to be revived
	Revive                       // at once
	Quit                         // drop everything and be suspended, ahead of a removal between steps
	Cursor                       // point from Point along Direction; a zero one points from the eyes again
	PressKey                     // the interact key
	ReleaseKey                   // and letting it go
	Cycle                        // the selection on, or back if Back
	DropKey                      // drop what was taken last
	ChargeKey                    // start to charge a throw
	ThrowKey                     // throw what was taken last, as charged
	ActivateKey                  // activate what is in hand
	PointerDown                  // with Alt, Throwing and Intent
	PointerUp                    // and letting it go
)

// Input is something that a player does on their own side.
type Input struct {
	Player claim.PlayerID
	// Time is when it is played, or at once if that is past.
	Time             float64
	Kind             InputKind
	Point, Direction geom.Vec3
	Back             bool
	// Alt makes a click an alt-click, and Throwing a throw of what is in hand.
	Alt, Throwing bool
	// Intent is the game's own id.
	Intent uint32
}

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

// Input queues an input. Inputs and requests of equal time are played in order of arrival.
func (s *System) Input(in Input) error {
	if err := in.check(); err != nil {
		return err
	}
	if p := s.find(in.Player); p != nil && !p.settings.Desktop && in.Kind != Down && in.Kind != Revive {
		return errors.New("that input is only for a desktop player")
	}
	return s.enqueue(&entry{time: in.Time, player: in.Player, input: in})
}

func (in *Input) check() error {
	if in.Kind > PointerUp || !geom.IsFinite(in.Time) || !isPlace(in.Point) || !isPlace(in.Direction) {
		return errors.New("an input needs a known kind, a finite time, and a point and direction within the world")
	}
	return nil
}

func (s *System) play(p *player, in *Input) {
	if p.click.phase == dragging && in.Kind >= PressKey && in.Kind != PointerUp && in.Kind != DropKey && in.Kind != ReleaseKey {
		return // a drag shuts out all that would start something
	}
	switch in.Kind {
	case Move:
		s.moveTo(p, in.Point)
	case Look:
		p.face(in.Point.Sub(p.eye().Position))
	case Face:
		p.face(in.Direction)
	case Down:
		s.down(p)
	case Revive:
		s.revive(p)
	case Quit:
		s.quit(p)
	case Cursor:
		p.keys.cursorFrom, p.keys.cursorWay = in.Point, in.Direction.Unit()
	case PressKey:
		s.press(p)
	case ReleaseKey:
		s.release(p)
	case Cycle:
		s.refocus(p, true)
		s.cycle(p, in.Back)
	case DropKey:
		p.keys.charging = false
		s.send(p, Request{Verb: Drop})
	case ChargeKey:
		p.keys.charging, p.keys.chargedFrom = s.inHand(p) != physics.BodyID{}, s.now
	case ThrowKey:
		if p.keys.charging {
			p.keys.charging = false
			s.send(p, Request{Verb: Throw, Charge: s.now - p.keys.chargedFrom})
		}
	case ActivateKey:
		s.try(p, Use{Kind: ToActivate, Item: s.inHand(p), Intent: in.Intent})
	case PointerDown:
		s.pointerDown(p, in)
	case PointerUp:
		s.pointerUp(p)
	}
	s.noteDrag(p)
}

// press gives the key to the first that fits: the pointer's grip, or else the selected choice.
func (s *System) press(p *player) {
	if _, holds := s.Ledger.Held(p.pointer()); holds {
		p.keys.gripping = false
		s.send(p, Request{Verb: LetGo})
		return
	}
	s.refocus(p, true)
	if body := s.toGrab(p); body != (physics.BodyID{}) {
		p.keys.gripping, p.keys.grippedAt = !s.Manipulator.Grab(body).Toggle, s.World.Steps()
		s.send(p, Request{Verb: Grab, Body: body})
		return
	}
	switch pr, choice := s.prop(p.focus.body), p.focus.selected; {
	case choice == pickUp:
		s.send(p, Request{Verb: PickUp, Body: pr.body})
	case choice != none && pr.actions[choice].Kind.needsKey():
		if prompt := s.offer(p, xrinput.Right, pr, choice); prompt.Enabled && prompt.Kind != Press {
			p.keys.acting, p.keys.holds = pr.body, prompt.Kind == Hold
		}
		s.begin(p, xrinput.Right, pr, choice)
	}
}

// begin runs a local action here, and asks for any other.
func (s *System) begin(p *player, hand xrinput.Hand, pr *prop, i int) {
	if a := &pr.actions[i]; !a.Local {
		s.send(p, Request{Holder: claim.Holder{Hand: hand}, Verb: Interact, Body: pr.body, Action: a.Verb})
	} else if reason := s.act(p, hand, pr, i); reason != "" {
		s.report(p, event.Event{Type: event.InteractionRefused, Hand: hand, Body: pr.body, Verb: a.Verb, Reason: reason, Local: true})
	}
}

func (s *System) release(p *player) {
	_, holds := s.Ledger.Held(p.pointer())
	if p.keys.gripping && (holds || p.keys.grippedAt == s.World.Steps() || s.Send != nil) {
		s.send(p, Request{Verb: LetGo})
	}
	// Without a key behind it, a hold came from a bare request.
	if p.keys.gripping = false; p.keys.holds && !p.run.isOn() || p.run.kind == Hold {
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
		s.send(p, Request{Verb: Stop})
	}
}

// send numbers a request of the player's own side, and takes it to the authority.
func (s *System) send(p *player, r Request) {
	p.lastRequest++
	if r.ID, r.Player, r.Time = p.lastRequest, p.ID, s.now; p.settings.Desktop {
		r.Hand = xrinput.Right
	}
	if s.Send != nil {
		s.Send(r)
	} else {
		s.answer(p, &r, r.fault())
	}
}

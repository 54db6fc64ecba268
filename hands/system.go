package hands

import (
	"errors"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// Config connects a [System] to the other parts of a Sim. Only Supply and Veto may be nil.
//
// It is not promised, and may change in any release.
type Config struct {
	World        *physics.World
	Ledger       *claim.Ledger
	Manipulation *manipulation.System
	Events       *event.List
	Traits       func(physics.BodyID) Traits
	Veto         Veto
	Supply       Supply
}

// System turns the frames and requests of all the players in one world into grabs and releases. In
// each step, call [System.Advance] before the manipulation system's BeforePhysics, and
// [System.AfterPhysics] after that system's own.
//
// It is not promised, and may change in any release.
type System struct {
	config      Config
	players     []*player // in the order that they joined, which breaks ties
	finder      finder
	interaction Interaction // or nil
	requests    []Request   // soonest first

	// These functions give a release the hand's samples, or the motion in tossed. They are made once,
	// so that a release allocates nothing.
	throwSource manipulation.ThrowSource
	tossMotion  func(claim.Holder) grip.Motion
	tossed      grip.Motion

	// into is how far into the step ahead the frames have been played, in seconds.
	into float64
}

// NewSystem returns a system without players.
func NewSystem(config Config) *System {
	s := &System{config: config}
	s.finder.init(&s.config)
	s.throwSource = func(h claim.Holder) (*grip.History, *grip.Profile) {
		p := s.player(h.Player)
		return &p.hands[h.Hand].history, &p.settings.Throw
	}
	s.tossMotion = func(claim.Holder) grip.Motion { return s.tossed }
	return s
}

// AddPlayer adds a player, who is untracked until their first frame.
func (s *System) AddPlayer(id claim.PlayerID, settings Settings) error {
	settings = settingsWithDefaults(settings)
	if err := checkSettings(&settings); err != nil {
		return err
	}
	if s.player(id) != nil {
		return errors.New("the player has been added already")
	}
	s.players = append(s.players, newPlayer(id, settings))
	return nil
}

// RemovePlayer removes a player, and frees what they hold.
func (s *System) RemovePlayer(id claim.PlayerID) error {
	p := s.player(id)
	if p == nil {
		return ErrNoPlayer
	}
	s.releaseBoth(p, event.Cancelled, s.now())
	for _, side := range bothHands {
		s.setFocus(p, side, Focus{}, s.now())
	}
	s.requests = slices.DeleteFunc(s.requests, func(r Request) bool {
		if r.Player == id {
			s.reply(&r, event.Unavailable, s.now())
		}
		return r.Player == id
	})
	p.avatar.remove(s.config.World)
	s.players = slices.DeleteFunc(s.players, func(other *player) bool { return other == p })
	return nil
}

// HasPlayer reports whether a player is present.
func (s *System) HasPlayer(id claim.PlayerID) bool { return s.player(id) != nil }

// PlayerCount returns the number of players.
func (s *System) PlayerCount() int { return len(s.players) }

func (s *System) player(id claim.PlayerID) *player {
	for _, p := range s.players {
		if p.id == id {
			return p
		}
	}
	return nil
}

// Feed queues a copy of a player's next frame. Its time is on the world's clock,
// and must be later than that of the one before.
func (s *System) Feed(id claim.PlayerID, frame *xrinput.Frame) error {
	p := s.player(id)
	if p == nil {
		return ErrNoPlayer
	}
	if p.settings.Pointer {
		pointed := *frame
		right := &pointed.Hands[xrinput.Right]
		pointed.Hands[xrinput.Left] = xrinput.Controller{}
		right.Device = frame.Head
		right.HasAim = false
		return p.queue.push(&pointed)
	}
	return p.queue.push(frame)
}

// Hand returns where a hand was last seen, in the world, and whether it is tracked now.
func (s *System) Hand(holder claim.Holder) (pose geom.Pose, tracked bool) {
	p := s.player(holder.Player)
	if p == nil || holder.Hand > xrinput.Right {
		return geom.At(geom.Vec3{}), false
	}
	return p.hands[holder.Hand].pose, p.frame.Hands[holder.Hand].Tracked
}

// History returns a copy of a hand's latest samples.
func (s *System) History(holder claim.Holder) grip.History {
	if p := s.player(holder.Player); p != nil && holder.Hand <= xrinput.Right {
		return p.hands[holder.Hand].history
	}
	return grip.History{}
}

// Owner returns the solid player whose avatar a body is a part of.
func (s *System) Owner(body physics.BodyID) (claim.PlayerID, bool) {
	for _, p := range s.players {
		if p.avatar.has(body) {
			return p.id, true
		}
	}
	return claim.PlayerID{}, false
}

// Advance plays every frame and request up to the end of the step ahead, in order
// of time, and sends held bodies to where their hands will be then.
func (s *System) Advance() {
	start, end := s.clock(0), s.clock(1)
	s.playFrames(start, end)
	if s.interaction != nil {
		s.answerUpTo(end - 2*timeEpsilon)
		s.playInteraction(end)
		s.interaction.FeedPointers()
		s.playFrames(start, end)
	}
	s.answerUpTo(end)
	s.releaseLostHands(end)
	s.into = end - start
	for _, p := range s.players {
		s.finishStep(p, end)
	}
	for _, p := range s.players {
		s.pushButtons(p)
		s.catch(p, start, end)
		p.avatar.pace(s.config.Manipulation)
	}
	s.into = 0
}

func (s *System) playFrames(start, end float64) {
	for p := s.nextDue(end); p != nil; p = s.nextDue(end) {
		time := max(p.queue.peek().Time, start) // A late frame takes effect at the start of the step.
		s.answerUpTo(time - 2*timeEpsilon)
		frame := p.queue.pop()
		s.releaseLostHands(time)
		s.into = time - start
		s.playFrame(p, &frame, time)
	}
}

// answerUpTo decides the requests up to a time, each after the requests about props that came
// before it.
func (s *System) answerUpTo(time float64) {
	for len(s.requests) > 0 && s.requests[0].Time <= time+timeEpsilon {
		s.playInteraction(s.requests[0].Time - 2*timeEpsilon)
		r := s.requests[0]
		s.requests = slices.Delete(s.requests, 0, 1)
		at := max(r.Time, s.now())
		s.releaseLostHands(at)
		s.into = at - s.clock(0)
		s.answer(&r, at)
	}
	s.playInteraction(time)
}

// AfterPhysics updates the hands' focus, and what solid players collide with.
func (s *System) AfterPhysics() {
	for _, p := range s.players {
		p.avatar.restoreCollisions(s.config.Manipulation, p.id)
		s.updateFocus(p)
	}
}

// Into returns how far into the step ahead the frames have been played, in seconds.
func (s *System) Into() float64 { return s.into }

// clock returns the world's time after a number of further steps.
func (s *System) clock(steps uint64) float64 {
	return float64(s.config.World.Steps()+steps) / s.config.World.Settings().Rate
}

func (s *System) now() float64 { return s.clock(0) + s.into }

// nextDue returns the player who has the earliest frame up to a time, or nil.
func (s *System) nextDue(end float64) (due *player) {
	earliest := end + 2*timeEpsilon
	for _, p := range s.players {
		if next := p.queue.peek(); next != nil && next.Time < earliest-timeEpsilon {
			due, earliest = p, next.Time
		}
	}
	return due
}

// Settings returns a player's settings, with the defaults filled in. Their lists must not be
// changed.
func (s *System) Settings(id claim.PlayerID) (Settings, bool) {
	if p := s.player(id); p != nil {
		return p.settings, true
	}
	return Settings{}, false
}

// Frame returns the last frame played, with the head and hands in world axes. The hands are where
// the step left them, which may be between that frame and the next.
func (s *System) Frame(id claim.PlayerID) (f xrinput.Frame) {
	p := s.player(id)
	if p == nil {
		return f
	}
	f = p.frame
	f.Head.Pose = f.Origin.Mul(f.Head.Pose)
	for _, side := range bothHands {
		f.Hands[side].Pose = p.hands[side].pose
		f.Hands[side].Aim = p.hands[side].aim
	}
	return f
}

// ForceGrip has a hand grab a body as it lies, however far away, and reports whether it could. A
// replica uses it to follow its authority.
func (s *System) ForceGrip(holder claim.Holder, body physics.BodyID) bool {
	p := s.player(holder.Player)
	return p != nil && holder.Hand <= xrinput.Right && s.grab(p, &Request{Holder: holder, Body: body}, true, s.now()) == ""
}

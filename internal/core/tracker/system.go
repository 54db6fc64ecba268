package tracker

import (
	"errors"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/internal/core/ledger"
	"github.com/heftsim/heft/internal/core/mover"
	"github.com/heftsim/heft/internal/core/steplog"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// Config connects a System to the other parts. Only Supply and Veto may be nil.
type Config struct {
	World       *physics.World
	Ledger      *ledger.Ledger
	Manipulator *mover.Manipulator
	Events      *steplog.List
	Traits      func(physics.BodyID) hands.Traits
	Veto        hands.Veto
	Supply      hands.Supply
}

// System has the hands of all the tracked players in one world. Call
// [System.Advance] before each step of the world and the manipulator's Commit, and
// [System.Stepped] after the manipulator's own.
type System struct {
	config   Config
	players  []*player // in the order that they joined, which breaks ties
	finder   finder
	actions  Actions         // or nil
	requests []hands.Request // soonest first

	// The hands' own swings, and the motion of the toss at hand. They are made once, so that a release allocates nothing.
	swingOf mover.Swings
	tossOf  func(claim.Holder) grip.Motion
	tossed  grip.Motion

	// into is how far into the step ahead the frames have been played, in seconds.
	into float64
}

// New returns a system without players.
func New(config Config) *System {
	s := &System{config: config}
	s.finder.init(&s.config)
	s.swingOf = func(h claim.Holder) (*grip.History, *grip.Profile) {
		p := s.find(h.Player)
		return &p.hands[h.Hand].history, &p.settings.Throw
	}
	s.tossOf = func(claim.Holder) grip.Motion { return s.tossed }
	return s
}

// Add adds a player, who is untracked until their first frame.
func (s *System) Add(id claim.PlayerID, settings hands.Settings) error {
	settings = withDefaults(settings)
	if err := checkSettings(&settings); err != nil {
		return err
	}
	if s.find(id) != nil {
		return errors.New("the player has been added already")
	}
	s.players = append(s.players, newPlayer(id, settings))
	return nil
}

// Remove removes a player, and frees what they hold.
func (s *System) Remove(id claim.PlayerID) error {
	p := s.find(id)
	if p == nil {
		return hands.ErrNoPlayer
	}
	s.cancel(p, event.Cancelled, s.now())
	for _, side := range bothHands {
		s.setFocus(p, side, hands.Focus{}, s.now())
	}
	s.requests = slices.DeleteFunc(s.requests, func(r hands.Request) bool {
		if r.Player == id {
			s.reply(&r, event.Unavailable, s.now())
		}
		return r.Player == id
	})
	p.figure.remove(s.config.World)
	s.players = slices.DeleteFunc(s.players, func(other *player) bool { return other == p })
	return nil
}

// Has reports whether a player is present.
func (s *System) Has(id claim.PlayerID) bool { return s.find(id) != nil }

// Len returns the number of players.
func (s *System) Len() int { return len(s.players) }

func (s *System) find(id claim.PlayerID) *player {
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
	p := s.find(id)
	if p == nil {
		return hands.ErrNoPlayer
	}
	if p.settings.Pointer {
		pointed := *frame
		right := &pointed.Hands[xrinput.Right]
		pointed.Hands[xrinput.Left], right.Device, right.HasAim = xrinput.Controller{}, frame.Head, false
		return p.queue.push(&pointed)
	}
	return p.queue.push(frame)
}

// Hand returns where a hand was last seen, in the world, and whether it is tracked now.
func (s *System) Hand(holder claim.Holder) (pose geom.Pose, tracked bool) {
	p := s.find(holder.Player)
	if p == nil || holder.Hand > xrinput.Right {
		return geom.At(geom.Vec3{}), false
	}
	return p.hands[holder.Hand].pose, p.frame.Hands[holder.Hand].Tracked
}

// History returns a copy of a hand's latest samples.
func (s *System) History(holder claim.Holder) grip.History {
	if p := s.find(holder.Player); p != nil && holder.Hand <= xrinput.Right {
		return p.hands[holder.Hand].history
	}
	return grip.History{}
}

// Owner returns the solid player whom a body is a part of.
func (s *System) Owner(body physics.BodyID) (claim.PlayerID, bool) {
	for _, p := range s.players {
		if p.figure.has(body) {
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
	if s.actions != nil {
		s.answerUpTo(end - 2*instant)
		s.playActions(end)
		s.actions.FeedPointers()
		s.playFrames(start, end)
	}
	s.answerUpTo(end)
	s.expire(end)
	s.into = end - start
	for _, p := range s.players {
		s.coast(p, end)
	}
	for _, p := range s.players {
		s.press(p)
	}
	s.into = 0
}

func (s *System) playFrames(start, end float64) {
	for p := s.nextDue(end); p != nil; p = s.nextDue(end) {
		moment := max(p.queue.peek().Time, start) // a late frame takes effect now
		s.answerUpTo(moment - 2*instant)
		frame := p.queue.pop()
		s.expire(moment)
		s.into = moment - start
		s.play(p, &frame, moment)
	}
}

// answerUpTo judges requests, each after what players have asked of props before it.
func (s *System) answerUpTo(time float64) {
	for len(s.requests) > 0 && s.requests[0].Time <= time+instant {
		s.playActions(s.requests[0].Time - 2*instant)
		r := s.requests[0]
		s.requests = slices.Delete(s.requests, 0, 1)
		moment := max(r.Time, s.now())
		s.expire(moment)
		s.into = moment - s.clock(0)
		s.answer(&r, moment)
	}
	s.playActions(time)
}

// Stepped updates the hands' focus, and what solid players collide with.
func (s *System) Stepped() {
	for _, p := range s.players {
		p.figure.solidify(s.config.Manipulator, p.id)
		s.refocus(p)
	}
}

// Into returns how far into the step ahead the frames have been played, in seconds.
func (s *System) Into() float64 { return s.into }

// clock returns the time after so many more steps.
func (s *System) clock(steps uint64) float64 {
	return float64(s.config.World.Steps()+steps) / s.config.World.Settings().Rate
}

func (s *System) now() float64 { return s.clock(0) + s.into }

// nextDue returns the player who has the earliest frame up to a time, or nil.
func (s *System) nextDue(end float64) (due *player) {
	earliest := end + 2*instant
	for _, p := range s.players {
		if next := p.queue.peek(); next != nil && next.Time < earliest-instant {
			due, earliest = p, next.Time
		}
	}
	return due
}

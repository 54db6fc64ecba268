package hands

import (
	"errors"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// ErrNoPlayer is the error for an id that was never given out, or whose player has left.
var ErrNoPlayer = errors.New("no such player")

// Supply is asked first whenever a hand closes, with the hand's pose in the
// world. If it returns a grabbable body, the hand takes that one, wherever it is.
type Supply func(holder claim.Holder, hand geom.Pose) (physics.BodyID, bool)

// Config connects a System to the other parts. Only Supply may be nil.
type Config struct {
	World       *physics.World
	Ledger      *claim.Ledger
	Manipulator *manipulation.Manipulator
	Events      *event.List
	Grabbable   func(physics.BodyID) bool
	Supply      Supply
}

// System has the hands of all the tracked players in one world. Call
// [System.Advance] before each step of the world, and [System.Stepped] after it.
type System struct {
	config  Config
	players []*player // in the order that they joined, which breaks ties
	finder  finder

	// into is how far into the step ahead the frames have been played, in seconds.
	into float64
}

// New returns a system without players.
func New(config Config) *System {
	s := &System{config: config}
	s.finder.init(&s.config)
	return s
}

// Add adds a player, who is untracked until their first frame.
func (s *System) Add(id claim.PlayerID, settings Settings) error {
	settings = settings.withDefaults()
	if err := settings.check(); err != nil {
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
		return ErrNoPlayer
	}
	s.cancel(p, event.Cancelled, s.now())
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
		return ErrNoPlayer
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

// Owner returns the solid player whom a body is a part of.
func (s *System) Owner(body physics.BodyID) (claim.PlayerID, bool) {
	for _, p := range s.players {
		if p.figure.has(body) {
			return p.id, true
		}
	}
	return claim.PlayerID{}, false
}

// Advance plays every frame up to the end of the step ahead, in order of time,
// and sends held bodies to where their hands will be then.
func (s *System) Advance() {
	s.freeRemoved()
	start, end := s.clock(0), s.clock(1)
	for p := s.nextDue(end); p != nil; p = s.nextDue(end) {
		frame := p.queue.pop()
		moment := max(frame.Time, start) // a late frame takes effect now
		s.expire(moment)
		s.into = moment - start
		s.play(p, &frame, moment)
	}
	s.expire(end)
	s.into = end - start
	for _, p := range s.players {
		s.coast(p, end)
	}
	s.into = 0
}

// Stepped notes what the world's step did to held bodies and solid players.
func (s *System) Stepped() {
	s.config.Manipulator.Stepped(s.eyeOf)
	for _, p := range s.players {
		p.figure.solidify(s.config.World, s.config.Ledger, p.id)
	}
}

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

func (s *System) eyeOf(body physics.BodyID) manipulation.Eye {
	holder, _ := s.config.Ledger.First(body)
	return s.find(holder.Player).eye
}

package props

import (
	"fmt"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/internal/core/grid"
	"github.com/heftsim/heft/internal/core/ledger"
	"github.com/heftsim/heft/internal/core/mover"
	"github.com/heftsim/heft/internal/core/porter"
	"github.com/heftsim/heft/internal/core/steplog"
	"github.com/heftsim/heft/internal/core/tracker"
	"github.com/heftsim/heft/internal/rewind"
	"github.com/heftsim/heft/physics"
)

// Config connects a System to the other parts.
type Config struct {
	Manipulator *mover.Manipulator
	Hands       *tracker.System
	// Tags returns a body's, and Remove removes it by way of [System.Forget].
	Tags   func(physics.BodyID) []string
	Remove func(physics.BodyID)
	interact.Hooks
}

// parts are what a system works with.
type parts struct {
	Config
	World  *physics.World
	Ledger *ledger.Ledger
	Events *steplog.List
}

// System has the props of one world, and what its players do with them. A step calls
// [System.ForgetRemoved] first, [System.Commit] once the hands have advanced, and
// [System.Stepped] after theirs. The hands call the rest, as their [tracker.Actions].
type System struct {
	parts
	carry   *porter.System
	players []*player            // in the order that they joined, which breaks ties
	props   rewind.Sparse[*prop] // by body index
	queue   []entry              // soonest first
	now     float64              // as far as the step ahead has been played
	mirrors bool                 // it is a player's side: see [Mirror.Begin]

	// These follow from the props.
	grid             grid.Grid
	waiting, cooling []*prop // by body index

	// These are scratch, so that nothing is allocated.
	sight  sight
	actor  actor `rewind:"-"` // It borrows the tags of bodies.
	ranked []choice
	toss   toss
}

// Restored must be called after a rollback.
func (s *System) Restored() { s.grid.Restored() }

// New returns a system without props or players.
func New(config Config) *System {
	m := config.Manipulator
	s := &System{parts: parts{config, m.World, m.Ledger, m.Events}, carry: porter.New(m)}
	s.sight.init(s)
	s.toss.init()
	return s
}

// entry is a control or a request that waits for its time.
type entry struct {
	time      float64
	player    claim.PlayerID
	isRequest bool
	control   interact.Control
	request   interact.Request
	fault     event.Reason // of a request that was malformed, and has been cleared
}

func (e *entry) isDrop() bool {
	return e.isRequest && e.request.Verb == interact.Drop || !e.isRequest && e.control.Kind == interact.DropKey
}

// enqueue keeps entries of equal time in their order of arrival.
func (s *System) enqueue(e *entry) error {
	if s.find(e.player) == nil {
		return hands.ErrNoPlayer
	}
	waiting := 0
	for i := range s.queue {
		if other := &s.queue[i]; other.player == e.player && other.isDrop() == e.isDrop() {
			waiting++
		}
	}
	if waiting >= interact.MaxQueued {
		return fmt.Errorf("too many of a player's controls and requests wait: the limit is %d", interact.MaxQueued)
	}
	e.time = max(e.time, s.now)
	at := len(s.queue)
	for at > 0 && s.queue[at-1].time > e.time+instant {
		at--
	}
	s.queue = slices.Insert(s.queue, at, *e)
	return nil
}

// PlayUpTo plays the controls and requests up to a time of the step ahead, as the hands ask.
func (s *System) PlayUpTo(time float64) {
	for len(s.queue) > 0 && s.queue[0].time <= time+instant {
		e := s.queue[0]
		s.queue = slices.Delete(s.queue, 0, 1)
		s.passTime(min(e.time, s.clock(1)))
		p := s.find(e.player)
		if e.isRequest {
			s.answer(p, &e.request, e.fault)
		} else {
			s.play(p, &e.control)
		}
		s.review(p)
	}
}

// FeedPointers sends the pointers to where their players are at the end of the step ahead, as the hands ask.
func (s *System) FeedPointers() {
	end := s.clock(1)
	for _, p := range s.players {
		if p.settings.Desktop {
			s.repeatAim(p, end)
			s.feedPointer(p, end)
		}
	}
}

// Commit completes what is due by the end of the step ahead, and sends carried things
// to their sockets. It comes after the hands have advanced.
func (s *System) Commit() {
	s.passTime(s.clock(1))
	for _, p := range s.players {
		if p.settings.Desktop {
			s.carry.Follow(&p.Carrier)
		}
	}
}

// Stepped updates what is in range and in focus, and starts the actions that need no key.
func (s *System) Stepped() {
	s.now = s.clock(0)
	if len(s.props.Rows()) > 0 {
		for _, body := range s.Manipulator.Stirred() {
			s.Moved(body)
		}
	}
	for _, p := range s.players {
		s.followHead(p)
		s.survey(p)
		if p.settings.Desktop && s.now >= p.focus.due-instant {
			p.focus.due = s.now + p.settings.Detector.Interval
			s.refocus(p, len(p.near) > 0 || p.focus.body != physics.BodyID{}) // a key may have found what is not listed yet
		}
		s.review(p)
		s.visit(p)
	}
}

// ForgetRemoved deals with bodies in use that were removed from the world directly.
func (s *System) ForgetRemoved() {
	for _, p := range s.players {
		things := s.carry.Load(p.ID).Things
		for _, body := range [...]physics.BodyID{things[0], things[1], p.run.body, p.focus.body} {
			if body != (physics.BodyID{}) && !s.exists(body) {
				s.Forget(body)
			}
		}
	}
}

func (s *System) exists(body physics.BodyID) bool {
	_, err := s.World.Body(body)
	return err == nil
}

// Landed is told of each thrown body's first touch.
func (s *System) Landed(landing event.Event) { s.carry.Landed(landing) }

// Marks returns how many times a fragile thing has landed from a throw.
func (s *System) Marks(body physics.BodyID) int { return s.carry.Marks(body) }

// IsAtRest reports whether nothing waits to be played, and nobody is at an action that will end by itself.
func (s *System) IsAtRest() bool {
	return len(s.queue) == 0 && !slices.ContainsFunc(s.players, func(p *player) bool { return p.run.isOn() })
}

// clock returns the time after so many more steps.
func (s *System) clock(steps uint64) float64 {
	return float64(s.World.Steps()+steps) / s.World.Settings().Rate
}

func (s *System) into() float64 { return max(s.now-s.clock(0), 0) }

func (s *System) report(p *player, e event.Event) {
	e.Time, e.Player = s.now, p.ID
	s.Events.Add(e)
}

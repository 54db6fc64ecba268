package interact

import (
	"fmt"
	"slices"

	"github.com/heftsim/heft/carry"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/internal/rewind"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
)

// Config connects a [System] to the other parts of a Sim.
//
// It is not promised, and may change in any release.
type Config struct {
	Manipulation *manipulation.System
	Hands        *hands.System
	// Tags returns a body's tags, and Remove removes a body from the Sim.
	Tags   func(physics.BodyID) []string
	Remove func(physics.BodyID)
	Hooks
}

// parts are what a system works with.
type parts struct {
	Config
	World  *physics.World
	Ledger *claim.Ledger
	Events *event.List
}

// System has the props of one world, and what its players do with them. It is both the player's
// side and the authority, unless [Hooks].Send takes its requests elsewhere.
//
// A step calls [System.ForgetRemoved] first, and [System.AfterPhysics] after that of the hands. The
// hands play its controls and requests in one order with their frames, through [hands.Interaction].
//
// It is not promised, and may change in any release.
type System struct {
	parts
	carry    *carry.System
	players  []*player            // in the order that they joined, which breaks ties
	props    rewind.Sparse[*prop] // by body index
	queue    []queuedInput        // soonest first
	now      float64              // as far as the step ahead has been played
	isClient bool                 // an authority elsewhere runs the actions that are not local

	// These are derived from the props.
	grid             propGrid
	waiting, cooling []*prop // the props with such actions, by body index

	// These are scratch, so that nothing is allocated.
	sensing sensing
	actor   actor `rewind:"-"` // It borrows the tags of bodies.
	ranked  []choice
	toss    toss
}

// Mechanic returns the hooks by which the system takes part in a step, as the first of the mechanics.
func (s *System) Mechanic() mechanic.Mechanic {
	return mechanic.Mechanic{
		Add: func(_ *mechanic.Tools, body *mechanic.Body) error {
			if def := mechanic.SettingsOf[Prop](body); def != nil {
				return s.SetProp(body.ID, *def)
			}
			return nil
		},
		Remove: func(_ *mechanic.Tools, body physics.BodyID) { s.removeBody(body) },
		Drive:  s.drive,
		Code:   s.code,
	}
}

// Restored must be called after a rollback, to rebuild what a savepoint leaves out.
func (s *System) Restored() { s.grid.rebuildIndex() }

// NewSystem returns a system without props or players.
func NewSystem(config Config) *System {
	m := config.Manipulation
	s := &System{parts: parts{config, m.World, m.Ledger, m.Events}, carry: carry.NewSystem(m)}
	s.sensing.init(s)
	s.toss.init()
	return s
}

// queuedInput is a control or a request that waits for its time.
type queuedInput struct {
	time      float64
	player    claim.PlayerID
	isRequest bool
	control   Control
	request   Request
	refusal   event.Reason // why a malformed request will be refused
}

func (e *queuedInput) isDrop() bool {
	return e.isRequest && e.request.Verb == Drop || !e.isRequest && e.control.Kind == DropKey
}

// enqueue queues an input in order of time, and after those of equal time. Drops have a limit of
// their own, so that a full queue cannot prevent one.
func (s *System) enqueue(e *queuedInput) error {
	if s.player(e.player) == nil {
		return hands.ErrNoPlayer
	}
	waiting := 0
	for i := range s.queue {
		if other := &s.queue[i]; other.player == e.player && other.isDrop() == e.isDrop() {
			waiting++
		}
	}
	if waiting >= MaxQueued {
		return fmt.Errorf("too many of a player's controls and requests wait: the limit is %d", MaxQueued)
	}
	e.time = max(e.time, s.now)
	at := len(s.queue)
	for at > 0 && s.queue[at-1].time > e.time+timeEpsilon {
		at--
	}
	s.queue = slices.Insert(s.queue, at, *e)
	return nil
}

// PlayUpTo plays the controls and requests up to a time within the step ahead. The hands call it.
func (s *System) PlayUpTo(time float64) {
	for len(s.queue) > 0 && s.queue[0].time <= time+timeEpsilon {
		e := s.queue[0]
		s.queue = slices.Delete(s.queue, 0, 1)
		s.advanceTo(min(e.time, s.clock(1)))
		p := s.player(e.player)
		if e.isRequest {
			s.answer(p, &e.request, e.refusal)
		} else {
			s.playControl(p, &e.control)
		}
		s.cancelIfInvalid(p)
	}
}

// FeedPointers sends the pointers to where their players are at the end of the step ahead. The
// hands call it.
func (s *System) FeedPointers() {
	end := s.clock(1)
	for _, p := range s.players {
		if p.settings.Desktop {
			s.repeatAim(p, end)
			s.feedPointer(p, end)
		}
	}
}

// drive completes the actions that are due by the end of the step ahead, and sends carried items to
// their sockets.
func (s *System) drive(*mechanic.Tools) {
	s.advanceTo(s.clock(1))
	for _, p := range s.players {
		if p.settings.Desktop {
			s.carry.Follow(&p.Carrier)
		}
	}
}

// AfterPhysics updates what is in range and in focus, and starts the actions that need no key.
func (s *System) AfterPhysics() {
	s.now = s.clock(0)
	if len(s.props.Rows()) > 0 {
		for _, body := range s.Manipulation.Stirred() {
			s.Moved(body)
		}
	}
	for _, p := range s.players {
		s.followHead(p)
		s.updateNear(p)
		if p.settings.Desktop && s.now >= p.focus.due-timeEpsilon {
			p.focus.due = s.now + p.settings.Detector.Interval
			s.updateFocus(p, len(p.near) > 0 || p.focus.body != physics.BodyID{}) // A key press may have focused a prop that is not yet listed as near.
		}
		s.cancelIfInvalid(p)
		s.updateVisits(p)
	}
}

// ForgetRemoved deals with bodies in use that were removed from the world directly.
func (s *System) ForgetRemoved() {
	for _, p := range s.players {
		items := s.carry.Load(p.ID).Things
		for _, body := range [...]physics.BodyID{items[0], items[1], p.run.body, p.focus.body} {
			if body != (physics.BodyID{}) && !s.exists(body) {
				s.removeBody(body)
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

// Marks returns how many times a fragile item has landed from a throw.
func (s *System) Marks(body physics.BodyID) int { return s.carry.Marks(body) }

// IsAtRest reports whether no input waits to be played, and nobody is doing a timed action.
func (s *System) IsAtRest() bool {
	return len(s.queue) == 0 && !slices.ContainsFunc(s.players, func(p *player) bool { return p.run.isActive() })
}

// clock returns the world's time after a number of further steps.
func (s *System) clock(steps uint64) float64 {
	return float64(s.World.Steps()+steps) / s.World.Settings().Rate
}

func (s *System) into() float64 { return max(s.now-s.clock(0), 0) }

func (s *System) report(p *player, e event.Event) {
	e.Time, e.Player = s.now, p.ID
	s.Events.Add(e)
}

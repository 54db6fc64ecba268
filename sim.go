package heft

import (
	"errors"
	"maps"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

// Settings are fixed for the life of a Sim. Start from [DefaultSettings].
type Settings struct {
	physics.Settings
	// Supply, if set, is asked whenever a hand closes away from a quiver, and can
	// hand it a body, such as a fresh ball. It runs inside a step. It may
	// add and remove bodies, but not players.
	Supply hands.Supply
	// Veto, if set, can refuse a grab that is otherwise allowed. It runs inside a step.
	Veto hands.Veto
	// OnRelease, if set, is shown each throw and drop of a tracked hand. It runs inside a step.
	OnRelease manipulation.OnRelease
	// Holds are the game's own kinds of hold, by the names that bodies' settings give.
	Holds map[string]manipulation.Hold
	// Drivers are the game's own mechanics. They run in order in every step, between hands and physics.
	Drivers []manipulation.Driver
	// Interaction has the game's spawners and handlers.
	Interaction interact.Hooks
	// Watchers are those that act on what physics does. They run in order, after the built-in ones.
	Watchers []manipulation.Watcher
}

// DefaultSettings returns 90 steps a second under the Earth's gravity.
func DefaultSettings() Settings { return Settings{Settings: physics.DefaultSettings()} }

// Sim is a world of bodies with the players who handle them. It starts empty,
// without a floor. Make one with [New], or with [Sim.UnmarshalBinary] on a zero Sim.
type Sim struct {
	world *physics.World
	hooks Settings // the host's code, which a restore keeps
	*state

	events   []event.Event // of the last step
	stepping bool
}

// state is all that a restore replaces, besides the world.
type state struct {
	ledger      claim.Ledger
	manipulator *manipulation.Manipulator
	hands       *hands.System
	interaction *interact.System
	pending     event.List // for the step ahead to report
	bodies      []body     // by index
	players     []player   // likewise
	mechanics
}

var errStepping = errors.New("this cannot be done from inside a step")

// New returns an empty Sim at time 0.
func New(settings Settings) (*Sim, error) {
	world, err := physics.NewWorld(settings.Settings)
	if err != nil {
		return nil, err
	}
	settings.Holds, settings.Drivers = maps.Clone(settings.Holds), slices.Clone(settings.Drivers)
	settings.Watchers = slices.Clone(settings.Watchers)
	s := &Sim{world: world, hooks: settings}
	s.state = s.newState(world)
	return s, nil
}

func (s *Sim) newState(world *physics.World) *state {
	next := &state{}
	next.manipulator = manipulation.New(manipulation.Config{
		World: world, Ledger: &next.ledger, Events: &next.pending, Holds: s.hooks.Holds, Targets: s.targets, OnRelease: s.hooks.OnRelease,
	})
	next.hands = hands.New(hands.Config{
		World: world, Ledger: &next.ledger, Manipulator: next.manipulator, Events: &next.pending,
		Traits: next.handTraits, Supply: s.supply, Veto: s.hooks.Veto,
	})
	s.connectProps(next)
	next.healths.Wreck, next.healths.Edges = s.wreck, &next.edges
	return next
}

// World returns the physics, for states, queries, joints, forces and filters.
// The pointer stays good for the life of the Sim. Leave stepping and restoring
// it to the Sim, and the motion of a held body to its hand.
func (s *Sim) World() *physics.World { return s.world }

// Steps returns the number of steps taken.
func (s *Sim) Steps() uint64 { return s.world.Steps() }

// Time returns the seconds simulated: step n ends at n ÷ rate.
func (s *Sim) Time() float64 { return float64(s.world.Steps()) / s.world.Settings().Rate }

// Step advances by 1 ÷ rate seconds, playing every frame up to its end.
// A call from inside a step does nothing.
func (s *Sim) Step() {
	if s.stepping {
		return
	}
	s.stepping = true
	defer func() { s.stepping = false }()

	start := s.Time()
	s.interaction.ForgetRemoved()
	s.manipulator.ForgetRemoved()
	s.hands.Advance()
	s.interaction.Commit()
	s.bows.Drive(s.manipulator)
	for _, driver := range s.hooks.Drivers {
		driver.Drive(s.manipulator)
	}
	s.manipulator.Commit()
	s.noteFlights()
	s.beforePhysics(s.manipulator)
	for _, watcher := range s.hooks.Watchers {
		watcher.BeforePhysics(s.manipulator)
	}
	s.world.Step()
	s.manipulator.Stepped()
	s.hands.Stepped()
	s.interaction.Stepped()
	s.reportTouches(start)
	s.afterPhysics(s.manipulator)
	for _, watcher := range s.hooks.Watchers {
		watcher.AfterPhysics(s.manipulator)
	}

	s.pending.Sort()
	s.events, s.pending = s.pending, s.events[:0]
}

// Events returns what the last step did, in order of time, after whatever the
// host's own calls caused before it. The slice is valid until the next step.
func (s *Sim) Events() []event.Event { return s.events }

// IsAtRest reports whether nothing is held and every body sleeps or stands still.
func (s *Sim) IsAtRest() bool {
	return s.manipulator.IsAtRest() && s.interaction.IsAtRest() && s.world.AwakeCount() == 0
}

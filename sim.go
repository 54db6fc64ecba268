package heft

import (
	"errors"
	"maps"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/internal/rewind"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
)

// Sim is a world of bodies with the players who handle them. It starts empty,
// without a floor. Make one with [New], or with [Sim.UnmarshalBinary] on a zero Sim.
type Sim struct {
	world *physics.World
	hooks Settings // the host's code, which a restore keeps
	*state

	stepping bool
}

// state is all that a snapshot replaces, besides the world. A savepoint copies all that can be reached
// from it, by the rules of [rewind.Log].
type state struct {
	ledger      claim.Ledger
	manipulator *manipulation.System
	tools       *mechanic.Tools
	hands       *hands.System
	interaction *interact.System
	pending     event.List         // for the step ahead to report
	events      []event.Event      // of the last step
	bodies      rewind.Paged[body] // by index
	players     []player           // likewise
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
	s.bows.Drive(s.tools)
	for _, driver := range s.hooks.Drivers {
		driver.Drive(s.tools)
	}
	s.manipulator.BeforePhysics()
	s.noteFlights()
	s.beforePhysics(s.tools)
	for _, watcher := range s.hooks.Watchers {
		watcher.BeforePhysics(s.tools)
	}
	s.world.Step()
	s.manipulator.AfterPhysics()
	s.hands.AfterPhysics()
	s.interaction.AfterPhysics()
	s.reportTouches(start)
	s.afterPhysics(s.tools)
	for _, watcher := range s.hooks.Watchers {
		watcher.AfterPhysics(s.tools)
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

// Systems are the parts that a Sim is made of. A replica needs them to overrule its own prediction
// with what an authority says, as package replica does. A game that only hosts a Sim does not.
//
// It is not promised, and may change in any release.
type Systems struct {
	Ledger       *claim.Ledger
	Manipulation *manipulation.System
	Hands        *hands.System
	Interaction  *interact.System
}

// Systems returns the Sim's parts. They are good until it is restored from a snapshot.
//
// It is not promised, and may change in any release.
func (s *Sim) Systems() Systems { return Systems{&s.ledger, s.manipulator, s.hands, s.interaction} }

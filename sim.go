package heft

import (
	"errors"
	"maps"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/internal/rewind"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
)

// Sim is a world of bodies with the players who handle them. It starts empty, without even a floor.
// Make one with [New]. The zero value is ready too, and has the [DefaultSettings]. A Sim must not be copied.
//
// An id is missing if it is zero, or if its body or player has been removed. A call that is given a missing id
// changes nothing. If the call returns an error, that error is [physics.ErrNoBody] or [hands.ErrNoPlayer], as
// errors.Is tells. Any other call answers with false, nil or zero.
type Sim struct {
	world *physics.World
	// The host's code is kept when a snapshot is restored.
	settings Settings
	game     gameMechanics
	*state
	stepping bool
}

// state is all that a snapshot replaces, besides the world. A savepoint copies all that can be reached
// from it, by the rules of [rewind.Log].
type state struct {
	ledger       claim.Ledger
	manipulation *manipulation.System
	hands        *hands.System
	interaction  *interact.System
	builtIns

	tools *mechanic.Tools
	// mechanics lists the built-in mechanics, of which there are builtInCount, and then the game's.
	mechanics    []mechanic.Mechanic `rewind:"-"`
	builtInCount int
	// These are their hooks for each stage of a step.
	drive, beforePhysics, handleContacts, afterPhysics stage `rewind:"-"`
	// absent has the states that a snapshot brought for mechanics which this Sim was not given.
	absent []savedMechanic `rewind:"-"`

	pending event.List         // the events that the step ahead will report
	events  []event.Event      // the events of the last step
	bodies  rewind.Paged[body] // by index
	players []player           // by index
}

var errStepping = errors.New("this cannot be done from inside a step")

// New returns an empty Sim at time 0.
func New(settings Settings) (*Sim, error) {
	s := new(Sim)
	if err := s.init(settings); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Sim) init(settings Settings) (err error) {
	s.world, err = physics.NewWorld(settings.Settings)
	if err != nil {
		return err
	}
	if err := s.game.init(settings.gameMechanics()); err != nil {
		return err
	}
	s.settings = settings
	s.settings.Holds = maps.Clone(settings.Holds)
	s.state = s.newState()
	return nil
}

// ready returns the Sim, and first gives a zero one the default settings. Every exported method goes through it.
func (s *Sim) ready() *Sim {
	if s.state == nil {
		_ = s.init(DefaultSettings()) // The defaults are valid.
	}
	return s
}

// newState puts the parts of an empty Sim together.
func (s *Sim) newState() *state {
	next := &state{}
	next.manipulation = manipulation.NewSystem(manipulation.Config{
		World: s.world, Ledger: &next.ledger, Events: &next.pending,
		Holds: s.settings.Holds, Targets: s.targets, OnRelease: s.settings.OnRelease, Offer: s.offer,
	})
	next.hands = hands.NewSystem(hands.Config{
		World: s.world, Ledger: &next.ledger, Events: &next.pending, Manipulation: next.manipulation,
		Traits: next.handTraits, Supply: s.supply, Veto: s.settings.Veto,
	})
	next.interaction = interact.NewSystem(interact.Config{
		Manipulation: next.manipulation, Hands: next.hands, Hooks: s.settings.Interaction,
		Tags:   func(id physics.BodyID) []string { return next.traits(id).Tags },
		Remove: func(id physics.BodyID) { _ = s.RemoveBody(id) }, // The caller has just seen the body.
	})
	next.hands.Connect(next.interaction)

	next.tools = mechanic.NewTools(next.manipulation)
	builtIn := s.builtInMechanics(next)
	next.mechanics = slices.Concat(builtIn, s.game.all)
	next.builtInCount = len(builtIn)
	for _, m := range next.mechanics {
		next.drive.add(m.Drive)
		next.beforePhysics.add(m.BeforePhysics)
		next.handleContacts.add(m.HandleContacts)
		next.afterPhysics.add(m.AfterPhysics)
	}
	return next
}

// World returns the physics, for states, queries, joints, forces and filters. The pointer stays good for
// the life of the Sim. Leave it to the Sim to step and restore the world, and to move held bodies.
func (s *Sim) World() *physics.World { return s.ready().world }

// Tools returns what the hooks of a mechanic are given, for a mechanic that also acts between steps
// or in Settings.Supply. The pointer is good until the Sim is restored from a snapshot.
func (s *Sim) Tools() *mechanic.Tools { return s.ready().tools }

// Steps returns the number of steps taken.
func (s *Sim) Steps() uint64 { return s.ready().world.Steps() }

// Time returns the seconds simulated: step n ends at n ÷ rate.
func (s *Sim) Time() float64 { return float64(s.Steps()) / s.World().Settings().Rate }

// Step advances the Sim by 1 ÷ rate seconds, and plays every frame up to the end of that time.
// A call from inside a step does nothing.
func (s *Sim) Step() {
	s.ready()
	if s.stepping {
		return
	}
	s.stepping = true
	defer func() { s.stepping = false }()
	start := s.Time()

	// Players act.
	s.interaction.ForgetRemoved()
	s.manipulation.ForgetRemoved()
	s.hands.Advance()
	s.drive.run(s.tools)

	// Held and reserved bodies are sent on their way, and the world moves.
	s.manipulation.BeforePhysics()
	s.updateFlights()
	s.beforePhysics.run(s.tools)
	s.manipulation.SeatRiders() // A mechanic may have moved what they ride.
	s.world.Step()

	// Everything catches up with what physics did.
	s.manipulation.AfterPhysics()
	s.hands.AfterPhysics()
	s.interaction.AfterPhysics()
	s.reportContacts(start)
	s.handleContacts.run(s.tools)
	s.afterPhysics.run(s.tools)
	s.manipulation.SeatRiders()

	s.pending.Sort()
	s.events, s.pending = s.pending, s.events[:0]
}

// offer lets each mechanic in turn receive a body that is being let go, until one has reserved it.
func (s *Sim) offer(body physics.BodyID, pose geom.Pose, velocity geom.Vec3) {
	for i := range s.mechanics {
		if _, reserved := s.ledger.Reservation(body); !reserved && s.mechanics[i].Receive != nil {
			s.mechanics[i].Receive(s.tools, body, pose, velocity)
		}
	}
}

// stage is the hooks that the mechanics have for one stage of a step, in their order.
type stage []func(*mechanic.Tools)

func (st *stage) add(hook func(*mechanic.Tools)) {
	if hook != nil {
		*st = append(*st, hook)
	}
}

func (st stage) run(tools *mechanic.Tools) {
	for _, hook := range st {
		hook(tools)
	}
}

// Events returns the events of the last step in order of time, after those that the host's own calls
// caused before it. The slice is valid until the next step.
func (s *Sim) Events() []event.Event { return s.ready().events }

// IsAtRest reports whether nothing is held and every body sleeps or stands still.
func (s *Sim) IsAtRest() bool {
	return s.ready().manipulation.IsAtRest() && s.interaction.IsAtRest() && s.world.AwakeCount() == 0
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
func (s *Sim) Systems() Systems {
	s.ready()
	return Systems{&s.ledger, s.manipulation, s.hands, s.interaction}
}

package heft

import (
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/internal/core"
	"github.com/heftsim/heft/internal/core/mover"
	"github.com/heftsim/heft/internal/core/props"
	"github.com/heftsim/heft/internal/core/tracker"
	"github.com/heftsim/heft/internal/door"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
)

// connectProps gives a new state its interaction system, once it has hands.
func (s *Sim) connectProps(next *state) {
	next.interaction = props.New(props.Config{
		Manipulator: next.manipulator, Hands: next.hands, Hooks: s.hooks.Interaction,
		Tags:   func(id physics.BodyID) []string { return next.traits(id).Tags },
		Remove: func(id physics.BodyID) { _ = s.RemoveBody(id) }, // it has just been seen
	})
	next.hands.Connect(next.interaction)
}

// handTraits lets hands point at whatever has actions.
func (s *state) handTraits(id physics.BodyID) hands.Traits {
	traits := s.traits(id)
	traits.Usable = traits.Usable || s.interaction.HasActions(id)
	return traits
}

func (s *Sim) newState(world *physics.World) *state {
	next := &state{}
	next.manipulator = mover.New(mover.Config{
		World: world, Ledger: &next.ledger, Events: &next.pending, Holds: s.hooks.Holds, Targets: s.targets, OnRelease: s.hooks.OnRelease,
	})
	next.tools = mechanic.Tools(next.manipulator.Seal())
	next.hands = tracker.New(tracker.Config{
		World: world, Ledger: &next.ledger, Manipulator: next.manipulator, Events: &next.pending,
		Traits: next.handTraits, Supply: s.supply, Veto: s.hooks.Veto,
	})
	s.connectProps(next)
	next.healths.Wreck, next.healths.Edges = s.wreck, &next.edges
	next.hidden = door.To(&core.Parts{
		Manipulator: next.manipulator, Hands: next.hands, Props: next.interaction, Bows: &next.bows, Traits: next.traits, AddAs: next.addAs,
	})
	return next
}

package heft

import (
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
)

// connectProps gives a new state its interaction system, once it has hands.
func (s *Sim) connectProps(next *state) {
	next.interaction = interact.NewSystem(interact.Config{
		Manipulation: next.manipulator, Hands: next.hands, Hooks: s.hooks.Interaction,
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
	next.manipulator = manipulation.NewSystem(manipulation.Config{
		World: world, Ledger: &next.ledger, Events: &next.pending, Holds: s.hooks.Holds, Targets: s.targets, OnRelease: s.hooks.OnRelease,
	})
	next.tools = mechanic.NewTools(next.manipulator)
	next.hands = hands.NewSystem(hands.Config{
		World: world, Ledger: &next.ledger, Manipulation: next.manipulator, Events: &next.pending,
		Traits: next.handTraits, Supply: s.supply, Veto: s.hooks.Veto,
	})
	s.connectProps(next)
	next.healths.Destroy, next.healths.Edges = s.wreck, &next.edges
	return next
}

package heft

import (
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
)

// Interaction returns the props, prompts and requests. Leave stepping it, and adding
// and removing its players, to the Sim. The pointer is good until the Sim is restored.
func (s *Sim) Interaction() *interact.System { return s.interaction }

// connectProps gives a new state its interaction system, once it has hands.
func (s *Sim) connectProps(next *state) {
	next.interaction = interact.New(interact.Config{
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

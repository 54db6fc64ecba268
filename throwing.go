package heft

import (
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
)

// TargetTag is the tag of the bodies that aim assist aims at, by their centres.
const TargetTag = "target"

// History returns a copy of a hand's latest samples, in the world.
func (s *Sim) History(holder claim.Holder) grip.History { return s.hands.History(holder) }

func (s *Sim) targets(dst []geom.Vec3, thrown physics.BodyID) []geom.Vec3 {
	for i := range s.bodies.Rows() {
		if b := &s.bodies.Rows()[i]; b.id != thrown && slices.Contains(b.traits.Tags, TargetTag) {
			if state, err := s.world.Body(b.id); err == nil {
				dst = append(dst, state.Centre)
			}
		}
	}
	return dst
}

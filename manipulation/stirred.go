package manipulation

import (
	"slices"

	"github.com/heftsim/heft/physics"
)

// bodySet lists bodies once each.
type bodySet struct {
	list   []physics.BodyID
	listed []bool           // by index
	awake  []physics.BodyID // scratch
}

func (s *bodySet) reset() {
	for _, body := range s.list {
		s.listed[body.Index] = false
	}
	s.list = s.list[:0]
}

func (s *bodySet) addAwake(world *physics.World) {
	s.awake = appendAwake(s.awake[:0], world)
	for _, body := range s.awake {
		for int(body.Index) >= len(s.listed) {
			s.listed = append(s.listed, false)
		}
		if !s.listed[body.Index] {
			s.listed[body.Index], s.list = true, append(s.list, body)
		}
	}
}

func appendAwake(dst []physics.BodyID, world *physics.World) []physics.BodyID {
	if world.AwakeCount() == 0 {
		return dst
	}
	return slices.DeleteFunc(world.Bodies(dst), func(body physics.BodyID) bool {
		state, _ := world.Body(body)
		return state.Asleep
	})
}

// Stirred returns the bodies that have been awake in this step so far, so that a
// mechanic can leave the rest alone. Their order is not fixed, and must not reach a result.
func (m *Manipulator) Stirred() []physics.BodyID { return m.stirred.list }

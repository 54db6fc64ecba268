package manipulation

import (
	"github.com/heftsim/heft/internal/rewind"
	"github.com/heftsim/heft/physics"
)

// bodySet is a list of bodies without repeats.
type bodySet struct {
	list   []physics.BodyID
	listed rewind.Sparse[bool] // by index
	awake  []physics.BodyID    // scratch
}

func (s *bodySet) reset() {
	for _, body := range s.list {
		s.listed.Rows()[body.Index] = false
	}
	s.list = s.list[:0]
}

func (s *bodySet) addAwake(world *physics.World) {
	s.awake = world.Awake(s.awake[:0])
	for _, body := range s.awake {
		if listed := s.listed.Use(body.Index); !*listed {
			*listed = true
			s.list = append(s.list, body)
		}
	}
}

// Stirred returns the bodies that have been awake in this step so far. No result may depend on
// their order.
func (m *System) Stirred() []physics.BodyID { return m.awake.list }

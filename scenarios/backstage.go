package scenarios

import (
	"github.com/heftsim/heft"
	"github.com/heftsim/heft/internal/door"
)

type hidden = door.Door

// backstage is behind every scenario's door, with the methods that package backstage calls.
type backstage struct{}

// Definitions returns a look-up of how the scenario defines the body of a name, supplied ones included.
func (backstage) Definitions(s *Scenario) func(name string) (heft.BodyDef, bool) {
	index := make(map[string]int, len(s.bodies))
	for i := range s.bodies {
		index[s.bodies[i].def.Name] = i
	}
	return func(name string) (heft.BodyDef, bool) {
		if i, found := index[name]; found {
			return s.bodies[i].def, true
		}
		if s.supply.made(name) {
			return s.supply.def, true
		}
		for _, sp := range s.spawners {
			if sp.made(name) {
				return sp.def, true
			}
		}
		return heft.BodyDef{}, false
	}
}

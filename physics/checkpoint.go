package physics

import (
	"github.com/heftsim/heft/physics/internal/solver"
)

// checkpoint has what the solver changes of the islands that may be solved again.
type checkpoint struct {
	rows      []saved[solver.Body]
	manifolds []saved[solver.Manifold]
	joints    []saved[solver.JointState]
	sizes     []bodySize // for the second round of the islands' sums
}

type saved[T any] struct {
	island *activeIsland
	from   *T
	value  T
}

func save[T any](list *[]saved[T], island *activeIsland, from *T) {
	*list = withRoom(*list, 1)[:len(*list)+1]
	s := &(*list)[len(*list)-1]
	s.island = island
	s.from = from
	s.value = *from
}

// restorePending puts back what belongs to the islands that are to be solved again.
func restorePending[T any](list []saved[T]) {
	for i := range list {
		if s := &list[i]; s.island.pending {
			*s.from = s.value
		}
	}
}

func (c *checkpoint) clear() {
	c.rows = c.rows[:0]
	c.manifolds = c.manifolds[:0]
	c.joints = c.joints[:0]
	c.sizes = c.sizes[:0]
}

package physics

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/solver"
)

// energyScale returns what an island's strain is measured against: its kinetic energy as the
// step began, plus the work of lifting its heaviest body by the island's length.
func (e *solveErrors) energyScale(gravity float64) float64 {
	return e.energies.total() + geom.Mul(e.heaviest*e.radii.total(), gravity)
}

// bodySize is what one body adds to its island's energy scale.
type bodySize struct {
	island         *activeIsland
	energy, radius float64
}

func (s *bodySize) addToIsland(round int) {
	s.island.energies.add(round, s.energy)
	s.island.radii.add(round, s.radius)
}

// addBody saves a body's row, and gives the body to the first round of its island's sums.
func (c *checkpoint) addBody(b *body, row *solver.Body, a *activeIsland) {
	save(&c.rows, a, row)
	twice := geom.Mul(b.mass, b.velocity.LenSq()) + geom.Mul(min(b.moments.X, b.moments.Y, b.moments.Z), b.spin.LenSq())
	size := bodySize{a, geom.Mul(twice, 0.5), b.radius}
	size.addToIsland(0)
	c.sizes = append(c.sizes, size)
	a.heaviest = max(a.heaviest, b.mass)
}

// orderlessSum adds up numbers that are not negative, with a result that does not depend on
// their order. A first round finds the greatest, and a second counts whole shares of that.
type orderlessSum struct {
	greatest float64
	shares   int64
}

const sharesOfGreatest = 1 << 20

func (s *orderlessSum) add(round int, x float64) {
	if round == 0 {
		s.greatest = max(s.greatest, x)
	} else if x > 0 {
		s.shares += int64(x / s.greatest * sharesOfGreatest)
	}
}

func (s *orderlessSum) total() float64 {
	return geom.Mul(s.greatest, float64(s.shares)/sharesOfGreatest)
}

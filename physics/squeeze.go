package physics

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/solver"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// Sweeps pass a force through a light body only slowly, so a far heavier one would sink
// through it. While a body is squeezed like that, the solver gives it ballast: inertia
// without weight, up to 1/MaxMassRatio of its load. A body that is struck and free to fly
// is not squeezed, and gets none.

// noteSqueeze finds the ballast that a contact calls for in the next step.
func (w *World) noteSqueeze(c *contact, m *solver.Manifold) {
	if c.a.motion != Dynamic {
		return
	}
	for _, light := range [2]*body{c.a, c.b} {
		heavy := c.other(light)
		burden := max(heavy.mass, heavy.burden)
		if burden <= tuning.MaxMassRatio*light.mass {
			continue
		}
		// Whatever of the impulse did not move the body, it passed on.
		moved := geom.Mul(light.mass+light.ballast, w.solver.Bodies[light.row].Velocity.Linear().Dist(light.velocity))
		load := (float64(m.Total) - moved) / (tuning.LoadGravity * w.dt)
		if ballast := min(burden, 2*load)/tuning.MaxMassRatio - light.mass; ballast > 0 {
			light.nextBallast, light.nextBurden = max(light.nextBallast, ballast), max(light.nextBurden, burden)
		}
	}
}

func (b *body) takeBallast() {
	b.ballast, b.burden, b.ballasted = b.nextBallast, b.nextBurden, b.nextBallast > 0
	b.nextBallast, b.nextBurden = 0, 0
}

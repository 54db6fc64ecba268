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
		change := w.solver.Bodies[light.row].Velocity.Linear().Sub(light.velocity).Dot(m.Normal.Wide())
		if light == c.a {
			change = -change
		}
		moved := geom.Mul(light.mass+light.ballast, change)
		velocity := w.solver.Bodies[heavy.row].Velocity.Linear()
		load := (float64(m.Total) - moved) / (tuning.LoadGravity * w.dt)
		if ballast := min(burden, 8*load)/tuning.MaxMassRatio - light.mass; ballast > light.loan.ballast && velocity.Len() <= MaxSpeed {
			light.loan, light.ballasted = loan{ballast, burden, velocity}, true
		}
	}
}

// loan is a body's ballast for the next step.
type loan struct {
	ballast, burden float64
	velocity        geom.Vec3 // of the load
}

// takeBallast gives new ballast the load's velocity. With the light body's, which can be
// wild, it would bring in energy.
func (b *body) takeBallast() {
	if b.loan.ballast > b.ballast {
		own := (b.mass + b.ballast) / (b.mass + b.loan.ballast)
		b.velocity, b.spin = b.loan.velocity.Lerp(b.velocity, own), b.spin.Scale(own)
	}
	b.ballast, b.burden, b.ballasted, b.loan = b.loan.ballast, b.loan.burden, b.loan.ballast > 0, loan{}
}

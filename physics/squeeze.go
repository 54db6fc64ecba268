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
		lender := c.other(light)
		if lender.lender != nil && lender.lender.mass > lender.mass {
			lender = lender.lender
		}
		if lender.mass <= tuning.MaxMassRatio*light.mass {
			continue
		}
		// Whatever of the impulse did not move the body, it passed on.
		change := w.solver.Bodies[light.row].Velocity.Linear().Sub(light.velocity).Dot(m.Normal.Wide())
		if light == c.a {
			change = -change
		}
		moved := geom.Mul(light.mass+light.ballast, change)
		load := (float64(m.Total) - moved) / (tuning.LoadGravity * w.dt)
		if ballast := min(lender.mass, 8*load)/tuning.MaxMassRatio - light.mass; ballast > light.next.ballast {
			light.next, light.ballasted = loan{ballast, lender}, true
		}
	}
}

// bearing sums up what presses on a body.
type bearing struct {
	mass, others float32 // kg: its own, and that of the dynamic bodies
	ground       float32 // N·s in the last substep, from the rest
}

func (w *World) noteBearing(n *note) {
	b := &w.bearings[n.b-1]
	if n.kind&solver.Anchored != 0 {
		b.ground += n.push
		return
	}
	a := &w.bearings[n.a-1]
	a.others, b.others = a.others+b.mass, b.others+a.mass
}

// noteCrowd gives ballast to a body that many press onto something fixed, as on a tray.
func (w *World) noteCrowd(b *body) {
	bearing := &w.bearings[b.row-1]
	if bearing.others <= tuning.CrowdRatio*bearing.mass {
		return
	}
	load := min(float64(bearing.others), 2*float64(bearing.ground)/(tuning.LoadGravity*w.solver.Substep), MaxMass)
	if ballast := geom.Mul(load, 1.0/tuning.CrowdRatio) - b.mass; ballast > 0 && b.next.ballast == 0 {
		b.next, b.ballasted = loan{ballast: ballast}, true
	}
}

// heaviness is the inertia that the solver gives a body, as a multiple of its own.
func (b *body) heaviness() float64 { return 1 + b.ballast/b.mass }

// loan is ballast, and the body whose load it stands for, if that is one body.
type loan struct {
	ballast float64 // kg
	lender  *body
}

// settleLoans keeps momentum true: whatever ballast took up in this step goes to its
// lender. New ballast comes with the lender's velocity, since the light body's can be wild.
func (w *World) settleLoans() {
	for _, b := range w.takeBallasted() {
		if b.ballast > 0 && w.effects[b.row] != 0 {
			solved := b.velocity.Sub(b.firstVelocity).Sub(b.lead.Sub(b.firstLead))
			b.lender.repay(solved.Scale(b.ballast))
		}
		if b.next.ballast > b.ballast && b.next.lender != nil {
			own := (b.mass + b.ballast) / (b.mass + b.next.ballast)
			velocity := b.next.lender.velocity.Lerp(b.velocity, own)
			b.next.lender.repay(b.velocity.Sub(velocity).Scale(b.mass))
			b.velocity, b.spin = velocity, b.spin.Scale(own)
		}
		b.loan, b.next, b.ballasted = b.next, loan{}, b.next.ballast > 0
	}
}

func (b *body) repay(momentum geom.Vec3) {
	if b.pushable() {
		b.velocity = b.velocity.AddScaled(momentum, 1/b.mass).ClampLen(MaxSpeed)
	}
}

// takeBallasted empties the workers' lists into scratch memory, oldest body first.
func (w *World) takeBallasted() []*body {
	w.walk.begin()
	for i := range w.workers {
		k := &w.workers[i]
		for _, b := range k.ballasted {
			w.walk.add(b)
		}
		k.ballasted = k.ballasted[:0]
	}
	sortByAge(w.walk.bodies)
	return w.walk.bodies
}

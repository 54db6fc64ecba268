package physics

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/solver"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// motions are what an island's movement asks of the solver in one step.
type motions struct {
	rate     float64 // substeps a second
	tumbles  bool    // a body turns too fast for its inertia and its contacts to be held still for the step
	lively   bool    // a body is faster than CalmSpeed
	striking bool    // an impact is expected
}

// noteSpin keeps the turn of a body with joints, or of one that can tumble, small in each substep.
func (m *motions) noteSpin(b *body, up geom.Vec3) {
	spin := b.spin.Len()
	m.tumbles = m.tumbles || b.anisotropic && spin > tuning.FrozenSpin
	// The free rotation of a body with two equal moments is exact, however far it turns.
	const equal = 1e-6
	moments := b.moments
	least := min(math.Abs(moments.X-moments.Y), math.Abs(moments.Y-moments.Z), math.Abs(moments.Z-moments.X))
	if least > equal*moments.X || b.articulated() {
		m.rate = max(m.rate, spin/tuning.JointedTurn)
	} else {
		m.rate = max(m.rate, spin/tuning.FreeTurn)
	}
	if b.hasRim() {
		wobble := b.spin.Cross(b.parts[0].Axes.Y).Len()
		m.tumbles = m.tumbles || wobble > tuning.FrozenWobble
		// The flatter it lies, the faster its lowest point runs round the rim.
		tilt := max(b.parts[0].Axes.Y.Cross(up).Len(), tuning.LeastRimTilt)
		m.rate = max(m.rate, wobble/tuning.RimTurn, wobble/tilt/tuning.RimRun)
	}
}

// noteTension resolves the whipping of a link. A force F at an arm r swings a body of
// inertia I at the frequency √(F·r/I), and a link has a joint at each end.
func (m *motions) noteTension(l *joint) {
	square := geom.Mul(2*l.Force.Len(), l.leverage)
	if l.Kind == solver.Distance {
		a, b := l.centres()
		armA := a.Rotation.Rotate(l.FrameA.Position)
		armB := b.Rotation.Rotate(l.FrameB.Position)
		length := max(a.Position.Add(armA).Dist(b.Position.Add(armB)), l.High, MinSize)
		square = max(square, 4*l.Force.Len()/(l.leastMass()*length))
		// The rod itself turns, as a link does.
		velocity := l.b.velocity.Add(l.b.spin.Cross(armB))
		if l.a != nil {
			velocity = velocity.Sub(l.a.velocity.Add(l.a.spin.Cross(armA)))
		}
		m.rate = max(m.rate, velocity.Len()/length/tuning.JointedTurn)
	}
	m.rate = max(m.rate, math.Sqrt(square)/tuning.WhipTurn)
}

// noteBlow keeps a blow to jointed bodies from opening their joints. Those behind go on for
// about a substep before it reaches them.
func (m *motions) noteBlow(c *contact, normal geom.Vec3) {
	speed := c.a.velocity.Sub(c.b.velocity).Dot(normal)
	m.rate = max(m.rate, speed/tuning.BlowTravel)
}

// chooseMethod sets how an island is solved in this step. That depends on the island alone.
func (w *World) chooseMethod(a *activeIsland) {
	i := &w.islands.all[a.id]
	a.small = i.size <= solver.MaxDirectBodies && a.constraints() <= tuning.MaxDirectConstraints
	jointed := a.joints+a.holds > 0

	// A light body between heavy ones rings unless the substep is short against its period.
	structure := max(float64(i.stackRate), tuning.SubstepRate*math.Sqrt(float64(i.massRatio)/tuning.EasyMassRatio))
	direct := a.small && (structure > a.directRate(i) && (a.joints > 0 || !w.isHeap(i)) || i.chainSag > tuning.MaxChainSag || i.directSteps > 0)
	i.directSteps = max(i.directSteps-1, 0)
	rotating := jointed || direct || a.small && a.tumbles

	rate := 0.0
	if rotating {
		rate = a.rate
	}
	if jointed && i.size <= tuning.TinyIsland {
		// Gaps that open in coarse steps and close under a whip's tension would pump energy in.
		rate *= tuning.TinyRefinement
	}
	if !direct {
		rate = max(rate, structure)
	}
	a.method = solver.Method{Substeps: w.substepsFor(a, rate, direct), Rotating: rotating, Direct: direct}
	// In a pile of like things the ground takes a landing, and the substeps do as well at far less cost.
	exact := i.size <= 2 || i.stackRate == 0 || i.massRatio > tuning.ImpactMassRatio
	a.impacts = a.striking && a.small && exact && !direct && !jointed
	a.checked = jointed

	// The last forces may be those of a blow. Iterations cannot take back all that is too much
	// of a warm start, so a longer substep must not make more of them, and a converged blow
	// must not be given again at all.
	a.warmStartShare = 1
	if !direct && (i.direct || i.substeps > a.method.Substeps) {
		a.warmStartShare = 0
		if !i.direct {
			a.warmStartShare = float32(a.method.Substeps) / float32(i.substeps)
		}
	}
}

// directRate returns the substeps a second past which a direct solve is the better way. It
// takes few iterations for an island that is tiny or a stack nearly at rest, and many for a
// tumbling pile or a heap of ragdolls.
func (a *activeIsland) directRate(i *island) float64 {
	if i.size > tuning.TinyIsland && (a.lively || a.joints > 0) {
		return tuning.LivelyDirectRate
	}
	return tuning.DirectRate
}

// isHeap reports whether an island is a heap, whose bodies lean on each other and on walls. They
// wedge, so a direct solve converges slowly or not at all, and short substeps do better.
func (w *World) isHeap(i *island) bool {
	if i.size <= tuning.TinyIsland {
		return false
	}
	leaning := int32(0)
	for b := i.first; b != nil; b = b.nextInIsland {
		for index, c := range w.contactsOf(b) {
			if m := &w.solver.Manifolds[index]; c.linked && c.points > 0 && c.bears(m) && math.Abs(m.Normal.Wide().Dot(w.solver.Up)) < tuning.LevelCosine {
				leaning++
				break
			}
		}
	}
	return leaning > max(i.size/4, 2)
}

// substepsFor returns the substeps for a rate, as far as the island's budget goes. So the
// cost of a step is bounded by a constant for each constraint.
func (w *World) substepsFor(a *activeIsland, rate float64, direct bool) int32 {
	most := geom.Clamp(tuning.SubstepBudget/float64(a.constraints()), tuning.LeastSubstepFactor, tuning.MostSubstepFactor)
	if direct {
		most = min(most, tuning.DirectSubstepBudget/float64(w.islands.all[a.id].size))
	}
	return roundUpSubsteps(min(rate, most*tuning.SubstepRate)*w.dt, w.leastSubsteps)
}

// roundUpSubsteps returns the first of 5, 7, 10, 14, 20, 28, … that is enough, or least if
// that is. With few counts to choose from, islands share batches.
func roundUpSubsteps(needed float64, least int32) int32 {
	if !(needed > float64(least)+1e-6) {
		return least
	}
	for scale := int32(1); ; scale *= 2 {
		for _, count := range [2]int32{5 * scale, 7 * scale} {
			if float64(count)+1e-6 >= needed {
				return count
			}
		}
	}
}

package physics

import (
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/solver"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// Error control. What joints need cannot always be told in advance: a rope snaps taut, or a
// blow sets a thin link spinning. So the step of an island with joints is checked, as an
// adaptive integrator checks its own, and is solved again by a finer method if it was too
// coarse. Three errors are measured:
//
//   - the turn of a body in one substep, since a substep takes the arms as straight lines;
//   - the gap between a joint's anchors;
//   - the strain, which is each constraint's force times its error. That is the energy that
//     the constraints hold as springs, and rigid ones would hold none.

// solveErrors are those of an island's step. After an overflow they are NaN.
type solveErrors struct {
	// These are in J: as the step ended, and the sum of the joints' greatest during it.
	jointStrain, contactStrain, peakStrain float64
	opened                                 bool    // a joint has opened by more than MaxJointGap
	peakSpinSquare                         float32 // of a body with joints

	// These sum up the island's bodies as the step began.
	energies, radii orderlessSum
	heaviest        float64
}

// endStrain is that of all the island's constraints as the step ended.
func (e *solveErrors) endStrain() float64 { return e.jointStrain + e.contactStrain }

// rejectCoarse gives each island whose step was too coarse a finer method, and puts it back
// to the start of the step. It reports whether there was any.
func (w *World) rejectCoarse(attempt int) (rejected bool) {
	w.measureErrors()
	for i := range w.islands.active {
		a := &w.islands.active[i]
		a.pending = a.checked && !a.yielding && w.revise(a, attempt)
		a.solveErrors = solveErrors{}
		rejected = rejected || a.pending
	}
	if rejected {
		restorePending(w.checkpoint.rows)
		restorePending(w.checkpoint.manifolds)
		restorePending(w.checkpoint.joints)
		w.solver.Impacts = slices.DeleteFunc(w.solver.Impacts, func(impact solver.Impact) bool {
			return w.islands.at(w.contacts.all[impact.Manifold].b.row).pending
		})
	}
	return rejected
}

// measureErrors sums in the order of the constraints, since that of the rows must not reach a result.
func (w *World) measureErrors() {
	for i := range w.checkpoint.sizes {
		w.checkpoint.sizes[i].addToIsland(1)
	}
	for i := range w.checkpoint.manifolds {
		s := &w.checkpoint.manifolds[i]
		for point, force := range &s.from.NormalForce {
			s.island.contactStrain += geom.Mul(float64(force), float64(max(-s.from.Gap[point], 0)))
		}
	}
	for l := range w.eachActiveJoint {
		a := w.islandOfJoint(l)
		if !a.checked {
			continue
		}
		a.jointStrain += float64(l.Strain)
		a.opened = a.opened || l.Opened > tuning.MaxJointGap*tuning.MaxJointGap
		a.peakStrain += float64(l.PeakStrain)
		for _, b := range [2]*body{l.a, l.b} {
			if b.pushable() && l.Kind != solver.Drive {
				a.peakSpinSquare = max(a.peakSpinSquare, w.solver.Bodies[w.fusions.solverRow(b.row)].PeakSpinSquare)
			}
		}
	}
}

// refine reports whether an island's step was too coarse and can be made finer, and if so makes it so.
func (w *World) refine(a *activeIsland, attempt int) bool {
	i := &w.islands.all[a.id]
	before := a.method
	errors := a.solveErrors
	rate := float64(before.Substeps) / w.dt
	direct, needed := before.Direct, rate

	strain, share := errors.of(a, i)
	if strain != 0 {
		tolerance := geom.Mul(share, errors.energyScale(w.settings.Gravity.Len()))
		if attempt > 1 && !direct && i.size > tuning.TinyIsland {
			tolerance *= tuning.RetryAllowance
		}
		switch {
		case strain <= tolerance:
		case direct:
			needed = rateForStrain(rate, errors.peakStrain, tolerance)
		case a.constraints() == 1:
			// A lone joint's bias does work under tension, and a direct solve's correction does none.
			direct, needed = true, rateForStrain(rate, errors.peakStrain, tolerance)
		case a.small && tuning.DirectPreference*rate > a.directRate(i):
			direct, needed = true, a.rate
		default:
			// The strain of soft constraints goes with the square of the substep.
			needed = geom.Clamp(tuning.SoftMargin*math.Sqrt(strain/tolerance), tuning.LeastRefinement, tuning.MostSoftRefinement) * rate
		}
	}
	if direct != before.Direct {
		// Going to and fro between soft and rigid would keep an island from falling asleep, or make a
		// load on a turntable creep. A blow is soon over, though.
		if !a.lively {
			i.directSteps = w.restSteps + w.restSteps/2
		} else if i.size <= tuning.TinyIsland && !a.striking {
			i.directSteps = w.restSteps / 4
		}
	} else {
		if errors.opened {
			needed = max(needed, tuning.LeastRefinement*rate)
		}
		if spin := math.Sqrt(float64(errors.peakSpinSquare)); spin > tuning.RejectedTurn*rate {
			needed = max(needed, spin/tuning.JointedTurn)
		}
	}

	substeps := w.substepsFor(a, needed, direct)
	if direct == before.Direct && substeps <= before.Substeps {
		return false
	}
	a.method = solver.Method{Substeps: substeps, Rotating: true, Direct: direct}
	return true
}

// rateForStrain returns the substeps a second that bring a strain to half of a tolerance, for rows
// that were solved exactly. Their errors come from the length of the substep, and go with its cube.
func rateForStrain(rate, strain, tolerance float64) float64 {
	needed := rate
	for ; !(strain <= tolerance/2) && needed < tuning.MostRefinement*rate; strain /= 2 * math.Sqrt2 {
		needed *= math.Sqrt2
	}
	return needed
}

// revise reports whether an island is to be solved again, and if so chooses the method.
func (w *World) revise(a *activeIsland, attempt int) bool {
	strain, last := a.endStrain(), a.lastStrain
	a.lastStrain = strain
	switch {
	case a.driven && attempt > 1 && strain > tuning.YieldGrowth*last && w.overstrained(a, tuning.StruckStrain):
		// A stiffer method only added to the strain, so a kinematic body is forcing the constraints
		// apart, as a hand does that pulls a chain further than it reaches. They must give way.
		w.soften(a, tuning.YieldRate)
	case attempt < tuning.MaxAttempts && w.refine(a, attempt):
	case a.method.Direct && w.overstrained(a, tuning.FailedStrain):
		// The direct solve found no answer. Soft constraints always have one.
		w.soften(a, math.Inf(1))
	default:
		return false
	}
	return true
}

// overstrained reports whether an island has ended its step with more strain than a share of its energy.
func (w *World) overstrained(a *activeIsland, share float64) bool {
	strain, energy := a.endStrain(), a.energyScale(w.settings.Gravity.Len())
	return math.IsNaN(strain) || energy > 0 && strain > geom.Mul(share, energy)
}

// soften has an island solved for the last time in this step, softly and from a cold start.
func (w *World) soften(a *activeIsland, rate float64) {
	a.yielding, a.warmStartShare = true, 0
	a.method = solver.Method{Substeps: w.substepsFor(a, rate, false), Rotating: true}
}

// of returns the strain that an island is judged by, and the share of its energy that this may be.
// A blow strains soft joints by the same energy however short the substeps are, though for a
// shorter time. So a larger island of them is judged by what is left at the step's end.
func (e *solveErrors) of(a *activeIsland, i *island) (strain, share float64) {
	switch {
	case a.constraints() == 1:
		return e.peakStrain, tuning.LoneStrain
	case i.size <= tuning.TinyIsland:
		return e.peakStrain + geom.Mul(tuning.TinyContactStrain, e.contactStrain), tuning.TinyStrain
	case !a.small:
		return e.endStrain(), tuning.LargeStrain
	case a.contacts == 0 && a.chainable == a.joints || a.method.Direct:
		return e.peakStrain, tuning.SmallStrain
	default:
		return e.endStrain(), tuning.StruckStrain
	}
}

package tune

import (
	"math"

	"gonum.org/v1/gonum/optimize"
)

// freedom is that of the Student's t which errors are taken to follow. Its heavy tails let a wild throw count for little.
const freedom = 4

// scatter is how much a person's throws vary: in speed as a part, in direction in radians, and in timing in seconds.
type scatter struct{ speed, pitch, side, timing float64 }

// usual is where the search for a scatter starts, and what it leans on when throws are few.
var usual = scatter{speed: 0.04, pitch: 0.03, side: 0.03, timing: 0.007}

// shot is an attempt that is let go at some time: its aim then, and how that changes in a second.
type shot struct{ aim, drift aim }

func (a *attempt) shotAt(time float64) shot {
	const reach = 0.014 // s: over a frame, so that tracking noise is not taken for drift
	return shot{a.aimAt(time), a.aimAt(time+reach).mix(0.5/reach, a.aimAt(time-reach), -0.5/reach)}
}

// strain returns the least error by the thrower that explains a shot's miss at a gain,
// in squared deviations, and the determinant of that miss's covariance. A fit to metres
// would heed only the far targets, and favour a gain that keeps all throws short.
func (s *shot) strain(gain float64, by *scatter) (squared, spread float64) {
	lift, drop := s.aim.lift*gain, s.aim.drop/gain
	long, side := lift-drop, s.aim.side
	scale := math.Abs(lift) + drop // how far long goes for a part of the speed
	bySpeed, byPitch := scale*by.speed, s.aim.pitch*gain*by.pitch
	longByTime, sideByTime := (s.drift.lift*gain-s.drift.drop/gain)*by.timing, s.drift.side*by.timing

	longs := bySpeed*bySpeed + byPitch*byPitch + longByTime*longByTime
	sides, both := by.side*by.side+sideByTime*sideByTime, longByTime*sideByTime
	spread = longs*sides - both*both
	return (long*long*sides - 2*long*side*both + side*side*longs) / spread, spread / (scale * scale)
}

// lossOf returns twice the negative logarithm of some shots' likelihood, less a constant. So its differences are χ².
func (m *model) lossOf(shots []shot, gain float64) (sum float64) {
	if m.onlyBalances {
		return imbalance(shots, gain)
	}
	for i := range shots {
		strain, spread := shots[i].strain(gain, &m.scatter)
		sum += (freedom+2)*math.Log(1+strain/freedom) + m.steadiness*math.Log(spread)
	}
	return sum
}

// scatterOf returns the likeliest scatter of some shots. A timing above 0 is taken as given.
func scatterOf(shots []shot, gain, timing float64) scatter {
	// No tracker is better than the floor, and the frames alone blur timing by that much.
	floor := scatter{speed: 0.003, pitch: 0.002, side: 0.002, timing: 0.002}
	at := func(x []float64) scatter {
		s := scatter{
			floor.speed + usual.speed*math.Exp(x[0]), floor.pitch + usual.pitch*math.Exp(x[1]),
			floor.side + usual.side*math.Exp(x[2]), floor.timing + usual.timing*math.Exp(x[3]),
		}
		if timing > 0 {
			s.timing = timing
		}
		return s
	}
	x, _ := minimise(make([]float64, 4), 0.7, 0.02, func(x []float64) float64 {
		// Where the throws do not say, the four are alike in how far they are from usual.
		mean := (x[0] + x[1] + x[2] + x[3]) / 4
		sum := mean * mean / 4
		for _, own := range x {
			sum += 2 * (own - mean) * (own - mean)
		}
		m := model{scatter: at(x), steadiness: 1}
		return sum + m.lossOf(shots, gain)
	})
	return at(x)
}

// minimise returns the bottom of the valley around a start, to within a tolerance of its value.
func minimise(start []float64, step, tolerance float64, f func([]float64) float64) ([]float64, float64) {
	settings := optimize.Settings{FuncEvaluations: 500, Converger: &optimize.FunctionConverge{Absolute: tolerance, Iterations: 6 * len(start)}}
	result, err := optimize.Minimize(optimize.Problem{Func: f}, start, &settings, &optimize.NelderMead{SimplexSize: step})
	if err != nil { // the start has no finite value
		return start, math.Inf(1)
	}
	return result.X, result.F
}

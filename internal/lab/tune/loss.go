package tune

import (
	"math"

	"gonum.org/v1/gonum/optimize"
)

// degreesOfFreedom is that of the Student's t distribution which errors are taken to follow. Its heavy tails let a wild throw count for little.
const degreesOfFreedom = 4

// scatter is how much a person's throws vary: in speed as a part, in direction in radians, and in timing in seconds.
type scatter struct{ speed, pitch, side, timing float64 }

// usual is where the search for a scatter starts. It is also the prior, which matters when throws are few.
var usual = scatter{speed: 0.04, pitch: 0.03, side: 0.03, timing: 0.007}

// shot is an attempt linearised about a moment of release: its aim then, and the derivative of that by time.
type shot struct{ aim, drift aim }

func (a *attempt) shotAt(time float64) shot {
	const reach = 0.014 // s: over a frame, so that tracking noise is not taken for drift
	return shot{a.aimAt(time), a.aimAt(time+reach).mix(0.5/reach, a.aimAt(time-reach), -0.5/reach)}
}

// mahalanobis returns the squared Mahalanobis distance of a shot's miss at a gain, under a thrower's scatter,
// and the determinant of that miss's covariance. A fit in metres would be ruled by the far
// targets, and would favour a gain that keeps all throws short.
func (s *shot) mahalanobis(gain float64, by *scatter) (squared, determinant float64) {
	lift, drop := s.aim.lift*gain, s.aim.drop/gain
	long, side := lift-drop, s.aim.side
	scale := math.Abs(lift) + drop // how far long goes for a part of the speed
	bySpeed, byPitch := scale*by.speed, s.aim.pitch*gain*by.pitch
	longByTime := (s.drift.lift*gain - s.drift.drop/gain) * by.timing
	sideByTime := s.drift.side * by.timing

	longVariance := bySpeed*bySpeed + byPitch*byPitch + longByTime*longByTime
	sideVariance := by.side*by.side + sideByTime*sideByTime
	covariance := longByTime * sideByTime
	determinant = longVariance*sideVariance - covariance*covariance
	return (long*long*sideVariance - 2*long*side*covariance + side*side*longVariance) / determinant, determinant / (scale * scale)
}

// lossOf returns twice the negative logarithm of some shots' likelihood, less a constant. So its differences are χ².
func (m *model) lossOf(shots []shot, gain float64) (sum float64) {
	if m.usesSignTest {
		return signTest(shots, gain)
	}
	for i := range shots {
		squared, determinant := shots[i].mahalanobis(gain, &m.scatter)
		sum += (degreesOfFreedom+2)*math.Log(1+squared/degreesOfFreedom) + m.determinantWeight*math.Log(determinant)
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
		// The prior expects all four to differ from the usual by about the same factor.
		mean := (x[0] + x[1] + x[2] + x[3]) / 4
		sum := mean * mean / 4
		for _, own := range x {
			sum += 2 * (own - mean) * (own - mean)
		}
		m := model{scatter: at(x), determinantWeight: 1}
		return sum + m.lossOf(shots, gain)
	})
	return at(x)
}

// minimise returns the local minimum near a start, to within a tolerance of its value.
func minimise(start []float64, step, tolerance float64, f func([]float64) float64) ([]float64, float64) {
	settings := optimize.Settings{FuncEvaluations: 500, Converger: &optimize.FunctionConverge{Absolute: tolerance, Iterations: 6 * len(start)}}
	result, err := optimize.Minimize(optimize.Problem{Func: f}, start, &settings, &optimize.NelderMead{SimplexSize: step})
	if err != nil { // the start has no finite value
		return start, math.Inf(1)
	}
	return result.X, result.F
}

package grip

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/heftsim/heft/geom"
)

// plainFit solves the normal equations by elimination, and returns the slope at
// time 0 and the sum of squared residuals.
func plainFit(times, values []float64, degree int) (slope, misfit float64) {
	n := degree + 1
	var rows [terms][terms + 1]float64
	for i, time := range times {
		for r := range n {
			for c := range n {
				rows[r][c] += math.Pow(time, float64(r+c))
			}
			rows[r][n] += math.Pow(time, float64(r)) * values[i]
		}
	}
	for pivot := range n {
		for r := range n {
			if factor := rows[r][pivot] / rows[pivot][pivot]; r != pivot {
				for c := range n + 1 {
					rows[r][c] -= factor * rows[pivot][c]
				}
			}
		}
	}
	for i, time := range times {
		residual := values[i]
		for r := range n {
			residual -= rows[r][n] / rows[r][r] * math.Pow(time, float64(r))
		}
		misfit += residual * residual
	}
	return rows[1][n] / rows[1][1], misfit
}

func TestPolynomialsMatchTheNormalEquations(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 100 {
		var p polynomials
		var times, values []float64
		for i := range terms + 1 + trial%20 {
			times, values = append(times, -0.1*(float64(i)+random.Float64()/2)), append(values, random.Float64())
			p.add(times[i], geom.V(values[i], 0, 0))
		}
		slope := 0.0
		for degree := 1; degree < terms; degree++ {
			slope += p.theta[degree].X * p.slopes()[degree]
			wantSlope, wantMisfit := plainFit(times, values, degree)
			if math.Abs(slope-wantSlope) > 1e-6 || math.Abs(p.misfit(degree)-wantMisfit) > 1e-9 {
				t.Fatalf("degree %d: slope %v and misfit %v, want %v and %v", degree, slope, p.misfit(degree), wantSlope, wantMisfit)
			}
		}
	}
}

func TestNoiseIsMeasuredThroughMotion(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, noise := range []float64{0.0001, 0.0003, 0.001} {
		const trials = 200
		sum := 0.0
		for range trials {
			s := series{count: capacity}
			for age := range s.count {
				s.time[age] = -float64(age) / 90
				shake := geom.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64())
				s.value[age] = geom.V(0.6*math.Sin(10*s.time[age]), 0, 0).AddScaled(shake, noise)
			}
			sum += s.noise()
		}
		if ratio := sum / trials / noise; math.Abs(ratio-1) > 0.1 {
			t.Errorf("noise of %g m is measured as %.2f times that", noise, ratio)
		}
	}
}

package grip

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/heftsim/heft/geom"
)

// plainFit solves the normal equations by elimination, and returns the slope at time 0.
func plainFit(times, values []float64, degree int) float64 {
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
	return rows[1][n] / rows[1][1]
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
			want := plainFit(times, values, degree)
			if math.Abs(slope-want) > 1e-6 {
				t.Fatalf("degree %d: slope %v, want %v", degree, slope, want)
			}
		}
	}
}

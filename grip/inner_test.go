package grip

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/heftsim/heft/geom"
)

func TestNoiseIsMeasuredThroughMotion(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, noise := range []float64{0.0001, 0.0003, 0.001} {
		const trials = 400
		sum := 0.0
		for range trials {
			s := series{count: window}
			for age := range s.count {
				s.time[age] = -float64(age) / 90
				shake := geom.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64())
				s.value[age] = geom.V(0.6*math.Sin(10*s.time[age]), 0, 0).AddScaled(shake, noise)
			}
			var r roughness
			s.measure(&s.time, &r)
			sum += math.Sqrt(r.variance())
		}
		if ratio := sum / trials / noise; math.Abs(ratio-1) > 0.1 {
			t.Errorf("noise of %g m is measured as %.2f times that", noise, ratio)
		}
	}
}

func TestTheQuickTurnIsTheExactOne(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	vector := func() geom.Vec3 { return geom.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()) }
	for range 2000 {
		from, turn := geom.QuatFromRotationVector(vector()), vector().Unit().Scale(3*random.Float64()*random.Float64())
		to := from.Turned(turn)
		if random.IntN(2) == 0 {
			to = geom.Quat{X: -to.X, Y: -to.Y, Z: -to.Z, W: -to.W}
		}
		if got := turnBetween(&from, &to); got.Dist(turn) > 1e-13 {
			t.Fatalf("the turn is %v, want %v", got, turn)
		}
	}
}

type matrix [4][4]float64

func (c covariance) matrix() matrix {
	return matrix{{c.pp, c.pv, c.pa, c.pj}, {c.pv, c.vv, c.va, c.vj}, {c.pa, c.va, c.aa, c.aj}, {c.pj, c.vj, c.aj, c.jj}}
}

// through returns F·C·Fᵀ.
func (c matrix) through(f matrix) (out matrix) {
	for n := range 256 {
		i, j, k, l := n&3, n>>2&3, n>>4&3, n>>6
		out[i][j] += f[i][k] * c[k][l] * f[j][l]
	}
	return out
}

func TestTheCovarianceFollowsTheTextbook(t *testing.T) {
	const h, jerkGain, process, noise = 0.5, -0.7, 0.3, 0.2
	c := covariance{pp: 1, vv: 2, aa: 3, jj: 4}
	want := c.matrix()
	for range 6 {
		c.predict(&transition{jerkGain, h, h * h / 2, h * h * h / 6}, process)
		c.update(1 / (c.pp + noise))

		want = want.through(matrix{{1}, {0, 1}, {0, 0, 1}, {0, 0, jerkGain, 1}})
		want[3][3] += process
		prior := want.through(matrix{{1, h, h * h / 2, h * h * h / 6}, {0, 1, h, h * h / 2}, {0, 0, 1, h}, {0, 0, 0, 1}})
		for n := range 16 {
			i, j := n&3, n>>2
			want[i][j] = prior[i][j] - prior[i][0]*prior[0][j]/(prior[0][0]+noise)
			if got := c.matrix()[i][j]; math.Abs(got-want[i][j]) > 1e-12 {
				t.Fatalf("entry %d, %d is %v, want %v", i, j, got, want[i][j])
			}
		}
	}
}

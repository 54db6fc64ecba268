package grip

import "github.com/heftsim/heft/geom"

// terms is the number of coefficients of the highest polynomial, a quartic.
const terms = 5

// polynomials holds the least-squares fits of every degree through a growing
// set of points, by Gentleman's Givens rotations without square roots (1973).
//
// The powers of time are factored as X = Q·√D·R, with Q orthonormal, D diagonal
// and R unit upper triangular. Column k of X·R⁻¹ is then a polynomial pₖ of
// degree k, orthogonal to the lower ones over the points, with Σ pₖ² = Dₖ. The
// fit of degree d is Σ θₖ·pₖ over k ≤ d, so all degrees share the same θ.
type polynomials struct {
	weight [terms]float64 // D
	upper  [terms][terms]float64
	theta  [terms]geom.Vec3
}

func (p *polynomials) add(time float64, value geom.Vec3) {
	powers := [terms]float64{1}
	for k := 1; k < terms; k++ {
		powers[k] = geom.Mul(powers[k-1], time)
	}
	share := 1.0 // of the point that the lower terms have not used up
	for k := range terms {
		x := powers[k]
		total := p.weight[k] + geom.Mul(share*x, x)
		if total == 0 {
			continue
		}
		gain := share * x / total
		share *= p.weight[k] / total
		p.weight[k] = total
		for j := k + 1; j < terms; j++ {
			powers[j] -= geom.Mul(x, p.upper[k][j])
			p.upper[k][j] += geom.Mul(gain, powers[j])
		}
		value = value.AddScaled(p.theta[k], -x)
		p.theta[k] = p.theta[k].AddScaled(value, gain)
	}
}

// slopes returns the slope of each pₖ at time 0, which is row 1 of R⁻¹.
func (p *polynomials) slopes() (slopes [terms]float64) {
	slopes[1] = 1
	for k := 2; k < terms; k++ {
		for j := 1; j < k; j++ {
			slopes[k] -= geom.Mul(slopes[j], p.upper[j][k])
		}
	}
	return slopes
}

package grip

import (
	"math"

	"github.com/heftsim/heft/geom"
)

const (
	// rounding is the misfit, in metres, of points that lie exactly on a curve.
	rounding = 1e-9

	// tempo, in 1/s, is how much larger each derivative of a swing is than the
	// one before: about 2π over its duration.
	tempo = 18.0

	// roughness is the least noise, as a part of a step. Even a perfect arc is no polynomial.
	roughness = 0.002

	keepAll = -1 // the age of no point
)

// fit is one polynomial's opinion of the velocity at the newest point.
type fit struct {
	slope geom.Vec3
	risk  float64 // its expected squared error, (m/s)²
	reach int     // the most points that any polynomial could follow; 0 if there is no fit
	exact bool    // it passes through more points than it has terms
}

// bestFit tries a line, a parabola and a cubic on each number of the newest
// points, of which there are three or more, leaving out the one of a given age.
// Of the fits whose residuals noise can explain, it returns the one of least
// risk: the variance of its slope, plus the squared bias from the first term that it lacks.
func (s *series) bestFit(noise float64, skip int) fit {
	noise = max(noise, roughness*min(s.value[1].Len(), s.value[2].Dist(s.value[1])))
	variance := geom.Mul(noise, noise)
	best := fit{risk: math.Inf(1)}
	var p polynomials
	points := 0
	for age := range s.count {
		if age == skip {
			continue
		}
		p.add(s.time[age], s.value[age])
		if points++; points > terms {
			if !explains(variance, p.residual, points-terms) {
				break
			}
			best.reach = points
		}
		if best.consider(&p, points, variance); best.exact {
			best.reach = s.count
			break
		}
	}
	if math.IsInf(best.risk, 1) {
		return fit{}
	}
	return best
}

// consider takes any of the fits to some points that has less risk than f.
func (f *fit) consider(p *polynomials, points int, variance float64) {
	slopes := p.slopes()
	var slope geom.Vec3
	spread, growth := 0.0, 1.0
	for degree := 1; degree < terms-1 && degree+1 < points; degree++ {
		next := degree + 1
		slope = slope.AddScaled(p.theta[degree], slopes[degree])
		spread += geom.Mul(3*variance, slopes[degree]*slopes[degree]/p.weight[degree])
		growth *= tempo / float64(next)

		misfit := p.misfit(degree)
		if misfit < rounding*rounding {
			*f = fit{slope: slope, exact: true}
			return
		}
		if !explains(variance, misfit, points-next) {
			continue
		}
		f.reach = points

		// The missing coefficient is measured with the variance blur. A swing of
		// this speed has one of the variance prior. Bayes' rule joins the two.
		prior := geom.Mul(slope.LenSq(), growth*growth)
		blur := 3 * variance / p.weight[next]
		trust := prior / (prior + blur)
		missing := geom.Mul(trust*trust, p.theta[next].LenSq()) + geom.Mul(trust, blur)
		if risk := spread + geom.Mul(slopes[next]*slopes[next], missing); risk < f.risk {
			f.slope, f.risk = slope, risk
		}
	}
}

// explains reports whether noise alone could leave a misfit, with some points
// to spare. The bound on χ² is wide, because the noise is only an estimate.
func explains(variance, misfit float64, spare int) bool {
	freedom := float64(3 * spare)
	bound := geom.Mul(1.5, freedom) + geom.Mul(6, math.Sqrt(2*freedom))
	return misfit <= rounding*rounding+geom.Mul(variance, bound)
}

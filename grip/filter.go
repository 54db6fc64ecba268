package grip

import "github.com/heftsim/heft/geom"

// What the filter expects of a hand. The figures were fitted to model arms and to real recordings.
const (
	// A limb swings, so its acceleration a swings too: a″ = −ω²·a + noise, with
	// ω² = slowSwing + sharpSwing·|a|²/(|v|² + slowSpeed). On a circle |a|/|v| is the
	// rate of turn, and a speed that rises and falls doubles that.
	slowSwing  = 180.0 // 1/s²
	sharpSwing = 3.75
	slowSpeed  = 7.0 // (m/s)²

	// That noise has the density restless + vigorous·|a|²·min(1 + |a|²/whip, hardest), in m²/s⁷.
	// The last factor is for a whip of the forearm, which is brief as well as hard.
	// Without its bound, an outlier at the filter's start would feed on itself.
	restless = 2e4
	vigorous = 2000.0
	whip     = 5e4 // (m/s²)²
	hardest  = 3.0

	// The variances of the acceleration and the jerk before any is seen.
	anyAcceleration = 70.0 * 70
	anyJerk         = 1200.0 * 1200

	// A point's surprise is its χ², which averages 3. Past the gate it is not believed. A hard real
	// throw grows rough as it speeds up: so the gate widens with the recent average, and
	// once that is more than calm, the acceleration is let loose.
	gate   = 60.0
	calm   = 5.0
	recall = 0.3 // the weight of the newest in that average
	loosen = 1.2

	// plausible is a whole pass's surprise that needs no better explanation. Ten points average 30.
	plausible = 40.0
)

const unstuck = -1 // the age of no point

// pass is the outcome of one run of the filter.
type pass struct {
	velocity geom.Vec3
	stuckAt  int     // the age of the point that it could not believe
	surprise float64 // χ² of those that it did
}

func (p *pass) isBetter(than *pass) bool {
	return p.stuckAt < than.stuckAt || p.stuckAt == than.stuckAt && p.surprise < than.surprise
}

// jet is a position and its first three derivatives.
type jet struct{ p, v, a, j float64 }

// step is the filter's model of one frame: a kick to the jerk, and then a drift.
type step struct {
	kick      float64 // the jerk that each m/s² of acceleration adds
	h, h2, h3 float64 // the seconds, h²/2 and h³/6
}

func (s *step) drift(x jet) jet {
	return jet{
		x.p + float64(s.h*x.v) + (float64(s.h2*x.a) + float64(s.h3*x.j)),
		x.v + float64(s.h*x.a) + float64(s.h2*x.j),
		x.a + float64(s.h*x.j),
		x.j,
	}
}

// covariance is that of a jet. The three axes have the same noise, and so share one.
type covariance struct{ pp, pv, pa, pj, vv, va, vj, aa, aj, jj float64 }

// advance takes it through a step whose kick has some variance.
func (c *covariance) advance(s *step, variance float64) {
	aj := c.aj + float64(s.kick*c.aa)
	c.jj += float64(s.kick*(c.aj+aj)) + variance
	pj, vj := c.pj+float64(s.kick*c.pa), c.vj+float64(s.kick*c.va)

	// F·C·Fᵀ: the columns drift, and then the rows.
	j := s.drift(jet{pj, vj, aj, c.jj})
	c.pj, c.vj, c.aj = j.p, j.v, j.a
	a := s.drift(jet{c.pa, c.va, c.aa, aj})
	v := s.drift(jet{c.pv, c.vv, c.va, vj})
	withP := s.drift(jet{s.drift(jet{c.pp, c.pv, c.pa, pj}).p, v.p, a.p, j.p})
	c.pp, c.pv, c.pa = withP.p, withP.v, withP.a
	withV := s.drift(jet{0, v.v, a.v, j.v})
	c.vv, c.va, c.aa = withV.v, withV.a, a.a+float64(s.h*j.a)
}

// observe takes in a position, given 1 ÷ the variance of its miss. It returns how far each metre of that corrects a jet.
func (c *covariance) observe(weight float64) (gain jet) {
	gain = jet{c.pp * weight, c.pv * weight, c.pa * weight, c.pj * weight}
	c.jj -= float64(gain.j * c.pj)
	c.aj -= float64(gain.j * c.pa)
	c.aa -= float64(gain.a * c.pa)
	c.vj -= float64(gain.j * c.pv)
	c.va -= float64(gain.a * c.pv)
	c.vv -= float64(gain.v * c.pv)
	rest := 1 - float64(gain.p)
	c.pp, c.pv, c.pa, c.pj = float64(c.pp*rest), float64(c.pv*rest), float64(c.pa*rest), float64(c.pj*rest)
	return gain
}

// filter runs a Kalman filter from the point of an age to the newest, but for those in a set.
func (s *series) filter(from int, skipped uint32, variance float64) (out pass) {
	noise := geom.Clamp(variance, leastVariance, whiteVariance)
	limit := geom.Mul(gate/whiteVariance, geom.Clamp(variance, whiteVariance, mostVariance))

	// The first two points give the position and the velocity.
	h, at, chord := s.time[from-1]-s.time[from], s.value[from-1], s.chord(from-1)
	axes := [3]jet{{p: at.X, v: chord.X}, {p: at.Y, v: chord.Y}, {p: at.Z, v: chord.Z}}
	c := covariance{
		pp: noise, pv: noise / h, vv: 2*noise/(h*h) + geom.Mul(anyAcceleration/4, h*h),
		va: geom.Mul(anyAcceleration/2, h), aa: anyAcceleration, jj: anyJerk,
	}
	var vv, aa, recent float64 // |v|², |a|² and the recent surprise
	for age := from - 2; age >= 0; age-- {
		h = s.time[age] - s.time[age+1]
		square := geom.Mul(h, h)
		next := step{-h * (slowSwing + sharpSwing*aa/(vv+slowSpeed)), h, square * 0.5, square * h * (1.0 / 6)}
		if next.kick*h < -1 { // no swing is faster than its samples can show
			next.kick = -1 / h
		}
		if recent > calm {
			c.aa += loosen * (recent - calm) * noise / (square * square)
		}
		c.advance(&next, geom.Mul(h, restless+geom.Mul(vigorous*aa, min(1+geom.Mul(aa, 1/whip), hardest))))
		weight := 0.0
		if skipped>>uint(age)&1 == 0 {
			weight = 1 / (c.pp + noise)
		}
		gain, seen, missed := c.observe(weight), s.value[age].Array(), 0.0
		vv, aa = 0, 0
		for i := range axes {
			x := axes[i]
			x.j += float64(next.kick * x.a)
			x = next.drift(x)
			miss := seen[i] - x.p
			x = jet{x.p + float64(gain.p*miss), x.v + float64(gain.v*miss), x.a + float64(gain.a*miss), x.j + float64(gain.j*miss)}
			axes[i], missed, vv, aa = x, missed+float64(miss*miss), vv+float64(x.v*x.v), aa+float64(x.a*x.a)
		}
		surprise := geom.Mul(missed, weight)
		if surprise > limit && surprise*3 > limit*recent {
			return pass{stuckAt: age, surprise: out.surprise + limit}
		}
		out.surprise, recent = out.surprise+surprise, geom.Lerp(recent, min(surprise, gate), recall)
	}
	out.velocity, out.stuckAt = geom.V(axes[0].v, axes[1].v, axes[2].v), unstuck
	return out
}

// oldest returns the age at which the filter starts. The points before it would add next to nothing.
func (s *series) oldest() int { return min(s.count, max(10, s.count-4)) - 1 }

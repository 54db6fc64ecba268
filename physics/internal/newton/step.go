package newton

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// A Newton step solves (M + Jᵀ·D·J)·step = Jᵀ·(λ − applied), where D is Stiffness times the slopes.
//
// Unbounded rows are linear. Their part of the matrix never changes, and after the first step,
// which is taken whole, their λ is what is applied. So the later steps need not look at them.

func (p *Problem) findFirstStep() {
	h := &p.hessian
	h.analyse(len(p.bodies), p.constraints)
	h.setMasses(p.bodies)
	p.clearSteps()
	for i := range p.constraints {
		p.addUnbounded(&p.constraints[i])
	}
	if len(p.bounded) > 0 {
		h.save()
	}
	p.solveStep()
}

func (p *Problem) findStep() {
	p.hessian.restore()
	p.clearSteps()
	p.solveStep()
}

func (p *Problem) clearSteps() {
	for i := range p.bodies {
		p.bodies[i].step = vector{}
	}
}

func (p *Problem) solveStep() {
	for i := range p.constraints {
		if c := &p.constraints[i]; c.bounded {
			p.addBounded(c)
		}
	}
	p.hessian.factor()
	p.hessian.solve(p.bodies)
	for i := range p.constraints {
		if c := &p.constraints[i]; c.bounded {
			p.predict(c)
		}
	}
	for _, d := range p.discs {
		coupling := d[0].crossSlope * d[0].Stiffness
		d[0].predicted -= geom.Mul(coupling, d[1].speed)
		d[1].predicted -= geom.Mul(coupling, d[0].speed)
	}
}

// addUnbounded adds a constraint's unbounded rows to both sides of the equation, and notes which kinds it has.
func (p *Problem) addUnbounded(c *constraint) {
	c.bounded, c.unbounded = false, false
	rows := p.Rows[c.first:c.end]
	for i := range rows {
		r := &rows[i]
		if r.bound != Unbounded {
			c.bounded = true
			continue
		}
		c.unbounded = true
		p.sums.add(&r.direction, r.Stiffness, r.Impulse-r.applied)
	}
	if c.unbounded {
		p.addSums(c)
	}
}

// addBounded adds a constraint's other rows.
func (p *Problem) addBounded(c *constraint) {
	rows, active := p.Rows[c.first:c.end], false
	for i := 0; i < len(rows); i++ {
		switch r := &rows[i]; {
		case r.bound == Disc:
			d := (*disc)(rows[i:])
			i++
			if r.limit > 0 || r.applied != 0 || d[1].applied != 0 {
				p.sums.addDisc(d)
				active = true
			}
		case r.bound != Unbounded && (r.slope > 0 || r.Impulse != r.applied):
			p.sums.add(&r.direction, r.slope*r.Stiffness, r.Impulse-r.applied)
			active = true
		}
	}
	if active {
		p.addSums(c)
	}
}

// addSums takes the sums of a constraint's rows to its bodies, and clears them.
func (p *Problem) addSums(c *constraint) {
	p.hessian.addConstraint(c, &p.sums.stiffness)
	force, torque := p.sums.impulse.linear(), p.sums.impulse.angular()
	if c.a != Fixed {
		step := &p.bodies[c.a].step
		step.set(step.linear().Sub(force), step.angular().Sub(torque.Add(c.armA.Cross(force))))
	}
	if c.b != Fixed {
		step := &p.bodies[c.b].step
		step.set(step.linear().Add(force), step.angular().Add(torque.Add(c.armB.Cross(force))))
	}
	p.sums = rowSums{}
}

// addDisc adds a pair of rows. Their 2×2 matrix of slopes is factored, to make two uncoupled rows of them.
func (s *rowSums) addDisc(d *disc) {
	first, second := &d[0], &d[1]
	x, y := first.Impulse-first.applied, second.Impulse-second.applied
	if math.Abs(first.crossSlope) >= 1e6*first.slope || first.crossSlope == 0 {
		first.crossSlope = 0 // a share so great would drown the first row in rounding
		s.add(&first.direction, first.slope*first.Stiffness, x)
		s.add(&second.direction, second.slope*first.Stiffness, y)
		return
	}
	share := first.crossSlope / first.slope
	var mixed vector
	mixed.set(first.direction.linear().AddScaled(second.direction.linear(), share), first.direction.angular().AddScaled(second.direction.angular(), share))
	s.add(&mixed, first.slope*first.Stiffness, x)
	s.add(&second.direction, (second.slope-geom.Mul(share, first.crossSlope))*first.Stiffness, y-geom.Mul(share, x))
}

// predict finds the speeds of a constraint's bounded rows along the step, and their impulses if they were linear.
func (p *Problem) predict(c *constraint) {
	velocity, spin := c.relative(p.stepOf(c.a), p.stepOf(c.b))
	rows := p.Rows[c.first:c.end]
	for i := range rows {
		if r := &rows[i]; r.bound != Unbounded {
			r.speed = r.direction.dot(velocity, spin)
			r.predicted = r.Impulse - geom.Mul(r.slope*r.Stiffness, r.speed)
		}
	}
}

// lineSearch returns the share of the step, at most 1, at which the objective is least. The
// objective's derivative is Σ speed·(applied − λ). It only grows along the step, so its root can be bracketed.
func (p *Problem) lineSearch() float64 {
	const share, maxRounds = 1e-2, 24
	tolerance := 0.0
	for _, r := range p.bounded {
		tolerance += geom.Mul(r.Impulse-r.applied, r.speed)
	}
	tolerance *= share
	low, high := 0.0, 1.0
	length := high
	for range maxRounds {
		derivative, curvature := p.derivatives(length)
		if !(tolerance > 0 && derivative > tolerance) && (length == 1 || derivative > -tolerance) {
			return length
		}
		if derivative > 0 {
			high = length
		} else {
			low = length
		}
		length -= derivative / (curvature + geom.Mul(tolerance, 1/share))
		if !(length > low && length < high) {
			length = geom.Mul(low+high, 0.5)
		}
	}
	return high
}

// derivatives returns the objective's derivative at a share of the step, and how much the
// second derivative there is over that of the linearised rows.
func (p *Problem) derivatives(length float64) (first, second float64) {
	for _, r := range p.pushing {
		impulse, slope := push(r.trialAt(length))
		first += geom.Mul(r.appliedAt(length)-impulse, r.speed)
		second += geom.Mul((slope-r.slope)*r.Stiffness*r.speed, r.speed)
	}
	for _, r := range p.intervals {
		trial := r.trialAt(length)
		impulse, slope := geom.Clamp(trial, -r.limit, r.limit), 0.0
		if impulse == trial {
			slope = 1
		}
		first += geom.Mul(r.appliedAt(length)-impulse, r.speed)
		second += geom.Mul((slope-r.slope)*r.Stiffness*r.speed, r.speed)
	}
	for _, d := range p.discs {
		a, b := &d[0], &d[1]
		x, y := a.trialAt(length), b.trialAt(length)
		share := shareWithin(x, y, a.limit)
		first += geom.Mul(a.appliedAt(length)-geom.Mul(x, share), a.speed) + geom.Mul(b.appliedAt(length)-geom.Mul(y, share), b.speed)
		speedSquare := lengthSquare(a.speed, b.speed)
		if share > 0 && share < 1 { // only the speed across the slide is resisted
			across := geom.Mul(x, b.speed) - geom.Mul(y, a.speed)
			speedSquare = across * across / lengthSquare(x, y)
		}
		second += geom.Mul(share*a.Stiffness, speedSquare) + geom.Mul(a.predicted-a.Impulse, a.speed) + geom.Mul(b.predicted-b.Impulse, b.speed)
	}
	return first, second
}

package newton

import (
	"math"
	"math/rand/v2"

	"github.com/heftsim/heft/geom"
)

type dice struct{ *rand.Rand }

func newDice(seed int) dice { return dice{rand.New(rand.NewPCG(uint64(seed), 1))} }

func (d dice) between(low, high float64) float64 { return geom.Lerp(low, high, d.Float64()) }

func (d dice) vec(size float64) geom.Vec3 {
	return geom.V(d.between(-size, size), d.between(-size, size), d.between(-size, size))
}

// recipe describes a random problem. Its bodies make a tree, with a few loops.
type recipe struct {
	bodies    int
	massRatio float64
	stiffness float64
	friction  float64 // its limits follow the normal impulses; with 0 they are constant
	floating  bool    // no body is Fixed
}

func (c recipe) problem(d dice) *Problem {
	p := &Problem{}
	for range c.bodies {
		inverse := math.Pow(c.massRatio, d.Float64())
		p.AddBody(inverse, geom.V(4, 4, 4).Add(d.vec(1)).Scale(inverse), d.vec(inverse))
	}
	for i := range c.bodies + c.bodies/3 {
		b := i
		if i >= c.bodies {
			b = d.IntN(c.bodies)
		}
		a := d.IntN(b+1) - 1
		if a == Fixed && c.floating {
			continue
		}
		if d.IntN(2) == 0 {
			a, b = b, a
		}
		p.AddConstraint(int8(a), int8(b), d.vec(0.5), d.vec(0.5))
		if d.IntN(3) == 0 {
			c.addJoint(p, d)
		} else {
			c.addContact(p, d)
		}
	}
	return p
}

func (c recipe) addRow(p *Problem, force, torque geom.Vec3, bound Bound, speed float64) *Row {
	r := p.AddRow(force, torque, bound)
	r.Stiffness, r.Base = c.stiffness, -c.stiffness*speed
	return r
}

// addJoint adds a ball joint with a motor, and a limit.
func (c recipe) addJoint(p *Problem, d dice) {
	for _, axis := range []geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}} {
		c.addRow(p, axis, geom.Vec3{}, Unbounded, d.between(-1, 1))
	}
	c.addRow(p, geom.Vec3{}, d.vec(1).Unit(), Interval, d.between(-1, 1)).Limit = d.Float64() / 10
	c.addRow(p, geom.Vec3{}, d.vec(1).Unit(), Pushing, d.between(-1, 1))
}

func (c recipe) addContact(p *Problem, d dice) {
	normal := d.vec(1).Unit()
	first, points, speed := len(p.Rows), 1+d.IntN(4), d.between(-1, 0.5)
	for range points {
		r := c.addRow(p, normal, normal.Cross(d.vec(0.3)), Pushing, speed)
		r.Expected = d.Float64() / 50
	}
	tangent := normal.Perpendicular()
	for _, axis := range []geom.Vec3{tangent, normal.Cross(tangent)} {
		r := c.addRow(p, axis, geom.Vec3{}, Disc, d.between(-1, 1))
		r.FirstNormal, r.Normals = int16(first), uint8(points)
		for i := range points {
			r.Friction[i] = float32(c.friction)
		}
		if c.friction == 0 {
			r.Limit = d.Float64() / 5
		}
	}
}

// dense is a problem with its Jacobian and its inverse mass matrix written out.
type dense struct {
	rows                  []Row
	jacobian, inverseMass [][]float64
}

func denseOf(p *Problem) dense {
	size := 6 * len(p.bodies)
	d := dense{rows: p.Rows}
	for i := range p.bodies {
		b := &p.bodies[i]
		m, diagonal, off := b.inverseMass, b.inverseInertia.diagonal, b.inverseInertia.off
		for _, part := range [6]vector{{0: m}, {1: m}, {2: m}, {3: diagonal.X, off.X, off.Y}, {3: off.X, diagonal.Y, off.Z}, {3: off.Y, off.Z, diagonal.Z}} {
			row := make([]float64, size)
			copy(row[6*i:], part[:])
			d.inverseMass = append(d.inverseMass, row)
		}
	}
	for i := range p.Rows {
		r, row := &p.Rows[i], make([]float64, size)
		put := func(body int8, arm geom.Vec3, sign float64) {
			if body != Fixed {
				force := r.direction.linear().Scale(sign)
				(*vector)(row[6*int(body):]).set(force, arm.Cross(force).AddScaled(r.direction.angular(), sign))
			}
		}
		c := &p.constraints[r.constraint]
		put(c.a, c.armA, -1)
		put(c.b, c.armB, 1)
		d.jacobian = append(d.jacobian, row)
	}
	return d
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

func addScaled(to, v []float64, s float64) {
	for i := range to {
		to[i] += v[i] * s
	}
}

// kick returns M⁻¹·Jᵀ of a row.
func (d dense) kick(row int) (kick []float64) {
	for _, line := range d.inverseMass {
		kick = append(kick, dot(line, d.jacobian[row]))
	}
	return kick
}

// changeBy returns M⁻¹·Jᵀ·λ, for the rows' Impulse.
func (d dense) changeBy() []float64 {
	x := make([]float64, len(d.inverseMass))
	for i := range d.rows {
		addScaled(x, d.kick(i), d.rows[i].Impulse)
	}
	return x
}

// gaussSeidel returns x, found by projected Gauss-Seidel, and whether that came to a standstill.
func (d dense) gaussSeidel() (x []float64, converged bool) {
	x = make([]float64, len(d.inverseMass))
	var kicks [][]float64
	var impulses, responses []float64
	for i := range d.rows {
		kicks = append(kicks, d.kick(i))
		impulses = append(impulses, 0)
		responses = append(responses, dot(kicks[i], d.jacobian[i]))
	}
	// relaxed returns the impulse that a row would want without bounds, if this were its response.
	relaxed := func(i int, base, response float64) float64 {
		stiffness := d.rows[i].Stiffness
		return impulses[i] + (base-stiffness*dot(d.jacobian[i], x)-impulses[i])/(1+stiffness*response)
	}
	set := func(i int, impulse float64) {
		converged = converged && math.Abs(impulse-impulses[i])*responses[i] < 1e-10
		addScaled(x, kicks[i], impulse-impulses[i])
		impulses[i] = impulse
	}
	for sweep := 0; sweep < 100000 && !converged; sweep++ {
		converged = true
		for i := 0; i < len(d.rows); i++ {
			r := &d.rows[i]
			limit := r.Limit
			for n := range int(r.Normals) {
				limit += float64(r.Friction[n]) * impulses[int(r.FirstNormal)+n]
			}
			switch wanted := relaxed(i, r.Base, responses[i]); r.bound {
			case Unbounded:
				set(i, wanted)
			case Pushing:
				set(i, max(0, wanted))
			case Interval:
				set(i, geom.Clamp(wanted, -limit, limit))
			case Disc:
				both := responses[i] + responses[i+1]
				pair := geom.V(relaxed(i, r.Base, both), relaxed(i+1, d.rows[i+1].Base, both), 0).ClampLen(limit)
				set(i, pair.X)
				set(i+1, pair.Y)
				i++
			}
		}
	}
	return x, converged
}

// cholesky returns x for rows that are all Unbounded. It solves the dual equation
// (J·M⁻¹·Jᵀ + 1/Stiffness)·λ = Base/Stiffness.
func (d dense) cholesky() []float64 {
	n := len(d.rows)
	lower, y := make([][]float64, n), make([]float64, n)
	for i := range n {
		r, kick := &d.rows[i], d.kick(i)
		lower[i] = make([]float64, i+1)
		for j := range i {
			lower[i][j] = (dot(kick, d.jacobian[j]) - dot(lower[i][:j], lower[j])) / lower[j][j]
		}
		lower[i][i] = math.Sqrt(dot(kick, d.jacobian[i]) + 1/r.Stiffness - dot(lower[i][:i], lower[i]))
		y[i] = (r.Base/r.Stiffness - dot(lower[i][:i], y)) / lower[i][i]
	}
	x := make([]float64, len(d.inverseMass))
	for i := n - 1; i >= 0; i-- {
		y[i] /= lower[i][i]
		addScaled(y[:i], lower[i], -y[i])
		addScaled(x, d.kick(i), y[i])
	}
	return x
}

// errorOf returns the greatest difference of the problem's x from another, as a share of the greatest number in that.
func errorOf(p *Problem, x []float64) float64 {
	difference, size := 0.0, 1e-3
	for i, want := range x {
		difference = max(difference, math.Abs(p.bodies[i/6].change[i%6]-want))
		size = max(size, math.Abs(want))
	}
	return difference / size
}

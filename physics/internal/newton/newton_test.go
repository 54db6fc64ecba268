package newton

import (
	"fmt"
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
)

const enough = 100 // iterations

var xAxis, up, zAxis, none = geom.Vec3{X: 1}, geom.Vec3{Y: 1}, geom.Vec3{Z: 1}, geom.Vec3{}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %g, want %g ± %g", what, got, want, tolerance)
	}
}

func solve(t *testing.T, p *Problem) {
	t.Helper()
	if !p.Solve(enough) {
		t.Fatal("it did not converge")
	}
}

// addBall adds a solid ball with a radius of 1 m.
func addBall(p *Problem, mass float64) int8 {
	return p.AddBody(1/mass, geom.V(2.5, 2.5, 2.5).Scale(1/mass), none)
}

var rigid = recipe{stiffness: 1e9}

// A ball that lands at 1 m/s loses μ m/s of its slide, but no more than the 2/7 that makes it roll.
func TestALandingBallSlidesOrRolls(t *testing.T) {
	slide := geom.V(3, 0, 4)
	for _, friction := range []float32{0, 0.25, 1, 1.5, 10} {
		p := &Problem{}
		p.AddConstraint(Fixed, addBall(p, 2), none, up.Neg())
		rigid.addRow(p, up, none, Pushing, -1)
		for _, axis := range []geom.Vec3{xAxis, zAxis} {
			r := rigid.addRow(p, axis, none, Disc, slide.Dot(axis))
			r.FirstNormal, r.Normals = 0, 1
			r.Friction[0] = friction
		}
		solve(t, p)
		loss := slide.ClampLen(min(float64(friction), slide.Len()*2/7))
		linear, angular := p.Change(0)
		what := fmt.Sprint("with friction ", friction, ", the error of the ")
		near(t, what+"velocity", linear.Dist(up.Sub(loss)), 0, 1e-6+frictionTolerance*loss.Len())
		near(t, what+"spin", angular.Dist(up.Cross(loss).Scale(2.5)), 0, 1e-6+2.5*frictionTolerance*loss.Len())
		near(t, what+"normal impulse", p.Rows[0].Impulse-2, 0, 1e-6)
	}
}

func TestABlowPassesAlongALineOfBallsInOneIteration(t *testing.T) {
	p := &Problem{}
	addBall(p, 1)
	for i := range int8(MaxBodies - 1) {
		p.AddConstraint(i, addBall(p, 1), xAxis, xAxis.Neg())
		rigid.addRow(p, xAxis, none, Pushing, 0)
	}
	p.Rows[0].Base = rigid.stiffness // the first ball comes at 1 m/s
	solve(t, p)
	last, _ := p.Change(MaxBodies - 1)
	near(t, "the last ball's speed", last.X, 1.0/MaxBodies, 1e-6)
	near(t, "the number of iterations", float64(p.Iterations), 1, 0)
}

func TestALightBodyBearsAHeavyOne(t *testing.T) {
	const load, fall = 1e5, 0.01
	p, c := &Problem{}, recipe{stiffness: 1e5 * load}
	light, heavy := addBall(p, 1), addBall(p, load)
	p.AddConstraint(Fixed, light, none, up.Neg())
	c.addRow(p, up, none, Pushing, -fall)
	p.AddConstraint(light, heavy, up, up.Neg())
	c.addRow(p, up, none, Pushing, 0)
	solve(t, p)
	near(t, "the floor's impulse", p.Rows[0].Impulse, (1+load)*fall, 1e-4*load*fall)
	near(t, "the load's impulse", p.Rows[1].Impulse, load*fall, 1e-4*load*fall)
}

func TestLinearRowsAgreeWithADenseCholesky(t *testing.T) {
	for seed := range 40 {
		p := recipe{bodies: 1 + seed, massRatio: 1e3, stiffness: 1e3}.problem(newDice(seed))
		for i := range p.Rows {
			p.Rows[i].bound = Unbounded
		}
		solve(t, p)
		near(t, fmt.Sprint("seed ", seed, ": the error"), errorOf(p, denseOf(p).cholesky()), 0, 1e-7)
	}
}

func TestItAgreesWithGaussSeidel(t *testing.T) {
	for friction, tolerance := range map[float64]float64{0: 3 * frictionTolerance, 0.3: frictionLag} {
		for seed := range 150 {
			p := recipe{bodies: 1 + seed%6, massRatio: 10, stiffness: 30, friction: friction}.problem(newDice(seed))
			want, converged := denseOf(p).gaussSeidel()
			if !converged {
				t.Fatal("the reference did not converge for seed ", seed)
			}
			solve(t, p)
			near(t, fmt.Sprint("friction ", friction, ", seed ", seed, ": the error"), errorOf(p, want), 0, tolerance)
		}
	}
}

func TestStiffProblemsConvergeToImpulsesThatAccountForTheChange(t *testing.T) {
	for seed := range 500 {
		p := recipe{bodies: 1 + seed%8, massRatio: 100, stiffness: 1e4, friction: 0.5}.problem(newDice(seed))
		solve(t, p)
		near(t, fmt.Sprint("seed ", seed, ": the error"), errorOf(p, denseOf(p).changeBy()), 0, 1e-3)
	}
}

func TestMomentumIsKeptWhenItStopsEarly(t *testing.T) {
	stopped := 0
	for seed := range 200 {
		d := newDice(seed)
		p := recipe{bodies: 8, massRatio: 1e3, stiffness: 1e4, friction: 1, floating: true}.problem(d)
		var centres [8]geom.Vec3
		for i := range centres {
			centres[i] = d.vec(1)
		}
		for i := range p.constraints { // both arms end at one point
			c := &p.constraints[i]
			c.armB = centres[c.a].Add(c.armA).Sub(centres[c.b])
		}
		if !p.Solve(1 + seed%4) {
			stopped++
		}
		var momentum, angularMomentum geom.Vec3
		for i, centre := range centres {
			b := &p.bodies[i]
			velocity, spin := p.Change(i)
			diagonal, off := b.inertia.diagonal, b.inertia.off
			inertia := geom.Mat3{X: geom.V(diagonal.X, off.X, off.Y), Y: geom.V(off.X, diagonal.Y, off.Z), Z: geom.V(off.Y, off.Z, diagonal.Z)}
			momentum = momentum.AddScaled(velocity, b.mass)
			angularMomentum = angularMomentum.Add(inertia.Apply(spin)).AddScaled(centre.Cross(velocity), b.mass)
		}
		near(t, fmt.Sprint("seed ", seed, ": the change of momentum"), momentum.Len(), 0, 1e-8)
		near(t, fmt.Sprint("seed ", seed, ": the change of angular momentum"), angularMomentum.Len(), 0, 1e-8)
	}
	if stopped < 100 {
		t.Errorf("only %d solves stopped early", stopped)
	}
}

func TestStoppingEarlyAddsNoEnergy(t *testing.T) {
	for seed := range 300 {
		d := newDice(seed)
		p := recipe{bodies: 8, massRatio: 1e5, stiffness: 1e4, friction: 1}.problem(d)
		var velocities []float64
		for range 6 * len(p.bodies) {
			velocities = append(velocities, d.between(-1, 1))
		}
		for i, row := range denseOf(p).jacobian {
			p.Rows[i].Base = -p.Rows[i].Stiffness * dot(row, velocities)
		}
		p.Solve(1 + seed%4)
		before, after := 0.0, 0.0
		for i := range p.bodies {
			old := (*vector)(velocities[6*i:])
			linear, angular := p.Change(i)
			before += p.KineticEnergy(i, old.linear(), old.angular())
			after += p.KineticEnergy(i, old.linear().Add(linear), old.angular().Add(angular))
		}
		near(t, fmt.Sprint("seed ", seed, ": the share of the energy that is gained"), max(after/before-1, 0), 0, 1e-6)
	}
}

// replay states another problem in p's memory.
func (p *Problem) replay(from *Problem) {
	p.Reset()
	for i := range from.bodies {
		b := &from.bodies[i]
		p.AddBody(b.inverseMass, b.inverseInertia.diagonal, b.inverseInertia.off)
	}
	for _, c := range from.constraints {
		p.AddConstraint(c.a, c.b, c.armA, c.armB)
		for i := c.first; i < c.end; i++ {
			old := &from.Rows[i]
			r := p.AddRow(old.direction.linear(), old.direction.angular(), old.bound)
			r.Base, r.Stiffness = old.Base, old.Stiffness
			r.Expected, r.Limit = old.Expected, old.Limit
			r.FirstNormal, r.Normals, r.Friction = old.FirstNormal, old.Normals, old.Friction
		}
	}
}

func TestASolveLeavesNoTraceInTheNextAndAllocatesNothing(t *testing.T) {
	used := &Problem{}
	for seed := range 100 {
		fresh := recipe{bodies: 1 + seed%7, massRatio: 100, stiffness: 1e4, friction: 0.5}.problem(newDice(seed))
		fresh.Solve(enough)
		used.replay(fresh)
		used.Solve(enough)
		for i := range fresh.bodies {
			if got, want := used.bodies[i].change, fresh.bodies[i].change; got != want {
				t.Fatalf("seed %d: body %d changed by %v, want %v", seed, i, got, want)
			}
		}
		near(t, "the number of allocations", testing.AllocsPerRun(1, func() { used.Solve(enough) }), 0, 0)

		// An overflow must not reach the next problem either.
		for i := range used.Rows {
			used.Rows[i].Base = math.NaN()
		}
		if used.Solve(enough) {
			t.Fatalf("seed %d: it converged on NaN", seed)
		}
	}
}

// BenchmarkSolve states and solves random problems from a cold start.
func BenchmarkSolve(b *testing.B) {
	for _, bodies := range []int{1, 4, 16, MaxBodies} {
		b.Run(fmt.Sprint(bodies, "-bodies"), func(b *testing.B) {
			var problems [32]*Problem
			for seed := range problems {
				problems[seed] = recipe{bodies: bodies, massRatio: 100, stiffness: 1e4, friction: 0.5}.problem(newDice(seed))
			}
			p, iterations := &Problem{}, 0
			for i := 0; b.Loop(); i++ {
				p.replay(problems[i%len(problems)])
				p.Solve(enough)
				iterations += p.Iterations
			}
			b.ReportMetric(float64(iterations)/float64(b.N), "iterations/op")
		})
	}
}

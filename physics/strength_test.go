package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

var handStrength = physics.Strength{Mass: 1, Force: 400, Torque: 20}

// tool adds a kinematic body with the strength of a hand.
func (r rig) tool(shape physics.Shape, at geom.Vec3, options ...option) physics.BodyID {
	id := r.add(shape, at, append(options, kinematic)...)
	r.ok(r.SetStrength(id, handStrength))
	return id
}

func TestALimitedBodyIsStillKinematic(t *testing.T) {
	r := newRig(t)
	r.floor()
	r.add(cube(0.5), v(0.6, 0.25, 0), mass(500))
	id := r.tool(box(0.2, 0.01, 0.01), v(0, 0.2, 0), mass(0.01))
	r.ok(r.ApplyImpulse(id, v(0, 5, 0)))
	for step := range 90 {
		pose := geom.Pose{Position: v(float64(step)/60, 0.2-float64(step)/300, 0), Rotation: geom.AxisAngle(up, float64(step)/50)}
		r.ok(r.MoveTo(id, pose))
		r.Step()
		s := r.state(id)
		nearVec(t, "the position", s.Pose.Position, pose.Position, 0)
		if s.Motion != physics.Kinematic || s.Mass != 0.01 {
			t.Fatalf("it is %v, with a mass of %v", s.Motion, s.Mass)
		}
		hit, found := r.CastRay(pose.Position.Add(up), up.Neg(), 2, physics.Filter{SkipDynamic: true, SkipStatic: true})
		if !found || hit.Body != id {
			t.Fatalf("step %d: a ray does not find it where it was sent", step)
		}
	}
	r.ok(r.SetMotion(id, physics.Dynamic))
	if err := r.SetStrength(id, handStrength); err == nil {
		t.Error("a dynamic body was given a strength")
	}
	near(t, "the mass afterwards", r.state(id).Mass, 0.01, 0)
}

// A blow of mass M at a speed u sends a ball of mass m off at (1 + e)·u·M/(M + m).
func TestALimitedBlowCarriesItsMassAndTheHands(t *testing.T) {
	for _, kg := range []float64{0.0027, 0.145, 2, 50} {
		r := newRig(t, weightless)
		r.tool(box(0.02, 0.3, 0.3), none, mass(0.5), moving(v(5, 0, 0)))
		r.ok(r.SetStrength(r.Bodies(nil)[0], physics.Strength{Mass: 1, Force: 1e-3, Torque: 20}))
		id := r.add(ball(0.05), v(0.3, 0, 0), mass(kg), bouncy(0.8))
		r.run(0.3)
		want := 1.8 * 5 * 1.5 / (1.5 + kg)
		near(t, fmt.Sprint("the speed of ", kg, " kg"), r.state(id).Velocity.X, want, want/50)
	}
}

func TestALimitedBodyPushesWhatItsForceCanMove(t *testing.T) {
	for kg, want := range map[float64]float64{0.005: 1, 1: 1, 40: 1, 90: 0, 500: 0} { // friction holds 6 N for each kg
		r := newRig(t)
		r.floor()
		crate := r.add(cube(0.4), v(0.22, 0.2, 0), mass(kg))
		r.tool(box(0.02, 0.1, 0.1), v(0.009, 0.1, 0), mass(0.2), moving(v(0.25, 0, 0)))
		r.run(4)
		near(t, fmt.Sprint("the way that ", kg, " kg has gone"), r.state(crate).Centre.X-0.22, want, 0.01)
	}
}

func TestALimitedTrayCarriesALoadUpToItsForce(t *testing.T) {
	for kg, carries := range map[float64]bool{0.01: true, 35: true, 45: false} {
		r := newRig(t)
		r.tool(box(0.4, 0.02, 0.4), v(0, 0.99, 0), mass(0.3))
		load := r.add(cube(0.1), v(0, 1.05, 0), mass(kg))
		r.run(2)
		if s := r.state(load); carries {
			near(t, fmt.Sprint("the height of ", kg, " kg"), s.Centre.Y, 1.05, 0.002)
			atMost(t, "the number awake", float64(r.AwakeCount()), 0)
		} else {
			atMost(t, fmt.Sprint("the height of ", kg, " kg"), s.Centre.Y, 0)
		}
	}
}

func TestALimitedBodySquirtsNothingOut(t *testing.T) {
	for seed := range scaled(200) {
		d, r := newDice(seed), newRig(t)
		r.add(box(4, 0.02, 4), v(0, -0.01, 0), static, friction(d.between(0, 0.6)))
		size, speed := d.wide(0.005, 0.1), d.wide(0.1, 3)
		thing := r.add([]physics.Shape{ball(size), cube(2 * size)}[seed%2], v(0, size, 0), friction(d.between(0, 0.6)))
		r.run(0.1)
		r.tool(box(0.6, 0.03, 0.6), v(0, 2*size+0.2, 0), turned(geom.AxisAngle(zAxis, d.between(0, 0.6))), moving(v(0, -speed, 0)), mass(0.6))
		what := fmt.Sprintf("seed %d: ", seed)
		r.run(0.7/speed, func() {
			s := r.state(thing)
			atMost(t, what+"the speed", s.Velocity.Mul(v(1, 0, 1)).Len(), 3*(speed+0.5)) // The proxy may be catching up.
			if math.Abs(s.Centre.X) < 1.8 && math.Abs(s.Centre.Z) < 1.8 {
				atMost(t, what+"the sinking", size-s.Centre.Y, min(size/2, 0.011))
			}
		})
	}
}

func TestTwoLimitedBodiesMeetOnceAndPass(t *testing.T) {
	for _, speed := range []float64{1, 5, 20} {
		r := newRig(t)
		r.tool(box(0.004, 0.9, 0.02), v(-0.5, 0, 0), moving(v(speed, 0, 0)))
		r.tool(box(0.004, 0.02, 0.9), none)
		impacts := r.record(1/speed, physics.Impact)
		if len(impacts) != 1 {
			t.Fatalf("at %v m/s there were %d impacts", speed, len(impacts))
		}
		near(t, "the impact's speed", impacts[0].Speed, speed, speed/100)
	}
}

// A tool flails in a closed room of random things. Midway the world is saved in both ways.
func TestRandomPlayWithALimitedBody(t *testing.T) {
	for seed := range scaled(40) {
		p := newPlay(t, 3*seed)
		tool := p.tool(p.d.shape(p.half/3), v(0, 3*p.half, 0), mass(p.d.wide(0.01, 2)))
		what := fmt.Sprintf("seed %d: ", seed)
		var poses []geom.Pose
		for range 7 {
			poses = append(poses, geom.Pose{Position: p.d.vec(1.1 * p.half).Add(v(0, p.half, 0)), Rotation: p.d.rotation()})
		}
		const stroke = 45
		advance := func(r rig, steps int) {
			for range steps {
				at := int(r.Steps())
				from, to := poses[at/stroke], poses[at/stroke+1]
				p.speed = max(p.speed, (from.Position.Dist(to.Position)+from.Rotation.TurnTo(to.Rotation).Len()*p.half/3)*90/stroke)
				r.ok(r.MoveTo(tool, from.Lerp(to, float64(at%stroke+1)/stroke)))
				r.Step()
				for _, id := range p.things {
					s := r.state(id)
					away := s.Centre.Sub(v(0, p.half, 0)).Abs()
					atMost(t, what+"the way from the middle to a wall", max(away.X, away.Y, away.Z)/p.half, 1.1)
					atMost(t, what+"the speed, as a multiple of what drove it,", s.Velocity.Len()/p.speed, 10)
				}
			}
		}
		p.ok(p.SetPose(tool, poses[0]))
		advance(p.rig, 120)
		var savepoint physics.Savepoint
		p.ok(p.Save(&savepoint))
		twin := newRig(t)
		p.ok(twin.UnmarshalBinary(must[[]byte](t)(p.MarshalBinary())))
		advance(p.rig, 60)
		advance(twin, 60)
		want := p.Hash()
		p.ok(p.Restore(&savepoint))
		advance(p.rig, 60)
		if twin.Hash() != want || p.Hash() != want {
			t.Errorf("seed %d: a snapshot gives %x and a rollback %x, want %x", seed, twin.Hash(), p.Hash(), want)
		}
	}
}

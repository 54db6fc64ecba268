package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// staysBehind runs, and fails if a body's centre ever crosses the plane x = 0 of a
// wall, within so far of the wall's middle.
func (r rig) staysBehind(what string, id, wall physics.BodyID, within, seconds float64) {
	r.t.Helper()
	local := func() geom.Vec3 { return r.state(wall).Pose.Unapply(r.state(id).Centre) }
	last := local()
	r.run(seconds, func() {
		r.t.Helper()
		now := local()
		if last.X < 0 && now.X > 0 && max(math.Hypot(now.Y, now.Z), math.Hypot(last.Y, last.Z)) < within {
			r.t.Errorf("%s went through at %.3f s, from %.3f to %.3f", what, r.now(), last, now)
		}
		last = now
	})
}

func TestABulletIsStoppedByAThinWall(t *testing.T) {
	for _, motion := range []physics.Motion{physics.Static, physics.Kinematic, physics.Dynamic} {
		for i := range 20 {
			r := newRig(t, weightless)
			wall := r.add(box(0.01, 2, 2), none, func(d *physics.BodyDef) { d.Motion = motion })
			bullet := r.add(ball(0.02), v(-2-float64(i)*0.056, 0, 0), moving(v(100, 0, 0)))
			r.staysBehind(fmt.Sprint("a bullet at a wall that is ", motion), bullet, wall, 1, 0.2)
			near(t, "the speed against the wall", r.state(bullet).Velocity.X-r.state(wall).Velocity.X, 0, 0.01)
		}
	}
}

func TestAHammerNeverGetsThroughAPlate(t *testing.T) {
	hammer := physics.Compound{Parts: []physics.Part{{Shape: cube(0.05)}, {Shape: cube(0.05), Position: v(0, 0.05, 0)}}}
	for _, speed := range []float64{10, 50, 100} {
		for i := range 100 {
			r := newRig(t)
			plate := r.add(box(0.01, 4, 4), none, static)
			id := r.add(hammer, v(-0.5-float64(i)*speed/9000, 0, 0), moving(v(speed, 0, 0)), turned(geom.AxisAngle(v(1, 2, 3), float64(i%4))))
			r.staysBehind("the hammer", id, plate, 2, 0.3)
		}
	}
}

func TestTwoBulletsMeetHeadOn(t *testing.T) {
	for i := range 20 {
		r, x := newRig(t, weightless), 1+float64(i)/60
		a, b := r.add(ball(0.02), v(-x, 0, 0), moving(v(30, 0, 0))), r.add(ball(0.02), v(x, 0, 0), moving(v(-30, 0, 0)))
		r.run(0.2)
		near(t, "their distance", r.state(b).Centre.X-r.state(a).Centre.X, 0.04, 1e-3)
		nearVec(t, "their momentum", r.state(a).Velocity.Add(r.state(b).Velocity), none, 1e-6)
	}
}

func TestNothingLeavesAClosedRoom(t *testing.T) {
	var corners []geom.Vec3
	for i := range 8 {
		corners = append(corners, v(float64(i&1*2-1), float64(i&2-1), float64(i&4/2-1)))
	}
	mesh := must[*physics.Mesh](t)(physics.NewMesh(corners, [][3]int32{
		{0, 1, 3}, {0, 3, 2}, {4, 5, 7}, {4, 7, 6}, {0, 1, 5}, {0, 5, 4}, {2, 3, 7}, {2, 7, 6}, {0, 2, 6}, {0, 6, 4}, {1, 3, 7}, {1, 7, 5},
	}))
	var plates physics.Compound
	for _, axis := range []geom.Vec3{xAxis, up, zAxis} {
		plate := physics.Box{Size: v(2.1, 2.1, 2.1).AddScaled(axis, -2.095)}
		plates.Parts = append(plates.Parts, physics.Part{Shape: plate, Position: axis}, physics.Part{Shape: plate, Position: axis.Neg()})
	}
	for seed := range scaled(120) {
		d, r := newDice(seed), newRig(t)
		walls := [...]option{static, static, mass(50), kinematic}[seed%4]
		var room physics.BodyID
		switch seed % 4 {
		case 0:
			room = r.add(mesh, none, walls)
		case 3:
			room = r.add(plates, none, walls, moving(d.vec(20)), spinning(d.vec(10)))
		default:
			room = r.add(plates, none, walls)
		}
		for i := range 8 {
			r.add(d.shape(d.between(0.02, 0.3)), corners[i].Scale(0.5), turned(d.rotation()),
				moving(d.vec(100)), spinning(d.vec(100)), bouncy(d.between(0, 1)))
		}
		r.run(1)
		for _, id := range r.Bodies(nil) {
			at := r.state(room).Pose.Unapply(r.state(id).Centre).Abs()
			atMost(t, fmt.Sprintf("seed %d: body %d's way from the middle", seed, id.Index), max(at.X, at.Y, at.Z), 1)
		}
	}
}

func TestASwungBatAlwaysHitsTheBall(t *testing.T) {
	for _, motion := range []physics.Motion{physics.Kinematic, physics.Dynamic} {
		for spin := 5.0; spin < 400; spin *= 1.3 {
			r := newRig(t, weightless)
			bat := r.add(box(0.01, 0.3, 2), none, spinning(v(0, spin, 0)), mass(20), func(d *physics.BodyDef) { d.Motion = motion })
			start := geom.AxisAngle(up, 1).Rotate(v(0, 0, 0.6))
			id := r.add(ball(0.02), start)
			r.run(1/spin + 0.03)
			if speed := r.state(id).Velocity.Len(); speed < 0.5*spin {
				t.Errorf("a %v bat at %.0f rad/s gave the ball %.2f m/s; it is at %.2f and the bat %+v", motion, spin, speed, r.state(id).Centre, r.state(bat).Spin)
			}
		}
	}
}

func TestAFastPaddlePushesAWholeRow(t *testing.T) {
	for _, speed := range []float64{3, 20, 80} {
		r := newRig(t)
		r.floor()
		paddle := r.add(box(0.01, 1, 1), v(-0.5, 0.3, 0), kinematic)
		var row []physics.BodyID
		for i := range 4 {
			row = append(row, r.add(cube(0.05), v(float64(i)*0.08, 0.025, 0)))
		}
		r.run(1)
		r.ok(r.SetVelocity(paddle, v(speed, 0, 0), none))
		r.run(2 / speed)
		for _, id := range row {
			if at := r.state(paddle).Pose.Unapply(r.state(id).Centre); at.X < 0 && math.Abs(at.Y) < 0.5 && math.Abs(at.Z) < 0.5 {
				t.Errorf("a paddle at %v m/s left a cube behind, at %.3f", speed, at)
			}
		}
	}
}

func TestAStruckBallDoesNotPassTheWallBehindIt(t *testing.T) {
	for gap := 0.001; gap < 0.5; gap *= 1.5 {
		r := newRig(t, weightless)
		wall := r.add(box(0.005, 2, 2), none, static)
		light := r.add(ball(0.02), v(-0.0225-gap, 0, 0))
		r.add(ball(0.05), v(-1, 0, 0), moving(v(100, 0, 0)), mass(5))
		r.staysBehind(fmt.Sprintf("a ball %.3f m from the wall", gap), light, wall, 1, 0.5)
	}
}

func TestACardIsNotPressedThroughAMeshFloor(t *testing.T) {
	r := newRig(t)
	r.add(terrain(t, 4, 4, level), none, static)
	card := r.add(box(0.09, 0.002, 0.06), v(0.3, 0.001, 0.2))
	r.add(cube(0.5), v(0.3, 1, 0.2), mass(500))
	r.run(5, func() { atMost(t, "the card's depth", -r.state(card).Centre.Y, 0) })
}

package physics_test

import (
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

func sleepingStack(t *testing.T) (rig, []physics.BodyID) {
	t.Helper()
	r := newRig(t)
	ids := []physics.BodyID{r.floor()}
	for i := range 3 {
		ids = append(ids, r.add(cube(0.2), v(0, 0.1+0.2*float64(i), 0)))
	}
	r.add(cube(0.2), v(5, 0.1, 0))
	if r.run(1); r.AwakeCount() != 0 {
		t.Fatalf("%d bodies are awake", r.AwakeCount())
	}
	return r, ids
}

func TestAStackFallsInTheStepThatItLosesItsSupport(t *testing.T) {
	for name, take := range map[string]func(rig, []physics.BodyID) error{
		"removed":       func(r rig, ids []physics.BodyID) error { return r.RemoveBody(ids[1]) },
		"moved":         func(r rig, ids []physics.BodyID) error { return r.SetPose(ids[1], geom.At(v(2, 3, 0))) },
		"shrunk":        func(r rig, ids []physics.BodyID) error { return r.SetScale(ids[1], 0.5) },
		"filtered":      func(r rig, ids []physics.BodyID) error { return r.SetCollision(ids[1], ids[2], false) },
		"floor removed": func(r rig, ids []physics.BodyID) error { return r.RemoveBody(ids[0]) },
	} {
		r, ids := sleepingStack(t)
		r.ok(take(r, ids))
		r.Step()
		near(t, name+": the top's velocity", r.state(ids[3]).Velocity.Y, -g/90, 0.02)
	}
}

func TestATouchWakesOnlyItsIsland(t *testing.T) {
	r, ids := sleepingStack(t)
	shot := r.add(ball(0.05), v(-0.5, 0.5, 0), moving(v(50, 0, 0)))
	if awake := r.Awake(nil); len(awake) != 1 || awake[0] != shot {
		t.Errorf("%v are awake", awake)
	}
	if r.Step(); r.AwakeCount() != 4 || r.state(ids[3]).Velocity.X < 1 {
		t.Errorf("%d are awake, and the top is %+v", r.AwakeCount(), r.state(ids[3]))
	}
}

func TestASlowDriftIsNotRest(t *testing.T) {
	r := newRig(t, weightless)
	id := r.add(cube(0.2), none, moving(v(0.001, 0, 0)))
	r.run(5)
	near(t, "the way", r.state(id).Centre.X, 0.005, 1e-9)
}

func TestAPlatformCarriesASleepingLoad(t *testing.T) {
	r := newRig(t)
	platform, load := r.add(box(2, 0.2, 2), v(0, -0.1, 0), kinematic), r.add(cube(0.2), v(0.5, 0.1, 0))
	if r.run(1); r.AwakeCount() != 0 {
		t.Fatalf("%d bodies are awake", r.AwakeCount())
	}
	r.ok(r.SetVelocity(platform, v(0.002, 0.001, 0), v(0, 0.005, 0)))
	r.run(10)
	nearVec(t, "the load, on the platform", r.state(platform).Pose.Unapply(r.state(load).Centre), v(0.5, 0.2, 0), 1e-3)
}

func TestMoveToArrivesExactlyAndThenStands(t *testing.T) {
	r := newRig(t)
	id := r.add(physics.Compound{Parts: []physics.Part{{Shape: cube(0.1), Position: v(1, 0, 0)}}}, none, kinematic)
	target := geom.Pose{Position: v(0.1, 0.2, 0.3), Rotation: geom.AxisAngle(up, 0.7)}
	r.ok(r.MoveTo(id, target))
	r.Step()
	nearVec(t, "the spin", r.state(id).Spin, v(0, 63, 0), 1e-9)
	if r.run(1); r.state(id).Pose != target || r.AwakeCount() != 0 {
		t.Errorf("it is %+v", r.state(id))
	}
}

func TestAJoinedPairDriftsOn(t *testing.T) {
	r, drift := newRig(t, weightless), v(0.008, 0, 0)
	a, b := r.add(cube(0.1), none, moving(drift)), r.add(cube(0.1), v(0, 0.2, 0), moving(drift))
	r.join(physics.JointDef{Kind: physics.Fixed, A: a, B: b})
	r.run(2)
	nearVec(t, "the drift", r.state(a).Velocity, drift, 1e-4)
}

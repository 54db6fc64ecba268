package scenes

import (
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

func started(t *testing.T, scene Scene) *Run {
	t.Helper()
	run, err := scene.Start(scene.Settings())
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func firstPoses(scene Scene) (poses []geom.Pose) {
	for _, def := range scene.Bodies {
		poses = append(poses, geom.Pose{Position: def.Position, Rotation: def.Rotation})
	}
	return poses
}

func TestScenesStartWithNothingOverlapping(t *testing.T) {
	for _, recipe := range Catalogue() {
		scene := recipe.Scene(1)
		overlap, err := scene.DeepestOverlap(firstPoses(scene))
		if err != nil || overlap > 1e-6 {
			t.Errorf("%s: the deepest overlap is %g m, and the error %v", scene.Name, overlap, err)
		}
	}
}

func TestTheSeedDecidesTheScene(t *testing.T) {
	hash := func(seed uint64) uint64 { return started(t, settle(newRandom(seed))).World.Hash() }
	first, again, other := hash(1), hash(1), hash(2)
	if first != again || first == other {
		t.Errorf("seeds 1, 1 and 2 give the hashes %x, %x and %x", first, again, other)
	}
}

func TestChurnReplacesBodiesInTurn(t *testing.T) {
	scene := scatter(newRandom(1), 2, 1)
	scene.Churn = 3
	run := started(t, scene)
	for step, kept := range []int{3, 2, 1} {
		before := [4]physics.BodyID(run.IDs)
		if err := run.Step(); err != nil {
			t.Fatal(err)
		}
		for i, id := range run.IDs {
			if (id == before[i]) != (i == kept) {
				t.Errorf("step %d: body %d went from %v to %v", step, i, before[i], id)
			}
		}
	}
}

func TestOverlapIsTakenAtTheReportedPoses(t *testing.T) {
	slab, sphere := body(box(1, 1, 1), physics.Static, 0, 0, 0), body(ball, physics.Dynamic, 0, 0, 0)
	scene := Scene{Bodies: []physics.BodyDef{slab, slab, sphere, sphere}}
	for want, heights := range map[float64][]float64{
		0:     {-0.5, -0.5, 1, 2},
		0.003: {-0.5, -0.5, 0.097, 0.296},
		0.007: {-0.5, -0.5, 0.097, 0.29},
	} {
		var poses []geom.Pose
		for _, y := range heights {
			poses = append(poses, geom.At(geom.V(0, y, 0)))
		}
		if got, err := scene.DeepestOverlap(poses); err != nil || math.Abs(got-want) > 1e-6 {
			t.Errorf("the deepest overlap is %g m, want %g; the error is %v", got, want, err)
		}
	}
}

func TestMeasuresPassOverWhatAJointAllows(t *testing.T) {
	var scene Scene
	for i := range 3 {
		scene.add(body(ball, physics.Dynamic, float64(i), 0, 0))
	}
	scene.join(0, 1, physics.JointDef{Kind: physics.Slider, Axis: axisX})
	poses := []geom.Pose{geom.At(geom.V(0, 0, 0)), geom.At(geom.V(0.1, 0.003, 0)), geom.At(geom.V(-0.19, 0, 0))}
	if got, err := scene.DeepestOverlap(poses); err != nil || math.Abs(got-0.01) > 1e-6 {
		t.Errorf("the deepest overlap is %g m, want 0.01; the error is %v", got, err)
	}
	if got := scene.WidestJoint(poses); math.Abs(got-0.003) > 1e-9 {
		t.Errorf("the widest joint is %g m, want 0.003", got)
	}
}

func TestTheVRRoomIsMostlyAsleepWhileItsHandsWork(t *testing.T) {
	scene := VRRoom(1)
	run := started(t, scene)
	const played = 100
	for range scene.WarmUp + played {
		if err := run.Step(); err != nil {
			t.Fatal(err)
		}
	}
	poses, err := run.Poses()
	if err != nil {
		t.Fatal(err)
	}
	for i, hand := range scene.Hands {
		got, want := poses[hand.Body], hand.Pose(played)
		if got.Position.Dist(want.Position) > 1e-4 || got.Rotation.Angle(want.Rotation) > 1e-2 {
			t.Errorf("hand %d is at %v, want %v", i, got, want)
		}
	}
	if awake := run.World.AwakeCount(); awake < 25 || awake > len(scene.Bodies)/2 {
		t.Errorf("%d of %d bodies are awake", awake, len(scene.Bodies))
	}
}

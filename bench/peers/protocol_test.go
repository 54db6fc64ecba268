package main

import (
	"bufio"
	"strings"
	"testing"
	"time"

	"github.com/heftsim/heft/bench/scenes"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

func ball() physics.BodyDef { return newBody(physics.Sphere{Radius: 0.1}, physics.Dynamic, origin) }

func wantError(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("the error is %v, want one with %q", err, cause)
	}
}

func TestATrialIsWrittenALineAnItem(t *testing.T) {
	mesh, err := physics.NewMesh([]geom.Vec3{{}, {Z: 2}, {X: 1}}, [][3]int32{{0, 1, 2}})
	if err != nil {
		t.Fatal(err)
	}
	hand := newBody(physics.Compound{Parts: []physics.Part{
		{Shape: physics.Cylinder{Radius: 1, Height: 2}, Position: geom.V(3, 4, 5)},
		{Shape: ball().Shape, Rotation: geom.Quat{Y: 1}},
	}}, physics.Kinematic, geom.V(4, 5, 6))
	shot := ball()
	shot.Velocity, shot.Spin = geom.V(1, 2, 3), geom.V(4, 5, 6)
	shot.Friction, shot.Restitution = 0.1, 0.8
	hinge := physics.JointDef{Kind: physics.Hinge, Anchor: geom.V(7, 8, 9), Axis: geom.V(2, 0, 0)}
	hinge.Limit = physics.Limit{Enabled: true, Low: -1, High: 2}

	trial := trackedTrial(1/defaults.Rate, defaults.Gravity, newBody(mesh, physics.Static, origin), hand, shot)
	trial.Bullets = 1
	trial.Joints = []scenes.Joint{{BodyA: 1, BodyB: 2, JointDef: hinge}}
	trial.Hands = []scenes.Hand{{Body: 1, Stroke: scenes.Stroke{Travel: geom.V(1, 0, 0), Period: 2}}}
	trial.queries = []scenes.Query{{Start: geom.V(1, 2, 3), Direction: geom.V(0, 1, 0), Centre: geom.V(4, 5, 6)}}
	const want = `90 0 -9.81 0 500 0 0 0 1 1 0 20 0.1 0.5
4
mesh 3 0 0 0 0 0 2 1 0 0 1 0 1 2
cylinder 1 2
sphere 0.1
compound 2 1 3 4 5 0 0 0 1 2 0 0 0 0 1 0 0
3
0 static 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0.6 0
3 kinematic 0 4 5 6 0 0 0 1 0 0 0 0 0 0 0.6 0
2 dynamic 1 0 0 0 0 0 0 1 1 2 3 4 5 6 0.1 0.8
1
hinge 1 2 7 8 9 -0 0 0 1 1 -1 2 0
1
1 90 0 0 0 0 0
1
1 2 3 0 1 0 4 5 6
`
	if got, err := trial.encode(); got != want || err != nil {
		t.Errorf("got %v and\n%swant\n%s", err, got, want)
	}
}

func TestEverySceneCanBeToldToADriver(t *testing.T) {
	for _, recipe := range scenes.Catalogue() {
		if _, err := fullTrial(recipe.Scene(1)).encode(); err != nil {
			t.Errorf("%s: %v", recipe.Name, err)
		}
	}
}

func TestEveryCheckCanBeToldToADriver(t *testing.T) {
	for _, c := range allChecks() {
		for _, trial := range c.trials {
			if _, err := trial.encode(); err != nil {
				t.Errorf("%s: %v", c.name, err)
			}
		}
	}
}

func TestWhatDriversCannotBeToldIsRefused(t *testing.T) {
	for name, change := range map[string]func(*physics.BodyDef){
		"plane":  func(d *physics.BodyDef) { d.Shape = physics.Plane{} },
		"dense":  func(d *physics.BodyDef) { d.Density = 700 },
		"damped": func(d *physics.BodyDef) { d.LinearDamping = 0.1 },
	} {
		t.Run(name, func(t *testing.T) {
			def := ball()
			change(&def)
			_, err := trackedTrial(1, weightless, ball(), def).encode()
			wantError(t, err, "body 1: drivers")
		})
	}
	for _, settings := range []physics.JointSettings{{Motor: physics.Motor{MaxForce: 1}}, {Cone: 1}} {
		trial := trackedTrial(1, weightless, ball(), ball())
		trial.Joints = []scenes.Joint{{BodyB: 1, JointDef: physics.JointDef{Kind: physics.Ball, JointSettings: settings}}}
		_, err := trial.encode()
		wantError(t, err, "joint 0: drivers")
	}
}

func readTwoFrames(answer string) (outcome, error) {
	return trackedTrial(2/defaults.Rate, weightless, ball()).readOutcome(bufio.NewReader(strings.NewReader(answer)))
}

const stillBody = "0 0 0 0 0 0 1 0 0 0\n"

func TestAnAnswerIsRead(t *testing.T) {
	o, err := readTwoFrames(stillBody + "1 2 3e0 0 1 0 0 4 5 6 \n0.5 0.25\nadd 3 \n")
	if err != nil {
		t.Fatal(err)
	}
	want := state{geom.Pose{Position: geom.V(1, 2, 3), Rotation: geom.Quat{Y: 1}}, geom.V(4, 5, 6)}
	if len(o.frames) != 2 || o.end()[0] != want || o.steps[1] != 250*time.Millisecond || o.figures["add"] != 3 {
		t.Errorf("got %+v", o)
	}
}

func TestABrokenAnswerNamesItsFault(t *testing.T) {
	for answer, cause := range map[string]string{
		stillBody:                            "body 0: unexpected EOF",
		stillBody + stillBody:                "CPU times: unexpected EOF",
		"1 2 3\n":                            "has 3 numbers, want 10",
		"nan 0 0 0 0 0 1 0 0 0\n":            `"nan" is not a finite number`,
		stillBody + stillBody + "1 x\n":      `"x" is not a finite number`,
		stillBody + stillBody + "1 1\nadd\n": `figures: "add" has no number`,
	} {
		_, err := readTwoFrames(answer)
		wantError(t, err, cause)
	}
}

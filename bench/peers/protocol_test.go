package main

import (
	"bufio"
	"strings"
	"testing"
	"time"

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

func TestATrialIsWrittenALineABody(t *testing.T) {
	wall := newBody(physics.Box{Size: geom.V(1, 2, 3)}, physics.Static, geom.V(4, 5, 6))
	pill := newBody(physics.Capsule{Radius: 0.05, Length: 0.2}, physics.Dynamic, origin)
	pill.Velocity, pill.Spin = geom.V(1, 2, 3), geom.V(4, 5, 6)
	pill.Friction, pill.Restitution, pill.Density = 0.1, 0.8, 700
	const want = `90 0 -9.81 0 45 1 3
box 1 2 3 0 4 5 6 0 0 0 0 0 0 0.6 0 500
capsule 0.05 0.2 0 1 0 0 0 1 2 3 4 5 6 0.1 0.8 700
sphere 0.1 0 0 1 0 0 0 0 0 0 0 0 0 0.6 0 500
`
	if got, err := watched(0.5, defaults.Gravity, wall, pill, ball()).encode(); got != want || err != nil {
		t.Errorf("got %v and\n%swant\n%s", err, got, want)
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
		"cylinder":  func(d *physics.BodyDef) { d.Shape = physics.Cylinder{Radius: 1, Height: 1} },
		"kinematic": func(d *physics.BodyDef) { d.Motion = physics.Kinematic },
		"turned":    func(d *physics.BodyDef) { d.Rotation = geom.AxisAngle(geom.V(0, 1, 0), 1) },
		"damped":    func(d *physics.BodyDef) { d.LinearDamping = 0.1 },
	} {
		t.Run(name, func(t *testing.T) {
			def := ball()
			change(&def)
			_, err := watched(1, weightless, ball(), def).encode()
			wantError(t, err, "body 1: drivers")
		})
	}
}

func readTwoFrames(answer string) (outcome, error) {
	return watched(2/defaults.Rate, weightless, ball()).readOutcome(bufio.NewScanner(strings.NewReader(answer)))
}

const stillBody = "0 0 0 0 0 0 1 0 0 0\n"

func TestAnAnswerIsRead(t *testing.T) {
	o, err := readTwoFrames(stillBody + "1 2 3e0 0 1 0 0 4 5 6 \n0.25\n")
	if err != nil {
		t.Fatal(err)
	}
	want := state{geom.Pose{Position: geom.V(1, 2, 3), Rotation: geom.Quat{Y: 1}}, geom.V(4, 5, 6)}
	if len(o.frames) != 2 || o.end()[0] != want || o.cpu != 250*time.Millisecond {
		t.Errorf("got %+v", o)
	}
}

func TestABrokenAnswerNamesItsFault(t *testing.T) {
	for answer, cause := range map[string]string{
		stillBody:                   "body 0: unexpected EOF",
		stillBody + stillBody:       "CPU time: unexpected EOF",
		"1 2 3\n":                   "has 3 numbers, want 10",
		"nan 0 0 0 0 0 1 0 0 0\n":   `"nan" is not a finite number`,
		stillBody + stillBody + "x": `"x" is not a finite number`,
	} {
		_, err := readTwoFrames(answer)
		wantError(t, err, cause)
	}
}

package lab_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/lab"
	"github.com/heftsim/heft/internal/lab/arm"
	"github.com/heftsim/heft/internal/lab/labtest"
	"github.com/heftsim/heft/internal/testkit/poselogs"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/xrinput"
)

func TestLandingsAndErrorsMatchTheParabola(t *testing.T) {
	frames, game := labtest.Toss(from, velocity), geom.V(-1, 2, -7)
	frames[labtest.Rate+1].Hands[xrinput.Right].ThrowVelocity, frames[labtest.Rate+1].Hands[xrinput.Right].HasThrowVelocity = game, true
	s := studyOf(labtest.Text(t, frames), "", "")
	s.Target = &geom.Vec3{X: from.X, Z: -5}
	measures := run(t, s, grip.Heft, grip.Centred, grip.UnityShipped).Measures[0]
	for i, v := range []geom.Vec3{velocity, velocity, velocity.Scale(1.5), game} {
		m, want := measures[i], landing(v)
		near(t, string(m.Estimator)+"'s landing", m.Landing.Position, want, 1e-6)
		right, long := want.X-from.X, -want.Z-5
		near(t, "its error, long and right", geom.V(m.Score.Error, m.Score.Along, m.Score.Lateral), geom.V(math.Hypot(right, long), long, right), 1e-6)
	}
	if measures[3].Estimator != lab.Game || measures[0].Landing.On != "floor" {
		t.Errorf("the last is %s, and the first lands on %q", measures[3].Estimator, measures[0].Landing.On)
	}
}

func TestAnUprightTargetIsJudgedWhereTheFlightMeetsIt(t *testing.T) {
	const wall = "heft: 1\nsupply: {shape: {sphere: 0.04}}\nbodies: [{motion: static, shape: {box: [9, 9, 1]}, position: [0, 0, -3.5]}]"
	log := labtest.Text(t, labtest.Toss(from, velocity))
	for scene, stops := range map[string]float64{"": 3, wall: 3 - radius} {
		s := studyOf(log, scene, "")
		s.Target, s.Upright, s.Facing = &geom.Vec3{X: 1, Y: 1.7, Z: -3}, true, geom.Vec3{Z: 1}
		score, want := run(t, s).Measures[0][0].Score, after(velocity, stops/-velocity.Z)
		near(t, "the crossing", score.At, want, 1e-5)
		near(t, "right and high", geom.V(score.Lateral, score.Along, 0), geom.V(want.X-1, want.Y-1.7, 0), 1e-5)
	}

	s := studyOf(log, "", "")
	s.Target, s.Upright = &geom.Vec3{X: from.X, Y: 1, Z: landing(velocity).Z - 0.1}, true
	if m := run(t, s).Measures[0][0]; m.Score != nil || !slices.Equal(m.Notes, []string{"it ended 0.10 m short of the target's plane"}) {
		t.Errorf("a throw that falls short has the score %v and the notes %q", m.Score, m.Notes)
	}
}

func TestARaisedTargetIsJudgedWhereTheFlightComesDownThroughIt(t *testing.T) {
	const table = "heft: 1\nsupply: {shape: {sphere: 0.04}}\nbodies: [{motion: static, shape: {box: [9, 1.2, 4]}, position: [0, 0.6, -4]}]"
	comesDownTo := func(height float64) geom.Vec3 {
		return after(velocity, (velocity.Y+math.Sqrt(velocity.Y*velocity.Y+2*gravity*(from.Y-height)))/gravity)
	}
	for _, c := range []struct {
		name, scene   string
		height, below float64
		at            geom.Vec3
		crossed       bool
	}{
		{"above the release, which it passes twice", "", 1.8, 0, comesDownTo(1.8), true},
		{"below the release", "", 0.5, 0, comesDownTo(0.5), true},
		{"on the floor", "", 0, 0, landing(velocity), false},
		{"under a table that it lands on", table, 0.5, 0, comesDownTo(1.2 + radius), false},
		{"too high to reach", "", 3, 3 - radius, landing(velocity), false},
	} {
		s := studyOf(labtest.Text(t, labtest.Toss(from, velocity)), c.scene, "")
		s.Target = &geom.Vec3{X: from.X, Y: c.height, Z: -3}
		score := run(t, s).Measures[0][0].Score
		near(t, c.name, score.At, c.at, 1e-5)
		want := geom.V(c.at.X-from.X, c.below, -c.at.Z-3)
		near(t, c.name+": right, below and long", geom.V(score.Lateral, score.Below, score.Along), want, 1e-5)
		if score.Crossed != c.crossed || math.Abs(score.Error-want.Len()) > 1e-5 {
			t.Errorf("%s: the score is %+v", c.name, score)
		}
	}
}

// sameAsReplay checks an estimator's rows against a whole replay in which it makes the throws.
func sameAsReplay(t *testing.T, s *lab.Study, log lab.Measured, place int) {
	t.Helper()
	options, estimator := s.Options, log.Measures[0][place].Estimator
	options.Estimator = estimator
	open := func(o xrinput.Options) (*xrinput.Reader, error) { return s.Open(log.Path, o) }
	events := must(s.Scene.WithLogs(scenarios.Log{Player: "a", Open: open}).Run(t.Context(), options)).Events
	for i, throw := range log.Throws {
		at := slices.IndexFunc(events, func(e scenarios.Event) bool { return e.Type == event.ObjectLanded && e.Body == throw.Body })
		if at < 0 {
			t.Fatalf("%s never lands in the replay by %s", throw.Body, estimator)
		}
		got, want := log.Measures[i][place].Landing, events[at]
		near(t, fmt.Sprintf("throw %d by %s", i+1, estimator), got.Position, geom.Vec3FromArray(*want.Position), 1e-4)
		if got.On != want.Other || math.Abs(throw.Time+got.Seconds-want.Time) > 1e-4 || math.Abs(got.Distance-*want.Distance) > 1e-4 {
			t.Errorf("throw %d by %s: %+v, but the replay has %s at %v s and %v m", i+1, estimator, got, want.Other, want.Time, *want.Distance)
		}
	}
}

func TestEachEstimatorLandsWhereAReplayWithItDoes(t *testing.T) {
	const room = `heft: 1
rate: 50
supply: {shape: {capsule: [0.03, 0.1]}, mass: 0.05, drag: 0.5, layer: balls, ignores: [balls]}
bodies:
  - {name: table, motion: static, shape: {box: [3, 0.8, 1]}, position: [0, 0.4, -2.5]}
  - {name: wall, motion: kinematic, shape: {box: [30, 9, 0.2]}, position: [0, 4.6, -7], velocity: [0, 0, 0.1]}
`
	for _, profile := range []*grip.Profile{nil, {Gain: 1.2, Lead: 0.03}} {
		s, touched := studyOf("", room, ""), map[string]bool{}
		s.Open = func(_ string, o xrinput.Options) (*xrinput.Reader, error) { return arm.OpenSample(o) }
		s.Options.Profile = profile
		log := run(t, s, grip.Heft, grip.Godot, grip.UnityShipped)
		for place := range 3 {
			sameAsReplay(t, s, log, place)
			for _, measures := range log.Measures {
				touched[measures[place].Landing.On] = true
			}
		}
		if len(log.Throws) != 5 || len(touched) != 3 {
			t.Errorf("%d throws touch %v", len(log.Throws), touched)
		}
	}
}

func TestAFlightFollowsItsSceneAndLeavesAPhysicalHold(t *testing.T) {
	const gate = "supply: {shape: {sphere: 0.04}}\nbodies: [{name: gate, motion: kinematic, shape: {box: [2, 4, 0.2]}, position: [0, 2.1, -3]}]\n"
	log := labtest.Text(t, labtest.Toss(from, velocity))
	for scene, want := range map[string]string{
		gate: "gate",
		gate + "script: [{t: 1.3, do: remove, body: gate}]":               "floor",
		"supply: {shape: {sphere: 0.04}, mass: 5, grab: {hold: physics}}": "floor",
	} {
		s := studyOf(log, "heft: 1\n"+scene, "")
		measured := run(t, s)
		if sameAsReplay(t, s, measured, 0); measured.Measures[0][0].Landing.On != want {
			t.Errorf("it lands on %s, want %s", measured.Measures[0][0].Landing.On, want)
		}
	}
}

func TestNoThrowMeetsAnEarlierOne(t *testing.T) {
	const sticky = "heft: 1\nsupply: {shape: {sphere: 0.04}, friction: 9, rolling_resistance: 1}"
	lob := geom.V(0, 2, -0.01)
	log := run(t, studyOf(labtest.Text(t, append(labtest.Toss(from, lob), later(labtest.Toss(from, lob), 2)...)), sticky, ""))
	if len(log.Throws) != 2 {
		t.Fatalf("%d throws", len(log.Throws))
	}
	near(t, "the second landing", log.Measures[1][0].Landing.Position, landing(lob), 1e-6)
}

func TestAFlightWithoutEndHasANote(t *testing.T) {
	m := run(t, studyOf(labtest.Text(t, labtest.Toss(from, velocity)), "heft: 1\nfloor: false\nsupply: {shape: {sphere: 0.04}}", "")).Measures[0][0]
	if m.Landing != nil || !strings.Contains(m.Notes[0], "touched nothing") {
		t.Errorf("%+v", m)
	}
}

func TestTheDelayIsFromThePeakOfHandSpeed(t *testing.T) {
	const peak, top, width = 0.9632, 6.0, 0.1 // the speed is top·exp(−((t − peak)/width)²)
	frames := labtest.Toss(from, velocity)
	for i := range frames {
		frames[i].Hands[xrinput.Right].Pose.Position = geom.V(0, 1.5, -top*width*math.Sqrt(math.Pi)/2*math.Erf((frames[i].Time-peak)/width))
	}
	swing := run(t, studyOf(labtest.Text(t, frames), "", "")).Throws[0].Swing
	if !swing.HasPeak || math.Abs(swing.Delay-(1-peak)) > 2e-4 || math.Abs(swing.Peak-top) > top/100 {
		t.Errorf("the peak of %v m/s is %v s before the release", swing.Peak, swing.Delay)
	}
	if run(t, studyOf(labtest.Text(t, labtest.Toss(from, velocity)), "", "")).Throws[0].Swing.HasPeak {
		t.Error("a steady speed has a peak")
	}
}

func TestRealRecordingsLandAsInAReplay(t *testing.T) {
	for name, throws := range map[string]int{"catalogue/ball_throw.csv": 1, "beatleader/vivepro2_short.bsor": 25} {
		s, path := studyOf("", "", ""), poselogs.Path(t, name)
		s.Open = func(_ string, o xrinput.Options) (*xrinput.Reader, error) { return xrinput.Open(path, o) }
		log := run(t, s)
		if sameAsReplay(t, s, log, 0); len(log.Throws) != throws {
			t.Errorf("%s has %d throws, want %d", name, len(log.Throws), throws)
		}
	}
}

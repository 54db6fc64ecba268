package session

import (
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/viewer"
	"github.com/heftsim/heft/viewer/playback"
	"github.com/heftsim/heft/viewer/viewtest"
)

func TestPlayingKeepsTimeAtEverySpeed(t *testing.T) {
	r := open(t, viewtest.Room)
	r.keys(strings.Fields("- - - - - - space")...)
	for _, speed := range []float64{0.05, 0.1, 0.25, 0.5, 1, 2, 4, 8, 8} {
		r.keys("home")
		if r.pass(0.5); r.Speed != speed || math.Abs(r.Cursor.Time-speed/2) > 1e-9 {
			t.Errorf("at %v× for %v×, half a second reached %v s", r.Speed, speed, r.Cursor.Time)
		}
		r.keys("+")
	}
}

func TestTheEndPausesUnlessLooping(t *testing.T) {
	r := open(t, viewtest.Room)
	r.keys("space")
	if r.pass(7); r.Playing || r.Time != 6 {
		t.Errorf("playing: %v, at %v s", r.Playing, r.Time)
	}
	r.keys("l", "space")
	if r.pass(7); !r.Playing || math.Abs(r.Time-1) > 1e-6 {
		t.Errorf("looping: %v, at %v s", r.Playing, r.Time)
	}
}

func TestSteppingAndJumping(t *testing.T) {
	r := open(t, viewtest.Room)
	for _, c := range []struct {
		key  string
		step uint64
	}{
		{"left", 0}, {"right", 1}, {"shift+right", 91}, {"left", 90}, {"p", 45}, {"p", 45}, {"n", 90}, {"n", 153}, {"n", 180},
		{"n", 243}, {"n", 243}, {"end", 540}, {"right", 540}, {"p", 243}, {"home", 0},
	} {
		r.keys(c.key)
		r.wantStep(c.step)
	}
}

func TestPausedAndUntouchedNeedsNoDrawing(t *testing.T) {
	r := open(t, viewtest.Room)
	r.Move(300, 300)
	if drawn := r.pass(10); drawn != 0 || r.IdleTimeout() < watchInterval {
		t.Errorf("%d frames drawn, waking every %v", drawn, r.IdleTimeout())
	}
}

func TestClickSelectsAndDragOrbits(t *testing.T) {
	r := open(t, viewtest.Room)
	x, y := r.pointAt("crate")
	before := r.Orbit
	if r.click(); r.Selected != "crate" || r.Orbit != before {
		t.Fatalf("selected %q", r.Selected)
	}
	r.Press(LeftButton, false)
	r.Move(x+200, y-300)
	r.Release(LeftButton, r.time)
	if r.Selected != "crate" || r.View().Eye.Position.Y < 0 || r.Orbit.Yaw == before.Yaw || r.Orbit.Target != before.Target {
		t.Errorf("after a drag, %q is selected from %+v", r.Selected, r.Orbit)
	}
	if r.keys("f"); r.Orbit.Distance > 1.5 || r.Orbit.Target.Dist(geom.V(-0.55, 1.05, -0.5)) > 0.1 {
		t.Errorf("framed from %+v", r.Orbit)
	}
	r.Move(500, 699)
	r.keys("a")
	if r.click(); r.Selected != "" {
		t.Errorf("a click on the floor selects %q", r.Selected)
	}
}

func TestFollowingAndEyes(t *testing.T) {
	r := open(t, viewtest.Room)
	r.PauseAt(2.2, "ball")
	if r.keys("c", "right"); r.Orbit.Target != r.Cursor.Body("ball").Pose.Position {
		t.Errorf("the camera looks at %v", r.Orbit.Target)
	}
	for _, want := range []geom.Vec3{{Y: 1.6, Z: 0.3}, {X: 0.8, Y: 1.6, Z: 0.3}, r.View().Eye.Position} {
		if r.keys("e"); r.View().Eye.Position != want {
			t.Errorf("the eye is at %v, not %v", r.View().Eye.Position, want)
		}
	}
}

func TestTheFirstViewFindsTheActionAnywhereAndFromTheOpenSide(t *testing.T) {
	r := open(t, `{heft: 1, duration: 1, bodies: [{name: wall, motion: static, shape: {box: [3, 2, 0.1]}, position: [9000, 1, -7000]},
      {name: crate, shape: {box: [0.3, 0.3, 0.3]}, position: [9000, 0.15, -7000.4]}]}`)
	r.pointAt("crate")
	if r.click(); r.Selected != "crate" || r.Orbit.Distance > 10 {
		t.Errorf("from %+v, a click on the crate selects %q", r.Orbit, r.Selected)
	}
}

func TestEditsReloadAtTheSameMomentAndFaultsKeepTheLastGoodRun(t *testing.T) {
	r := open(t, viewtest.Room)
	r.PauseAt(2, "crate")
	r.Scroll(1)
	orbit := r.Orbit
	for _, c := range []struct {
		text, problem string
		mass          float64
	}{
		{strings.Replace(viewtest.Room, "mass: 1,", "mass: 22,", 1), "", 22},
		{strings.Replace(viewtest.Room, "mass: 1,", "mas: 1,", 1), "room.yaml:6:", 22},
		{viewtest.Room + "  - {body: ghost}\n", "ghost", 22},
		{"", "room.yaml", 22},
		{viewtest.Room, "", 1},
	} {
		viewtest.Rewrite(t, r.path, c.text)
		if c.text == "" {
			_ = os.Remove(r.path) // were it left, it would be as faulty
		}
		r.pass(0.5)
		r.settle()
		r.wantStep(180)
		if mass := r.Cursor.Body(r.Selected).Mass; mass != c.mass || r.Orbit != orbit || !strings.Contains(r.Problem, c.problem) || (r.Problem == "") != (c.problem == "") {
			t.Errorf("for %q: mass %v, problem %q", c.problem, mass, r.Problem)
		}
	}
}

func TestAReloadThatGivesWayEarlyComesBackToItsMoment(t *testing.T) {
	r := open(t, viewtest.Room)
	for _, c := range []struct {
		awaited float64
		seeks   bool
		step    uint64
	}{{2, false, 180}, {60, false, r.Run.Steps()}, {2, true, 0}} {
		begun := viewtest.Must(playback.New(r.Run.Scenario, scenarios.Options{}, nil))(t)
		r.install(loadResult{run: begun, cursor: viewtest.Must(playback.NewCursor(begun))(t)})
		if r.seekTarget = c.awaited; c.seeks {
			r.Seek(0)
		}
		r.settle()
		r.wantStep(c.step)
	}
}

func TestAnEditedProfileIsReadAgain(t *testing.T) {
	r := open(t, viewtest.Room)
	speed, path := r.Run.Throws[0].Speed, viewtest.Write(t, "throw.json", `{"heft_profile": 1}`)
	r.request.OptionFiles = []string{path}
	r.request.ReadOptions = func() (scenarios.Options, error) {
		profile, err := scenarios.LoadProfile(path)
		return scenarios.Options{Profile: &profile}, err
	}
	r.reload()
	r.settle()
	for _, c := range []struct{ gain, problem string }{{"1.5", ""}, {"much", "throw.json"}} {
		viewtest.Rewrite(t, path, `{"heft_profile": 1, "gain": `+c.gain+`}`)
		r.pass(0.5)
		r.settle()
		if gain := r.Run.Throws[0].Speed / speed; gain < 1.499 || gain > 1.501 || !strings.Contains(r.Problem, c.problem) || (r.Problem == "") != (c.problem == "") {
			t.Errorf("with a gain of %s, the throw is %v times as fast, and the problem is %q", c.gain, gain, r.Problem)
		}
	}
}

func TestAFaultyDroppedFileOpensOnceMended(t *testing.T) {
	r := open(t, viewtest.Room)
	other := viewtest.Write(t, "other.yaml", "heft: 7")
	r.Drop([]string{other})
	if r.settle(); r.Problem == "" || r.Cursor.Body("crate") == nil {
		t.Fatalf("the problem is %q", r.Problem)
	}
	viewtest.Rewrite(t, other, "{heft: 1, bodies: [{name: stone, shape: {sphere: 1}, position: [50, 3, 0]}]}")
	r.pass(0.3)
	r.settle()
	if r.pointAt("stone"); r.Problem != "" || !r.Playing {
		t.Errorf("the problem is %q", r.Problem)
	}
}

func TestWhatTheRunLacksIsRefused(t *testing.T) {
	for want, change := range map[string]func(*viewer.Request){
		"the run ends at 5.00 s":  func(r *viewer.Request) { r.At = 7 },
		`no body is named "bal"`:  func(r *viewer.Request) { r.Follow = "bal" },
		`no player is named "me"`: func(r *viewer.Request) { r.Eyes = "me" },
		`"contacts"`:              func(r *viewer.Request) { r.Show = []string{"contact"} },
	} {
		request := viewtest.Request("knockdown")
		change(&request)
		if _, err := Open(t.Context(), request); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("for %s, got %v", want, err)
		}
	}
}

func TestAnyInputLeavesTheSessionSound(t *testing.T) {
	t.Chdir(t.TempDir()) // for saved logs
	var keys []string
	for _, group := range Keys {
		for _, binding := range group.Bindings {
			keys = append(keys, binding.keys...)
		}
	}
	r, dice := open(t, viewtest.Room), rand.New(rand.NewPCG(8, 9))
	for i := range 1500 {
		switch button := Button(1 + dice.IntN(3)); dice.IntN(7) {
		case 0:
			r.keys(keys[dice.IntN(len(keys))])
		case 1:
			r.Press(button, dice.IntN(2) == 0)
		case 2:
			r.Release(button, r.time)
		case 3:
			r.Scroll(dice.NormFloat64() * 3)
		case 4:
			if i%8 == 0 {
				r.keys("h")
			}
		default:
			r.Move(dice.Float64()*1400-200, dice.Float64()*1000-200)
		}
		r.pass(0.02)
		if r.Draw(); r.Problem != "" || !r.View().Eye.IsFinite() || r.Time < 0 || r.Time > r.Run.Duration() {
			t.Fatalf("after input %d: at %v s, from %v, problem %q", i, r.Time, r.View().Eye, r.Problem)
		}
	}
}

package heft_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/internal/testkit/simtest"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

func TestBadFrameIsRefusedAndChangesNothing(t *testing.T) {
	nan := math.NaN()
	for cause, spoil := range map[string]func(*xrinput.Frame){
		"finite number":        func(f *xrinput.Frame) { f.Time = nan },
		"times must rise":      func(f *xrinput.Frame) { f.Time = 0.01 },
		"head: its pose":       func(f *xrinput.Frame) { f.Head.Pose.Position.X = math.Inf(1) },
		"right hand: its pose": func(f *xrinput.Frame) { f.Hands[1].Pose.Rotation.W = nan },
		"from the origin":      func(f *xrinput.Frame) { f.Origin.Position.Y = 1e300 },
		"button":               func(f *xrinput.Frame) { f.Hands[1].Grip = nan },
		"aim":                  func(f *xrinput.Frame) { f.Hands[1].HasAim, f.Hands[1].Aim.Position.X = true, nan },
		"velocity or spin":     func(f *xrinput.Frame) { f.Hands[1].HasSpin, f.Hands[1].Spin.X = true, nan },
		"event 9":              func(f *xrinput.Frame) { f.Event = 9 },
	} {
		r := simtest.New(t)
		a := r.Join(simtest.Squeeze)
		r.Advance()
		before, frame := r.Hash(), a.Frame(1)
		spoil(&frame)
		if err := r.Feed(a.ID, &frame); err == nil || !strings.Contains(err.Error(), cause) || r.Hash() != before {
			t.Errorf("got %v, want %q and no change", err, cause)
		}
	}
}

func TestUntrackedDeviceMayCarryRubbish(t *testing.T) {
	r := simtest.New(t)
	r.Hovering(simtest.Chest)
	r.Join(func(_ float64, f *xrinput.Frame, right *xrinput.Controller) {
		f.Hands[xrinput.Left].Pose.Position.X, f.Hands[xrinput.Left].Grip = math.NaN(), 1
		right.Pose.Rotation, right.Grip = geom.Quat{}, 1
	})
	r.RunTo(0.1)
	r.One(event.GripStarted)
	data, err := r.MarshalBinary()
	simtest.Must(t, err)
	simtest.Must(t, r.UnmarshalBinary(data))
}

func TestLimitsAreEnforced(t *testing.T) {
	r := simtest.New(t)
	a := r.Join(simtest.Squeeze)
	var err error
	frames := 0
	for ; err == nil; frames++ {
		err = r.Feed(a.ID, &xrinput.Frame{Time: float64(frames)})
	}
	players := 0
	for err = nil; err == nil; players++ {
		_, err = r.AddPlayer(heft.PlayerDef{})
	}
	if frames-1 != hands.MaxQueued || players != heft.MaxPlayers {
		t.Errorf("took %d frames and %d players", frames-1, players)
	}
}

func TestContradictoryDefinitionsAreRefused(t *testing.T) {
	r := simtest.New(t)
	static, sensor := heft.NewBodyDef(simtest.Cube(1)), heft.NewBodyDef(simtest.Cube(1))
	static.Grabbable, static.Motion = true, physics.Static
	sensor.Grabbable, sensor.Sensor = true, true
	before := r.Hash()
	for _, def := range []heft.BodyDef{static, sensor, {}} {
		if _, err := r.AddBody(def); err == nil {
			t.Errorf("%+v was added", def)
		}
	}
	for _, settings := range []hands.Settings{{GripCloses: 0.5, GripOpens: 0.5}, {GripOpens: 0.5}, {GripCloses: math.NaN()}} {
		if _, err := r.AddPlayer(heft.PlayerDef{Settings: settings}); err == nil {
			t.Errorf("%+v was added", settings)
		}
	}
	if r.Hash() != before {
		t.Error("a refusal changed the Sim")
	}
}

func TestContactsAreReportedOnRequestAndSensorsAlways(t *testing.T) {
	r := simtest.New(t)
	zone := r.Add(simtest.Cube(0.2), geom.V(0, 0.6, 0), func(def *heft.BodyDef) { def.Motion, def.Sensor = physics.Static, true })
	ball := r.Add(physics.Sphere{Radius: 0.1}, geom.V(0, 1.1, 0), func(def *heft.BodyDef) { def.Mass, def.ReportContacts = 2, true })
	r.Thing(simtest.Cube(0.1), geom.V(1, 1, 0))
	r.RunTo(1)
	simtest.Must(t, r.RemoveBody(ball))
	r.Advance()

	for _, e := range []event.Event{r.One(event.SensorEnter), r.One(event.SensorExit)} {
		if e.Body != ball || e.Other != zone {
			t.Errorf("got %+v", e)
		}
	}
	for _, e := range []event.Event{r.One(event.ContactBegin), r.One(event.Impact), r.One(event.ContactEnd)} {
		if e.Body != ball || e.Other != r.Floor {
			t.Errorf("got %+v", e)
		}
	}
	impact := r.One(event.Impact)
	simtest.About(t, "the time", impact.Time, math.Sqrt(2/simtest.Gravity), 1e-3)
	simtest.About(t, "the speed", impact.Speed, math.Sqrt(2*simtest.Gravity), 0.05)
	simtest.Near(t, "the normal", impact.Normal, simtest.Up.Neg(), 1e-6)
}

// juggle tosses a ball up and catches it again, every second.
func juggle(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
	phase := math.Mod(math.Round(100*t), 100) / 100
	right.Pose.Position.Y += min(phase, 0.2, max(0, 0.8-phase))
	right.Grip = simtest.Closed(phase, 0, 0.2) + simtest.Closed(phase, 0.4, 1)
}

func TestWarmStepAllocatesNothing(t *testing.T) {
	r := simtest.New(t)
	r.Wall(physics.Box{Size: geom.V(4, 3, 0.05)}, geom.V(0, 1.5, -0.525))
	r.Hovering(simtest.Chest)
	r.Thing(simtest.Cube(0.1), geom.V(1, 0.05, 0))
	a := r.JoinAs(heft.PlayerDef{Settings: hands.Settings{Solid: true}}, juggle)
	frames := make([]xrinput.Frame, 900)
	for i := range frames {
		frames[i] = a.Frame(float64(i) / 100)
	}
	throws := 0
	threeSeconds := func() {
		for range 270 {
			for ; len(frames) > 0 && frames[0].Time < r.Time()+0.03; frames = frames[1:] {
				simtest.Must(t, r.Feed(a.ID, &frames[0]))
			}
			r.Step()
			if slices.ContainsFunc(r.Events(), func(e event.Event) bool { return e.Type == event.ObjectThrown }) {
				throws++
			}
		}
	}
	if allocations := testing.AllocsPerRun(1, threeSeconds); allocations != 0 || throws != 6 {
		t.Errorf("%v allocations over %d throws, want 0 over 6", allocations, throws)
	}
}

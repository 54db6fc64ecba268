package grip_test

import (
	"math"
	"strings"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/lab/arm"
)

var gravity = geom.V(0, -9.81, 0)

// steady is the release of a hand that moves evenly, and is at the origin.
func steady(velocity geom.Vec3) *grip.Release {
	return &grip.Release{Hand: *follow(90, 32, func(time float64) geom.Pose { return geom.At(velocity.Scale(time)) }), Gravity: gravity}
}

func TestGainsMultiply(t *testing.T) {
	curve := []grip.CurvePoint{{Speed: 2, Gain: 1}, {Speed: 6, Gain: 2}}
	for _, c := range []struct {
		profile     grip.Profile
		speed, want float64
	}{
		{grip.Profile{}, 4, 4},
		{grip.Profile{Gain: 1.5}, 4, 6},
		{grip.Profile{Gain: 1.5}, 0.4, 0.4},
		{grip.Profile{Gain: 10}, 4, grip.MaxSpeed},
		{grip.Profile{Estimator: grip.UnityShipped, Gain: 2}, 4, 12},
		{grip.Profile{Estimator: grip.SteamVRAdvancedShipped}, 4, 4.4},
		{grip.Profile{GainCurve: curve}, 1, 1},
		{grip.Profile{GainCurve: curve, Gain: 2}, 3, 7.5},
		{grip.Profile{GainCurve: curve}, 8, 16},
	} {
		near(t, "velocity", steady(geom.V(c.speed, 0, 0)).Launch(&c.profile).Velocity, geom.V(c.want, 0, 0), 1e-9)
	}
}

func TestALeadUndoesAKnownDelay(t *testing.T) {
	const delay = 0.04
	dice, held := arm.NewDice(1), geom.V(0, 0.05, -0.2)
	for trial := range 200 {
		throw := arm.Straight(dice)
		meant := throw.At(throw.Release)
		throw.Release += delay
		late := throw.At(throw.Release).Pose
		r := grip.Release{Hand: *arm.Tracker{}.History(throw, dice, trial), Centre: late.Apply(held), Offset: late.Rotation.Rotate(held), Gravity: gravity}

		got := r.Launch(&grip.Profile{Lead: delay})
		velocity := meant.Velocity.Add(meant.Spin.Cross(meant.Pose.Rotation.Rotate(held)))
		near(t, "velocity", got.Velocity, velocity.AddScaled(gravity, delay), 0.025*velocity.Len())
		near(t, "centre", got.Centre, meant.Pose.Apply(held).AddScaled(velocity, delay).AddScaled(gravity, delay*delay/2), 0.012)
	}
}

func TestALeadStopsWhereTheSamplesDo(t *testing.T) {
	for frames := 2; frames < 8; frames++ {
		r := grip.Release{Hand: *follow(100, frames, alongX(func(time float64) float64 { return 5 * time })), Gravity: gravity}
		near(t, "velocity", r.Launch(&grip.Profile{Lead: 0.1}).Velocity, geom.V(5, -9.81*float64(frames-2)/100, 0), 1e-9)
	}
}

func TestALeadTurnsTwoHandsBackTogether(t *testing.T) {
	const spin, lead = 8.0, 0.03
	along := func(radius, time float64) geom.Vec3 {
		return geom.V(math.Cos(spin*time), math.Sin(spin*time), 0).Scale(radius)
	}
	r := grip.Release{Centre: along(0.9, 0), Offset: along(0.7, 0), Parting: &grip.Parting{}}
	for i, radius := range []float64{0.2, 0.5} { // wrists that do not turn, so only the pair shows the spin
		r.Parting.Hands[i] = *follow(100, 32, func(time float64) geom.Pose { return geom.At(along(radius, time)) })
		r.Parting.Offsets[i] = along(0.9-radius, 0)
	}
	r.Hand = r.Parting.Hands[0]
	near(t, "velocity", r.Launch(&grip.Profile{Lead: lead}).Velocity, geom.V(0, 0, spin).Cross(along(0.9, -lead)), 0.01)
}

func TestFullAimAssistHitsWithTheLeastChange(t *testing.T) {
	dice := arm.NewDice(2)
	for range 300 {
		perfect, seconds := anyVector(dice, 1).Unit().Scale(dice.Between(3, 15)), dice.Between(0.2, 2)
		target := perfect.Scale(seconds).AddScaled(gravity, seconds*seconds/2)
		thrown := perfect.Add(anyVector(dice, 0.05*perfect.Len()))
		r := steady(thrown)
		r.Targets = []geom.Vec3{geom.V(0, 1000, 0), target}

		got := r.Launch(&grip.Profile{AimAssist: 1}).Velocity
		if got.Dist(thrown) > perfect.Dist(thrown)+1e-9 {
			t.Fatalf("%v became %v, though %v is nearer", thrown, got, perfect)
		}
		flight := math.Hypot(target.X, target.Z) / math.Hypot(got.X, got.Z)
		near(t, "the place reached", got.Scale(flight).AddScaled(gravity, flight*flight/2), target, 1e-6)
		near(t, "half an assist", r.Launch(&grip.Profile{AimAssist: 0.5}).Velocity, thrown.Lerp(got, 0.5), 1e-9)
	}
}

func TestAimAssistFadesOutToItsCone(t *testing.T) {
	for degrees, part := range map[float64]float64{10: 1, 25: 2 - 4*math.Sin(geom.Radians(25)), 31: 0, 170: 0} {
		thrown := geom.V(math.Cos(geom.Radians(degrees)), 0, math.Sin(geom.Radians(degrees))).Scale(8)
		r := steady(thrown)
		r.Gravity, r.Targets = geom.Vec3{}, []geom.Vec3{{X: 5}}
		near(t, "velocity", r.Launch(&grip.Profile{AimAssist: 1, AimDegrees: 30}).Velocity, thrown.Lerp(geom.V(thrown.X, 0, 0), part), 1e-9)
	}
}

func TestTheCentredFitIsExactForAQuarticAndNeedsBothSides(t *testing.T) {
	samples := follow(90, 32, alongX(func(time float64) float64 { return 100 * math.Pow(time, 4) })).Samples(nil)
	for _, time := range []float64{-0.2, -0.123} {
		m, ok := grip.CentredFit(samples, time)
		if near(t, "velocity", m.Velocity, geom.V(400*time*time*time, 0, 0), 1e-9); !ok {
			t.Errorf("there is no fit at %v", time)
		}
	}
	for _, time := range []float64{-5, -1.0 / 90, 0, 5, math.NaN()} {
		if _, ok := grip.CentredFit(samples, time); ok {
			t.Errorf("there is a fit at %v", time)
		}
	}
}

func TestBadProfilesAreRefused(t *testing.T) {
	for want, p := range map[string]grip.Profile{
		`did you mean "godot"`: {Estimator: "Godot"},
		"cannot throw":         {Estimator: grip.Centred},
		"the gain is NaN":      {Gain: math.NaN()},
		"lead is -1":           {Lead: -1},
		"assist is 2":          {AimAssist: 2},
		"cone is 90":           {AimDegrees: 90},
		"opens is 1":           {GripOpens: 1},
		"must rise":            {GainCurve: []grip.CurvePoint{{Speed: 1, Gain: 1}, {Speed: 1, Gain: 2}}},
		"the limit is 16":      {GainCurve: make([]grip.CurvePoint, 17)},
	} {
		if err := p.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: %v, want %s", p, err, want)
		}
	}
}

func TestNoLaunchAllocates(t *testing.T) {
	r := steady(geom.V(0, 3, -6))
	r.Targets = []geom.Vec3{{Z: -4}}
	for _, e := range grip.Estimators() {
		p := grip.Profile{Estimator: e, Lead: 0.04, AimAssist: 1}
		if n := testing.AllocsPerRun(3, func() { r.Launch(&p) }); n != 0 {
			t.Errorf("%s: %v allocations", e, n)
		}
	}
}

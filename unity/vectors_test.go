package unity_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/lab/arm"
	"github.com/heftsim/heft/scenarios"
)

// vectors does each thing in Go, and writes it as a line for the driver, in OpenXR's axes or in Unity's.
type vectors struct {
	t       *testing.T
	z       float64 // 1 or −1
	script  strings.Builder
	profile grip.Profile
	history grip.History
	want    []grip.Launch
	names   []string
}

func (v *vectors) vec(a geom.Vec3) string { return fmt.Sprint(a.X, a.Y, v.z*a.Z) }

func (v *vectors) pose(p geom.Pose) string {
	q := p.Rotation
	return fmt.Sprint(v.vec(p.Position), " ", v.vec(q.Vec().Scale(v.z)), " ", q.W)
}

func (v *vectors) deviceRate(a geom.Vec3, has bool) string {
	if has {
		return "1 " + v.vec(a)
	}
	return "0"
}

func profileLine(text string) string {
	return "profile " + base64.StdEncoding.EncodeToString([]byte(text)) + "\n"
}

func (v *vectors) use(p grip.Profile) {
	var file bytes.Buffer
	if err := scenarios.WriteProfile(&file, p, `a "test", with [signs] \ {}`); err != nil {
		v.t.Fatal(err)
	}
	v.profile, v.history = p, grip.History{}
	v.script.WriteString(profileLine("\ufeff" + strings.ReplaceAll(file.String(), "\n", "\r\n")))
}

func (v *vectors) add(samples ...grip.Sample) {
	for _, s := range samples {
		v.history.Add(s)
		fmt.Fprintln(&v.script, "add", s.Time, v.pose(s.Pose), v.deviceRate(s.Velocity, s.HasVelocity), v.deviceRate(s.Spin.Scale(v.z), s.HasSpin))
	}
}

func (v *vectors) reset() {
	v.history.Reset()
	v.script.WriteString("reset\n")
}

func (v *vectors) carry(from, to geom.Pose) {
	v.history.Carry(from, to)
	fmt.Fprintln(&v.script, "carry", v.pose(from), v.pose(to))
}

// throw lets go of a body beside the hand, with targets near its flight and far from it.
func (v *vectors) throw(name string, dice *arm.Dice) {
	r := grip.Release{Hand: v.history, Offset: anyVector(dice, 0.2), Gravity: geom.V(0.3, -9.81, 0.5)}
	if samples := v.history.Samples(nil); len(samples) > 0 {
		r.Centre = samples[len(samples)-1].Pose.Position.Add(r.Offset)
	}
	free := r.Launch(&v.profile)
	fmt.Fprint(&v.script, "throw ", v.vec(r.Centre), " ", v.vec(r.Gravity))
	for _, off := range []float64{30, 1, 2} {
		r.Targets = append(r.Targets, free.Centre.Add(free.Velocity).AddScaled(r.Gravity, 0.5).Add(anyVector(dice, off)))
		fmt.Fprint(&v.script, " ", v.vec(r.Targets[len(r.Targets)-1]))
	}
	v.script.WriteString("\n")
	v.want, v.names = append(v.want, r.Launch(&v.profile)), append(v.names, fmt.Sprintf("%s, with %+v", name, v.profile))
}

func anyVector(d *arm.Dice, size float64) geom.Vec3 {
	return geom.V(d.Between(-size, size), d.Between(-size, size), d.Between(-size, size))
}

func anyPose(d *arm.Dice) geom.Pose {
	return geom.Pose{Position: anyVector(d, 5), Rotation: geom.QuatFromRotationVector(anyVector(d, 2))}
}

func profiles() []grip.Profile {
	curve := []grip.CurvePoint{{Speed: 3, Gain: 0.8}, {Speed: 5, Gain: 1.4}, {Speed: 8, Gain: 1.1}}
	all := []grip.Profile{{}, {Gain: 4, Lead: grip.MaxLead}, {GainCurve: curve, Lead: 0.04, AimAssist: 1}, {Lead: 1.0 / 90, AimAssist: 0.4, AimDegrees: 8}}
	for i, e := range append(grip.Estimators()[1:], grip.ShippedEstimators()...) {
		all = append(all, grip.Profile{Estimator: e, Lead: 0.013 * float64(i%3)})
	}
	return all
}

// swings are model throws through every fault of a tracker.
func (v *vectors) swings(dice *arm.Dice, rounds int) {
	for _, tracker := range []arm.Tracker{
		{}, {Noise: 0.0003}, {Noise: 0.001, Dropped: true}, {Noise: 0.004}, {Noise: 0.0003, Jitter: 0.001, Dropped: true},
		{Noise: 0.0003, Uneven: 0.001}, {Noise: 0.0003, Uneven: 0.0005, Jitter: 0.0005}, {Noise: 0.0003, Outlier: 0.03},
		{Noise: 0.0003, Outlier: 0.008}, {Noise: 0.0003, Device: true}, {Noise: 0.0003, Device: true, Lag: 2},
		{Noise: 0.0003, Rate: 15}, {Noise: 0.0003, Rate: 400},
	} {
		for trial := range rounds {
			v.reset()
			v.add(tracker.Record(arm.Styles()[trial%len(arm.Styles())].Throw(dice), dice, trial, 0)...)
			if trial%2 == 0 {
				v.carry(anyPose(dice), anyPose(dice))
			}
			v.throw(fmt.Sprintf("%+v", tracker), dice)
		}
	}
}

// scripts are paths that no arm takes. Each is thrown after every sample.
func (v *vectors) scripts(dice *arm.Dice) {
	for _, c := range []struct {
		name  string
		noise float64
		way   func(t float64) float64
	}{
		{"at rest", 0, func(float64) float64 { return 0 }},
		{"noisy and slow", 0.0005, func(t float64) float64 { return 0.2 * t }},
		{"accelerating past the caps", 0, func(t float64) float64 { return 90 * t * t }},
		{"starting at once", 0, func(t float64) float64 { return 6 * max(t-0.2, 0) }},
		{"stopping dead", 0, func(t float64) float64 { return 6 * min(t, 0.2) }},
		{"teleporting", 0.0003, func(t float64) float64 { return 3 * min(100*t, 1) }},
		{"a jump", 0.0003, func(t float64) float64 { return t + 3*math.Floor(t/0.195) }},
	} {
		v.reset()
		v.throw("no sample", dice)
		for frame := range 26 {
			t := float64(frame) / 100
			pose := geom.Pose{Position: geom.V(0.6, 0, 0.8).Scale(c.way(t)), Rotation: geom.AxisAngle(geom.V(1, 2, 3), 3*c.way(t))}
			// The device's figures are right until the newest is not, and the last frames come after a gap.
			s := grip.Sample{Time: t + float64(frame/23), Pose: dice.Shake(pose, c.noise), HasVelocity: c.noise == 0.0005 && frame > 8}
			s.Velocity = geom.V(0.12, 0.35*float64(frame/22), 0.16)
			v.add(s, s, grip.Sample{Time: s.Time + 0.005, Pose: geom.At(geom.V(math.NaN(), 0, 0))})
			v.throw(fmt.Sprint(c.name, ", frame ", frame), dice)
		}
	}
}

func throwsMatchGo(t *testing.T, driver string) {
	t.Helper()
	for _, z := range []float64{1, -1} {
		v, dice := &vectors{t: t, z: z}, arm.NewDice(uint64(2+z))
		for i, p := range profiles() {
			rounds := 1
			if i == 0 && !testing.Short() {
				rounds = 30
			}
			v.use(p)
			if v.swings(dice, rounds); i < 4 || p.Estimator == grip.Unity || p.Estimator == grip.SteamVR || p.Estimator == grip.Runtime {
				v.scripts(dice)
			}
		}
		lines := strings.Split(strings.TrimSpace(run(t, v.script.String(), "mono", driver)), "\n")
		if len(lines) != len(v.want) {
			t.Fatalf("%d answers to %d throws; the first is %s", len(lines), len(v.want), lines[0])
		}
		worst := 0.0
		for i, want := range v.want {
			var c, u, w geom.Vec3
			if _, err := fmt.Sscan(lines[i], &c.X, &c.Y, &c.Z, &u.X, &u.Y, &u.Z, &w.X, &w.Y, &w.Z); err != nil {
				t.Fatalf("%s: %v", lines[i], err)
			}
			mirror := geom.V(1, 1, z)
			off := max(c.Mul(mirror).Dist(want.Centre), u.Mul(mirror).Dist(want.Velocity), w.Mul(mirror).Scale(z).Dist(want.Spin))
			if worst = max(worst, off); !(off <= 1e-6) {
				t.Errorf("%s: C# gives %s, and Go %v", v.names[i], lines[i], want)
			}
		}
		t.Logf("with Z times %v, %d throws differ by at most %.1e", z, len(v.want), worst)
	}
}

func gripMatchesGo(t *testing.T, driver string) {
	t.Helper()
	v, want := &vectors{t: t}, ""
	for _, threshold := range []float64{0, 0.2, 0.9} {
		v.use(grip.Profile{GripOpens: threshold})
		closes, opens := v.profile.Thresholds(0.8, 0.6)
		fmt.Fprintf(&v.script, "closed %v 0\nclosed %v 0\nclosed %v 1\nclosed %v 1\n", closes-1e-9, closes, opens+1e-9, opens)
		want += "0\n1\n1\n0\n"
	}
	if got := run(t, v.script.String(), "mono", driver); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func badProfilesAreRefused(t *testing.T, driver string) {
	t.Helper()
	const start = "{\"heft_profile\": 1,\n"
	cases := [][2]string{
		{" ", "line 1: expected {"},
		{"heft_profile: 1", "line 1: expected {, as in JSON"},
		{"{}", "line 1: this is no throw profile"},
		{`{"heft_profile": 2}`, "line 1: the profile's version must be 1"},
		{start + `"gian": 2}`, "line 2: unknown key gian"},
		{start + `"gain": 1,5}`, "line 2: expected text"},
		{start + `"gain": NaN}`, "line 2: gain must be a number from 0.1 to 10"},
		{start + `"gain": 1, "gain": 2}`, "line 2: gain is given twice"},
		{start + `"release_lead": 40}`, "line 2: release_lead must be a number from 0 to 0.15"},
		{start + `"estimator": "centred"}`, "line 2: there is no estimator named centred"},
		{start + `"gain_curve": [[2, 1], [1, 1]]}`, "speeds must rise"},
		{start + `"gain": 1`, "line 2: expected }"},
		{start + "\"gain\": 1}\n{", "line 3: expected the end"},
	}
	var script strings.Builder
	for _, c := range cases {
		script.WriteString(profileLine(c[0]))
	}
	lines := strings.Split(run(t, script.String(), "mono", driver), "\n")
	for i, c := range cases {
		if i >= len(lines) || !strings.Contains(lines[i], c[1]) {
			t.Fatalf("%q should give %q; all gave %q", c[0], c[1], lines)
		}
	}
}

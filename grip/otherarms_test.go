package grip_test

import (
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/lab/arm"
)

// lognormal is the part of a stroke that is done at a time, for one whose speed peaks near another (Plamondon, 1995).
func lognormal(time, peak, width, skew float64) float64 {
	since := time - peak + width/skew
	if since <= 0 {
		return 0
	}
	return math.Erfc(-math.Log(since*skew/width)/skew/math.Sqrt2) / 2
}

// walker returns the path of a hand that shares nothing with those of internal/lab/arm, and played no part in choosing the
// filter's constants. Its joints move in lognormal strokes, each after a wind-up the other way, while the thrower walks
// and trembles. It is fastest near time 0, at anything from a toss to a hard throw.
func walker(d *arm.Dice) (at func(time float64) geom.Vec3, release float64) {
	width, skew, vigour := d.Between(0.06, 0.13), d.Between(0.15, 0.35), d.Between(0.6, 1.2)
	pace, phase := d.Between(0, 1.4), d.Between(0, 2*math.Pi)
	joint := func(time, sweep, delay float64) float64 {
		return vigour * sweep * (lognormal(time, delay*width, width, skew) - 0.4*lognormal(time, (delay-3)*width, width, skew))
	}
	return func(t float64) geom.Vec3 {
		shoulder := joint(t, 1.5, -0.3)
		elbow := shoulder - 1.3 + joint(t, 1.1, 0.5)
		reach := geom.V(0.2, 0.3*math.Cos(shoulder)+0.35*math.Cos(elbow), -0.3*math.Sin(shoulder)-0.35*math.Sin(elbow))
		gait := geom.V(0.015*math.Sin(6*t+phase), 0.02*math.Sin(12*t+phase), -t).Scale(pace)
		tremor := geom.V(math.Sin(60*t+phase), math.Cos(55*t), 0).Scale(0.0004)
		return geom.AxisAngle(geom.V(0, 1, 0), joint(t, 0.7, -0.8)).Rotate(reach).Add(gait).Add(tremor)
	}, width * d.Between(-0.6, 0.6)
}

// walkerErrors returns each estimator's error in percent. A fault may change each sample, given its age.
func walkerErrors(trials int, noise float64, fault func(d *arm.Dice, s *grip.Sample, age int), estimators ...grip.Estimator) (spreads []arm.Spread) {
	const h = 1e-6
	dice, errors := arm.NewDice(11), make([][]float64, len(estimators))
	for trial := range trials {
		at, release := walker(dice)
		var history grip.History
		for age := 24; age >= 0; age-- {
			time := release - float64(age)/[]float64{72, 90, 120}[trial%3]
			s := grip.Sample{Time: time, Pose: dice.Shake(geom.At(at(time)), noise)}
			fault(dice, &s, age)
			history.Add(s)
		}
		truth := at(release + h).Sub(at(release - h)).Scale(0.5 / h)
		for i, e := range estimators {
			errors[i] = append(errors[i], 100*e.Estimate(&history, 0).Velocity.Dist(truth)/truth.Len())
		}
	}
	for _, e := range errors {
		spreads = append(spreads, arm.SpreadOf(e))
	}
	return spreads
}

func TestAHeldOutArmIsWithinTheTargets(t *testing.T) {
	for _, c := range []struct {
		name          string
		noise, jitter float64
	}{{"0.3 mm", 0.0003, 0}, {"1 mm", 0.001, 0}, {"stamps 1 ms wrong", 0.0003, 0.001}} {
		got := walkerErrors(300, c.noise, func(d *arm.Dice, s *grip.Sample, _ int) { s.Time += d.Normal(c.jitter) }, grip.Estimators()...)
		t.Logf("%s: %.1f", c.name, got)
		if c.noise < 0.001 && !isWithin(got[0], spread(2.5, 6)) {
			t.Errorf("%s: the error is %.1f%%", c.name, got[0])
		}
		for i, e := range grip.Estimators() {
			if !isWithin(got[0], got[i]) {
				t.Errorf("%s: the error is %.1f%%, and %s's is %.1f%%", c.name, got[0], e, got[i])
			}
		}
	}
}

// A real tracker corrects its pose in small jumps that stay, so its error is a random walk.
func TestOnARoughPathEveryToolkitIsFurtherFromTheTruth(t *testing.T) {
	for _, jump := range []float64{0.001, 0.002} {
		var drift geom.Vec3
		got := walkerErrors(600, 0.0001, func(d *arm.Dice, s *grip.Sample, _ int) {
			drift = drift.Add(geom.V(d.Normal(jump), d.Normal(jump), d.Normal(jump)))
			s.Pose.Position = s.Pose.Position.Add(drift)
		}, grip.Estimators()...)
		t.Logf("jumps of %v m: %.1f", jump, got)
		for i, e := range grip.Estimators() {
			if !isWithin(got[0], got[i]) {
				t.Errorf("jumps of %v m: the error is %.1f%%, and %s's is %.1f%%", jump, got[0], e, got[i])
			}
		}
	}
}

// The filter takes its first two points on trust, so an old outlier is as much a danger as a new one.
func TestAnOutlierOfAnyAgeIsSurvived(t *testing.T) {
	for stray := range 14 {
		for _, size := range []float64{0.05, 0.2} {
			got := walkerErrors(60, 0.0003, func(d *arm.Dice, s *grip.Sample, age int) {
				if age == stray {
					s.Pose.Position = s.Pose.Position.AddScaled(anyVector(d, 1).Unit(), size)
				}
			}, grip.Heft)
			if !isWithin(got[0], spread(5, 12)) {
				t.Errorf("%v m off, %d frames back: the error is %.1f%%", size, stray, got[0])
			}
		}
	}
}

func TestSamplesNeedNoRotation(t *testing.T) {
	r := grip.Release{Offset: geom.V(0, 0.1, 0)}
	for frame := range 20 {
		time := float64(frame) / 90
		r.Hand.Add(grip.Sample{Time: time, Pose: geom.Pose{Position: geom.V(3*time, 0, 0)}})
	}
	for _, e := range grip.Estimators() {
		l := r.Launch(&grip.Profile{Estimator: e, Lead: 0.03})
		near(t, string(e), l.Velocity, geom.V(3, 0, 0), 1e-9)
		near(t, "its spin and place", l.Spin.Add(l.Centre), geom.Vec3{}, 1e-9)
	}
}

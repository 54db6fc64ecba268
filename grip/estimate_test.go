package grip_test

import (
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/lab/arm"
)

// follow returns a history of some frames of a path, the last at time 0.
func follow(rate float64, frames int, path func(time float64) geom.Pose) *grip.History {
	h := new(grip.History)
	for age := frames - 1; age >= 0; age-- {
		time := -float64(age) / rate
		h.Add(grip.Sample{Time: time, Pose: path(time)})
	}
	return h
}

// alongX returns the path of a hand that stays on the X axis.
func alongX(x func(time float64) float64) func(float64) geom.Pose {
	return func(time float64) geom.Pose { return geom.At(geom.V(x(time), 1, 0)) }
}

func anyVector(d *arm.Dice, size float64) geom.Vec3 {
	return geom.V(d.Between(-size, size), d.Between(-size, size), d.Between(-size, size))
}

func anyPose(d *arm.Dice) geom.Pose {
	return geom.Pose{Position: anyVector(d, 5), Rotation: geom.QuatFromRotationVector(anyVector(d, 2))}
}

func near(t *testing.T, what string, got, want geom.Vec3, within float64) {
	t.Helper()
	if !(got.Dist(want) <= within) {
		t.Fatalf("%s is %v, want %v within %g", what, got, want, within)
	}
}

func TestSteadyMotionIsExact(t *testing.T) {
	dice := arm.NewDice(1)
	for trial := range 400 {
		start, velocity, spin := anyPose(dice), anyVector(dice, 12), anyVector(dice, 30)
		rate, frames := dice.Between(30, 240), 2+trial%40
		var acceleration geom.Vec3
		if frames > 3 && trial%3 > 0 {
			acceleration = anyVector(dice, 80)
		}
		m := follow(rate, frames, func(time float64) geom.Pose {
			return geom.Pose{
				Position: start.Position.AddScaled(velocity, time).AddScaled(acceleration, time*time/2),
				Rotation: start.Rotation.Turned(spin.Scale(time)),
			}
		}).Estimate()
		near(t, "velocity", m.Velocity, velocity, 1e-7)
		near(t, "spin", m.Spin, spin, 1e-7)
	}
}

func TestCircleLeavesOnItsTangent(t *testing.T) {
	const radius, spin = 0.6, 12.0
	for _, rate := range []float64{60, 72, 90, 120} {
		m := follow(rate, 30, func(time float64) geom.Pose {
			return geom.At(geom.V(math.Cos(spin*time), math.Sin(spin*time), 0).Scale(radius))
		}).Estimate()
		near(t, "velocity", m.Velocity, geom.V(0, radius*spin, 0), 0.015*radius*spin)
	}
}

func TestNoFitReachesAcrossAKink(t *testing.T) {
	const rate = 90.0
	for _, speeds := range [][2]float64{{0, 6}, {6, 0}, {5, -3}, {1, 8}} {
		for since := 1.0; since < 12; since++ {
			for _, decimals := range []float64{1e15, 1e6} { // a script may round what it writes
				m := follow(rate, 32, alongX(func(time float64) float64 {
					time += since / rate
					return math.Round(decimals*(speeds[0]*min(time, 0)+speeds[1]*max(time, 0))) / decimals
				})).Estimate()
				near(t, "velocity", m.Velocity, geom.V(speeds[1], 0, 0), 1e-3)
			}
		}
	}
}

func TestAStepOfTheTrackerIsNoThrow(t *testing.T) {
	dice := arm.NewDice(2)
	for _, size := range []float64{0.4, 3, 1000} {
		for _, noise := range []float64{0, 0.0003} {
			for since := range 12 {
				m := follow(90, 32, func(time float64) geom.Pose {
					if time > -(float64(since)+0.5)/90 {
						return dice.Shake(geom.At(geom.V(size, 1, 0)), noise)
					}
					return dice.Shake(geom.At(geom.V(0, 1, 0)), noise)
				}).Estimate()
				near(t, "velocity", m.Velocity, geom.Vec3{}, 0.2)
			}
		}
	}
}

func TestAStillNoisyHandDrops(t *testing.T) {
	dice := arm.NewDice(3)
	for range 500 {
		m := follow(72, 32, func(float64) geom.Pose { return dice.Shake(geom.At(geom.Vec3{}), 0.001) }).Estimate()
		near(t, "velocity", m.Velocity, geom.Vec3{}, 0.25)
	}
}

// The estimate for rough paths uses the last steps as they are, and must not bring an outlier back in.
func TestAGlitchDoesNotTurnASlowReleaseIntoAThrow(t *testing.T) {
	dice := arm.NewDice(8)
	for _, speed := range []float64{0, 0.3, 1} {
		var errors []float64
		for trial := range 400 {
			glitch := -float64(trial%4) / 90
			m := follow(90, 32, func(time float64) geom.Pose {
				pose := dice.Shake(geom.At(geom.V(speed*time, 0.5*speed*time*time, 0)), 0.0003)
				if time == glitch {
					pose.Position = pose.Position.AddScaled(anyVector(dice, 1).Unit(), 0.03)
				}
				return pose
			}).Estimate()
			errors = append(errors, m.Velocity.Dist(geom.V(speed, 0, 0)))
		}
		if got := arm.SpreadOf(errors); !isWithin(got, spread(0.08, 0.25)) {
			t.Errorf("at %v m/s the error is %.2f m/s; the last step alone is off by up to 2.7", speed, got)
		}
	}
}

func TestNoFitReachesAcrossAGap(t *testing.T) {
	h := follow(90, 20, alongX(func(time float64) float64 { return 5 * time }))
	h.Add(grip.Sample{Time: 0.5, Pose: geom.At(geom.V(2.5, 1, 0))})
	if m := h.Estimate(); m != (grip.Motion{}) {
		t.Fatalf("the first sample after a gap moves at %v", m)
	}
	h.Add(grip.Sample{Time: 0.51, Pose: geom.At(geom.V(2.5, 1.02, 0))})
	near(t, "velocity", h.Estimate().Velocity, geom.V(0, 2, 0), 1e-9)
}

func TestAnUnevenButTrueClockIsKept(t *testing.T) {
	dice := arm.NewDice(4)
	for range 200 {
		var h grip.History
		time := 0.0
		for range 32 {
			time += dice.Between(0.008, 0.02)
			h.Add(grip.Sample{Time: time, Pose: geom.At(geom.V(4*time, -3*time*time, 0))})
		}
		near(t, "velocity", h.Estimate().Velocity, geom.V(4, -6*time, 0), 1e-8)
	}
}

func TestAClockRoundedToMillisecondsIsSnappedBack(t *testing.T) {
	velocity := geom.V(0, 4, -9)
	for _, rate := range []float64{72, 90, 120} {
		var h grip.History
		for frame := range 100 {
			time := float64(frame) / rate
			h.Add(grip.Sample{Time: math.Round(time*1000) / 1000, Pose: geom.At(velocity.Scale(time))})
			if frame > 20 {
				near(t, "velocity", h.Estimate().Velocity, velocity, 0.002*velocity.Len())
			}
		}
	}
}

func TestADeviceThatContradictsItsPosesIsIgnored(t *testing.T) {
	truth := geom.V(0, 2, -6)
	for _, claimed := range []geom.Vec3{{}, geom.V(0, 2, 6), truth.Scale(100), truth.Scale(0.8)} {
		var h grip.History
		for frame := range 20 {
			time := float64(frame) / 72
			h.Add(grip.Sample{
				Time: time, Pose: geom.At(truth.Scale(time)),
				Velocity: claimed, Spin: truth, HasVelocity: true, HasSpin: true,
			})
		}
		m := h.Estimate()
		near(t, "velocity", m.Velocity, truth, 1e-9)
		near(t, "spin", m.Spin, geom.Vec3{}, 1e-9)
	}
}

func TestEstimateTurnsWithTheWorld(t *testing.T) {
	dice := arm.NewDice(5)
	for trial := range 100 {
		h := arm.Tracker{Noise: 0.0003}.History(arm.Whip(dice), dice, trial)
		before, move := h.Estimate(), anyPose(dice)
		move.Position = move.Position.Scale(2000)
		h.Carry(geom.At(geom.Vec3{}), move)
		after := h.Estimate()
		near(t, "velocity", after.Velocity, move.Rotation.Rotate(before.Velocity), 1e-6)
		near(t, "spin", after.Spin, move.Rotation.Rotate(before.Spin), 1e-6)
	}
}

func TestAnyHistoryGivesAFiniteThrowWithinTheCaps(t *testing.T) {
	dice := arm.NewDice(6)
	scale := func() float64 { return math.Pow(10, math.Round(dice.Normal(1)*dice.Normal(60))) }
	for trial := range 3000 {
		var h grip.History
		time, tick, size := 0.0, scale(), scale()
		for range trial % 40 {
			time += tick * dice.Between(-0.2, 2)
			pose := geom.Pose{Position: anyVector(dice, size), Rotation: anyPose(dice).Rotation}
			h.Add(grip.Sample{Time: time, Pose: pose, Velocity: anyVector(dice, size), HasVelocity: trial%2 == 0})
		}
		m := h.Estimate().Throw(anyVector(dice, 1))
		near(t, "velocity", m.Velocity, geom.Vec3{}, grip.MaxSpeed+1e-9)
		near(t, "spin", m.Spin, geom.Vec3{}, grip.MaxSpin+1e-9)
	}
}

func TestEstimateDoesNotAllocate(t *testing.T) {
	dice := arm.NewDice(7)
	h := arm.Tracker{Noise: 0.0003, Outlier: 0.03}.History(arm.Straight(dice), dice, 2)
	if n := testing.AllocsPerRun(10, func() { h.Estimate() }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

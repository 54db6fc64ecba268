package grip_test

import (
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/lab/arm"
)

// At an even acceleration, a mean over some seconds is the velocity of half that time ago.
func TestEachToolkitLagsByHalfItsWindow(t *testing.T) {
	for _, c := range []struct {
		estimator    grip.Estimator
		rate, frames float64
	}{
		{grip.VRExpansion, 100, 1}, {grip.Godot, 100, 5}, {grip.SteamVR, 100, 2.2}, {grip.SteamVRAdvanced, 100, 1}, {grip.Runtime, 100, 0},
		{grip.UltimateXR, 100, 16}, {grip.UltimateXR, 72, 11}, {grip.Unity, 100, 20}, {grip.Unity, 72, 20}, {grip.Unity, 60, 17}, {grip.Meta, 100, 9},
	} {
		h := follow(c.rate, 32, func(time float64) geom.Pose {
			way := 10*time + 10*time*time
			return geom.Pose{Position: geom.V(way, 0, 0), Rotation: geom.AxisAngle(geom.V(0, 1, 0), way)}
		})
		for _, lead := range []float64{0, 0.025} {
			m, want := c.estimator.Estimate(h, lead), 10-20*(lead+c.frames/c.rate/2)
			near(t, string(c.estimator), m.Velocity, geom.V(want, 0, 0), 1e-9)
			near(t, "its spin", m.Spin, geom.V(0, want, 0), 1e-9)
		}
	}
}

func TestSteamVRsShortEstimateHasALongerWindowForSpin(t *testing.T) {
	m := grip.SteamVRShort.Estimate(follow(100, 32, func(time float64) geom.Pose {
		return geom.Pose{Position: geom.V(10*time*time, 0, 0), Rotation: geom.AxisAngle(geom.V(0, 1, 0), 10*time*time)}
	}), 0)
	near(t, "velocity", m.Velocity, geom.V(-20*0.025, 0, 0), 1e-9)
	near(t, "spin", m.Spin, geom.V(0, -20*0.055, 0), 1e-9)
}

// The poses stand still here, so the result can come only from the runtime's figures.
func TestTheRuntimesRulesTakeItsOwnFigures(t *testing.T) {
	var r grip.Release
	for i, speed := range []float64{30, 1, 1, 1, 1, 1, 6, 9, 8, 5, 3} { // the first is 10 frames before the last
		r.Hand.Add(grip.Sample{
			Time: float64(i) / 100, Pose: geom.At(geom.Vec3{}), Velocity: geom.V(speed, 0, 0), Spin: geom.V(0, speed, 0), HasVelocity: true, HasSpin: true,
		})
	}
	for e, want := range map[grip.Estimator]float64{
		grip.Runtime: 3, grip.SteamVR: 5.3, grip.SteamVRShipped: 5.3, grip.SteamVRAdvanced: 7.5, grip.SteamVRAdvancedShipped: 7.5, grip.SteamVRShortShipped: 0,
	} {
		l := r.Launch(&grip.Profile{Estimator: e})
		near(t, string(e), l.Velocity, geom.V(want*e.Gain(), 0, 0), 1e-9)
		near(t, "its spin", l.Spin, geom.V(0, want, 0), 1e-9)
	}
}

func TestSteamVRsAdvancedEstimateLooksBackTenFrames(t *testing.T) {
	h := follow(100, 32, alongX(func(time float64) float64 { return 5*time - 10*time*time }))
	near(t, "velocity", grip.SteamVRAdvanced.Estimate(h, 0).Velocity, geom.V(5+20*0.095, 0, 0), 1e-9)
}

// unevenPath has ten samples of a rough path, at uneven times.
func unevenPath(dice *arm.Dice) (h *grip.History, velocity func(older, newer int) geom.Vec3) {
	h = new(grip.History)
	for i := range 10 {
		h.Add(grip.Sample{Time: float64(i)/90 + dice.Between(0, 0.004), Pose: geom.At(anyVector(dice, 0.1))})
	}
	s := h.Samples(nil)
	return h, func(older, newer int) geom.Vec3 {
		return s[newer].Pose.Position.Sub(s[older].Pose.Position).Scale(1 / (s[newer].Time - s[older].Time))
	}
}

func TestGodotDividesTheWholeWayByTheWholeTime(t *testing.T) {
	h, velocity := unevenPath(arm.NewDice(1))
	near(t, "velocity", grip.Godot.Estimate(h, 0).Velocity, velocity(4, 9), 1e-9)
}

func TestMetaScoresPairsBySquaredDistance(t *testing.T) {
	dice := arm.NewDice(2)
	for range 20 {
		h, velocity := unevenPath(dice)
		var all []geom.Vec3
		for newer := range 10 {
			for older := range newer {
				all = append(all, velocity(older, newer))
			}
		}
		best, least := geom.Vec3{}, math.Inf(1)
		for _, v := range all {
			score := 0.0
			for _, other := range all {
				score += v.Sub(other).LenSq()
			}
			if score < least {
				best, least = v, score
			}
		}
		near(t, "velocity", grip.Meta.Estimate(h, 0).Velocity, best, 1e-9)
	}
}

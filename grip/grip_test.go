package grip_test

import (
	"bytes"
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/codec/stored"
	"github.com/heftsim/heft/internal/lab/arm"
)

func TestARodSwungByTheWristLeavesAtItsCentresSpeed(t *testing.T) {
	hand := func(time float64) geom.Pose {
		return geom.Pose{Position: geom.V(0, 1, 0), Rotation: geom.AxisAngle(geom.V(0, 1, 0), 10*time)}
	}
	m := follow(90, 30, hand).Estimate().Throw(geom.V(0.5, 0, 0))
	near(t, "velocity", m.Velocity, geom.V(0, 0, -5), 1e-9)
	near(t, "spin", m.Spin, geom.V(0, 10, 0), 1e-9)
}

func TestCapsKeepTheDirection(t *testing.T) {
	m := grip.Motion{Velocity: geom.V(30, 0, -40), Spin: geom.V(0, 100, 0)}.Throw(geom.Vec3{})
	near(t, "velocity", m.Velocity, geom.V(15, 0, -20), 1e-12)
	near(t, "spin", m.Spin, geom.V(0, geom.Radians(3600), 0), 1e-12)

	m = grip.Motion{Spin: geom.V(0, 1000, 0)}.Throw(geom.V(0.1, 0, 0))
	near(t, "the velocity from a capped spin", m.Velocity, geom.V(0, 0, -0.1*grip.MaxSpin), 1e-12)
}

func TestHistoryIgnoresBadSamples(t *testing.T) {
	h := follow(90, 5, alongX(func(time float64) float64 { return 3 * time }))
	still := geom.At(geom.Vec3{})
	for _, s := range []grip.Sample{
		{Time: 0, Pose: still},
		{Time: -1, Pose: still},
		{Time: math.NaN(), Pose: still},
		{Time: 1, Pose: geom.At(geom.V(math.Inf(1), 0, 0))},
		{Time: 1, Pose: still, Spin: geom.V(math.NaN(), 0, 0), HasSpin: true},
	} {
		if h.Add(s); h.Len() != 5 {
			t.Fatalf("%+v was kept", s)
		}
	}
	near(t, "velocity", h.Estimate().Velocity, geom.V(3, 0, 0), 1e-9)
	if h.Reset(); h.Len() != 0 || h.Estimate() != (grip.Motion{}) {
		t.Error("Reset left samples behind")
	}
}

func TestATeleportAddsNoVelocity(t *testing.T) {
	hand := alongX(func(time float64) float64 { return 2 * time })
	h := follow(90, 10, hand)
	space := geom.Pose{Position: geom.V(10, 0, 0), Rotation: geom.AxisAngle(geom.V(0, 1, 0), math.Pi/2)}
	h.Carry(geom.At(geom.Vec3{}), space)
	h.Add(grip.Sample{Time: 1.0 / 90, Pose: space.Mul(hand(1.0 / 90))})
	m := h.Estimate()
	near(t, "velocity", m.Velocity, geom.V(0, 0, -2), 1e-9)
	near(t, "spin", m.Spin, geom.Vec3{}, 1e-9)
}

func TestARestoredHistoryIsTheSame(t *testing.T) {
	dice := arm.NewDice(2)
	h := arm.Tracker{Noise: 0.0003, Device: true, Lag: 1}.History(arm.Whip(dice), dice, 0)
	saved, err := stored.EncodeHistory(h)
	if err != nil {
		t.Fatal(err)
	}
	var restored grip.History
	if err := stored.DecodeHistory(&restored, saved); err != nil {
		t.Fatal(err)
	}
	again, err := stored.EncodeHistory(&restored)
	if err != nil || !bytes.Equal(again, saved) || restored.Estimate() != h.Estimate() {
		t.Errorf("the restored history differs (%v)", err)
	}
	for _, damaged := range [][]byte{saved[:len(saved)-1], bytes.Repeat(saved[:len(saved)/h.Len()], 2), bytes.Repeat([]byte{0xff}, len(saved))} {
		if stored.DecodeHistory(&restored, damaged) == nil || restored.Estimate() != h.Estimate() {
			t.Error("damaged bytes were taken")
		}
	}
}

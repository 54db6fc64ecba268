package xrinput_test

import (
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

func turning(time float64) geom.Pose {
	return geom.Pose{Position: geom.V(2*time, 1, 0), Rotation: turn(zAxis, 500*time)}
}

func TestPosesMoveEvenlyAndButtonsWaitForTheirFrame(t *testing.T) {
	frames := script(10, 2, turning)
	for i := range frames {
		right := &frames[i].Hands[xrinput.Right]
		right.Grip, right.Aim, right.HasAim = float64(1-i), turning(frames[i].Time+1), true
		frames[i].Origin, frames[i].Event = geom.At(geom.V(0, 0, frames[i].Time)), xrinput.FocusGained
	}
	a, b := &frames[0], &frames[1]
	for _, time := range []float64{0.001, 0.03, 0.0999} {
		f := xrinput.Interpolate(a, b, time)
		right := f.Hands[xrinput.Right]
		samePose(t, "the hand", right.Pose, turning(time), 1e-12)
		samePose(t, "the aim", right.AimPose(), turning(time+1), 1e-12)
		samePose(t, "the origin", f.PlaySpace(), geom.At(geom.V(0, 0, time)), 1e-12)
		if f.Time != time || right.Grip != 1 || f.Event != xrinput.NoEvent {
			t.Errorf("at %v the frame is %+v", time, f)
		}
	}
	if xrinput.Interpolate(a, b, -1) != *a || xrinput.Interpolate(a, b, 0.1) != *b {
		t.Error("the ends are not the frames themselves")
	}
}

func TestNothingGlidesWhereItDidNotMove(t *testing.T) {
	for name, change := range map[string]func(a, b *xrinput.Frame){
		"lost":     func(_, b *xrinput.Frame) { b.Hands[xrinput.Right].Tracked = false },
		"found":    func(a, _ *xrinput.Frame) { a.Hands[xrinput.Right].Tracked = false },
		"jump":     func(_, b *xrinput.Frame) { b.Hands[xrinput.Right].Jumped = true },
		"recenter": func(_, b *xrinput.Frame) { b.Event = xrinput.Recenter },
		"teleport": func(_, b *xrinput.Frame) { b.Origin.Position.X = 10 },
	} {
		frames := script(10, 2, turning)
		change(&frames[0], &frames[1])
		f := xrinput.Interpolate(&frames[0], &frames[1], 0.05)
		samePose(t, name+": the hand", f.PlaySpace().Mul(f.Hands[xrinput.Right].Pose), turning(0), 0)
	}
}

func TestATeleportIsOverHalfAMetreOrFifteenDegrees(t *testing.T) {
	from := geom.Pose{Position: geom.V(0.1, 0, 7), Rotation: turn(yAxis, 33)}
	for _, c := range []struct {
		metres, degrees float64
		want            bool
	}{{0, 0, false}, {0.5, 15, false}, {0.501, 0, true}, {0, 15.1, true}, {0, -180, true}} {
		to := from.Mul(geom.Pose{Position: geom.V(c.metres, 0, 0), Rotation: turn(yAxis, c.degrees)})
		if xrinput.IsTeleport(from, to) != c.want {
			t.Errorf("%+v", c)
		}
	}
}

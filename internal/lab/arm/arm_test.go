package arm_test

import (
	"errors"
	"io"
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/lab/arm"
	"github.com/heftsim/heft/xrinput"
)

func TestOneLinkHasTheClosedForm(t *testing.T) {
	const length, duration = 0.6, 0.4
	throw := arm.Throw{Shoulder: geom.V(0, 1.5, 0), Heading: math.Pi / 2, Links: []arm.Link{{Length: length, Sweep: math.Pi, Duration: duration}}}
	spin := 15.0 / 8 * math.Pi / duration // a minimum-jerk move peaks at 15/8 of its mean
	for _, c := range []struct {
		time                     float64
		position, velocity, spin geom.Vec3
	}{
		{-1, geom.V(0, 1.5-length, 0), geom.Vec3{}, geom.Vec3{}},
		{duration / 2, geom.V(-length, 1.5, 0), geom.V(0, length*spin, 0), geom.V(0, 0, -spin)},
		{1, geom.V(0, 1.5+length, 0), geom.Vec3{}, geom.Vec3{}},
	} {
		s := throw.At(c.time)
		along := c.position.Sub(throw.Shoulder).Unit()
		if s.Pose.Position.Dist(c.position)+s.Velocity.Dist(c.velocity)+s.Spin.Dist(c.spin)+s.Pose.Forward().Dist(along) > 1e-12 {
			t.Errorf("got %+v, want %+v", s, c)
		}
	}
}

func TestTheTrueMotionIsTheSlopeOfThePoses(t *testing.T) {
	const h = 1e-6
	dice := arm.NewDice(1)
	for trial := range 600 {
		throw := arm.Styles()[trial%len(arm.Styles())].Throw(dice)
		time := dice.Between(-0.05, throw.Duration()+0.05)
		s, a, b := throw.At(time), throw.At(time-h).Pose, throw.At(time+h).Pose
		velocity, spin := b.Position.Sub(a.Position).Scale(0.5/h), a.Rotation.TurnTo(b.Rotation).Scale(0.5/h)
		if s.Velocity.Dist(velocity) > 1e-6 || s.Spin.Dist(spin) > 1e-6 {
			t.Fatalf("got %+v, want %v and %v", s, velocity, spin)
		}
		if speed := throw.At(throw.Release).Velocity.Len(); speed < 1.5 || speed > 15 {
			t.Fatalf("%+v leaves at %v m/s", throw, speed)
		}
	}
}

func TestNoiseHasItsDeviation(t *testing.T) {
	const trials, noise = 10_000, 0.001
	dice := arm.NewDice(2)
	var mean geom.Vec3
	var squares, turns float64
	for range trials {
		p := dice.Shake(geom.At(geom.Vec3{}), noise)
		mean = mean.AddScaled(p.Position, 1.0/trials)
		squares += p.Position.LenSq() / (3 * trials)
		turns += p.Rotation.RotationVector().LenSq() / (3 * trials)
	}
	if mean.Len() > 0.04*noise || math.Abs(math.Sqrt(squares)/noise-1) > 0.02 || math.Abs(math.Sqrt(turns)/(10*noise)-1) > 0.02 {
		t.Errorf("the mean is %v, and the deviations %v m and %v rad", mean, math.Sqrt(squares), math.Sqrt(turns))
	}
}

func TestTheSampleIsCleanAndSaysThatItIsSynthetic(t *testing.T) {
	r, err := arm.OpenSample(xrinput.Options{})
	direct := arm.Sample()
	for err == nil {
		var got xrinput.Frame
		got, err = r.Next()
		if want, wantErr := direct.Next(); got != want || !errors.Is(err, wantErr) {
			t.Fatalf("got %+v (%v), want %+v (%v)", got, err, want, wantErr)
		}
	}
	if !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	if report := r.Report(); report.Device != "synthetic arm model" || report.Left.Grips != 3 || report.Right.Grips != 3 || len(report.Warnings) > 0 {
		t.Errorf("the report is %+v", report)
	}
}

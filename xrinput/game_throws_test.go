package xrinput_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

// gameThrows lists each throw velocity of a log as "frame hand velocity".
func (l log) gameThrows() string {
	var found []string
	for i, f := range l.frames {
		for hand, c := range f.Hands {
			if v := c.ThrowVelocity; c.HasThrowVelocity {
				found = append(found, fmt.Sprintf("%d %v %.3f", i, xrinput.Hand(hand), v.Add(geom.V(1e-9, 1e-9, 1e-9)).Array()))
			}
		}
	}
	return strings.Join(found, "; ")
}

func TestAGamesThrowVelocityIsReadOnceAndConverted(t *testing.T) {
	unreal := xrinput.Options{Axes: xrinput.Unreal, LengthUnit: xrinput.Centimetres, TimeUnit: xrinput.Seconds}
	mapped := unreal
	mapped.Mapping, _ = xrinput.ReadMapping(strings.NewReader("right.throw_velocity: [a, b, c]"), "mapping")
	table := func(names, before, after string) string {
		return "time,right_x,right_y,right_z," + names + "\n0,30,20,100," + before + "\n0.01,30,20,100,600,100,300\n0.02,30,20,100," + after + "\n"
	}
	const right = `"right":{"position":[0,1,0]`
	for name, c := range map[string]struct {
		text    string
		options xrinput.Options
	}{
		"empty between":    {table("right_throw_velocity_x,right_throw_velocity_y,right_throw_velocity_z", ",,", ",,"), unreal},
		"zeros, then kept": {table("ReleaseVelX,ReleaseVelY,ReleaseVelZ", "0,0,0", "600,100,300"), unreal},
		"mapped":           {table("a,b,c", "NA,NA,NA", "0,0,0"), mapped},
		"a row of its own": {"time,right_x,right_y,right_z,LaunchVelocityX,LaunchVelocityY,LaunchVelocityZ\n" +
			"0,30,20,100,,,\n0.007,,,,600,100,300\n0.01,30,20,100,,,\n0.02,30,20,100,,,\n0.03,30,20,100,,,\n0.04,30,20,100,,,\n0.05,30,20,100,,,\n", unreal},
		"then lost":       {text: header + `{"t":0,` + right + "}}\n" + `{"t":0.01,` + right + `,"throw_velocity":[1,3,-6]}}` + "\n" + `{"t":0.02}`},
		"a repeated time": {text: header + `{"t":0,` + right + "}}\n" + `{"t":0,` + right + `,"throw_velocity":[1,3,-6]}}` + "\n" + `{"t":0.01,` + right + "}}"},
		"aligned, in a turned play space": {header + `{"t":0,"origin":{"rotation":[0,1,0,0]},"head":{"position":[0,1.6,0]}}` + "\n" +
			`{"t":0.01,` + right + `,"throw_velocity":[-1,3,6]}}`, xrinput.Options{Align: true}},
	} {
		t.Run(name, func(t *testing.T) {
			const want = "1 right [1.000 3.000 -6.000]"
			l := parse(c.text, c.options).must(t)
			if got := l.gameThrows(); got != want || l.frames[1].Hands[xrinput.Right].HasVelocity {
				t.Fatalf("got %q, want %q and no velocity of the device", got, want)
			}
			var lines, cells bytes.Buffer
			for _, w := range []interface{ Write(*xrinput.Frame) error }{xrinput.NewWriter(&lines, ""), xrinput.NewCSVWriter(&cells, "")} {
				for i := range l.frames {
					if err := w.Write(&l.frames[i]); err != nil {
						t.Fatal(err)
					}
				}
			}
			for _, written := range []string{lines.String(), cells.String()} {
				if got := parse(written, xrinput.Options{}).must(t).gameThrows(); got != want {
					t.Errorf("got %q back from\n%s", got, written)
				}
			}
		})
	}
}

func TestCoordinatesGiveBackTheLogsOwnNumbers(t *testing.T) {
	const text = "time,head_x,head_y,head_z,head_qx,head_qy,head_qz,head_qw,head_vel_x,head_vel_y,head_vel_z,head_spin_x,head_spin_y,head_spin_z\n" +
		"500,120,150,170,0.1,0.3,0.3,0.9,1,2,3,4,5,6\n510,120,150,170,0.1,0.3,0.3,0.9,1,2,3,4,5,6\n"
	for _, axes := range []xrinput.Axes{xrinput.OpenXR, xrinput.Unity, xrinput.Unreal, xrinput.ROS} {
		r, err := xrinput.NewReader(strings.NewReader(text), "log", xrinput.Options{
			Axes: axes, LengthUnit: xrinput.Centimetres, TimeUnit: xrinput.Milliseconds, AngleUnit: xrinput.Radians, Align: true, Floor: new(-0.4),
		})
		f := drain(r, err).must(t).frames[0]
		c, head, turn := r.Coordinates(), f.Origin.Apply(f.Head.Pose.Position), f.Origin.Rotation
		for what, pair := range map[string][2]geom.Vec3{
			"point":      {c.PointToLog(head), geom.V(120, 150, 170)},
			"point back": {c.PointFromLog(geom.V(120, 150, 170)), head},
			"velocity":   {c.VectorToLog(turn.Rotate(f.Head.Velocity)), geom.V(1, 2, 3)},
			"spin":       {c.SpinToLog(turn.Rotate(f.Head.Spin)), geom.V(4, 5, 6)},
			"zero value": {xrinput.Coordinates{}.PointToLog(head), head},
		} {
			if pair[0].Dist(pair[1]) > 1e-9 {
				t.Errorf("%s: %s is %v, want %v", axes, what, pair[0], pair[1])
			}
		}
		if r.Timestamp() != 510 {
			t.Errorf("the last timestamp is %v, want 510", r.Timestamp())
		}
	}
}

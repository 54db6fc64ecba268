package xrinput_test

import (
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/lab/arm"
	"github.com/heftsim/heft/xrinput"
)

// fastestMove returns the time of the frame that ends the right hand's fastest move, and its speed.
func fastestMove(frames []xrinput.Frame) (time, speed float64) {
	for i, f := range frames[1:] {
		if s := f.Hands[xrinput.Right].Pose.Position.Dist(frames[i].Hands[xrinput.Right].Pose.Position) / (f.Time - frames[i].Time); s > speed {
			time, speed = f.Time, s
		}
	}
	return time, speed
}

func TestPeaksOpenAtTheFrameThatEndsTheFastestMove(t *testing.T) {
	dice := arm.NewDice(1)
	for trial := range 120 {
		rate := rates[trial%4]
		l := parse(asCatalogue(script(rate, int(1.5*rate), shaken(dice, swinging(arm.Whip(dice))))), xrinput.Options{}).must(t)
		time, speed := fastestMove(l.frames)
		got := l.releases(xrinput.Right)
		if len(got) != 1 || got[0].opened != time || time-got[0].closed < 0.4 || math.Abs(got[0].Velocity.Len()/speed-1) > 0.2 {
			t.Fatalf("trial %d: the releases are %+v, want one at %v s and near %.1f m/s", trial, got, time, speed)
		}
	}
}

func TestAFaultInASwingDoesNotCostTheThrow(t *testing.T) {
	for name, spoil := range map[string]func(hands []*xrinput.Controller){
		"a lost frame": func(hands []*xrinput.Controller) { lose(hands[:1]) },
		"a jump":       func(hands []*xrinput.Controller) { move(hands, geom.V(0, 0, 0.3)) },
		"a repeated frame, and no catching up": func(hands []*xrinput.Controller) {
			for i := len(hands) - 1; i > 0; i-- {
				hands[i].Pose = hands[i-1].Pose
			}
		},
	} {
		for at := 71; at < 78; at++ {
			frames := script(75, 150, strokes([2]float64{1, 14}))
			spoil(rightHands(frames)[at:])
			got := parse(asCatalogue(frames), xrinput.Options{}).must(t).releases(xrinput.Right)
			if len(got) != 1 || math.Abs(got[0].Velocity.Len()-14) > 1.5 {
				t.Errorf("%s at frame %d: the releases are %+v, want one at about 14 m/s", name, at, got)
			}
		}
	}
}

// strokes returns a path that goes to and fro. Each stroke is a time and a top speed, and takes 0.2 s.
func strokes(all ...[2]float64) func(float64) geom.Pose {
	return func(time float64) geom.Pose {
		x := 0.0
		for _, stroke := range all {
			x += stroke[1] * 0.2 / math.Pi * math.Sin(math.Pi*geom.Clamp((time-stroke[0])/0.2, -0.5, 0.5))
		}
		return geom.At(geom.V(x, 1.4, -0.2))
	}
}

func TestWhatCountsAsASwing(t *testing.T) {
	for name, c := range map[string]struct {
		path func(float64) geom.Pose
		want []float64
	}{
		"too slow":                   {strokes([2]float64{1, 2.9}), nil},
		"just fast enough":           {strokes([2]float64{1, 3.1}), []float64{1}},
		"wind-up and follow-through": {strokes([2]float64{0.6, -4}, [2]float64{1, 9}, [2]float64{1.2, -5}), []float64{1}},
		"one after another":          {strokes([2]float64{0.5, 6}, [2]float64{0.9, -5}, [2]float64{1.3, 6}), []float64{0.5, 0.9, 1.3}},
		"at the very start":          {strokes([2]float64{0.02, 6}), []float64{0.02}},
		"at the very end":            {strokes([2]float64{2, 6}), []float64{2}},
	} {
		got := parse(asCatalogue(script(90, 180, c.path)), xrinput.Options{}).must(t).releases(xrinput.Right)
		if len(got) != len(c.want) {
			t.Fatalf("%s: the releases are %+v, want them at %v", name, got, c.want)
		}
		for i, want := range c.want {
			if math.Abs(got[i].opened-want) > 0.012 {
				t.Errorf("%s: a release is at %v, want %v", name, got[i].opened, want)
			}
		}
	}
}

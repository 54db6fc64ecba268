package tune

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/lab"
	"github.com/heftsim/heft/internal/lab/arm"
	"github.com/heftsim/heft/internal/lab/tune/practice"
	"github.com/heftsim/heft/xrinput"
)

func mixed(throws int) practice.Session { return late(throws, arm.Whip, arm.Underarm) }

// uneven has grips that start to open at a steady time, and then take from 15 to 285 ms.
func uneven() practice.Session {
	return changed(mixed(40), func(s *practice.Session) { s.Delay, s.Ramp, s.RampSpread = 0.08, 0.15, 0.9 })
}

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, within)
	}
}

func TestAimIsZeroOnAParabolaThroughTheGoal(t *testing.T) {
	dice := arm.NewDice(1)
	for range 200 {
		from, velocity := geom.V(dice.Normal(1), dice.Normal(1), dice.Normal(1)), geom.V(dice.Normal(5), dice.Normal(5), dice.Normal(5))
		seconds, gain := dice.Between(0.2, 2), dice.Between(0.5, 2)
		point := from.AddScaled(velocity, gain*seconds).Add(geom.V(0, -9.81*seconds*seconds/2, 0))
		a := goal{point: point, gravity: 9.81}.aimOf(grip.Launch{Centre: from, Motion: grip.Motion{Velocity: velocity}})
		near(t, "the gain to hit", a.gainToHit(), gain, 1e-6)
		near(t, "long", a.long(gain), 0, 1e-6)
		near(t, "side", a.side, 0, 1e-9)
	}
}

func TestScoresAreThoseOfAWholeReplay(t *testing.T) {
	study := studyOf(t, changed(uneven(), func(s *practice.Session) { s.Throws = 10 }))
	recordings, _, _ := Tuner{study, everything, io.Discard}.Replay(t.Context(), []string{"log"})
	for _, threshold := range []float64{0, 0.4, 0.9} {
		profile := grip.Profile{Estimator: grip.Heft, Gain: 1.2, Lead: 0.023, GripOpens: threshold}
		study.Options.Profile = &profile
		results, err := study.Run(t.Context(), []string{"log"}, []grip.Estimator{grip.Heft}, io.Discard)
		if err != nil || len(results.Logs[0].Throws) != 10 {
			t.Fatal(err, results)
		}
		for i, throw := range recordings[0].Throws {
			score, err := (&attempt{Throw: throw}).score(profile)
			if err != nil {
				t.Fatal(err)
			}
			near(t, "a miss", missOf(score), missOf(results.Logs[0].Measures[i][0].Score), 1e-3)
		}
	}
}

func TestUnevenGripsRaiseTheThreshold(t *testing.T) {
	r := tuned(t, studyOf(t, uneven()), everything)
	if r.Verdict != Helps || r.Settings.Threshold.Status != Fitted || r.Profile.GripOpens < 0.8 {
		t.Errorf("got %+v", r)
	}
	near(t, "the gain", r.Profile.Gain, 1.25, 0.05)
	// The grips start to open 20 ms late, and in the mean take 150 ms.
	near(t, "the lead", r.Profile.Lead, 0.02+0.15*(1-r.Profile.GripOpens), 0.008)
}

func TestAThresholdThatDropsHoldsIsRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("it tunes twice")
	}
	study := studyOf(t, uneven())
	study.Open = func(name string, options xrinput.Options) (*xrinput.Reader, error) {
		log, err := uneven().Open(name, options)
		if err != nil {
			return nil, err
		}
		var text bytes.Buffer
		w := xrinput.NewWriter(&text, arm.SampleDevice)
		for f, err := log.Next(); err == nil; f, err = log.Next() {
			if w.Trial = log.Trial(); 0.3 < f.Time && f.Time < 0.35 { // the grip slackens in the first wind-up
				f.Hands[xrinput.Right].Grip = 0.62
			}
			if err := w.Write(&f); err != nil {
				return nil, err
			}
		}
		return xrinput.NewReader(&text, name, options)
	}
	if r := tuned(t, study, everything); r.Profile.GripOpens != 0 || !strings.Contains(r.Settings.Threshold.Why, "drops") {
		t.Errorf("got %+v", r)
	}
}

func TestTheThresholdDoesTheWorkOfAFixedLead(t *testing.T) {
	r := tuned(t, studyOf(t, changed(mixed(30), func(s *practice.Session) { s.Ramp = 0.2 })), Settings{Gain: true, Threshold: true})
	near(t, "the threshold", r.Profile.GripOpens, 0.8, 0.051) // 40 ms is a fifth of the ramp
	if r.Profile.Lead != 0 || r.Settings.Lead.Status != Fixed {
		t.Errorf("the lead is %+v", r.Settings.Lead)
	}
}

func TestDragIsMadeUpFor(t *testing.T) {
	study := studyOf(t, mixed(30))
	study.Scene = sceneOf(t, "air.yaml", ", linear_damping: 0.4")
	r := tuned(t, study, everything)
	if r.Profile.Gain < 1.33 {
		t.Errorf("the gain is %v, which is no more than without drag", r.Profile.Gain)
	}
	near(t, "how far they go long", *r.Written.Along, 0, 0.15)
}

// pushes is a study of one straight push, whose hand is fastest at the release that is meant. The
// throws are 20% too slow for their one target, and the frame that shows the open grip is 40 ms late.
func pushes(t *testing.T, throws int, seed uint64) *lab.Study {
	t.Helper()
	const rate, seconds, length, gain, late = 90, 0.35, 1.0, 1.25, 0.04
	from := geom.V(0, 1.2, 0)
	way := func(elevation float64) geom.Vec3 { return geom.V(0, math.Sin(elevation), -math.Cos(elevation)) }
	at, velocity := from.AddScaled(way(0.5), length/2), way(0.5).Scale(gain*2*length/seconds)
	flight := (velocity.Y + math.Sqrt(velocity.Y*velocity.Y+2*9.81*(at.Y-0.04))) / 9.81
	study := &lab.Study{Scene: sceneOf(t, "practice.yaml", ""), Target: &geom.Vec3{Z: at.Z + velocity.Z*flight}}
	study.Open = func(name string, options xrinput.Options) (*xrinput.Reader, error) {
		var text bytes.Buffer
		w, dice := xrinput.NewWriter(&text, arm.SampleDevice), arm.NewDice(seed)
		for throw := range throws {
			w.Trial = strconv.Itoa(throw + 1)
			along, own, start := way(0.5+dice.Normal(0.03)), seconds*(1+dice.Normal(0.03)), dice.Between(0.3, 0.4)
			for frame := range rate {
				f := xrinput.Frame{Time: float64(frame) / rate, Head: xrinput.TrackedAt(geom.At(geom.V(0, 1.6, 0)))}
				part := geom.Clamp((f.Time-start)/own, 0, 1)
				hand := &f.Hands[xrinput.Right]
				hand.Device = xrinput.TrackedAt(dice.Shake(geom.At(from.AddScaled(along, length*(part-math.Sin(2*math.Pi*part)/(2*math.Pi)))), 0.0003))
				hand.Grip = float64(count(f.Time < start+own/2+late-0.5/rate))
				if err := w.Write(&f); err != nil {
					return nil, err
				}
			}
		}
		return xrinput.NewReader(&text, name, options)
	}
	return study
}

func TestOneMotionAtOneTargetIsLetGoAtItsPeak(t *testing.T) {
	for seed, throws := range []int{MinThrows + 2, 30, 30} {
		r := tuned(t, pushes(t, throws, uint64(seed)), everything)
		if r.Verdict != Helps || r.Settings.Lead.Status != Uncertain || !strings.Contains(strings.Join(r.Notes, " "), "peak speed") {
			t.Errorf("got %+v", r)
		}
		near(t, "the gain", r.Profile.Gain, 1.25, 0.04)
		near(t, "the lead", r.Profile.Lead, 0.04, 0.005)
	}
}

func TestWhatCannotBeTunedIsLeftAndNamed(t *testing.T) {
	behind := studyOf(t, mixed(20))
	behind.Trials, behind.Target = nil, &geom.Vec3{Z: 5}
	for want, study := range map[string]*lab.Study{
		"Too few throws to tell: 9": studyOf(t, mixed(MinThrows-1)),
		"Check the targets":         behind,
		"no reason to change":       studyOf(t, changed(mixed(20), func(s *practice.Session) { s.Gain, s.Delay = 1, 0 })),
	} {
		r := tuned(t, study, everything)
		if !strings.Contains(r.Summary, want) || !reflect.DeepEqual(r.Profile, grip.Profile{Estimator: grip.Heft, Gain: 1}) {
			t.Errorf("got %q and %+v, want %q and no change", r.Summary, r.Profile, want)
		}
	}
}

func TestAnEarlyGripIsNamed(t *testing.T) {
	r := tuned(t, studyOf(t, changed(mixed(30), func(s *practice.Session) { s.Delay = -0.03 })), everything)
	if !strings.Contains(strings.Join(r.Notes, " "), "too soon") {
		t.Errorf("got %+v", r)
	}
}

func TestNoThrowIsInItsOwnFit(t *testing.T) {
	attempts := make([]*attempt, 23)
	for i := range attempts {
		attempts[i] = &attempt{}
	}
	for i, a := range attempts {
		rest := without(attempts, foldOf(i))
		for _, other := range rest {
			if other == a {
				t.Errorf("throw %d is in its own fit", i)
			}
		}
		near(t, "the size of a fit", float64(len(rest)), 18.5, 0.5)
	}
}

func TestChanceSeldomHelps(t *testing.T) {
	dice, helped := arm.NewDice(1), 0
	for range 2000 {
		var before, after []*lab.Score
		for range 20 {
			before, after = append(before, &lab.Score{Error: dice.Between(0, 1)}), append(after, &lab.Score{Error: dice.Between(0, 1)})
		}
		helped += count(compare(before, after).helps())
	}
	near(t, "the part that helps", float64(helped)/2000, 0.025, 0.01)
}

func TestAnInterruptEndsTuning(t *testing.T) {
	tuner := Tuner{studyOf(t, mixed(MinThrows)), everything, io.Discard}
	recordings, _, _ := tuner.Replay(t.Context(), []string{"log"})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := tuner.Tune(ctx, recordings); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

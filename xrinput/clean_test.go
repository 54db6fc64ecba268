package xrinput_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/lab/arm"
	"github.com/heftsim/heft/xrinput"
)

var rates = []float64{36, 72, 90, 120}

// shaken adds a headset's noise to a path.
func shaken(dice *arm.Dice, path func(float64) geom.Pose) func(float64) geom.Pose {
	return func(time float64) geom.Pose { return dice.Shake(path(time), 0.0003) }
}

// swinging returns the path of a throw that starts after half a second.
func swinging(throw arm.Throw) func(float64) geom.Pose {
	return func(time float64) geom.Pose { return throw.At(time - 0.5).Pose }
}

func anyDirection(dice *arm.Dice) geom.Vec3 {
	return geom.V(dice.Normal(1), dice.Normal(1), dice.Normal(1)).Unit()
}

// bothWays reads frames as a script and as a recording of a person, which are cleaned by different rules.
func bothWays(t *testing.T, frames []xrinput.Frame) []log {
	t.Helper()
	return []log{parse(asHeft(t, frames), xrinput.Options{}).must(t), parse(asCatalogue(frames), xrinput.Options{}).must(t)}
}

func (l log) untouched(t *testing.T, what string, frames []xrinput.Frame) {
	t.Helper()
	for i, f := range l.frames {
		got, want := f.Hands[xrinput.Right], frames[i].Hands[xrinput.Right]
		if got.Jumped || got.Pose.Position.Dist(want.Pose.Position) > 1e-6 {
			t.Fatalf("%s, as %s: frame %d was changed: %q", what, l.Format, i, l.Warnings)
		}
	}
}

func TestTrueThrowsAreLeftAlone(t *testing.T) {
	dice := arm.NewDice(1)
	for trial := range 160 {
		rate, style := rates[trial%4], []func(*arm.Dice) arm.Throw{arm.Straight, arm.Whip}[trial/4%2]
		frames := script(rate, int(1.3*rate), shaken(dice, swinging(style(dice))))
		if trial%3 == 0 {
			for i := range frames {
				frames[i].Time += dice.Normal(0.0005)
			}
		}
		if trial%5 == 0 {
			frames = slices.Delete(frames, int(0.7*rate), int(0.7*rate)+1)
		}
		for _, l := range bothWays(t, frames) {
			l.untouched(t, fmt.Sprint("trial ", trial), frames)
		}
	}
}

func TestAScriptMayStartStopAndTurnAtOnce(t *testing.T) {
	dice := arm.NewDice(2)
	for trial := range 200 {
		rate := rates[trial%4]
		var pose, frame = geom.At(geom.V(0, 1, 0)), 0
		var velocity, spin geom.Vec3
		legLength := 3 + trial%9
		frames := script(rate, 60, func(float64) geom.Pose {
			pose = geom.Pose{Position: pose.Position.AddScaled(velocity, 1/rate), Rotation: pose.Rotation.Turned(spin.Scale(1 / rate))}
			if frame%legLength == 0 {
				moves := float64(frame / legLength % 3)
				velocity, spin = anyDirection(dice).Scale(moves*dice.Between(0, 20)), anyDirection(dice).Scale(moves*dice.Between(0, 40))
			}
			frame++
			return pose
		})
		frames = frames[:len(frames)/legLength*legLength]
		parse(asHeft(t, frames), xrinput.Options{}).must(t).untouched(t, fmt.Sprint("trial ", trial), frames)
	}
}

func TestASparseScriptMayMoveForOneFrame(t *testing.T) {
	frames := script(5, 12, func(time float64) geom.Pose { return geom.At(geom.V(4*max(0, 0.2-math.Abs(time-1)), 1, 0)) })
	parse(asHeft(t, frames), xrinput.Options{}).must(t).untouched(t, "there and back", frames)
}

func TestAJumpWithinAHitchIsNoMotion(t *testing.T) {
	for dropped := 1; dropped < 12; dropped++ {
		frames := slices.Delete(script(72, 50, waving), 20, 20+dropped)
		move(rightHands(frames)[20:], geom.V(0.8, 0, 0))
		for _, l := range bothWays(t, frames) {
			if speed := l.fastest(xrinput.Right); speed > 1 {
				t.Errorf("with %d frames dropped, as %s: %.1f m/s", dropped, l.Format, speed)
			}
		}
	}
}

// Each artefact spoils the right hand of some frames, by a shift of 0.15 to 3 m.
var artefacts = map[string]func(hands []*xrinput.Controller, shift geom.Vec3){
	"a stray pose": func(hands []*xrinput.Controller, shift geom.Vec3) { move(hands[:1], shift) },
	"two strays":   func(hands []*xrinput.Controller, shift geom.Vec3) { move(hands[:2], shift) },
	"an excursion": func(hands []*xrinput.Controller, shift geom.Vec3) { move(hands[:9], shift) },
	"a jump":       move,
	"a jump over two frames": func(hands []*xrinput.Controller, shift geom.Vec3) {
		move(hands, shift.Unit().Scale(0.7))
		move(hands[1:], shift.Unit().Scale(0.7))
	},
	"a freeze": func(hands []*xrinput.Controller, _ geom.Vec3) {
		for _, c := range hands[:20] {
			c.Pose = hands[0].Pose
		}
	},
	"a loss, found elsewhere": func(hands []*xrinput.Controller, shift geom.Vec3) {
		lose(hands[:3])
		move(hands, shift)
	},
	"a fling as it is lost": func(hands []*xrinput.Controller, shift geom.Vec3) {
		move(hands[:1], shift)
		lose(hands[1:6])
	},
	"a false first pose": func(hands []*xrinput.Controller, shift geom.Vec3) {
		lose(hands[:5])
		move(hands[:6], shift)
	},
	"a glide after a loss": func(hands []*xrinput.Controller, shift geom.Vec3) {
		lose(hands[:5])
		for i := range hands[5:] {
			move(hands[5+i:6+i], shift.ClampLen(0.6).Scale(math.Pow(0.6, float64(i))))
		}
	},
}

func move(hands []*xrinput.Controller, shift geom.Vec3) {
	for _, c := range hands {
		c.Pose.Position = c.Pose.Position.Add(shift)
	}
}

func lose(hands []*xrinput.Controller) {
	for _, c := range hands {
		c.Tracked = false
	}
}

func rightHands(frames []xrinput.Frame) (hands []*xrinput.Controller) {
	for i := range frames {
		hands = append(hands, &frames[i].Hands[xrinput.Right])
	}
	return hands
}

// The hand truly moves at under 1 m/s.
func TestNoArtefactReadsAsAThrow(t *testing.T) {
	for name, spoil := range artefacts {
		t.Run(name, func(t *testing.T) {
			dice := arm.NewDice(3)
			for trial := range 24 {
				rate := rates[trial%4]
				frames := script(rate, 70, shaken(dice, waving))
				shift := anyDirection(dice).Scale(0.15 * math.Pow(20, dice.Between(0, 1)))
				spoil(rightHands(frames)[10+trial:], shift)
				for _, l := range bothWays(t, frames) {
					if speed := l.fastest(xrinput.Right); speed > 3 || l.Right.Grips > 0 {
						t.Errorf("%.2f m at %v Hz, as %s: %.1f m/s and %d grips, with %q", shift.Len(), rate, l.Format, speed, l.Right.Grips, l.Warnings)
					}
				}
			}
		})
	}
}

func TestBadPosesInASwingArePutBackOnIt(t *testing.T) {
	dice := arm.NewDice(4)
	for trial := range 60 {
		rate, throw := rates[1+trial%3], arm.Straight(dice)
		frames := script(rate, int(1.3*rate), swinging(throw))
		at := int((0.5 + throw.Release) * rate)
		hands, kind := rightHands(frames)[at-1:], xrinput.Frozen
		if trial%2 == 0 {
			hands[1].Pose = hands[0].Pose
		} else {
			move(hands[1:2], anyDirection(dice).Scale(0.3))
			kind = xrinput.Outlier
		}
		l := parse(asHeft(t, frames), xrinput.Options{}).must(t)
		near(t, "the mended pose", l.frames[at].Hands[xrinput.Right].Pose.Position, swinging(throw)(frames[at].Time).Position, 0.003)
		if len(l.Defects) != 1 || l.defect(kind).Line != at+2 {
			t.Fatalf("trial %d: want one %s at line %d, got %q", trial, kind, at+2, l.Warnings)
		}
	}
}

func TestAFlippedWristIsNoSpin(t *testing.T) {
	for _, length := range []int{1, 2, 30} {
		frames := script(72, 60, waving)
		for _, c := range rightHands(frames)[20 : 20+length] {
			c.Pose.Rotation = turn(zAxis, 150).Mul(c.Pose.Rotation)
		}
		for _, l := range bothWays(t, frames) {
			for _, m := range l.motions(xrinput.Right) {
				near(t, "spin", m.Spin, geom.Vec3{}, 1)
			}
		}
	}
}

func TestAQuaternionsSignAndLengthMeanNothing(t *testing.T) {
	frames := script(72, 30, waving)
	for i, c := range rightHands(frames) {
		q, scale := c.Pose.Rotation, []float64{1, -1, 2}[i%3]
		c.Pose.Rotation = geom.Quat{X: scale * q.X, Y: scale * q.Y, Z: scale * q.Z, W: scale * q.W}
	}
	l := parse(asHeft(t, frames), xrinput.Options{}).must(t)
	near(t, "spin", l.motions(xrinput.Right)[29].Spin, geom.V(1, 2, 3).Unit().Scale(geom.Radians(40)), 1e-9)
	if len(l.Defects) != 1 || l.defect(xrinput.NotUnit).Count != 10 {
		t.Errorf("the warnings are %q", l.Warnings)
	}
}

func TestAHandThatDriftsOutOfReachDoesNotMove(t *testing.T) {
	frames := script(72, 72, func(time float64) geom.Pose { return geom.At(geom.V(0, 1.2, -1.5-10*time*time)) })
	l := parse(asCatalogue(frames), xrinput.Options{}).must(t)
	if l.fastest(xrinput.Right) > 0 || l.defect(xrinput.OutOfReach).Count != 71 {
		t.Errorf("%v m/s, with %q", l.fastest(xrinput.Right), l.Warnings)
	}
}

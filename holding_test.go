package heft_test

import (
	"math"
	"slices"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

func squeeze(_ float64, _ *xrinput.Frame, right *xrinput.Controller) { right.Grip = 1 }

func TestHeldBodyRidesTheHandWithoutLag(t *testing.T) {
	r := newRig(t)
	offset := geom.V(0.05, 0.02, -0.1)
	box := r.thing(cube(0.1), chest.Add(offset))
	hand := func(t float64) geom.Pose {
		return geom.Pose{Position: chest.AddScaled(geom.V(2, 1, -3), t), Rotation: geom.AxisAngle(geom.V(1, 2, 3), 4*t)}
	}
	r.join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) { right.Pose, right.Grip = hand(t), 1 }).rate = 72
	for range 90 {
		r.step()
		got, want := r.state(box), hand(r.Time()).Mul(geom.At(offset))
		near(t, "position", got.Pose.Position, want.Position, 1e-9)
		about(t, "the angle off", got.Pose.Rotation.Angle(want.Rotation), 0, 1e-6)
	}
	about(t, "weight", r.one(event.ObjectPickedUp).Weight, 1, 1e-12)
}

func TestHeldBodyPushesOthersUnlessItJumps(t *testing.T) {
	for _, jumps := range []bool{false, true} {
		r := newRig(t)
		start := geom.V(0, 0.1, -0.3)
		r.thing(cube(0.1), start)
		crate := r.add(cube(0.2), start.Add(geom.V(0.3, 0, 0)), func(*heft.BodyDef) {})
		r.join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
			right.Pose.Position, right.Grip = start.Add(geom.V(geom.Clamp(t-1, 0, 0.6), 0, 0)), 1
			if jumps {
				right.Pose.Position.X, right.Jumped = 0.6*closed(t, 1, 9), t == 1
			}
		})
		r.runTo(3)
		if x := r.state(crate).Centre.X; jumps && math.Abs(x-0.3) > 1e-3 || !jumps && x < 0.74 {
			t.Errorf("jumps: %v; the crate is at x = %v", jumps, x)
		}
	}
}

func TestWobblingGripGivesOneGrabAndOneRelease(t *testing.T) {
	r := newRig(t)
	r.hovering(chest)
	r.join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
		right.Grip = closed(t, 0.1, 5.1) * (0.75 + 0.1*math.Cos(20*(t-0.1)))
	})
	r.runTo(6)
	about(t, "the grab's time", r.one(event.GripStarted).Time, 0.1, 0)
	about(t, "the release's", r.one(event.GripEnded).Time, 5.1, 0)
}

func TestGripThresholdsAreInclusiveAndCanBeSet(t *testing.T) {
	for want, settings := range map[[2]float64]hands.Settings{{0.8, 1.4}: {}, {0.3, 1.9}: {GripCloses: 0.3, GripOpens: 0.1}} {
		r := newRig(t)
		r.hovering(chest)
		r.joinAs(heft.PlayerDef{Settings: settings}, func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
			right.Grip = math.Round(100*min(t, 2-t)) / 100
		})
		r.runTo(2)
		if got := [2]float64{r.one(event.GripStarted).Time, r.one(event.GripEnded).Time}; got != want {
			t.Errorf("%+v: held over %v, want %v", settings, got, want)
		}
	}
}

func TestThousandGrabsAndTurnsLeaveABodyUnchanged(t *testing.T) {
	r := newRig(t)
	at := geom.V(0, 0.05, -0.3)
	box := r.thing(cube(0.1), at)
	r.join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
		frame := int(math.Round(100*t)) % 8 // close, turn, stand, open
		right.Pose = geom.Pose{Position: at, Rotation: geom.AxisAngle(up, geom.Radians(37*min(float64(frame), 2)/2))}
		right.Grip = closed(float64(frame), 0, 7)
	})
	r.runTo(80)
	r.want(1000, event.GripEnded)
	state := r.state(box)
	about(t, "mass", state.Mass, 1, 0)
	about(t, "scale", state.Scale, 1, 0)
	about(t, "the quaternion's square", state.Pose.Rotation.Dot(state.Pose.Rotation), 1, 1e-12)
}

func TestHandTakesTheNearestSurfaceElseWhatItPointsAt(t *testing.T) {
	ahead, beside := geom.V(0, 0, -1), geom.V(1, 0, 0)
	cases := map[string]func(r *rig) physics.BodyID{
		"a large body's surface before a small one's nearer centre": func(r *rig) physics.BodyID {
			r.hovering(chest.AddScaled(beside, -0.1))
			return r.thing(cube(1), chest.AddScaled(beside, 0.55))
		},
		"just within reach, before the ray": func(r *rig) physics.BodyID {
			r.hovering(chest.Add(ahead))
			return r.hovering(chest.AddScaled(beside, 0.189))
		},
		"along the ray": func(r *rig) physics.BodyID {
			r.hovering(chest.AddScaled(beside, 0.191))
			return r.hovering(chest.AddScaled(ahead, 3.03))
		},
		"nothing past the ray's end": func(r *rig) (none physics.BodyID) {
			r.hovering(chest.AddScaled(ahead, 3.05))
			return none
		},
		"nothing behind a body that cannot be held": func(r *rig) (none physics.BodyID) {
			r.add(cube(0.1), chest.Add(ahead), func(*heft.BodyDef) {})
			r.hovering(chest.AddScaled(ahead, 2))
			return none
		},
		"the next nearest, if a wall hides the nearest": func(r *rig) physics.BodyID {
			r.wall(physics.Box{Size: geom.V(0.01, 5, 5)}, chest.AddScaled(beside, 0.02))
			r.hovering(chest.AddScaled(beside, 0.07))
			return r.hovering(chest.AddScaled(beside, -0.15))
		},
		"nothing from a hand that is through a wall": func(r *rig) (none physics.BodyID) {
			r.wall(physics.Box{Size: geom.V(5, 5, 0.05)}, geom.V(0, 1, -0.15))
			r.hovering(chest)
			r.hovering(chest.Add(ahead))
			return none
		},
	}
	for name, build := range cases {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			want := build(r)
			a := r.join(squeeze)
			r.step()
			if got, _ := r.Held(claim.Holder{Player: a.id, Hand: xrinput.Right}); got != want {
				t.Errorf("took %v, want %v", got, want)
			}
		})
	}
}

func TestRayFollowsTheAimPose(t *testing.T) {
	r := newRig(t)
	ball := r.hovering(chest.Add(geom.V(-2, 0, 0)))
	r.join(func(_ float64, _ *xrinput.Frame, right *xrinput.Controller) {
		right.Aim, right.HasAim, right.Grip = geom.Pose{Position: chest, Rotation: geom.AxisAngle(up, math.Pi/2)}, true, 1
	})
	r.runTo(0.2)
	r.one(event.GripStarted)
	near(t, "the ball", r.state(ball).Centre, chest.Add(geom.V(-2, 0, 0)), 1e-9)
}

func TestStackWakesWhenItsLowestCubeGoes(t *testing.T) {
	for _, how := range []string{"grabbed", "removed"} {
		t.Run(how, func(t *testing.T) {
			r := newRig(t)
			low, middle, top := r.thing(cube(0.2), geom.V(0, 0.1, -1)), r.thing(cube(0.2), geom.V(0, 0.3, -1)), r.thing(cube(0.2), geom.V(0, 0.5, -1))
			r.join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
				right.Pose.Position = geom.V(40*geom.Clamp(t-3.01, 0, 0.02), 0.05, -1)
				if how == "grabbed" {
					right.Grip = closed(t, 3.01, 9)
				}
			})
			r.runTo(3)
			if !r.IsAtRest() {
				t.Fatal("the stack is not asleep")
			}
			if how == "removed" {
				must(t, r.RemoveBody(low))
			}
			r.step()
			if r.state(middle).Asleep || r.state(top).Asleep {
				t.Error("the others did not wake in that step")
			}
			r.runTo(5)
			about(t, "the middle cube's height", r.state(middle).Centre.Y, 0.1, 0.005)
			if y := r.state(top).Centre.Y; y > 0.305 {
				t.Errorf("the top cube is still at y = %v", y)
			}
		})
	}
}

func TestSecondHandKeepsTheBodyWithoutAJump(t *testing.T) {
	r := newRig(t)
	at := chest.Add(geom.V(-0.2, 0, 0))
	bar := r.thing(physics.Box{Size: geom.V(0.5, 0.03, 0.03)}, at)
	a := r.join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
		left := &f.Hands[xrinput.Left]
		left.Device = xrinput.TrackedAt(geom.Pose{Position: chest.Add(geom.V(-0.4, max(t-1, 0), 0)), Rotation: geom.AxisAngle(up, 1)})
		right.Grip, left.Grip = closed(t, 0, 0.5), closed(t, 0.2, 9)
	})
	r.runTo(0.4)
	if got, want := r.Holders(nil, bar), []claim.Holder{{Player: a.id, Hand: xrinput.Right}, {Player: a.id, Hand: xrinput.Left}}; !slices.Equal(got, want) {
		t.Errorf("held by %v, want %v", got, want)
	}
	r.runTo(1)
	near(t, "the bar, after the first hand opened,", r.state(bar).Centre, at, 1e-9)
	r.runTo(1.5)
	near(t, "the bar, lifted by the second,", r.state(bar).Centre, at.AddScaled(up, 0.5), 1e-9)
	r.one(event.ObjectPickedUp)
	r.want(0, event.ObjectDropped)
	r.want(0, event.ObjectThrown)
}

func TestEarlierOfTwoPlayersGetsTheBody(t *testing.T) {
	for _, secondAt := range []float64{0.14, 0.15, 0.16} { // all within one step
		r := newRigAt(t, 10)
		ball := r.hovering(chest)
		winner := r.join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) { right.Grip = closed(t, 0.15, 9) })
		loser := r.join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) { right.Grip = closed(t, secondAt, 9) })
		if secondAt < 0.15 {
			winner, loser = loser, winner
		}
		r.runTo(0.5)
		refused := r.one(event.InteractionRefused)
		if r.one(event.GripStarted).Player != winner.id || refused.Player != loser.id || refused.Reason != event.Occupied || len(r.Holders(nil, ball)) != 1 {
			t.Errorf("the second closes at %v: %+v", secondAt, r.events)
		}
	}
}

func TestStillBallFallsStraightThroughItsSolidHolder(t *testing.T) {
	r := newRig(t)
	at := geom.V(0.1, 1.2, -0.1) // inside the trunk, and the hand
	ball := r.hovering(at)
	a := r.joinAs(heft.PlayerDef{Settings: hands.Settings{Solid: true}}, func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
		right.Pose.Position, right.Grip = at.Add(geom.V(0.01, -0.02, 0)), closed(t, 0, 0.5)
		f.Origin.Position.X = max(t-2, 0)
	})
	r.runTo(2)
	near(t, "the ball", r.state(ball).Centre, geom.V(at.X, 0.04, at.Z), 0.002)

	// Once it has come clear, the player is solid to it again.
	r.runTo(3)
	hit, _ := r.World().CastRay(geom.V(1, 3, 0), up.Neg(), 9, physics.Filter{})
	if owner, _ := r.Owner(hit.Body); owner != a.id || !r.World().Collides(hit.Body, ball) {
		t.Errorf("the body under the head is %v's; collides: %v", owner, r.World().Collides(hit.Body, ball))
	}
	must(t, r.RemovePlayer(a.id))
	if left := r.World().Bodies(nil); len(left) != 2 {
		t.Errorf("%d bodies are left, want the floor and the ball", len(left))
	}
}

func TestOnlySolidHandsPush(t *testing.T) {
	for _, solid := range []bool{false, true} {
		r := newRig(t)
		crate := r.add(cube(0.2), geom.V(0.5, 0.1, -1), func(*heft.BodyDef) {})
		r.joinAs(heft.PlayerDef{Settings: hands.Settings{Solid: solid}}, func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
			right.Pose.Position = geom.V(t, 0.08, -1)
		})
		r.runTo(1)
		if x := r.state(crate).Centre.X; x > 1 != solid {
			t.Errorf("solid: %v; the crate is at x = %v", solid, x)
		}
	}
}

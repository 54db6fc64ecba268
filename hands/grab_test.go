package hands_test

import (
	"math"
	"slices"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/internal/testkit/simtest"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

func TestHeldBodyRidesTheHandWithoutLag(t *testing.T) {
	r := simtest.New(t)
	offset := geom.V(0.05, 0.02, -0.1)
	box := r.Thing(simtest.Cube(0.1), simtest.Chest.Add(offset))
	hand := func(t float64) geom.Pose {
		return geom.Pose{Position: simtest.Chest.AddScaled(geom.V(2, 1, -3), t), Rotation: geom.AxisAngle(geom.V(1, 2, 3), 4*t)}
	}
	r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) { right.Pose, right.Grip = hand(t), 1 }).Rate = 72
	for range 90 {
		r.Advance()
		got, want := r.State(box), hand(r.Time()).Mul(geom.At(offset))
		simtest.Near(t, "position", got.Pose.Position, want.Position, 1e-9)
		simtest.About(t, "the angle off", got.Pose.Rotation.Angle(want.Rotation), 0, 1e-6)
	}
	simtest.About(t, "weight", r.One(event.ObjectPickedUp).Weight, 1, 1e-12)
}

func TestHeldBodyPushesOthersUnlessItJumps(t *testing.T) {
	for _, jumps := range []bool{false, true} {
		r := simtest.New(t)
		start := geom.V(0, 0.1, -0.3)
		r.Thing(simtest.Cube(0.1), start)
		crate := r.Add(simtest.Cube(0.2), start.Add(geom.V(0.3, 0, 0)), func(*heft.BodyDef) {})
		r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
			right.Pose.Position, right.Grip = start.Add(geom.V(geom.Clamp(t-1, 0, 0.6), 0, 0)), 1
			if jumps {
				right.Pose.Position.X, right.Jumped = 0.6*simtest.Closed(t, 1, 9), t == 1
			}
		})
		r.RunTo(3)
		if x := r.State(crate).Centre.X; jumps && math.Abs(x-0.3) > 1e-3 || !jumps && x < 0.74 {
			t.Errorf("jumps: %v; the crate is at x = %v", jumps, x)
		}
	}
}

func TestWobblingGripGivesOneGrabAndOneRelease(t *testing.T) {
	r := simtest.New(t)
	r.Hovering(simtest.Chest)
	r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
		right.Grip = simtest.Closed(t, 0.1, 5.1) * (0.75 + 0.1*math.Cos(20*(t-0.1)))
	})
	r.RunTo(6)
	simtest.About(t, "the grab's time", r.One(event.GripStarted).Time, 0.1, 0)
	simtest.About(t, "the release's", r.One(event.GripEnded).Time, 5.1, 0)
}

func TestGripThresholdsAreInclusiveAndCanBeSet(t *testing.T) {
	for want, settings := range map[[2]float64]hands.Settings{{0.8, 1.4}: {}, {0.3, 1.9}: {GripCloses: 0.3, GripOpens: 0.1}} {
		r := simtest.New(t)
		r.Hovering(simtest.Chest)
		r.JoinAs(heft.PlayerDef{Settings: settings}, func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
			right.Grip = math.Round(100*min(t, 2-t)) / 100
		})
		r.RunTo(2)
		if got := [2]float64{r.One(event.GripStarted).Time, r.One(event.GripEnded).Time}; got != want {
			t.Errorf("%+v: held over %v, want %v", settings, got, want)
		}
	}
}

func TestThousandGrabsAndTurnsLeaveABodyUnchanged(t *testing.T) {
	r := simtest.New(t)
	at := geom.V(0, 0.05, -0.3)
	box := r.Thing(simtest.Cube(0.1), at)
	r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
		frame := int(math.Round(100*t)) % 8 // close, turn, stand, open
		right.Pose = geom.Pose{Position: at, Rotation: geom.AxisAngle(simtest.Up, geom.Radians(37*min(float64(frame), 2)/2))}
		right.Grip = simtest.Closed(float64(frame), 0, 7)
	})
	r.RunTo(80)
	r.Want(1000, event.GripEnded)
	state := r.State(box)
	simtest.About(t, "mass", state.Mass, 1, 0)
	simtest.About(t, "scale", state.Scale, 1, 0)
	simtest.About(t, "the quaternion's square", state.Pose.Rotation.Dot(state.Pose.Rotation), 1, 1e-12)
}

func TestHandTakesTheNearestSurfaceElseWhatItPointsAt(t *testing.T) {
	ahead, beside := geom.V(0, 0, -1), geom.V(1, 0, 0)
	cases := map[string]func(r *simtest.Rig) physics.BodyID{
		"a large body's surface before a small one's nearer centre": func(r *simtest.Rig) physics.BodyID {
			r.Hovering(simtest.Chest.AddScaled(beside, -0.1))
			return r.Thing(simtest.Cube(1), simtest.Chest.AddScaled(beside, 0.55))
		},
		"just within reach, before the ray": func(r *simtest.Rig) physics.BodyID {
			r.Hovering(simtest.Chest.Add(ahead))
			return r.Hovering(simtest.Chest.AddScaled(beside, 0.189))
		},
		"along the ray": func(r *simtest.Rig) physics.BodyID {
			r.Hovering(simtest.Chest.AddScaled(beside, 0.191))
			return r.Hovering(simtest.Chest.AddScaled(ahead, 3.03))
		},
		"nothing past the ray's end": func(r *simtest.Rig) (none physics.BodyID) {
			r.Hovering(simtest.Chest.AddScaled(ahead, 3.05))
			return none
		},
		"nothing behind a body that cannot be held": func(r *simtest.Rig) (none physics.BodyID) {
			r.Add(simtest.Cube(0.1), simtest.Chest.Add(ahead), func(*heft.BodyDef) {})
			r.Hovering(simtest.Chest.AddScaled(ahead, 2))
			return none
		},
		"the next nearest, if a wall hides the nearest": func(r *simtest.Rig) physics.BodyID {
			r.Wall(physics.Box{Size: geom.V(0.01, 5, 5)}, simtest.Chest.AddScaled(beside, 0.02))
			r.Hovering(simtest.Chest.AddScaled(beside, 0.07))
			return r.Hovering(simtest.Chest.AddScaled(beside, -0.15))
		},
		"nothing from a hand that is through a wall": func(r *simtest.Rig) (none physics.BodyID) {
			r.Wall(physics.Box{Size: geom.V(5, 5, 0.05)}, geom.V(0, 1, -0.15))
			r.Hovering(simtest.Chest)
			r.Hovering(simtest.Chest.Add(ahead))
			return none
		},
	}
	for name, build := range cases {
		t.Run(name, func(t *testing.T) {
			r := simtest.New(t)
			want := build(r)
			a := r.Join(simtest.Squeeze)
			r.Advance()
			if got, _ := r.Held(claim.Holder{Player: a.ID, Hand: xrinput.Right}); got != want {
				t.Errorf("took %v, want %v", got, want)
			}
		})
	}
}

func TestRayFollowsTheAimPose(t *testing.T) {
	r := simtest.New(t)
	ball := r.Hovering(simtest.Chest.Add(geom.V(-2, 0, 0)))
	r.Join(func(_ float64, _ *xrinput.Frame, right *xrinput.Controller) {
		right.Aim, right.HasAim, right.Grip = geom.Pose{Position: simtest.Chest, Rotation: geom.AxisAngle(simtest.Up, math.Pi/2)}, true, 1
	})
	r.RunTo(0.2)
	r.One(event.GripStarted)
	simtest.Near(t, "the ball", r.State(ball).Centre, simtest.Chest.Add(geom.V(-2, 0, 0)), 1e-9)
}

func TestStackWakesWhenItsLowestCubeGoes(t *testing.T) {
	for _, how := range []string{"grabbed", "removed"} {
		t.Run(how, func(t *testing.T) {
			r := simtest.New(t)
			low, middle, top := r.Thing(simtest.Cube(0.2), geom.V(0, 0.1, -1)), r.Thing(simtest.Cube(0.2), geom.V(0, 0.3, -1)), r.Thing(simtest.Cube(0.2), geom.V(0, 0.5, -1))
			r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
				right.Pose.Position = geom.V(40*geom.Clamp(t-3.01, 0, 0.02), 0.05, -1)
				if how == "grabbed" {
					right.Grip = simtest.Closed(t, 3.01, 9)
				}
			})
			r.RunTo(3)
			if !r.IsAtRest() {
				t.Fatal("the stack is not asleep")
			}
			if how == "removed" {
				simtest.Must(t, r.RemoveBody(low))
			}
			r.Advance()
			if r.State(middle).Asleep || r.State(top).Asleep {
				t.Error("the others did not wake in that step")
			}
			r.RunTo(5)
			simtest.About(t, "the middle cube's height", r.State(middle).Centre.Y, 0.1, 0.005)
			if y := r.State(top).Centre.Y; y > 0.305 {
				t.Errorf("the top cube is still at y = %v", y)
			}
		})
	}
}

func TestSecondHandKeepsTheBodyWithoutAJump(t *testing.T) {
	r := simtest.New(t)
	at := simtest.Chest.Add(geom.V(-0.2, 0, 0))
	bar := r.Thing(physics.Box{Size: geom.V(0.5, 0.03, 0.03)}, at)
	a := r.Join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
		left := &f.Hands[xrinput.Left]
		left.Device = xrinput.TrackedAt(geom.Pose{Position: simtest.Chest.Add(geom.V(-0.4, max(t-1, 0), 0)), Rotation: geom.AxisAngle(simtest.Up, 1)})
		right.Grip, left.Grip = simtest.Closed(t, 0, 0.5), simtest.Closed(t, 0.2, 9)
	})
	r.RunTo(0.4)
	if got, want := r.Holders(nil, bar), []claim.Holder{{Player: a.ID, Hand: xrinput.Right}, {Player: a.ID, Hand: xrinput.Left}}; !slices.Equal(got, want) {
		t.Errorf("held by %v, want %v", got, want)
	}
	r.RunTo(1)
	simtest.Near(t, "the bar, after the first hand opened,", r.State(bar).Centre, at, 1e-9)
	r.RunTo(1.5)
	simtest.Near(t, "the bar, lifted by the second,", r.State(bar).Centre, at.AddScaled(simtest.Up, 0.5), 1e-9)
	r.One(event.ObjectPickedUp)
	r.Want(0, event.ObjectDropped)
	r.Want(0, event.ObjectThrown)
}

func TestEarlierOfTwoPlayersGetsTheBody(t *testing.T) {
	for _, secondAt := range []float64{0.14, 0.15, 0.16} { // all within one step
		r := simtest.NewAt(t, 10)
		ball := r.Hovering(simtest.Chest)
		winner := r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) { right.Grip = simtest.Closed(t, 0.15, 9) })
		loser := r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
			right.Grip = simtest.Closed(t, secondAt, 9)
		})
		if secondAt < 0.15 {
			winner, loser = loser, winner
		}
		r.RunTo(0.5)
		refused := r.One(event.InteractionRefused)
		if r.One(event.GripStarted).Player != winner.ID || refused.Player != loser.ID || refused.Reason != event.Occupied || len(r.Holders(nil, ball)) != 1 {
			t.Errorf("the second closes at %v: %+v", secondAt, r.Seen)
		}
	}
}

func TestStillBallFallsStraightThroughItsSolidHolder(t *testing.T) {
	r := simtest.New(t)
	at := geom.V(0.1, 1.2, -0.1) // inside the trunk, and the hand
	ball := r.Hovering(at)
	a := r.JoinAs(heft.PlayerDef{Settings: hands.Settings{Solid: true}}, func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
		right.Pose.Position, right.Grip = at.Add(geom.V(0.01, -0.02, 0)), simtest.Closed(t, 0, 0.5)
		f.Origin.Position.X = max(t-2, 0)
	})
	r.RunTo(2)
	simtest.Near(t, "the ball", r.State(ball).Centre, geom.V(at.X, 0.04, at.Z), 0.002)

	// Once it has come clear, the player is solid to it again.
	r.RunTo(3)
	hit, _ := r.World().CastRay(geom.V(1, 3, 0), simtest.Up.Neg(), 9, physics.Filter{})
	if owner, _ := r.Owner(hit.Body); owner != a.ID || !r.World().Collides(hit.Body, ball) {
		t.Errorf("the body under the head is %v's; collides: %v", owner, r.World().Collides(hit.Body, ball))
	}
	simtest.Must(t, r.RemovePlayer(a.ID))
	if left := r.World().Bodies(nil); len(left) != 2 {
		t.Errorf("%d bodies are left, want the floor and the ball", len(left))
	}
}

func TestOnlySolidHandsPush(t *testing.T) {
	for _, solid := range []bool{false, true} {
		r := simtest.New(t)
		crate := r.Add(simtest.Cube(0.2), geom.V(0.5, 0.1, -1), func(*heft.BodyDef) {})
		r.JoinAs(heft.PlayerDef{Settings: hands.Settings{Solid: solid}}, func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
			right.Pose.Position = geom.V(t, 0.08, -1)
		})
		r.RunTo(1)
		if x := r.State(crate).Centre.X; x > 1 != solid {
			t.Errorf("solid: %v; the crate is at x = %v", solid, x)
		}
	}
}

package heft_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// toss closes at once, moves evenly, and opens at 0.33 s.
func toss(velocity geom.Vec3) gesture {
	return func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
		right.Pose.Position, right.Grip = chest.AddScaled(velocity, t), closed(t, 0, 0.33)
	}
}

func TestThrowAndLandingAreTheSameAtAnyStepRate(t *testing.T) {
	velocity := geom.V(1, 3, -6)
	from := chest.AddScaled(velocity, 0.33)
	flight := (velocity.Y + math.Sqrt(velocity.Y*velocity.Y+2*gravity*(from.Y-0.04))) / gravity
	landing := from.AddScaled(velocity, flight).AddScaled(up, -gravity*flight*flight/2)
	for _, rate := range []float64{10, 30, 72, 90, 100, 240, 1000} {
		t.Run(fmt.Sprint(rate), func(t *testing.T) {
			r := newRigAt(t, rate)
			ball := r.hovering(chest)
			r.join(toss(velocity))
			r.runTo(1)
			near(t, "the place in flight", r.state(ball).Centre, from.AddScaled(velocity, 0.67).AddScaled(up, -gravity*0.67*0.67/2), 1e-4)
			r.runTo(2)

			thrown, landed := r.one(event.ObjectThrown), r.one(event.ObjectLanded)
			about(t, "the time of the throw", thrown.Time, 0.33, 0)
			near(t, "its position", thrown.Position, from, 1e-12)
			near(t, "its velocity", thrown.Velocity, velocity, 1e-9)
			about(t, "the time of the landing", landed.Time, 0.33+flight, 3e-4)
			near(t, "its position", landed.Position, landing, 0.002)
			about(t, "its distance", landed.Distance, math.Hypot(1, 6)*flight, 0.002)
			if landed.Body != ball || landed.Other != r.floor || landed.Player != thrown.Player {
				t.Errorf("landed as %+v", landed)
			}
		})
	}
}

func TestRandomThrowsLandOnTheirParabolas(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		r := newRigAt(t, []float64{30, 60, 72, 90, 120}[dice.IntN(5)])
		velocity := geom.V(dice.NormFloat64(), dice.NormFloat64(), dice.NormFloat64()).Unit().Scale(0.6 + 24*dice.Float64())
		from := geom.V(30, 0.05+math.Pow(dice.Float64(), 3), -20) // many land within the step of their release
		start := from.AddScaled(velocity, -0.33)
		r.hovering(start)
		r.join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
			right.Pose.Position, right.Grip = start.AddScaled(velocity, t), closed(t, 0, 0.33)
			f.Head.Pose.Position = start.Lerp(from.Add(up), closed(t, 0.01, 9)) // an upward swing may start under the floor
		})
		flight := (velocity.Y + math.Sqrt(velocity.Y*velocity.Y+2*gravity*(from.Y-0.04))) / gravity
		r.runTo(0.4 + flight)
		landed := r.one(event.ObjectLanded)
		near(t, "the landing", landed.Position, from.AddScaled(velocity, flight).AddScaled(up, -gravity*flight*flight/2), 0.005)
	}
}

func TestFastBallIsCaughtWhereItIsAtThatFrame(t *testing.T) {
	for _, rate := range []float64{10, 45, 90} {
		for closesAt, catches := range map[float64]int{0.47: 0, 0.49: 1, 0.51: 1, 0.53: 0} {
			r := newRigAt(t, rate)
			r.add(physics.Sphere{Radius: 0.04}, chest.Add(geom.V(-5, 0, 0)), func(def *heft.BodyDef) {
				def.Grabbable, def.Motion, def.Velocity = true, physics.Kinematic, geom.V(10, 0, 0)
			})
			r.join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
				right.Pose.Position.Z, right.Grip = chest.Z-0.05, closed(t, closesAt, 9) // its ray points away
			})
			r.runTo(0.7)
			for _, e := range r.want(catches, event.GripStarted) {
				near(t, "the ball", r.state(e.Body).Centre, chest.Add(geom.V(10*closesAt-5, 0, 0)), 1e-6)
			}
		}
	}
}

func TestRodLeavesWithTheVelocityOfItsCentreOfMass(t *testing.T) {
	arm := geom.V(0.5, 0, 0)
	rods := map[string]func(*rig){
		"origin at its centre": func(r *rig) { r.thing(physics.Box{Size: geom.V(1, 0.03, 0.03)}, chest.Add(arm)) },
		"origin at the hand": func(r *rig) {
			r.thing(physics.Compound{Parts: []physics.Part{{Shape: physics.Box{Size: geom.V(1, 0.03, 0.03)}, Position: arm}}}, chest)
		},
	}
	for name, addRod := range rods {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			addRod(r)
			r.join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
				right.Pose.Rotation, right.Grip = geom.AxisAngle(up, 10*t), closed(t, 0, 0.5)
			})
			r.runTo(1.5)
			thrown := r.one(event.ObjectThrown)
			near(t, "spin", thrown.Spin, up.Scale(10), 1e-6)
			near(t, "velocity", thrown.Velocity, up.Scale(10).Cross(geom.AxisAngle(up, 5).Rotate(arm)), 1e-6)
			about(t, "speed", thrown.Speed, 5, 1e-6)
			about(t, "distance", r.one(event.ObjectLanded).Distance, 5*math.Sqrt(2*(chest.Y-0.015)/gravity), 0.005)
		})
	}
}

func TestThrowIsCapped(t *testing.T) {
	r := newRig(t)
	r.hovering(chest)
	r.join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
		toss(geom.V(0, 0, -29))(t, f, right)
		right.Pose.Rotation = geom.AxisAngle(up, 80*t)
	})
	r.runTo(0.4)
	thrown := r.one(event.ObjectThrown)
	near(t, "velocity", thrown.Velocity, geom.V(0, 0, -grip.MaxSpeed), 1e-6)
	near(t, "spin", thrown.Spin, up.Scale(grip.MaxSpin), 1e-6)
}

func TestSlowReleaseIsADrop(t *testing.T) {
	for speed, throws := range map[float64]int{0: 0, 0.49: 0, 0.5: 1, 0.51: 1} {
		r := newRig(t)
		r.hovering(chest)
		r.join(toss(geom.V(speed, 0, 0)))
		r.runTo(1.5)
		r.want(throws, event.ObjectThrown)
		r.want(throws, event.ObjectLanded)
		for _, dropped := range r.want(1-throws, event.ObjectDropped) {
			if dropped.Forced {
				t.Errorf("a release at %v m/s is forced", speed)
			}
		}
	}
}

func TestEdgesWithinOneStepAreAllPlayed(t *testing.T) {
	r := newRigAt(t, 10)
	r.hovering(chest)
	r.join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
		right.Grip = closed(t, 0.11, 0.12) + closed(t, 0.14, 0.16)
	})
	r.runTo(0.2)
	started, ended := r.want(2, event.GripStarted), r.want(2, event.GripEnded)
	if got := [4]float64{started[0].Time, ended[0].Time, started[1].Time, ended[1].Time}; got != [4]float64{0.11, 0.12, 0.14, 0.16} {
		t.Errorf("the edges are at %v", got)
	}
}

func TestTravelAddsToAThrow(t *testing.T) {
	r := newRig(t)
	r.hovering(chest)
	r.join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
		toss(geom.V(0, 0, -2))(t, f, right)
		right.Velocity, right.HasVelocity = geom.V(0, 0, -2), true
		f.Origin.Position.X = 0.1 * t
	})
	r.runTo(0.4)
	near(t, "velocity", r.one(event.ObjectThrown).Velocity, geom.V(0.1, 0, -2), 1e-9)
}

func TestSnapTurnTurnsASwingAndAddsNothing(t *testing.T) {
	for _, turnAt := range []float64{0.2, 0.32, 0.33} {
		r := newRig(t)
		r.hovering(chest)
		r.join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
			toss(geom.V(0, 0, -2))(t, f, right)
			f.Origin.Rotation = geom.AxisAngle(up, closed(t, turnAt, 9)*math.Pi/2)
		})
		r.runTo(0.4)
		thrown := r.one(event.ObjectThrown)
		near(t, "velocity", thrown.Velocity, geom.V(-2, 0, 0), 1e-6)
		near(t, "spin", thrown.Spin, geom.Vec3{}, 1e-6)
	}
}

func TestDroppedFrameJustBeforeTheReleaseKeepsTheThrow(t *testing.T) {
	r := newRig(t)
	r.hovering(chest)
	r.join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
		toss(geom.V(0, 2, -8))(t, f, right)
		right.Tracked = t != 0.32
	})
	r.runTo(0.4)
	near(t, "velocity", r.one(event.ObjectThrown).Velocity, geom.V(0, 2, -8), 1e-6)
}

func TestHandThatReappearsElsewhereThrowsNothing(t *testing.T) {
	for _, lostFor := range []float64{0, 0.01, 0.03, 0.2} {
		for _, opensAt := range []float64{0.5, 0.51, 0.53} {
			r := newRig(t)
			r.hovering(chest)
			r.join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
				right.Pose.Position.X += 0.1 * closed(t, 0.5, 9)
				right.Tracked, right.Jumped = closed(t, 0.495-lostFor, 0.5) == 0, lostFor == 0 && t == 0.5
				right.Grip = closed(t, 0, opensAt)
			})
			r.runTo(0.6)
			about(t, "speed", r.one(event.ObjectDropped).Speed, 0, 1e-9)
		}
	}
}

func TestLateFramesThrowJustAsHard(t *testing.T) {
	r := newRig(t)
	r.hovering(chest)
	id, err := r.AddPlayer(heft.PlayerDef{})
	must(t, err)
	a := actor{gesture: toss(geom.V(0, 3, -6))}
	for r.Time() < 1 {
		// They come in bursts of five, 0.3 s late.
		for burst := float64(a.frames+4)/100+0.3 <= r.Time(); burst; burst = a.frames%5 != 0 {
			must(t, r.Feed(id, new(a.frame(float64(a.frames)/100))))
			a.frames++
		}
		start := r.Time()
		r.step()
		for _, e := range r.Events() {
			if e.Type != event.FocusStarted && e.Type != event.FocusEnded { // those come at a step's end
				about(t, "the time of "+string(e.Type), e.Time, start, 0)
			}
		}
	}
	near(t, "velocity", r.one(event.ObjectThrown).Velocity, geom.V(0, 3, -6), 1e-9)
}

func TestCaughtThrowDoesNotLand(t *testing.T) {
	r := newRig(t)
	r.hovering(chest)
	r.join(toss(geom.V(0, 2, 0)))
	r.join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
		right.Pose.Position.Y, right.Grip = 2.06, closed(t, 0.53, 0.8) // at the top of its flight
	})
	r.runTo(3)
	r.want(2, event.ObjectPickedUp)
	r.one(event.ObjectThrown)
	r.want(0, event.ObjectLanded)
}

func TestBodyThrownAlongATableLandsOnItAtOnce(t *testing.T) {
	r := newRig(t)
	table := r.wall(physics.Box{Size: geom.V(9, 1.15, 9)}, geom.V(0, 0.575, 0))
	r.thing(cube(0.1), chest)
	r.join(toss(geom.V(2, 0, 0)))
	r.runTo(1)
	landed := r.one(event.ObjectLanded)
	if landed.Other != table || landed.Time < 0.33 || landed.Distance > 0.1 {
		t.Errorf("landed as %+v", landed)
	}
}

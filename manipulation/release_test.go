package manipulation_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/testkit/simtest"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

func TestThrowAndLandingAreTheSameAtAnyStepRate(t *testing.T) {
	velocity := geom.V(1, 3, -6)
	from := simtest.Chest.AddScaled(velocity, 0.33)
	flight := (velocity.Y + math.Sqrt(velocity.Y*velocity.Y+2*simtest.Gravity*(from.Y-0.04))) / simtest.Gravity
	landing := from.AddScaled(velocity, flight).AddScaled(simtest.Up, -simtest.Gravity*flight*flight/2)
	for _, rate := range []float64{10, 30, 72, 90, 100, 240, 1000} {
		t.Run(fmt.Sprint(rate), func(t *testing.T) {
			r := simtest.NewAt(t, rate)
			ball := r.Hovering(simtest.Chest)
			r.Join(simtest.Toss(velocity))
			r.RunTo(1)
			simtest.Near(t, "the place in flight", r.State(ball).Centre, from.AddScaled(velocity, 0.67).AddScaled(simtest.Up, -simtest.Gravity*0.67*0.67/2), 1e-4)
			r.RunTo(2)

			thrown, landed := r.One(event.ObjectThrown), r.One(event.ObjectLanded)
			simtest.About(t, "the time of the throw", thrown.Time, 0.33, 0)
			simtest.Near(t, "its position", thrown.Position, from, 1e-12)
			simtest.Near(t, "its velocity", thrown.Velocity, velocity, 1e-9)
			simtest.About(t, "the time of the landing", landed.Time, 0.33+flight, 3e-4)
			simtest.Near(t, "its position", landed.Position, landing, 0.002)
			simtest.About(t, "its distance", landed.Distance, math.Hypot(1, 6)*flight, 0.002)
			if landed.Body != ball || landed.Other != r.Floor || landed.Player != thrown.Player {
				t.Errorf("landed as %+v", landed)
			}
		})
	}
}

func TestRandomThrowsLandOnTheirParabolas(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		r := simtest.NewAt(t, []float64{30, 60, 72, 90, 120}[dice.IntN(5)])
		velocity := geom.V(dice.NormFloat64(), dice.NormFloat64(), dice.NormFloat64()).Unit().Scale(0.6 + 24*dice.Float64())
		from := geom.V(30, 0.05+math.Pow(dice.Float64(), 3), -20) // many land within the step of their release
		start := from.AddScaled(velocity, -0.33)
		r.Hovering(start)
		r.Join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
			right.Pose.Position, right.Grip = start.AddScaled(velocity, t), simtest.Closed(t, 0, 0.33)
			f.Head.Pose.Position = start.Lerp(from.Add(simtest.Up), simtest.Closed(t, 0.01, 9)) // an upward swing may start under the floor
		})
		flight := (velocity.Y + math.Sqrt(velocity.Y*velocity.Y+2*simtest.Gravity*(from.Y-0.04))) / simtest.Gravity
		r.RunTo(0.4 + flight)
		landed := r.One(event.ObjectLanded)
		simtest.Near(t, "the landing", landed.Position, from.AddScaled(velocity, flight).AddScaled(simtest.Up, -simtest.Gravity*flight*flight/2), 0.005)
	}
}

func TestFastBallIsCaughtWhereItIsAtThatFrame(t *testing.T) {
	for _, rate := range []float64{10, 45, 90} {
		for closesAt, catches := range map[float64]int{0.3: 0, 0.49: 1, 0.51: 1, 0.53: 0} {
			r := simtest.NewAt(t, rate)
			r.Add(physics.Sphere{Radius: 0.04}, simtest.Chest.Add(geom.V(-5, 0, 0)), func(def *heft.BodyDef) {
				def.Grabbable, def.Motion, def.Velocity = true, physics.Kinematic, geom.V(10, 0, 0)
			})
			r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
				right.Pose.Position.Z, right.Grip = simtest.Chest.Z-0.05, simtest.Closed(t, closesAt, 9) // its ray points away
			})
			r.RunTo(0.7)
			for _, e := range r.Want(catches, event.GripStarted) {
				simtest.Near(t, "the ball", r.State(e.Body).Centre, simtest.Chest.Add(geom.V(10*closesAt-5, 0, 0)), 1e-6)
			}
		}
	}
}

func TestRodLeavesWithTheVelocityOfItsCentreOfMass(t *testing.T) {
	arm := geom.V(0.5, 0, 0)
	rods := map[string]func(*simtest.Rig){
		"origin at its centre": func(r *simtest.Rig) { r.Thing(physics.Box{Size: geom.V(1, 0.03, 0.03)}, simtest.Chest.Add(arm)) },
		"origin at the hand": func(r *simtest.Rig) {
			r.Thing(physics.Compound{Parts: []physics.Part{{Shape: physics.Box{Size: geom.V(1, 0.03, 0.03)}, Position: arm}}}, simtest.Chest)
		},
	}
	for name, addRod := range rods {
		t.Run(name, func(t *testing.T) {
			r := simtest.New(t)
			addRod(r)
			r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
				right.Pose.Rotation, right.Grip = geom.AxisAngle(simtest.Up, 10*t), simtest.Closed(t, 0, 0.5)
			})
			r.RunTo(1.5)
			thrown := r.One(event.ObjectThrown)
			simtest.Near(t, "spin", thrown.Spin, simtest.Up.Scale(10), 1e-6)
			simtest.Near(t, "velocity", thrown.Velocity, simtest.Up.Scale(10).Cross(geom.AxisAngle(simtest.Up, 5).Rotate(arm)), 1e-6)
			simtest.About(t, "speed", thrown.Speed, 5, 1e-6)
			simtest.About(t, "distance", r.One(event.ObjectLanded).Distance, 5*math.Sqrt(2*(simtest.Chest.Y-0.015)/simtest.Gravity), 0.005)
		})
	}
}

func TestThrowIsCapped(t *testing.T) {
	r := simtest.New(t)
	r.Hovering(simtest.Chest)
	r.Join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
		simtest.Toss(geom.V(0, 0, -29))(t, f, right)
		right.Pose.Rotation = geom.AxisAngle(simtest.Up, 80*t)
	})
	r.RunTo(0.4)
	thrown := r.One(event.ObjectThrown)
	simtest.Near(t, "velocity", thrown.Velocity, geom.V(0, 0, -grip.MaxSpeed), 1e-6)
	simtest.Near(t, "spin", thrown.Spin, simtest.Up.Scale(grip.MaxSpin), 1e-6)
}

func TestSlowReleaseIsADrop(t *testing.T) {
	for speed, throws := range map[float64]int{0: 0, 0.49: 0, 0.5: 1, 0.51: 1} {
		r := simtest.New(t)
		r.Hovering(simtest.Chest)
		r.Join(simtest.Toss(geom.V(speed, 0, 0)))
		r.RunTo(1.5)
		r.Want(throws, event.ObjectThrown)
		r.Want(throws, event.ObjectLanded)
		for _, dropped := range r.Want(1-throws, event.ObjectDropped) {
			if dropped.Forced {
				t.Errorf("a release at %v m/s is forced", speed)
			}
		}
	}
}

func TestEdgesWithinOneStepAreAllPlayed(t *testing.T) {
	r := simtest.NewAt(t, 10)
	r.Hovering(simtest.Chest)
	r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
		right.Grip = simtest.Closed(t, 0.11, 0.12) + simtest.Closed(t, 0.14, 0.16)
	})
	r.RunTo(0.2)
	started, ended := r.Want(2, event.GripStarted), r.Want(2, event.GripEnded)
	if got := [4]float64{started[0].Time, ended[0].Time, started[1].Time, ended[1].Time}; got != [4]float64{0.11, 0.12, 0.14, 0.16} {
		t.Errorf("the edges are at %v", got)
	}
}

func TestTravelAddsToAThrow(t *testing.T) {
	r := simtest.New(t)
	r.Hovering(simtest.Chest)
	r.Join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
		simtest.Toss(geom.V(0, 0, -2))(t, f, right)
		right.Velocity, right.HasVelocity = geom.V(0, 0, -2), true
		f.Origin.Position.X = 0.1 * t
	})
	r.RunTo(0.4)
	simtest.Near(t, "velocity", r.One(event.ObjectThrown).Velocity, geom.V(0.1, 0, -2), 1e-9)
}

func TestSnapTurnTurnsASwingAndAddsNothing(t *testing.T) {
	for _, turnAt := range []float64{0.2, 0.32, 0.33} {
		r := simtest.New(t)
		r.Hovering(simtest.Chest)
		r.Join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
			simtest.Toss(geom.V(0, 0, -2))(t, f, right)
			f.Origin.Rotation = geom.AxisAngle(simtest.Up, simtest.Closed(t, turnAt, 9)*math.Pi/2)
		})
		r.RunTo(0.4)
		thrown := r.One(event.ObjectThrown)
		simtest.Near(t, "velocity", thrown.Velocity, geom.V(-2, 0, 0), 1e-6)
		simtest.Near(t, "spin", thrown.Spin, geom.Vec3{}, 1e-6)
	}
}

func TestDroppedFrameJustBeforeTheReleaseKeepsTheThrow(t *testing.T) {
	r := simtest.New(t)
	r.Hovering(simtest.Chest)
	r.Join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
		simtest.Toss(geom.V(0, 2, -8))(t, f, right)
		right.Tracked = t != 0.32
	})
	r.RunTo(0.4)
	simtest.Near(t, "velocity", r.One(event.ObjectThrown).Velocity, geom.V(0, 2, -8), 1e-6)
}

func TestHandThatReappearsElsewhereThrowsNothing(t *testing.T) {
	for _, lostFor := range []float64{0, 0.01, 0.03, 0.2} {
		for _, opensAt := range []float64{0.5, 0.51, 0.53} {
			r := simtest.New(t)
			r.Hovering(simtest.Chest)
			r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
				right.Pose.Position.X += 0.1 * simtest.Closed(t, 0.5, 9)
				right.Tracked, right.Jumped = simtest.Closed(t, 0.495-lostFor, 0.5) == 0, lostFor == 0 && t == 0.5
				right.Grip = simtest.Closed(t, 0, opensAt)
			})
			r.RunTo(0.6)
			simtest.About(t, "speed", r.One(event.ObjectDropped).Speed, 0, 1e-9)
		}
	}
}

func TestLateFramesThrowJustAsHard(t *testing.T) {
	r := simtest.New(t)
	r.Hovering(simtest.Chest)
	id, err := r.AddPlayer(heft.PlayerDef{})
	simtest.Must(t, err)
	a := simtest.Actor{Gesture: simtest.Toss(geom.V(0, 3, -6))}
	for r.Time() < 1 {
		// They come in bursts of five, 0.3 s late.
		for burst := float64(a.Frames+4)/100+0.3 <= r.Time(); burst; burst = a.Frames%5 != 0 {
			simtest.Must(t, r.Feed(id, new(a.Frame(float64(a.Frames)/100))))
			a.Frames++
		}
		start := r.Time()
		r.Advance()
		for _, e := range r.Events() {
			if e.Type != event.FocusStarted && e.Type != event.FocusEnded { // those come at a step's end
				simtest.About(t, "the time of "+string(e.Type), e.Time, start, 0)
			}
		}
	}
	simtest.Near(t, "velocity", r.One(event.ObjectThrown).Velocity, geom.V(0, 3, -6), 1e-9)
}

func TestCaughtThrowDoesNotLand(t *testing.T) {
	r := simtest.New(t)
	r.Hovering(simtest.Chest)
	r.Join(simtest.Toss(geom.V(0, 2, 0)))
	r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
		right.Pose.Position.Y, right.Grip = 2.06, simtest.Closed(t, 0.53, 0.8) // at the top of its flight
	})
	r.RunTo(3)
	r.Want(2, event.ObjectPickedUp)
	r.One(event.ObjectThrown)
	r.Want(0, event.ObjectLanded)
}

func TestBodyThrownAlongATableLandsOnItAtOnce(t *testing.T) {
	r := simtest.New(t)
	table := r.Wall(physics.Box{Size: geom.V(9, 1.15, 9)}, geom.V(0, 0.575, 0))
	r.Thing(simtest.Cube(0.1), simtest.Chest)
	r.Join(simtest.Toss(geom.V(2, 0, 0)))
	r.RunTo(1)
	landed := r.One(event.ObjectLanded)
	if landed.Other != table || landed.Time < 0.33 || landed.Distance > 0.1 {
		t.Errorf("landed as %+v", landed)
	}
}

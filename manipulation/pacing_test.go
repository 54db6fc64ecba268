package manipulation_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/internal/testkit/simtest"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/strike"
	"github.com/heftsim/heft/xrinput"
)

// delivery is a way in which frames reach a Sim.
type delivery struct {
	frameRate, stepRate float64
	// random makes frames stall, come in bursts and get lost. Without it they come a frame ahead of time.
	random *rand.Rand
}

// swing is a hand that closes at once, and from 0.3 s on speeds up along x for 0.2 s, to keep that speed.
type swing struct{ speed, opens float64 }

// at returns the time at which the hand has gone as far as it would in some seconds at its full speed.
func (swing) at(seconds float64) float64 { return 0.4 + seconds }

func (s swing) gesture(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
	gone := t - 0.4
	if t < 0.5 {
		gone = math.Pow(max(t-0.3, 0), 2) / 0.4
	}
	right.Pose.Position.X += s.speed * gone
	right.Grip = simtest.Closed(t, 0, s.opens)
}

// play runs a rig with one player for some seconds, and calls a function after each step.
func (d delivery) play(r *simtest.Rig, def heft.PlayerDef, g simtest.Gesture, seconds float64, after func()) {
	a := r.JoinAs(def, func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
		g(t, f, right)
		f.Head = xrinput.Device{}
	})
	r.Actors = nil
	lead, stalledUntil := 1/d.frameRate, 0.0
	if d.random != nil {
		lead = []float64{lead, 0, -0.03}[d.random.IntN(3)]
	}
	lost := false
	for r.Time() < seconds {
		end := r.Time() + 1/d.stepRate
		if d.random != nil && end > 0.1 && end > stalledUntil+1/d.stepRate && d.random.Float64() < 0.15 {
			stalledUntil = end + 0.2*d.random.Float64()
		}
		for ; end >= stalledUntil && float64(a.Frames)/d.frameRate <= end+lead; a.Frames++ {
			lost = d.random != nil && !lost && a.Frames > 0 && d.random.Float64() < 0.15
			if !lost {
				simtest.Must(r.T, r.Feed(a.ID, new(a.Frame(float64(a.Frames)/d.frameRate))))
			}
		}
		r.Advance()
		after()
	}
}

// compare measures one speed with frames on time, and with many seeded faults of delivery. Each of the
// latter must be within some shares of the former.
func compare(t *testing.T, least, most float64, measure func(d delivery, r *simtest.Rig, s swing) float64) {
	t.Helper()
	lowest, highest := math.Inf(1), 0.0
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 1))
		d := delivery{frameRate: []float64{30, 45, 60, 72, 90, 120, 144}[random.IntN(7)], stepRate: []float64{60, 72, 90, 120}[random.IntN(4)]}
		s := swing{speed: 1 + 5*random.Float64(), opens: 9}
		run := func(d delivery) float64 {
			return measure(d, simtest.NewWith(t, func(s *heft.Settings) { s.Rate, s.Gravity = d.stepRate, geom.Vec3{} }), s)
		}
		onTime := run(d)
		d.random = random
		share := run(d) / onTime
		if !(least <= share && share <= most) {
			t.Errorf("seed %d, %v frames and %v steps a second, a swing of %.2f m/s: %.3f times the %.3f of frames on time", seed, d.frameRate, d.stepRate, s.speed, share, onTime)
		}
		lowest, highest = min(lowest, share), max(highest, share)
	}
	t.Logf("from %.4f to %.4f times the figure of frames on time", lowest, highest)
}

func addBat(r *simtest.Rig, physical bool, change func(*heft.BodyDef)) physics.BodyID {
	return r.Add(physics.Box{Size: geom.V(0.02, 0.1, 0.6)}, simtest.Chest.Add(geom.V(0, 0, -0.2)), func(def *heft.BodyDef) {
		def.Grabbable, def.Grab.Physical, def.Mass = true, physical, 0.8
		change(def)
	})
}

func addBall(r *simtest.Rig, s swing, z float64) physics.BodyID {
	return r.Add(physics.Sphere{Radius: 0.03}, simtest.Chest.Add(geom.V(0.3*s.speed, 0, z)), func(def *heft.BodyDef) {
		def.Mass, def.Restitution = 0.05, 0.6
	})
}

func forBothHolds(t *testing.T, test func(t *testing.T, physical bool)) {
	t.Helper()
	for _, physical := range []bool{false, true} {
		t.Run(fmt.Sprint("physical ", physical), func(t *testing.T) { test(t, physical) })
	}
}

func TestLateFramesStrikeAtTheTrueSpeed(t *testing.T) {
	forBothHolds(t, func(t *testing.T, physical bool) {
		t.Helper()
		least, most := 0.999, 1.001
		if physical {
			least, most = 0.95, 1.05
		}
		compare(t, least, most, func(d delivery, r *simtest.Rig, s swing) float64 {
			addBat(r, physical, func(def *heft.BodyDef) {
				def.Edge = &strike.Edge{From: geom.V(0, 0, 0.3), To: geom.V(0, 0, -0.3), MinSpeed: 0.4}
			})
			r.Wall(physics.Cylinder{Radius: 0.02, Height: 3}, simtest.Chest.Add(geom.V(0.3*s.speed, 0, -0.2)))
			d.play(r, heft.PlayerDef{}, s.gesture, 1.1, func() {})
			if !physical {
				r.One(event.Struck)
			}
			fastest := 0.0 // A physical bat rebounds, and may strike again.
			for _, e := range r.Seen {
				if e.Type == event.Struck {
					fastest = max(fastest, e.Speed)
				}
			}
			return fastest
		})
	})
}

func TestLateFramesBatABallNoHarder(t *testing.T) {
	forBothHolds(t, func(t *testing.T, physical bool) {
		t.Helper()
		compare(t, 0.7, 1.05, func(d delivery, r *simtest.Rig, s swing) (fastest float64) {
			addBat(r, physical, func(*heft.BodyDef) {})
			ball := addBall(r, s, -0.2)
			d.play(r, heft.PlayerDef{}, s.gesture, 1.3, func() { fastest = max(fastest, r.State(ball).Velocity.Len()) })
			return fastest
		})
	})
}

func TestLateFramesDoTheSameDamage(t *testing.T) {
	for _, edge := range []*strike.Edge{nil, {From: geom.V(0, 0, 0.3), To: geom.V(0, 0, -0.3), MinSpeed: 0.4}} {
		compare(t, 0.999, 1.001, func(d delivery, r *simtest.Rig, s swing) float64 {
			addBat(r, false, func(def *heft.BodyDef) { def.Edge = edge })
			target := r.Add(physics.Sphere{Radius: 0.03}, simtest.Chest.Add(geom.V(0.3*s.speed, 0, -0.2)), func(def *heft.BodyDef) {
				def.Mass, def.Restitution = 0.05, 0.6
				def.Health = &strike.Health{Points: 100, HardSpeed: 0.4}
			})
			d.play(r, heft.PlayerDef{}, s.gesture, 1.3, func() {})
			health, _ := r.Health(target)
			return 100 - health.Points
		})
	}
}

// The shield is welded to the bat, and is what meets the ball. It stops while the bat waits, and the weld must start it again.
func TestLateFramesAddNoSpeedThroughWhatIsJointed(t *testing.T) {
	compare(t, 0.6, 1.1, func(d delivery, r *simtest.Rig, s swing) (fastest float64) {
		bat := addBat(r, false, func(*heft.BodyDef) {})
		at := simtest.Chest.Add(geom.V(0.1, 0, -0.2))
		shield := r.Add(simtest.Cube(0.1), at, func(def *heft.BodyDef) { def.Mass = 0.3 })
		_, err := r.World().AddJoint(physics.JointDef{Kind: physics.Fixed, A: bat, B: shield, Anchor: at})
		simtest.Must(t, err)
		ball := addBall(r, s, -0.2)
		d.play(r, heft.PlayerDef{}, s.gesture, 1.3, func() { fastest = max(fastest, r.State(ball).Velocity.Len()) })
		return fastest
	})
}

func TestLateFramesMakeASolidHandHitNoHarder(t *testing.T) {
	compare(t, 0.999, 1.001, func(d delivery, r *simtest.Rig, s swing) (fastest float64) {
		ball := addBall(r, s, 0)
		var solid heft.PlayerDef
		solid.Solid = true
		d.play(r, solid, s.gesture, 1.3, func() { fastest = max(fastest, r.State(ball).Velocity.Len()) })
		return fastest
	})
}

func TestLateFramesMoveAHeldBodyNoFaster(t *testing.T) {
	forBothHolds(t, func(t *testing.T, physical bool) {
		t.Helper()
		compare(t, 0.95, 1.05, func(d delivery, r *simtest.Rig, s swing) (fastest float64) {
			bat := addBat(r, physical, func(*heft.BodyDef) {})
			d.play(r, heft.PlayerDef{}, s.gesture, 1.1, func() { fastest = max(fastest, r.State(bat).Velocity.Len()) })
			return fastest
		})
	})
}

func TestLateFramesSwingADoorNoFaster(t *testing.T) {
	compare(t, 0.5, 1.05, func(d delivery, r *simtest.Rig, s swing) (fastest float64) {
		door := addBat(r, true, func(def *heft.BodyDef) { def.Mass = 5 })
		_, err := r.World().AddJoint(physics.JointDef{Kind: physics.Slider, B: door, Anchor: simtest.Chest, Axis: geom.V(1, 0, 0)})
		simtest.Must(t, err)
		s.speed /= 3
		d.play(r, heft.PlayerDef{}, s.gesture, 1.1, func() { fastest = max(fastest, r.State(door).Velocity.Len()) })
		return fastest
	})
}

func TestASnapOfTrackingFlingsNoDoor(t *testing.T) {
	r := simtest.NewWith(t, func(*heft.Settings) {})
	door := addBat(r, true, func(*heft.BodyDef) {})
	_, err := r.World().AddJoint(physics.JointDef{Kind: physics.Slider, B: door, Anchor: simtest.Chest, Axis: geom.V(1, 0, 0)})
	simtest.Must(t, err)
	r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
		right.Grip, right.Inferred = 1, t < 0.3
		if !right.Inferred {
			right.Pose.Position.X += 0.2
		}
	})
	for r.Time() < 1.5 {
		r.Advance()
		simtest.About(t, "the door's speed", r.State(door).Velocity.Len(), 0, 0.35)
	}
	simtest.About(t, "its place", r.State(door).Centre.X, simtest.Chest.X+0.2, 1e-3)
}

// The wrist turns ever faster and then slower, and the ball lies at a seeded place on the arc. The ball's
// speed depends on where a step finds the bat, so it is held to the most that the swing could give it.
func TestLateFramesAddNothingToATurningSwing(t *testing.T) {
	const peak, arm, bounce = 12.0, 0.4, 0.6 // rad/s, m
	forBothHolds(t, func(t *testing.T, physical bool) {
		t.Helper()
		for seed := range uint64(60) {
			random := rand.New(rand.NewPCG(seed, 3))
			d := delivery{frameRate: 30 + 114*random.Float64(), stepRate: 60 + 60*random.Float64(), random: random}
			r := simtest.NewWith(t, func(s *heft.Settings) { s.Rate, s.Gravity = d.stepRate, geom.Vec3{} })
			addBat(r, physical, func(def *heft.BodyDef) { def.Grab.Torque = 100 })
			place := geom.AxisAngle(simtest.Up, 0.6+1.2*random.Float64()).Rotate(geom.V(0, 0, -arm))
			ball := r.Add(physics.Sphere{Radius: 0.03}, simtest.Chest.Add(place), func(def *heft.BodyDef) { def.Mass, def.Restitution = 0.05, bounce })
			turn := func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
				right.Grip = 1
				right.Pose.Rotation = geom.AxisAngle(simtest.Up, 1.2*(1-math.Cos(geom.Clamp((t-0.3)*peak/1.2, 0, math.Pi))))
			}
			d.play(r, heft.PlayerDef{}, turn, 1.3, func() {})
			if share := r.State(ball).Velocity.Len() / ((1 + bounce) * peak * arm); share < 0.4 || share > 1 {
				t.Errorf("seed %d: the ball has %.3f of the greatest speed", seed, share)
			}
		}
	})
}

func TestLateFramesLeaveAMugOnItsTray(t *testing.T) {
	for seed := range uint64(20) {
		r := simtest.NewWith(t, func(*heft.Settings) {})
		tray := r.Add(physics.Box{Size: geom.V(0.4, 0.02, 0.4)}, simtest.Chest, func(def *heft.BodyDef) { def.Grabbable, def.Mass = true, 0.5 })
		mug := r.Add(physics.Box{Size: geom.V(0.1, 0.04, 0.1)}, simtest.Chest.Add(geom.V(0, 0.03, 0)), func(def *heft.BodyDef) { def.Mass = 0.3 })
		s := swing{speed: 0.5, opens: 9}
		delivery{72, 90, rand.New(rand.NewPCG(seed, 2))}.play(r, heft.PlayerDef{}, s.gesture, 3, func() {
			if speed := r.State(mug).Velocity.Len(); speed > 1.05*s.speed {
				t.Fatalf("seed %d: the mug moves at %v m/s", seed, speed)
			}
		})
		simtest.Near(t, "the mug on the tray", r.State(mug).Centre.Sub(r.State(tray).Centre), geom.V(0, 0.03, 0), 0.2) // It slips as the tray stops and starts.
	}
}

// The bat is behind its hand while it hits the ball, which the snapshots must keep.
func TestAHoldThatIsBehindIsSavedAndCatchesUp(t *testing.T) {
	forBothHolds(t, func(t *testing.T, physical bool) {
		t.Helper()
		var hashes [2]uint64
		for i := range hashes {
			r := simtest.NewWith(t, func(s *heft.Settings) { s.Gravity = geom.Vec3{} })
			s := swing{speed: 2, opens: 9}
			bat := addBat(r, physical, func(*heft.BodyDef) {})
			addBall(r, s, -0.2)
			stopping := func(t float64, f *xrinput.Frame, right *xrinput.Controller) { s.gesture(min(t, 0.9), f, right) }
			delivery{72, 90, rand.New(rand.NewPCG(1, 2))}.play(r, heft.PlayerDef{}, stopping, 1.5, func() {
				if saved, err := r.MarshalBinary(); i == 1 {
					simtest.Must(t, errors.Join(err, r.UnmarshalBinary(saved)))
				}
			})
			simtest.Near(t, "the bat", r.State(bat).Centre, simtest.Chest.Add(geom.V(1, 0, -0.2)), 1e-3)
			hashes[i] = r.Hash()
		}
		if hashes[0] != hashes[1] {
			t.Error("snapshots have changed the run")
		}
	})
}

func TestLateFramesAllocateNothing(t *testing.T) {
	forBothHolds(t, func(t *testing.T, physical bool) {
		t.Helper()
		r := simtest.NewWith(t, func(s *heft.Settings) { s.Gravity = geom.Vec3{} })
		addBat(r, physical, func(def *heft.BodyDef) { def.Edge = &strike.Edge{To: geom.V(0, 0, -0.3)} })
		r.Add(simtest.Cube(0.1), simtest.Chest.Add(geom.V(0, 0.2, 0)), func(*heft.BodyDef) {})
		a := r.JoinAs(heft.PlayerDef{Settings: hands.Settings{Solid: true}}, simtest.Squeeze)
		frame := a.Frame(0)
		burst := func() {
			for range 6 {
				frame.Hands[xrinput.Right].Pose.Position.X = simtest.Chest.X + 0.1*math.Sin(10*frame.Time)
				simtest.Must(t, r.Feed(a.ID, &frame))
				frame.Time += 1.0 / 90
			}
			for range 6 {
				r.Step()
			}
		}
		for range 6 {
			r.Step()
		}
		for range 20 {
			burst()
		}
		if allocations := testing.AllocsPerRun(20, burst); allocations > 0 {
			t.Errorf("%v allocations for each burst", allocations)
		}
	})
}

func TestLateFramesMoveAHeavyBodyNoFaster(t *testing.T) {
	compare(t, 0.5, 1.05, func(d delivery, r *simtest.Rig, s swing) (fastest float64) {
		crate := r.Add(simtest.Cube(0.2), simtest.Chest, func(def *heft.BodyDef) { def.Grabbable, def.Grab.Physical, def.Mass = true, true, 15 })
		s.speed /= 3
		d.play(r, heft.PlayerDef{}, s.gesture, 1.1, func() { fastest = max(fastest, r.State(crate).Velocity.Len()) })
		return fastest
	})
}

func TestStallsAndLossesLeaveAThrowAsHard(t *testing.T) {
	forBothHolds(t, func(t *testing.T, physical bool) {
		t.Helper()
		compare(t, 0.99, 1.01, func(d delivery, r *simtest.Rig, s swing) float64 {
			addBat(r, physical, func(*heft.BodyDef) {})
			s.opens = s.at(0.4)
			d.play(r, heft.PlayerDef{}, s.gesture, 1.2, func() {})
			return r.One(event.ObjectThrown).Speed
		})
	})
}

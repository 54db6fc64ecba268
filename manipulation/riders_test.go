package manipulation_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/testkit/simtest"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

func atEachRate(t *testing.T, test func(t *testing.T, rate float64)) {
	t.Helper()
	for _, rate := range []float64{60, 90, 120} {
		t.Run(fmt.Sprint(rate), func(t *testing.T) { test(t, rate) })
	}
}

func weightlessAt(t *testing.T, rate float64) *simtest.Rig {
	t.Helper()
	return simtest.NewWith(t, func(s *heft.Settings) {
		s.Gravity = geom.Vec3{}
		s.Rate = rate
	})
}

// rider is an attached body, with the place that it should keep on its link.
type rider struct {
	id, link physics.BodyID
	place    geom.Pose
}

func addRider(r *simtest.Rig, link physics.BodyID, shape physics.Shape, mass float64, place geom.Pose) rider {
	pose := r.State(link).Pose.Mul(place)
	id := r.Add(shape, pose.Position, func(def *heft.BodyDef) {
		def.Mass = mass
		def.Rotation = pose.Rotation
	})
	simtest.Must(r.T, r.Tools().Attach(id, claim.Reservation{Driver: "test", Link: link, Yields: true}, place, 0))
	return rider{id, link, place}
}

// offPlace returns how far a rider is from its place, in metres. A turn counts by what it does at 0.3 m.
func (d rider) offPlace(r *simtest.Rig) float64 {
	link, own := r.State(d.link), r.State(d.id).Pose
	want := link.Pose.Mul(geom.Pose{Position: d.place.Position.Scale(link.Scale), Rotation: d.place.Rotation})
	return own.Position.Dist(want.Position) + 0.3*own.Rotation.Angle(want.Rotation)
}

func withMass(mass float64) func(*heft.BodyDef) { return func(def *heft.BodyDef) { def.Mass = mass } }

func TestPieceMovesAsTheSameCompoundDoes(t *testing.T) {
	atEachRate(t, func(t *testing.T, rate float64) {
		t.Helper()
		for _, side := range []float64{0.03, 0.1, 0.5} { // The rider has from 1/37 to 125 times the carrier's mass.
			r := weightlessAt(t, rate)
			first, second := geom.V(0.05+side/2, 0, 0), geom.V(0, side/2+0.05, 0)
			carrier := r.Add(simtest.Cube(0.1), geom.Vec3{}, withMass(0))
			part := addRider(r, carrier, simtest.Cube(side), 0, geom.At(first))
			addRider(r, part.id, simtest.Cube(0.1), 0, geom.At(second))
			away := geom.V(0, 50, 0)
			whole := r.Add(physics.Compound{Parts: []physics.Part{
				{Shape: simtest.Cube(0.1)}, {Shape: simtest.Cube(side), Position: first}, {Shape: simtest.Cube(0.1), Position: first.Add(second)},
			}}, away, withMass(0))
			impulse := geom.V(0, 0.1, 0.3).Scale(r.State(whole).Mass)
			simtest.Must(t, r.World().ApplyImpulseAt(carrier, impulse, geom.Vec3{}))
			simtest.Must(t, r.World().ApplyImpulseAt(whole, impulse, away))
			r.RunTo(0.5)
			simtest.Near(t, "the position", r.State(carrier).Pose.Position, r.State(whole).Pose.Position.Sub(away), 1e-4)
			simtest.Near(t, "the spin", r.State(carrier).Spin, r.State(whole).Spin, 0.001*r.State(whole).Spin.Len())
		}
	})
}

func TestCrateFullOfArrowsComesToRestOnThem(t *testing.T) {
	atEachRate(t, func(t *testing.T, rate float64) {
		t.Helper()
		for _, c := range []struct {
			mass   float64
			arrows int
		}{{0.2, 3}, {1, 1}, {5, 30}, {20, 8}, {20, 80}, {200, 8}} {
			r, random := simtest.NewAt(t, rate), rand.New(rand.NewPCG(uint64(c.arrows), 1))
			crate := r.Add(simtest.Cube(0.4), geom.V(0, 1.2, 0), withMass(c.mass))
			var arrows []rider
			for range c.arrows {
				out := geom.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()).Unit()
				place := geom.Pose{Position: out.Scale(0.45), Rotation: geom.QuatBetween(geom.V(0, 0, 1), out)}
				arrows = append(arrows, addRider(r, crate, physics.Box{Size: geom.V(0.01, 0.01, 0.75)}, 0.025, place))
			}
			simtest.Must(t, r.World().ApplyImpulseAt(crate, geom.V(c.mass, 0, 0), geom.V(0, 1.3, 0)))
			worst, fastest, depth := 0.0, 0.0, 0.0
			for r.Time() < 10 && !r.IsAtRest() {
				r.Advance()
				fastest = max(fastest, r.State(crate).Velocity.Len())
				for _, arrow := range arrows {
					worst = max(worst, arrow.offPlace(r))
					for _, end := range []float64{-0.375, 0.375} {
						depth = max(depth, -r.State(arrow.id).Pose.Apply(geom.V(0, 0, end)).Y)
					}
				}
			}
			report := fmt.Sprintf("%+v: %.4f m off its place, %.4f m in the floor, at most %.1f m/s, until %.1f s", c, worst, depth, fastest, r.Time())
			if worst > 0.001 || depth > 0.003 || fastest > 5 || !r.IsAtRest() {
				t.Error(report)
			}
		}
	})
}

func TestThrownPieceFliesFromItsCommonCentreAtTheMomentOfRelease(t *testing.T) {
	atEachRate(t, func(t *testing.T, rate float64) {
		t.Helper()
		r := simtest.NewAt(t, rate)
		gun := r.Thing(simtest.Cube(0.1), simtest.Chest)
		part := addRider(r, gun, simtest.Cube(0.1), 3, geom.At(geom.V(0, 0, -0.4)))
		const spin = 4
		r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
			right.Pose.Position.X += 5 * t
			right.Pose.Rotation = geom.AxisAngle(simtest.Up, spin*t)
			right.Grip = simtest.Closed(t, 0, 0.31)
		})
		for r.Time() < 0.29 {
			r.Advance()
			simtest.About(t, "the lag", part.offPlace(r), 0, 1e-7)
		}
		r.RunTo(0.5)
		thrown := r.One(event.ObjectThrown)
		arm := geom.AxisAngle(simtest.Up, spin*0.31).Rotate(geom.V(0, 0, -0.3))
		simtest.Near(t, "the throw", thrown.Velocity, geom.V(5, 0, 0).Add(simtest.Up.Scale(spin).Cross(arm)), 0.02)
		flown := r.Time() - thrown.Time
		want := thrown.Position.Add(arm).AddScaled(thrown.Velocity, flown).AddScaled(simtest.Up, -simtest.Gravity*flown*flown/2)
		simtest.Near(t, "the centre", r.State(gun).Centre.Lerp(r.State(part.id).Centre, 0.75), want, 0.001)
		r.RunTo(1.5)
		r.Want(1, event.ObjectLanded)
	})
}

func TestRidersOfADirectHoldPushNoHarderThanTheHand(t *testing.T) {
	atEachRate(t, func(t *testing.T, rate float64) {
		t.Helper()
		for mass, moves := range map[float64]bool{5: true, 150: false} { // Friction holds the heavier with over 700 N.
			r := simtest.NewAt(t, rate)
			gun := r.Thing(simtest.Cube(0.1), simtest.Chest)
			r.Wall(physics.Box{Size: geom.V(2, 1, 3)}, geom.V(0, 0.5, -1.5))
			at := simtest.Chest.Add(geom.V(0, 0, -0.9))
			at.Y = 1.3
			safe := r.Add(physics.Box{Size: geom.V(0.6, 0.6, 0.8)}, at, withMass(mass))
			var prongs []rider
			for i := range 5 {
				prongs = append(prongs, addRider(r, gun, physics.Box{Size: geom.V(0.01, 0.01, 0.3)}, 0.05, geom.At(geom.V(0.02*float64(i-2), 0, -0.2))))
			}
			r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
				right.Pose.Position.Z -= 0.3 * min(t, 1.3)
				right.Grip = 1
			})
			for r.Time() < 2 {
				r.Advance()
				simtest.About(t, "the lag", prongs[0].offPlace(r), 0, 1e-7)
			}
			moved := r.State(safe).Centre.Dist(at)
			if moves && (moved < 0.23 || moved > 0.28) || !moves && moved > 0.002 {
				t.Errorf("a safe of %v kg moves %v m", mass, moved)
			}
		}
	})
}

func TestBlowOfADirectHoldCarriesItsRidersMass(t *testing.T) {
	atEachRate(t, func(t *testing.T, rate float64) {
		t.Helper()
		r := weightlessAt(t, rate)
		handle := r.Add(simtest.Cube(0.1), simtest.Chest, func(def *heft.BodyDef) {
			def.Mass = 1
			def.Grabbable = true
			def.Grab.Force = 200
		})
		addRider(r, handle, simtest.Cube(0.1), 18, geom.At(geom.V(0, 0, -0.2)))
		ball := r.Add(physics.Sphere{Radius: 0.1}, simtest.Chest.Add(geom.V(0, 0, -1.35)), withMass(20))
		r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
			right.Pose.Position.Z -= 4 * t
			right.Grip = 1
		})
		r.RunTo(0.27) // That is 20 kg against 20 kg, and the hand's push for 20 ms since.
		simtest.About(t, "the ball's speed", r.State(ball).Velocity.Len(), 2.2, 0.3)
	})
}

func TestRiderWeighsDownAPhysicalHold(t *testing.T) {
	atEachRate(t, func(t *testing.T, rate float64) {
		t.Helper()
		for mass, physical := range map[float64]bool{19: true, 60: false} { // The second is too heavy for a direct hold.
			r := simtest.NewAt(t, rate)
			handle := r.Add(simtest.Cube(0.1), simtest.Chest, func(def *heft.BodyDef) {
				def.Mass = 1
				def.Grabbable = true
				def.Grab.Physical = physical
			})
			load := addRider(r, handle, simtest.Cube(0.2), mass, geom.At(geom.V(0, -0.15, 0)))
			r.Join(simtest.Squeeze)
			r.RunTo(2)
			if physical {
				simtest.About(t, "the sag", simtest.Chest.Y-r.State(handle).Centre.Y, 20*simtest.Gravity/4000, 0.003)
				simtest.About(t, "the speed", r.State(load.id).Velocity.Len(), 0, 0.01)
			} else {
				simtest.About(t, "the load's height", r.State(load.id).Centre.Y, 0.1, 0.01)
			}
		}
	})
}

func TestRidersFollowWhatTheHostDoesToTheirCarrier(t *testing.T) {
	atEachRate(t, func(t *testing.T, rate float64) {
		t.Helper()
		r := weightlessAt(t, rate)
		world := r.World()
		carrier := r.Wall(simtest.Cube(0.2), geom.Vec3{})
		part := addRider(r, carrier, simtest.Cube(0.1), 5, geom.At(geom.V(0.15, 0, 0)))
		tip := addRider(r, part.id, simtest.Cube(0.1), 1, geom.At(geom.V(0.05, 0.05, 0)))
		for i, motion := range []physics.Motion{physics.Static, physics.Dynamic, physics.Kinematic, physics.Dynamic, physics.Static} {
			r.RunTo(r.Time() + 1)
			for _, change := range []func() error{
				func() error { return world.SetMotion(carrier, motion) },
				func() error {
					return world.SetPose(carrier, geom.Pose{Position: geom.V(float64(i+1), 0, 0), Rotation: geom.AxisAngle(simtest.Up, float64(i))})
				},
				func() error { return world.SetScale(carrier, 1.5+float64(i)) },
			} {
				simtest.Must(t, change())
				r.Advance()
				simtest.About(t, "the riders' error", part.offPlace(r)+tip.offPlace(r), 0, 1e-5)
				simtest.About(t, "their speed", r.State(tip.id).Velocity.Len(), 0, 1e-3)
			}
			if (r.State(tip.id).Motion == physics.Dynamic) != (motion == physics.Dynamic) {
				t.Errorf("the rider of a %v body is %v", motion, r.State(tip.id).Motion)
			}
		}
		simtest.Must(t, r.RemoveBody(carrier))
		simtest.Must(t, world.ApplyImpulseAt(part.id, geom.V(0, 0, 6), r.State(part.id).Centre.Lerp(r.State(tip.id).Centre, 1.0/6)))
		r.RunTo(r.Time() + 0.2)
		simtest.Near(t, "the velocity of what is left", r.State(tip.id).Velocity, geom.V(0, 0, 1), 0.01)
	})
}

func TestRidersComeAlongInATeleportWithoutTouchingASolidPlayer(t *testing.T) {
	atEachRate(t, func(t *testing.T, rate float64) {
		t.Helper()
		for _, physical := range []bool{false, true} {
			r := simtest.NewAt(t, rate)
			gun := r.Add(simtest.Cube(0.1), simtest.Chest, func(def *heft.BodyDef) {
				def.Grabbable = true
				def.Grab.Physical = physical
			})
			stock := addRider(r, gun, physics.Box{Size: geom.V(0.4, 0.05, 0.4)}, 0.3, geom.At(geom.V(-0.1, -0.03, 0.2)))
			def := heft.PlayerDef{}
			def.Solid = true
			r.JoinAs(def, func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
				right.Grip = 1
				if t >= 1 {
					f.Origin = geom.Pose{Position: geom.V(5, 0, 0), Rotation: geom.AxisAngle(simtest.Up, 2)}
				}
			})
			r.RunTo(0.9)
			for r.Time() < 1.5 {
				r.Advance()
				simtest.About(t, "the stock's error", stock.offPlace(r), 0, 1e-6)
				simtest.About(t, "its speed", r.State(stock.id).Velocity.Len(), 0, 0.05)
			}
			simtest.Near(t, "the gun", r.State(gun).Centre, geom.V(5, 0, 0).Add(geom.AxisAngle(simtest.Up, 2).Rotate(simtest.Chest)), 0.005)
		}
	})
}

func TestBodyDrivenFromAHeldLinkHasTheHandsStrength(t *testing.T) {
	var bow, arrow physics.BodyID
	r := simtest.NewWith(t, func(s *heft.Settings) {
		s.Drivers = []mechanic.Driver{simtest.DriverFunc(func(m *mechanic.Tools) {
			pose, _ := m.PoseAt(bow, m.StepTime())
			simtest.Must(t, m.Drive(arrow, "test", pose.Mul(geom.At(geom.V(0, 0, -0.5))), manipulation.Sweep))
		})}
	})
	r.Wall(physics.Plane{}, geom.Vec3{})
	bow = r.Thing(simtest.Cube(0.1), simtest.Chest)
	arrow = r.Add(simtest.Cube(0.1), simtest.Chest.Add(geom.V(0, 0, -0.5)), withMass(0.025))
	simtest.Must(t, r.Tools().Reserve(arrow, claim.Reservation{Driver: "test", Link: bow}))
	safe := r.Add(simtest.Cube(1.6), geom.V(0, 0.8, -1.8), withMass(500))
	r.Join(push(0.4, 0.3, true))
	r.RunTo(1.2)
	simtest.Near(t, "the safe", r.State(safe).Centre, geom.V(0, 0.8, -1.8), 0.002)
}

func TestThrownPiecesStayWholeAndInARoomOfThinWalls(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 21))
		direction := func() geom.Vec3 {
			return geom.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()).Unit()
		}
		r := simtest.NewAt(t, []float64{60, 90, 120}[seed%3])
		middle := geom.V(0, 2, 0)
		for _, axis := range []geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}} {
			pane := physics.Box{Size: geom.V(4, 4, 4).AddScaled(axis, -3.98)}
			r.Wall(pane, middle.AddScaled(axis, 1.9))
			r.Wall(pane, middle.AddScaled(axis, -1.9))
		}
		root := r.Add(simtest.Cube(0.1), middle, withMass(0.1+5*random.Float64()))
		members := []physics.BodyID{root}
		var riders []rider
		for range 1 + random.IntN(4) {
			out := direction()
			shape, mass := physics.Shape(physics.Box{Size: geom.V(0.01, 0.01, 0.5)}), 0.025
			if random.IntN(2) == 0 {
				shape, mass = simtest.Cube(0.2), 20*random.Float64()
			}
			place := geom.Pose{Position: out.Scale(0.14), Rotation: geom.QuatBetween(geom.V(0, 0, 1), out)}
			riders = append(riders, addRider(r, members[random.IntN(len(members))], shape, mass, place))
			members = append(members, riders[len(riders)-1].id)
		}
		velocity, spin := direction().Scale(25*random.Float64()), direction().Scale(20*random.Float64())
		energy := func() (joules float64) {
			for _, id := range members {
				state := r.State(id)
				inertia, _ := r.World().Inertia(id)
				joules += state.Mass*(state.Velocity.LenSq()/2+simtest.Gravity*state.Centre.Y) + state.Spin.Dot(inertia.Apply(state.Spin))/2
			}
			return joules
		}
		for _, id := range members {
			simtest.Must(t, r.World().SetVelocity(id, velocity.Add(spin.Cross(r.State(id).Centre.Sub(middle))), spin))
		}
		start := energy()
		worst, farthest, gain := 0.0, 0.0, 0.0
		for r.Time() < 2 {
			r.Advance()
			gain = max(gain, energy()/start-1)
			for _, d := range riders {
				worst = max(worst, d.offPlace(r))
				at := r.State(d.id).Centre.Sub(middle)
				farthest = max(farthest, at.X, at.Y, at.Z, -at.X, -at.Y, -at.Z)
			}
		}
		if worst > 0.001 || farthest > 1.9 || gain > 0.01 {
			t.Errorf("seed %d at %.0f m/s: a rider gets %.4f m off its place and %.2f m out, and the energy grows by %.3f", seed, velocity.Len(), worst, farthest, gain)
		}
	}
}

func TestRiderOfAHandleGoesWithItAndAddsItsMass(t *testing.T) {
	atEachRate(t, func(t *testing.T, rate float64) {
		t.Helper()
		for _, cartIsHeld := range []bool{false, true} {
			r := weightlessAt(t, rate)
			cart := r.Thing(simtest.Cube(0.1), simtest.Chest)
			drawer := r.Add(simtest.Cube(0.1), simtest.Chest.Add(geom.V(0, 0.3, 0)), withMass(1))
			simtest.Must(t, r.AddHandle(drawer, manipulation.Handle{Kind: manipulation.Slider, Axis: geom.V(1, 0, 0), Parent: cart}))
			load := addRider(r, drawer, simtest.Cube(0.1), 8, geom.At(geom.V(0, 0.1, 0)))
			if cartIsHeld {
				r.Join(simtest.Toss(geom.V(0, 0, -1)))
			} else {
				simtest.Must(t, r.World().ApplyImpulseAt(load.id, geom.V(0, 0, -10), simtest.Chest.Add(geom.V(0, 0.35, 0))))
			}
			for r.Time() < 0.8 {
				r.Advance()
				simtest.About(t, "the load's error", load.offPlace(r), 0, 1e-5)
			}
			var momentum geom.Vec3
			for _, id := range []physics.BodyID{cart, drawer, load.id} {
				momentum = momentum.AddScaled(r.State(id).Velocity, r.State(id).Mass)
			}
			simtest.Near(t, fmt.Sprint("the momentum, held ", cartIsHeld), momentum, geom.V(0, 0, -10), 0.2)
			simtest.Near(t, "the drawer", r.State(cart).Pose.Unapply(r.State(drawer).Centre), geom.V(0, 0.3, 0), 0.002)
		}
	})
}

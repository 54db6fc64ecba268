package physics_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/heftsim/heft/bench/scenes"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

func TestABattedBallLeavesAtTheConvergedSpeed(t *testing.T) {
	for seed := range scaled(48) {
		d := newDice(seed)
		motion := [...]physics.Motion{physics.Kinematic, physics.Dynamic}[seed%2]
		restitution := [...]float64{0, 0.5, 1}[seed%3]
		size := [...]float64{1, 1, 0.25, 2.5}[seed/6%4]
		blade := [...]physics.Shape{box(0.01*size, 0.3*size, 2*size), physics.Compound{Parts: []physics.Part{
			{Shape: physics.Capsule{Radius: 0.03 * size, Length: 2 * size}, Rotation: geom.AxisAngle(xAxis, math.Pi/2)},
		}}}[seed/24%2]
		spin, angle, radius := d.between(10, 60), d.between(0.5, 1.5), d.between(0.4, 0.9)*size
		pitch := v(d.between(-10, 0), 0, 0).Scale(float64(d.IntN(2)))
		speedAt := func(rate float64) float64 {
			r := newRig(t, weightless, atRate(rate))
			r.add(blade, none, spinning(v(0, spin, 0)), mass(5), func(def *physics.BodyDef) { def.Motion = motion })
			meeting := geom.AxisAngle(up, angle)
			velocity := meeting.Rotate(pitch)
			id := r.add(ball(0.02*size), meeting.Rotate(v(0, 0, radius)).AddScaled(velocity, -angle/spin),
				moving(velocity), mass(0.15), bouncy(restitution))
			r.run((angle+2)/spin + 0.02)
			return r.state(id).Velocity.Len()
		}
		want := speedAt(4000)
		near(t, fmt.Sprintf("seed %d: the speed off a %v bat at %.0f rad/s and restitution %v", seed, motion, spin, restitution), speedAt(90), want, 0.2*want)
	}
}

func TestACollisionInMidAirLeavesTheCentreOfMassOnItsParabola(t *testing.T) {
	things := thinThings(t)
	for seed := range scaled(100) {
		d, r := newDice(seed), newRig(t)
		drift := d.vec(5)
		for i := range 2 + seed%3 {
			shape := d.shape(0.2)
			if d.IntN(3) > 0 {
				shape = things[d.IntN(len(things)-1)].shape
			}
			from := geom.AxisAngle(up, 1.6*float64(i)).Rotate(v(1.2, 0, 0))
			r.add(shape, from.Add(d.vec(0.02)), turned(d.rotation()), moving(drift.AddScaled(from, -20)), spinning(d.vec(40)),
				mass(d.between(0.1, 1)), bouncy(d.between(0, 1)))
		}
		centreOfMass := func() (place, velocity geom.Vec3) {
			total := 0.0
			for _, id := range r.Bodies(nil) {
				s := r.state(id)
				place = place.AddScaled(s.Centre, s.Mass)
				velocity = velocity.AddScaled(s.Velocity, s.Mass)
				total += s.Mass
			}
			return place.Scale(1 / total), velocity.Scale(1 / total)
		}
		start, launch := centreOfMass()
		r.run(0.2)
		place, velocity := centreOfMass()
		nearVec(t, fmt.Sprintf("seed %d: the velocity", seed), velocity, launch.Add(v(0, -g*0.2, 0)), 1e-3)
		nearVec(t, fmt.Sprintf("seed %d: the place", seed), place, start.AddScaled(launch, 0.2).Add(v(0, -g*0.02, 0)), 1e-3)
	}
}

func TestARagdollThrownAtAPostFromAnySideOpensNoJoint(t *testing.T) {
	recipes := scenes.Catalogue()
	pile := recipes[slices.IndexFunc(recipes, func(r scenes.Recipe) bool { return r.Name == "ragdolls-S" })].Scene(1)
	const limbs = 10
	for seed := range scaled(40) {
		d := newDice(seed)
		// The first ragdoll of the pile comes after the floor, which the post replaces.
		scene := scenes.Scene{Bodies: slices.Clone(pile.Bodies[:1+limbs]), Joints: pile.Joints[:limbs-1]}
		trunk, velocity := scene.Bodies[1].Position, d.vec(1).Unit().Scale(25)
		post := &scene.Bodies[0]
		post.Shape = physics.Cylinder{Radius: d.between(0.02, 0.1), Height: 4}
		post.Position = trunk.AddScaled(velocity, d.between(0.07, 0.08)).Add(d.vec(0.4))
		post.Rotation = geom.QuatBetween(up, velocity.Cross(d.vec(1)))
		for i := range limbs {
			scene.Bodies[1+i].Velocity = velocity
		}
		r, widest := sceneRig(t, scene, scene.Settings()), 0.0
		r.run(0.2, func() {
			var poses []geom.Pose
			for _, id := range r.Bodies(nil) {
				poses = append(poses, r.state(id).Pose)
			}
			widest = max(widest, scene.WidestJoint(poses))
		})
		atMost(t, fmt.Sprintf("seed %d: the widest joint", seed), widest, 0.02)
	}
}

func TestThinThingsThatHitEachOtherInARoomGainNoEnergy(t *testing.T) {
	things, room := thinThings(t), meshBox(t, v(2, 2, 2), 4)
	for seed := range scaled(20) {
		d, r := newDice(seed), newRig(t)
		r.add(room, up, static)
		var watches []func()
		var stalls []*int
		for i := range 8 {
			at := v(float64(i&1)-0.5, float64(i>>1&1)-0.5, float64(i>>2)-0.5)
			id := r.add(things[d.IntN(len(things)-1)].shape, at.Add(up), turned(d.rotation()),
				moving(at.Scale(-d.between(5, 28))), spinning(d.vec(30)), bouncy(d.between(0, 0.8)))
			watch, stalled := r.stallWatch(id)
			watches, stalls = append(watches, watch), append(stalls, stalled)
		}
		energy := r.energyMeter()
		first, least, gain := energy(), math.Inf(1), 0.0
		r.run(2, append(watches, func() {
			least = min(least, first, energy())
			gain = max(gain, energy()-least)
		})...)
		atMost(t, fmt.Sprintf("seed %d: the greatest gain, as a share of the first energy,", seed), gain/first, 0.005)
		for i, id := range r.Bodies(nil)[1:] {
			at := r.state(id).Centre.Sub(up).Abs()
			atMost(t, fmt.Sprintf("seed %d: body %d's way from the middle", seed, id.Index), max(at.X, at.Y, at.Z), 1)
			atMost(t, fmt.Sprintf("seed %d: body %d's longest stall, in steps,", seed, id.Index), float64(*stalls[i]), 3)
		}
	}
}

func TestAThrownThinThingKeepsItsMiddleOutOfASolidFloor(t *testing.T) {
	things := thinThings(t)
	for seed := range throwCount(220) {
		d, r, thing := newDice(seed), newRig(t), things[seed%len(things)]
		r.floor()
		id := r.add(thing.shape, v(0, thing.length, 0), turned(d.rotation()), moving(v(1, -d.between(0, 5), 0)), spinning(d.vec(5/thing.length)))
		depth := 0.0
		r.run(0.5, func() { depth = max(depth, -r.state(id).Centre.Y) })
		atMost(t, fmt.Sprintf("seed %d: the depth of the %s's centre", seed, thing.name), depth, 0)
	}
}

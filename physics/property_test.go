package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// jumble throws things that do not overlap onto a floor or into a bowl, some joined.
func jumble(r rig, d dice, joints bool) {
	if d.IntN(2) == 0 {
		r.floor(friction(d.between(0, 1)))
	} else {
		r.floor()
		r.add(terrain(r.t, 6, 14, func(x, z float64) float64 { return geom.Mul(0.1, v(x, 0, z).LenSq()) }), none, static)
	}
	var last physics.BodyID
	for i := range 1 + d.IntN(12) {
		at := v(float64(i%2), float64(i/4+2), float64(i/2%2)).Scale(0.5).Add(d.vec(0.02))
		id := r.add(d.shape(0.2), at, turned(d.rotation()), moving(d.vec(3)), spinning(d.vec(10)),
			friction(max(0, d.between(-0.5, 1))), bouncy(geom.Clamp(d.between(-0.5, 1.3), 0, 1)), mass(geom.Exp(d.between(-1.5, 1.5))))
		if joints && d.IntN(2) == 0 {
			r.join(physics.JointDef{Kind: physics.JointKind(d.IntN(5)), A: last, B: id, Anchor: at.Add(d.vec(0.3)), AnchorB: at, Axis: d.vec(1)})
		}
		last = id
	}
}

func TestEnergyNeverGrows(t *testing.T) {
	for seed := range scaled(160) {
		r := newRig(t)
		jumble(r, newDice(seed), seed%2 == 1)
		energy := r.energyMeter()
		first, least, gain := energy(), math.Inf(1), 0.0
		r.run(3, func() {
			now := energy()
			least = min(least, first, now)
			gain = max(gain, now-least)
		})
		atMost(t, fmt.Sprintf("seed %d: the greatest gain, as a share of the first energy,", seed), gain/first, 0.005)
	}
}

func TestNothingBecomesNaN(t *testing.T) {
	for seed := range scaled(150) {
		d := newDice(seed)
		wide := func(low, high float64) float64 { return math.Exp(d.between(math.Log(low), math.Log(high))) }
		r := newRig(t, atRate(wide(5, 1000)))
		r.floor()
		var ids []physics.BodyID
		for range 8 {
			size := wide(0.002, 50)
			id := r.add(d.shape(size), d.vec(size).Scale(float64(d.IntN(2))), mass(wide(1e-9, 1e12)),
				moving(d.vec(wide(1e-3, 5000))), spinning(d.vec(wide(1e-3, 5000))), bouncy(float64(d.IntN(2))), friction(wide(1e-3, 1e3)),
				inAir(physics.Air{Drag: float64(d.IntN(2)) * wide(0.1, 1e3), Magnus: float64(d.IntN(2))}), func(def *physics.BodyDef) { def.Motion = physics.Motion(d.IntN(8) / 7) })
			if len(ids) > 0 && d.IntN(3) == 0 {
				def := physics.JointDef{Kind: physics.JointKind(d.IntN(6)), A: ids[d.IntN(len(ids))], B: id, Anchor: d.vec(size), Axis: d.vec(1)}
				def.Spring.Hertz = float64(d.IntN(2)) * wide(0.1, 1e5)
				if def.Kind == physics.Drive {
					def.MaxForce, def.MaxTorque = wide(1, 1e12), wide(1, 1e12)
				}
				r.join(def)
			}
			ids = append(ids, id)
		}
		for step := range 20 {
			r.ok(r.ApplyForceAt(ids[d.IntN(len(ids))], d.vec(wide(1, 1e14)), d.vec(10)))
			r.Step()
			for _, id := range ids {
				if s := r.state(id); !s.Pose.IsFinite() || !s.Velocity.IsFinite() || !s.Spin.IsFinite() {
					t.Fatalf("seed %d, step %d: %+v", seed, step, s)
				}
			}
		}
		if err := new(physics.World).UnmarshalBinary(r.save()); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}

func TestFreeBodiesKeepTheirMomentum(t *testing.T) {
	for seed := range scaled(48) {
		d, r := newDice(seed), newRig(t, weightless, sleepless)
		drift, spread, bounce := d.vec(2), float64(seed%4), float64(seed/4%2)
		var last physics.BodyID
		for i := range 2 + d.IntN(26) {
			at := v(float64(i%3-1), float64(i/9-1), float64(i/3%3-1)).Scale(0.45).Add(d.vec(0.02))
			id := r.add(d.shape(0.2), at, turned(d.rotation()), moving(drift.AddScaled(at, -d.between(2, 12))), spinning(d.vec(5)),
				bouncy(bounce*d.between(0, 1)), mass(geom.Exp(d.between(-spread, spread))))
			if seed/8%2 == 1 && i > 0 && d.IntN(3) == 0 {
				r.join(physics.JointDef{Kind: physics.JointKind(d.IntN(5)), A: last, B: id, Anchor: at.Add(d.vec(0.3)), AnchorB: at, Axis: d.vec(1)})
			}
			last = id
		}
		momentum := func() (sum geom.Vec3, sizes float64) {
			for _, id := range r.Bodies(nil) {
				s := r.state(id)
				sum, sizes = sum.AddScaled(s.Velocity, s.Mass), sizes+geom.Mul(s.Mass, s.Velocity.Len())
			}
			return sum, sizes
		}
		first, sizes := momentum()
		worst := 0.0
		r.run(0.3, func() {
			now, _ := momentum()
			worst = max(worst, now.Dist(first))
		})
		atMost(t, fmt.Sprintf("seed %d: the change of momentum, as a share of the sum of the bodies' own,", seed), worst/sizes, 1e-5)
	}
}

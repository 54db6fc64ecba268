package physics_test

import (
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// addAbsurdity joins a mote to a mountain far away, and returns both and what keeps tearing them apart.
func addAbsurdity(r rig) (ids []physics.BodyID, strain func()) {
	at := v(500, 3, 0)
	mote, mountain := r.add(ball(0.001), at, mass(1e-9)), r.add(cube(1), at.Add(v(2, 0, 0)), mass(1e12))
	r.join(physics.JointDef{Kind: physics.Ball, B: mote, Anchor: at.Add(up)})
	r.join(physics.JointDef{Kind: physics.Ball, A: mote, B: mountain, Anchor: at.Add(zAxis)})
	drive := r.join(physics.JointDef{Kind: physics.Drive, B: mote, Anchor: at, JointSettings: settings{
		MaxForce: 1e15, MaxTorque: 1e15, Spring: physics.Spring{Hertz: 1e6},
	}})
	return []physics.BodyID{mote, mountain}, func() {
		r.ok(r.SetDriveTarget(drive, physics.DriveTarget{Pose: geom.At(v(9e7, 0, 0))}))
	}
}

func TestAnOverflowStopsOnlyItsOwnBodies(t *testing.T) {
	calm, wild := newRig(t), newRig(t)
	jumble(calm, newDice(3), true)
	jumble(wild, newDice(3), true)
	bystanders := calm.Bodies(nil)
	absurd, strain := addAbsurdity(wild)
	overflows := 0
	for step := range 30 {
		strain()
		twin := wild.twin()
		calm.Step()
		wild.Step()
		if twin.Step(); twin.Hash() != wild.Hash() {
			t.Fatalf("a restored world differs at step %d", step)
		}
		for _, e := range wild.Events() {
			if e.Kind != physics.Overflow {
				continue
			}
			overflows++
			if s := wild.state(e.A); e.A != absurd[0] && e.A != absurd[1] || s.Velocity != none || s.Spin != none {
				t.Errorf("step %d says that %v overflowed, and it is %+v", step, e.A, s)
			}
		}
		for _, id := range bystanders {
			if calm.state(id) != wild.state(id) {
				t.Fatalf("at step %d a bystander is %+v, want %+v", step, wild.state(id), calm.state(id))
			}
		}
	}
	if overflows == 0 {
		t.Error("the host was told of no overflow")
	}
}

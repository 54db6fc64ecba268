package physics_test

import (
	"slices"
	"testing"

	"github.com/heftsim/heft/physics"
)

func TestBodiesAndJointsKeepTheirOrderOfAge(t *testing.T) {
	d, r := newDice(1), newRig(t)
	var bodies []physics.BodyID
	var joints []physics.JointID
	for round := range 3000 {
		if growing := round/500%2 == 0; len(bodies) == 0 || growing == (d.IntN(4) > 0) {
			id := r.add(ball(0.1), v(float64(round), 0, 0))
			bodies = append(bodies, id)
			joints = append(joints, r.join(physics.JointDef{Kind: physics.Fixed, B: id}))
		} else {
			i := d.IntN(len(bodies))
			r.ok(r.RemoveBody(bodies[i]))
			bodies = slices.Delete(bodies, i, i+1)
			joints = slices.Delete(joints, i, i+1)
		}
		if d.IntN(100) == 0 && (!slices.Equal(r.Bodies(nil), bodies) || !slices.Equal(r.Joints(nil), joints)) {
			t.Fatalf("after %d changes, the bodies or the joints are out of order", round)
		}
	}
}

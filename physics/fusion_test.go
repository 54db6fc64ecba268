package physics_test

import (
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// The bodies hang by the lightest of them, and swing onto a floor.
func TestWeldedBodiesSwingAndLandAsTheirCompoundDoes(t *testing.T) {
	parts := []physics.Part{
		{Shape: physics.Box{Size: geom.V(0.3, 0.3, 0.3)}, Position: geom.V(0.8, 0, 0)},
		{Shape: physics.Box{Size: geom.V(0.75, 0.01, 0.01)}, Position: geom.V(0.375, 0, 0)},
		{Shape: physics.Sphere{Radius: 0.02}, Position: geom.V(0.8, -0.3, 0.1)},
	}
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	var ends [2]geom.Pose
	for i, shapes := range [][]physics.Part{parts, {{Shape: physics.Compound{Parts: parts}}}} {
		w, err := physics.NewWorld(physics.DefaultSettings())
		check(err)
		_, err = w.AddBody(physics.BodyDef{Shape: physics.Plane{}, Motion: physics.Static, Position: geom.V(0, -0.5, 0)})
		check(err)
		var ids []physics.BodyID
		for _, part := range shapes {
			id, err := w.AddBody(physics.BodyDef{Shape: part.Shape, Position: part.Position})
			check(err)
			if ids = append(ids, id); len(ids) > 1 {
				_, err = w.AddJoint(physics.JointDef{Kind: physics.Fixed, A: ids[0], B: id, Mounted: true})
				check(err)
			}
		}
		_, err = w.AddJoint(physics.JointDef{Kind: physics.Hinge, B: ids[min(1, len(ids)-1)], Axis: geom.V(0, 0, 1)})
		check(err)
		for range 180 {
			w.Step()
		}
		state, err := w.Body(ids[0])
		check(err)
		ends[i] = state.Pose.Mul(geom.At(shapes[0].Position.Neg()))
		if !state.Asleep {
			t.Errorf("%d bodies are still awake", len(ids))
		}
	}
	if ends[0].Position.Dist(ends[1].Position) > 1e-3 || ends[0].Rotation.Angle(ends[1].Rotation) > 1e-3 {
		t.Errorf("the welded bodies end at %v, and the compound at %v", ends[0], ends[1])
	}
}

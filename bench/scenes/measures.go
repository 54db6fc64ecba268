package scenes

import (
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// DeepestOverlap puts the bodies where an engine left them, and returns the deepest
// overlap in metres, by heft's exact shapes. Pairs that do not collide are left out.
func (s Scene) DeepestOverlap(poses []geom.Pose) (float64, error) {
	s.Bodies = slices.Clone(s.Bodies)
	for i, pose := range poses {
		s.Bodies[i].Position, s.Bodies[i].Rotation = pose.Position, pose.Rotation
	}
	r, err := s.Start(Awake())
	if err != nil {
		return 0, err
	}
	deepest := 0.0
	for i, id := range r.IDs {
		if s.Bodies[i].Motion != physics.Dynamic {
			continue
		}
		probe := physics.Probe{Shape: s.Bodies[i].Shape, Pose: poses[i]}
		touching, err := r.World.Overlap(nil, probe, physics.Filter{Except: id})
		if err != nil {
			return 0, err
		}
		for _, other := range touching {
			gap, err := r.World.Gap(id, other, 0)
			if err != nil {
				return 0, err
			}
			if r.World.Collides(id, other) {
				deepest = max(deepest, -gap)
			}
		}
	}
	return deepest, nil
}

// WidestJoint returns the greatest distance in metres between the two sides of a joint's
// anchor, with the bodies at these poses. A slider's travel along its axis does not count.
func (s Scene) WidestJoint(poses []geom.Pose) float64 {
	// motion carries a point of a body from where it started to where it is.
	motion := func(i int) geom.Pose {
		return poses[i].Mul(geom.Pose{Position: s.Bodies[i].Position, Rotation: s.Bodies[i].Rotation}.Inverse())
	}
	widest := 0.0
	for _, joint := range s.Joints {
		a, b := motion(joint.BodyA), motion(joint.BodyB)
		gap := b.Apply(joint.Anchor).Sub(a.Apply(joint.Anchor))
		if joint.Kind == physics.Slider {
			axis := a.Rotation.Rotate(joint.Axis.Unit())
			gap = gap.AddScaled(axis, -gap.Dot(axis))
		}
		widest = max(widest, gap.Len())
	}
	return widest
}

package scenes

import (
	"fmt"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// Run is a scene in play.
type Run struct {
	World *physics.World
	// IDs has the id in World of each body of the scene.
	IDs []physics.BodyID

	scene   Scene
	churned int // This many bodies have been replaced so far.
}

// Start returns a run of the scene that has taken no step yet.
func (s Scene) Start(settings physics.Settings) (*Run, error) {
	world, err := physics.NewWorld(settings)
	if err != nil {
		return nil, err
	}
	r := &Run{World: world, IDs: make([]physics.BodyID, len(s.Bodies)), scene: s}
	for i, def := range s.Bodies {
		if r.IDs[i], err = world.AddBody(def); err != nil {
			return nil, fmt.Errorf("body %d: %w", i, err)
		}
	}
	for i, joint := range s.Joints {
		joint.A, joint.B = r.IDs[joint.BodyA], r.IDs[joint.BodyB]
		if _, err := world.AddJoint(joint.JointDef); err != nil {
			return nil, fmt.Errorf("joint %d: %w", i, err)
		}
	}
	return r, nil
}

// Build returns a new world with the scene in it.
func (s Scene) Build(settings physics.Settings) (*physics.World, error) {
	r, err := s.Start(settings)
	if err != nil {
		return nil, err
	}
	return r.World, nil
}

// Step makes the changes that the scene asks for, and then steps the world.
func (r *Run) Step() error {
	for range r.scene.Churn {
		if err := r.replace(r.churned % len(r.IDs)); err != nil {
			return err
		}
		r.churned++
	}
	step := int(r.World.Steps()) - r.scene.WarmUp
	for _, hand := range r.scene.Hands {
		velocity, spin := hand.Velocity(step, r.World.Settings().Rate)
		if err := r.World.SetVelocity(r.IDs[hand.Body], velocity, spin); err != nil {
			return err
		}
	}
	r.World.Step()
	return nil
}

func (r *Run) replace(i int) (err error) {
	if err := r.World.RemoveBody(r.IDs[i]); err != nil {
		return err
	}
	r.IDs[i], err = r.World.AddBody(r.scene.Bodies[i])
	return err
}

// Poses returns where each body of the scene is now.
func (r *Run) Poses() ([]geom.Pose, error) {
	poses := make([]geom.Pose, len(r.IDs))
	for i, id := range r.IDs {
		state, err := r.World.Body(id)
		if err != nil {
			return nil, err
		}
		poses[i] = state.Pose
	}
	return poses, nil
}

// Package flight finds where a body would have come down, had it left the hand
// with another velocity. Each flight is simulated in a copy of the world.
package flight

import (
	"cmp"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios"
)

// Longest is how many seconds a flight may last. Without a floor, it would have no end.
const Longest = 30

// followedSeconds is for how many seconds of a flight the kinematic bodies move as they did in the run.
const followedSeconds = 10

// Release is a body that leaves a hand.
type Release struct {
	Body physics.BodyID
	Pose geom.Pose
	// Centre is where the original launch put the centre of mass. Another launch moves the body from Pose by as much as its own centre differs.
	Centre geom.Vec3
	Time   float64 // on the run's clock
	Delay  float64 // seconds from the start of the world's next step
}

// ReleaseOf returns the release of a throw in the step that a world has just taken. The event must have its Release.
func ReleaseOf(e *scenarios.Event, body physics.BodyID, world *physics.World) Release {
	rate := world.Settings().Rate
	left := geom.Clamp(float64(world.Steps())/rate-e.Time, 0, 1/rate)
	pose := geom.At(geom.Vec3FromArray(*e.Position))
	if state, err := world.Body(body); err == nil {
		pose.Rotation = state.Pose.Rotation.Turned(geom.Vec3FromArray(*e.Spin).Scale(-left))
	}
	return Release{body, pose, e.Release.Launch(&e.Release.Profile).Centre, e.Time, 1/rate - left}
}

// Scene is a copy of a world at a release. Once [Scene.Follow] is no longer called, any number of goroutines may fly in it.
type Scene struct {
	release Release
	world   []byte
	rate    float64

	movers []move // the kinematic bodies, as last seen
	moves  []move // in order of step
	steps  int    // followed so far
}

// move is where a kinematic body got to in a step.
type move struct {
	step int
	body physics.BodyID
	pose geom.Pose
	gone bool
}

// Role says what becomes of a body in the copy of a world.
type Role int

// The roles.
const (
	Simulated Role = iota // as it was in the run
	Static                // static, which makes a flight cheap
	Removed
)

// NewScene makes a scene from a saved world. Each body but the thrown one has a role in it.
func NewScene(saved []byte, release Release, roleOf func(physics.BodyID) Role) (*Scene, error) {
	var world physics.World
	if err := world.UnmarshalBinary(saved); err != nil {
		return nil, err
	}
	s := &Scene{release: release, rate: world.Settings().Rate}
	_, err := world.Body(release.Body)
	for _, id := range world.Joints(nil) {
		if joint, _ := world.Joint(id); joint.Kind == physics.Drive && joint.B == release.Body { // This is the pull of a physical hold.
			err = cmp.Or(err, world.RemoveJoint(id))
		}
	}
	for _, id := range world.Bodies(nil) {
		switch state, _ := world.Body(id); {
		case id == release.Body:
			err = cmp.Or(err, world.SetMotion(id, physics.Dynamic), world.SetPose(id, release.Pose))
		case roleOf(id) == Removed:
			err = cmp.Or(err, world.RemoveBody(id))
		case roleOf(id) == Static:
			err = cmp.Or(err, world.SetMotion(id, physics.Static))
		case state.Motion == physics.Kinematic:
			s.movers = append(s.movers, move{body: id, pose: state.Pose})
		}
	}
	if err == nil {
		s.world, err = world.MarshalBinary()
	}
	return s, err
}

// Size returns how many bytes the scene's world takes.
func (s *Scene) Size() int { return len(s.world) }

// Follow notes what a script or a hand has done to the kinematic bodies in the
// run's next step. It reports whether it wants to see another.
func (s *Scene) Follow(world *physics.World) bool {
	for i := range s.movers {
		mover := &s.movers[i]
		if state, err := world.Body(mover.body); err != nil || state.Pose != mover.pose {
			*mover = move{s.steps, mover.body, state.Pose, err != nil}
			s.moves = append(s.moves, *mover)
		}
	}
	s.movers = slices.DeleteFunc(s.movers, func(m move) bool { return m.gone })
	s.steps++
	return len(s.movers) > 0 && float64(s.steps) < followedSeconds*s.rate
}

// Fly lets the body go, and follows it to its first touch.
func (s *Scene) Fly(launch grip.Launch) (Flight, error) {
	var world physics.World
	body := s.release.Body
	if err := world.UnmarshalBinary(s.world); err != nil {
		return Flight{}, err
	}
	state, err := world.Body(body)
	centre, pose := state.Pose.Unapply(state.Centre), state.Pose
	pose.Position = pose.Position.Add(launch.Centre.Sub(s.release.Centre))
	err = cmp.Or(err, world.SetPose(body, pose), world.SetVelocity(body, launch.Velocity, launch.Spin), world.SetDelay(body, s.release.Delay))
	if err != nil {
		return Flight{}, err
	}
	f := Flight{Path: append(make([]Waypoint, 0, 128), Waypoint{s.release.Time, pose.Apply(centre), launch.Velocity})}
	start, moves := s.release.Time-s.release.Delay, s.moves
	for step := 0; float64(step) < Longest*s.rate; step++ {
		for ; len(moves) > 0 && moves[0].step == step; moves = moves[1:] {
			if err := moves[0].repeat(&world); err != nil {
				return Flight{}, err
			}
		}
		world.Step()
		if touch, touched := firstTouch(&world, body); touched {
			f.land(start+float64(step)/s.rate+touch.Time, touch.PoseB.Apply(centre))
			f.Other, f.Normal = touch.A, touch.Normal
			break
		}
		if state, err = world.Body(body); err != nil || state.Asleep {
			break
		}
		if now := start + float64(step+1)/s.rate; now > s.release.Time+instant {
			f.Path = append(f.Path, Waypoint{now, state.Centre, state.Velocity})
		}
	}
	return f, err
}

func (m *move) repeat(world *physics.World) error {
	if m.gone {
		return world.RemoveBody(m.body)
	}
	return world.MoveTo(m.body, m.pose)
}

// firstTouch returns the last step's first touch of a body, with that body as B.
func firstTouch(world *physics.World, body physics.BodyID) (physics.Event, bool) {
	for _, e := range world.Events() {
		switch {
		case e.Kind != physics.ContactBegin && e.Kind != physics.Impact:
		case e.B == body:
			return e, true
		case e.A == body:
			e.A, e.B = e.B, e.A
			e.PoseA, e.PoseB = e.PoseB, e.PoseA
			e.Normal = e.Normal.Neg()
			return e, true
		}
	}
	return physics.Event{}, false
}

// Package joint solves joints, one at a time and in double precision.
//
// A joint is a few rows, each of which measures one speed of body B against body A.
// The rows are made anew whenever the bodies have moved, so a pendulum keeps its
// energy. They are also made independent of each other (Gram-Schmidt, with the
// inverse masses as the metric), so that one sweep solves a lone joint exactly, and
// a spring or a motor feels the true inertia of the freedom that it acts on.
package joint

import "github.com/heftsim/heft/geom"

// Kind is as physics.JointKind.
type Kind uint8

// The kinds.
const (
	Fixed Kind = iota
	Hinge
	Slider
	Ball
	Distance
	Drive
)

// Settings are those of physics.JointSettings.
type Settings struct {
	Limited                   bool
	Low, High, Cone           float64
	Hertz, DampingRatio, Rest float64
	MotorSpeed, MotorForce    float64
	MaxForce, MaxTorque       float64
}

// Joint is what lasts from step to step.
type Joint struct {
	Kind Kind
	Settings
	// The frames are in the axes of each body, from its centre of mass. They start out
	// equal in the world, with X along the joint's axis. A Drive's FrameA is its target.
	FrameA, FrameB geom.Pose
	Length         float64 // of a rod
	// TargetVelocity and TargetSpin are those of a Drive's target, in A's axes.
	TargetVelocity, TargetSpin geom.Vec3

	Angle float64 // of a hinge, with its whole turns
	// The impulses of the last substep: on the locked rows or a drive's, and on the others.
	Locks         [6]float64
	Freedoms      [4]Efforts
	Force, Torque geom.Vec3 // on B, about its anchor
}

// Efforts are the impulses along one freedom.
type Efforts struct{ Spring, Motor, Low, High float64 }

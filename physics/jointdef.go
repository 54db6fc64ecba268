package physics

import (
	"errors"
	"fmt"
	"math"

	"github.com/heftsim/heft/geom"
)

// JointID names a joint. The zero value names none.
type JointID struct{ Index, Generation uint32 }

// JointKind says which freedoms a joint leaves.
type JointKind uint8

// A joint's value, which limits, springs and motors act on, is given with its kind.
const (
	Fixed    JointKind = iota // none
	Hinge                     // B turns about Axis; the value is in radians, from 0, and counts whole turns
	Slider                    // B slides along Axis; the value is in metres, from 0
	Ball                      // B turns freely about Anchor; the value is its twist about Axis, within ±π
	Distance                  // a rod, rope or spring from Anchor to AnchorB; the value is its length
	Drive                     // pulls B towards a target on all six axes, with limited force and torque
)

// String returns the name, such as "hinge".
func (k JointKind) String() string {
	if k > Drive {
		return fmt.Sprintf("JointKind(%d)", uint8(k))
	}
	return [...]string{"fixed", "hinge", "slider", "ball", "distance", "drive"}[k]
}

// JointDef describes a new joint, in the world, with the bodies where they are now.
type JointDef struct {
	Kind JointKind
	// B moves relative to A. A zero A is the world itself.
	A, B BodyID
	// Anchor is the point that the bodies share. For a Distance joint it is the
	// end on A, and AnchorB the end on B. For a Drive it is the point of B that
	// is pulled.
	Anchor, AnchorB geom.Vec3
	// Axis, of any length, is needed by a Hinge and a Slider, and by a Ball with
	// a limit, a cone or a turning motor.
	Axis geom.Vec3
	// Collide lets A and B collide with each other.
	Collide bool
	// Mounted makes B a part of A, as a slide is of a pistol: see [World.MountOf]. A body can be mounted on
	// only one other, and not by a Drive.
	Mounted bool
	JointSettings
}

// JointSettings are what can be changed while a joint lives. The zero value of
// each turns it off. One that means nothing to the joint's kind is an error.
type JointSettings struct {
	// Limit bounds the value. A Distance joint without limit, spring or motor is a
	// rod of its first length; with a limit from 0 it is a rope.
	Limit Limit
	// Cone is the angle in radians, under π, by which a Ball may swing off its axis.
	Cone float64
	// Spring pulls the value to its Rest. It pulls a Ball back to its first
	// rotation, and makes a Fixed joint give. It is the pull of a Drive, whose
	// default is 20 Hz, critically damped.
	Spring Spring
	// Motor drives the value. On a Ball it also brakes the other two axes.
	Motor Motor
	// MaxForce, in N, and MaxTorque, in N·m, bound a Drive. At 0 it leaves
	// position, or rotation, alone.
	MaxForce, MaxTorque float64
}

// Limit is a range for a joint's value, in metres or radians.
type Limit struct {
	Enabled   bool
	Low, High float64
}

// Spring is tuned by how it moves the joint's two bodies, whatever their mass.
type Spring struct {
	Hertz        float64 // natural frequency; above about 60 it is simply stiff
	DampingRatio float64 // 0 rings on, 1 settles soonest without overshoot
	Rest         float64 // the value at which it is slack
}

// Motor holds a speed as far as its force allows. At speed 0 it is friction.
type Motor struct {
	Speed    float64 // m/s or rad/s
	MaxForce float64 // N or N·m
}

// DriveTarget is where a Drive wants B at the end of the next step, in A's frame.
type DriveTarget struct {
	// Pose has the position for the anchor, and the rotation for B.
	Pose geom.Pose
	// Velocity, in m/s, and Spin, in rad/s, are how the target moves. With them the body
	// keeps up instead of trailing. They hold for one step, and the target then stands.
	Velocity, Spin geom.Vec3
}

// JointState is a joint between steps.
type JointState struct {
	Kind  JointKind
	A, B  BodyID
	Value float64 // see JointKind; 0 for Fixed and Drive
	// Mounted is as in its [JointDef].
	Mounted bool
	// AnchorA and AnchorB are where each body has the anchor now, and Axis is A's, in the
	// world. A Drive's AnchorA is its target.
	AnchorA, AnchorB, Axis geom.Vec3
	// Force, in N, and Torque, in N·m about its anchor, are what the joint last put on B.
	Force, Torque geom.Vec3
	JointSettings
}

func (s *JointSettings) check(kind JointKind) error {
	if err := firstError(
		checkRange("the limit's low end", s.Limit.Low, -maxSetting, maxSetting),
		checkRange("the limit's high end", s.Limit.High, s.Limit.Low, maxSetting),
		checkRange("cone", s.Cone, 0, math.Pi),
		checkRange("the spring's hertz", s.Spring.Hertz, 0, 1e6),
		checkRange("the spring's damping ratio", s.Spring.DampingRatio, 0, 1e6),
		checkRange("the spring's rest", s.Spring.Rest, -MaxDistance, MaxDistance),
		checkRange("the motor's speed", s.Motor.Speed, -MaxSpeed, MaxSpeed),
		checkRange("the motor's force", s.Motor.MaxForce, 0, maxSetting),
		checkRange("the drive's force", s.MaxForce, 0, maxSetting),
		checkRange("the drive's torque", s.MaxTorque, 0, maxSetting),
	); err != nil {
		return err
	}
	hasValue := kind != Fixed && kind != Drive
	switch {
	case kind > Drive:
		return fmt.Errorf("joint kind %d is unknown", kind)
	case !hasValue && (s.Limit.Enabled || s.Motor != Motor{}):
		return fmt.Errorf("a %v joint takes no limit or motor", kind)
	case (!hasValue || kind == Ball) && s.Spring.Rest != 0:
		return fmt.Errorf("the spring of a %v joint takes no rest value", kind)
	case kind != Ball && s.Cone != 0:
		return fmt.Errorf("a %v joint takes no cone", kind)
	case kind != Drive && (s.MaxForce != 0 || s.MaxTorque != 0):
		return fmt.Errorf("a %v joint takes no force or torque limit, except on its motor", kind)
	case kind == Distance && (s.Limit.Low < 0 || s.Spring.Rest < 0):
		return errors.New("the lengths of a distance joint cannot be negative")
	}
	return nil
}

// needsAxis reports whether a joint with these settings is meaningless without one.
func (s *JointSettings) needsAxis(kind JointKind) bool {
	return kind == Hinge || kind == Slider || kind == Ball && (s.Limit.Enabled || s.Cone > 0 || s.Motor.Speed != 0)
}

// Package arm is a model of a throwing arm. It makes synthetic throws whose true
// velocity is known, to test estimators, and the built-in sample log.
//
// An arm is a chain of links that swing in one plane, on a trunk that may twist.
// By default each joint follows a minimum-jerk profile, as reaching arms do
// (Flash and Hogan, 1985).
package arm

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// Link is a part of the arm and the joint that it hangs from.
type Link struct {
	Length          float64 // metres
	From, Sweep     float64 // the joint's first angle, and how far it turns, in radians
	Start, Duration float64 // of the turn, in seconds
	// Skew, within ±1, makes the turn's speed peak early, or late if it is negative.
	Skew float64
	// Cycloid gives its speed the shape of a raised cosine.
	Cycloid bool
}

// turn returns the joint's angle at a time, and its rate.
func (l Link) turn(time float64) (angle, rate float64) {
	if l.Duration == 0 {
		return l.From, 0
	}
	u := geom.Clamp((time-l.Start)/l.Duration, 0, 1)
	warped := u + geom.Mul(l.Skew*u, 1-u)
	part, slope := minimumJerk(warped)
	if l.Cycloid {
		sin, cos := geom.SinCos(geom.Mul(2*math.Pi, warped))
		part, slope = warped-sin/(2*math.Pi), 1-cos
	}
	return l.From + geom.Mul(l.Sweep, part), l.Sweep * slope * (1 + geom.Mul(l.Skew, 1-u-u)) / l.Duration
}

// Throw is one swing, which starts at time 0.
//
// With all joints at 0 the arm hangs straight down, and a positive angle swings
// it forward. So an underarm throw has positive sweeps, and an overarm throw,
// which passes through π, negative ones.
type Throw struct {
	Shoulder geom.Vec3
	Heading  float64 // radians to the left of −Z
	Links    []Link  // from the shoulder to the palm
	Release  float64 // when the hand means to open, in seconds

	Tilt  float64 // radians by which the plane leans out to the right, at its bottom
	Trunk Link    // it twists to the left, and its length runs from the spine to the right shoulder
}

// State is where the palm is and how it truly moves, in world axes.
type State struct {
	Pose           geom.Pose
	Velocity, Spin geom.Vec3
}

// At returns the palm's state at a time. Outside the swing the arm is still.
func (t Throw) At(time float64) State {
	var angle, rate float64
	var reach, velocity geom.Vec3
	for _, link := range t.Links {
		own, ownRate := link.turn(time)
		angle, rate = angle+own, rate+ownRate
		sin, cos := geom.SinCos(angle)
		reach = reach.AddScaled(geom.V(0, -cos, -sin), link.Length)
		velocity = velocity.AddScaled(geom.V(0, sin, -cos), link.Length*rate)
	}
	twist, twisting := t.Trunk.turn(time)
	facing := geom.AxisAngle(geom.V(0, 1, 0), t.Heading+twist)
	yaw := geom.V(0, twisting, 0)
	plane := facing.Mul(geom.AxisAngle(geom.V(0, 0, 1), t.Tilt))
	reach = plane.Rotate(reach).Add(facing.Rotate(geom.V(t.Trunk.Length, 0, 0)))
	return State{
		Pose: geom.Pose{
			Position: t.Shoulder.Add(reach),
			Rotation: plane.Mul(geom.AxisAngle(geom.V(1, 0, 0), angle-math.Pi/2)), // −Z runs along the last link
		},
		Velocity: plane.Rotate(velocity).Add(yaw.Cross(reach)),
		Spin:     plane.Rotate(geom.V(rate, 0, 0)).Add(yaw),
	}
}

// Duration returns the time at which the last joint comes to rest.
func (t Throw) Duration() float64 {
	end := t.Trunk.Start + t.Trunk.Duration
	for _, link := range t.Links {
		end = max(end, link.Start+link.Duration)
	}
	return end
}

// minimumJerk returns s = 10u³ − 15u⁴ + 6u⁵ and ds/du, with u clamped to [0, 1].
func minimumJerk(u float64) (s, slope float64) {
	u = geom.Clamp(u, 0, 1)
	bell := u * (1 - u)
	return geom.Mul(u*u*u, 10+geom.Mul(u, geom.Mul(6, u)-15)), 30 * bell * bell
}

// Package arm is a model of a throwing arm. It makes synthetic throws whose true
// velocity is known, to test estimators, and the built-in sample log.
//
// An arm is a chain of links that swing in one upright plane. Each joint follows
// a minimum-jerk profile, as reaching arms do (Flash and Hogan, 1985).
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
		part, slope := minimumJerk((time - link.Start) / link.Duration)
		angle += link.From + geom.Mul(link.Sweep, part)
		rate += link.Sweep * slope / link.Duration
		sin, cos := geom.SinCos(angle)
		reach = reach.AddScaled(geom.V(0, -cos, -sin), link.Length)
		velocity = velocity.AddScaled(geom.V(0, sin, -cos), link.Length*rate)
	}
	facing := geom.AxisAngle(geom.V(0, 1, 0), t.Heading)
	return State{
		Pose: geom.Pose{
			Position: t.Shoulder.Add(facing.Rotate(reach)),
			Rotation: facing.Mul(geom.AxisAngle(geom.V(1, 0, 0), angle-math.Pi/2)), // −Z runs along the last link
		},
		Velocity: facing.Rotate(velocity),
		Spin:     facing.Rotate(geom.V(rate, 0, 0)),
	}
}

// Duration returns the time at which the last joint comes to rest.
func (t Throw) Duration() float64 {
	end := 0.0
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

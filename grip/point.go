package grip

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

// PointReach is how far, in metres, a hand may be from a grip point that it takes.
const PointReach = 0.2

// Side says which hands a grip point is for.
type Side uint8

// The sides.
const (
	EitherHand Side = iota
	LeftHand
	RightHand
)

// Fits reports whether a hand is of that side.
func (s Side) Fits(hand xrinput.Hand) bool {
	return s == EitherHand || (s == LeftHand) == (hand == xrinput.Left)
}

// Point is an authored place for a hand, in a body's frame at scale 1.
type Point struct {
	// Pose is that of the hand when it holds there. A zero Rotation means none.
	Pose geom.Pose
	Side Side
	// Shaft, if not zero, makes a line grip from Pose.Position to that plus Shaft.
	// A hand takes it anywhere, and a second hand slides along it.
	Shaft geom.Vec3
	// KeepOffset leaves the body as it lay to the hand, instead of aligning it.
	KeepOffset bool
}

package grip

import (
	"math"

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
	// Pose is the hand's pose when it holds there. A zero Rotation means none.
	Pose geom.Pose
	Side Side
	// Shaft, if not zero, makes a line grip from Pose.Position to that plus Shaft.
	// A hand takes it anywhere, and a second hand slides along it.
	Shaft geom.Vec3
	// KeepOffset leaves the body as it lay to the hand, instead of aligning it.
	KeepOffset bool
}

// Nearest returns the pose on the grip point that is nearest to a position, and how far along the
// shaft that is, from 0 to 1.
//
// It is not promised, and may change in any release.
func (p *Point) Nearest(position geom.Vec3) (nearest geom.Pose, fraction float64) {
	if square := p.Shaft.LenSq(); square > 0 {
		fraction = geom.Clamp(position.Sub(p.Pose.Position).Dot(p.Shaft)/square, 0, 1)
	}
	return geom.Pose{Position: p.Pose.Position.AddScaled(p.Shaft, fraction), Rotation: p.Pose.Rotation.Unit()}, fraction
}

// Cost returns a hand's distance from the grip point, and a cost by which to choose among points:
// the distance, plus 0.1 m for half a turn of the wrist. The hand's pose is in the body's frame at
// scale 1.
//
// It is not promised, and may change in any release.
func (p *Point) Cost(hand geom.Pose, scale float64) (distance, cost float64) {
	const perRadian = 0.1 / math.Pi
	nearest, _ := p.Nearest(hand.Position)
	distance = geom.Mul(nearest.Position.Dist(hand.Position), scale)
	return distance, distance + geom.Mul(perRadian, nearest.Rotation.Angle(hand.Rotation))
}

// Slide moves a second hand along the shaft until it is a given distance from the other hand's
// anchor, and returns its new fraction of the shaft. It stays on the shaft, and on its own side of
// the other hand.
//
// It is not promised, and may change in any release.
func (p *Point) Slide(anchor geom.Vec3, fraction float64, other geom.Vec3, distance float64) float64 {
	length, span := p.Shaft.Len(), anchor.Sub(other)
	if length == 0 {
		return fraction
	}
	along := span.Dot(p.Shaft) / length
	across := span.LenSq() - geom.Mul(along, along)
	wanted := math.Sqrt(max(geom.Mul(distance, distance)-across, 0))
	if along < 0 {
		wanted = -wanted
	}
	return geom.Clamp(fraction+(wanted-along)/length, 0, 1)
}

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
	// Pose is that of the hand when it holds there. A zero Rotation means none.
	Pose geom.Pose
	Side Side
	// Shaft, if not zero, makes a line grip from Pose.Position to that plus Shaft.
	// A hand takes it anywhere, and a second hand slides along it.
	Shaft geom.Vec3
	// KeepOffset leaves the body as it lay to the hand, instead of aligning it.
	KeepOffset bool
}

// Nearest returns the place on the point that is nearest to a position, and the
// part of the shaft, from 0 to 1, that lies before it.
func (p *Point) Nearest(position geom.Vec3) (place geom.Pose, part float64) {
	if square := p.Shaft.LenSq(); square > 0 {
		part = geom.Clamp(position.Sub(p.Pose.Position).Dot(p.Shaft)/square, 0, 1)
	}
	return geom.Pose{Position: p.Pose.Position.AddScaled(p.Shaft, part), Rotation: p.Pose.Rotation.Unit()}, part
}

// Cost returns how far a hand, given as its anchor on a body of some scale, is
// from the point, and how badly it suits: half a turn counts as 0.1 m more.
func (p *Point) Cost(hand geom.Pose, scale float64) (distance, cost float64) {
	const perRadian = 0.1 / math.Pi
	place, _ := p.Nearest(hand.Position)
	distance = geom.Mul(place.Position.Dist(hand.Position), scale)
	return distance, distance + geom.Mul(perRadian, place.Rotation.Angle(hand.Rotation))
}

// Slide returns the part of the shaft to which a hand must move, from an anchor
// at some part of it, to be a distance from the other hand's anchor. It stays on
// its side of that hand, and on the shaft.
func (p *Point) Slide(anchor geom.Vec3, part float64, other geom.Vec3, distance float64) float64 {
	length, span := p.Shaft.Len(), anchor.Sub(other)
	if length == 0 {
		return part
	}
	along := span.Dot(p.Shaft) / length
	across := span.LenSq() - geom.Mul(along, along)
	wanted := math.Sqrt(max(geom.Mul(distance, distance)-across, 0))
	if along < 0 {
		wanted = -wanted
	}
	return geom.Clamp(part+(wanted-along)/length, 0, 1)
}

package holdmath

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
)

// Nearest returns the place on the point that is nearest to a position, and the
// part of the shaft, from 0 to 1, that lies before it.
func Nearest(p *grip.Point, position geom.Vec3) (place geom.Pose, part float64) {
	if square := p.Shaft.LenSq(); square > 0 {
		part = geom.Clamp(position.Sub(p.Pose.Position).Dot(p.Shaft)/square, 0, 1)
	}
	return geom.Pose{Position: p.Pose.Position.AddScaled(p.Shaft, part), Rotation: p.Pose.Rotation.Unit()}, part
}

// Cost returns how far a hand, given as its anchor on a body of some scale, is
// from the point, and how badly it suits: half a turn counts as 0.1 m more.
func Cost(p *grip.Point, hand geom.Pose, scale float64) (distance, cost float64) {
	const perRadian = 0.1 / math.Pi
	place, _ := Nearest(p, hand.Position)
	distance = geom.Mul(place.Position.Dist(hand.Position), scale)
	return distance, distance + geom.Mul(perRadian, place.Rotation.Angle(hand.Rotation))
}

// Slide returns the part of the shaft to which a hand must move, from an anchor
// at some part of it, to be a distance from the other hand's anchor. It stays on
// its side of that hand, and on the shaft.
func Slide(p *grip.Point, anchor geom.Vec3, part float64, other geom.Vec3, distance float64) float64 {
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

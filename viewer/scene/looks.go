package scene

import (
	"image/color"
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/viewer/mesh"
	"github.com/heftsim/heft/viewer/playback"
)

// look is how a body is drawn. It is worked out when the body is first seen.
type look struct {
	id physics.BodyID
	playback.Traits
	parts     []mesh.Part
	colour    color.NRGBA
	radius    float64   // about half of its greatest extent
	low, high geom.Vec3 // the corners of its bounds
}

func (b *Builder) lookOf(body *playback.Body) *look {
	for int(body.ID.Index) >= len(b.looks) {
		b.looks = append(b.looks, look{})
	}
	l := &b.looks[body.ID.Index]
	if l.id == body.ID {
		return l
	}
	traits := b.cursor.Traits(body)
	low, high := physics.Bounds(traits.Shape)
	size := high.Sub(low)
	*l = look{
		id: body.ID, Traits: traits, parts: b.meshes.Parts(traits.Shape),
		colour: colourOf(body.ID), radius: max(size.X, size.Y, size.Z) / 2, low: low, high: high,
	}
	if body.Motion == physics.Static {
		l.colour = staticColour
	}
	return l
}

// halfHeight returns that of a body's bounds as it is turned, so that a label stays close to what is long and flat.
func (l *look) halfHeight(body *playback.Body) float64 {
	size, way := l.high.Sub(l.low), body.Pose.Rotation.Inverse().Rotate(up)
	return min(l.radius, (math.Abs(way.X)*size.X+math.Abs(way.Y)*size.Y+math.Abs(way.Z)*size.Z)/2) * body.Scale
}

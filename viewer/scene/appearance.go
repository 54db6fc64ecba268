package scene

import (
	"image/color"
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/viewer/mesh"
	"github.com/heftsim/heft/viewer/playback"
)

// appearance is how a body is drawn. It is worked out when the body is first seen.
type appearance struct {
	id physics.BodyID
	playback.Properties
	parts     []mesh.Part
	colour    color.NRGBA
	radius    float64   // about half of its greatest extent
	low, high geom.Vec3 // the corners of its bounds
}

func (b *Builder) appearanceOf(body *playback.Body) *appearance {
	for int(body.ID.Index) >= len(b.appearances) {
		b.appearances = append(b.appearances, appearance{})
	}
	a := &b.appearances[body.ID.Index]
	if a.id == body.ID {
		return a
	}
	properties := b.cursor.Properties(body)
	low, high := physics.Bounds(properties.Shape)
	size := high.Sub(low)
	*a = appearance{
		id: body.ID, Properties: properties, parts: b.meshes.Parts(properties.Shape),
		colour: colourOf(body.ID), radius: max(size.X, size.Y, size.Z) / 2, low: low, high: high,
	}
	if body.Motion == physics.Static {
		a.colour = staticColour
	}
	return a
}

// halfHeight returns half the height of the body's bounds as it is turned now, so that a label stays close to a long,
// flat body.
func (a *appearance) halfHeight(body *playback.Body) float64 {
	size, way := a.high.Sub(a.low), body.Pose.Rotation.Inverse().Rotate(up)
	return min(a.radius, (math.Abs(way.X)*size.X+math.Abs(way.Y)*size.Y+math.Abs(way.Z)*size.Z)/2) * body.Scale
}

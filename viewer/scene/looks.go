package scene

import (
	"fmt"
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
	parts     []part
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
	low, high := playback.Extent(traits.Shape)
	size := high.Sub(low)
	*l = look{
		id: body.ID, Traits: traits, parts: b.partsOf(nil, traits.Shape, geom.Pose{}),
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

// partsOf appends a shape's meshes. A zero pose stands for the body's own.
func (b *Builder) partsOf(dst []part, shape physics.Shape, pose geom.Pose) []part {
	p := part{pose: pose, size: geom.V(1, 1, 1), marked: true}
	switch s := shape.(type) {
	case physics.Sphere:
		p.mesh, p.size = mesh.Ball, p.size.Scale(s.Radius)
	case physics.Capsule:
		p.mesh, p.size, p.stretch = mesh.Ball, p.size.Scale(s.Radius), s.Length/2
	case physics.Box:
		p.mesh, p.size = mesh.Box, s.Size.Scale(0.5)
	case physics.Cylinder:
		p.mesh, p.size = mesh.Cylinder, geom.V(s.Radius, s.Height/2, s.Radius)
	case *physics.Hull: // equal hulls share a mesh, though each body may have its own copy
		faces := s.Faces()
		p.mesh = b.meshOf(fmt.Sprint(faces), func() *mesh.Mesh { return mesh.FromFaces(faces) })
	case *physics.Mesh:
		p.mesh = b.meshOf(s, func() *mesh.Mesh { return mesh.FromTriangles(s.Triangles()) })
	case physics.Compound:
		for _, inner := range s.Parts {
			placed := playback.PoseOf(inner)
			if pose != (geom.Pose{}) {
				placed = pose.Mul(placed)
			}
			dst = b.partsOf(dst, inner.Shape, placed)
		}
	}
	if p.mesh == nil {
		return dst
	}
	return append(dst, p)
}

func (b *Builder) meshOf(key any, build func() *mesh.Mesh) *mesh.Mesh {
	if b.meshes[key] == nil {
		b.meshes[key] = build()
	}
	return b.meshes[key]
}

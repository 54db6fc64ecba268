package mesh

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// Part is a mesh that is sized and placed in a body's own axes.
type Part struct {
	Mesh *Mesh
	// Pose is zero for a part that lies at the body's origin, unturned.
	Pose geom.Pose
	// Size scales the mesh along its own axes.
	Size geom.Vec3
	// Stretch moves each cap of a [Ball] this far along Y, which makes it a capsule.
	Stretch float64
	// Marked shows the mesh's [Marking].
	Marked bool
}

// Cache turns shapes into parts. Equal shapes get the same meshes, so that they
// can be drawn in one call. The zero value is ready to use.
type Cache struct {
	// MaxTriangles, unless it is 0, splits a larger triangle mesh into parts of this many triangles.
	MaxTriangles int

	hulls    map[string]*Mesh // by their faces, since each body may have its own copy of a hull
	surfaces map[*physics.Mesh][]*Mesh
}

// Parts returns what draws a shape at scale 1. A plane has no parts, since it has no end.
func (c *Cache) Parts(shape physics.Shape) []Part { return c.appendParts(nil, shape, geom.Pose{}) }

func (c *Cache) appendParts(parts []Part, shape physics.Shape, pose geom.Pose) []Part {
	unit := geom.V(1, 1, 1)
	add := func(m *Mesh, size geom.Vec3, stretch float64) {
		parts = append(parts, Part{Mesh: m, Pose: pose, Size: size, Stretch: stretch, Marked: true})
	}
	switch s := shape.(type) {
	case physics.Sphere:
		add(Ball, unit.Scale(s.Radius), 0)
	case physics.Capsule:
		add(Ball, unit.Scale(s.Radius), s.Length/2)
	case physics.Box:
		add(Box, s.Size.Scale(0.5), 0)
	case physics.Cylinder:
		add(Cylinder, geom.V(s.Radius, s.Height/2, s.Radius), 0)
	case *physics.Hull:
		add(c.hull(s), unit, 0)
	case *physics.Mesh:
		for _, piece := range c.surface(s) {
			add(piece, unit, 0)
		}
	case physics.Compound:
		outer := cmp.Or(pose, geom.At(geom.Vec3{}))
		for _, part := range s.Parts {
			inner := geom.Pose{Position: part.Position, Rotation: part.Rotation.Unit()}
			parts = c.appendParts(parts, part.Shape, outer.Mul(inner))
		}
	}
	return parts
}

func (c *Cache) hull(hull *physics.Hull) *Mesh {
	if c.hulls == nil {
		c.hulls = map[string]*Mesh{}
	}
	faces := hull.Faces()
	key := fmt.Sprint(faces)
	if c.hulls[key] == nil {
		c.hulls[key] = fromFaces(faces)
	}
	return c.hulls[key]
}

func (c *Cache) surface(surface *physics.Mesh) []*Mesh {
	if c.surfaces == nil {
		c.surfaces = map[*physics.Mesh][]*Mesh{}
	}
	if c.surfaces[surface] == nil {
		vertices, triangles := surface.Triangles()
		for piece := range slices.Chunk(triangles, cmp.Or(c.MaxTriangles, physics.MaxTriangles)) {
			c.surfaces[surface] = append(c.surfaces[surface], fromTriangles(vertices, piece))
		}
	}
	return c.surfaces[surface]
}

// BowTips returns where the string of a bow is tied, given the corners of the bow's bounds and
// its brace height. The limbs lie along Y, or along X if the bow is wider than tall, as a crossbow is.
func BowTips(low, high geom.Vec3, brace float64) [2]geom.Vec3 {
	back := min(high.Z, brace)
	if size := high.Sub(low); size.X > size.Y {
		return [2]geom.Vec3{{X: high.X, Z: back}, {X: low.X, Z: back}}
	}
	return [2]geom.Vec3{{Y: high.Y, Z: back}, {Y: low.Y, Z: back}}
}

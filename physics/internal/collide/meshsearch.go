package collide

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/tree"
)

// Slack is the metres by which a query widens its boxes. It lets ties and bare touches through to the
// exact tests, whatever the rounding, anywhere in the world.
const Slack = 1e-6

// MeshSearch finds triangles of a mesh. It keeps its memory from one search to the next.
type MeshSearch struct {
	mesh     *PlacedMesh
	query    tree.Query
	cast     tree.Cast
	box      tree.Box // of a query, in the mesh's own coordinates
	leaves   []int32  // what is left of the query's last batch
	from, to int32    // what is left of the current leaf's run
}

// StartInBox begins a search with [MeshSearch.NextInBox], in a box in the world.
func (s *MeshSearch) StartInBox(mesh *PlacedMesh, box *tree.Box) {
	s.box = mesh.LocalBox(box)
	s.mesh, s.from = mesh, s.to
	s.leaves = nil
	s.query.Start(&mesh.tree, &s.box)
}

// NextInBox returns another triangle for which [Mesh.Reaches] holds, or false if there is none left.
func (s *MeshSearch) NextInBox() (triangle int32, found bool) {
	for {
		if s.from == s.to {
			if len(s.leaves) == 0 {
				s.leaves = s.query.Next()
			}
			if len(s.leaves) == 0 {
				return 0, false
			}
			s.from, s.to = tree.Run(s.leaves[0])
			s.leaves = s.leaves[1:]
		}
		if triangle := s.take(); s.mesh.Reaches(triangle, &s.box) {
			return triangle, true
		}
	}
}

// take returns the next triangle of the current run.
func (s *MeshSearch) take() int32 {
	s.from++
	return s.mesh.order.at(s.from - 1)
}

// StartAlong begins a search with [MeshSearch.NextAlong], along a ray in the world.
func (s *MeshSearch) StartAlong(mesh *PlacedMesh, ray *tree.Ray) {
	s.startCast(mesh, &tree.Ray{
		Origin:    mesh.toLocal(ray.Origin),
		Direction: mesh.Axes.ApplyTransposed(ray.Direction),
		Extent:    mesh.localExtent(ray.Extent),
	})
}

func (s *MeshSearch) startCast(mesh *PlacedMesh, local *tree.Ray) {
	s.mesh, s.from = mesh, s.to
	s.cast.Start(&mesh.tree, local)
}

// NextAlong returns another triangle that the ray may reach within limit, or false if there is none left.
func (s *MeshSearch) NextAlong(limit float64) (triangle int32, found bool) {
	if s.from == s.to {
		item, found := s.cast.Next(limit / s.mesh.Scale)
		if !found {
			return 0, false
		}
		s.from, s.to = tree.Run(item)
	}
	return s.take(), true
}

// CastSphere is [Collider.CastSphere] for a mesh. With a radius of 0 it casts a ray.
func (s *MeshSearch) CastSphere(mesh *PlacedMesh, origin, direction geom.Vec3, radius, limit float64) (hit Hit, found bool) {
	shrink := 1 / mesh.Scale
	c := newTriangleCast(mesh.toLocal(origin), mesh.Axes.ApplyTransposed(direction), geom.Mul(radius, shrink), geom.Mul(limit, shrink))
	c.touching = c.radius + geom.Mul(touchingGap, shrink)
	extent := c.radius + geom.Mul(Slack, shrink)
	s.startCast(mesh, &tree.Ray{Origin: c.origin, Direction: c.direction, Extent: geom.V(extent, extent, extent)})
	for item, more := s.cast.Next(c.distance); more; item, more = s.cast.Next(c.distance) {
		for i, end := tree.Run(item); i < end; i++ {
			first, second, third := mesh.verticesOf(mesh.order.at(i))
			if radius == 0 {
				c.tryRay(first, second, third)
			} else {
				c.trySphere(first, second, third)
			}
		}
	}
	if !c.found {
		return Hit{}, false
	}
	hit.Distance = min(geom.Mul(c.distance, mesh.Scale), limit)
	hit.Normal = mesh.Axes.Apply(c.normal.Unit())
	hit.Point = origin.AddScaled(direction, hit.Distance).AddScaled(hit.Normal, -geom.Mul(c.standoff, mesh.Scale))
	return hit, true
}

// OverlapsSphere reports whether a sphere touches or overlaps a mesh.
func (s *MeshSearch) OverlapsSphere(mesh *PlacedMesh, centre geom.Vec3, radius float64) bool {
	centre, radius = mesh.toLocal(centre), radius/mesh.Scale
	s.startCast(mesh, &tree.Ray{Origin: centre}) // The nearest triangles come first, so a hit comes soon.
	for item, more := s.cast.Next(radius); more; item, more = s.cast.Next(radius) {
		for i, end := tree.Run(item); i < end; i++ {
			a, b, c := mesh.verticesOf(mesh.order.at(i))
			if _, touches := nearestWithin(a.Sub(centre), b.Sub(centre), c.Sub(centre), radius); touches {
				return true
			}
		}
	}
	return false
}

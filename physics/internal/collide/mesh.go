package collide

import (
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/tree"
)

// Mesh is a surface of two-sided triangles that know their neighbours.
type Mesh struct {
	Vertices  []geom.Vec3
	Triangles [][3]int32
	Tree      tree.Tree // of the triangles

	// The triangles at vertex v are fans[fanStart[v]:fanStart[v+1]].
	fans, fanStart []int32
}

// NewMesh welds equal vertices, which exporters split at every change of texture,
// and leaves out triangles without area. Doing so again changes nothing.
func NewMesh(vertices []geom.Vec3, triangles [][3]int32) *Mesh {
	m := &Mesh{Triangles: make([][3]int32, 0, len(triangles))}
	boxes := make([]tree.Box, 0, len(triangles))
	welded := make(map[geom.Vec3]int32, min(len(vertices), 3*len(triangles)))
	for _, triangle := range triangles {
		a, b, c := vertices[triangle[0]], vertices[triangle[1]], vertices[triangle[2]]
		if ab, ac := b.Sub(a), c.Sub(a); ab.Cross(ac).LenSq() <= max(1e-40, 1e-20*ab.LenSq()*ac.LenSq()) {
			continue
		}
		for i, corner := range [3]geom.Vec3{a, b, c} {
			index, known := welded[corner]
			if !known {
				index = int32(len(m.Vertices))
				welded[corner], m.Vertices = index, append(m.Vertices, corner)
			}
			triangle[i] = index
		}
		m.Triangles = append(m.Triangles, triangle)
		boxes = append(boxes, tree.Box{Min: a.Min(b).Min(c), Max: a.Max(b).Max(c)})
	}
	m.Tree = tree.Build(boxes)
	m.findFans()
	return m
}

func (m *Mesh) findFans() {
	m.fans, m.fanStart = make([]int32, 3*len(m.Triangles)), make([]int32, len(m.Vertices)+1)
	for _, triangle := range m.Triangles {
		for _, v := range triangle {
			m.fanStart[v]++
		}
	}
	for v := range m.Vertices {
		m.fanStart[v+1] += m.fanStart[v]
	}
	for t, triangle := range m.Triangles {
		for _, v := range triangle {
			m.fanStart[v]--
			m.fans[m.fanStart[v]] = int32(t)
		}
	}
}

// PlacedMesh is a mesh in the world.
type PlacedMesh struct {
	*Mesh
	Position geom.Vec3
	Axes     geom.Mat3
	Scale    float64
}

// Bounds returns a box round the whole mesh.
func (p *PlacedMesh) Bounds() tree.Box {
	local := p.Tree.Bounds()
	return boxBounds(p.toWorld(local.Centre()), &p.Axes, local.Extent().Scale(p.Scale))
}

func (p *PlacedMesh) toWorld(local geom.Vec3) geom.Vec3 {
	return p.Position.AddScaled(p.Axes.Apply(local), p.Scale)
}

// LocalBox returns a box in the mesh's own coordinates that holds one in the world.
func (p *PlacedMesh) LocalBox(box *tree.Box) tree.Box {
	if box.Min.X > box.Max.X {
		return *box
	}
	ray := p.LocalRay(&tree.Ray{Origin: box.Centre(), Extent: box.Extent()})
	return tree.Around(ray.Origin, ray.Extent)
}

// LocalRay is LocalBox for a ray. Distances along it shrink by Scale.
func (p *PlacedMesh) LocalRay(ray *tree.Ray) tree.Ray {
	spread := geom.Mat3{X: p.Axes.X.Abs(), Y: p.Axes.Y.Abs(), Z: p.Axes.Z.Abs()}
	return tree.Ray{
		Origin:    p.Axes.ApplyTransposed(ray.Origin.Sub(p.Position)).Scale(1 / p.Scale),
		Direction: p.Axes.ApplyTransposed(ray.Direction),
		Extent:    spread.ApplyTransposed(ray.Extent).Scale(1 / p.Scale),
	}
}

// Reaches reports whether a triangle's box overlaps a local box, as a query would.
func (m *Mesh) Reaches(triangle int32, local *tree.Box) bool {
	t := m.Triangles[triangle]
	a, b, c := m.Vertices[t[0]], m.Vertices[t[1]], m.Vertices[t[2]]
	return local.Overlaps(&tree.Box{Min: a.Min(b).Min(c), Max: a.Max(b).Max(c)})
}

// Facet is one triangle of a mesh, in the world.
type Facet struct {
	Convex
	corners  [3]geom.Vec3
	normal   geom.Vec3
	mesh     *PlacedMesh
	triangle int32
}

// Load makes f a triangle of the mesh, and returns it as a shape.
func (f *Facet) Load(mesh *PlacedMesh, triangle int32) *Convex {
	for i, v := range mesh.Triangles[triangle] {
		f.corners[i] = mesh.toWorld(mesh.Vertices[v])
	}
	f.normal = f.corners[1].Sub(f.corners[0]).Cross(f.corners[2].Sub(f.corners[0])).Unit()
	f.mesh, f.triangle = mesh, triangle
	f.Convex = Convex{Kind: Triangle, Position: f.corners[0], Facet: f}
	return &f.Convex
}

// facing returns the normal of the side that other is on.
func (f *Facet) facing(other *Convex) geom.Vec3 {
	return f.normal.Scale(math.Copysign(1, other.middle().Sub(f.corners[0]).Dot(f.normal)))
}

// HasNormal reports whether a unit vector is that of either side.
func (f *Facet) HasNormal(normal geom.Vec3) bool { return math.Abs(normal.Dot(f.normal)) > 1-1e-8 }

// covers reports whether a point is over the triangle, its edges included.
func (f *Facet) covers(point geom.Vec3) bool {
	for i, corner := range f.corners {
		edge := f.corners[(i+1)%3].Sub(corner)
		if out := point.Sub(corner).Dot(edge.Cross(f.normal)); out > 0 && out*out > 1e-18*edge.LenSq() {
			return false
		}
	}
	return true
}

// verdict is what to do with the normal that a lone triangle gives.
type verdict uint8

const (
	keepNormal       verdict = iota
	useFace                  // the surface goes on, level or rising: the edge is not there to be hit
	leaveToNeighbour         // the contact is round a corner, on another triangle
)

// judge cures the bumps at inner edges. A normal that leans out over an edge or a
// corner is real only if the surface falls away there at least as much: no
// neighbour may rise above the plane of the contact.
func (f *Facet) judge(s *Separation) verdict {
	const (
		level  = 1e-4 // sines of angles
		sharp  = 0.5
		nearly = 0.05
	)
	m := f.mesh
	normal, face := m.Axes.ApplyTransposed(s.Normal), m.Axes.ApplyTransposed(f.normal)
	lean := normal.Dot(face)
	if math.Abs(lean) > 1-level*level/2 {
		return keepNormal
	}
	face = face.Scale(math.Copysign(1, lean))

	// The contact is at the highest corner, or along an edge that is level with it.
	own := m.Triangles[f.triangle]
	top := farthest(f.corners[:], s.Normal)
	apex, partner := m.Vertices[own[top]], int32(-1)
	for _, v := range own {
		if v != own[top] && m.Vertices[v].Sub(apex).Unit().Dot(normal) > -10*level {
			partner = v
		}
	}
	var along geom.Vec3
	if partner >= 0 {
		along = m.Vertices[partner].Sub(apex).Unit()
	}

	result := keepNormal
	for _, t := range m.fans[m.fanStart[own[top]]:m.fanStart[own[top]+1]] {
		if t == f.triangle || partner >= 0 && !slices.Contains(m.Triangles[t][:], partner) {
			continue
		}
		for _, v := range m.Triangles[t] {
			if slices.Contains(own[:], v) {
				continue
			}
			wing := m.Vertices[v].Sub(apex)
			wing = wing.AddScaled(along, -wing.Dot(along)).Unit()
			switch rise := wing.Dot(normal); {
			case rise > level/2 && math.Abs(wing.Dot(face)) < sharp:
				return useFace
			case rise > nearly:
				result = leaveToNeighbour
			}
		}
	}
	return result
}

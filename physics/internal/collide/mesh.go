package collide

import (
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

// vertex returns a vertex in the mesh's own coordinates.
func (m *Mesh) vertex(v int32) geom.Vec3 { return m.Vertices[v] }

// cornersOf returns the indices of a triangle's vertices.
func (m *Mesh) cornersOf(triangle int32) [3]int32 { return m.Triangles[triangle] }

// fan returns the triangles that meet at a vertex. The caller must not change them.
func (m *Mesh) fan(v int32) []int32 { return m.fans[m.fanStart[v]:m.fanStart[v+1]] }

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

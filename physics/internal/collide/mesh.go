package collide

import (
	"iter"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/tree"
)

// Mesh is a surface of two-sided triangles that know their neighbours. Its vertices and
// triangles stay exact and in their order. All else is kept as small as it can be.
type Mesh struct {
	vertices []geom.Vec3
	corners  packed // three vertices for each triangle
	count    int    // of triangles
	bounds   tree.Box

	tree  tree.Tree
	order packed // the triangles, in the order of the tree's leaves

	// The triangles at vertex v are those in fans from fanStart[v] up to fanStart[v+1].
	fans, fanStart packed
	breaks         breaks
}

// NewMesh welds equal vertices, which exporters split at every change of texture,
// and leaves out triangles without area. Doing so again changes nothing.
func NewMesh(vertices []geom.Vec3, triangles [][3]int32) *Mesh {
	m := &Mesh{bounds: tree.Nowhere()}
	corners := make([]int32, 0, 3*len(triangles))
	boxes := make([]tree.Box, 0, len(triangles))
	for _, triangle := range triangles {
		a := vertices[triangle[0]]
		b := vertices[triangle[1]]
		c := vertices[triangle[2]]
		if ab, ac := b.Sub(a), c.Sub(a); ab.Cross(ac).LenSq() <= max(1e-40, 1e-20*ab.LenSq()*ac.LenSq()) {
			continue
		}
		corners = append(corners, triangle[:]...)
		boxes = append(boxes, triangleBounds(&a, &b, &c))
	}
	m.count = len(boxes)
	m.vertices = weld(vertices, corners)
	for _, vertex := range m.vertices {
		m.bounds = m.bounds.Union(tree.Box{Min: vertex, Max: vertex})
	}
	var order []int32
	m.tree, order = tree.Build(boxes)
	m.corners, m.order = pack(corners), pack(order)
	m.fans, m.fanStart = findFans(corners, len(m.vertices))
	m.breaks = findBreaks(m.vertices, corners)
	return m
}

// weld returns the distinct vertices that corners use, in the order of their first use, and makes corners index those.
func weld(vertices []geom.Vec3, corners []int32) []geom.Vec3 {
	most := min(len(vertices), len(corners))
	welded := make([]geom.Vec3, 0, most)
	byPosition := make(map[geom.Vec3]int32, most)
	byIndex := make([]int32, len(vertices)) // counted from 1, so that 0 means not yet seen
	for i, v := range corners {
		if byIndex[v] == 0 {
			number, known := byPosition[vertices[v]]
			if !known {
				welded = append(welded, vertices[v])
				number = int32(len(welded))
				byPosition[vertices[v]] = number
			}
			byIndex[v] = number
		}
		corners[i] = byIndex[v] - 1
	}
	return slices.Clone(welded)
}

// findFans sorts the triangles by their vertices, by counting.
func findFans(corners []int32, vertexCount int) (fans, fanStart packed) {
	triangles, starts := make([]int32, len(corners)), make([]int32, vertexCount+1)
	for _, v := range corners {
		starts[v]++
	}
	for v := range vertexCount {
		starts[v+1] += starts[v]
	}
	for i, v := range corners {
		starts[v]--
		triangles[starts[v]] = int32(i / 3)
	}
	return pack(triangles), pack(starts)
}

// TriangleCount returns the number of triangles.
func (m *Mesh) TriangleCount() int { return m.count }

// Triangles returns a copy of the mesh, as [NewMesh] takes it.
func (m *Mesh) Triangles() (vertices []geom.Vec3, triangles [][3]int32) {
	triangles = make([][3]int32, m.count)
	for i := range triangles {
		triangles[i] = m.cornersOf(int32(i))
	}
	return slices.Clone(m.vertices), triangles
}

// Support returns how far the mesh reaches from its origin along a unit direction.
func (m *Mesh) Support(direction geom.Vec3) float64 {
	return m.vertices[farthest(m.vertices, direction)].Dot(direction)
}

// vertex returns a vertex in the mesh's own coordinates.
func (m *Mesh) vertex(v int32) geom.Vec3 { return m.vertices[v] }

// cornersOf returns the indices of a triangle's vertices.
func (m *Mesh) cornersOf(triangle int32) [3]int32 {
	a, b, c := m.corners.three(3 * triangle)
	return [3]int32{a, b, c}
}

// verticesOf returns a triangle's vertices in the mesh's own coordinates. The caller must not change them.
func (m *Mesh) verticesOf(triangle int32) (a, b, c *geom.Vec3) {
	i, j, k := m.corners.three(3 * triangle)
	return &m.vertices[i], &m.vertices[j], &m.vertices[k]
}

// fan yields the triangles that meet at a vertex.
func (m *Mesh) fan(v int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i, end := m.fanStart.at(v), m.fanStart.at(v+1); i < end; i++ {
			if !yield(m.fans.at(i)) {
				return
			}
		}
	}
}

func triangleBounds(a, b, c *geom.Vec3) tree.Box {
	return tree.Box{Min: a.Min(*b).Min(*c), Max: a.Max(*b).Max(*c)}
}

// Reaches reports whether a triangle's box overlaps a box in the mesh's own coordinates.
func (m *Mesh) Reaches(triangle int32, local *tree.Box) bool {
	a, b, c := m.verticesOf(triangle)
	return spans(a.X, b.X, c.X, local.Min.X, local.Max.X) &&
		spans(a.Z, b.Z, c.Z, local.Min.Z, local.Max.Z) &&
		spans(a.Y, b.Y, c.Y, local.Min.Y, local.Max.Y)
}

// spans reports whether the range of three numbers overlaps that from low to high.
func spans(a, b, c, low, high float64) bool {
	return (tree.Bit(a <= high)|tree.Bit(b <= high)|tree.Bit(c <= high))&(tree.Bit(a >= low)|tree.Bit(b >= low)|tree.Bit(c >= low)) != 0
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
	return tree.Around(p.toWorld(p.bounds.Centre()), boxExtent(&p.Axes, p.bounds.Extent().Scale(p.Scale)))
}

func (p *PlacedMesh) toWorld(local geom.Vec3) geom.Vec3 {
	return p.Position.AddScaled(p.Axes.Apply(local), p.Scale)
}

func (p *PlacedMesh) toLocal(point geom.Vec3) geom.Vec3 {
	return p.Axes.ApplyTransposed(point.Sub(p.Position)).Scale(1 / p.Scale)
}

// localExtent returns half the sides of a box on the mesh's own axes that holds one on the world's.
func (p *PlacedMesh) localExtent(extent geom.Vec3) geom.Vec3 {
	return geom.V(p.Axes.X.Abs().Dot(extent), p.Axes.Y.Abs().Dot(extent), p.Axes.Z.Abs().Dot(extent)).Scale(1 / p.Scale)
}

// LocalBox returns a box in the mesh's own coordinates that holds one in the world.
func (p *PlacedMesh) LocalBox(box *tree.Box) tree.Box {
	if box.IsNowhere() {
		return *box
	}
	return tree.Around(p.toLocal(box.Centre()), p.localExtent(box.Extent()))
}

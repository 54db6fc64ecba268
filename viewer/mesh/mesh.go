// Package mesh cuts shapes into triangles for drawing.
//
// It is not promised, and may change in any release.
package mesh

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// Vertex is a corner of a triangle. Its memory layout is the one that the shaders read.
type Vertex struct {
	Position, Normal [3]float32
	// End is 1 in a capsule's upper cap and −1 in its lower. An instance moves them apart.
	End float32
}

// Mesh is a list of triangles, anticlockwise from outside. It never changes.
type Mesh struct {
	Vertices []Vertex
	Indices  []uint32
	Marking  Marking
	// IsOpen says that both sides of its triangles can be seen.
	IsOpen bool
}

// Marking is a pattern that the shaders draw on a mesh, so that its rotation and its edges can be seen.
type Marking int32

// The markings, as the shaders number them.
const (
	Unmarked Marking = iota
	Quarters
	Edges
)

// The unit shapes, which reach to ±1 along each axis. The ball is a capsule too, and
// the cone points along +Y.
var (
	Ball       = ball(32, 8)
	CoarseBall = ball(12, 3)
	Box        = box()
	Cylinder   = lathe(32, Quarters, []ring{{0, -1, 0, -1, 0}, {1, -1, 0, -1, 0}, {1, -1, 1, 0, 0}, {1, 1, 1, 0, 0}, {1, 1, 0, 1, 0}, {0, 1, 0, 1, 0}})
	Cone       = lathe(12, Unmarked, []ring{{0, -1, 0, -1, 0}, {1, -1, 0, -1, 0}, {1, -1, 0.9, 0.45, 0}, {0, 1, 0.9, 0.45, 0}})
	// Hoop lies about Y, and its tube is an eighth of its radius thick.
	Hoop = hoop()
)

// ring is a point of a profile that turns about Y, with its normal.
type ring struct{ radius, y, outward, upward, end float64 }

// lathe makes a surface of revolution about Y. The profile runs upwards on the outside.
func lathe(sides int, marking Marking, profile []ring) *Mesh {
	m := &Mesh{Marking: marking}
	for level, r := range profile {
		for side := range sides {
			sin, cos := math.Sincos(2 * math.Pi * float64(side) / float64(sides))
			m.Vertices = append(m.Vertices, Vertex{
				Array(geom.V(r.radius*sin, r.y, r.radius*cos)), Array(geom.V(r.outward*sin, r.upward, r.outward*cos)), float32(r.end),
			})
			if level > 0 {
				here := uint32(level*sides + side)
				next := uint32(level*sides + (side+1)%sides)
				n := uint32(sides)
				m.Indices = append(m.Indices, here-n, next-n, next, here-n, next, here)
			}
		}
	}
	return m
}

// ball makes a unit sphere that has its equator twice, once for each cap, so that it can be stretched into a capsule.
func ball(sides, levels int) *Mesh {
	var profile []ring
	for half, end := range []float64{-1, 1} {
		for level := range levels + 1 {
			sin, cos := math.Sincos(math.Pi / 2 * (float64(half-1) + float64(level)/float64(levels)))
			profile = append(profile, ring{cos, sin, cos, sin, end})
		}
	}
	return lathe(sides, Quarters, profile)
}

func hoop() *Mesh {
	const tube, steps = 0.125, 8
	var profile []ring
	for step := range steps + 1 {
		sin, cos := math.Sincos(2 * math.Pi * float64(step) / steps)
		profile = append(profile, ring{1 - tube + tube*cos, tube * sin, cos, sin, 0})
	}
	return lathe(28, Unmarked, profile)
}

func box() *Mesh {
	var faces [][]geom.Vec3
	axes := [3]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}}
	for i, axis := range axes {
		for _, sign := range []float64{-1, 1} {
			n := axis.Scale(sign)
			u := axes[(i+1)%3].Scale(sign)
			v := axes[(i+2)%3]
			faces = append(faces, []geom.Vec3{n.Sub(u).Sub(v), n.Add(u).Sub(v), n.Add(u).Add(v), n.Sub(u).Add(v)})
		}
	}
	m := fromFaces(faces)
	m.Marking = Edges
	return m
}

// fromFaces returns a closed mesh of flat, convex faces.
func fromFaces(faces [][]geom.Vec3) *Mesh {
	m := &Mesh{}
	for _, face := range faces {
		m.addFace(face...)
	}
	return m
}

// fromTriangles returns an open mesh of flat triangles.
func fromTriangles(vertices []geom.Vec3, triangles [][3]int32) *Mesh {
	m := &Mesh{IsOpen: true}
	for _, t := range triangles {
		m.addFace(vertices[t[0]], vertices[t[1]], vertices[t[2]])
	}
	return m
}

func (m *Mesh) addFace(corners ...geom.Vec3) {
	var area geom.Vec3
	first := uint32(len(m.Vertices))
	for i := uint32(2); int(i) < len(corners); i++ {
		area = area.Add(corners[i-1].Sub(corners[0]).Cross(corners[i].Sub(corners[0])))
		m.Indices = append(m.Indices, first, first+i-1, first+i)
	}
	for _, corner := range corners {
		m.Vertices = append(m.Vertices, Vertex{Position: Array(corner), Normal: Array(area.Unit())})
	}
}

// Array returns a vector in single precision, as the shaders take it.
func Array(v geom.Vec3) [3]float32 { return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)} }

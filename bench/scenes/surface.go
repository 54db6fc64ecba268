package scenes

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// surface collects the triangles of a mesh.
type surface struct {
	vertices  []geom.Vec3
	triangles [][3]int32
}

// addGrid adds rows × columns cells of two triangles each. They face the side
// from which the turn from a growing column to a growing row is anticlockwise.
func (s *surface) addGrid(rows, columns int, vertex func(row, column int) geom.Vec3) {
	for row := range rows + 1 {
		for column := range columns + 1 {
			near := int32(len(s.vertices))
			far := near + int32(columns) + 1
			s.vertices = append(s.vertices, vertex(row, column))
			if row < rows && column < columns {
				s.triangles = append(s.triangles, [3]int32{near, near + 1, far}, [3]int32{near + 1, far + 1, far})
			}
		}
	}
}

func (s *surface) body() physics.BodyDef {
	return body(must(physics.NewMesh(s.vertices, s.triangles)), physics.Static, 0, 0, 0)
}

// addBox adds six faces, in cells of at most 0.25 m. They face outwards, or inwards if the
// size is negative. That matters to engines whose triangles have only one side.
func (s *surface) addBox(centre, size geom.Vec3) {
	edges := [3]geom.Vec3{axisX.Mul(size), axisY.Mul(size), axisZ.Mul(size)}
	for i, depth := range edges {
		u, v := edges[(i+1)%3], edges[(i+2)%3]
		s.addRectangle(centre.AddScaled(depth, 0.5), u, v)
		s.addRectangle(centre.AddScaled(depth, -0.5), v, u)
	}
}

// addRectangle adds a rectangle with these edges, which faces along u × v.
func (s *surface) addRectangle(centre, u, v geom.Vec3) {
	columns, rows := math.Ceil(4*u.Len()), math.Ceil(4*v.Len())
	s.addGrid(int(rows), int(columns), func(row, column int) geom.Vec3 {
		return centre.AddScaled(u, float64(column)/columns-0.5).AddScaled(v, float64(row)/rows-0.5)
	})
}

package physics

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/codec"
)

// The number before a stored shape is its kind plus 1. It is storedAgain for a
// hull or a mesh that came before, whose place among those then follows.
const storedAgain = 0

// shapeCoder stores each hull and mesh once, however many bodies share it.
type shapeCoder struct {
	read    []Shape
	written map[Shape]int
}

// numberOf returns the number that is stored before a body's shape.
func (s *shapeCoder) numberOf(shape Shape) ShapeKind {
	kind, _ := KindOf(shape) // A body's shape has been checked, and a reader has none yet.
	if kind == HullKind || kind == MeshKind {
		if _, again := s.written[shape]; again {
			return storedAgain
		}
	}
	return kind + 1
}

func (s *shapeCoder) code(c *codec.Coder, field *Shape, depth int) {
	shape := *field
	number := s.numberOf(shape)
	codec.Int(c, &number)
	switch kind := number - 1; {
	case number == storedAgain:
		place := s.written[shape]
		codec.Int(c, &place)
		if c.Check(place >= 0 && place < len(s.read), "a shape is unknown") {
			shape = s.read[place]
		}
	case kind == CompoundKind:
		compound, _ := shape.(Compound)
		c.Check(depth < MaxNesting, "its compounds are nested too deep")
		codec.Slice(c, &compound.Parts, func(p *Part) {
			c.Vec(&p.Position)
			c.Quat(&p.Rotation)
			s.code(c, &p.Shape, depth+1)
		})
		shape = compound
	case kind == HullKind:
		hull, _ := shape.(*Hull)
		shape = s.remember(codeHull(c, hull))
	case kind == MeshKind:
		mesh, _ := shape.(*Mesh)
		shape = s.remember(codeMesh(c, mesh))
	case c.Reading():
		var err error
		shape, err = kind.FromDimensions(func() (size float64) {
			c.Float(&size)
			return size
		})
		c.Fail(err)
	default:
		for _, size := range shape.dimensions() {
			c.Float(&size)
		}
	}
	if c.Reading() {
		*field = shape
	}
}

func (s *shapeCoder) remember(shape Shape) Shape {
	if s.written == nil {
		s.written = map[Shape]int{}
	}
	s.written[shape] = len(s.read)
	s.read = append(s.read, shape)
	return shape
}

func codeHull(c *codec.Coder, hull *Hull) *Hull {
	var points []geom.Vec3
	if !c.Reading() {
		points = hull.points
	}
	codec.Slice(c, &points, func(p *geom.Vec3) { c.Vec(p) })
	if c.Reading() && c.Err() == nil {
		var err error
		hull, err = NewHull(points)
		c.Fail(err)
	}
	return hull
}

func codeMesh(c *codec.Coder, mesh *Mesh) *Mesh {
	vertices, triangles := mesh.Triangles()
	codec.Slice(c, &vertices, func(v *geom.Vec3) { c.Vec(v) })
	codec.Slice(c, &triangles, func(t *[3]int32) {
		for i := range t {
			codec.Int(c, &t[i])
		}
	})
	if c.Reading() && c.Err() == nil {
		var err error
		mesh, err = NewMesh(vertices, triangles)
		c.Fail(err)
	}
	return mesh
}

package physics

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/codec"
)

// The number before each stored shape.
const (
	storedAgain = iota // a hull or mesh that came before, by its number
	storedSphere
	storedBox
	storedCapsule
	storedCylinder
	storedPlane
	storedCompound
	storedHull
	storedMesh
)

// shapeCoder stores each hull and mesh once, however many bodies share it.
type shapeCoder struct {
	read    []Shape
	written map[Shape]int
}

func (s *shapeCoder) kindOf(shape Shape) int {
	switch shape.(type) {
	case Sphere:
		return storedSphere
	case Box:
		return storedBox
	case Capsule:
		return storedCapsule
	case Cylinder:
		return storedCylinder
	case Plane:
		return storedPlane
	case Compound:
		return storedCompound
	}
	if _, again := s.written[shape]; again {
		return storedAgain
	}
	if _, isHull := shape.(*Hull); isHull {
		return storedHull
	}
	return storedMesh
}

// codeAs codes a shape of a known type through its fields.
func codeAs[T Shape](c *codec.Coder, shape *Shape, fields func(*T)) {
	value, _ := (*shape).(T)
	if fields(&value); c.Reading() {
		*shape = value
	}
}

func (s *shapeCoder) code(c *codec.Coder, shape *Shape, depth int) {
	kind := s.kindOf(*shape)
	codec.Int(c, &kind)
	switch kind {
	case storedSphere:
		codeAs(c, shape, func(v *Sphere) { c.Float(&v.Radius) })
	case storedBox:
		codeAs(c, shape, func(v *Box) { c.Vec(&v.Size) })
	case storedCapsule:
		codeAs(c, shape, func(v *Capsule) { c.Float(&v.Radius, &v.Length) })
	case storedCylinder:
		codeAs(c, shape, func(v *Cylinder) { c.Float(&v.Radius, &v.Height) })
	case storedPlane:
		codeAs(c, shape, func(*Plane) {})
	case storedCompound:
		c.Check(depth < MaxNesting, "its compounds are nested too deep")
		codeAs(c, shape, func(v *Compound) {
			codec.Slice(c, &v.Parts, func(p *Part) {
				c.Vec(&p.Position)
				c.Quat(&p.Rotation)
				s.code(c, &p.Shape, depth+1)
			})
		})
	case storedHull:
		codeAs(c, shape, func(h **Hull) { codeHull(c, h) })
		s.remember(*shape)
	case storedMesh:
		codeAs(c, shape, func(m **Mesh) { codeMesh(c, m) })
		s.remember(*shape)
	default:
		number := s.written[*shape]
		codec.Int(c, &number)
		if c.Check(kind == storedAgain && number >= 0 && number < len(s.read), "a shape is unknown") {
			*shape = s.read[number]
		}
	}
}

func (s *shapeCoder) remember(shape Shape) {
	if s.written == nil {
		s.written = map[Shape]int{}
	}
	s.written[shape], s.read = len(s.read), append(s.read, shape)
}

func codeHull(c *codec.Coder, hull **Hull) {
	var points []geom.Vec3
	if !c.Reading() {
		points = (*hull).points
	}
	codec.Slice(c, &points, func(p *geom.Vec3) { c.Vec(p) })
	if c.Reading() && c.Err() == nil {
		var err error
		*hull, err = NewHull(points)
		c.Fail(err)
	}
}

func codeMesh(c *codec.Coder, mesh **Mesh) {
	vertices, triangles := (*mesh).Triangles()
	codec.Slice(c, &vertices, func(v *geom.Vec3) { c.Vec(v) })
	codec.Slice(c, &triangles, func(t *[3]int32) {
		for i := range t {
			codec.Int(c, &t[i])
		}
	})
	if c.Reading() && c.Err() == nil {
		var err error
		*mesh, err = NewMesh(vertices, triangles)
		c.Fail(err)
	}
}

package scenarios

import (
	"errors"
	"fmt"
	"io"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// readShape returns nil after a fault.
func (r *reader) readShape(n *node, isPart bool) physics.Shape {
	if n == nil {
		return nil
	}
	if !n.IsMapping() {
		n.Want("a shape such as {sphere: 0.1} or {box: [1, 1, 1]}")
	}
	n.Keys("sphere", "box", "capsule", "cylinder", "hull", "mesh", "compound")
	if len(n.Values()) != 1 {
		n.Failf("a shape has exactly one key, such as sphere or box; for several shapes, use compound")
	}
	if !n.OK() {
		return nil
	}
	switch value := n.Values()[0]; value.Key() {
	case "sphere":
		return physics.Sphere{Radius: positiveWithin(value, 1, physics.MinSize, physics.MaxSize)}
	case "box":
		return physics.Box{Size: geom.Vec3FromArray([3]float64(sizes(value, "x", "y", "z")))}
	case "capsule":
		s := sizes(value, "radius", "length")
		return physics.Capsule{Radius: s[0], Length: s[1]}
	case "cylinder":
		s := sizes(value, "radius", "height")
		return physics.Cylinder{Radius: s[0], Height: s[1]}
	case "hull":
		return readHull(value)
	case "mesh":
		if isPart {
			value.Failf("a mesh cannot be part of a compound: make it a body of its own")
		}
		return r.readMesh(value)
	default:
		return r.readCompound(value)
	}
}

// sizes reads a list of lengths. Only a capsule's length may be 0, which leaves a ball.
func sizes(n *node, names ...string) []float64 {
	values := n.Numbers(names...)
	for i, value := range values {
		switch {
		case value == 0 && names[i] == "length":
		case value <= 0:
			n.Failf("%s: %s must be more than 0, not %v", n.Key(), names[i], value)
		case value < physics.MinSize || value > physics.MaxSize:
			n.Failf("%s: %s must be a size from %v to %v m, not %v", n.Key(), names[i], physics.MinSize, physics.MaxSize, value)
		}
	}
	return values
}

func readHull(n *node) physics.Shape {
	var points []geom.Vec3
	for _, point := range n.List() {
		points = append(points, vector(point, geom.Vec3{}))
	}
	if !n.OK() {
		return nil
	}
	hull, err := physics.NewHull(points)
	if err != nil {
		n.Failf("%w", err)
		return nil
	}
	return hull
}

func (r *reader) readCompound(n *node) physics.Shape {
	if len(n.List()) > physics.MaxParts {
		n.Failf("compound has over %d parts", physics.MaxParts)
		return nil
	}
	var compound physics.Compound
	for _, part := range n.List() {
		part.Keys("shape", "position", "rotation")
		at := pose(part)
		compound.Parts = append(compound.Parts, physics.Part{
			Shape: r.readShape(part.Need("shape", "a part"), true), Position: at.Position, Rotation: at.Rotation,
		})
	}
	if len(compound.Parts) == 0 {
		n.Failf("a compound needs at least one part")
	}
	return compound
}

// meshFile says how a mesh was read. Bodies with equal ones share it.
type meshFile struct {
	name    string
	options physics.OBJOptions
}

// readMesh reads a file's name, or {file, unit, axes}.
func (r *reader) readMesh(n *node) physics.Shape {
	var file meshFile
	if n.IsMapping() {
		n.Keys("file", "unit", "axes")
		metres := [...]float64{1, 0.01, 0.001, 0.0254, 0.3048}
		file.options.Unit = metres[n.Get("unit").Choice(0, "m", "cm", "mm", "in", "ft")]
		file.options.Axes = physics.OBJAxes(n.Get("axes").Choice(0, "openxr", "unity", "unreal", "z_up"))
		n = n.Need("file", "a mesh")
	}
	if file.name = n.Text(""); !n.OK() {
		return nil
	}
	if mesh, known := r.meshes[file]; known {
		return mesh
	}
	var mesh *physics.Mesh
	err := r.readFile(file.name, func(source io.Reader, path string) (err error) {
		mesh, err = physics.ReadOBJ(source, file.options)
		if fault, ok := errors.AsType[*physics.OBJError](err); ok {
			return fmt.Errorf("%s:%d: %w", path, fault.Line, fault.Err)
		} else if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		return nil
	})
	if err != nil {
		n.Failf("%w", err)
		return nil
	}
	r.meshes[file] = mesh
	return mesh
}

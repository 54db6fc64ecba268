package scenarios

import (
	"errors"
	"fmt"
	"io"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

var (
	shapeForm = newForm("shape", "a shape", []key{
		{"sphere", positiveBetween(physics.MinSize, physics.MaxSize), nil, "Its radius, in metres."},
		{"box", tuple(3, positive), nil, "Its full sizes, in metres."},
		{"capsule", tuple(2, nonNegative), nil, "[radius, length between the caps' centres] along Y, in metres."},
		{"cylinder", tuple(2, positive), nil, "[radius, height] along Y, in metres."},
		{"hull", listOf(aVector), nil, "The convex hull of these points, in metres."},
		{"mesh", either(aText, meshForm.ref()), nil, "Static triangles from a Wavefront OBJ file."},
		{"compound", listOf(partForm.ref()), nil, "One rigid body of any shapes but meshes."},
	})
	aShape = define(shapeForm.id, shapeForm.rule.with(rule{"type": "object", "minProperties": 1, "maxProperties": 1}))

	// partForm refers to the shape's definition by its name, since that refers to partForm.
	partForm = newForm("part", "a part", poseKeys("the part"), []key{
		{"shape", rule{"$ref": definitionsPath + "shape"}, required, "Any shape but a mesh."},
	})
	meshForm = newForm("mesh", "a mesh", []key{
		{"file", aText, required, "Its path, from the scenario's folder."},
		{"unit", oneOf("m", "cm", "mm", "in", "ft"), "m", "The file's unit of length."},
		{"axes", oneOf("openxr", "unity", "unreal", "z_up"), "openxr", "The file's axes."},
	})
)

// readShape reads the shape of a body, or of a compound's part. It returns nil after a fault.
func (r *reader) readShape(n *node, isPart bool) physics.Shape {
	if n == nil {
		return nil
	}
	if !n.IsMapping() {
		n.Want("a shape such as {sphere: 0.1} or {box: [1, 1, 1]}")
	}
	f := shapeForm.open(n)
	if len(n.Values()) != 1 {
		n.Failf("a shape has exactly one key, such as sphere or box; for several shapes, use compound")
	}
	if !n.OK() {
		return nil
	}
	switch value := n.Values()[0]; value.Key() {
	case "sphere":
		return physics.Sphere{Radius: f.number("sphere")}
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
		partForm.open(part)
		at := pose(part)
		compound.Parts = append(compound.Parts, physics.Part{
			Shape: r.readShape(part.Get("shape"), true), Position: at.Position, Rotation: at.Rotation,
		})
	}
	if len(compound.Parts) == 0 {
		n.Failf("a compound needs at least one part")
	}
	return compound
}

// meshFile is a mesh's file, and how it is read. Bodies that name the same one share the mesh.
type meshFile struct {
	name    string
	options physics.OBJOptions
}

// readMesh reads a file's name, or {file, unit, axes}.
func (r *reader) readMesh(n *node) physics.Shape {
	var file meshFile
	if n.IsMapping() {
		f := meshForm.open(n)
		metres := [...]float64{1, 0.01, 0.001, 0.0254, 0.3048}
		file.options = physics.OBJOptions{Unit: metres[f.choice("unit")], Axes: physics.OBJAxes(f.choice("axes"))}
		n = f.Get("file")
	}
	file.name = n.Text("")
	if r.meshes[file] == nil {
		r.meshes[file] = readFile(r, n, file.parse)
	}
	if !n.OK() {
		return nil
	}
	return r.meshes[file]
}

func (m meshFile) parse(source io.Reader, path string) (*physics.Mesh, error) {
	mesh, err := physics.ReadOBJ(source, m.options)
	if fault, ok := errors.AsType[*physics.OBJError](err); ok {
		return nil, fmt.Errorf("%s:%d: %w", path, fault.Line, fault.Err)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return mesh, nil
}

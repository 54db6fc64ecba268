package physics

import (
	"fmt"
	"io"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/obj"
)

// OBJAxes names the convention that a file's coordinates follow.
type OBJAxes uint8

// Each is turned so that its up becomes +Y and its forward −Z.
const (
	AxesOpenXR OBJAxes = iota // right-handed, +Y up, −Z forward: Godot, glTF, and Blender's OBJ export
	AxesUnity                 // left-handed, +Y up, +Z forward
	AxesUnreal                // left-handed, +Z up, +X forward
	AxesZUp                   // right-handed, +Z up, +Y forward: Blender's own, and most CAD
)

// OBJOptions state what an OBJ file leaves open.
type OBJOptions struct {
	// Unit is the length of one of the file's units in metres: 0.01 for
	// centimetres. 0 means 1.
	Unit float64
	Axes OBJAxes
}

// OBJError is a fault on one line of an OBJ file.
type OBJError struct {
	Line int // from 1
	Err  error
}

// Error gives the line and the cause.
func (e *OBJError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

// Unwrap returns the cause.
func (e *OBJError) Unwrap() error { return e.Err }

// ReadOBJ reads the vertices and faces of a Wavefront OBJ file as one mesh.
// Polygons, concave ones too, are cut into triangles. Normals, textures,
// materials and groups are passed over. A fault on a line is an [*OBJError].
func ReadOBJ(r io.Reader, options OBJOptions) (*Mesh, error) {
	if options.Unit == 0 {
		options.Unit = 1
	}
	if err := checkRange("unit", options.Unit, 1e-9, 1e6); err != nil {
		return nil, err
	}
	if options.Axes > AxesZUp {
		return nil, fmt.Errorf("axes %d are unknown", options.Axes)
	}
	model, line, err := obj.Read(r, MaxTriangles)
	if err != nil && line > 0 {
		return nil, &OBJError{line, err}
	} else if err != nil {
		return nil, err
	}
	for i, vertex := range model.Vertices {
		model.Vertices[i] = options.Axes.convert(vertex).Scale(options.Unit)
	}
	return NewMesh(model.Vertices, model.Triangles)
}

func (a OBJAxes) convert(v geom.Vec3) geom.Vec3 {
	switch a {
	case AxesUnity:
		return geom.V(v.X, v.Y, -v.Z)
	case AxesUnreal:
		return geom.V(v.Y, v.Z, -v.X)
	case AxesZUp:
		return geom.V(v.X, v.Z, -v.Y)
	default:
		return v
	}
}

package plain

import (
	"cmp"
	"encoding/json"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/serving/rounded"
	"github.com/heftsim/heft/physics"
)

// shapeJSON defers the encoding of a shape until the message is written. Shapes never change,
// so a large mesh need not be encoded during the room's tick.
type shapeJSON struct{ shape physics.Shape }

// MarshalJSON gives a shape as a scenario would, but a hull by its faces and a mesh by its triangles, ready to draw.
func (j shapeJSON) MarshalJSON() ([]byte, error) {
	kind, err := physics.KindOf(j.shape)
	if err != nil {
		return nil, err
	}
	var value any
	switch s := j.shape.(type) {
	case physics.Plane:
		value = true
	case *physics.Hull:
		var faces [][][3]float64
		for _, face := range s.Faces() {
			faces = append(faces, points(face))
		}
		value = object{"faces": faces}
	case *physics.Mesh:
		vertices, triangles := s.Triangles()
		value = object{"vertices": points(vertices), "triangles": triangles}
	case physics.Compound:
		var parts []object
		for _, part := range s.Parts {
			rotation := rounded.Rotation(cmp.Or(part.Rotation, geom.Identity()))
			parts = append(parts, object{"shape": shapeJSON{part.Shape}, "position": rounded.Vector(part.Position), "rotation": rotation})
		}
		value = parts
	default:
		sizes := physics.Dimensions(s)
		for i := range sizes {
			sizes[i] = rounded.Number(sizes[i])
		}
		value = sizes
		if len(sizes) == 1 {
			value = sizes[0]
		}
	}
	return json.Marshal(object{kind.String(): value})
}

func points(list []geom.Vec3) [][3]float64 {
	out := make([][3]float64, len(list))
	for i, p := range list {
		out[i] = rounded.Vector(p)
	}
	return out
}

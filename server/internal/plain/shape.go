package plain

import (
	"encoding/json"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/narrate"
	"github.com/heftsim/heft/physics"
)

// figure is a shape on its way down. Shapes never change, so a mesh need not be gone through in the tick.
type figure struct{ shape physics.Shape }

func (f figure) MarshalJSON() ([]byte, error) { return json.Marshal(outline(f.shape)) }

// outline gives a shape as a scenario would, but a hull by its faces and a mesh by its triangles, ready to draw.
func outline(shape physics.Shape) object {
	switch s := shape.(type) {
	case physics.Sphere:
		return object{"sphere": narrate.Round(s.Radius)}
	case physics.Box:
		return object{"box": narrate.Vector(s.Size)}
	case physics.Capsule:
		return object{"capsule": []float64{narrate.Round(s.Radius), narrate.Round(s.Length)}}
	case physics.Cylinder:
		return object{"cylinder": []float64{narrate.Round(s.Radius), narrate.Round(s.Height)}}
	case *physics.Hull:
		var faces [][][3]float64
		for _, face := range s.Faces() {
			faces = append(faces, points(face))
		}
		return object{"hull": object{"faces": faces}}
	case *physics.Mesh:
		vertices, triangles := s.Triangles()
		return object{"mesh": object{"vertices": points(vertices), "triangles": triangles}}
	case physics.Compound:
		var parts []object
		for _, part := range s.Parts {
			if part.Rotation == (geom.Quat{}) {
				part.Rotation = geom.Identity()
			}
			parts = append(parts, object{"shape": outline(part.Shape), "position": narrate.Vector(part.Position), "rotation": narrate.Rotation(part.Rotation)})
		}
		return object{"compound": parts}
	}
	return object{"plane": true}
}

func points(list []geom.Vec3) [][3]float64 {
	out := make([][3]float64, len(list))
	for i, p := range list {
		out[i] = narrate.Vector(p)
	}
	return out
}

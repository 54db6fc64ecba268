package recorder

import (
	"fmt"
	"slices"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/extent"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/viewer/mesh"
)

// pieceTriangles keeps each message small, so that a page hears from heft all through a large level.
const pieceTriangles = 4096

// look is how a body is drawn. It never changes.
type look struct {
	body      physics.BodyID
	kind      string // static, sensor or moving
	isFloor   bool
	parts     []part
	tips      [][3]float32 // the ends of a bow's string
	thickness float64      // the least of its sizes
}

// part is a mesh, scaled along its axes and placed in a body's. Stretch parts the caps of a ball into a capsule.
type part struct {
	mesh    *mesh.Mesh
	pose    geom.Pose
	size    geom.Vec3
	stretch float64
}

// wardrobe has the look of each body, worked out when it is first seen.
type wardrobe struct {
	sim        *heft.Sim
	definition func(name string) (heft.BodyDef, bool)
	looks      map[uint32]*look // by a body's index
	hulls      map[string]*mesh.Mesh
}

func newWardrobe(sim *heft.Sim, definition func(name string) (heft.BodyDef, bool)) *wardrobe {
	return &wardrobe{sim: sim, definition: definition, looks: map[uint32]*look{}, hulls: map[string]*mesh.Mesh{}}
}

func (w *wardrobe) lookOf(id physics.BodyID) *look {
	if l := w.looks[id.Index]; l != nil && l.body == id {
		return l
	}
	shape, _ := w.sim.World().Shape(id)
	state, _ := w.sim.World().Body(id)
	size := extent.Size(shape)
	l := &look{
		body: id, kind: "moving", isFloor: shape == physics.Plane{},
		parts: w.partsOf(shape, geom.At(geom.Vec3{})), thickness: min(size.X, size.Y, size.Z),
	}
	if def, _ := w.definition(w.sim.BodyLabel(id).Name); def.Sensor {
		l.kind = "sensor"
	} else if state.Motion == physics.Static {
		l.kind = "static"
	}
	if bow, isBow := w.sim.Bow(id); isBow {
		along, back := geom.Vec3{Y: 1}, geom.Vec3{Z: min(extent.Along(shape, geom.Vec3{Z: 1}), bow.Brace)}
		if size.X > size.Y { // a crossbow
			along = geom.Vec3{X: 1}
		}
		for _, way := range []geom.Vec3{along, along.Neg()} {
			l.tips = append(l.tips, numbers(back.AddScaled(way, extent.Along(shape, way))))
		}
	}
	w.looks[id.Index] = l
	return l
}

func (w *wardrobe) partsOf(shape physics.Shape, pose geom.Pose) (parts []part) {
	unit := geom.V(1, 1, 1)
	switch s := shape.(type) {
	case physics.Sphere:
		return []part{{mesh.Ball, pose, unit.Scale(s.Radius), 0}}
	case physics.Capsule:
		return []part{{mesh.Ball, pose, unit.Scale(s.Radius), s.Length / 2}}
	case physics.Box:
		return []part{{mesh.Box, pose, s.Size.Scale(0.5), 0}}
	case physics.Cylinder:
		return []part{{mesh.Cylinder, pose, geom.V(s.Radius, s.Height/2, s.Radius), 0}}
	case *physics.Hull: // equal ones share a mesh, and so a draw call
		key := fmt.Sprint(s.Faces())
		if w.hulls[key] == nil {
			w.hulls[key] = mesh.FromFaces(s.Faces())
		}
		return []part{{w.hulls[key], pose, unit, 0}}
	case *physics.Mesh:
		vertices, triangles := s.Triangles()
		for piece := range slices.Chunk(triangles, pieceTriangles) {
			parts = append(parts, part{mesh.FromTriangles(vertices, piece), pose, unit, 0})
		}
	case physics.Compound:
		for _, inner := range s.Parts {
			parts = append(parts, w.partsOf(inner.Shape, pose.Mul(geom.Pose{Position: inner.Position, Rotation: inner.Rotation.Unit()}))...)
		}
	}
	return parts
}

package recorder

import (
	"github.com/heftsim/heft"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/viewer/mesh"
)

// pieceTriangles keeps each message small, so that a page hears from heft all through a large level.
const pieceTriangles = 4096

// appearance is how a body is drawn. It never changes.
type appearance struct {
	body      physics.BodyID
	kind      string // static, sensor or moving
	isFloor   bool
	parts     []mesh.Part
	tips      [][3]float32 // the ends of a bow's string
	thickness float64      // the least of its sizes
}

// appearanceCache keeps the appearance of each body, worked out when it is first seen.
type appearanceCache struct {
	sim         *heft.Sim
	definition  func(name string) (heft.BodyDef, bool)
	appearances map[uint32]*appearance // by a body's index
	meshes      mesh.Cache
}

func newAppearanceCache(sim *heft.Sim, definition func(name string) (heft.BodyDef, bool)) *appearanceCache {
	return &appearanceCache{sim: sim, definition: definition, appearances: map[uint32]*appearance{}, meshes: mesh.Cache{MaxTriangles: pieceTriangles}}
}

func (w *appearanceCache) appearanceOf(id physics.BodyID) *appearance {
	if l := w.appearances[id.Index]; l != nil && l.body == id {
		return l
	}
	shape, _ := w.sim.World().Shape(id)
	state, _ := w.sim.World().Body(id)
	low, high := physics.Bounds(shape)
	size := high.Sub(low)
	l := &appearance{
		body: id, kind: "moving", isFloor: shape == physics.Plane{},
		parts: w.meshes.Parts(shape), thickness: min(size.X, size.Y, size.Z),
	}
	if def, _ := w.definition(w.sim.BodyLabel(id).Name); def.Sensor {
		l.kind = "sensor"
	} else if state.Motion == physics.Static {
		l.kind = "static"
	}
	if bow, isBow := w.sim.Bow(id); isBow {
		for _, tip := range mesh.BowTips(low, high, bow.Brace) {
			l.tips = append(l.tips, numbers(tip))
		}
	}
	w.appearances[id.Index] = l
	return l
}

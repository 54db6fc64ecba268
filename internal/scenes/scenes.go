// Package scenes has the physics scenes that tests, benchmarks and the comparison
// with other engines share, and the measures of accuracy taken on them.
package scenes

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// Steps is how long a scene runs, at the default rate.
const Steps = 450

// Scene is a list of bodies, the static ones first.
type Scene struct {
	Name   string
	Bodies []physics.BodyDef
}

// All returns the four scenes on which engines are compared.
func All() []Scene { return []Scene{Columns(10), Heap(10), Pyramid(), Room()} }

var cube = physics.Box{Size: geom.V(0.2, 0.2, 0.2)}

func body(shape physics.Shape, motion physics.Motion, x, y, z float64) physics.BodyDef {
	def := physics.NewBodyDef(shape)
	def.Motion, def.Position, def.RollingResistance = motion, geom.V(x, y, z), 0
	return def
}

// floor is a box, which every engine has, and not the cheaper plane.
func floor() physics.BodyDef {
	return body(physics.Box{Size: geom.V(100, 1, 100)}, physics.Static, 0, -0.5, 0)
}

// grid stacks layers of across × across bodies, with the odd layers moved by shift.
func grid(across, layers int, spacing, lowest, shift float64, shapes ...physics.Shape) []physics.BodyDef {
	var bodies []physics.BodyDef
	for layer := range layers {
		at := func(i int) float64 {
			return geom.Mul(float64(2*i+1-across), spacing/2) + geom.Mul(float64(layer%2), shift)
		}
		for i := range across * across {
			y := lowest + geom.Mul(spacing, float64(layer))
			bodies = append(bodies, body(shapes[len(bodies)%len(shapes)], physics.Dynamic, at(i/across), y, at(i%across)))
		}
	}
	return bodies
}

func onFloor(name string, bodies []physics.BodyDef) Scene {
	return Scene{name, append([]physics.BodyDef{floor()}, bodies...)}
}

// Columns is ten layers of across × across cubes that land as standing columns.
func Columns(across int) Scene { return onFloor("columns", grid(across, 10, 0.3, 0.3, 0.03, cube)) }

// Heap is Columns with the layers so far out of line that they collapse.
func Heap(across int) Scene { return onFloor("heap", grid(across, 10, 0.3, 0.3, 0.15, cube)) }

// Pyramid is one plane of cubes, 20 at the base, touching exactly. The top is last.
func Pyramid() Scene {
	var bodies []physics.BodyDef
	for layer := range 20 {
		for i := range 20 - layer {
			bodies = append(bodies, body(cube, physics.Dynamic, geom.Mul(float64(2*i+layer-19), 0.1), geom.Mul(float64(2*layer+1), 0.1), 0))
		}
	}
	return onFloor("pyramid", bodies)
}

// Room is 64 cubes, balls and capsules that fall between four walls.
func Room() Scene {
	alongX, alongZ := physics.Box{Size: geom.V(3.4, 3, 0.2)}, physics.Box{Size: geom.V(0.2, 3, 3.4)}
	walls := []physics.BodyDef{
		body(alongZ, physics.Static, -1.6, 1.5, 0), body(alongZ, physics.Static, 1.6, 1.5, 0),
		body(alongX, physics.Static, 0, 1.5, -1.6), body(alongX, physics.Static, 0, 1.5, 1.6),
	}
	things := grid(4, 4, 0.4, 0.5, 0.05, cube, physics.Sphere{Radius: 0.1}, physics.Capsule{Radius: 0.05, Length: 0.2})
	return onFloor("room", append(walls, things...))
}

// Awake returns the default settings with sleep off, at which the scenes are compared.
func Awake() physics.Settings {
	settings := physics.DefaultSettings()
	settings.Sleep = false
	return settings
}

// Moved returns the scene somewhere else.
func (s Scene) Moved(by geom.Vec3) Scene {
	moved := Scene{Name: s.Name}
	for _, def := range s.Bodies {
		def.Position = def.Position.Add(by)
		moved.Bodies = append(moved.Bodies, def)
	}
	return moved
}

// Build returns a new world with the scene in it.
func (s Scene) Build(settings physics.Settings) (*physics.World, error) {
	world, err := physics.NewWorld(settings)
	for i := 0; i < len(s.Bodies) && err == nil; i++ {
		_, err = world.AddBody(s.Bodies[i])
	}
	return world, err
}

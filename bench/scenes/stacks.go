package scenes

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// All returns the four scenes that need no seed, on which accuracy is measured.
func All() []Scene { return []Scene{Columns(10), Heap(10), Pyramid(), Room()} }

// grid stacks layers of across × across bodies, with the odd layers moved by shift.
func grid(across, layers int, spacing, lowest, shift float64, shapes ...physics.Shape) []physics.BodyDef {
	var bodies []physics.BodyDef
	for layer := range layers {
		at := func(i int) float64 { return centred(i, across, spacing) + times(layer%2, shift) }
		for i := range across * across {
			y := lowest + times(layer, spacing)
			bodies = append(bodies, body(shapes[len(bodies)%len(shapes)], physics.Dynamic, at(i/across), y, at(i%across)))
		}
	}
	return bodies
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
			bodies = append(bodies, body(cube, physics.Dynamic, times(2*i+layer-19, 0.1), times(2*layer+1, 0.1), 0))
		}
	}
	return onFloor("pyramid", bodies)
}

// Room is 64 cubes, balls and capsules that fall between four walls.
func Room() Scene {
	things := grid(4, 4, 0.4, 0.5, 0.05, cube, ball, physics.Capsule{Radius: 0.05, Length: 0.2})
	return onFloor("room", append(walls(3, 3, 0.2), things...))
}

// squarePyramid is a pyramid of cubes with across × across in its lowest layer.
func squarePyramid(across int) Scene {
	var bodies []physics.BodyDef
	for layer := range across {
		side := across - layer
		for i := range side * side {
			x := centred(i/side, side, 0.21)
			z := centred(i%side, side, 0.21)
			bodies = append(bodies, body(cube, physics.Dynamic, x, 0.1+times(layer, 0.2), z))
		}
	}
	return onFloor("", bodies)
}

// bullets shoots small balls at 100 m/s. They arrive over 0.8 s at wide × deep columns
// of five cubes, which stand before a thin wall.
func bullets(r random, wide, deep, count int) Scene {
	bodies := []physics.BodyDef{body(box(60, 20, 0.1), physics.Static, 0, 10, -3)}
	half := times(wide, 0.125)
	for i := range wide * deep {
		for layer := range 5 {
			x := times(i/deep, 0.25) - half
			bodies = append(bodies, body(cube, physics.Dynamic, x, 0.1+times(layer, 0.2), times(i%deep, -0.3)))
		}
	}
	for range count {
		z := r.between(3, 80)
		def := body(physics.Sphere{Radius: 0.02}, physics.Dynamic, r.within(half), r.between(0.1, 0.9), z)
		def.Velocity = geom.V(0, 9.81*z/200, -100) // It arrives at the height at which it left.
		bodies = append(bodies, def)
	}
	scene := onFloor("", bodies)
	scene.Bullets = count
	return scene
}

// asleep is 9,800 cubes that fall asleep before the timing starts, under one small turning drum.
func asleep(r random) Scene {
	const across = 70
	var bodies []physics.BodyDef
	for i := range across * across {
		for layer := range 2 {
			x := times(i/across-across/2, 0.4)
			z := times(i%across-across/2, 0.4)
			bodies = append(bodies, body(cube, physics.Dynamic, x, 0.1+times(layer, 0.2), z))
		}
	}
	scene := onFloor("", append(bodies, drum(r, 3, 3).Moved(geom.V(0, 4, 0)).Bodies...))
	scene.Sleep = true
	scene.WarmUp = 70
	return scene
}

package scenes

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// A lattice is layers of across × across places, each moved sideways by up to jitter.
type lattice struct {
	across, layers          int
	spacing, lowest, jitter float64
}

// fill puts a random shape at each place, turned at random.
func (l lattice) fill(r random, shapes []physics.Shape) []physics.BodyDef {
	var bodies []physics.BodyDef
	for layer := range l.layers {
		for i := range l.across * l.across {
			x := centred(i/l.across, l.across, l.spacing) + r.within(l.jitter)
			y := l.lowest + times(layer, l.spacing)
			z := centred(i%l.across, l.across, l.spacing) + r.within(l.jitter)
			bodies = append(bodies, turned(r.oneOf(shapes), geom.V(x, y, z), r.rotation()))
		}
	}
	return bodies
}

// pile drops shapes between four walls.
func pile(r random, across, layers int, spacing float64, shapes ...physics.Shape) Scene {
	bodies := walls(times(across, spacing)+0.05, times(layers, spacing)+1, 0.5)
	places := lattice{across, layers, spacing, geom.Mul(spacing, 0.5) + 0.02, 0.008}
	return onFloor("", append(bodies, places.fill(r, shapes)...))
}

// settle is a pile with sleep on, as games run.
func settle(r random) Scene {
	shapes := []physics.Shape{smallCube}
	for i, hull := range hulls(r) {
		if i%3 == 0 {
			shapes = append(shapes, hull)
		}
	}
	scene := pile(r, 7, 6, 0.28, shapes...)
	scene.Sleep = true
	return scene
}

// scatter is mixed shapes that float about a metre apart.
func scatter(r random, across, layers int) Scene {
	return Scene{Bodies: lattice{across, layers, 1, 0, 0.35}.fill(r, mixed(r)), Weightless: true}
}

// churn replaces a tenth of 1,000 floating bodies before each step.
func churn(r random) Scene {
	scene := scatter(r, 10, 10)
	scene.Churn = 100
	return scene
}

// drum tumbles across × across × deep bodies in a kinematic drum with four paddles.
func drum(r random, across, deep int) Scene {
	const spacing = 0.27
	radius := times(across, spacing*0.71) + 0.25
	length := times(deep, spacing) + 0.1

	var parts []physics.Part
	around := func(shape physics.Shape, out float64, twelfths int) {
		rotation := geom.AxisAngle(axisZ, times(twelfths, math.Pi/6))
		parts = append(parts, physics.Part{Shape: shape, Position: rotation.Rotate(axisX.Scale(out)), Rotation: rotation})
	}
	for i := range 12 {
		around(box(0.3, (radius+0.3)*0.54, length), radius+0.15, i)
	}
	for i := range 4 {
		around(box(0.2, 0.1, length), radius-0.1, 3*i+1)
	}
	lid := box(2*(radius+0.3), 2*(radius+0.3), 0.3)
	parts = append(parts, part(lid, 0, 0, -(length+0.3)/2), part(lid, 0, 0, (length+0.3)/2))
	shell := body(physics.Compound{Parts: parts}, physics.Kinematic, 0, 0, 0)
	shell.Spin = axisZ

	scene := Scene{Bodies: []physics.BodyDef{shell}}
	shapes := []physics.Shape{smallCube, ball, capsule}
	for i := range across * across {
		for k := range deep {
			at := geom.V(centred(i/across, across, spacing), centred(i%across, across, spacing), centred(k, deep, spacing))
			scene.add(turned(r.oneOf(shapes), at, r.rotation()))
		}
	}
	return scene
}

package scenes

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

var (
	cube      = box(0.2, 0.2, 0.2)
	smallCube = box(0.15, 0.15, 0.15)
	ball      = physics.Sphere{Radius: 0.1}
	capsule   = physics.Capsule{Radius: 0.06, Length: 0.14}
	cylinder  = physics.Cylinder{Radius: 0.08, Height: 0.2}

	axisX = geom.V(1, 0, 0)
	axisY = geom.V(0, 1, 0)
	axisZ = geom.V(0, 0, 1)

	// These rotations lay a capsule along an axis.
	alongX = geom.AxisAngle(axisZ, math.Pi/2)
	alongZ = geom.AxisAngle(axisX, math.Pi/2)
)

// times is a rounded product, which no CPU can fuse with an addition.
func times(count int, length float64) float64 { return geom.Mul(float64(count), length) }

// centred returns the place of item i in a row that has its middle at 0.
func centred(i, count int, spacing float64) float64 { return times(2*i+1-count, spacing/2) }

// must is for shapes that this package makes up itself, where an error is a bug.
func must[T any](shape T, err error) T {
	if err != nil {
		panic(err)
	}
	return shape
}

func box(x, y, z float64) physics.Box { return physics.Box{Size: geom.V(x, y, z)} }

func part(shape physics.Shape, x, y, z float64) physics.Part {
	return physics.Part{Shape: shape, Position: geom.V(x, y, z), Rotation: geom.Identity()}
}

// pebble is the hull of random points on an ellipsoid.
func pebble(r random, corners int, radii geom.Vec3) physics.Shape {
	points := make([]geom.Vec3, corners)
	for i := range points {
		points[i] = r.direction().Mul(radii)
	}
	return must(physics.NewHull(points))
}

// hulls returns 16 pebbles, which have from 8 to 32 corners.
func hulls(r random) []physics.Shape {
	shapes := make([]physics.Shape, 16)
	for i := range shapes {
		shapes[i] = pebble(r, 8+24*i/15, geom.V(0.13, 0.11, 0.12))
	}
	return shapes
}

// mixed returns cubes, balls, capsules and hulls in equal numbers.
func mixed(r random) []physics.Shape {
	var shapes []physics.Shape
	for _, hull := range hulls(r) {
		shapes = append(shapes, smallCube, ball, capsule, hull)
	}
	return shapes
}

// chair is six boxes, with its origin in the seat.
func chair() physics.Shape {
	parts := []physics.Part{part(box(0.4, 0.04, 0.4), 0, 0, 0), part(box(0.4, 0.4, 0.04), 0, 0.22, -0.18)}
	for _, x := range []float64{-0.18, 0.18} {
		for _, z := range []float64{-0.18, 0.18} {
			parts = append(parts, part(box(0.04, 0.4, 0.04), x, -0.22, z))
		}
	}
	return physics.Compound{Parts: parts}
}

// body returns a body's definition without rolling resistance, which not every engine has.
func body(shape physics.Shape, motion physics.Motion, x, y, z float64) physics.BodyDef {
	def := physics.NewBodyDef(shape)
	def.Motion = motion
	def.Position = geom.V(x, y, z)
	def.RollingResistance = 0
	return def
}

// turned returns a dynamic body with a rotation.
func turned(shape physics.Shape, at geom.Vec3, rotation geom.Quat) physics.BodyDef {
	def := body(shape, physics.Dynamic, at.X, at.Y, at.Z)
	def.Rotation = rotation
	return def
}

// onFloor puts a floor first in the list. It is a box, which every engine has, and not the cheaper plane.
func onFloor(name string, bodies []physics.BodyDef) Scene {
	floor := body(box(100, 1, 100), physics.Static, 0, -0.5, 0)
	return Scene{Name: name, Bodies: append([]physics.BodyDef{floor}, bodies...), Steps: Steps}
}

// walls enclose a square of that width.
func walls(width, height, thickness float64) []physics.BodyDef {
	out := (width + thickness) / 2
	length := width + times(2, thickness)
	return []physics.BodyDef{
		body(box(thickness, height, length), physics.Static, -out, height/2, 0),
		body(box(thickness, height, length), physics.Static, out, height/2, 0),
		body(box(length, height, thickness), physics.Static, 0, height/2, -out),
		body(box(length, height, thickness), physics.Static, 0, height/2, out),
	}
}

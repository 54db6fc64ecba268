package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// dropIntoBin drops 20 things of about one size into a narrow bin: dice, coins, or a mixture.
func dropIntoBin(r rig, d dice, size float64, kind int) (things []physics.BodyID) {
	r.add(physics.Plane{}, none, static)
	for _, outwards := range []geom.Vec3{xAxis, xAxis.Neg(), zAxis, zAxis.Neg()} {
		wall := physics.Box{Size: v(6, 30, 6).AddScaled(outwards.Abs(), -5).Scale(size)}
		r.add(wall, outwards.Scale(2.4*size).AddScaled(up, 15*size), static)
	}
	shapes := []physics.Shape{
		cube(0.85 * size), physics.Cylinder{Radius: 0.6 * size, Height: 0.1 * size},
		box(size, 0.6*size, 0.8*size), box(1.1*size, 0.08*size, 0.8*size), physics.Sphere{Radius: 0.45 * size},
		physics.Cylinder{Radius: 0.4 * size, Height: 0.8 * size}, physics.Capsule{Radius: 0.25 * size, Length: 0.8 * size},
	}
	if kind < 2 {
		shapes = shapes[kind : kind+1]
	}
	for i := range 20 {
		at := v(float64(i%2)-0.5, 0.7+float64(i/4), float64(i/2%2)-0.5).Scale(1.5 * size)
		things = append(things, r.add(shapes[d.IntN(len(shapes))], at, turned(d.rotation())))
	}
	return things
}

// Small things fall several times their own size in a step, so a whole pile lands within one.
func TestASmallPileLandsWithoutGainingEnergy(t *testing.T) {
	for seed := range scaled(54) {
		size, rate := []float64{0.005, 0.016, 0.04}[seed/3%3], []float64{90, 60}[seed/9%2]
		r := newRig(t, atRate(rate))
		things := dropIntoBin(r, newDice(seed), size, seed%3)
		energy := r.energyMeter()
		first, most := energy(), 0.0
		r.run(0.1+4*math.Sqrt(size), func() { most = max(most, energy()) })
		what := fmt.Sprintf("seed %d, %g m at %g Hz: ", seed, size, rate)
		atMost(t, what+"the gain of energy", most/first-1, 0.005)
		for _, id := range things {
			at := r.state(id).Centre.Scale(1 / size)
			atMost(t, what+"the way into a wall or the floor, in sizes,", max(math.Abs(at.X)-1.9, math.Abs(at.Z)-1.9, -at.Y), 0)
		}
	}
}

package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// prism returns a cylinder as a modelling tool would export it.
func prism(t *testing.T, c physics.Cylinder, sides int) *physics.Hull {
	t.Helper()
	var points []geom.Vec3
	for i := range sides {
		rim := geom.AxisAngle(up, 2*math.Pi*float64(i)/float64(sides)).Rotate(v(c.Radius, c.Height/2, 0))
		points = append(points, rim, rim.Mul(v(1, -1, 1)))
	}
	return must[*physics.Hull](t)(physics.NewHull(points))
}

func TestUntidyStacksOfCoinsChipsAndPlatesComeToRest(t *testing.T) {
	shapes := []physics.Cylinder{{Radius: 0.012, Height: 0.002}, {Radius: 0.02, Height: 0.0033}, {Radius: 0.12, Height: 0.02}}
	for seed := range 30 {
		d, r, shape := newDice(seed), newRig(t, sleepless), shapes[seed%3]
		r.floor()
		// A prism's manifold has to choose among corners, so it is held only to the speed of sleep.
		body, still := physics.Shape(shape), 1e-4
		if seed >= 15 {
			body, still = prism(t, shape, 128), 0.01
		}
		untidy := shape.Radius * []float64{0, 0.001, 0.01, 0.05, 0.15}[seed%5]
		var top physics.BodyID
		for level := range 8 {
			at := v(d.between(-untidy, untidy), (0.5+1.02*float64(level))*shape.Height, d.between(-untidy, untidy))
			top = r.add(body, at, turned(geom.AxisAngle(up, d.between(0, 6))))
		}
		r.run(3)
		what := fmt.Sprintf("seed %d: the top one's", seed)
		near(t, what+" height", r.state(top).Centre.Y, 7.5*shape.Height, 0.004)
		atMost(t, what+" speed", r.state(top).Velocity.Len(), still)
	}
}

package physics_test

import (
	"fmt"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

func TestUntidyStacksOfCoinsChipsAndPlatesComeToRest(t *testing.T) {
	shapes := []physics.Cylinder{{Radius: 0.012, Height: 0.002}, {Radius: 0.02, Height: 0.0033}, {Radius: 0.12, Height: 0.02}}
	for seed := range 15 {
		d, r, shape := newDice(seed), newRig(t, sleepless), shapes[seed%3]
		r.floor()
		untidy := shape.Radius * []float64{0, 0.001, 0.01, 0.05, 0.15}[seed%5]
		var top physics.BodyID
		for level := range 8 {
			at := v(d.between(-untidy, untidy), (0.5+1.02*float64(level))*shape.Height, d.between(-untidy, untidy))
			top = r.add(shape, at, turned(geom.AxisAngle(up, d.between(0, 6))))
		}
		r.run(3)
		what := fmt.Sprintf("seed %d: the top one's", seed)
		near(t, what+" height", r.state(top).Centre.Y, 7.5*shape.Height, 0.004)
		atMost(t, what+" speed", r.state(top).Velocity.Len(), 1e-4)
	}
}

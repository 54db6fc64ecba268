package strike_test

import (
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/testkit/simtest"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/strike"
	"github.com/heftsim/heft/xrinput"
)

// The hand opens at 0.51 s, in the step from 0.5 s to 0.533 s.
func TestABladeStrikesInTheStepInWhichTheHandOpens(t *testing.T) {
	const speed = 9
	for _, physical := range []bool{false, true} {
		for _, meets := range []float64{0.502, 0.509, 0.52} {
			r := simtest.NewWith(t, func(s *heft.Settings) { s.Rate, s.Gravity = 30, geom.Vec3{} })
			r.Add(physics.Box{Size: geom.V(0.02, 0.01, 1)}, simtest.Chest, func(def *heft.BodyDef) {
				def.Grabbable, def.Grab.Physical, def.Mass = true, physical, 0.5
				def.Edge = &strike.Edge{From: geom.V(0, 0, 0.5), To: geom.V(0, 0, -0.5)}
			})
			post := r.Wall(physics.Cylinder{Radius: 0.02, Height: 3}, simtest.Chest.Add(geom.V(speed*(meets-0.2)+0.04, 0, -0.3)))
			player := r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
				right.Pose.Position.X += speed * max(t-0.2, 0)
				right.Grip = simtest.Closed(t, 0, 0.51)
			})
			r.RunTo(1)
			struck := r.One(event.Struck)
			if struck.Other != post || struck.Player != player.ID {
				t.Errorf("got %+v", struck)
			}
			simtest.About(t, "the strike's speed", struck.Speed, speed, 0.2)
			simtest.About(t, "its time", struck.Time, meets, 0.002)
		}
	}
}

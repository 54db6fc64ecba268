package hands_test

import (
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/internal/testkit/simtest"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// The ball comes within the hand's reach at 0.5 s.
func TestAHandThatClosedEarlyCatchesWithinTheCatchTime(t *testing.T) {
	const radius = 0.04
	for _, rate := range []float64{30, 60, 120} {
		for _, speed := range []float64{1, 6, 25} {
			for _, c := range []struct {
				closes, opens float64
				catches       int
			}{{0.34, 9, 0}, {0.36, 9, 1}, {0.45, 9, 1}, {0.4, 0.45, 0}} {
				r := simtest.NewWith(t, func(s *heft.Settings) { s.Rate, s.Gravity = rate, geom.Vec3{} })
				ball := r.Add(physics.Sphere{Radius: radius}, simtest.Chest.Add(geom.V(-0.5*speed-hands.Reach-radius, 0, 0)), func(def *heft.BodyDef) {
					def.Grabbable, def.Velocity = true, geom.V(speed, 0, 0)
				})
				r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
					right.Grip = simtest.Closed(t, c.closes, c.opens)
				})
				r.RunTo(0.47)
				saved, err := r.MarshalBinary()
				simtest.Must(t, err)
				simtest.Must(t, r.UnmarshalBinary(saved))
				r.RunTo(1)
				if len(r.Want(c.catches, event.ObjectPickedUp)) > 0 {
					simtest.Near(t, "the ball", r.State(ball).Centre, simtest.Chest, hands.Reach+radius+1e-6)
				}
			}
		}
	}
}

func TestAClosedHandTakesNothingThatItMovesInto(t *testing.T) {
	r := simtest.New(t)
	r.Hovering(simtest.Chest.Add(geom.V(0.3, 0, 0)))
	r.Join(simtest.Toss(geom.V(3, 0, 0)))
	r.RunTo(0.5)
	r.Want(0, event.GripStarted)
}

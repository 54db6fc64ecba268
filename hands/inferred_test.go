package hands_test

import (
	"fmt"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/testkit/simtest"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// The hand is inferred from 0.1 s to 0.6 s, and is then 20 cm from where the runtime thought. It swings from 0.4 s on.
func TestAnInferredHandThrowsAndItsSnapAddsNoSpeed(t *testing.T) {
	velocity := geom.V(0, 2, -5)
	for _, physical := range []bool{false, true} {
		for _, opens := range []float64{0.55, 0.6, 0.61, 0.62, 0.63, 0.7} {
			t.Run(fmt.Sprint("physical ", physical, ", opens at ", opens), func(t *testing.T) {
				r := simtest.New(t)
				r.Add(physics.Sphere{Radius: 0.04}, simtest.Chest, func(def *heft.BodyDef) {
					def.Grabbable, def.Grab.Physical, def.Mass = true, physical, 0.2
				})
				r.Join(func(time float64, _ *xrinput.Frame, right *xrinput.Controller) {
					right.Pose.Position = simtest.Chest.AddScaled(velocity, max(time-0.4, 0))
					right.Grip = simtest.Closed(time, 0, opens)
					right.Inferred = 0.1 <= time && time < 0.6
					right.Tracked = !right.Inferred
					if time >= 0.6 {
						right.Pose.Position.Z -= 0.2
					}
				})
				r.RunTo(0.605)
				saved, err := r.MarshalBinary()
				simtest.Must(t, err)
				simtest.Must(t, r.UnmarshalBinary(saved))
				r.RunTo(0.8)
				thrown := r.One(event.ObjectThrown)
				simtest.About(t, "the time of the throw", thrown.Time, opens, 1e-9)
				simtest.Near(t, "its velocity", thrown.Velocity, velocity, 1e-6)
			})
		}
	}
}

func TestASnapshotKeepsAnInferredHand(t *testing.T) {
	r := simtest.New(t)
	player := r.Join(func(_ float64, _ *xrinput.Frame, right *xrinput.Controller) { right.Inferred = true })
	r.RunTo(0.1)
	saved, err := r.MarshalBinary()
	simtest.Must(t, err)
	var restored heft.Sim
	simtest.Must(t, restored.UnmarshalBinary(saved))
	if f := restored.Frame(player.ID); !f.Hands[xrinput.Right].Inferred || f.Head.Inferred {
		t.Errorf("the frame is %+v", f)
	}
}

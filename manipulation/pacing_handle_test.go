package manipulation_test

import (
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/testkit/simtest"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

func addDrawer(r *simtest.Rig) physics.BodyID {
	drawer := addBat(r, false, func(*heft.BodyDef) {})
	simtest.Must(r.T, r.AddHandle(drawer, manipulation.Handle{Kind: manipulation.Slider, Axis: geom.V(1, 0, 0)}))
	return drawer
}

func TestLateFramesMakeADrawerHitNoHarder(t *testing.T) {
	compare(t, 0.999, 1.001, func(d delivery, r *simtest.Rig, s swing) (fastest float64) {
		addDrawer(r)
		s.speed /= 3
		ball := addBall(r, s, -0.2)
		d.play(r, heft.PlayerDef{}, s.gesture, 1.3, func() { fastest = max(fastest, r.State(ball).Velocity.Len()) })
		return fastest
	})
}

func TestASnapOfTrackingFlingsNoDrawer(t *testing.T) {
	r := simtest.NewWith(t, func(s *heft.Settings) { s.Gravity = geom.Vec3{} })
	drawer := addDrawer(r)
	ball := addBall(r, swing{speed: 0.3}, -0.2)
	r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
		right.Grip, right.Inferred = 1, t < 0.3
		if !right.Inferred {
			right.Pose.Position.X += 0.2
		}
	})
	for r.Time() < 1.5 {
		r.Advance()
		simtest.About(t, "the ball's speed", r.State(ball).Velocity.Len(), 0, 0.6)
	}
	simtest.About(t, "the drawer's place", r.State(drawer).Centre.X, simtest.Chest.X+0.2, 1e-3)
}

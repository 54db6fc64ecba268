package strike_test

import (
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/testkit/playtest"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/strike"
	"github.com/heftsim/heft/xrinput"
)

// sabres returns a Sim with balls all round a place, which puts a hand's own blade in it whenever it closes.
func sabres(t *testing.T, around geom.Vec3) *heft.Sim {
	t.Helper()
	var sim *heft.Sim
	var blades [2]physics.BodyID
	settings := heft.DefaultSettings()
	settings.Supply = func(holder claim.Holder, hand geom.Pose) (physics.BodyID, bool) {
		_ = sim.RemoveBody(blades[holder.Hand]) // the first time there is none
		def := heft.NewBodyDef(physics.Sphere{Radius: 0.02})
		def.Position, def.Rotation, def.Grabbable, def.Edge = hand.Position, hand.Rotation, true, &strike.Edge{To: geom.V(0, 0, -1)}
		blade, err := sim.AddBody(def)
		blades[holder.Hand] = blade
		return blade, err == nil
	}
	sim, err := heft.New(settings)
	playtest.Must(t, err)
	for i := range 1000 {
		def := heft.NewBodyDef(physics.Sphere{Radius: 0.05})
		def.Motion, def.Position = physics.Static, around.AddScaled(geom.V(float64(i%10)-4.5, float64(i/10%10)-4.5, float64(i/100)-4.5), 0.4)
		_, err := sim.AddBody(def)
		playtest.Must(t, err)
	}
	return sim
}

func TestRealHandsThatAreLostOrJustBackStrikeNothing(t *testing.T) {
	frames := playtest.Recording(t, "catalogue/beatsaber_missing_hands.csv")
	var doubtful [2][]float64 // the times of the frames without a true motion
	for side := range doubtful {
		lost := 0
		for i := range frames {
			hand := &frames[i].Hands[side]
			if i > 0 && (!hand.Tracked || hand.Jumped || !frames[i-1].Hands[side].Tracked) {
				doubtful[side] = append(doubtful[side], frames[i].Time)
			}
			// A hand that was lost for long enough to drop its blade opens, and takes a new one.
			if hand.Grip = 1; hand.Tracked && lost > 15 || !hand.Valid {
				hand.Grip = 0
			}
			if lost++; hand.Tracked {
				lost = 0
			}
		}
	}
	events := playtest.Replay(t, sabres(t, frames[0].Head.Pose.Position), frames, 7)
	var count [2]int
	fastest := 0.0
	for _, e := range events[event.Struck] {
		count[e.Hand]++
		fastest = max(fastest, e.Speed)
		for _, time := range doubtful[e.Hand] {
			if time-0.001 <= e.Time && e.Time < time+0.1 {
				t.Errorf("the %v hand strikes at %v s and %v m/s, but was lost or jumped at %v s", e.Hand, e.Time, e.Speed, time)
			}
		}
	}
	if count[xrinput.Left] < 5 || count[xrinput.Right] < 5 || len(doubtful[0]) < 100 || len(doubtful[1]) < 100 {
		t.Errorf("%v strikes beside %d and %d doubtful frames prove nothing", count, len(doubtful[0]), len(doubtful[1]))
	}
	t.Logf("%v strikes, the fastest at %.1f m/s; %d and %d doubtful frames", count, fastest, len(doubtful[0]), len(doubtful[1]))
}

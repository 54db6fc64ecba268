package hands_test

import (
	"slices"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/internal/testkit/simtest"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

func restoredCopy(r *simtest.Rig) *heft.Sim {
	r.T.Helper()
	data, err := r.MarshalBinary()
	simtest.Must(r.T, err)
	var sim heft.Sim
	simtest.Must(r.T, sim.UnmarshalBinary(data))
	return &sim
}

func TestTagsLastAsLongAsTheirBody(t *testing.T) {
	r, tags := simtest.New(t), []string{"iron", "small"}
	tagged := func() physics.BodyID {
		return r.Add(simtest.Cube(0.1), simtest.Up, func(def *heft.BodyDef) { def.Tags = tags })
	}
	nut, bolt := tagged(), tagged()
	if got, restored := r.BodyTags(nut), restoredCopy(r).BodyTags(nut); !slices.Equal(got, tags) || !slices.Equal(restored, tags) {
		t.Errorf("the tags are %q, and after a restore %q", got, restored)
	}
	simtest.Must(t, r.RemoveBody(nut))
	simtest.Must(t, r.World().RemoveBody(bolt))
	successor := r.Thing(simtest.Cube(0.1), simtest.Up)
	for _, id := range []physics.BodyID{nut, bolt, successor, r.Floor, {}, {Index: 99, Generation: 1}} {
		if got := r.BodyTags(id); len(got) > 0 {
			t.Errorf("%v has the tags %q", id, got)
		}
	}
}

func TestATriggerIsDownByTheGripsThresholds(t *testing.T) {
	r, travel := simtest.New(t), 0.0
	squeeze := func(_ float64, _ *xrinput.Frame, right *xrinput.Controller) { right.Trigger = travel }
	right := claim.Holder{Player: r.Join(squeeze).ID, Hand: xrinput.Right}
	buttonless := r.JoinAs(heft.PlayerDef{Settings: hands.Settings{Grips: hands.NoGrips}}, squeeze).ID
	never := []claim.Holder{{}, {Player: right.Player, Hand: xrinput.Left}, {Player: right.Player, Hand: 2}, {Player: buttonless, Hand: xrinput.Right}}
	for _, c := range []struct {
		travel float64
		down   bool
	}{{0.7, false}, {0.8, true}, {0.7, true}, {0.6, false}, {1, true}} {
		travel = c.travel
		r.RunTo(r.Time() + 0.1)
		if got, restored := r.IsTriggerDown(right), restoredCopy(r).IsTriggerDown(right); got != c.down || restored != c.down {
			t.Errorf("at %v it is down: %v, and after a restore: %v", c.travel, got, restored)
		}
		if i := slices.IndexFunc(never, r.IsTriggerDown); i >= 0 {
			t.Errorf("at %v that of %v is down", c.travel, never[i])
		}
	}

	r.Actors = nil
	r.RunTo(r.Time() + 1)
	if _, tracked := r.Hand(right); tracked || !r.IsTriggerDown(right) {
		t.Errorf("without frames the hand is tracked: %v, and its trigger down: %v", tracked, r.IsTriggerDown(right))
	}
	simtest.Must(t, r.RemovePlayer(right.Player))
	if r.IsTriggerDown(right) {
		t.Error("it is down for a player who has left")
	}
}

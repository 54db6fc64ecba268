package replica_test

import (
	"errors"
	"io"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/testkit/poselogs"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/xrinput"
)

// supplied returns a room without a floor, in which each hand that closes gets a new ball in place of its last.
func supplied(t *testing.T) (r *room) {
	t.Helper()
	var balls [2]physics.BodyID
	settings := heft.DefaultSettings()
	settings.Supply = func(holder claim.Holder, hand geom.Pose) (physics.BodyID, bool) {
		_ = r.sim.RemoveBody(balls[holder.Hand]) // at first there is none
		balls[holder.Hand] = r.add(thing("ball", hand.Position))
		return balls[holder.Hand], true
	}
	r = serve(t, must(heft.New(settings)), replica.Config{Roam: 50}) // one log is in its game's world, 35 m out
	return r
}

// The limits on arms and speeds must let real people through, and the link must not change what they throw.
func TestRealHandsThrowAlikeOverABadLink(t *testing.T) {
	for _, name := range []string{"cafe/a", "cafe/d", "catalogue/archery.csv", "beatleader/vivepro2_short.bsor"} {
		log := must(xrinput.Open(poselogs.Path(t, name), xrinput.Options{}))
		local, remote := supplied(t), supplied(t)
		player, g := must(local.sim.AddPlayer(heft.PlayerDef{})), remote.tracked("a", bad, nil)
		for frame, err := log.Next(); !errors.Is(err, io.EOF); frame, err = log.Next() {
			check(t, err)
			remote.runTo(frame.Time - 0.1)
			check(t, local.sim.Feed(player, &frame))
			frame.Time += g.epoch
			check(t, g.Feed(&frame))
		}
		check(t, log.Close())
		remote.run(1)
		local.runTo(remote.sim.Time())

		want, got, worst := ofType(local.events, event.ObjectThrown), ofType(remote.events, event.ObjectThrown), 0.0
		if len(got) != len(want) {
			t.Fatalf("%s: %d throws; want %d", name, len(got), len(want))
		}
		for i := range want {
			worst = max(worst, got[i].Velocity.Dist(want[i].Velocity)/want[i].Speed)
		}
		stats := g.peer.Stats()
		t.Logf("%s: %d throws, off by at most %.4f%%; %d of %d frames implausible", name, len(want), 100*worst, stats.Implausible, stats.Frames)
		if worst > 0.01 || stats.Implausible > stats.Frames/100 {
			t.Errorf("%s: that is too much", name)
		}
	}
}

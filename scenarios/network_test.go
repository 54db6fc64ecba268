package scenarios_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/lab/arm"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/xrinput"
)

func distance(a, b [3]float64) float64 { return geom.Vec3FromArray(a).Dist(geom.Vec3FromArray(b)) }

// samplePlayer returns a scene in which the synthetic sample is played, with more keys for its player.
func samplePlayer(t *testing.T) func(keys string) *scenarios.Scenario {
	t.Helper()
	file := check(os.CreateTemp(t.TempDir(), ""))(t)
	check(0, xrinput.NewWriter(file, "").WriteAll(check(arm.OpenSample(xrinput.Options{}))(t)))(t)
	check(0, file.Close())(t)
	return func(keys string) *scenarios.Scenario {
		return parse(t, fmt.Sprintf("supply: {shape: {box: [0.08, 0.08, 0.08]}}\nplayers: [{name: a, log: %q, %s}]", file.Name(), keys))
	}
}

func TestThrowsOverABadLinkEqualLocalOnesAndTheViewSettles(t *testing.T) {
	seeds := 8
	if testing.Short() {
		seeds = 2
	}
	scene := samplePlayer(t)
	local, worst, hashes := throwsOf(run(t, scene("join: 0"))), 0.0, map[string]bool{}
	for seed := range seeds {
		result := run(t, scene(fmt.Sprintf("net: {latency: 0.1, jitter: 0.02, loss: 0.1, duplication: 0.05, seed: %d}", seed)))
		remote := throwsOf(result)
		if hashes[result.Hash] = true; len(remote) != len(local) || len(local) != 5 {
			t.Fatalf("seed %d: %d throws, and %d locally", seed, len(remote), len(local))
		}
		for i := range local {
			worst = max(worst, distance(remote[i], local[i])/distance(local[i], [3]float64{}))
		}
		view := result.Views["a"].Bodies
		for name, body := range result.Bodies {
			if seen := view[name]; distance(seen.Position, body.Position) > 0.001 || !seen.Asleep || !body.Asleep || seen.Mass != body.Mass || len(view) != 6 {
				t.Errorf("seed %d: %s is %+v, but is seen as %+v", seed, name, body, seen)
			}
		}
	}
	if t.Logf("the worst velocity is off by %.3f%%", 100*worst); worst > 0.01 || len(hashes) < 2 {
		t.Errorf("that is over 1%%, or the %d seeds change nothing", seeds)
	}
}

func TestARunWaitsForWhatIsOnItsWay(t *testing.T) {
	result := run(t, parse(t, `bodies: [{name: lamp, motion: static, shape: {sphere: 0.1}, position: [0, 1, -1], actions: [{verb: light}]}]
players: [{name: a, position: [0, 0, 0], net: {latency: 0.8}, script: [{t: 3, do: interact, target: lamp}]}]`))
	if used := eventsOf(result, event.PropInteracted); len(used) != 1 || used[0].Time < 3.8 || result.Time < used[0].Time+0.8 || result.Time > 6 {
		t.Errorf("the run ends at %v s, with %+v", result.Time, used)
	}
}

func TestTheHostDownsAndRemovesPlayersOnTime(t *testing.T) {
	result := run(t, parse(t, ball+`players:
  - name: a
    net: {latency: 0.1}
    keys: [{t: 0, head: {position: [0, 1, 0]}, right: {position: [0, 0.1, 0], grip: 1}}, {t: 3}]
    script: [{t: 1, do: down}, {t: 2, do: leave}]
  - {name: b, position: [1, 0, 0], net: {latency: 0.1}, script: [{t: 1.5, do: down}, {t: 2.5, do: leave}]}
  - {name: c, position: [2, 0, 0], net: {}}
  - {name: d, position: [3, 0, 0]}
expect:
  - {event: player_downed, player: a, t: 1}
  - {event: object_dropped, player: a, forced: true, t: 1}
  - {event: player_downed, player: b, t: 1.5}
  - {player: a, t: 2.1, present: false}
  - {player: b, t: 2.6, present: false}`))
	if _, seen := result.Views["c"].Bodies["ball"]; !result.Passed() || len(result.Views) != 1 || !seen || len(result.Views["c"].Bodies) != 1 {
		t.Errorf("got %+v, and the views %+v", result.Checks, result.Views)
	}
}

func TestADeadLinkGivesAWarningAndNoView(t *testing.T) {
	result := run(t, parse(t, "duration: 11\n"+strings.Replace(thrown, "name: a\n", "name: a\n    net: {loss: 1}\n", 1)))
	isDropped := slices.ContainsFunc(result.Warnings, func(w string) bool { return strings.Contains(w, `"a" is disconnected at 10.01 s`) })
	if !isDropped || len(result.Views) > 0 || len(eventsOf(result, event.GripStarted)) > 0 {
		t.Errorf("got %q and %+v", result.Warnings, result.Views)
	}
}

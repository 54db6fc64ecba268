package tune

import (
	"flag"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/lab"
	"github.com/heftsim/heft/internal/lab/arm"
	"github.com/heftsim/heft/internal/lab/trials"
	"github.com/heftsim/heft/internal/lab/tune/practice"
	"github.com/heftsim/heft/scenarios"
)

var sessions = flag.Int("sessions", 1, "how many sessions of each kind TestRecovery tunes")

var everything = Settings{true, true, true}

// late is a person who throws for a gain of 1.25, and whose grip opens 40 ms late.
func late(throws int, with ...func(*arm.Dice) arm.Throw) practice.Session {
	return practice.Session{Seed: 1, Throws: throws, Styles: with, Gain: 1.25, Delay: 0.04, Scatter: practice.Human(), Wild: 0.05}
}

func changed(s practice.Session, change func(*practice.Session)) practice.Session {
	change(&s)
	return s
}

func studyOf(t *testing.T, s practice.Session) *lab.Study {
	t.Helper()
	path := filepath.Join(t.TempDir(), "trials.csv")
	if err := os.WriteFile(path, []byte(s.Trials("log")), 0o600); err != nil {
		t.Fatal(err)
	}
	table, err := trials.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return &lab.Study{Scene: sceneOf(t, "practice.yaml", ""), Open: s.Open, Trials: table}
}

// sceneOf returns the built-in scene, but without 31 old balls to roll about, and with more keys for the ball.
func sceneOf(t *testing.T, name, keys string) *scenarios.Scenario {
	t.Helper()
	scene, err := scenarios.Parse(strings.NewReader("{heft: 1, supply: {name: ball, shape: {sphere: 0.04}, mass: 0.145, keep: 1"+keys+"}}"), name)
	if err != nil {
		t.Fatal(err)
	}
	return scene
}

func tuned(t *testing.T, study *lab.Study, free Settings) *Result {
	t.Helper()
	tuner := Tuner{study, free, io.Discard}
	recordings, _, err := tuner.Replay(t.Context(), []string{"log"})
	if err != nil || recordings[0].Err != nil {
		t.Fatal(err, recordings[0].Err)
	}
	r, err := tuner.Tune(t.Context(), recordings)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func (f Finding) allows(value float64) bool {
	return f.Range != nil && f.Range[0] <= value && value <= f.Range[1]
}

// TestRecovery prints the table of docs/tuning.md when it is run with -v -sessions 20.
func TestRecovery(t *testing.T) {
	oneTarget := func(s *practice.Session) { s.Target = &geom.Vec3{Z: -5} }
	kinds := []struct {
		name       string
		session    practice.Session
		gain, lead float64 // the most that the median session may be off by; 0 if the throws need not tell
	}{
		{"mixed, 20", late(20, arm.Whip, arm.Underarm), 0.06, 0.008},
		{"mixed, 60", late(60, arm.Whip, arm.Underarm), 0.04, 0.005},
		{"mixed, one target", changed(late(60, arm.Whip, arm.Underarm), oneTarget), 0.04, 0.005},
		{"mixed, ramp", changed(late(60, arm.Straight, arm.Push), func(s *practice.Session) { s.Ramp = 0.08 }), 0.05, 0.006},
		{"overarm", late(60, arm.Straight), 0.06, 0.008},
		{"overarm, upright", changed(late(60, arm.Whip), func(s *practice.Session) { s.Upright = true }), 0.06, 0.008},
		{"darts, upright", changed(late(60, arm.Dart), func(s *practice.Session) { s.Upright = true }), 0.15, 0.015},
		{"overarm, one target", changed(late(60, arm.Whip), oneTarget), 0.08, 0.01},
		{"underarm", late(60, arm.Underarm), 0.06, 0.012},
		{"sidearm", late(60, arm.Sidearm), 0.05, 0.006},
		{"twice the scatter", changed(late(100, arm.Whip, arm.Underarm), func(s *practice.Session) {
			s.Scatter = practice.Scatter{Speed: 0.06, Direction: geom.Radians(3), Timing: 0.012}
		}), 0.06, 0.008},
		{"one swing, one target", changed(late(60, arm.Straight), func(s *practice.Session) { oneTarget(s); s.Alike = true }), 0, 0},
		{"one swing, near and far", changed(late(60, arm.Straight), func(s *practice.Session) { s.Alike = true }), 0, 0},
		{"no scatter", changed(late(20, arm.Straight), func(s *practice.Session) { s.Scatter = practice.Scatter{} }), 0.02, 0.003},
		{"nothing wrong", changed(late(40, arm.Whip, arm.Underarm), func(s *practice.Session) { s.Gain, s.Delay = 1, 0 }), 1e-9, 1e-9},
	}
	if testing.Short() {
		kinds = kinds[:1]
	}
	for _, kind := range kinds {
		t.Run(kind.name, func(t *testing.T) {
			t.Parallel()
			var gains, leads, before, after lab.Sample
			covered, helped, sure, s := 0, 0, 0, kind.session
			for seed := range *sessions {
				s.Seed = uint64(seed + 1)
				r := tuned(t, studyOf(t, s), everything)
				gain, lead := r.Settings.Gain, r.Settings.Lead
				gains, leads = append(gains, math.Abs(gain.Value-s.Gain)), append(leads, math.Abs(r.Sooner-s.Delay))
				before, after = append(before, *r.Before.Median), append(after, *r.After.Median)
				covered += count(gain.allows(s.Gain)) + count(lead.allows(s.Delay-r.Sooner+lead.Value))
				helped, sure = helped+count(r.Verdict == Helps), sure+count(gain.Status == Fitted && lead.Status == Fitted)
				t.Logf("seed %d: %s, gain %v in %v, lead %v in %v", s.Seed, r.Verdict, gain.Value, gain.Range, lead.Value, lead.Range)
			}
			t.Logf("| %s | %d | %.3f, %.3f | %.1f, %.1f | %d%% | %d | %d | %.2f, %.2f |", kind.name, s.Throws, gains.Median(), gains.Quantile(0.9),
				1000*leads.Median(), 1000*leads.Quantile(0.9), 50*covered / *sessions, sure, helped, before.Median(), after.Median())
			if kind.gain > 0 && (gains.Median() > kind.gain || leads.Median() > kind.lead) {
				t.Errorf("the gain is off by %.3f and the delay by %.4f s; want at most %v and %v", gains.Median(), leads.Median(), kind.gain, kind.lead)
			}
			if kind.gain == 0 && 2*sure > *sessions {
				t.Errorf("%d of %d sessions claim to know both settings, which their throws cannot tell apart", sure, *sessions)
			}
		})
	}
}

func count(is bool) int {
	if is {
		return 1
	}
	return 0
}

// Package playtest lets a mechanic's tests play scenarios, as a user would.
package playtest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/scenarios"
)

// Play runs a scenario, given without its version and as for Printf, and fails the
// test for each expectation that is not met. It runs it again with a restore
// before every step, which must change nothing.
func Play(tb testing.TB, format string, args ...any) *scenarios.Result {
	tb.Helper()
	text := "heft: 1\n" + fmt.Sprintf(format, args...)
	result := play(tb, text, false)
	for _, check := range result.Checks {
		if !check.Passed {
			tb.Errorf("%s: %s", strings.TrimSpace(strings.Split(text, "\n")[check.Line-1]), check.Message)
		}
	}
	if again := play(tb, text, true); again.Hash != result.Hash || len(again.Events) != len(result.Events) {
		tb.Errorf("with restores the hash is %s, not %s, after %d events, not %d", again.Hash, result.Hash, len(again.Events), len(result.Events))
	}
	return result
}

func play(tb testing.TB, text string, restoring bool) *scenarios.Result {
	tb.Helper()
	s, err := scenarios.Parse(strings.NewReader(text), "test.yaml")
	Must(tb, err)
	run, err := s.Start(scenarios.Options{})
	Must(tb, err)
	defer run.Close()
	for !run.Done() {
		if restoring {
			saved, err := run.Sim().MarshalBinary()
			Must(tb, err)
			Must(tb, run.Sim().UnmarshalBinary(saved))
		}
		Must(tb, run.Step())
	}
	result, err := run.Finish()
	Must(tb, err)
	return result
}

// Must ends the test on an error.
func Must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// Events returns those of a type.
func Events(result *scenarios.Result, kind event.Type) (found []scenarios.Event) {
	for _, e := range result.Events {
		if e.Type == kind {
			found = append(found, e)
		}
	}
	return found
}

// Vec writes a vector as a scenario does.
func Vec(v geom.Vec3) string { return fmt.Sprintf("[%.12f, %.12f, %.12f]", v.X, v.Y, v.Z) }

// Quat writes a rotation as a scenario does.
func Quat(q geom.Quat) string { return fmt.Sprintf("[%.12f, %.12f, %.12f, %.12f]", q.X, q.Y, q.Z, q.W) }

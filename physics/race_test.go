package physics_test

import (
	"flag"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/heftsim/heft/internal/testkit"
)

// skipUnderRace leaves out a long test on one goroutine, in which the detector has
// nothing to find, or one that counts allocations, which it adds to.
func skipUnderRace(t *testing.T) {
	t.Helper()
	if underRace() {
		t.Skip("not under the race detector")
	}
}

func underRace() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

var seedFactor = flag.Int("seeds", 1, "run the property tests on this many times as many seeds")

// scaled returns how many seeds to try: all in the full tests, and otherwise the first of them.
func scaled(seeds int) int {
	if underRace() {
		return (seeds + 9) / 10
	}
	if !testkit.IsFull() && *seedFactor == 1 {
		return (seeds + 3) / 4
	}
	return seeds * *seedFactor
}

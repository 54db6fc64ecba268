package scenarios_test

import (
	"bytes"
	"path/filepath"
	"slices"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/internal/lab/arm"
	"github.com/heftsim/heft/scenarios"
)

// The scenarios use every mechanic. Should one gain state that a savepoint misses, this test says so.
func TestEveryScenarioIsRolledBackAndForth(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.yaml")
	for _, name := range slices.Concat(scenarios.Builtins(), files) {
		t.Run(name, func(t *testing.T) {
			check := func(err error) {
				t.Helper()
				if err != nil {
					t.Fatal(err)
				}
			}
			s, err := scenarios.Load(name)
			check(err)
			if s.HasSupply() && !s.HasPlayers() {
				s = s.WithLogs(scenarios.Log{Player: "sample", Open: arm.OpenSample})
			}
			run, err := s.Start(scenarios.Options{})
			check(err)
			defer run.Close()

			var savepoints [2]heft.Savepoint
			var snapshots [2][]byte
			for round := 0; round < 30 && !run.Done(); round++ {
				sim, now := run.Sim(), round%2
				check(sim.Save(&savepoints[now]))
				snapshots[now], err = sim.MarshalBinary()
				check(err)
				for _, i := range []int{1 - now, now} {
					if snapshots[i] == nil {
						continue
					}
					check(sim.Restore(&savepoints[i]))
					if restored, _ := sim.MarshalBinary(); !bytes.Equal(restored, snapshots[i]) {
						t.Fatalf("step %d does not come back as it was", sim.Steps())
					}
				}
				for step := 0; step < 17 && !run.Done(); step++ {
					check(run.Step())
				}
			}
		})
	}
}

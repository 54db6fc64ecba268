package bench

import (
	"testing"

	"github.com/heftsim/heft/scenarios"
)

// BenchmarkRun times what `heft run` does with every built-in scenario: read it, play it and check it.
func BenchmarkRun(b *testing.B) {
	simulated := 0.0
	for b.Loop() {
		for _, name := range scenarios.Builtins() {
			s, err := scenarios.Builtin(name)
			if err != nil {
				b.Fatal(err)
			}
			result, err := s.Run(b.Context(), scenarios.Options{})
			if err != nil || !result.Passed() {
				b.Fatalf("%s did not pass (%v)", name, err)
			}
			simulated += result.Time
		}
	}
	b.ReportMetric(float64(len(scenarios.Builtins())), "scenarios")
	b.ReportMetric(simulated/b.Elapsed().Seconds(), "×realtime")
}

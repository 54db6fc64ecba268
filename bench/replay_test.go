package bench

import (
	"io"
	"testing"

	"github.com/heftsim/heft/internal/lab/arm"
	"github.com/heftsim/heft/internal/testkit/poselogs"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/xrinput"
)

// BenchmarkReplay times what `heft replay` does: read and clean a log, and play
// it through the scene practice.
func BenchmarkReplay(b *testing.B) {
	b.Run("sample", func(b *testing.B) { benchmarkReplay(b, arm.OpenSample, nil) })
	b.Run("sample-traced", func(b *testing.B) { benchmarkReplay(b, arm.OpenSample, io.Discard) })
	for _, name := range []string{"cafe/a", "cafe/d"} {
		b.Run(name, func(b *testing.B) {
			path := poselogs.Path(b, name)
			benchmarkReplay(b, func(options xrinput.Options) (*xrinput.Reader, error) { return xrinput.Open(path, options) }, nil)
		})
	}
}

func benchmarkReplay(b *testing.B, open func(xrinput.Options) (*xrinput.Reader, error), trace io.Writer) {
	b.Helper()
	recorded := 0.0
	for b.Loop() {
		scene, err := scenarios.Builtin("practice")
		if err != nil {
			b.Fatal(err)
		}
		result, err := scene.WithLogs(scenarios.Log{Player: "a", Open: open}).Run(b.Context(), scenarios.Options{Trace: trace})
		if err != nil {
			b.Fatal(err)
		}
		recorded += result.Logs[0].Duration
	}
	b.ReportMetric(recorded/b.Elapsed().Seconds(), "×realtime")
}

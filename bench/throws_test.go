package bench

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/heftsim/heft/internal/cli"
	"github.com/heftsim/heft/internal/lab/labtest"
)

// BenchmarkThrows times all of `heft throws` on a folder of 400 synthetic logs of
// 3 s, each with a head, two hands and one throw at 90 Hz: finding, reading,
// replaying, flying and writing.
func BenchmarkThrows(b *testing.B) {
	folder, out := labtest.Folder(b, 400), b.TempDir()
	for _, c := range []struct{ name, estimator, file string }{
		{"csv", "heft", "throws.csv"}, {"csv-all-estimators", "all", "throws.csv"}, {"html-all-estimators", "all", "throws.html"},
	} {
		b.Run(c.name, func(b *testing.B) {
			args := []string{"throws", folder, "--target", "0,0,-6", "--estimator", c.estimator, "-o", filepath.Join(out, c.file)}
			for b.Loop() {
				var summary strings.Builder
				if code := cli.Main(b.Context(), args, &summary, io.Discard); code != 0 || !strings.HasPrefix(summary.String(), "400 throws in 400 logs.") {
					b.Fatalf("exit status %d: %s", code, &summary)
				}
			}
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "s/400logs")
		})
	}
}

// BenchmarkTune times all of `heft tune` on the same logs.
func BenchmarkTune(b *testing.B) {
	args := []string{"tune", labtest.Folder(b, 400), "--target", "0,0,-6"}
	for b.Loop() {
		var complaint strings.Builder
		if code := cli.Main(b.Context(), args, io.Discard, &complaint); code != 0 {
			b.Fatalf("exit status %d: %s", code, &complaint)
		}
	}
}

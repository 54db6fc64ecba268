package bench

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/lab/arm"
	"github.com/heftsim/heft/internal/testkit/poselogs"
	"github.com/heftsim/heft/xrinput"
)

type namedTracker struct {
	name string
	arm.Tracker
}

func faultyTrackers() []namedTracker {
	const usual = 0.0003
	return []namedTracker{
		{"no noise", arm.Tracker{}},
		{"0.3 mm", arm.Tracker{Noise: usual}},
		{"0.3 mm, 72 Hz only", arm.Tracker{Noise: usual, Rate: 72}},
		{"0.3 mm, 120 Hz only", arm.Tracker{Noise: usual, Rate: 120}},
		{"1 mm", arm.Tracker{Noise: 0.001}},
		{"stamps 0.5 ms wrong", arm.Tracker{Noise: usual, Jitter: 0.0005}},
		{"frames 1 ms uneven", arm.Tracker{Noise: usual, Uneven: 0.001}},
		{"both, 0.5 ms each", arm.Tracker{Noise: usual, Uneven: 0.0005, Jitter: 0.0005}},
		{"a dropped frame", arm.Tracker{Noise: usual, Dropped: true}},
		{"a pose 30 mm off", arm.Tracker{Noise: usual, Outlier: 0.03}},
		{"a pose 8 mm off", arm.Tracker{Noise: usual, Outlier: 0.008}},
		{"device two frames late", arm.Tracker{Noise: usual, Device: true, Lag: 2}},
		{"36 Hz", arm.Tracker{Noise: usual, Rate: 36}},
	}
}

// errorTable prints rows of median / 95th percentile, as Markdown.
type errorTable struct{ strings.Builder }

func newErrorTable[T ~string](title string, columns []T) *errorTable {
	t := new(errorTable)
	fmt.Fprintf(t, "\n| %s |", title)
	for _, column := range columns {
		fmt.Fprintf(t, " %s |", column)
	}
	fmt.Fprintf(t, "\n|%s\n", strings.Repeat("---|", 1+len(columns)))
	return t
}

func (t *errorTable) row(name string, cells []arm.Spread) {
	fmt.Fprintf(t, "| %s |", name)
	for _, cell := range cells {
		fmt.Fprintf(t, " %.1f / %.1f |", cell.Median, cell.P95)
	}
	fmt.Fprintln(t)
}

// BenchmarkModelThrows prints each estimator's error on synthetic throws, in percent of the truth.
func BenchmarkModelThrows(b *testing.B) {
	const trials = 1500
	var names []string
	for _, style := range arm.Styles() {
		names = append(names, style.Name)
	}
	for b.Loop() {
		own, spins := newErrorTable("heft's velocity", names), newErrorTable("heft's spin", names)
		rivals, straight := newErrorTable("the least of any other", names), newErrorTable("straight arm", grip.Estimators())
		for _, tracker := range faultyTrackers() {
			var ownRow, spinRow, rivalRow []arm.Spread
			for i, style := range arm.Styles() {
				velocity, spin := tracker.Errors(style, trials, grip.Estimators()...)
				least := velocity[1]
				for _, v := range velocity[2:] {
					least = arm.Spread{Median: min(least.Median, v.Median), P95: min(least.P95, v.P95)}
				}
				ownRow, spinRow, rivalRow = append(ownRow, velocity[0]), append(spinRow, spin[0]), append(rivalRow, least)
				if i == 0 {
					straight.row(tracker.name, velocity)
				}
			}
			own.row(tracker.name, ownRow)
			spins.row(tracker.name, spinRow)
			rivals.row(tracker.name, rivalRow)
		}
		fmt.Println(own, rivals, straight, spins)
	}
}

// BenchmarkEveryEstimator prints each estimator's median error on synthetic throws, as the least and the greatest
// of the arms. The truth is the velocity at the release that was meant, also where the grip opens later.
func BenchmarkEveryEstimator(b *testing.B) {
	const trials, usual = 1500, 0.0003
	cases := []namedTracker{
		{"poses only", arm.Tracker{Noise: usual}},
		{"poses only, 1 mm", arm.Tracker{Noise: 0.001}},
		{"an exact runtime", arm.Tracker{Noise: usual, Device: true}},
		{"and a grip 20 ms late", arm.Tracker{Noise: usual, Device: true, Late: 0.02}},
		{"50 ms late", arm.Tracker{Noise: usual, Device: true, Late: 0.05}},
	}
	for b.Loop() {
		var names []string
		cells := make([][]string, len(grip.Estimators()))
		for _, tracker := range cases {
			names = append(names, tracker.name)
			medians := make([][]float64, len(cells))
			for _, style := range arm.Styles() {
				velocity, _ := tracker.Errors(style, trials, grip.Estimators()...)
				for i := range medians {
					medians[i] = append(medians[i], velocity[i].Median)
				}
			}
			for i := range cells {
				cells[i] = append(cells[i], fmt.Sprintf("%.1f to %.1f", slices.Min(medians[i]), slices.Max(medians[i])))
			}
		}
		table := newErrorTable("estimator", names)
		for i, e := range grip.Estimators() {
			fmt.Fprintf(table, "| `%s` | %s |\n", e, strings.Join(cells[i], " | "))
		}
		fmt.Println(table)
	}
}

// trackedStretches returns each hand's samples in a real recording, split where tracking is lost or jumps.
func trackedStretches(tb testing.TB, path string) (stretches [][]grip.Sample) {
	tb.Helper()
	log, err := xrinput.Open(path, xrinput.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	defer log.Close() //nolint:errcheck // it was only read
	var open [2][]grip.Sample
	for {
		f, err := log.Next()
		if errors.Is(err, io.EOF) {
			return append(stretches, open[:]...)
		} else if err != nil {
			tb.Fatal(err)
		}
		for hand, c := range f.Hands {
			if (!c.Tracked || c.Jumped) && open[hand] != nil {
				stretches, open[hand] = append(stretches, open[hand]), nil
			}
			if c.Tracked {
				open[hand] = append(open[hand], grip.Sample{
					Time: f.Time, Pose: c.Pose, Velocity: c.Velocity, Spin: c.Spin, HasVelocity: c.HasVelocity, HasSpin: c.HasSpin,
				})
			}
		}
	}
}

// againstCentred returns how far each estimator is from the centred fit, in
// percent, over the frames of some recordings in which that is faster than some speed.
func againstCentred(tb testing.TB, speed float64, paths ...string) (spreads []arm.Spread, frames int) {
	tb.Helper()
	const around = 32 // samples, more than a centred fit takes
	differences := make([][]float64, len(grip.Estimators()))
	var stretches [][]grip.Sample
	for _, path := range paths {
		stretches = append(stretches, trackedStretches(tb, path)...)
	}
	for _, samples := range stretches {
		var history grip.History
		for i, s := range samples {
			history.Add(s)
			reference, ok := grip.CentredFit(samples[max(0, i-around):min(len(samples), i+around)], s.Time)
			if !ok || reference.Velocity.Len() < speed {
				continue
			}
			for j, e := range grip.Estimators() {
				differences[j] = append(differences[j], 100*e.Estimate(&history, 0).Velocity.Dist(reference.Velocity)/reference.Velocity.Len())
			}
		}
	}
	if len(differences[0]) == 0 {
		tb.Fatalf("no hand in %q moves at %v m/s", paths, speed)
	}
	for _, d := range differences {
		spreads = append(spreads, arm.SpreadOf(d))
	}
	return spreads, len(differences[0])
}

// BenchmarkRealThrows prints each estimator against the centred fit, which is a reference and not the truth.
// HEFT_MORE_LOGS may list patterns of paths, as PATH lists folders. The logs of each pattern get one more row.
func BenchmarkRealThrows(b *testing.B) {
	for b.Loop() {
		table := newErrorTable("recording, frames", grip.Estimators())
		for _, c := range []struct {
			name  string
			speed float64
		}{
			{"aframe/vive_throws.json", 3}, {"aframe/vive_throws.json", 1},
			{"catalogue/ball_throw.csv", 3}, {"catalogue/ball_throw.csv", 1}, {"catalogue/archery.csv", 1}, {"beatleader/vivepro2_short.bsor", 3},
			{"catalogue/beatsaber_missing_hands.csv", 1}, {"cafe/a", 1}, {"cafe/d", 1}, {"queue/b", 1},
		} {
			spreads, frames := againstCentred(b, c.speed, poselogs.Path(b, c.name))
			table.row(fmt.Sprintf("%s, %d over %v m/s", c.name, frames, c.speed), spreads)
		}
		for _, pattern := range filepath.SplitList(os.Getenv("HEFT_MORE_LOGS")) {
			paths, err := filepath.Glob(pattern)
			if err != nil {
				b.Fatal(err)
			}
			spreads, frames := againstCentred(b, 1, paths...)
			table.row(fmt.Sprintf("%s, %d over 1 m/s", pattern, frames), spreads)
		}
		fmt.Println(table)
	}
}

// A hard real throw grows rough as it speeds up, which an estimator must not take for outliers.
func TestOnARealThrowHeftIsNearestToTheCentredFit(t *testing.T) {
	spreads, _ := againstCentred(t, 3, poselogs.Path(t, "catalogue/ball_throw.csv"))
	for i, e := range grip.Estimators() {
		if spreads[i].Median < spreads[0].Median {
			t.Errorf("%s is off by %.1f%%, and heft by %.1f%%", e, spreads[i].Median, spreads[0].Median)
		}
	}
}

// On these rough paths the Kalman filter alone is further off than the last frame's difference.
func TestOnRoughRealPathsHeftIsNearerThanTheLastFrame(t *testing.T) {
	lastFrame := slices.Index(grip.Estimators(), grip.VRExpansion)
	for _, name := range []string{"cafe/a", "cafe/d", "queue/b"} {
		if spreads, _ := againstCentred(t, 1, poselogs.Path(t, name)); spreads[0].Median >= spreads[lastFrame].Median {
			t.Errorf("%s: heft is off by %.1f%%, and the last frame by %.1f%%", name, spreads[0].Median, spreads[lastFrame].Median)
		}
	}
}

func BenchmarkEstimate(b *testing.B) {
	for _, tracker := range []namedTracker{
		{"even", arm.Tracker{Noise: 0.0003}},
		{"jittery", arm.Tracker{Noise: 0.0003, Jitter: 0.0005}},
		{"outlier", arm.Tracker{Noise: 0.0003, Outlier: 0.03}},
	} {
		dice := arm.NewDice(1)
		var histories [60]*grip.History
		for i := range histories {
			histories[i] = tracker.History(arm.Styles()[i/10].Throw(dice), dice, i)
		}
		b.Run(tracker.name, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				histories[i%len(histories)].Estimate()
			}
		})
	}
}

func BenchmarkAddSample(b *testing.B) {
	var history grip.History
	for s := (grip.Sample{}); b.Loop(); s.Time += 0.01 {
		history.Add(s)
	}
}

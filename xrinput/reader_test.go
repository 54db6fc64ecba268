package xrinput_test

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"strings"
	"testing"

	"github.com/heftsim/heft/internal/lab/arm"
	"github.com/heftsim/heft/internal/testkit/poselogs"
	"github.com/heftsim/heft/xrinput"
)

func TestReadingAllocatesNothingOnceWarm(t *testing.T) {
	frames := script(72, 2000, shaken(arm.NewDice(1), waving))
	for _, text := range []string{asHeft(t, frames), asCatalogue(frames)} {
		r, err := xrinput.NewReader(strings.NewReader(text), "log", xrinput.Options{})
		if err != nil {
			t.Fatal(err)
		}
		allocations := testing.AllocsPerRun(3, func() {
			for range 400 {
				_, err = r.Next()
			}
		})
		if err != nil || allocations > 0 {
			t.Errorf("%s: %v allocations in 400 frames (%v)", r.Report().Format, allocations, err)
		}
	}
}

// waiting is a live stream that has nothing more yet. Reading it would block.
type waiting struct{ t *testing.T }

func (w waiting) Read([]byte) (int, error) {
	w.t.Error("the reader waits for more than it needs")
	return 0, io.EOF
}

func TestALiveLogOpensOnItsFirstFrames(t *testing.T) {
	stream := io.MultiReader(strings.NewReader(asHeft(t, script(72, 8, waving))), waiting{t})
	if _, err := xrinput.NewReader(stream, "log", xrinput.Options{}); err != nil {
		t.Fatal(err)
	}
}

func TestAClosedReaderFails(t *testing.T) {
	r, err := xrinput.NewReader(strings.NewReader(everyKey), "log", xrinput.Options{})
	if err = errors.Join(err, r.Close()); err != nil {
		t.Fatal(err)
	}
	if _, err := r.Next(); !errors.Is(err, fs.ErrClosed) {
		t.Errorf("Next gives %v", err)
	}
}

func TestACleanReportHasEmptyListsInJSON(t *testing.T) {
	text, err := json.Marshal(parse(everyKey, xrinput.Options{}).must(t).Report)
	if err != nil || !strings.HasSuffix(string(text), `"guesses":[],"defects":[],"warnings":[]}`) {
		t.Errorf("the report is %s (%v)", text, err)
	}
}

// benchmark reads a log again and again, and reports how much faster than real time that is.
func benchmark(b *testing.B, open func() (*xrinput.Reader, error)) {
	b.Helper()
	played := 0.0
	for b.Loop() {
		r, err := open()
		for err == nil {
			_, err = r.Next()
		}
		if !errors.Is(err, io.EOF) || r.Close() != nil {
			b.Fatal(err)
		}
		played += r.Report().Duration
	}
	b.ReportMetric(played/b.Elapsed().Seconds(), "×realtime")
}

func BenchmarkRead(b *testing.B) {
	frames := script(72, 8000, shaken(arm.NewDice(1), waving))
	for _, c := range [][2]string{{"heft", sampleText(b)}, {"heft.gz", zipped(b, sampleText(b))}, {"catalogue", asCatalogue(frames)}} {
		b.Run(c[0], func(b *testing.B) {
			b.SetBytes(int64(len(c[1])))
			benchmark(b, func() (*xrinput.Reader, error) {
				return xrinput.NewReader(strings.NewReader(c[1]), "log", xrinput.Options{})
			})
		})
	}
	b.Run("cafe", func(b *testing.B) {
		path := poselogs.Path(b, "cafe/a")
		benchmark(b, func() (*xrinput.Reader, error) { return xrinput.Open(path, xrinput.Options{}) })
	})
}

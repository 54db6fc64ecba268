package journal

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft/replica"
)

var errNoSpace = errors.New("no space left on device")

// smallDisk is a real file that cannot grow past a size.
type smallDisk struct {
	*os.File
	size int64
}

func (d smallDisk) Write(data []byte) (int, error) {
	free := int(d.size - must(d.Seek(0, io.SeekCurrent)))
	n := must(d.File.Write(data[:min(len(data), free)]))
	if n < len(data) {
		return n, &fs.PathError{Op: "write", Path: d.Name(), Err: errNoSpace}
	}
	return n, nil
}

func TestARecordingThatFillsItsDiskSaysSo(t *testing.T) {
	content, _ := recorded(100)
	ends := recordEnds(content)
	path := filepath.Join(t.TempDir(), "lobby.room")
	const note = 37 // bytes of the last record
	for size := ends[0] + note; size < len(content); size += 1 + size%17 {
		file := must(os.Create(path))
		recorder := must(Record(smallDisk{file, int64(size)}, ballGame(), Label{Room: "lobby", Started: 1}))
		play(recorder, 100)
		if err := errors.Join(recorder.Close(), file.Close()); !errors.Is(err, errNoSpace) || !errors.Is(recorder.Err(), errNoSpace) {
			t.Fatalf("with %d bytes, Close gives %v and Err %v", size, err, recorder.Err())
		}
		data := must(os.ReadFile(path))
		p, _, err := replayed(data)
		if err != nil || p.Ending() != Stopped || !strings.HasSuffix(p.Caveat(), ": no space left on device") {
			t.Fatalf("with %d bytes: %v, %q", size, err, p.Caveat())
		}
		fitting, _ := slices.BinarySearch(ends, size-note+1)
		if kept := len(recordEnds(data)) - 1; kept != fitting {
			t.Fatalf("with %d bytes, %d records are kept, and %d would fit", size, kept, fitting)
		}
	}
}

func TestARecordingThatStopsForAnotherCauseSaysSo(t *testing.T) {
	var file bytes.Buffer
	recorder := must(Record(&file, ballGame(), Label{}))
	play(recorder, 50)
	must(recorder.Apply(&replica.Input{Kind: replica.Join, Name: strings.Repeat("a", maxInput)}))
	if recorder.Close() == nil {
		t.Error("Close hides the fault")
	}
	if p, _, err := replayed(file.Bytes()); err != nil || !strings.HasSuffix(p.Caveat(), ": an input has over 4096 bytes") {
		t.Errorf("got %v, %q", err, p.Caveat())
	}
}

func TestAnyNumberOfInputsBetweenTwoStepsCanBeRead(t *testing.T) {
	const inputs = maxEntries + 1
	var file bytes.Buffer
	game := ballGame()
	recorder := must(Record(&file, game, Label{}))
	id := must(recorder.Apply(&replica.Input{Kind: replica.Join, Name: "ada"}))
	for range inputs {
		must(recorder.Apply(&replica.Input{Kind: replica.Silence, Player: id}))
	}
	must(0, recorder.Close())
	if s, err := must(Open(&file)).Summarise(); err != nil || s.Ending != Closed {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestADifferenceFromAnotherReleaseIsBlamedOnThat(t *testing.T) {
	var file bytes.Buffer
	recorder := must(Record(&file, meddler{ballGame(), 70, nudge}, Label{}))
	play(recorder, 100)
	must(0, recorder.Close())
	for want, age := range map[string]func(*Header){
		"all was equal at step 0": func(*Header) {},
		"with other physics":      func(h *Header) { h.Physics = 0 },
		"may have other physics":  func(h *Header) { h.Version = "v0.0.1" },
	} {
		p := must(Open(bytes.NewReader(file.Bytes())))
		age(&p.Header)
		if err := p.Finish(must(gameOf(p))); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("got %v, want it to end with %q", err, want)
		}
	}
}

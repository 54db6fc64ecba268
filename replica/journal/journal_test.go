package journal

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/xrinput"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ballGame() replica.Game {
	sim := must(heft.New(heft.DefaultSettings()))
	ball := heft.NewBodyDef(physics.Sphere{Radius: 0.04})
	ball.Position, ball.Grabbable = geom.V(0, 1, 0), true
	must(sim.AddBody(ball))
	return replica.NewGame(sim)
}

// play has a player take the ball, throw it at 0.5 s, and leave.
func play(game replica.Game, steps int) {
	id := must(game.Apply(&replica.Input{Kind: replica.Join, Name: "ada"}))
	for step := range steps {
		t := float64(step) / 90
		in := replica.Input{Kind: replica.Frame, Player: id, Frame: xrinput.Frame{Time: t}}
		hand := &in.Frame.Hands[xrinput.Right]
		if hand.Device = xrinput.TrackedAt(geom.At(geom.V(0, 1+t, -t))); t < 0.5 {
			hand.Grip = 1
		}
		must(game.Apply(&in))
		if step%40 == 7 { // the game refuses these, so they must leave no trace
			_, _ = game.Apply(&replica.Input{Kind: replica.Leave, Player: claim.PlayerID{Index: id.Index, Generation: 9}})
		}
		_ = game.Step()
	}
	must(game.Apply(&replica.Input{Kind: replica.Leave, Player: id}))
}

func recorded(steps int) (data []byte, hash uint64) {
	var file bytes.Buffer
	recorder := must(Record(&file, ballGame(), Label{Room: "lobby", Started: 1}))
	play(recorder, steps)
	must(0, recorder.Close())
	return file.Bytes(), recorder.Sim().Hash()
}

func gameOf(p *Playback) (replica.Game, error) {
	sim := new(heft.Sim)
	return replica.NewGame(sim), sim.UnmarshalBinary(p.Snapshot)
}

func replayed(data []byte) (*Playback, *heft.Sim, error) {
	p, err := Open(bytes.NewReader(data))
	if err != nil {
		return nil, nil, err
	}
	game, err := gameOf(p)
	for err == nil && p.More() {
		err = p.Step(game)
	}
	if err == nil {
		err = p.Finish(game)
	}
	return p, game.Sim(), err
}

// recordEnds returns the offset after each record.
func recordEnds(data []byte) (ends []int) {
	for at := len(magic) + 4; at < len(data); {
		at += recordStart + int(binary.LittleEndian.Uint32(data[at:])) + recordEnd
		ends = append(ends, at)
	}
	return ends
}

func TestARecordingPlaysToTheSameHashPlainOrGzipped(t *testing.T) {
	data, hash := recorded(200)
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	must(w.Write(data))
	must(0, w.Close())
	for _, data := range [][]byte{data, zipped.Bytes()} {
		p, sim, err := replayed(data)
		if err != nil || sim.Hash() != hash || sim.Steps() != 200 || p.Ending() != Closed || p.Room != "lobby" {
			t.Fatalf("got %+v, %v", p, err)
		}
	}
	s := must(must(Open(bytes.NewReader(data))).Summarise())
	if s.Steps != 200 || s.Frames != 200 || s.Hash != hash || !slices.Equal(s.Players, []string{"ada"}) {
		t.Errorf("the summary is %+v", s)
	}
}

func TestACutRecordingPlaysUpToItsLastWholeRecord(t *testing.T) {
	data, _ := recorded(50)
	ends := recordEnds(data)
	reached := map[int]uint64{}
	for length := 0; length < len(data); length += 1 + length%3 {
		content, _ := slices.BinarySearch(ends, length+1)
		p, sim, err := replayed(data[:length])
		if content == 0 {
			if err == nil {
				t.Fatalf("%d bytes open, without a whole header", length)
			}
			continue
		}
		if _, seen := reached[content]; !seen && err == nil {
			reached[content] = must(must(Open(bytes.NewReader(data[:ends[content-1]]))).Summarise()).Steps
		}
		if err != nil || p.Ending() != Cut || sim.Steps() != reached[content] {
			t.Fatalf("%d bytes, with %d whole records: %v", length, content, err)
		}
	}
	last := len(ends) - 1
	p, sim, err := replayed(append(slices.Clone(data[:ends[last-1]]), make([]byte, 4096)...))
	if err != nil || p.Ending() != Cut || sim.Steps() != reached[last] || sim.Steps() < 45 {
		t.Errorf("with a tail of zeros: %v", err)
	}
}

func TestAnyChangedByteIsAnError(t *testing.T) {
	data, _ := recorded(30)
	for at := range data {
		changed := slices.Clone(data)
		changed[at] ^= 1 << (at % 8)
		p, err := Open(bytes.NewReader(changed))
		if err == nil {
			_, err = p.Summarise()
		}
		if err == nil || at >= len(magic)+4 && !strings.Contains(err.Error(), "corrupt in the record at byte") {
			t.Fatalf("byte %d: got %v", at, err)
		}
	}
	ends := recordEnds(data)
	for name, data := range map[string][]byte{
		"without a record": slices.Concat(data[:ends[1]], data[ends[2]:]),
		"twice over":       slices.Concat(data, data),
	} {
		if _, _, err := replayed(data); err == nil || !strings.Contains(err.Error(), "corrupt") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// meddler is a game with code of its own.
type meddler struct {
	replica.Game
	at uint64
	do func(*heft.Sim)
}

func (m meddler) Step() error {
	if m.Sim().Steps()+1 == m.at {
		m.do(m.Sim())
	}
	return m.Game.Step()
}

func nudge(sim *heft.Sim) {
	must(0, sim.World().ApplyImpulse(sim.World().Bodies(nil)[0], geom.V(1e-9, 0, 0)))
}

func TestADifferenceIsFoundAtItsStep(t *testing.T) {
	var file bytes.Buffer
	recorder := must(Record(&file, meddler{ballGame(), 523, nudge}, Label{}))
	play(recorder, 600)
	must(0, recorder.Close())

	_, _, err := replayed(file.Bytes())
	if differs, is := errors.AsType[*DivergenceError](err); !is || differs.Step != 523 || differs.Agreed != 450 {
		t.Errorf("without the game's code: %v", err)
	}
	p := must(Open(&file))
	if game := (meddler{must(gameOf(p)), 523, nudge}); p.Finish(game) != nil || game.Sim().Hash() != recorder.Sim().Hash() {
		t.Error("it differs with the game's code too")
	}
}

func TestAChangeThatIsNotedPlaysBack(t *testing.T) {
	var file bytes.Buffer
	recorder := must(Record(&file, ballGame(), Label{}))
	play(recorder, 60)
	nudge(recorder.Sim())
	recorder.Changed()
	must(0, errors.Join(recorder.Step(), recorder.Close()))
	if _, sim, err := replayed(file.Bytes()); err != nil || sim.Hash() != recorder.Sim().Hash() {
		t.Errorf("got %v", err)
	}
}

func TestAPanicKeepsTheInputsBeforeIt(t *testing.T) {
	var file bytes.Buffer
	recorder := must(Record(&file, meddler{ballGame(), 31, func(*heft.Sim) { panic("a bug") }}, Label{}))
	func() {
		defer func() { _ = recover() }()
		play(recorder, 200)
	}()
	must(0, recorder.Close())
	if s := must(must(Open(&file)).Summarise()); s.Ending != Broken || s.Steps != 30 || s.Frames != 31 {
		t.Errorf("got %+v", s)
	}
}

func TestAForkGoesOnFromItsOwnPlace(t *testing.T) {
	data, hash := recorded(100)
	p := must(Open(bytes.NewReader(data)))
	game := must(gameOf(p))
	for range 33 {
		must(0, p.Step(game))
	}
	fork, saved := p.Fork(), must(game.Sim().MarshalBinary())
	must(0, errors.Join(p.Finish(game), game.Sim().UnmarshalBinary(saved), fork.Finish(game)))
	if game.Sim().Hash() != hash {
		t.Error("the fork ends with another hash")
	}
}

func TestAForkKeepsLittleMoreThanTheFileInMemory(t *testing.T) {
	data, _ := recorded(40_000)
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	p := must(Open(bytes.NewReader(data)))
	fork := p.Fork()
	before := heap()
	must(p.Summarise())
	if kept := heap() - before; kept > 3*len(data) {
		t.Errorf("a file of %d bytes keeps %d", len(data), kept)
	}
	runtime.KeepAlive(fork)
}

func TestAFailedOrStuckWriterStopsOnlyTheRecording(t *testing.T) {
	plain := ballGame()
	play(plain, 100)
	full := errors.New("the disk is full")
	source, sink := io.Pipe()
	source.CloseWithError(full)
	recorder := must(Record(sink, ballGame(), Label{}))
	if play(recorder, 100); !errors.Is(recorder.Close(), full) || recorder.Sim().Hash() != plain.Sim().Hash() {
		t.Error("the fault is lost, or the game has changed")
	}

	source, sink = io.Pipe()
	stuck := startSpool(sink, []byte{0})
	added := 0
	for added <= 2*maxBehind && stuck.add(make([]byte, 1<<20)) == nil {
		added += 1 << 20
	}
	if source.CloseWithError(full); added != maxBehind+1<<20 || !errors.Is(stuck.close(nil), full) {
		t.Errorf("%d bytes waited", added)
	}
}

func TestPackingIsExact(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var writer, reader bases
	for range 2000 {
		input, density := make([]byte, random.IntN(200)), random.Float64()
		for i := range input {
			if random.Float64() < density {
				input[i] = byte(random.IntN(3))
			}
		}
		slot := random.IntN(3)
		base, got := writer.of(slot, len(input)), reader.of(slot, len(input))
		if err := unpack(got, pack(nil, input, base)); err != nil || !bytes.Equal(got, input) {
			t.Fatalf("%v comes back as %v: %v", input, got, err)
		}
		copy(base, input)
	}
}

// The fuzzer's bytes are tried as they are, and as a record with good checksums.
func FuzzPlayback(f *testing.F) {
	data, _ := recorded(30)
	ends := recordEnds(data)
	f.Add(data)
	for i := range ends[1:] {
		f.Add(data[ends[i]+recordStart : ends[i+1]-recordEnd])
	}
	f.Fuzz(func(t *testing.T, fuzz []byte) {
		candidates := [][]byte{fuzz}
		for _, end := range ends[:2] {
			encoded, _ := appendRecord(slices.Clone(data[:end]), fuzz, binary.LittleEndian.Uint32(data[end-recordEnd:]))
			candidates = append(candidates, encoded)
		}
		for _, candidate := range candidates {
			p, sim, err := replayed(candidate)
			if err != nil {
				continue
			}
			if s, err := must(Open(bytes.NewReader(candidate))).Summarise(); err != nil || p.Steps+s.Steps != sim.Steps() {
				t.Errorf("it plays %d steps, but its summary is %+v, %v", sim.Steps(), s, err)
			}
		}
	})
}

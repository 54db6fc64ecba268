package journal

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/internal/release/version"
	"github.com/heftsim/heft/replica"
)

// These are the seconds of a room's time between two records, and between two hashes.
const recordSeconds, hashSeconds = 0.25, 5

// fullRecord is the size in bytes at which a record is ended early. It then has fewer than maxEntries.
const fullRecord = 1 << 20

// Recorder is a [replica.Game] that passes every call on to another game, and records it. An error in recording stops
// the recording, and never the game.
type Recorder struct {
	game     replica.Game
	isStaged bool
	spool    *spool
	err      error
	closed   bool
	// inGame is set during a call of the game. It stays set if the game panics or fails.
	inGame bool

	entries, input, runs, encoded []byte
	bases                         bases
	checksum                      uint32
	digester                      digester
	recordedAt, hashedAt          float64
}

// Record starts to record a game. One that is [Staged] must be fresh. A goroutine
// does the writes, of whole records, until [Recorder.Close]. If the disk fills, and the
// writer has the Seek and Truncate of a file, the recording's last bytes are replaced by the cause.
func Record(w io.Writer, game replica.Game, label Label) (*Recorder, error) {
	sim := game.Sim()
	label.Version = cmp.Or(label.Version, version.Name())
	header := Header{Label: label, Rate: sim.World().Settings().Rate, Steps: sim.Steps(), Physics: physicsRevision}
	staged, isStaged := game.(Staged)
	var err error
	switch {
	case !isStaged:
		header.Snapshot, err = sim.MarshalBinary()
	case sim.Steps() > 0 || len(sim.Players(nil)) > 0:
		err = errors.New("a scene's room can be recorded only from its start")
	default:
		header.Scene, err = staged.Scene()
	}
	note, unwritable := json.Marshal(header)
	if err := cmp.Or(err, unwritable); err != nil {
		return nil, fmt.Errorf("cannot record the room: %w", err)
	}

	first := appendBlob([]byte{tagLabel}, note)
	for _, file := range header.Files {
		first = appendBlob(appendBlob(append(first, tagFile), []byte(file.Name)), file.Data)
	}
	if !isStaged {
		first = appendBlob(append(first, tagSnapshot), header.Snapshot)
	}
	if len(first) > maxRecord {
		return nil, fmt.Errorf("cannot record the room: its scene has over %d MiB", maxRecord>>20)
	}
	r := &Recorder{game: game, isStaged: isStaged, recordedAt: sim.Time()}
	first, r.checksum = appendRecord(binary.LittleEndian.AppendUint32([]byte(magic), formatVersion), first, 0)
	r.spool = startSpool(w, first)
	r.hash()
	return r, nil
}

// Sim returns the game's simulation.
func (r *Recorder) Sim() *heft.Sim { return r.game.Sim() }

// Apply passes an input on, and records it if the game takes it.
func (r *Recorder) Apply(in *replica.Input) (claim.PlayerID, error) {
	if !r.isRecording() {
		return r.game.Apply(in)
	}
	if r.input, r.err = in.AppendBinary(r.input[:0]); r.err == nil && len(r.input) > maxInput {
		r.err = fmt.Errorf("an input has over %d bytes", maxInput)
	}
	// The input is noted first, so that it is there if it makes the game panic.
	slot := int(in.Player.Index % heft.MaxPlayers)
	before := len(r.entries)
	base := r.bases.of(slot, len(r.input))
	r.runs = pack(r.runs[:0], r.input, base)
	if r.err == nil {
		r.entries = binary.AppendUvarint(binary.AppendUvarint(append(r.entries, tagInput), uint64(slot)), uint64(len(r.input)))
		r.entries = appendBlob(r.entries, r.runs)
	}

	r.inGame = true
	id, err := r.game.Apply(in)
	r.inGame = false
	if err != nil {
		r.entries = r.entries[:before]
		r.flush() // The base may have been cut short, and a new record starts without bases.
		return id, err
	}
	copy(base, r.input)
	if in.Kind == replica.Join && !r.isStaged { // The game may have given the player settings of its own.
		r.Changed()
	}
	if len(r.entries) >= fullRecord {
		r.flush()
	}
	return id, nil
}

// Step steps the game.
func (r *Recorder) Step() error {
	if !r.isRecording() {
		return r.game.Step()
	}
	r.inGame = true
	if err := r.game.Step(); err != nil {
		return err // The recording will end as broken.
	}
	r.inGame = false
	sim := r.game.Sim()
	r.entries = binary.LittleEndian.AppendUint16(append(r.entries, tagStep), r.digester.digest(sim))
	if sim.Time() >= r.hashedAt+hashSeconds {
		r.hash()
	}
	if sim.Time() >= r.recordedAt+recordSeconds {
		r.flush()
	}
	return nil
}

// Changed records a snapshot. Call it between steps, after changing the Sim in a way
// that is not an input, so that the recording plays without the game's own code.
func (r *Recorder) Changed() {
	if !r.isRecording() {
		return
	}
	var snapshot []byte
	if snapshot, r.err = r.game.Sim().MarshalBinary(); r.err == nil {
		r.entries = appendBlob(append(r.entries, tagSnapshot), snapshot)
		r.flush()
		r.entries, r.encoded = nil, nil // Free the buffers, which have grown to the snapshot's size.
	}
}

// Err returns what has stopped the recording, if anything has.
func (r *Recorder) Err() error { return r.err }

// Close ends the recording, and waits until all of it has been written. It does not close the writer.
func (r *Recorder) Close() error {
	if r.closed {
		return nil
	}
	if r.inGame {
		r.entries = append(r.entries, tagBroken)
	} else if r.err == nil {
		r.hash()
		r.entries = append(r.entries, tagClosed)
	}
	r.flush()
	r.closed = true
	r.err = cmp.Or(r.err, r.spool.close(r.err))
	return r.err
}

func (r *Recorder) isRecording() bool { return r.err == nil && !r.inGame && !r.closed }

func (r *Recorder) hash() {
	sim := r.game.Sim()
	r.entries = binary.LittleEndian.AppendUint64(append(r.entries, tagHash), sim.Hash())
	r.hashedAt = sim.Time()
}

func (r *Recorder) flush() {
	if len(r.entries) > maxRecord {
		r.err = cmp.Or(r.err, fmt.Errorf("a record has over %d MiB", maxRecord>>20))
	}
	if r.err == nil && len(r.entries) > 0 {
		r.encoded, r.checksum = appendRecord(r.encoded[:0], r.entries, r.checksum)
		r.err = r.spool.add(r.encoded)
	}
	r.entries = r.entries[:0]
	r.recordedAt = r.game.Sim().Time()
	r.bases.clear()
}

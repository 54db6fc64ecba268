package journal

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/heftsim/heft/internal/release/version"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
)

// Ending says how a recording ends.
type Ending string

// These are the ways in which a recording can end.
const (
	Closed  Ending = "closed"  // in good order, with a last hash
	Cut     Ending = "cut"     // at its last whole record: its writer was killed, or is still writing
	Broken  Ending = "broken"  // the game failed or panicked at its last input, or in the step after
	Stopped Ending = "stopped" // the room went on, but the recording could not, as on a full disk
)

// Caveat returns a sentence on what is wrong with a recording that has this ending after a step, or "" if nothing is.
func (e Ending) Caveat(step uint64) string {
	switch e {
	case Cut:
		return fmt.Sprintf("the recording is cut short after step %d: its server was killed, or is still running", step)
	case Broken:
		return fmt.Sprintf("the room's game failed or panicked after step %d, where the recording stops", step)
	case Stopped:
		return fmt.Sprintf("the recording is cut short after step %d, where its server could write no more of it", step)
	}
	return ""
}

var errNoHeader = errors.New("the recording ends before its scene does: its server was killed, or its disk was full")

// DivergenceError says that a game has not done what the recorded one did.
type DivergenceError struct {
	// Step is the step at which the difference showed. Agreed is the last step at which the whole state was found
	// equal.
	Step, Agreed uint64
	Cause        string
	// OtherRelease is a sentence that says so if another release of heft made the recording, and otherwise "".
	OtherRelease string
}

func (e *DivergenceError) Error() string {
	text := fmt.Sprintf("the replay differs from the recording at step %d: %s", e.Step, e.Cause)
	if e.Step > 0 {
		text += fmt.Sprintf("; all was equal at step %d", e.Agreed)
	}
	if e.OtherRelease != "" {
		text += ". " + e.OtherRelease
	}
	return text
}

// otherRelease explains a difference by the release that made the recording, or returns "" if that is this one.
func (h *Header) otherRelease() string {
	consequence := "with other physics"
	if h.Physics == physicsRevision {
		if h.Version == version.Name() {
			return ""
		}
		consequence = "which may have other physics"
	}
	return fmt.Sprintf("The file is intact. It was recorded by heft %q, and this is %q: a different release, %s",
		cmp.Or(h.Version, "unknown"), version.Name(), consequence)
}

func (p *Playback) differs(step uint64, cause string) error {
	return &DivergenceError{Step: step, Agreed: p.agreed, Cause: cause, OtherRelease: p.otherRelease()}
}

// Playback is a position in a recording. It reads as it goes, so its memory does not grow with the recording's length.
type Playback struct {
	Header

	records       *records
	record        *record
	unplayed      fields // the rest of that record
	bases         bases
	steps, agreed uint64
	input         replica.Input
	digester      digester
}

// Open reads a recording's header. The stream may be gzipped.
func Open(r io.Reader) (*Playback, error) {
	records, err := openRecords(r)
	if err != nil {
		return nil, err
	}
	first := records.after(&record{})
	if errors.Is(records.err, io.EOF) {
		return nil, errNoHeader
	} else if first == nil {
		return nil, records.err
	}
	p := &Playback{records: records, record: first}
	if err := p.readHeader(first.entries); err != nil {
		return nil, fmt.Errorf("the recording's header is corrupt: %w", err)
	}
	p.steps = p.Steps
	p.agreed = p.Steps
	records.steps = p.Steps
	return p, nil
}

func (h *Header) readHeader(entries []byte) error {
	for f := (fields{rest: entries}); len(f.rest) > 0; {
		switch e := f.entry(); e.tag {
		case tagLabel:
			if err := json.Unmarshal(e.data, h); err != nil {
				return err
			}
		case tagFile:
			h.Files = append(h.Files, File{string(e.name), e.data})
		case tagSnapshot:
			h.Snapshot = e.data
		default:
			return fmt.Errorf("it has an entry with the tag %q", e.tag)
		}
	}
	switch {
	case !(h.Rate >= physics.MinRate && h.Rate <= physics.MaxRate):
		return fmt.Errorf("its rate is %v", h.Rate)
	case (h.Files == nil) == (h.Snapshot == nil):
		return errors.New("it needs either a scene or a snapshot")
	}
	return nil
}

// Fork returns a second playback that goes on from the same position. The records between the two stay in memory, at
// about their size in the file. All forks together are for one goroutine at a time.
func (p *Playback) Fork() *Playback {
	fork := *p
	fork.bases = make(bases, len(p.bases))
	fork.digester = digester{}
	for slot, base := range p.bases {
		fork.bases[slot] = slices.Clone(base)
	}
	return &fork
}

// More reports whether there is another step, or an error that Step will return.
func (p *Playback) More() bool {
	for r := p.record; p.records.steps == p.steps; {
		r = p.records.after(r)
		if r == nil {
			return !errors.Is(p.records.err, io.EOF)
		}
	}
	return true
}

// Ending returns how the recording ends, once More is false.
func (p *Playback) Ending() Ending { return p.records.ending }

// Caveat says what is amiss with the recording's ending, and why, once More is false. It is "" for [Closed].
func (p *Playback) Caveat() string {
	caveat := p.Ending().Caveat(p.records.steps)
	if p.records.cause != "" {
		caveat += ": " + p.records.cause
	}
	return caveat
}

// Step gives a game the inputs of the next step, and steps it. The game must have started as the header says. If it
// does not do what the recorded one did, the error is a [*DivergenceError]; the step has been taken even so, and
// playing may go on. After the last step the error is [io.EOF].
func (p *Playback) Step(game replica.Game) error {
	if !p.More() {
		return io.EOF
	}
	from := p.steps
	return p.playWhile(game, func() bool { return p.steps == from || p.isAtHash() })
}

// playWhile goes on past any divergence, and returns the first unless a worse fault follows.
func (p *Playback) playWhile(game replica.Game, more func() bool) (first error) {
	for more() {
		err := p.playEntry(game)
		if _, differs := errors.AsType[*DivergenceError](err); differs {
			first = cmp.Or(first, err)
		} else if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
	}
	return first
}

func (p *Playback) isAtHash() bool {
	return len(p.unplayed.rest) > 0 && p.unplayed.rest[0] == tagHash
}

// Finish plays all that is left: the steps, and the inputs that follow the last of them.
// It plays on past a [*DivergenceError], and returns the first.
func (p *Playback) Finish(game replica.Game) error {
	return p.playWhile(game, func() bool { return true })
}

// nextEntry returns the next entry. If that is an input, it is decoded into p.input.
func (p *Playback) nextEntry() (entry, error) {
	for len(p.unplayed.rest) == 0 {
		next := p.records.after(p.record)
		if next == nil {
			return entry{}, p.records.err
		}
		p.record = next
		p.unplayed.rest = next.entries
		p.bases.clear()
	}
	e := p.unplayed.entry()
	var err error
	switch e.tag {
	case tagStep:
		p.steps++
	case tagInput:
		base := p.bases.of(e.slot, e.length)
		if err = unpack(base, e.data); err == nil {
			err = p.input.UnmarshalBinary(base)
		}
	case tagLabel, tagFile:
		err = errors.New("it has a second header")
	}
	if err != nil {
		return e, p.corrupt(err)
	}
	return e, nil
}

func (p *Playback) corrupt(cause error) error {
	return fmt.Errorf("the recording is corrupt after step %d: %s", p.steps, cause.Error()) // The cause is not wrapped, so that it is never taken for io.EOF.
}

func (p *Playback) playEntry(game replica.Game) error {
	e, err := p.nextEntry()
	if err != nil {
		return err
	}
	switch e.tag {
	case tagInput:
		if _, err := game.Apply(&p.input); err != nil {
			return p.differs(p.steps+1, "an input is refused: "+err.Error())
		}
	case tagSnapshot:
		sim := game.Sim()
		if err := sim.UnmarshalBinary(e.data); err != nil {
			return p.corrupt(err)
		}
		if sim.Steps() != p.steps || sim.World().Settings().Rate != p.Rate {
			return p.corrupt(errors.New("a snapshot is of another time"))
		}
		p.agreed = p.steps
	case tagStep:
		if err := game.Step(); err != nil {
			return err
		}
		if p.digester.digest(game.Sim()) != binary.LittleEndian.Uint16(e.data) {
			return p.differs(p.steps, "bodies move otherwise, or other events happen")
		}
	case tagHash:
		if found, recorded := game.Sim().Hash(), binary.LittleEndian.Uint64(e.data); found != recorded {
			return p.differs(p.steps, fmt.Sprintf("the hash is %016x, not %016x", found, recorded))
		}
		p.agreed = p.steps
	}
	return nil
}

// Summary describes what a recording has after its header.
type Summary struct {
	Steps            uint64
	Frames, Requests int      // Requests also counts desktop players' controls.
	Players          []string // in the order that they first joined
	Ending           Ending
	Caveat           string // as [Playback.Caveat] has it
	// Hash is the last one recorded, after HashStep.
	Hash, HashStep uint64
}

// Summarise reads the rest of a recording without playing it.
func (p *Playback) Summarise() (Summary, error) {
	var s Summary
	seen := map[string]bool{}
	for {
		e, err := p.nextEntry()
		switch kind := p.input.Kind; {
		case errors.Is(err, io.EOF):
			s.Steps = p.steps - p.Steps
			s.Ending = p.Ending()
			s.Caveat = p.Caveat()
			return s, nil
		case err != nil:
			return s, err
		case e.tag == tagHash:
			s.Hash = binary.LittleEndian.Uint64(e.data)
			s.HashStep = p.steps
		case e.tag != tagInput || kind == replica.Leave || kind == replica.Silence:
		case kind == replica.Frame:
			s.Frames++
		case kind != replica.Join:
			s.Requests++
		case !seen[p.input.Name]:
			s.Players = append(s.Players, p.input.Name)
			seen[p.input.Name] = true
		}
	}
}

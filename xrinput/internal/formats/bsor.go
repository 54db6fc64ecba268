package formats

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/logfile"
	"github.com/heftsim/heft/xrinput/internal/row"
	"github.com/heftsim/heft/xrinput/internal/text"
)

const (
	bsorFrameSize = 92

	maxBSORString = 64 << 10
	maxBSORFrames = 50_000_000 // 100 hours at 144 Hz
)

func newBSORDecoder(p *logfile.Pass, at logfile.Location) (row.Stream, error) {
	file, err := p.Open(at, nil)
	if err != nil {
		return nil, err
	}
	d := &bsorDecoder{Pass: p, source: file.Source, at: at.Whole()}
	if d.header(); d.err != nil {
		return nil, d.at.Fail(d.err)
	}
	return d, nil
}

// bsorDecoder reads BeatLeader's replays of Beat Saber: little-endian sections,
// of which the first describes the game and the second holds the frames.
type bsorDecoder struct {
	*logfile.Pass
	source *text.Source
	at     row.Place // the line is the frame's number
	frames int
	err    error // the header's first fault
}

// take returns the header's next bytes, which are zeros after a fault.
func (d *bsorDecoder) take(count int) []byte {
	data := make([]byte, count)
	if d.err == nil {
		if _, d.err = io.ReadFull(d.source, data); errors.Is(d.err, io.EOF) || errors.Is(d.err, io.ErrUnexpectedEOF) {
			d.err = errors.New("the replay is cut off before its frames")
		}
	}
	return data
}

func (d *bsorDecoder) count(what string, most uint32) int {
	count := binary.LittleEndian.Uint32(d.take(4))
	if count > most && d.err == nil {
		d.err = fmt.Errorf("the replay claims %d %s, beyond the limit of %d", int32(count), what, most)
	}
	if d.err != nil {
		return 0
	}
	return int(count)
}

func (d *bsorDecoder) expect(what string, want byte) {
	if got := d.take(1)[0]; got != want && d.err == nil {
		d.err = fmt.Errorf("the replay has %s %d, where heft reads %d", what, got, want)
	}
}

func (d *bsorDecoder) header() {
	const playerName, headset = 4, 7 // among the strings
	d.take(len(logfile.BSORMagic))
	d.expect("version", 1)
	d.expect("section", 0)
	for i := range 16 {
		if i == 13 {
			d.take(4) // the score
		}
		if value := d.take(d.count("bytes in a string", maxBSORString)); i == headset {
			d.Headset = row.Label(string(value))
		} else if i == playerName {
			d.skipRestOfName()
		}
	}
	d.take(4 + 1 + 4*4) // jump distance, handedness, height, start, failure, speed
	d.expect("section", 1)
	d.frames = d.count("frames", maxBSORFrames)
}

// skipRestOfName moves on to the length of the platform's short name. Old
// versions of the game's mod counted a player's name in characters, not bytes.
func (d *bsorDecoder) skipRestOfName() {
	const longestPlatform = 32
	for range row.MaxLabel {
		if next, err := d.source.Peek(4); err != nil || binary.LittleEndian.Uint32(next) <= longestPlatform {
			return
		}
		d.take(1)
	}
}

func (d *bsorDecoder) Next(r *row.Row) error {
	if d.at.Line == d.frames {
		return io.EOF
	}
	d.at.Line++
	data, err := d.source.Peek(bsorFrameSize)
	if errors.Is(err, io.EOF) {
		d.Note(row.CutOff, "", d.at, d.Now)
		return io.EOF
	} else if err != nil {
		return d.at.Fail(err)
	}
	var v [bsorFrameSize / 4]float64
	for i := range v {
		v[i] = float64(math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:])))
		if i != 1 && !geom.IsFinite(v[i]) { // the second is an integer, the frame rate
			return d.at.Fail(fmt.Errorf("the frame has %v, which is %w", v[i], text.ErrNotFinite))
		}
	}
	r.Reset(d.at)
	r.Time = v[0]
	for i, device := range [...]int{row.Head, row.Left, row.Right} {
		r.Devices[device].Pose, r.Devices[device].Tracked = poseOf(v[2+7*i:]), true
	}
	// A replay starts with a blank frame, and then several of the same time. A blank must not be the one that is kept.
	next, _ := d.source.Peek(bsorFrameSize + 4) // any fault shows at the next frame
	isBlank := d.at.Line == 1 && d.frames > 1 && r.Devices[row.Head].Pose.Position == geom.Vec3{} && len(next) > bsorFrameSize && string(next[:4]) == string(next[bsorFrameSize:])
	if _, err = d.source.Discard(bsorFrameSize); err == nil && isBlank {
		d.Note(row.DuplicateTime, "", d.at, 0)
		return d.Next(r)
	}
	return err
}

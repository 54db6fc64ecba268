package scenarios

import (
	"bytes"
	"cmp"
	"compress/flate"
	"encoding/binary"
	"fmt"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

// blockFrames is how many frames are packed together.
const blockFrames = 256

// frameCache keeps every frame that a source has given, so that they can be played again. Full
// blocks of frames are compressed, to about a third of their size.
type frameCache struct {
	source xrinput.Source
	err    error // the error that ended the source
	packed [][]byte
	tail   []xrinput.Frame // the frames after the last full block
	packer *flate.Writer

	opened   int // the number of the block that is in unpacked
	unpacked []xrinput.Frame
}

// at returns a frame that has been read already, or the next one.
func (c *frameCache) at(index int) (xrinput.Frame, error) {
	block, place := index/blockFrames, index%blockFrames
	if block < len(c.packed) {
		err := c.unpack(block)
		return c.unpacked[place], err
	}
	if place < len(c.tail) {
		return c.tail[place], nil
	}
	var frame xrinput.Frame
	if c.err == nil {
		frame, c.err = c.source.Next()
	}
	if c.err != nil {
		return xrinput.Frame{}, c.err
	}
	c.tail = append(c.tail, frame)
	if len(c.tail) == blockFrames {
		c.err = c.pack()
	}
	return frame, c.err
}

func (c *frameCache) pack() error {
	if c.packer == nil {
		c.packer, _ = flate.NewWriter(nil, flate.BestSpeed) // the level is valid
	}
	var block bytes.Buffer
	c.packer.Reset(&block)
	if err := cmp.Or(binary.Write(c.packer, binary.LittleEndian, c.tail), c.packer.Close()); err != nil {
		return fmt.Errorf("cannot keep the frames: %w", err)
	}
	c.packed = append(c.packed, bytes.Clone(block.Bytes()))
	c.tail = c.tail[:0]
	return nil
}

func (c *frameCache) unpack(block int) error {
	if c.unpacked == nil {
		c.unpacked = make([]xrinput.Frame, blockFrames)
	} else if c.opened == block {
		return nil
	}
	c.opened = block
	return binary.Read(flate.NewReader(bytes.NewReader(c.packed[block])), binary.LittleEndian, c.unpacked)
}

// playhead is a position in a frame cache. A copy of it goes on from the same place.
type playhead struct {
	cache        *frameCache
	next         int
	before, last xrinput.Frame // the two latest frames, with lost devices where they were last seen
	jumpedAt     [2]float64    // when each hand last jumped, up to before
	thrown       [2]gameThrow  // the last throw velocity that the log gives for each hand, up to before
}

type gameThrow struct {
	time     float64
	velocity geom.Vec3
}

func (p *playhead) Next() (xrinput.Frame, error) {
	frame, err := p.cache.at(p.next)
	if err != nil {
		return frame, err
	}
	p.next++
	p.before, p.last = p.last, frame
	if !frame.Head.Tracked {
		p.last.Head = p.before.Head
		lose(&p.last.Head)
	}
	for side := range frame.Hands {
		if p.before.Hands[side].Jumped {
			p.jumpedAt[side] = p.before.Time
		}
		if hand := &p.before.Hands[side]; hand.HasThrowVelocity {
			p.thrown[side] = gameThrow{p.before.Time, hand.ThrowVelocity}
		}
		if !frame.Hands[side].Tracked {
			p.last.Hands[side] = p.before.Hands[side]
			lose(&p.last.Hands[side].Device)
			p.last.Hands[side].ThrowVelocity = frame.Hands[side].ThrowVelocity
			p.last.Hands[side].HasThrowVelocity = frame.Hands[side].HasThrowVelocity
		}
	}
	return frame, nil
}

// lose marks a device as lost, and leaves it where it was last seen.
func lose(d *xrinput.Device) { d.Tracked, d.Inferred = false, false }

// frameAt returns the devices at a time that the two latest frames enclose. Past
// the last frame of all, they are lost.
func (p *playhead) frameAt(time float64) xrinput.Frame {
	switch {
	case p.next == 0:
		first, _ := p.cache.at(0) // the first step reports a fault
		return first
	case time > p.last.Time+instant:
		ended := p.last
		lose(&ended.Head)
		lose(&ended.Hands[xrinput.Left].Device)
		lose(&ended.Hands[xrinput.Right].Device)
		return ended
	case p.next == 1 || time >= p.last.Time-instant:
		return p.last
	}
	return xrinput.Interpolate(&p.before, &p.last, max(time, p.before.Time))
}

// frameOfStep is frameAt for the end of a step of some length. A hand has Jumped set, or a
// ThrowVelocity, if it had at any frame within that step.
func (p *playhead) frameOfStep(time, length float64) xrinput.Frame {
	frame := p.frameAt(time)
	for side, at := range p.jumpedAt {
		frame.Hands[side].Jumped = frame.Hands[side].Jumped || at > 0 && at > time-length+instant
	}
	for side, thrown := range p.thrown {
		if hand := &frame.Hands[side]; !hand.HasThrowVelocity && thrown.time > max(time-length+instant, 0) {
			hand.ThrowVelocity = thrown.velocity
			hand.HasThrowVelocity = true
		}
	}
	return frame
}

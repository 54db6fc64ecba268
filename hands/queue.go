package hands

import (
	"errors"
	"fmt"
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// frameQueue has the frames that wait to be played. All of them have been checked.
type frameQueue struct {
	frames []xrinput.Frame
	first  int     // frames before it have been played
	latest float64 // the time of the last frame ever pushed
}

func newFrameQueue() frameQueue { return frameQueue{latest: math.Inf(-1)} }

func (q *frameQueue) push(given *xrinput.Frame) error {
	frame := *given
	switch {
	case !geom.IsFinite(frame.Time):
		return fmt.Errorf("a frame's time is %v; it must be a finite number", frame.Time)
	case frame.Time <= q.latest:
		return fmt.Errorf("a frame at %v s follows one at %v s; times must rise", frame.Time, q.latest)
	case len(q.frames)-q.first >= MaxQueued:
		return fmt.Errorf("too many frames wait to be played: the limit is %d", MaxQueued)
	}
	if err := normalizeFrame(&frame); err != nil {
		return fmt.Errorf("the frame at %v s: %w", frame.Time, err)
	}
	if q.first > len(q.frames)/2 { // Reuse the memory of played frames, at a constant cost per frame.
		q.frames = q.frames[:copy(q.frames, q.frames[q.first:])]
		q.first = 0
	}
	q.frames = append(q.frames, frame)
	q.latest = frame.Time
	return nil
}

func (q *frameQueue) peek() *xrinput.Frame {
	if q.first == len(q.frames) {
		return nil
	}
	return &q.frames[q.first]
}

func (q *frameQueue) pop() xrinput.Frame {
	q.first++
	return q.frames[q.first-1]
}

// normalizeFrame checks a frame, and zeroes the fields that mean nothing: those of an untracked
// device, and those that are marked as absent. So equal inputs give equal hashes.
func normalizeFrame(f *xrinput.Frame) error {
	if f.Event > xrinput.FocusGained {
		return fmt.Errorf("event %d is unknown", f.Event)
	}
	if err := normalizePose(&f.Origin); err != nil {
		return fmt.Errorf("origin: %w", err)
	}
	if err := normalizeDevice(&f.Head); err != nil {
		return fmt.Errorf("head: %w", err)
	}
	for side := range f.Hands {
		if err := normalizeController(&f.Hands[side]); err != nil {
			return fmt.Errorf("%v hand: %w", xrinput.Hand(side), err)
		}
	}
	return nil
}

func normalizeController(c *xrinput.Controller) error {
	if !c.HasPose() {
		*c = xrinput.Controller{}
		return nil
	}
	if !geom.IsFinite(c.Grip) || !geom.IsFinite(c.Trigger) {
		return errors.New("a button's value is not finite")
	}
	if !c.HasAim {
		c.Aim = geom.Pose{}
	} else if err := normalizePose(&c.Aim); err != nil {
		return fmt.Errorf("aim: %w", err)
	}
	return normalizeDevice(&c.Device)
}

func normalizeDevice(d *xrinput.Device) error {
	if !d.HasPose() {
		*d = xrinput.Device{}
		return nil
	}
	d.Valid, d.Tracked = true, true
	if !d.HasVelocity {
		d.Velocity = geom.Vec3{}
	}
	if !d.HasSpin {
		d.Spin = geom.Vec3{}
	}
	if !d.Velocity.IsFinite() || !d.Spin.IsFinite() {
		return errors.New("its velocity or spin is not finite")
	}
	return normalizePose(&d.Pose)
}

// normalizePose checks a pose and gives its rotation unit length. A rotation that has that already
// keeps its bits.
func normalizePose(p *geom.Pose) error {
	const farthest = physics.MaxDistance / 4 // so that the origin, the device and a held body add up to a valid position
	square := p.Rotation.Dot(p.Rotation)
	if !p.Position.IsFinite() || !geom.IsFinite(square) {
		return errors.New("its pose is not finite")
	}
	if p.Position.Len() > farthest {
		return fmt.Errorf("it is over %v m from the origin", farthest)
	}
	if math.Abs(square-1) > 1e-14 {
		p.Rotation = p.Rotation.Unit()
	}
	// Adding 0 turns −0 into 0, so that equal poses give equal hashes.
	q := p.Rotation
	p.Position = p.Position.Add(geom.Vec3{})
	p.Rotation = geom.Quat{X: q.X + 0, Y: q.Y + 0, Z: q.Z + 0, W: q.W + 0}
	return nil
}

// Package plots draws results as pictures.
package plots

import (
	"cmp"
	"slices"

	"github.com/heftsim/heft/xrinput"
)

// bins is the number of equal spans of time that a timeline keeps. It is about a plot's width in pixels.
const bins = 2048

// Timeline gathers what a log shows over time, in flat memory: as the log grows,
// each of its bins stands for twice as long. The zero value is ready.
type Timeline struct {
	width  float64 // of a bin, in seconds
	last   xrinput.Frame
	speeds [2][bins]float64 // each hand's highest, in m/s
	lanes  []*lane
}

// lane marks the bins in which one device had one state or one kind of defect.
type lane struct {
	device, what string
	marked       [bins]bool
}

// These are the states that have a lane, beside the defects.
const (
	closed    = "closed"
	untracked = "untracked"
)

// Add takes the next frame.
func (t *Timeline) Add(f *xrinput.Frame) {
	bin := t.bin(f.Time)
	if !f.Head.Tracked {
		t.mark("head", untracked, bin)
	}
	for hand := range f.Hands {
		c, last := &f.Hands[hand], &t.last.Hands[hand]
		name := xrinput.Hand(hand).String()
		if !c.Tracked {
			t.mark(name, untracked, bin)
		} else if last.Tracked && !c.Jumped {
			speed := c.Pose.Position.Dist(last.Pose.Position) / (f.Time - t.last.Time)
			for i := t.bin(t.last.Time) + 1; i < bin; i++ { // where frames are further apart than bins
				t.speeds[hand][i] = speed
			}
			t.speeds[hand][bin] = max(t.speeds[hand][bin], speed)
		}
		if c.Grip >= xrinput.DefaultGripCloses {
			t.mark(name, closed, bin)
		}
	}
	t.last = *f
}

// Watch takes a defect. It suits [xrinput.Options.Watch].
func (t *Timeline) Watch(d xrinput.Defect) {
	t.lane(cmp.Or(d.Device, "log"), string(d.Kind)).marked[t.bin(d.Time)] = true
}

// mark marks a state from the previous frame to this one.
func (t *Timeline) mark(device, what string, bin int) {
	l := t.lane(device, what)
	for i := min(bin, t.bin(t.last.Time)+1); i <= bin; i++ {
		l.marked[i] = true
	}
}

func (t *Timeline) lane(device, what string) *lane {
	i := slices.IndexFunc(t.lanes, func(l *lane) bool { return l.device == device && l.what == what })
	if i < 0 {
		i = len(t.lanes)
		t.lanes = append(t.lanes, &lane{device: device, what: what})
	}
	return t.lanes[i]
}

func (t *Timeline) bin(time float64) int {
	const narrowest = 1.0 / 1024
	for t.width = max(t.width, narrowest); time >= bins*t.width; t.width *= 2 {
		for hand := range t.speeds {
			halve(&t.speeds[hand], func(a, b float64) float64 { return max(a, b) })
		}
		for _, l := range t.lanes {
			halve(&l.marked, func(a, b bool) bool { return a || b })
		}
	}
	return int(time / t.width)
}

func halve[T any](values *[bins]T, merge func(a, b T) T) {
	for i := range bins / 2 {
		values[i] = merge(values[2*i], values[2*i+1])
	}
	clear(values[bins/2:])
}

package recorder

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/heftsim/heft/xrinput"
)

// meter measures the stream of frames by their own times, so that no delay in the link shows in it.
type meter struct {
	frames  int64
	dropped int64 // frames that the headset skipped while the page had the focus
	lost    int64 // frames that the page could not keep through an outage

	nominal   float64   // the rate that the headset last said it had, or 0
	last      float64   // the time of the latest frame
	intervals []float64 // the latest
}

// add counts a frame. The nominal rate is 0 if the browser does not give one.
func (m *meter) add(frame *xrinput.Frame, nominal float64, unfocused bool) {
	const (
		kept    = 100  // intervals
		fastest = 1000 // Hz
	)
	interval := frame.Time - m.last
	m.frames++
	m.last = frame.Time
	m.nominal = cmp.Or(nominal, m.nominal)
	if m.frames == 1 || unfocused || frame.Event != xrinput.NoEvent || interval <= 0 || interval > longestPause {
		return
	}
	m.intervals = append(m.intervals, interval)
	if len(m.intervals) > kept {
		m.intervals = slices.Delete(m.intervals, 0, 1)
	}
	if nominal <= 0 {
		nominal = 1 / slices.Sorted(slices.Values(m.intervals))[len(m.intervals)/2]
	}
	m.dropped += max(0, int64(math.Round(interval*min(nominal, fastest)))-1)
}

func (m *meter) rate() float64 {
	total := 0.0
	for _, interval := range m.intervals {
		total += interval
	}
	if total == 0 {
		return 0
	}
	return float64(len(m.intervals)) / total
}

func (m *meter) totals() string {
	text := fmt.Sprintf("%d frames, %d dropped", m.frames, m.dropped)
	if m.lost > 0 {
		text += fmt.Sprintf(", %d of them lost in an outage", m.lost)
	}
	return text
}

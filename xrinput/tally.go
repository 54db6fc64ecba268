package xrinput

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"

	"github.com/heftsim/heft/xrinput/internal/row"
	"github.com/heftsim/heft/xrinput/internal/units"
)

// tally has the counts that a [Report] is made from.
type tally struct {
	frames, trials int
	intervals      intervals
	devices        [row.DeviceCount]DeviceReport
	closed         [row.HandCount]bool // in the latest frame

	// gripIsGuessed says that the user did not choose what closes a hand, and has not yet been warned of that choice.
	gripIsGuessed bool
}

// countRow counts a row that is about to become the next frame, with its buttons as the log has them.
func (r *Reader) countRow(next *row.Row) {
	t := &r.tally
	if t.frames++; t.frames > 1 {
		t.intervals.add(next.Time - r.last.Time)
	}
	if next.Trial != r.trial {
		t.trials++
	}
	isSqueezed := max(next.Devices[Left].Grip, next.Devices[Right].Grip) > row.Brushed
	if next.HasGrip && (r.grip == GripPeaks || r.grip == GripTrigger && isSqueezed) && t.gripIsGuessed {
		t.gripIsGuessed = false
		r.pass.Warn(next.At, "a grip first shows here, too late to be chosen: give --grip grip")
	}
	for i, name := range row.DeviceNames {
		d, counts := &next.Devices[i], &t.devices[i]
		if d.Fault != "" {
			r.pass.Note(d.Fault, name, d.At, next.Time)
		}
		if !d.Tracked {
			if counts.Untracked++; d.Grabbed {
				r.pass.Note(row.HeldWhileLost, name, next.At, next.Time)
			}
			continue
		}
		counts.Tracked++
		if counts.MostTrigger = max(counts.MostTrigger, d.Trigger); r.grip == GripButton {
			counts.MostGrip = max(counts.MostGrip, d.Grip)
		}
	}
}

func (t *tally) countGrips(f *Frame) {
	for hand, wasClosed := range t.closed {
		grip := f.Hands[hand].Grip
		t.closed[hand] = grip >= DefaultGripCloses || wasClosed && grip > DefaultGripOpens
		if t.closed[hand] && !wasClosed {
			t.devices[hand].Grips++
		}
	}
}

// Report describes the frames read so far. It is whole once Next has returned io.EOF.
func (r *Reader) Report() Report {
	report := Report{
		File: r.in.path, Format: r.format.Name, Device: r.pass.Headset,
		Frames: r.tally.frames, Duration: r.last.Time, Rate: r.tally.intervals.rate(),
		Trials: r.tally.trials, Grip: r.grip, Head: r.tally.devices[row.Head], Left: r.tally.devices[Left], Right: r.tally.devices[Right],
		Guesses:  append([]string{}, r.pass.Guesses...),
		Defects:  []Defect{},
		Warnings: append([]string{}, r.pass.Warnings...),
	}
	for _, d := range r.pass.Defects {
		report.Defects = append(report.Defects, defectOf(d))
	}
	slices.SortStableFunc(report.Defects, func(a, b Defect) int { return cmp.Compare(a.Time, b.Time) })
	for _, defect := range report.Defects {
		report.Warnings = append(report.Warnings, defect.String())
	}
	if rate := report.Rate; rate > units.FastestRate || rate > 0 && rate < units.SlowestRate {
		report.Warnings = append(report.Warnings, fmt.Sprintf("%s: no headset gives %.3g frames a second: check --time-unit", r.in.path, rate))
	}
	if errors.Is(r.err, io.EOF) && report.Left.Tracked+report.Right.Tracked == 0 {
		report.Warnings = append(report.Warnings, r.in.path+": neither hand is ever tracked")
	} else if errors.Is(r.err, io.EOF) {
		report.Warnings = append(report.Warnings, r.weakGrips()...)
	}
	return report
}

// weakGrips has a sentence for each hand that is squeezed, but never enough to close.
func (r *Reader) weakGrips() (sentences []string) {
	for hand, counts := range r.tally.devices[:row.HandCount] {
		most := counts.MostGrip
		if r.grip == GripTrigger {
			most = counts.MostTrigger
		}
		switch {
		case counts.Grips > 0 || r.grip != GripButton && r.grip != GripTrigger:
		case most > row.Brushed:
			sentences = append(sentences, fmt.Sprintf("%s: %s: the %s peaks at %.3g and never reaches %v, so the hand never closes: try --grip-closes %.2g",
				r.in.path, Hand(hand), r.grip, most, r.closes, most*DefaultGripCloses))
		case counts.MostTrigger >= r.closes && !r.format.Own && r.tally.gripIsGuessed:
			sentences = append(sentences, fmt.Sprintf("%s: %s: the grip is never squeezed, but the trigger is: try --grip trigger", r.in.path, Hand(hand)))
		}
	}
	return sentences
}

// intervals finds the median time between frames in flat memory, by counting
// them in bins that are a thousandth of their value wide.
type intervals struct {
	bins  map[uint64]bin
	total int

	latest uint64 // the key of a bin that is counted outside the map, as most intervals repeat
	open   bin
}

type bin struct {
	count int
	sum   float64
}

func (h *intervals) add(seconds float64) {
	const droppedBits = 42 // of a float64's 52 of fraction
	if key := math.Float64bits(seconds) >> droppedBits; key != h.latest {
		h.store()
		h.latest, h.open = key, h.bins[key]
	}
	h.open = bin{h.open.count + 1, h.open.sum + seconds}
	h.total++
}

func (h *intervals) store() {
	if h.bins == nil {
		h.bins = map[uint64]bin{}
	}
	if h.open.count > 0 {
		h.bins[h.latest] = h.open
	}
}

// rate returns the frames a second of the median interval, or 0 if there is none.
func (h *intervals) rate() float64 {
	h.store()
	seen := 0
	for _, key := range slices.Sorted(maps.Keys(h.bins)) {
		b := h.bins[key]
		if seen += b.count; 2*seen >= h.total {
			return float64(b.count) / b.sum
		}
	}
	return 0
}

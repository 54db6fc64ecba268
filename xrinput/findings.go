package xrinput

import (
	"errors"
	"maps"
	"math"
	"slices"
)

// findings is what the stages of one pass have learnt about a log.
type findings struct {
	device   string
	now      float64 // the time of the latest row read, in seconds
	defects  []Defect
	guesses  []string
	warnings []string
}

func (f *findings) note(kind DefectKind, device string, at place, time float64) {
	for i := range f.defects {
		// Each file that is cut off is named.
		if d := &f.defects[i]; d.Kind == kind && d.Device == device && (kind != CutOff || d.File == at.file) {
			d.Count++
			return
		}
	}
	f.defects = append(f.defects, Defect{Kind: kind, Device: device, Count: 1, File: at.file, Line: at.line, Time: time})
}

func (f *findings) guess(sentence string) { f.guesses = append(f.guesses, sentence) }

func (f *findings) warn(at place, sentence string) {
	f.warnings = append(f.warnings, at.fail(errors.New(sentence)).Error())
}

// intervals finds the median time between frames in flat memory, by counting
// them in bins that are a thousandth of their value wide.
type intervals struct {
	bins  map[uint64]bin
	total int
}

type bin struct {
	count int
	sum   float64
}

func (h *intervals) add(seconds float64) {
	const droppedBits = 42 // of a float64's 52 of fraction
	if h.bins == nil {
		h.bins = map[uint64]bin{}
	}
	key := math.Float64bits(seconds) >> droppedBits
	b := h.bins[key]
	h.bins[key] = bin{b.count + 1, b.sum + seconds}
	h.total++
}

// rate returns the frames a second of the median interval, or 0 if there is none.
func (h *intervals) rate() float64 {
	seen := 0
	for _, key := range slices.Sorted(maps.Keys(h.bins)) {
		b := h.bins[key]
		if seen += b.count; 2*seen >= h.total {
			return float64(b.count) / b.sum
		}
	}
	return 0
}

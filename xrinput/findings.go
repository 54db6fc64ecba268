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
	watch    func(Defect)
	defects  []Defect
	guesses  []string
	warnings []string
}

func (f *findings) note(kind DefectKind, device string, at place, time float64) {
	found := Defect{Kind: kind, Device: device, Count: 1, File: at.file, Line: at.line, Time: time}
	if f.watch != nil {
		f.watch(found)
	}
	for i := range f.defects {
		// Each file that is cut off is named.
		if d := &f.defects[i]; d.Kind == kind && d.Device == device && (kind != CutOff || d.File == at.file) {
			d.Count++
			return
		}
	}
	f.defects = append(f.defects, found)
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

// Package history keeps the last rows of one body or player, as the bases of deltas and for interpolation.
package history

import "github.com/heftsim/heft/replica/internal/wire"

// Entry is a row as of a snapshot.
type Entry struct {
	Snapshot uint32
	// The change from the entry before took place between the steps From and Step.
	From, Step uint64
	Row        wire.Row
}

// History keeps enough entries for any base that a packet may name. The zero value is empty.
type History struct {
	entries []Entry
	newest  int
}

// Add adds an entry that is newer than the rest.
func (h *History) Add(e *Entry) {
	if len(h.entries) <= wire.MaxAge {
		h.entries, h.newest = append(h.entries, *e), len(h.entries)
		return
	}
	h.newest = (h.newest + 1) % len(h.entries)
	h.entries[h.newest] = *e
}

// Note adds a row unless it is the same as the newest.
func (h *History) Note(snapshot uint32, row *wire.Row) {
	if newest := h.Newest(); newest == nil || newest.Row != *row {
		h.Add(&Entry{Snapshot: snapshot, Row: *row})
	}
}

// Newest returns the last entry, or nil.
func (h *History) Newest() *Entry { return h.back(0) }

func (h *History) back(age int) *Entry {
	if age >= len(h.entries) {
		return nil
	}
	if age > h.newest {
		age -= len(h.entries)
	}
	return &h.entries[h.newest-age]
}

// AsOf returns the last entry up to a snapshot, or nil.
func (h *History) AsOf(snapshot uint32) *Entry {
	for age := 0; ; age++ {
		if e := h.back(age); e == nil || e.Snapshot <= snapshot {
			return e
		}
	}
}

// Around returns the entries before and after a step, which may be fractional, and the fraction of the way between
// them. It does not go back past a change of generation. Where nothing changes, the two entries are the same. The
// history must not be empty.
func (h *History) Around(step float64) (before, after *Entry, part float64) {
	after = h.Newest()
	for age := 1; step < float64(after.Step); age++ {
		before = h.back(age)
		if before == nil || before.Row[wire.Generation] != after.Row[wire.Generation] {
			break
		}
		if from := float64(after.From); step >= from {
			return before, after, (step - from) / (float64(after.Step) - from)
		}
		after = before
	}
	return after, after, 0
}

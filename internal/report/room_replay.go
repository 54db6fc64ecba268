package report

import (
	"fmt"
	"io"
	"slices"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/scenarios"
)

const (
	// partEvents is how many events make a part of a report, which is some thousands of holds.
	partEvents = 20_000
	// longestFlight is how many seconds a throw that has not landed is held back for the next part.
	longestFlight = 60
)

// RoomReplay writes the report of a room's recording, of any length, in bounded memory. A short
// one is reported as [Replay] does. A long one is reported in parts, each with its own tables and summary.
type RoomReplay struct {
	w       io.Writer
	events  []scenarios.Event // of this part, and only those that the report reads
	carried int               // how many of them are of holds that began in an earlier part
	players []string          // the first two, which decide whether the table names players

	parts, holds, throws int // so far
	from                 float64
}

// NewRoomReplay starts a report.
func NewRoomReplay(w io.Writer) *RoomReplay { return &RoomReplay{w: w} }

// reported are the types of event that the report reads, beside those of [describeMechanicEvent].
var reported = []event.Type{
	event.ObjectPickedUp, event.GripEnded, event.ObjectThrown, event.ObjectDropped, event.ObjectLanded,
	event.PropInteracted, event.InteractionRefused,
}

// Add takes the replay's next event.
func (r *RoomReplay) Add(e scenarios.Event) {
	if e.Player != "" && len(r.players) < 2 && !slices.Contains(r.players, e.Player) {
		r.players = append(r.players, e.Player)
	} else if !slices.Contains(reported, e.Type) && describeMechanicEvent(&e) == "" {
		return
	}
	r.events = append(r.events, e)
	if len(r.events)-r.carried < partEvents {
		return
	}
	ended, open := splitHolds(holdsOf(r.events), e.Time)
	r.writePart(ended, e.Time)
	r.events = eventsOf(open)
	r.carried = len(r.events)
}

// AddRefusal takes the place of Add where only [Refusals] reads the events. It keeps one for each body and reason.
func (r *RoomReplay) AddRefusal(e scenarios.Event) {
	isSame := func(kept scenarios.Event) bool { return kept.Body == e.Body && kept.Reason == e.Reason }
	if e.Type == event.InteractionRefused && len(r.events) < partEvents && !slices.ContainsFunc(r.events, isSame) {
		r.events = append(r.events, e)
	}
}

// Rest returns the events of a short recording, for the caller to report. Of a long one, it writes the last part.
func (r *RoomReplay) Rest(end float64) []scenarios.Event {
	if r.parts == 0 {
		return r.events
	}
	r.writePart(holdsOf(r.events), end)
	return nil
}

// Finish writes the rest of the report. The result has no events of its own.
func (r *RoomReplay) Finish(result *scenarios.Result) {
	whole := *result
	whole.Events = r.Rest(result.Time)
	if r.parts == 0 {
		Replay(r.w, &whole)
		return
	}
	writeRoomHeading(r.w, result)
	line(r.w, "In all %d parts: %s, %s.", r.parts, count(r.holds, "hold"), count(r.throws, "throw"))
	writeRoomVerdict(r.w, result)
}

func (r *RoomReplay) writePart(holds []*hold, until float64) {
	r.parts++
	line(r.w, "Part %d, from %.2f s to %.2f s", r.parts, r.from, until)
	fmt.Fprintln(r.w)
	r.from = until
	r.holds += len(holds)
	rows := make([][]string, len(holds))
	for i, h := range holds {
		rows[i] = h.row(until, len(r.players) > 1)
		if h.isThrow() {
			r.throws++
		}
	}
	if len(rows) > 0 {
		table(r.w, holdColumns, rows)
		fmt.Fprintln(r.w)
	}
	own := r.events[r.carried:]
	summarise(r.w, holds, own)
	fmt.Fprintln(r.w)
	if writeActions(r.w, &scenarios.Result{Events: own}) {
		fmt.Fprintln(r.w)
	}
	if writeMechanicEvents(r.w, own) {
		fmt.Fprintln(r.w)
	}
}

// splitHolds sets apart the holds whose rows may yet change: the last of each body, if it is still held or in flight.
func splitHolds(holds []*hold, now float64) (ended, open []*hold) {
	latest := map[string]*hold{}
	for _, h := range holds {
		if other := latest[h.pickedUp.Body]; other == nil || other.pickedUp.Time <= h.pickedUp.Time {
			latest[h.pickedUp.Body] = h
		}
	}
	for _, h := range holds {
		isFlying := h.freed != nil && (h.isThrow() || h.freed.Type == event.Shot) &&
			h.landed == nil && !h.isTakenInFlight && now-h.freed.Time < longestFlight
		if latest[h.pickedUp.Body] == h && (h.freed == nil || isFlying) && len(open) < partEvents {
			open = append(open, h)
		} else {
			ended = append(ended, h)
		}
	}
	return ended, open
}

// eventsOf returns events of which [holdsOf] makes the same holds again.
func eventsOf(holds []*hold) (events []scenarios.Event) {
	for _, h := range holds {
		events = append(events, *h.pickedUp, scenarios.Event{Type: event.GripEnded, Body: h.pickedUp.Body, Reason: h.reason})
		if h.freed != nil {
			events = append(events, *h.freed)
		}
	}
	return events
}

package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/scenarios"
)

// Replay writes what was played, a row for each hold, and a summary.
func Replay(w io.Writer, result *scenarios.Result) {
	closings := 0
	for _, log := range result.Logs {
		line(w, "%s: %s log, %s", log.File, log.Format, Extent(log.Report))
		closings += log.Left.Grips + log.Right.Grips
	}
	if result.Room != nil {
		writeRoomHeading(w, result)
	} else {
		line(w, "scene %s: %s, %.2f s", result.Name, count(int(result.Steps), "step"), result.Time)
	}
	fmt.Fprintln(w)
	switch {
	case writeHolds(w, result):
	case result.Room != nil:
		line(w, "Nothing was picked up.")
	case closings == 0:
		line(w, "Nothing was picked up: no hand closed. --grip chooses what closes a hand.")
	default:
		line(w, "Nothing was picked up: a hand closed %s, with nothing to take. --align and --floor place a log in a scene.", count(closings, "time"))
	}
	if slices.ContainsFunc(result.Events, func(e scenarios.Event) bool { return e.Type == event.PropInteracted }) {
		fmt.Fprintln(w)
		writeActions(w, result)
	}
	if slices.ContainsFunc(result.Events, func(e scenarios.Event) bool { return describeMechanicEvent(&e) != "" }) {
		fmt.Fprintln(w)
		writeMechanicEvents(w, result.Events)
	}
	if result.Room != nil {
		writeRoomVerdict(w, result)
	} else if len(result.Checks) > 0 {
		Run(w, result, false)
	}
}

// writeHolds writes the table and its summary, and reports whether there was any hold.
func writeHolds(w io.Writer, result *scenarios.Result) bool {
	holds := holdsOf(result.Events)
	if len(holds) == 0 {
		return false
	}
	severalPlayers := len(result.Logs) > 1 || slices.ContainsFunc(result.Events, func(e scenarios.Event) bool {
		return e.Player != "" && e.Player != holds[0].pickedUp.Player
	})
	rows := make([][]string, len(holds))
	for i, h := range holds {
		rows[i] = h.row(result.Time, severalPlayers)
	}
	table(w, holdColumns, rows)
	fmt.Fprintln(w)
	summarise(w, holds, result.Events)
	return true
}

func summarise(w io.Writer, holds []*hold, events []scenarios.Event) {
	var throws, landings []*hold
	var dropped, forced, shot, inserted, refused int
	for _, h := range holds {
		switch {
		case h.isThrow():
			throws = append(throws, h)
		case h.freed != nil && h.freed.Type == event.Shot:
			shot++
		case h.freed != nil && h.freed.Type == event.PropInteracted:
			inserted++
		case h.freed != nil && *h.freed.Forced:
			forced++
		case h.freed != nil:
			dropped++
		}
		if h.landed != nil {
			landings = append(landings, h)
		}
	}
	for _, e := range events {
		if e.Type == event.InteractionRefused {
			refused++
		}
	}
	parts := []string{count(len(throws), "throw"), count(dropped, "drop")}
	if shot > 0 {
		parts = append(parts, count(shot, "shot"))
	}
	if inserted > 0 {
		parts = append(parts, fmt.Sprint(inserted, " inserted"))
	}
	if forced > 0 {
		parts = append(parts, fmt.Sprint(forced, " cut short"))
	}
	if held := len(holds) - len(throws) - dropped - forced - shot - inserted; held > 0 {
		parts = append(parts, fmt.Sprint(held, " still held"))
	}
	line(w, "%s: %s.", count(len(holds), "hold"), strings.Join(parts, ", "))
	if refused > 0 {
		line(w, "%s refused.", count(refused, "request"))
	}
	spread(w, "Speed", "m/s", "fastest", throws, func(h *hold) float64 { return *h.freed.Speed })
	spread(w, "Distance", "m", "longest", landings, func(h *hold) float64 { return *h.landed.Distance })
}

// spread writes the median and the greatest of a measure, if there are several.
func spread(w io.Writer, title, unit, superlative string, holds []*hold, measure func(*hold) float64) {
	n := len(holds)
	if n < 2 {
		return
	}
	holds = slices.SortedStableFunc(slices.Values(holds), func(a, b *hold) int { return cmp.Compare(measure(a), measure(b)) })
	median, top := (measure(holds[(n-1)/2])+measure(holds[n/2]))/2, holds[n-1]
	line(w, "%s: median %.2f %s; %s %.2f %s, at %.2f s.", title, median, unit, superlative, measure(top), unit, top.freed.Time)
}

package lab

import (
	"math"
	"slices"
	"strings"

	"github.com/heftsim/heft/internal/lab/trials"
	"github.com/heftsim/heft/xrinput"
)

// cues opens hands at the times that a trials table gives.
type cues struct {
	waiting []*trials.Row // whose time has not come
	trial   string
	current []*trials.Row // those of them that are about that trial
	started bool
}

func newCues(rows []*trials.Row) cues {
	return cues{waiting: slices.DeleteFunc(slices.Clone(rows), func(row *trials.Row) bool { return row.Release == nil })}
}

// isAbout reports whether a row is about a trial of its log, which is "" if the log has none.
func isAbout(row *trials.Row, trial string) bool {
	if row.Trial == "" || trial == "" {
		return row.Trial == "" || row.File != ""
	}
	return strings.EqualFold(strings.TrimLeft(row.Trial, "0"), strings.TrimLeft(trial, "0"))
}

// clockOf returns a beat's time as a row counts it.
func clockOf(row *trials.Row, b *beat) float64 {
	switch {
	case row.Stamped:
		return b.timestamp
	case row.Trial != "":
		return b.inTrial
	}
	return b.Time
}

// mark looks at the newest beat, and gives each cue that is due to the nearest one. Beats before first have been played.
func (c *cues) mark(beats []beat, first int) {
	last := len(beats) - 1
	if trial := beats[last].trial; !c.started || trial != c.trial {
		c.started, c.trial = true, trial
		c.current = slices.DeleteFunc(slices.Clone(c.waiting), func(row *trials.Row) bool { return !isAbout(row, trial) })
	}
	c.current = slices.DeleteFunc(c.current, func(row *trials.Row) bool {
		from, to, wanted := clockOf(row, &beats[max(last-1, 0)]), clockOf(row, &beats[last]), *row.Release
		if !(from < to && from < wanted && wanted <= to+(to-from)/2) { // so a log that ends at its release may round that up
			return false
		}
		at := last
		if math.Abs(wanted-from) < math.Abs(wanted-to) && last > first {
			at--
		}
		cue(beats[:at+1], first, row)
		c.waiting = slices.DeleteFunc(c.waiting, func(other *trials.Row) bool { return other == row })
		return true
	})
}

// cue opens a hand at the last beat, and keeps it closed for a while before.
func cue(beats []beat, first int, row *trials.Row) {
	const lead = 0.5 // s
	last := &beats[len(beats)-1]
	hand := throwingHand(beats, row.Hand)
	last.cue[hand], last.closed[hand] = row, false
	for i := len(beats) - 2; i >= first && beats[i].Time >= last.Time-lead && beats[i].cue[hand] == nil; i-- {
		if beats[i].Event == xrinput.Recenter { // after which a grip must open before it takes anything
			beats[i].Hands[hand].Grip = 0
			return
		}
		beats[i].closed[hand] = true
	}
}

// throwingHand returns the named hand, or else the one that has lately moved further.
func throwingHand(beats []beat, name string) xrinput.Hand {
	const lately = 0.1 // s
	var ways [2]float64
	for i := len(beats) - 1; i > 0 && beats[i].Time > beats[len(beats)-1].Time-lately; i-- {
		for hand := range ways {
			if from, to := &beats[i-1].Hands[hand], &beats[i].Hands[hand]; from.Tracked && to.Tracked && !to.Jumped {
				ways[hand] += from.Pose.Position.Dist(to.Pose.Position)
			}
		}
	}
	if name == xrinput.Left.String() || name == "" && ways[xrinput.Left] > ways[xrinput.Right] {
		return xrinput.Left
	}
	return xrinput.Right
}

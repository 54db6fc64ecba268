package lab

import (
	"math"
	"slices"

	"github.com/heftsim/heft/internal/lab/trials"
	"github.com/heftsim/heft/xrinput"
)

// releaseMarker opens hands at the times that a trials table gives.
type releaseMarker struct {
	pending []*trials.Row // the rows whose release has not been reached
	trial   string
	current []*trials.Row // the pending rows that are about that trial
	started bool
}

func newReleaseMarker(rows []*trials.Row) releaseMarker {
	return releaseMarker{pending: slices.DeleteFunc(slices.Clone(rows), func(row *trials.Row) bool { return row.Release == nil })}
}

// isAbout reports whether a row is about a trial of its log. The trial is "" if the log has none.
func isAbout(row *trials.Row, trial string) bool {
	if row.Trial == "" || trial == "" {
		return row.Trial == "" || row.File != ""
	}
	return trials.Key(row.Trial) == trials.Key(trial)
}

// timeFor returns a frame's time on the clock that a row's release is given in.
func timeFor(row *trials.Row, f *logFrame) float64 {
	switch {
	case row.OnLogClock:
		return f.timestamp
	case row.Trial != "":
		return f.timeInTrial
	}
	return f.Time
}

// mark looks at the newest frame, and marks each release that is now due in the frame nearest to it.
// The frames before the index first have been played, and cannot be changed.
func (m *releaseMarker) mark(frames []logFrame, first int) {
	last := len(frames) - 1
	if trial := frames[last].trial; !m.started || trial != m.trial {
		m.started, m.trial = true, trial
		m.current = slices.DeleteFunc(slices.Clone(m.pending), func(row *trials.Row) bool { return !isAbout(row, trial) })
	}
	m.current = slices.DeleteFunc(m.current, func(row *trials.Row) bool {
		from, to := timeFor(row, &frames[max(last-1, 0)]), timeFor(row, &frames[last])
		release := *row.Release
		// Half a frame is allowed past the newest one, for a log that ends at its release and a table that rounds up.
		// The pause before a trial is no frame.
		halfFrame := (to - from) / 2
		if frames[max(last-1, 0)].trial != frames[last].trial {
			halfFrame = 0
		}
		if !(from < to && from < release && release <= to+halfFrame) {
			return false
		}
		nearest := last
		if math.Abs(release-from) < math.Abs(release-to) && last > first {
			nearest--
		}
		markRelease(frames[:nearest+1], first, row)
		m.pending = slices.DeleteFunc(m.pending, func(other *trials.Row) bool { return other == row })
		return true
	})
}

// markRelease opens a hand in the last frame, and keeps it closed for a while before.
func markRelease(frames []logFrame, first int, row *trials.Row) {
	const held = 0.5 // s
	last := &frames[len(frames)-1]
	hand := throwingHand(frames, row.Hand)
	last.release[hand], last.closed[hand] = row, false
	for i := len(frames) - 2; i >= first && frames[i].Time >= last.Time-held && frames[i].release[hand] == nil; i-- {
		if frames[i].Event == xrinput.Recenter { // After a recenter, a grip must open before it can take anything.
			frames[i].Hands[hand].Grip = 0
			return
		}
		frames[i].closed[hand] = true
	}
}

// throwingHand returns the named hand, or else the one that has moved further in the last frames.
func throwingHand(frames []logFrame, name string) xrinput.Hand {
	const span = 0.1 // s
	var distances [2]float64
	for i := len(frames) - 1; i > 0 && frames[i].Time > frames[len(frames)-1].Time-span; i-- {
		for hand := range distances {
			if from, to := &frames[i-1].Hands[hand], &frames[i].Hands[hand]; from.Tracked && to.Tracked && !to.Jumped {
				distances[hand] += from.Pose.Position.Dist(to.Pose.Position)
			}
		}
	}
	if name == xrinput.Left.String() || name == "" && distances[xrinput.Left] > distances[xrinput.Right] {
		return xrinput.Left
	}
	return xrinput.Right
}

package clean

import (
	"cmp"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/row"
	"github.com/heftsim/heft/xrinput/internal/units"
)

// How swings are found in a log that has no buttons.
const (
	swingSpeed = 3.0     // m/s: by default, the fastest move of a swing is over this
	gentlest   = 0.5     // m/s: the same for the best swing of a trial
	swingEnds  = 2.0 / 3 // a swing lasts until the hand is slower than this part of that
	swingTime  = 0.03    // seconds that it must last; less is a twitch of the tracker

	// A tracker often flings a pose away as it loses it. So a swing that ends in
	// a loss must have lasted this many seconds.
	flingTime = 0.06

	// A move is a wind-up or follow-through, and no swing of its own, if it is
	// within swingApart of a faster one, or within windUpTime of one that is
	// windUpRatio times as fast.
	swingApart  = 0.25
	windUpTime  = 0.75
	windUpRatio = 1.5

	longestTrial = 30 // seconds: a longer trial is a block of throws, and all its swings count

	closeLead  = 0.5  // seconds ahead of the fastest move that the hand closes
	closeDelay = 0.15 // seconds for which a hand stays open, so that what it threw gets clear
)

// Releases says how a log without buttons opens and closes its hands.
type Releases struct {
	// Marked says that the log marks the row of each release. Otherwise a hand opens at the peak of each swing.
	Marked bool

	// Speed is what a swing must pass, in m/s. If it is 0, a trial has only its best swing,
	// and a log without trials has all that pass 3 m/s.
	Speed float64

	// IsTrial makes a log without trials count as one.
	IsTrial bool
}

func (r Releases) addStages(rows *Queue, human bool) *Queue {
	if human && !r.Marked {
		twitches := &twitchFinder{}
		twitches.rows = rows.then(twitches.mark)
		rows = twitches.rows
	}
	finder := &peakFinder{Releases: r, byTrial: r.Speed == 0}
	finder.Speed = cmp.Or(r.Speed, swingSpeed)
	finder.rows = rows.then(finder.mark)
	grips := &peakGrips{}
	grips.rows = finder.rows.then(grips.press)
	return grips.rows
}

// moveSpeed returns a hand's speed from one row to the next, or 0 if that step is not motion.
func moveSpeed(from, to *row.Row, hand int) float64 {
	a, b := &from.Devices[hand], &to.Devices[hand]
	if !a.Tracked || !b.Tracked || b.Jumped {
		return 0
	}
	return a.Pose.Position.Dist(b.Pose.Position) / (to.Time - from.Time)
}

// peakFinder is the stage that sets Opens in the row that ends each swing's fastest move.
type peakFinder struct {
	Releases
	byTrial bool
	rows    *Queue

	previous float64 // the time of the row before
	trial    string  // the trial of the row before
	hasBest  bool    // that trial's best swing has been marked, so no other is sought
	hands    [row.HandCount]swing
}

// swing is what is known of one hand's current swing.
type swing struct {
	tracked  bool      // the hand was tracked in the row before
	position geom.Vec3 // and this is where

	lasted              float64 // seconds so far
	peaked              bool    // the swing has had its peak
	peakTime, peakSpeed float64 // of the latest peak
}

func (p *peakFinder) mark(r *row.Row) {
	if r.Trial != p.trial || r.Time == 0 {
		p.trial = r.Trial
		p.hasBest = p.byTrial && !p.Marked && (r.Trial != "" || p.IsTrial) && p.markBestSwing(r)
	}
	var speeds [row.HandCount]float64
	for hand := range p.hands {
		s, d := &p.hands[hand], &r.Devices[hand]
		if s.tracked && d.Tracked && !d.Jumped {
			speeds[hand] = s.position.Dist(d.Pose.Position) / (r.Time - p.previous)
		}
		s.tracked, s.position = d.Tracked, d.Pose.Position
		if !p.Marked && !p.hasBest {
			d.Opens = p.isPeak(r, hand, speeds[hand])
		}
	}
	if p.Marked && r.FasterOpens {
		faster := row.Right
		if !r.Devices[row.Right].Tracked || speeds[row.Left] > speeds[row.Right] {
			faster = row.Left
		}
		r.Devices[faster].Opens = true
	}
	p.previous = r.Time
}

// markBestSwing marks the peak of the best swing of the trial that starts at a row, in either hand. One move may only
// seem fast by an uneven clock, so each is judged with those beside it. It reports false, and marks nothing, if the trial is too long to be one throw.
func (p *peakFinder) markBestSwing(first *row.Row) bool {
	count := 1
	for next := p.rows.peek(count); next != nil && next.Trial == first.Trial; next = p.rows.peek(count) {
		if count++; count == maxLookahead || next.Time-first.Time > longestTrial {
			return false
		}
	}
	speedInto := func(n, hand int) float64 {
		if n < 1 || n >= count {
			return 0
		}
		return moveSpeed(p.rows.peek(n-1), p.rows.peek(n), hand)
	}
	pace := func(n, hand int) float64 {
		return (speedInto(n-1, hand) + speedInto(n, hand) + speedInto(n+1, hand)) / 3
	}
	var bestRow, bestHand int
	best := 0.0
	for n := range count {
		for hand := range row.HandCount {
			p.rows.peek(n).Devices[hand].Opens = false
			isPeak := pace(n, hand) > gentlest && pace(n, hand) >= max(pace(n-1, hand), pace(n+1, hand))
			if !isPeak {
				continue
			}
			if worth := pace(n, hand) * forwardness(p.rows.peek(max(0, n-1)), p.rows.peek(n), hand); worth >= best {
				bestRow, bestHand = n, hand
				best = worth
			}
		}
	}
	peak := bestRow
	for n := bestRow - 1; n <= bestRow+1; n++ {
		if speedInto(n, bestHand) >= speedInto(peak, bestHand) {
			peak = n
		}
	}
	if best > 0 {
		p.rows.peek(peak).Devices[bestHand].Opens = true
	}
	return true
}

// forwardness is the part of its speed for which a move counts: all of it, or down to a third as it turns
// against the way that the head faces. A gentle throw is often slower than its wind-up.
func forwardness(from, to *row.Row, hand int) float64 {
	head := &to.Devices[row.Head]
	if !head.Tracked || head.Form == units.NoRotation {
		return 1
	}
	move := to.Devices[hand].Pose.Position.Sub(from.Devices[hand].Pose.Position)
	ahead := head.Pose.Forward()
	ahead.Y = 0
	if move.Dot(ahead) >= 0 {
		return 1
	}
	return 1 + 2*move.Unit().Dot(ahead.Unit())/3
}

func (p *peakFinder) isPeak(r *row.Row, hand int, speed float64) bool {
	s := &p.hands[hand]
	if speed < swingEnds*p.Speed {
		s.lasted, s.peaked = 0, false
		return false
	}
	s.lasted += r.Time - p.previous
	if s.peaked || speed <= p.Speed || !p.isFastest(r, hand, speed) {
		return false
	}
	s.peaked = true
	if isOutdone(speed, s.peakSpeed, r.Time-s.peakTime) || r.Time-s.peakTime < swingApart && s.peakSpeed > 0 {
		return false
	}
	s.peakTime, s.peakSpeed = r.Time, speed
	return true
}

// isOutdone reports whether a move is only the wind-up or the follow-through of a faster one, some seconds apart.
func isOutdone(speed, other, apart float64) bool {
	return apart < swingApart && other > speed || apart < windUpTime && other > windUpRatio*speed
}

// isFastest reports whether a move is the fastest of a true swing, as far as the rows ahead show.
func (p *peakFinder) isFastest(r *row.Row, hand int, speed float64) bool {
	const rounding = 1 - 1e-9 // of equal moves, the last ends the fastest
	lasts, sameSwing := p.hands[hand].lasted, true
	for n, from := 1, r; from.Time-r.Time < windUpTime; n++ {
		to := p.rows.peek(n)
		if to == nil {
			break
		}
		if n == 1 && !to.Devices[hand].Tracked && lasts < flingTime {
			return false
		}
		other := moveSpeed(from, to, hand)
		if sameSwing = sameSwing && other >= swingEnds*p.Speed; sameSwing {
			lasts += to.Time - from.Time
		}
		if sameSwing && other >= speed*rounding || isOutdone(speed, other, to.Time-r.Time) {
			return false
		}
		from = to
	}
	return lasts >= swingTime
}

// peakGrips is the stage that closes each hand ahead of a peak and opens it there.
type peakGrips struct {
	rows      *Queue
	closed    [2]bool
	clearFrom [2]float64 // when each hand may close again
	searched  [2]int     // the number of the first row that may be a peak or a loss
}

func (p *peakGrips) press(r *row.Row) {
	for hand := range p.closed {
		if r.Devices[hand].Opens {
			p.closed[hand], p.clearFrom[hand] = false, r.Time+closeDelay
		} else if !p.closed[hand] {
			p.closed[hand] = p.nearsPeak(r, hand)
		}
		r.Devices[hand].Grip = 0
		if p.closed[hand] {
			r.Devices[hand].Grip = 1
		}
	}
}

// nearsPeak reports whether a peak is soon, with the hand tracked all the way there, and no recenter that would free what it takes.
func (p *peakGrips) nearsPeak(r *row.Row, hand int) bool {
	for n := max(0, p.searched[hand]-p.rows.at); ; n++ {
		p.searched[hand] = p.rows.at + n
		ahead := p.rows.peek(n)
		if ahead == nil || !ahead.Devices[hand].Tracked || ahead.Event == row.Recenter {
			return false
		}
		if n > 1 && (ahead.Time-r.Time > closeLead || r.Time < p.clearFrom[hand]) {
			return false
		}
		if ahead.Devices[hand].Opens {
			return true
		}
	}
}

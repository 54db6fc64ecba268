package xrinput

import "github.com/heftsim/heft/geom"

// How swings are found in a log that has no buttons.
const (
	swingSpeed = 3.0     // m/s: by default, the fastest move of a swing is over this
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

	closeLead  = 0.5  // seconds ahead of the fastest move that the hand closes,
	closeDelay = 0.15 // but not this soon after it opened, so that what it threw is clear
)

// moveSpeed returns a hand's speed from one row to the next, or 0 if that step is not motion.
func moveSpeed(from, to *row, hand int) float64 {
	a, b := &from.Hands[hand], &to.Hands[hand]
	if !a.Tracked || !b.Tracked || b.Jumped {
		return 0
	}
	return a.Pose.Position.Dist(b.Pose.Position) / (to.Time - from.Time)
}

// peakFinder is the stage that marks the row that ends each swing's fastest move.
type peakFinder struct {
	rows     *lookahead
	least    float64 // m/s
	marked   bool    // the log marks its releases, so none are sought
	previous float64 // the time of the row before
	hands    [2]swing
}

type swing struct {
	tracked  bool      // in the row before,
	position geom.Vec3 // and where

	lasted              float64 // seconds of the current swing so far
	speed               float64 // of the move before
	twitchTime          float64 // when its speed last leapt and fell back, or 0
	spent               bool    // it has had its peak
	peakTime, peakSpeed float64 // of the latest peak
}

func (p *peakFinder) mark(r *row) {
	var speeds [2]float64
	for hand := range p.hands {
		s, c := &p.hands[hand], &r.Hands[hand]
		if s.tracked && c.Tracked && !c.Jumped {
			speeds[hand] = s.position.Dist(c.Pose.Position) / (r.Time - p.previous)
		}
		s.tracked, s.position = c.Tracked, c.Pose.Position
		if !p.marked {
			p.noteTwitch(r, hand, speeds[hand])
			if r.peak[hand] = p.isPeak(r, hand, speeds[hand]); r.peak[hand] && s.twitchTime > 0 && r.Time-s.twitchTime < flingTime {
				r.faults[hand] = Twitch
			}
		}
	}
	if p.marked && r.eitherPeak {
		faster := Right
		if !r.Hands[Right].Tracked || speeds[Left] > speeds[Right] {
			faster = Left
		}
		r.peak[faster] = true
	}
	p.previous = r.Time
}

// noteTwitch looks for a move that doubles a hand's speed faster than a muscle can, and is followed by a slower one.
func (p *peakFinder) noteTwitch(r *row, hand int, speed float64) {
	const (
		briskest = 100 // m/s²
		slower   = 0.85
	)
	s := &p.hands[hand]
	if speed > p.least && speed > 2*s.speed && s.speed > 0 && speed-s.speed > briskest*(r.Time-p.previous) {
		if next := p.rows.peek(1); next != nil && moveSpeed(r, next, hand) < slower*speed {
			s.twitchTime = r.Time
		}
	}
	s.speed = speed
}

func (p *peakFinder) isPeak(r *row, hand int, speed float64) bool {
	s := &p.hands[hand]
	if speed < swingEnds*p.least {
		s.lasted, s.spent = 0, false
		return false
	}
	s.lasted += r.Time - p.previous
	if s.spent || speed <= p.least || !p.leads(r, hand, speed) {
		return false
	}
	s.spent = true
	if outdone(speed, s.peakSpeed, r.Time-s.peakTime) || r.Time-s.peakTime < swingApart && s.peakSpeed > 0 {
		return false
	}
	s.peakTime, s.peakSpeed = r.Time, speed
	return true
}

// outdone reports whether a move is no swing because of another, some seconds from it.
func outdone(speed, other, apart float64) bool {
	return apart < swingApart && other > speed || apart < windUpTime && other > windUpRatio*speed
}

// leads reports whether a move is the fastest of a true swing, as far as the rows ahead show.
func (p *peakFinder) leads(r *row, hand int, speed float64) bool {
	const rounding = 1 - 1e-9 // of equal moves, the last ends the fastest
	lasts, sameSwing := p.hands[hand].lasted, true
	for n, from := 1, r; from.Time-r.Time < windUpTime; n++ {
		to := p.rows.peek(n)
		if to == nil {
			break
		}
		if n == 1 && !to.Hands[hand].Tracked && lasts < flingTime {
			return false
		}
		other := moveSpeed(from, to, hand)
		if sameSwing = sameSwing && other >= swingEnds*p.least; sameSwing {
			lasts += to.Time - from.Time
		}
		if sameSwing && other >= speed*rounding || outdone(speed, other, to.Time-r.Time) {
			return false
		}
		from = to
	}
	return lasts >= swingTime
}

// peakGrips is the stage that closes each hand ahead of a peak and opens it there.
type peakGrips struct {
	rows      *lookahead
	closed    [2]bool
	clearFrom [2]float64 // when each hand may close again
	searched  [2]int     // the number of the first row that may be a peak or a loss
}

func newPeakGrips(cleaned *lookahead, least float64, marked bool) *lookahead {
	finder, grips := &peakFinder{least: least, marked: marked}, &peakGrips{}
	finder.rows = cleaned.then(finder.mark)
	grips.rows = finder.rows.then(grips.press)
	return grips.rows
}

func (p *peakGrips) press(r *row) {
	for hand := range p.closed {
		if r.peak[hand] {
			p.closed[hand], p.clearFrom[hand] = false, r.Time+closeDelay
		} else if !p.closed[hand] {
			p.closed[hand] = p.nearsPeak(r, hand)
		}
		r.Hands[hand].Grip = 0
		if p.closed[hand] {
			r.Hands[hand].Grip = 1
		}
	}
}

// nearsPeak reports whether a peak is soon, with the hand tracked all the way there.
func (p *peakGrips) nearsPeak(r *row, hand int) bool {
	for n := max(0, p.searched[hand]-p.rows.at); ; n++ {
		p.searched[hand] = p.rows.at + n
		ahead := p.rows.peek(n)
		if ahead == nil || !ahead.Hands[hand].Tracked {
			return false
		}
		if n > 1 && (ahead.Time-r.Time > closeLead || r.Time < p.clearFrom[hand]) {
			return false
		}
		if ahead.peak[hand] {
			return true
		}
	}
}

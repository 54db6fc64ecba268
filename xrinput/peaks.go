package xrinput

// How swings are found in a log that has no buttons.
const (
	swingSpeed = 3.0  // m/s: the fastest move of a swing is over this
	swingEnds  = 2.0  // m/s: a swing lasts until the hand is slower than this
	swingTime  = 0.03 // seconds that it must last; less is a twitch of the tracker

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
	rows     lookahead
	previous row
	hands    [2]swing
}

type swing struct {
	lasted              float64 // seconds of the current swing so far
	spent               bool    // it has had its peak
	peakTime, peakSpeed float64 // of the latest peak
}

func (p *peakFinder) next(r *row) error {
	if first := p.rows.peek(0); first != nil {
		for hand := range p.hands {
			first.peak[hand] = p.isPeak(first, hand)
		}
		p.previous = *first
	}
	return p.rows.pop(r)
}

func (p *peakFinder) isPeak(r *row, hand int) bool {
	s := &p.hands[hand]
	speed := moveSpeed(&p.previous, r, hand)
	if speed < swingEnds {
		s.lasted, s.spent = 0, false
		return false
	}
	s.lasted += r.Time - p.previous.Time
	if s.spent || speed <= swingSpeed || !p.leads(r, hand, speed) {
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
		if sameSwing = sameSwing && other >= swingEnds; sameSwing {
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
	rows      lookahead
	closed    [2]bool
	clearFrom [2]float64 // when each hand may close again
}

func newPeakGrips(source stage) *peakGrips {
	return &peakGrips{rows: lookahead{source: &peakFinder{rows: lookahead{source: source}}}}
}

func (p *peakGrips) next(r *row) error {
	if first := p.rows.peek(0); first != nil {
		for hand := range p.closed {
			if first.peak[hand] {
				p.closed[hand], p.clearFrom[hand] = false, first.Time+closeDelay
			} else if !p.closed[hand] {
				p.closed[hand] = p.nearsPeak(first, hand)
			}
			first.Hands[hand].Grip = 0
			if p.closed[hand] {
				first.Hands[hand].Grip = 1
			}
		}
	}
	return p.rows.pop(r)
}

// nearsPeak reports whether a peak is soon, with the hand tracked all the way there.
func (p *peakGrips) nearsPeak(r *row, hand int) bool {
	for n := 0; ; n++ {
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

package clean

import "github.com/heftsim/heft/xrinput/internal/row"

// A tracker that corrects a pose takes it from near rest to its top speed within a frame
// or three, and then lets the speed die away. An arm needs longer to build up a swing.
const (
	twitchRise    = 0.045 // seconds from the last calm move to the fastest
	twitchFall    = 0.1   // seconds from then until it is calm again, if the rise took several frames
	twitchLongest = 0.3   // seconds in all, if it leapt in one frame
	calmSpeed     = 1.7   // m/s
)

// twitchFinder is the stage that marks such moves as Jumped, so that none passes for a swing.
type twitchFinder struct {
	rows *Queue
}

// mark looks for a twitch whose last calm move is the one out of this row.
func (t *twitchFinder) mark(*row.Row) {
	for hand := range row.HandCount {
		if end := t.twitchEnd(hand); end > 0 {
			t.rows.peek(2).Devices[hand].Fault = row.Twitch
			for n := 2; n <= end; n++ {
				t.rows.peek(n).Devices[hand].Jumped = true
			}
		}
	}
}

// speedInto returns the speed of the move into the row n ahead, and that row's time. Both are 0 past the last row.
func (t *twitchFinder) speedInto(n, hand int) (speed, time float64) {
	to := t.rows.peek(n)
	if to == nil {
		return 0, 0
	}
	return moveSpeed(t.rows.peek(n-1), to, hand), to.Time
}

// leaps reports whether the move into the row n ahead doubles the speed faster than an arm can, and the next is slower again.
func (t *twitchFinder) leaps(n, hand int) bool {
	before, since := t.speedInto(n-1, hand)
	speed, time := t.speedInto(n, hand)
	after, _ := t.speedInto(n+1, hand)
	return before > 0 && speed > max(leastExcess, 2*before) && speed-before > armAccel*(time-since) && after < 0.85*speed
}

// twitchEnd returns how many rows ahead a twitch has its last fast move, or 0 if none starts here.
func (t *twitchFinder) twitchEnd(hand int) int {
	calm, start := t.speedInto(1, hand)
	first, _ := t.speedInto(2, hand)
	if calm == 0 || calm > calmSpeed || first < 1.5*calm {
		return 0
	}
	leaps := t.leaps(2, hand) || t.leaps(3, hand)
	longest := twitchRise + twitchFall
	if leaps {
		longest = twitchLongest
	}
	top := first
	for n := 3; ; n++ {
		switch speed, time := t.speedInto(n, hand); {
		case time == 0 || time-start > longest:
			return 0
		case time-start <= twitchRise:
			top = max(top, speed)
		case top < leastExcess || !leaps && top < 4*calm || speed > 1.5*top || !leaps && speed > top:
			return 0
		case speed < calmSpeed:
			return n - 1
		}
	}
}

package server

import (
	"math"
	"sync/atomic"
	"time"
)

// maxLag is how far a room may fall behind and still catch up. Past it, catching up
// would only starve the other rooms, so its clock slips instead.
const maxLag = 250 * time.Millisecond

// schedule says when ticks are due. Each time is counted from the start, so that no error adds up.
type schedule struct {
	start time.Time
	rate  float64 // ticks a second
	next  int64
}

// scheduler spreads rooms over a few phases of the tick. The rooms of one phase share a wake-up, which costs a good
// part of a step, and no phase has more than its share of rooms.
type scheduler struct {
	epoch time.Time
	rooms atomic.Int64
}

const phases = 4

// add returns the schedule of a new room, whose first tick is within one tick of now.
func (t *scheduler) add(now time.Time, rate float64) schedule {
	s := schedule{rate: rate}
	s.start = t.epoch.Add(s.span(t.rooms.Add(1)%phases) / phases)
	s.next = int64(math.Ceil(now.Sub(s.start).Seconds() * rate))
	return s
}

// span returns how long some ticks take.
func (s *schedule) span(ticks int64) time.Duration {
	return time.Duration(float64(ticks) / s.rate * float64(time.Second))
}

// due returns when the next tick should begin.
func (s *schedule) due() time.Time { return s.start.Add(s.span(s.next)) }

// done notes that a tick has ended. It was late if the next is due already.
func (s *schedule) done(now time.Time) (late bool, skipped int64) {
	s.next++
	lag := now.Sub(s.due())
	if lag > maxLag {
		skipped = int64(lag.Seconds() * s.rate)
		s.next += skipped
	}
	return lag > 0, skipped
}

package server

import "time"

// maxArrears is how far a room may fall behind and still catch up. Past it, catching up
// would only starve the other rooms, so its clock slips instead.
const maxArrears = 250 * time.Millisecond

// schedule says when ticks are due. Each time is counted from the start, so that no error adds up.
type schedule struct {
	start time.Time
	rate  float64 // ticks a second
	next  int64
}

func (s *schedule) at(tick int64) time.Time {
	return s.start.Add(time.Duration(float64(tick) / s.rate * float64(time.Second)))
}

// due is when the next tick should begin.
func (s *schedule) due() time.Time { return s.at(s.next) }

// done notes that a tick has ended. It was late if the next is due already.
func (s *schedule) done(now time.Time) (late bool, skipped int64) {
	s.next++
	arrears := now.Sub(s.due())
	if arrears > maxArrears {
		skipped = int64(arrears.Seconds() * s.rate)
		s.next += skipped
	}
	return arrears > 0, skipped
}

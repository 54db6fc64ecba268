package plain

import (
	"fmt"
	"time"
)

// Pace notices a client whose frames' times run at another rate than real time. Every
// speed of that client's hands is then wrong by the same factor, and so is every throw.
//
// The rate is measured over stretches. A stall of the network, the burst that follows it or a
// jump of the client's clock spoils one or two, so only several in a row that err alike count.
type Pace struct {
	arrived   time.Time // when the first frame of this stretch came
	frameTime float64   // that frame's own time
	tooFast   int       // stretches in a row that were too fast
	tooSlow   int       // stretches in a row that were too slow
	warned    bool
}

const (
	// A stretch ends after so many seconds of real time, or of the client's time. The second is more than a stall can
	// pile up.
	realStretch, clientStretch = 1, 100
	// paceTolerance is the factor within which a rate is right. Counting frames at 80 Hz as if at 90 is outside it.
	paceTolerance = 1.1
	wrongInARow   = 3
)

// Observe notes the arrival of a message. Once at most, it returns a warning for the client, and otherwise "".
func (p *Pace) Observe(m Message, now time.Time) string {
	if m.frame == nil || p.warned {
		return ""
	}
	if p.arrived.IsZero() {
		p.arrived, p.frameTime = now, m.frame.Time
	}
	elapsed := now.Sub(p.arrived).Seconds()
	counted := m.frame.Time - p.frameTime
	if elapsed < realStretch && counted < clientStretch {
		return ""
	}
	p.arrived, p.frameTime = now, m.frame.Time
	rate := counted / max(elapsed, 1e-6)
	p.tooFast = extend(p.tooFast, rate > paceTolerance)
	p.tooSlow = extend(p.tooSlow, rate < 1/paceTolerance)
	if max(p.tooFast, p.tooSlow) < wrongInARow {
		return ""
	}
	p.warned = true
	advice := "send each frame as it is measured, with that time in seconds"
	if rate > 100 {
		advice = "give it in seconds, not milliseconds"
	}
	return fmt.Sprintf(`your clock runs at the wrong rate, which spoils every throw: "t" rises by %.4g in a second; %s`, rate, advice)
}

// extend returns the length of a streak that goes on, or 0 for one that is broken.
func extend(streak int, goesOn bool) int {
	if goesOn {
		return streak + 1
	}
	return 0
}

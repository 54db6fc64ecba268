package server

import (
	"time"

	"golang.org/x/time/rate"

	"github.com/heftsim/heft/server/internal/link"
)

// maxStall is the longest that a room may keep a member waiting, and so the most of its lateness that is made good.
const maxStall = time.Minute

// burstSeconds is how many seconds' worth may always come at once.
const burstSeconds = 2

// allowance limits a member's rate. Beyond a burst, it lets through whatever may have piled
// up in the network while nothing came, or in the server while that was late.
type allowance struct {
	limiter  *rate.Limiter
	unit     string
	lateness func(now time.Time) time.Duration

	heard   time.Time
	counted time.Duration // of the lateness
	credit  float64
}

func newAllowance(perSecond int, unit string, lateness func(time.Time) time.Duration) *allowance {
	return &allowance{limiter: rate.NewLimiter(rate.Limit(perSecond), burstSeconds*perSecond), unit: unit, lateness: lateness}
}

// take counts n more, and returns a reason if they are too many.
func (a *allowance) take(now time.Time, n int) *link.ClosedError {
	perSecond := float64(a.limiter.Limit())
	if !a.heard.IsZero() {
		a.credit = max(a.credit, (min(now.Sub(a.heard), maxStall).Seconds()-burstSeconds)*perSecond)
	}
	if a.heard = now; a.limiter.AllowN(now, n) {
		return nil
	}
	if late := a.lateness(now); late > a.counted {
		a.credit, a.counted = min(a.credit+(late-a.counted).Seconds()*perSecond, maxStall.Seconds()*perSecond), late
	}
	if a.credit -= float64(n); a.credit < 0 {
		return link.Closing(link.TooFast, "over %.0f %s a second", perSecond, a.unit)
	}
	return nil
}

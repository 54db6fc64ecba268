package server

import (
	"time"

	"golang.org/x/time/rate"

	"github.com/heftsim/heft/server/internal/link"
)

// maxStall is the longest that a room may keep a client waiting, and so the most of a stall that a rate limit makes up
// for.
const maxStall = time.Minute

// burstSeconds is how many seconds' worth of messages may always come at once.
const burstSeconds = 2

// rateLimit limits the rate of a client's messages or bytes. Beyond the usual burst, it lets through what may have
// piled up through no fault of the client: in the network while nothing arrived, or in the server while the room was
// late.
type rateLimit struct {
	limiter  *rate.Limiter
	unit     string
	lateness func(now time.Time) time.Duration

	heard   time.Time     // when something last arrived
	counted time.Duration // how much of the room's lateness has been turned into credit
	credit  float64       // how many more may come beyond the limit
}

func newRateLimit(perSecond int, unit string, lateness func(time.Time) time.Duration) *rateLimit {
	return &rateLimit{limiter: rate.NewLimiter(rate.Limit(perSecond), burstSeconds*perSecond), unit: unit, lateness: lateness}
}

// take counts n more, and returns a reason if they are too many.
func (a *rateLimit) take(now time.Time, n int) *link.ClosedError {
	perSecond := float64(a.limiter.Limit())
	if !a.heard.IsZero() {
		a.credit = max(a.credit, (min(now.Sub(a.heard), maxStall).Seconds()-burstSeconds)*perSecond)
	}
	a.heard = now
	if a.limiter.AllowN(now, n) {
		return nil
	}
	if late := a.lateness(now); late > a.counted {
		a.credit = min(a.credit+(late-a.counted).Seconds()*perSecond, maxStall.Seconds()*perSecond)
		a.counted = late
	}
	a.credit -= float64(n)
	if a.credit < 0 {
		return link.Closing(link.TooFast, "over %.0f %s a second", perSecond, a.unit)
	}
	return nil
}

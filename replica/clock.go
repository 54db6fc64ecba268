package replica

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// isTime reports whether a number can be a time on a client's clock, to a fraction of a millisecond.
func isTime(seconds float64) bool { return math.Abs(seconds) <= 1e11 }

// clock takes a client's times onto the Sim's clock, by an offset that changes so
// slowly that the intervals between samples, and so their velocities, are kept.
type clock struct {
	known    bool
	offset   float64
	lag      float64 // the Sim's time less the client's, as packets arrive
	newest   float64 // of the client's times
	odd      bool    // the lag is far from its mean
	oddSince float64
}

// observe notes that something sent at a time of the client's has arrived.
func (c *clock) observe(sent, now, buffer float64) {
	const (
		near     = 0.25 // s
		patience = 1    // s for which the lag must be far off, before the clock is set afresh
		weight   = 0.05
	)
	if c.known && sent <= c.newest {
		return
	}
	switch lag := now - sent; {
	case c.known && math.Abs(lag-c.lag) <= near:
		c.lag, c.odd = geom.Lerp(c.lag, lag, weight), false
	case !c.known || c.odd && now-c.oddSince >= patience:
		*c = clock{known: true, offset: lag + buffer, lag: lag}
	case !c.odd:
		c.odd, c.oddSince = true, now
	}
	c.newest = sent
}

// slew lets the offset follow the lag for so many seconds.
func (c *clock) slew(seconds, buffer float64, holding bool) {
	const (
		tolerance   = 0.01        // s
		free, tight = 0.02, 0.002 // s a second: the part by which a velocity is then off
	)
	rate := free
	if holding {
		rate = tight
	}
	if off := c.lag + buffer - c.offset; c.known && math.Abs(off) > tolerance {
		c.offset += math.Copysign(geom.Mul(rate, seconds), off)
	}
}

// bucket limits a rate. It starts full, with two seconds' worth.
type bucket struct{ spent, at float64 }

func (b *bucket) take(now, rate float64) bool {
	b.spent, b.at = max(0, b.spent-geom.Mul(now-b.at, rate)), now
	if b.spent+1 > max(geom.Mul(2, rate), 1) {
		return false
	}
	b.spent++
	return true
}

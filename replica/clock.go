package replica

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// isTime reports whether a number can be a time on a client's clock, to a fraction of a millisecond.
func isTime(seconds float64) bool { return math.Abs(seconds) <= 1e11 }

// clock takes a client's times onto the Sim's clock, by an offset.
type clock struct {
	known             bool
	offset            float64
	drift, driftsFrom float64 // s a second; and since which of the client's times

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

// onto returns a client's time on the Sim's clock.
func (c *clock) onto(time float64) float64 { return time + c.offsetAt(time) }

func (c *clock) offsetAt(time float64) float64 {
	const longest = 0.1 // s between two items that count
	return c.offset + geom.Mul(c.drift, geom.Clamp(time-c.driftsFrom, 0, longest))
}

// pass notes that an item has been played. From there the offset drifts after the lag. While
// the player holds something, intervals are kept for the throw: it only creeps, and only if it is far off.
func (c *clock) pass(time, buffer float64, holding bool) {
	const (
		near, far          = 0.01, 0.05 // s
		creep, slow, quick = 0.002, 0.008, 0.05
	)
	c.offset, c.driftsFrom = c.offsetAt(time), time
	switch off := c.lag + buffer - c.offset; {
	case math.Abs(off) <= near || holding && math.Abs(off) <= far:
		c.drift = 0
	case holding:
		c.drift = math.Copysign(creep, off)
	case math.Abs(off) <= far:
		c.drift = math.Copysign(slow, off)
	default:
		c.drift = math.Copysign(quick, off)
	}
}

// bucket limits a rate. It starts full, with two seconds' worth.
type bucket struct{ spent, at float64 }

// hasRoom reports whether one more is within the limit.
func (b *bucket) hasRoom(now, rate float64) bool {
	b.spent, b.at = max(0, b.spent-geom.Mul(now-b.at, rate)), now
	return b.spent+1 <= max(geom.Mul(2, rate), 1)
}

func (b *bucket) take(now, rate float64) bool {
	allowed := b.hasRoom(now, rate)
	if allowed {
		b.spent++
	}
	return allowed
}

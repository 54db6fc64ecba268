package replica

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// isTime reports whether a number can be a time on a client's clock, to a fraction of a millisecond.
func isTime(seconds float64) bool { return math.Abs(seconds) <= 1e11 }

// clockSync converts a client's times to the Sim's, by an offset that follows the link's delay.
type clockSync struct {
	known      bool
	offset     float64
	drift      float64 // how fast the offset is changing, in seconds a second
	driftsFrom float64 // the client's time at which that began

	lag          float64 // the running mean of the Sim's time less the client's, as packets arrive
	newest       float64 // the latest of the client's times
	isOutlier    bool    // The lag has been far from its mean since outlierSince.
	outlierSince float64
}

// observe notes that a packet has arrived, which the client sent at a time on its own clock.
func (c *clockSync) observe(sent, now, buffer float64) {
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
		c.lag = geom.Lerp(c.lag, lag, weight)
		c.isOutlier = false
	case !c.known || c.isOutlier && now-c.outlierSince >= patience:
		*c = clockSync{known: true, offset: lag + buffer, lag: lag}
	case !c.isOutlier:
		c.isOutlier = true
		c.outlierSince = now
	}
	c.newest = sent
}

// toSimTime converts a time on the client's clock to the Sim's.
func (c *clockSync) toSimTime(time float64) float64 { return time + c.offsetAt(time) }

func (c *clockSync) offsetAt(time float64) float64 {
	const longest = 0.1 // s; the offset drifts for no longer than this between two items
	return c.offset + geom.Mul(c.drift, geom.Clamp(time-c.driftsFrom, 0, longest))
}

// notePlayed notes that an item has been played, and sets how the offset drifts towards the lag from there. A drift changes
// the intervals between frames, and so a throw's speed. While the player holds something, the offset therefore only
// creeps, and only if it is far off.
func (c *clockSync) notePlayed(time, buffer float64, holding bool) {
	const (
		near, far = 0.01, 0.05 // s
		// These are rates of drift, in seconds a second.
		creep = 0.002
		slow  = 0.008
		quick = 0.05
	)
	c.offset = c.offsetAt(time)
	c.driftsFrom = time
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

// tokenBucket limits a rate. It starts full, with two seconds' worth.
type tokenBucket struct{ spent, at float64 }

// hasRoom reports whether one more is within the limit.
func (b *tokenBucket) hasRoom(now, rate float64) bool {
	b.spent = max(0, b.spent-geom.Mul(now-b.at, rate))
	b.at = now
	return b.spent+1 <= max(geom.Mul(2, rate), 1)
}

// take counts one more if it is within the limit, and reports whether it was.
func (b *tokenBucket) take(now, rate float64) bool {
	allowed := b.hasRoom(now, rate)
	if allowed {
		b.spent++
	}
	return allowed
}

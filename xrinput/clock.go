package xrinput

import (
	"cmp"
	"fmt"
)

// Steps of the clock, in seconds.
const (
	sameTime    = 1e-6  // less than this apart is one instant
	gapStep     = 0.105 // more is a gap: longer than a frame at 10 Hz
	restartStep = 0.1   // further back is a restart; less, a row out of order
)

// clock is the stage that makes time start at 0, count seconds and only rise.
// It never reorders rows.
type clock struct {
	source    stage
	found     *findings
	perSecond float64

	started  bool
	zero     float64 // the log's time at the start of this run of its clock
	offset   float64 // our time then
	interval float64 // the latest
	event    Event   // of a dropped row, for the next
}

func (c *clock) next(r *row) error {
	for {
		if err := c.source.next(r); err != nil {
			return err
		}
		if !c.started {
			c.started, c.zero, c.interval, r.Time = true, r.Time, gapStep, 0
			return nil
		}
		logged, last := r.Time, c.found.now
		r.Time = c.offset + (logged-c.zero)/c.perSecond
		switch step := r.Time - last; {
		case step > maxGap:
			return r.at.fail(fmt.Errorf("the clock leaps by %.4g s, beyond the limit of %d s: check this row and --time-unit", step, maxGap))
		case r.Time > maxDuration:
			return r.at.fail(fmt.Errorf("the log is longer than the limit of %d hours: check --time-unit", maxDuration/3600))
		case step < -restartStep:
			c.zero, c.offset, r.Time = logged, last+c.interval, last+c.interval
			c.restart(r)
		case step <= -sameTime:
			c.drop(r, OutOfOrder)
			continue
		case step < sameTime:
			c.drop(r, DuplicateTime)
			continue
		case step > gapStep:
			c.found.note(Gap, "", r.at, r.Time)
		default:
			c.interval = step
		}
		r.Event, c.event = cmp.Or(r.Event, c.event), NoEvent
		c.found.now = r.Time
		return nil
	}
}

// restart joins a new run on to the last. Nothing is known of what lay between
// them, so whatever is held must be let go without a throw, as at a recenter.
func (c *clock) restart(r *row) {
	c.found.note(ClockRestart, "", r.at, r.Time)
	r.Event = cmp.Or(r.Event, Recenter)
	for i := range deviceCount {
		r.device(i).Jumped = true
	}
}

func (c *clock) drop(r *row, why DefectKind) {
	c.found.note(why, "", r.at, c.found.now)
	c.event = cmp.Or(r.Event, c.event)
}

package xrinput

import (
	"cmp"
	"fmt"
	"math"
	"strings"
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
	usual     float64 // seconds between frames, if that is known
	clockless bool    // times are only a count of rows
	only      string  // the one trial to keep, or ""

	trial    string
	dropped  int // rows since the last frame
	started  bool
	zero     float64 // the log's time at the start of this run of its clock
	offset   float64 // our time then
	logged   float64 // the log's time in the row before
	packed   bool    // it has shown itself to be the digits of a time of day
	interval float64 // the latest
	event    Event   // of a dropped row, for the next
	thrown   gameThrows
}

func (c *clock) next(r *row) error {
	for {
		if err := c.source.next(r); err != nil {
			return err
		}
		if c.only != "" && !sameTrial(r.trial, c.only) {
			continue
		}
		newTrial := r.trial != c.trial
		r.timestamp = r.Time
		if c.trial = r.trial; !c.started {
			c.started, c.zero, c.logged, c.interval, r.Time = true, r.Time, r.Time, gapStep, 0
			return nil
		}
		logged, last := r.Time, c.found.now
		c.carryMinutes(logged)
		r.Time = c.offset + (logged-c.zero)/c.perSecond
		switch step := r.Time - last; {
		case c.dropped > maxDropped:
			return r.at.fail(fmt.Errorf("the clock has stood still for more than the limit of %d rows", maxDropped))
		case newTrial && (c.clockless || step < -sameTime || step > maxGap):
			c.join(r, logged)
		case step > maxGap:
			return r.at.fail(fmt.Errorf("the clock leaps by %.4g s, beyond the limit of %d s: check this row and --time-unit", step, maxGap))
		case r.Time > maxDuration:
			return r.at.fail(fmt.Errorf("the log is longer than the limit of %d hours: check --time-unit", maxDuration/3600))
		case step < -restartStep:
			c.join(r, logged)
			c.found.note(ClockRestart, "", r.at, r.Time)
		case step <= -sameTime:
			c.drop(r, OutOfOrder)
			continue
		case step < sameTime:
			c.drop(r, DuplicateTime)
			continue
		case step > gapStep && newTrial:
			c.sever(r)
		case step > max(gapStep, 1.5*c.usual):
			c.found.note(Gap, "", r.at, r.Time)
		default:
			c.interval = step
		}
		r.Event, c.event = cmp.Or(r.Event, c.event), NoEvent
		c.thrown.give(r)
		c.found.now, c.dropped = r.Time, 0
		return nil
	}
}

// carryMinutes allows for a time of day in bare digits, HHmmssfff or HHmmss.fff. That is just like a count of
// milliseconds or seconds until a minute ends: it then steps from …59.99 to …00.00 in one frame.
func (c *clock) carryMinutes(logged float64) {
	before, after := c.logged/c.perSecond, logged/c.perSecond
	if c.logged = logged; after-before < 40 || before < 1_00_00 || after >= 24_00_00 || c.clockless {
		return
	}
	sinceMidnight := func(digits float64) float64 {
		return digits - float64(40*math.Floor(digits/1_00)) - float64(2400*math.Floor(digits/1_00_00))
	}
	if step := sinceMidnight(after) - sinceMidnight(before); 0 < step && step <= 3*gapStep && math.Mod(before, 100) < 60 {
		c.zero += float64((after - before - step) * c.perSecond)
		if !c.packed {
			c.packed = true
			c.found.guess("clock: a time of day in bare digits, as it steps from second 59 to the next minute's 00")
		}
	}
}

// sameTrial takes 7 and 007 for one trial.
func sameTrial(a, b string) bool {
	return a != "" && strings.TrimLeft(a, "0") == strings.TrimLeft(b, "0")
}

// join starts a new run of the log's clock one frame after the last.
func (c *clock) join(r *row, logged float64) {
	c.zero, c.offset = logged, c.found.now+c.interval
	r.Time = c.offset
	c.sever(r)
}

// sever says that nothing is known of what lay before this row, so whatever is
// held must be let go without a throw, as at a recenter.
func (*clock) sever(r *row) {
	r.Event = cmp.Or(r.Event, Recenter)
	for i := range deviceCount {
		r.device(i).Jumped = true
	}
}

func (c *clock) drop(r *row, why DefectKind) {
	c.dropped++
	c.found.note(why, "", r.at, c.found.now)
	c.event = cmp.Or(r.Event, c.event)
	c.thrown.take(r)
}

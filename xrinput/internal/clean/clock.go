package clean

import (
	"cmp"
	"math"
	"strings"

	"github.com/heftsim/heft/xrinput/internal/row"
)

// Steps of the clock, in seconds.
const (
	sameTime    = 1e-6       // rows closer than this are at one instant
	gapStep     = 0.105      // a longer step is a gap: it is more than a frame at 10 Hz
	restartStep = 0.1        // a step further back is a restart; a shorter one is a row out of order
	maxGap      = 3600       // the limit on one step
	maxDuration = 100 * 3600 // the limit on a whole log
)

// clock is the stage that makes time start at 0, count seconds and only rise. It never reorders rows.
// A run is a stretch of the log in which its own clock does not restart.
type clock struct {
	source row.Stream
	Config
	found     *row.Findings
	perSecond float64

	started  bool
	trial    string  // of the row before
	runStart float64 // the log's time at the start of this run
	offset   float64 // our time then
	interval float64 // the latest ordinary step

	logged    float64 // the log's time in the row before
	isDigits  bool    // the clock has been taken for a time of day in bare digits
	notDigits bool    // some time has been seen that is no time of day

	dropped int // rows since the last frame
	event   int // of a dropped row, for the next frame
	carry   row.Carry
}

func (c *clock) Next(r *row.Row) error {
	for {
		if err := c.source.Next(r); err != nil {
			return err
		}
		if c.Trial != "" && !sameTrial(r.Trial, c.Trial) {
			continue
		}
		newTrial := r.Trial != c.trial
		c.trial = r.Trial
		r.Timestamp = r.Time
		if !c.started {
			c.started, c.interval = true, gapStep
			c.runStart, c.logged = r.Time, r.Time
			r.Time = 0
			return nil
		}
		if err := c.carryMinutes(r); err != nil {
			return err
		}
		r.Time = c.offset + (r.Timestamp-c.runStart)/c.perSecond
		switch step := r.Time - c.found.Now; {
		case c.dropped > row.MaxDropped:
			return r.At.Errorf("the clock has stood still for more than the limit of %d rows", row.MaxDropped)
		case newTrial && (c.Rate > 0 || step < -sameTime || step > maxGap):
			c.startRun(r)
		case step > maxGap:
			return r.At.Errorf("the clock leaps by %.4g s, beyond the limit of %d s: check this row and --time-unit", step, maxGap)
		case r.Time > maxDuration:
			return r.At.Errorf("the log is longer than the limit of %d hours: check --time-unit", maxDuration/3600)
		case step < -restartStep:
			c.startRun(r)
			c.found.Note(row.ClockRestart, "", r.At, r.Time)
		case step <= -sameTime:
			c.drop(r, row.OutOfOrder)
			continue
		case step < sameTime:
			c.drop(r, row.DuplicateTime)
			continue
		case step > gapStep && newTrial:
			markBreak(r)
		case step > max(gapStep, 1.5*c.Interval):
			c.found.Note(row.Gap, "", r.At, r.Time)
		default:
			c.interval = step
		}
		r.Event = cmp.Or(r.Event, c.event)
		c.carry.Give(r)
		c.event, c.dropped = 0, 0
		c.found.Now = r.Time
		return nil
	}
}

// carryMinutes allows for a time of day in bare digits, HHmmssfff or HHmmss.fff. That looks like a count of
// milliseconds or seconds until a minute ends, where it skips from second 60 to 100. So a step over such
// a skip is shortened, as long as every time in the log has been a valid time of day.
func (c *clock) carryMinutes(r *row.Row) error {
	before, after := c.logged/c.perSecond, r.Timestamp/c.perSecond
	c.logged = r.Timestamp
	if c.notDigits || c.Rate > 0 {
		return nil
	}
	from, wasValid := sinceMidnight(before)
	to, isValid := sinceMidnight(after)
	if c.notDigits = !wasValid || !isValid; c.notDigits && c.isDigits {
		return r.At.Ask("whether the clock is a count or a time of day in bare digits, as it was up to here: give --time-unit if it is a count")
	}
	skipped := (after - before) - (to - from)
	if c.notDigits || skipped < 1 || c.TimeIsCount && !c.isDigits && to-from > 3*gapStep {
		return nil
	}
	c.runStart += float64(skipped * c.perSecond)
	if !c.isDigits {
		c.isDigits = true
		c.found.Guess("clock: a time of day in bare digits, as it skips from one minute's seconds to the next one's")
	}
	return nil
}

// sinceMidnight returns the seconds that the digits HHmmss.fff stand for, and whether they are a time from 01:00 on.
func sinceMidnight(digits float64) (seconds float64, valid bool) {
	hours, minutes := math.Floor(digits/1_00_00), math.Floor(digits/1_00)
	valid = 1 <= hours && hours < 24 && minutes-float64(100*hours) < 60 && digits-float64(100*minutes) < 60
	return digits - float64(40*minutes) - float64(2400*hours), valid
}

// sameTrial takes 7 and 007 for one trial.
func sameTrial(a, b string) bool {
	return a != "" && strings.TrimLeft(a, "0") == strings.TrimLeft(b, "0")
}

// startRun starts a new run of the log's clock, one frame after the last.
func (c *clock) startRun(r *row.Row) {
	c.runStart = r.Timestamp
	c.offset = c.found.Now + c.interval
	r.Time = c.offset
	markBreak(r)
}

// markBreak says that nothing is known of what lay before this row, so whatever is
// held must be let go without a throw, as at a recenter.
func markBreak(r *row.Row) {
	r.Event = cmp.Or(r.Event, row.Recenter)
	for i := range r.Devices {
		r.Devices[i].Jumped = true
	}
}

func (c *clock) drop(r *row.Row, why string) {
	c.dropped++
	c.found.Note(why, "", r.At, c.found.Now)
	c.event = cmp.Or(r.Event, c.event)
	c.carry.Take(r)
}

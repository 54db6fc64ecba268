package table

import (
	"math"
	"slices"

	"github.com/heftsim/heft/internal/text/spelling"
	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/text"
	"github.com/heftsim/heft/xrinput/internal/units"
)

// clockKind is how a table tells the time.
type clockKind int

const (
	noClock    clockKind = iota // rows are counted
	frameCount                  // a column counts them
	elapsed                     // a number that rises
	frameSpan                   // each frame's length
	timeOfDay                   // text, which is read as nanoseconds
)

// Clock is a table's column of times, and what its first rows show of it.
type Clock struct {
	Name     string
	Unit     string  // if its name or kind says
	Start    float64 // its first value
	Interval float64 // its median step

	kind    clockKind
	seconds string  // the column of whole seconds, where this one has only their fraction
	unread  bool    // no cell is a number or a time
	rises   float64 // the part of the steps in which it rises
	jitter  float64 // how far a step usually is from Interval, as a part of that
}

// IsTimeOfDay reports whether the clock is text, which is read as nanoseconds.
func (c Clock) IsTimeOfDay() bool { return c.kind == timeOfDay }

// measureClock reads a column of one device's rows as a clock.
func measureClock(name string, c columns.Clock, cells []string) Clock {
	clock := Clock{kind: elapsed, Name: name, Unit: c.Unit}
	if c.Counts {
		clock.kind = frameCount
	}
	values := numbersOf(cells)
	isNoDate := func(cell string) bool { return !text.IsPackedDate([]byte(cell)) }
	if 2*len(values) < len(cells) || !slices.ContainsFunc(cells, isNoDate) {
		clock.kind, clock.Unit = timeOfDay, "ns"
		values = nil
		for _, cell := range cells {
			if value, err := text.TimeOfDay([]byte(cell)); err == nil {
				values = append(values, value)
			}
		}
	}
	if len(values) == 0 {
		// If it is chosen for want of another, its first row will say what is wrong.
		return Clock{kind: elapsed, Name: name, unread: true}
	}
	var steps []float64
	falls := 0
	for i := 1; i < len(values); i++ {
		if step := values[i] - values[i-1]; step > 0 {
			steps = append(steps, step)
		} else if step < 0 {
			falls++
		}
	}
	clock.Start, clock.rises = values[0], float64(len(steps))/float64(max(1, len(values)-1))
	if len(values) == 1 {
		clock.rises = 1
	} else if c.MayBeSpan && clock.kind == elapsed && (clock.rises < 0.7 && falls > 0 || len(steps) <= 1 && len(values) > 2) && slices.Min(values) >= 0 {
		const lastResort = 0.8
		clock.kind, clock.rises = frameSpan, lastResort*min(1, 1e9*Median(values))
		steps = values
	}
	clock.Interval = Median(steps)
	for i, step := range steps {
		steps[i] = math.Abs(step/clock.Interval - 1)
	}
	clock.jitter = Median(steps)
	return clock
}

// joinSeconds finds out whether the clock is only the fraction of the column before it,
// as in "sec,nanosec": it then falls just where that one moves on.
func (c *Clock) joinSeconds(names []string, column int, rows sample) {
	if c.kind != elapsed || c.Unit == "" || c.Unit == "s" || column == 0 {
		return
	}
	var last []float64
	falls := 0
	for _, cells := range rows {
		if column >= len(cells) {
			continue
		}
		now := numbersOf(cells[column-1 : column+1])
		if len(now) < 2 || now[0] != math.Floor(now[0]) || now[1] < 0 || now[1] >= units.PerSecond(c.Unit) {
			return
		}
		if last != nil && now[1] < last[1] {
			if falls++; now[0] != last[0]+1 && (now[0] != 0 || last[0] != 59) {
				return
			}
		}
		last = now
	}
	if falls > 0 && columns.IsSeconds(names[column-1]) {
		c.seconds = names[column-1]
	}
}

// Median returns the middle one of some values, or 0 if there are none.
func Median(values []float64) float64 { return Quantile(values, 0.5) }

// Quantile returns the value that a part of some values are below, or 0 if there are none.
func Quantile(values []float64, part float64) float64 {
	if len(values) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(values))[int(part*float64(len(values)-1))]
}

// chooseClock takes the column of a preferred name. Otherwise it takes the likeliest that rises about as
// steadily as any, unless another keeps the same time far more evenly, as a headset's does beside a receiver's.
func (t *plan) chooseClock(preferred string) error {
	const steady, uneven = 0.9, 0.05
	rows, hasRate := t.rowsOfOneDevice(), t.mapping.Has("rate")
	var clocks []Clock
	best := 0.0
	for _, c := range t.layout.Clocks {
		clock := measureClock(t.names[c.Column], c, rows.column(c.Column))
		if clock.joinSeconds(t.names, c.Column, rows); c.Counts != hasRate {
			continue
		}
		if spelling.Key(clock.Name) == spelling.Key(preferred) && !hasRate {
			t.clock = clock
			return nil
		}
		clocks = append(clocks, clock)
		best = max(best, clock.rises)
	}
	for _, c := range clocks {
		if c.rises >= steady*best && (t.clock.kind == noClock || t.clock.jitter > uneven && c.jitter < t.clock.jitter/4 && c.keepsTimeWith(t.clock)) {
			t.clock = c
		}
	}
	switch c := t.clock; {
	case hasRate:
		if c.rises < steady {
			t.clock = Clock{}
		}
		t.clock.Interval = 1
	case c.kind == noClock:
		return t.header.Errorf(`the table has no clock: give its frames a second with --rate, or name its column in a --mapping file, as in "time: Zeit"`)
	case c.rises < 0.25 && len(rows) > 8 && !c.unread && !t.mapping.Given("time"):
		return t.header.Errorf("the clock %s rises in only %.0f%% of the first rows: give the frames a second with --rate, "+
			"or name the clock or the column of devices in a --mapping file", text.Quote(c.Name), 100*c.rises)
	}
	return nil
}

// keepsTimeWith reports whether two clocks have about the same interval, in units that may differ by thousands.
func (c Clock) keepsTimeWith(other Clock) bool {
	return c.kind == elapsed && slices.ContainsFunc([]float64{1e-9, 1e-6, 1e-3, 1, 1e3, 1e6, 1e9}, func(scale float64) bool {
		return math.Abs(c.Interval*scale/other.Interval-1) < 0.15
	})
}

// rowsOfOneDevice returns the sample's rows of the device that has the most.
func (t *plan) rowsOfOneDevice() sample {
	if column := columns.Index(t.names, t.deviceColumn); column >= 0 {
		rows := t.posedRows()
		counts, commonest := map[string]int{}, ""
		for _, name := range rows.column(column) {
			if counts[name]++; counts[name] > counts[commonest] {
				commonest = name
			}
		}
		return rows.where(column, func(cell string) bool { return cell == commonest })
	}
	var fullest sample // even in a wide table, each device may have rows of its own
	for device := range columns.Unnamed + 1 {
		if at := t.layout.Devices[device][columns.Position].Columns; len(at) > 0 {
			if rows := t.sample.where(at[0], func(cell string) bool { return cell != "" }); len(rows) > len(fullest) {
				fullest = rows
			}
		}
	}
	if len(fullest) < 2 {
		return t.sample
	}
	return fullest
}

package xrinput

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/text"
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

// tableClock is a table's column of times, and what its first rows show of it.
type tableClock struct {
	kind     clockKind
	name     string
	unit     TimeUnit // if its name or kind says
	start    float64
	interval float64 // the median, in its own unit
	seconds  string  // the column of whole seconds, where this one has only their fraction
	unread   bool    // no cell is a number or a time
	rises    float64 // the part of the steps in which it does
}

// measureClock reads a column of one device's rows as a clock.
func measureClock(name string, c columns.Clock, cells []string) tableClock {
	clock := tableClock{kind: elapsed, name: name, unit: TimeUnit(c.Unit)}
	if c.Counts {
		clock.kind = frameCount
	}
	values := numbersOf(cells)
	isNoDate := func(cell string) bool { return !text.IsPackedDate([]byte(cell)) }
	if 2*len(values) < len(cells) || !slices.ContainsFunc(cells, isNoDate) {
		clock.kind, clock.unit, values = timeOfDay, Nanoseconds, nil
		for _, cell := range cells {
			if value, err := text.TimeOfDay([]byte(cell)); err == nil {
				values = append(values, value)
			}
		}
	}
	if len(values) == 0 {
		// If it is chosen for want of another, its first row will say what is wrong.
		return tableClock{kind: elapsed, name: name, unread: true}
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
	clock.start, clock.rises = values[0], float64(len(steps))/float64(max(1, len(values)-1))
	if len(values) == 1 {
		clock.rises = 1
	} else if c.IsDelta && clock.kind == elapsed && (clock.rises < 0.7 && falls > 0 || len(steps) <= 1 && len(values) > 2) && slices.Min(values) >= 0 {
		const lastResort = 0.8
		clock.kind, clock.rises, steps = frameSpan, lastResort*min(1, 1e9*median(values)), values
	}
	clock.interval = median(steps)
	return clock
}

// joinSeconds finds out whether the clock is only the fraction of the column before it,
// as in "sec,nanosec": it then falls just where that one moves on.
func (c *tableClock) joinSeconds(names []string, column int, rows [][]string) {
	if c.kind != elapsed || c.unit == "" || c.unit == Seconds || column == 0 {
		return
	}
	var last []float64
	falls := 0
	for _, row := range rows {
		if column >= len(row) {
			continue
		}
		now := numbersOf(row[column-1 : column+1])
		if len(now) < 2 || now[0] != math.Floor(now[0]) || now[1] < 0 || now[1] >= c.unit.perSecond() {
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

func median(values []float64) float64 { return quantile(values, 0.5) }

// quantile returns the value that a part of some values are below, or 0 if there are none.
func quantile(values []float64, part float64) float64 {
	if len(values) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(values))[int(part*float64(len(values)-1))]
}

// chooseClock takes the likeliest column that rises about as steadily as any,
// or the one of a given name.
func (p *pass) chooseClock(plan *tablePlan, preferred string) error {
	const steady = 0.9
	rows := tablePlan{rows: plan.rowsOfOneDevice()}
	var clocks []tableClock
	best := 0.0
	for _, c := range plan.layout.Clocks {
		clock := measureClock(plan.names[c.Column], c, rows.column(c.Column))
		if clock.joinSeconds(plan.names, c.Column, rows.rows); c.Counts != (p.options.Rate > 0) {
			continue
		}
		if columns.Key(clock.name) == columns.Key(preferred) && p.options.Rate == 0 && !p.mapping().Has("time") {
			plan.clock = clock
			return nil
		}
		clocks, best = append(clocks, clock), max(best, clock.rises)
	}
	if i := slices.IndexFunc(clocks, func(c tableClock) bool { return c.rises >= steady*best }); i >= 0 {
		plan.clock = clocks[i]
	}
	switch c := plan.clock; {
	case p.options.Rate > 0:
		if c.rises < steady {
			plan.clock = tableClock{}
		}
		plan.clock.interval = 1
	case c.kind == noClock:
		return plan.header.fail(errors.New(`the table has no clock: give its frames a second with --rate, or name its column in a --mapping file, as in "time: Zeit"`))
	case c.rises < 0.25 && len(rows.rows) > 8 && !c.unread && !p.mapping().Has("time"):
		return plan.header.fail(fmt.Errorf("the clock %s rises in only %.0f%% of the first rows: give the frames a second with --rate, "+
			"or name the clock or the column of devices in a --mapping file", text.Quote([]byte(c.name)), 100*c.rises))
	}
	return nil
}

// rowsOfOneDevice returns the sample's rows that have the commonest position.
func (t *tablePlan) rowsOfOneDevice() [][]string {
	column := columns.Index(t.names, t.deviceColumn)
	if t.deviceColumn == "" {
		return t.rowsOfFullestDevice()
	}
	counts, commonest := map[string]int{}, ""
	for _, name := range t.column(column) {
		if counts[name]++; counts[name] > counts[commonest] {
			commonest = name
		}
	}
	return slices.DeleteFunc(slices.Clone(t.rows), func(row []string) bool { return column >= len(row) || row[column] != commonest })
}

// rowsOfFullestDevice allows for a wide table in which each device has rows of its own.
func (t *tablePlan) rowsOfFullestDevice() (fullest [][]string) {
	for device := range columns.Unnamed + 1 {
		if at := t.layout.Devices[device][columns.Position].Columns; len(at) > 0 {
			rows := slices.DeleteFunc(slices.Clone(t.rows), func(row []string) bool { return at[0] >= len(row) || row[at[0]] == "" })
			if len(rows) > len(fullest) {
				fullest = rows
			}
		}
	}
	if len(fullest) < 2 {
		return t.rows
	}
	return fullest
}

// unitOf infers a clock's unit from what headsets do: 2 to 500 frames a second.
// A clock that counts from 1970 or year 1 also shows its unit by its size.
func (c *tableClock) unitOf() (unit TimeUnit, why string) {
	plausible := func(u TimeUnit, slowest, fastest float64) bool {
		rate := u.perSecond() / c.interval
		return slowest <= rate && rate <= fastest
	}
	because := func(u TimeUnit) string {
		return fmt.Sprintf("as that gives %.3g frames a second", u.perSecond()/c.interval)
	}
	if c.unit != "" && (c.interval == 0 || c.kind == timeOfDay || plausible(c.unit, slowestRate, fastestRate)) {
		return c.unit, "as the column " + text.Quote([]byte(c.name)) + " shows"
	}
	const year = 365.25 * 86400
	for _, u := range [...]TimeUnit{Seconds, Milliseconds, Microseconds, Nanoseconds, Ticks} {
		years := c.start / u.perSecond() / year
		isDate := u != Ticks && 40 < years && years < 90 || u == Ticks && (2010 < years && years < 2060 || 410 < years && years < 460)
		if isDate && c.start > 0 && plausible(u, slowestRate, fastestRate) && (u == Seconds || c.start > 1e12) {
			return u, because(u) + " and a recent date"
		}
	}
	for _, u := range [...]TimeUnit{Seconds, Milliseconds, Microseconds, Nanoseconds} {
		if plausible(u, 2, 500) || u == Seconds && plausible(u, 2, fastestRate) { // no finer unit steps by a thousandth
			return u, because(u)
		}
	}
	return "", ""
}

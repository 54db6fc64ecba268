package table

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/logfile"
	"github.com/heftsim/heft/xrinput/internal/row"
	"github.com/heftsim/heft/xrinput/internal/text"
)

// deviceSet has a bit for each device.
type deviceSet uint8

// cursor reads one plan's tables, and stands at a row that has not been used.
type cursor struct {
	reader
	plan        *plan
	restartStep float64 // a longer step back, in the clock's unit, is a restart
	buttonRange float64

	opened    int // how many of the plan's files
	file      *logfile.File
	table     *text.Table // nil after the last row
	lastNames []string    // the columns of the latest file that has ended
	cutOff    bool        // the latest file ended within a row

	layout        *columns.Layout
	layoutNames   int // how many names it was found from
	layoutChanges int

	clockColumn, secondsColumn, deviceColumn int
	roster                                   roster
	guard                                    mergeGuard

	// Of the current row:
	started bool
	time    float64
	run     int            // how often the clock has restarted
	device  columns.Device // whose the unnamed columns are
	devices deviceSet      // all that it has
	trial   string

	posesPath string // of the JSON list that the latest wanted row was in

	trialCell      []byte
	breaks, trials int       // the rules that have been passed, and the trials that they have ended
	days           float64   // nanoseconds of the midnights passed
	second         float64   // the latest row's whole seconds, where a column counts those
	seconds        float64   // the same, with the minutes passed
	elapsed        float64   // the time as counted, where the table has none
	counted        deviceSet // the devices that have had a row at that time

	released [columns.Other]bool // the release was marked in the previous row
	buttons  [row.HandCount]struct {
		grip, trigger float64
		thrown        geom.Vec3
	}
	tuple text.Tuple
}

func newCursor(p *logfile.Pass, t *plan, restartStep float64) *cursor {
	return &cursor{reader: reader{p, t.mapping}, plan: t, restartStep: restartStep, buttonRange: cmp.Or(t.mapping.Number("button_range"), 1)}
}

// advance moves to the next row that has a time and is wanted.
func (c *cursor) advance() error {
	for skipped := 0; skipped < row.MaxDropped || c.plan.onlyDevice; skipped++ { // other devices may fill most of a file
		if c.table == nil {
			if c.opened == len(c.plan.files) {
				return nil
			}
			if err := c.open(); err != nil {
				return err
			}
		}
		err := c.table.Next()
		if err == nil && len(c.table.Names) != c.layoutNames {
			err = c.findLayout()
		}
		wanted := false
		if err == nil {
			wanted, err = c.readRow()
		}
		if err != nil {
			err = c.end(err)
		}
		if wanted || err != nil {
			return err
		}
	}
	return c.file.Here().Fail(row.ErrNoFrames)
}

// use moves on from a row that has been read, with or without a fault.
func (c *cursor) use(fault error) error {
	if fault != nil {
		if err := c.end(fault); err != nil {
			return err
		}
	}
	return c.advance()
}

func (c *cursor) open() (err error) {
	file := c.plan.files[c.opened]
	c.opened++
	file.keep = c.plan.files[0].keep
	c.file, c.table, err = c.openTable(file, func(names []string) (may, sure bool) {
		if slices.Equal(names, c.plan.names) {
			return true, true
		}
		return c.isPoseHeader(names)
	})
	if err != nil {
		return err
	}
	if c.plan.isJSON() {
		c.table.Expect(c.plan.names) // so that the plan's layout holds from the first record
	}
	c.table.SkipList = c.skipsList
	c.trial = cmp.Or(file.trial, c.trial)
	c.layoutNames = -1
	return nil
}

// skipsList reports whether a JSON list is another device's, or is not where the mapping says that the events are.
func (c *cursor) skipsList(name, path string) bool {
	if key := c.mapping.Value("events"); key != "" && c.plan.events == amongPoses && !strings.HasSuffix(path, key) {
		return true
	}
	if !c.plan.onlyDevice || c.plan.deviceColumn != text.ListColumn {
		return false
	}
	device, _, _ := c.mapping.DeviceOf(name)
	return device < columns.Unnamed && device != c.plan.device
}

// findLayout runs at a file's first row, and again whenever JSON shows a new key.
func (c *cursor) findLayout() (err error) {
	const mostChanges = 64
	names, known := c.table.Names, c.layoutNames
	if c.layoutNames = len(names); known < 0 {
		c.guard.watch(c.plan)
	} else if !columns.Matter(names[known:], c.mapping) {
		return nil
	} else if c.layoutChanges++; c.layoutChanges > mostChanges {
		return fmt.Errorf("new keys for poses have shown more than the limit of %d times", mostChanges)
	}
	if c.layout = c.plan.layout; !slices.Equal(names, c.plan.names) {
		var rows sample // it is of use only if its columns are in the same places
		if len(names) > len(c.plan.names) && slices.Equal(names[:len(c.plan.names)], c.plan.names) {
			rows = c.plan.sample
		}
		if c.layout, err = columns.Find(names, c.mapping, rows); err != nil {
			return err
		}
	}
	c.clockColumn = columns.Index(names, c.plan.clock.Name)
	c.secondsColumn = columns.Index(names, c.plan.clock.seconds)
	c.deviceColumn = columns.Index(names, c.plan.deviceColumn)
	if c.plan.clock.kind != noClock && c.clockColumn < 0 {
		return fmt.Errorf("the header has no column %s", text.Quote(c.plan.clock.Name))
	}
	return nil
}

// end stops reading one file. The plan's other files go on, unless it was for an error.
func (c *cursor) end(err error) error {
	if errors.Is(err, io.EOF) && c.table.Footer > 0 && c.plan.reports() {
		c.Warn(row.Place{File: c.file.Name, Line: c.table.Footer}, "the text below the last row is passed over")
	}
	c.table, c.lastNames = nil, c.table.Names
	c.cutOff = errors.Is(err, text.ErrCutOff)
	c.Release(c.file)
	if c.cutOff && !c.plan.reports() {
		return nil
	}
	if err = c.Stop(c.file, err); errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

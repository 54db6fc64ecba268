package xrinput

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/text"
)

// deviceSet has a bit for each device.
type deviceSet uint8

// cursor reads one plan's tables, and stands at a row that has not been used.
type cursor struct {
	*pass
	plan        *tablePlan
	restartStep float64 // in the clock's unit

	opened  int // files
	file    textFile
	table   *text.Table // nil after the last row
	layout  *columns.Layout
	changes int // to the layout
	known   int // names that the layout was found from

	clockColumn, secondsColumn, deviceColumn int
	roster                                   roster

	// Of the current row:
	time    float64
	run     int // how often the clock has restarted
	device  columns.Device
	devices deviceSet
	trial   string

	trialCell      []byte
	breaks, trials int
	started        bool
	days           float64             // nanoseconds of the midnights passed
	second         float64             // as the latest row has it, where a column counts whole ones
	seconds        float64             // with the minutes passed
	elapsed        float64             // as counted
	counted        deviceSet           // at that time
	released       [columns.Other]bool // in the previous row
	buttons        [2][2]float64       // each hand's latest grip and trigger
	thrown         [2]geom.Vec3        // each hand's latest throw velocity
	cutOff         bool
	tuple          text.Tuple
}

// advance moves to the next row that has a time and is wanted.
func (c *cursor) advance() error {
	for skipped := 0; skipped < maxDropped || c.plan.only; skipped++ { // other devices may fill most of a file
		if c.table == nil {
			if c.opened == len(c.plan.files) {
				return nil
			}
			if err := c.open(); err != nil {
				return err
			}
		}
		err := c.table.Next()
		if err == nil && len(c.table.Names) != c.known {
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
	return c.file.fail(errNoFrames)
}

func (c *cursor) open() (err error) {
	file := c.plan.files[c.opened]
	c.opened++
	file.keep = c.plan.files[0].keep
	c.file, c.table, err = c.openTable(file, func(names []string) (may, sure bool) {
		if slices.Equal(names, c.plan.names) {
			return true, true
		}
		if c.plan.layout.Named() == 0 && !c.plan.layout.HasPose(columns.Unnamed) {
			return isGrabHeader(names)
		}
		return c.isPoseHeader(names)
	})
	if err == nil && file.kind != delimitedFile {
		c.table.Expect(c.plan.names) // so that the plan's layout holds from the first record
	}
	if file.trial != "" {
		c.trial = file.trial
	}
	c.known = -1
	return err
}

// findLayout runs at a file's first row, and again whenever JSON shows a new key.
func (c *cursor) findLayout() (err error) {
	const mostChanges = 64
	names := c.table.Names
	if c.known >= 0 {
		if added := names[c.known:]; !columns.Matter(added, c.mapping()) {
			c.known = len(names)
			return nil
		}
		if c.changes++; c.changes > mostChanges {
			return fmt.Errorf("new keys for poses have shown more than the limit of %d times", mostChanges)
		}
	}
	c.layout, c.known = c.plan.layout, len(names)
	if !slices.Equal(names, c.plan.names) {
		c.layout, err = c.pass.findLayout(&tablePlan{rows: c.plan.rowsUnder(names)}, names)
	}
	c.clockColumn, c.deviceColumn = columns.Index(names, c.plan.clock.name), columns.Index(names, c.plan.deviceColumn)
	if c.plan.clock.kind != noClock && c.clockColumn < 0 {
		return fmt.Errorf("the header has no column %s", text.Quote([]byte(c.plan.clock.name)))
	}
	if c.secondsColumn = -1; c.plan.clock.seconds != "" {
		c.secondsColumn = columns.Index(names, c.plan.clock.seconds)
	}
	if c.plan.deviceColumn == "" {
		c.deviceColumn = -1
	}
	return err
}

// rowsUnder returns the sample, if its columns start a list of names.
func (t *tablePlan) rowsUnder(names []string) [][]string {
	if len(names) < len(t.names) || !slices.Equal(names[:len(t.names)], t.names) {
		return nil
	}
	return t.rows
}

// end stops reading one file. The others go on, unless it was for an error.
func (c *cursor) end(err error) error {
	if errors.Is(err, io.EOF) && c.plan.files[0].kind != delimitedFile && c.plan.recording == c.file.name {
		if lacks := c.mapping().Check(c.table.Names); lacks != nil {
			return place{file: c.file.name}.fail(lacks)
		}
	}
	if errors.Is(err, io.EOF) && c.table.Footer > 0 && (!c.plan.only || c.plan.device == columns.Head) {
		c.warn(place{c.file.name, c.table.Footer}, "the text below the last row is passed over")
	}
	c.table, c.cutOff = nil, errors.Is(err, text.ErrCutOff)
	c.release(c.file)
	if c.cutOff && c.plan.only && c.plan.device != columns.Head { // the head's cursor reports it
		return nil
	}
	if err = c.stop(c.file, err); errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

package table

import (
	"fmt"
	"strconv"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/row"
	"github.com/heftsim/heft/xrinput/internal/text"
	"github.com/heftsim/heft/xrinput/internal/units"
)

// readRow finds whose the row is and when, and reports whether it is wanted.
func (c *cursor) readRow() (wanted bool, err error) {
	c.device, c.devices = c.plan.device, 0
	hasUnnamed := c.hasPosition(columns.Unnamed)
	if !hasUnnamed && c.deviceColumn >= 0 && c.plan.events == noEvents && (c.plan.isJSON() && c.layout.Named() == 0 || c.plan.mapping.HasEvents()) {
		return false, nil // it is an event, or some other record among the poses
	}
	if c.deviceColumn >= 0 {
		if c.device, err = c.deviceOfRow(); err != nil || c.device == columns.Other || c.plan.onlyDevice && c.device != c.plan.device {
			return false, err
		}
	}
	hasPose := hasUnnamed && c.device < columns.Unnamed
	for device := range columns.Unnamed {
		if c.hasPosition(device) {
			hasPose = true
			c.devices |= 1 << device
		}
	}
	if c.deviceColumn >= 0 { // each hand's row may repeat the head
		c.devices = 0
	}
	if c.device < columns.Unnamed {
		c.devices |= 1 << c.device
	}

	// A row that is not wanted may still be read for its time, so that every cursor sees the same restarts of the clock.
	hasTime := c.clockColumn >= 0 && len(c.table.Cell(c.clockColumn)) > 0
	if wanted = true; c.plan.events != noEvents {
		if wanted, err = c.isEvent(); err != nil || !wanted && (c.file.Path() != "" || !hasTime && c.clockColumn >= 0) {
			return false, err
		}
	} else if c.plan.isJSON() && !hasPose && (!hasTime || !c.started || c.deviceColumn >= 0 || c.file.Path() != c.posesPath) {
		return false, nil // JSON may have other records among its frames, such as a header
	}
	time, err := c.readTime()
	if err != nil {
		return false, err
	}
	newTrial := c.readTrial()
	if hasUnnamed && c.device < columns.Unnamed && c.plan.events == noEvents {
		if err := c.guard.check(c, time, newTrial); err != nil {
			return false, err
		}
	}
	if c.started && time < c.time && (newTrial || c.time-time > c.restartStep) {
		c.run++
	}
	c.time, c.started = time, true
	c.posesPath = c.file.Path()
	return wanted, nil
}

func (c *cursor) hasPosition(device columns.Device) bool {
	at := c.layout.Devices[device][columns.Position].Columns
	return len(at) > 0 && len(c.table.Cell(at[0])) > 0
}

func (c *cursor) readTime() (time float64, err error) {
	const day = 86400e9
	kind := c.plan.clock.kind
	if kind == noClock {
		return c.count(1), nil
	}
	cell := c.table.Cell(c.clockColumn)
	if kind == timeOfDay {
		if time, err = text.TimeOfDay(cell); err != nil {
			err = fmt.Errorf("%w, found %s", err, text.Quote(cell))
		} else if c.started && time+c.days < c.time-day/2 {
			c.days += day
		}
		time += c.days
	} else if time, err = c.table.Number(cell); kind == frameSpan {
		time = c.count(time)
	} else if err == nil && c.secondsColumn >= 0 {
		if err := c.readSeconds(); err != nil {
			return 0, c.table.Fault(c.secondsColumn, err)
		}
		time += geom.Mul(c.seconds, units.PerSecond(c.plan.clock.Unit))
	}
	switch {
	case err != nil:
		return 0, c.table.Fault(c.clockColumn, err)
	case c.table.MayBeCut(c.clockColumn) && c.started && time <= c.time && (time < c.time || c.deviceColumn < 0):
		return 0, text.ErrCutOff // a number that lost its last digits is still a number, but not the right one
	}
	return time, nil
}

// readSeconds follows a column of whole seconds, which may start again each minute.
func (c *cursor) readSeconds() error {
	const minute = 60
	second, err := c.table.Number(c.table.Cell(c.secondsColumn))
	if c.seconds += second - c.second; c.second < minute && second < c.second-minute/2 {
		c.seconds += minute
	}
	c.second = second
	return err
}

// count keeps the time where a table does not. It moves on by a step whenever a device comes again.
func (c *cursor) count(step float64) float64 {
	if !c.started || c.deviceColumn < 0 || c.counted&c.devices != 0 {
		c.counted = 0
		c.elapsed += step
	}
	c.counted |= c.devices
	return c.elapsed
}

// readTrial reports whether the row starts a new trial. An empty cell goes on with the last.
func (c *cursor) readTrial() bool {
	if c.layout.Trial < 0 {
		if c.plan.clock.kind == noClock && c.table.Breaks != c.breaks && c.started { // rules part the trials
			c.breaks = c.table.Breaks
			c.trials++
			c.trial = strconv.Itoa(c.trials + 1)
		} else if !c.started {
			if c.breaks = c.table.Breaks; c.plan.ruled && c.plan.clock.kind == noClock {
				c.trial = "1"
			}
		}
		return false
	}
	cell := c.table.Cell(c.layout.Trial)
	if len(cell) == 0 || string(cell) == string(c.trialCell) {
		return false
	}
	c.trialCell, c.trial = append(c.trialCell[:0], cell...), row.Label(unguard(c.table.Text(c.layout.Trial)))
	return true
}

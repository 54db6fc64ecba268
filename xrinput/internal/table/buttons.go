package table

import (
	"fmt"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/row"
	"github.com/heftsim/heft/xrinput/internal/text"
)

// meets reports whether the row meets all of some conditions, of which there must be one at least.
func (c *cursor) meets(conditions []columns.Condition) bool {
	for _, condition := range conditions {
		if !text.Equals(c.table.Cell(condition.Column), condition.Word) {
			return false
		}
	}
	return len(conditions) > 0
}

// level reads a button or a flag, and reports whether the row gives it.
func (c *cursor) level(f *columns.Field) (value float64, given bool, err error) {
	if f.Form == columns.Absent {
		return 0, false, nil
	}
	cell := c.table.Cell(f.Columns[0])
	switch {
	case f.On != nil:
		if c.meets(f.On) {
			value = 1
		}
	case text.IsMissing(cell):
		return 0, false, nil
	case f.Item > 0:
		if err = c.tuple.Parse(cell); err == nil && f.Item <= len(c.tuple.Values) {
			value = c.tuple.Values[f.Item-1]
		} else if err == nil {
			err = fmt.Errorf("the list has no item %d", f.Item-1)
		}
	default:
		if value, err = c.table.Level(cell); err != nil {
			err = fmt.Errorf(`%w: in a --mapping file, give the word for yes after "=", or "none" to pass the column over`, err)
		}
	}
	if err != nil {
		return 0, false, c.table.Fault(f.Columns[0], err)
	}
	return value, true, nil
}

// readButtons reads the buttons that the layout has for some device into a hand. Those that events give are left to an [eventCursor].
func (c *cursor) readButtons(r *row.Row, device columns.Device, hand int) error {
	fields, d := &c.layout.Devices[device], &r.Devices[hand]
	last := &c.buttons[hand]
	if f := &fields[columns.Grip]; f.Form != columns.Absent && f.Off == nil {
		if err := c.readButton(f, &last.grip); err != nil {
			return err
		}
		d.Grip, r.HasGrip = last.grip, true
	}
	if f := &fields[columns.Trigger]; f.Form != columns.Absent && f.Off == nil {
		if err := c.readButton(f, &last.trigger); err != nil {
			return err
		}
		d.Trigger = last.trigger
		// heft's own tables always have the column, so there it counts only once it is pulled.
		r.HasTrigger = r.HasTrigger || c.plan.clock.Name != OwnClock || d.Trigger > 0
	}
	return c.readRelease(r, device, &d.Opens)
}

// readButton leaves the level as it is if the cell is empty, since that must not pass for a release.
func (c *cursor) readButton(f *columns.Field, level *float64) error {
	const slack = 0.01 // for a driver's rounding
	value, given, err := c.level(f)
	if f.On == nil {
		value /= c.buttonRange
	}
	if value < -slack || value > 1+slack {
		return c.table.Fault(f.Columns[0], fmt.Errorf(`a button runs from 0 to 1, but this is %v: give the value of a full press in a --mapping file, as in "button_range: 100" or "button_range: 255"`, value))
	}
	if given {
		*level = geom.Clamp(value, 0, 1)
	}
	return err
}

// readRelease marks the row in which a column turns to yes.
func (c *cursor) readRelease(r *row.Row, device columns.Device, mark *bool) error {
	f := &c.layout.Devices[device][columns.Release]
	if f.Form == columns.Absent {
		return nil
	}
	value, _, err := c.level(f)
	if device == columns.Unnamed {
		device = min(c.device, columns.Unnamed)
	}
	*mark = *mark || value != 0 && !c.released[device]
	c.released[device] = value != 0
	r.HasRelease = true
	return err
}

// readThrows reads the velocity that a game gave a throw. Between throws a table
// may have empty cells, zeros or the last figures again. Columns of no side are the
// row's hand's or, in a row of several devices, both hands'.
func (c *cursor) readThrows(r *row.Row) error {
	for hand := range row.HandCount {
		f := &c.layout.Devices[hand][columns.ThrowVelocity]
		if f.Form == columns.Absent && (c.device == columns.Unnamed || c.device == columns.Device(hand)) {
			f = &c.layout.Devices[columns.Unnamed][columns.ThrowVelocity]
		}
		if f.Form == columns.Absent {
			continue
		}
		var velocity geom.Vec3
		if _, err := c.readVector(f, &velocity); err != nil {
			return err
		}
		if velocity != c.buttons[hand].thrown && velocity != (geom.Vec3{}) {
			r.Devices[hand].ThrowVelocity, r.Devices[hand].HasThrowVelocity = velocity, true
		}
		c.buttons[hand].thrown = velocity
	}
	return nil
}

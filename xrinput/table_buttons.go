package xrinput

import (
	"bytes"
	"fmt"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/text"
)

// level reads a button or a flag, and reports whether the row gives it.
func (c *cursor) level(f *columns.Field) (value float64, given bool, err error) {
	if f.Form == columns.Absent {
		return 0, false, nil
	}
	cell := c.table.Cell(f.Columns[0])
	switch {
	case f.Equals != "":
		if bytes.EqualFold(cell, []byte(f.Equals)) {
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

func (c *cursor) readButtons(r *row, device columns.Device, hand Hand) error {
	fields := &c.layout.Devices[device]
	if f := &fields[columns.Grip]; f.Form != columns.Absent {
		r.hasGrip = true
		if err := c.readButton(f, &c.buttons[hand][0], &r.Hands[hand].Grip); err != nil {
			return err
		}
	}
	if f := &fields[columns.Trigger]; f.Form != columns.Absent {
		if err := c.readButton(f, &c.buttons[hand][1], &r.Hands[hand].Trigger); err != nil {
			return err
		}
		// heft's own tables always have the column, so there it counts only once it is pulled.
		r.hasTrigger = r.hasTrigger || c.plan.clock.name != csvClock || r.Hands[hand].Trigger > 0
	}
	return c.readRelease(r, device, &r.peak[hand])
}

// readButton keeps the last value through an empty cell, which must not pass for a release.
func (c *cursor) readButton(f *columns.Field, last, button *float64) error {
	const slack = 0.01 // for a driver's rounding
	value, given, err := c.level(f)
	if m := c.options.Mapping; m != nil && m.buttonRange > 0 && f.Equals == "" {
		value /= m.buttonRange
	}
	if value < -slack || value > 1+slack {
		return c.table.Fault(f.Columns[0], fmt.Errorf(`a button runs from 0 to 1, but this is %v: give its top in a --mapping file, as in "button_range: 255"`, value))
	}
	if given {
		*last = geom.Clamp(value, 0, 1)
	}
	*button = *last
	return err
}

// readRelease marks the row in which a column turns to yes.
func (c *cursor) readRelease(r *row, device columns.Device, mark *bool) error {
	f := &c.layout.Devices[device][columns.Release]
	if f.Form == columns.Absent {
		return nil
	}
	value, _, err := c.level(f)
	was := &c.released[device]
	if device == columns.Unnamed && c.device < columns.Unnamed {
		was = &c.released[c.device]
	}
	*mark, *was, r.hasRelease = *mark || value != 0 && !*was, value != 0, true
	return err
}

// readThrows reads the velocity that a game gave a throw. Between throws a table
// may have empty cells, zeros or the last figures again. Columns of no side are the
// row's hand's or, in a row of several devices, both hands'.
func (c *cursor) readThrows(r *row) error {
	for hand := range r.Hands {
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
		if velocity != c.thrown[hand] && velocity != (geom.Vec3{}) {
			r.Hands[hand].ThrowVelocity, r.Hands[hand].HasThrowVelocity = velocity, true
		}
		c.thrown[hand] = velocity
	}
	return nil
}

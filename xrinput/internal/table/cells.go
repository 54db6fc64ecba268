package table

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/row"
	"github.com/heftsim/heft/xrinput/internal/text"
	"github.com/heftsim/heft/xrinput/internal/units"
)

// cells are the numbers of one field of a row.
type cells struct {
	values  [7]float64 // enough for a whole pose
	count   int        // 0 if all are missing
	form    columns.Form
	partial bool // only some of the cells are empty
	matrix  bool // the values are a position and a quaternion, worked out from a matrix
}

// read adds the cursor's row to a frame.
func (c *cursor) read(r *row.Row) error {
	for device := range columns.Unnamed {
		if c.layout.HasPose(device) && (c.devices&(1<<device) != 0 || !r.Devices[device].Tracked) {
			if err := c.readDevice(r, device, int(device)); err != nil {
				return err
			}
		}
	}
	if c.trial != "" {
		r.Trial = c.trial
	}
	if c.layout.HasThrows {
		if err := c.readThrows(r); err != nil {
			return err
		}
	}
	if c.device < columns.Unnamed && c.layout.HasPose(columns.Unnamed) {
		return c.readDevice(r, columns.Unnamed, int(c.device))
	}
	// Buttons of no side go to the only hand. Of two hands, a release goes to the faster.
	switch left, right := c.layout.HasPose(columns.Left), c.layout.HasPose(columns.Right); {
	case !c.layout.HasButtons:
	case left && right:
		return c.readRelease(r, columns.Unnamed, &r.FasterOpens)
	case left:
		return c.readButtons(r, columns.Unnamed, row.Left)
	case right:
		return c.readButtons(r, columns.Unnamed, row.Right)
	}
	return nil
}

// readDevice reads the fields that the layout has for some device into the frame's device i.
func (c *cursor) readDevice(r *row.Row, device columns.Device, i int) error {
	fields, d := &c.layout.Devices[device], &r.Devices[i]
	d.At = c.file.Here()
	if i != row.Head && c.layout.HasButtons {
		if err := c.readButtons(r, device, i); err != nil {
			return err
		}
		if device == columns.Unnamed && !c.layout.HasPose(columns.Device(i)) { // a long table may have a column for each hand's button
			if err := c.readButtons(r, columns.Device(i), i); err != nil {
				return err
			}
		}
	}
	inferred, _, err := c.level(&fields[columns.Inferred])
	if err != nil {
		return err
	}
	d.Inferred = inferred != 0
	if tracked, given, err := c.level(&fields[columns.Tracked]); err != nil || given && tracked == 0 && !d.Inferred {
		return err
	}
	if d.Tracked, d.Fault, err = c.readPose(&fields[columns.Position], &fields[columns.Rotation], &d.Pose, &d.Form); !d.Tracked {
		return err
	}
	jumped, _, err := c.level(&fields[columns.Jumped])
	if d.Jumped = jumped != 0; err == nil && fields[columns.Velocity].Form != columns.Absent {
		d.HasVelocity, err = c.readVector(&fields[columns.Velocity], &d.Velocity)
	}
	if err == nil && fields[columns.Spin].Form != columns.Absent {
		d.HasSpin, err = c.readVector(&fields[columns.Spin], &d.Spin)
	}
	if err == nil && i != row.Head && fields[columns.AimPosition].Form != columns.Absent && fields[columns.AimRotation].Form != columns.Absent {
		d.HasAim, _, err = c.readPose(&fields[columns.AimPosition], &fields[columns.AimRotation], &d.Aim, &d.AimForm)
	}
	return err
}

// readPose reports whether the pose is there. A lost device has no cells; one that has only some is lost too, with a fault.
func (c *cursor) readPose(position, rotation *columns.Field, pose *geom.Pose, form *units.Form) (there bool, fault string, err error) {
	var p, q cells
	if err = c.numbers(position, &p); err == nil {
		err = c.numbers(rotation, &q)
	}
	if p.count >= 6 && rotation.Form == columns.Absent {
		q.count, q.form = copy(q.values[:], p.values[3:p.count]), columns.Numbered
		p.count = 3
		if p.matrix {
			q.form = columns.Axes
		}
	} else if p.matrix {
		p.count = 3
	}
	switch {
	case err != nil:
		return false, "", err
	case p.count == 0 && q.count == 0 && !p.partial && !q.partial:
		return false, "", nil
	case p.count == 0 || q.count == 0 && rotation.Form != columns.Absent:
		if slices.ContainsFunc(position.Columns, c.table.MayBeCut) || slices.ContainsFunc(rotation.Columns, c.table.MayBeCut) {
			return false, "", text.ErrCutOff
		}
		return false, row.Incomplete, nil
	case p.count != 3:
		return false, "", c.table.Fault(position.Columns[0], fmt.Errorf("expected 3 numbers, found %d%s", p.count, commaHint(p.count > 4)))
	case q.count == 0:
		q.values[3], *form = 1, units.NoRotation
	case q.count == 3 && q.form == columns.Angles:
		*form = units.AnglesByName
	case q.count == 3:
		*form = units.AnglesByAxis
	case q.count != 4:
		return false, "", c.table.Fault(rotation.Columns[0], fmt.Errorf("expected a quaternion or 3 angles, found %d numbers%s", q.count, commaHint(q.count > 4)))
	case q.form == columns.Numbered:
		*form = units.BareQuaternion
	default:
		*form = units.Quaternion
	}
	pose.Position = geom.V(p.values[0], p.values[1], p.values[2])
	pose.Rotation = geom.Quat{X: q.values[0], Y: q.values[1], Z: q.values[2], W: q.values[3]}
	if q.count == 4 && c.file.Unended && !units.IsUnit(pose.Rotation) && slices.ContainsFunc(rotation.Columns, c.table.MayBeCut) {
		return false, "", text.ErrCutOff
	}
	return true, "", nil
}

func commaHint(likely bool) string {
	if likely {
		return ": if the numbers have decimal commas, separate them with a space or a semicolon"
	}
	return ""
}

func (c *cursor) readVector(f *columns.Field, v *geom.Vec3) (there bool, err error) {
	var got cells
	if err := c.numbers(f, &got); err != nil || got.count == 0 {
		return false, err
	}
	if got.count != 3 {
		return false, c.table.Fault(f.Columns[0], fmt.Errorf("expected 3 numbers, found %d", got.count))
	}
	*v = geom.Vec3FromArray([3]float64(got.values[:]))
	return true, nil
}

func (c *cursor) numbers(f *columns.Field, into *cells) error {
	if into.form = f.Form; f.Form == columns.Single {
		return c.tupleOf(f.Columns[0], into)
	}
	if len(f.Columns) > len(into.values) {
		return c.matrixOf(f, into)
	}
	for i, column := range f.Columns {
		if column < 0 {
			into.values[i] = f.Constants[i]
			continue
		}
		var parsed bool
		if into.values[i], parsed = c.table.Parsed(column); parsed {
			continue
		}
		var err error
		if into.values[i], err = c.table.Number(c.table.Cell(column)); err == nil {
			continue
		}
		// NaN and the like stand for a lost device only where all of a field says so.
		missing, empty := 0, 0
		for _, column := range f.Columns {
			if column < 0 || text.IsMissing(c.table.Cell(column)) {
				missing++
			}
			if column >= 0 && len(c.table.Cell(column)) == 0 {
				empty++
			}
		}
		if into.partial = missing < len(f.Columns); into.partial && (empty == 0 || len(c.table.Cell(column)) > 0) {
			return c.table.Fault(column, err)
		}
		return nil
	}
	into.count = len(f.Columns)
	return nil
}

func (c *cursor) tupleOf(column int, into *cells) error {
	cell := c.table.Cell(column)
	if text.IsMissing(cell) {
		return nil
	}
	if opens := bytes.IndexAny(cell[:1], "([<"); opens == 0 && !bytes.ContainsAny(cell[len(cell)-1:], ")]>") {
		return c.table.Fault(column, fmt.Errorf("%s does not close its bracket", text.Quote(cell)))
	}
	if err := c.tuple.Parse(cell); err != nil {
		return c.table.Fault(column, err)
	}
	values, labels := c.tuple.Values, c.tuple.Labels
	if into.setMatrix(values) {
		return nil
	}
	if len(values) > len(into.values) || len(values) == 6 && bytes.IndexByte(cell, '.') < 0 {
		return c.table.Fault(column, fmt.Errorf("found %d numbers%s", len(values), commaHint(true)))
	}
	into.count, into.form = copy(into.values[:], values), columns.Numbered
	if len(labels) != len(values) {
		return nil
	}
	order := "xyzw"
	if into.form = columns.Axes; bytes.IndexByte(labels, 'p') >= 0 {
		order, into.form = "pyr", columns.Angles
	}
	for i, value := range values {
		at := bytes.IndexByte([]byte(order), labels[i])
		if at < 0 || at >= len(values) || bytes.IndexByte(labels, labels[i]) != i {
			return c.table.Fault(column, fmt.Errorf("the labels in %s are not those of a vector or a rotation", text.Quote(cell)))
		}
		into.values[at] = value
	}
	return nil
}

package table

import (
	"io"
	"math"
	"slices"
	"strings"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/logfile"
	"github.com/heftsim/heft/xrinput/internal/row"
	"github.com/heftsim/heft/xrinput/internal/units"
)

// decoder joins the rows of a recording's tables into frames, by their clocks. A frame takes each row within
// half a frame of its first, until a device would come twice. That serves wide tables, long ones and folders alike.
type decoder struct {
	cursors []*cursor
	sparse  []*sparseCursor
	events  []*eventCursor
	slack   float64 // half a frame, in the clock's unit
	isOwn   bool

	rig     geom.Pose // as last given
	rigForm units.Form

	now     instant // of the latest row
	posed   instant // of the latest frame
	hasPose bool    // some device was tracked in that frame
}

// Rows starts a pass over the tables. The rows come in the log's own units and axes.
func (s *Set) Rows(p *logfile.Pass) (row.Stream, error) {
	const restartStep = 0.1 // seconds
	d := &decoder{slack: s.Interval() / 2, isOwn: s.isOwn, rig: geom.At(geom.Vec3{})}
	if s.isOwn {
		d.slack = -1 // each row is a frame
	}
	for _, t := range slices.Concat(s.plans, s.events) {
		c := newCursor(p, t, max(restartStep*s.PerSecond, s.Interval()))
		if err := c.advance(); err != nil {
			return nil, err
		}
		if c.table == nil && len(s.plans) > 1 && !t.onlyDevice {
			p.Warn(row.Place{File: t.header.File}, "the table has no rows")
		}
		if t.events != noEvents {
			d.events = append(d.events, &eventCursor{cursor: c})
		} else if d.cursors = append(d.cursors, c); t.sparse {
			d.sparse = append(d.sparse, &sparseCursor{cursor: c})
		}
	}
	return d, nil
}

// instant is a time of a clock that may have restarted.
type instant struct {
	run  int
	time float64
}

// reached reports whether a cursor's row is no later than an instant, give or take some slack.
func (c *cursor) reached(now instant, slack float64) bool {
	return c.table != nil && (c.run < now.run || c.run == now.run && c.time-now.time <= slack)
}

// earliest returns the cursor whose row comes first, or nil after the last row.
// A sparse one leads only where the others have nothing near.
func (d *decoder) earliest() (first *cursor) {
	var best instant
	for _, c := range d.cursors { // the head comes last, and so wins a tie
		if c.table == nil {
			continue
		}
		at := instant{c.run, c.time}
		if c.plan.sparse {
			at.time += geom.Mul(3, d.slack)
		}
		if first == nil || at.run < best.run || at.run == best.run && at.time <= best.time {
			first, best = c, at
		}
	}
	return first
}

// Next passes over a row without poses between two frames that follow each other: it logs
// an event, and no device was lost. A release that it marks goes to the next frame.
func (d *decoder) Next(r *row.Row) error {
	var carry row.Carry
	for {
		if err := d.join(r); err != nil {
			return err
		}
		if !d.isBetweenFrames(r) {
			carry.Give(r)
			d.posed, d.hasPose = d.now, r.HasPose()
			return nil
		}
		carry.Take(r)
	}
}

func (d *decoder) isBetweenFrames(r *row.Row) bool {
	if r.HasPose() || !d.hasPose || d.isOwn || r.Devices[row.Left].Fault+r.Devices[row.Right].Fault+r.Devices[row.Head].Fault != "" {
		return false
	}
	c := d.earliest()
	return c != nil && c.run == d.posed.run && c.time >= d.posed.time && c.reached(d.posed, 3*d.slack)
}

// join reads all the rows of the next instant into r.
func (d *decoder) join(r *row.Row) error {
	first := d.earliest()
	if first == nil {
		return d.end()
	}
	d.now = instant{first.run, first.time}
	r.Reset(first.file.Here())
	r.Time = first.time

	var filled deviceSet
	taken := false
	for _, c := range d.cursors {
		fits := func() bool {
			return c.reached(d.now, d.slack) && c.devices != 0 && filled&c.devices == 0 && (filled != 0 || c != first)
		}
		for leads := c == first; !c.plan.sparse && (leads || fits()); leads = false {
			filled |= c.devices
			err := d.read(c, r)
			taken = taken || err == nil
			if err := c.use(err); err != nil {
				return err
			}
		}
	}
	for _, s := range d.sparse {
		if err := s.fill(r, d.now, d.slack); err != nil {
			return err
		}
	}
	if !taken && !first.plan.sparse { // its only row was cut off
		return d.join(r)
	}
	r.Origin, r.OriginForm = d.rig, d.rigForm
	for _, e := range d.events {
		slack := d.slack // an event belongs to the nearest frame
		if next := d.earliest(); next != nil && next.run == d.now.run {
			slack = max(0, next.time-d.now.time) / 2
		}
		if err := e.fill(r, d.now, slack); err != nil {
			return err
		}
	}
	return nil
}

// end returns io.EOF, unless the mapping names a column that no table has shown. In JSON that is known only now.
func (d *decoder) end() error {
	var names []string
	for _, c := range d.cursors {
		names = append(names, c.lastNames...)
	}
	for _, e := range d.events {
		names = slices.Concat(names, e.plan.names, e.lastNames)
	}
	if first := d.cursors[0].plan; first.isJSON() {
		if err := first.mapping.Check(names); err != nil {
			return row.Place{File: first.header.File}.Fail(err)
		}
	}
	return io.EOF
}

// read adds a cursor's row to a frame, with the columns that are about no device.
func (d *decoder) read(c *cursor, r *row.Row) error {
	if err := c.read(r); err != nil {
		return err
	}
	if fields := &c.layout.Devices[columns.Rig]; d.isOwn || fields[columns.Position].Mapped {
		if _, _, err := c.readPose(&fields[columns.Position], &fields[columns.Rotation], &d.rig, &d.rigForm); err != nil {
			return err
		}
	}
	if d.isOwn {
		return c.readOwnColumns(r, d.posed == instant{} && !d.hasPose)
	}
	return nil
}

// OwnClock names the time in the tables that heft writes, and marks them as its own.
const OwnClock = "heft_time"

// unguard takes off the apostrophe that keeps a spreadsheet from running a text.
func unguard(cell string) string { return strings.TrimPrefix(cell, "'") }

// readOwnColumns reads what only heft's own tables have. The headset is in the first row.
func (c *cursor) readOwnColumns(r *row.Row, mayBeFirst bool) error {
	if mayBeFirst && c.Headset == "" {
		if column := slices.Index(c.table.Names, "headset_name"); column >= 0 {
			c.Headset = row.Label(unguard(c.table.Text(column)))
		}
	}
	if c.layout.Event < 0 {
		return nil
	}
	var err error
	if r.Event, err = row.ParseEvent(c.table.Cell(c.layout.Event)); err != nil {
		return c.table.Fault(c.layout.Event, err)
	}
	return nil
}

// sparseCursor reads a device that is logged less often than another. Its
// pose at each frame is taken between its rows on either side.
type sparseCursor struct {
	*cursor
	before, after row.Row
	at            instant // of before
	hasBefore     bool
	blend         row.Blend
}

func (s *sparseCursor) fill(r *row.Row, now instant, slack float64) error {
	for s.reached(now, slack/100) {
		s.before.Reset(s.file.Here())
		s.at = instant{s.run, s.time}
		err := s.read(&s.before)
		s.hasBefore = err == nil
		if err := s.use(err); err != nil {
			return err
		}
	}
	if !s.hasBefore || s.at.run != now.run {
		return nil
	}
	d, before := &r.Devices[s.plan.device], &s.before.Devices[s.plan.device]
	if since := now.time - s.at.time; math.Abs(since) <= slack/100 {
		*d = *before
	} else if s.reached(s.at, 2.5*s.plan.clock.Interval) && s.peek() {
		s.blend = row.Blend{Pose: s.after.Devices[s.plan.device].Pose, Part: since / (s.time - s.at.time)}
		*d = *before
		d.Blend = &s.blend
	} else {
		return nil
	}
	before.Opens, before.HasThrowVelocity = false, false // these belong to one frame
	r.HasGrip = r.HasGrip || s.before.HasGrip
	r.HasTrigger = r.HasTrigger || s.before.HasTrigger
	r.HasRelease = r.HasRelease || s.before.HasRelease
	return nil
}

// peek reads the next row without using it up, and reports whether it has a pose.
// Any fault in it is met again when its time comes.
func (s *sparseCursor) peek() bool {
	released, buttons := s.released, s.buttons
	s.after.Reset(s.file.Here())
	err := s.read(&s.after)
	s.released, s.buttons = released, buttons
	return err == nil && s.after.Devices[s.plan.device].Tracked
}

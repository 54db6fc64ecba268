package table

import (
	"fmt"

	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/row"
	"github.com/heftsim/heft/xrinput/internal/text"
)

// eventKind says where a plan finds rows that are about one hand's buttons, and about no pose.
type eventKind uint8

const (
	noEvents   eventKind = iota
	amongPoses           // in a table of poses
	eventFile            // in a file that the mapping names
	grabFile             // in a file with a row for each frame in which a hand holds something
)

// grabMapping reads a table of grabs.
var grabMapping = columns.Mapping{
	{Key: "left.grip", Values: []string{"hand=left"}, BuiltIn: true},
	{Key: "right.grip", Values: []string{"hand=right"}, BuiltIn: true},
}

// forEachHand returns a plan for each hand whose events a table may have.
func (t *plan) forEachHand(kind eventKind) (plans []*plan) {
	for hand := range columns.Head {
		if t.device == hand || t.device == columns.Unnamed {
			one := *t
			one.device, one.onlyDevice = hand, true
			one.events, one.sparse = kind, false
			one.ownsUnsided = t.device == hand || t.deviceColumn != "" || t.layout.HasPose(hand) && !t.layout.HasPose(1-hand)
			plans = append(plans, &one)
		}
	}
	return plans
}

// planEvents gives the events their clocks or, if they are among the poses, their plans.
func (s *Set) planEvents() error {
	poses := s.plans[0].clock
	for _, t := range s.events {
		if poses.kind == noClock {
			return t.header.Errorf("without a clock, its rows cannot be matched to frames: leave out --rate, or this file")
		}
		t.clock = poses
		t.ownsUnsided = t.ownsUnsided || !s.has(1-t.device)
	}
	for _, t := range s.plans {
		if t.mapping.HasEvents() && (!t.mapping.Has("events") || s.log.Folder == nil && t.isJSON()) {
			s.events = append(s.events, t.forEachHand(amongPoses)...)
		}
	}
	return nil
}

// eventField returns the columns of a button whose events this cursor reads, or nil.
func (c *cursor) eventField(button columns.Quantity) *columns.Field {
	f := &c.layout.Devices[c.plan.device][button]
	if f.Form == columns.Absent && c.plan.ownsUnsided {
		f = &c.layout.Devices[columns.Unnamed][button]
	}
	if f.Form == columns.Absent || c.plan.events == amongPoses && f.Off == nil {
		return nil
	}
	return f
}

// isEvent reports whether the row says something of one of the hand's buttons.
func (c *cursor) isEvent() (bool, error) {
	if c.plan.events == grabFile {
		column := c.layout.Devices[columns.Left][columns.Grip].Columns[0]
		if cell := c.table.Cell(column); !text.IsWord(cell, "left") && !text.IsWord(cell, "right") {
			return false, c.table.Fault(column, fmt.Errorf("the hand is %s, but must be left or right", text.Quote(cell)))
		}
	}
	for _, button := range columns.Buttons {
		if f := c.eventField(button); f != nil && (f.On == nil || c.meets(f.On) || c.meets(f.Off)) {
			return true, nil
		}
	}
	return false, nil
}

// eventCursor gives one hand the buttons that its events leave it with.
type eventCursor struct {
	*cursor
	levels [len(columns.Buttons)]float64
	seen   [len(columns.Buttons)]bool // the log has events of that button
}

// fill reads the events up to an instant into a frame.
func (e *eventCursor) fill(r *row.Row, now instant, slack float64) error {
	hand := &r.Devices[e.plan.device]
	if e.cutOff { // a hold ends here because the file does, so it is no throw
		e.cutOff = false
		hand.Jumped = true
	}
	for i, button := range columns.Buttons {
		if e.layout == nil {
			break
		}
		f := e.eventField(button)
		e.seen[i] = e.seen[i] || f != nil && e.table != nil
		if f != nil && f.On != nil && f.Off == nil || button == columns.Release { // down only in a frame that has a row for it
			e.levels[i] = 0
		}
	}
	for e.reached(now, slack) {
		if err := e.use(e.readEvent()); err != nil {
			return err
		}
	}
	const grip, trigger, release = 0, 1, 2 // places in columns.Buttons
	if e.seen[grip] {
		hand.Grip, r.HasGrip = e.levels[grip], true
		hand.Grabbed = e.plan.events == grabFile && hand.Grip > 0
	}
	if e.seen[trigger] {
		hand.Trigger, r.HasTrigger = e.levels[trigger], true
	}
	if e.seen[release] {
		hand.Opens, r.HasRelease = e.levels[release] > 0, true
	}
	return nil
}

func (e *eventCursor) readEvent() error {
	for i, button := range columns.Buttons {
		switch f := e.eventField(button); {
		case f == nil:
		case f.On == nil:
			if err := e.readButton(f, &e.levels[i]); err != nil {
				return err
			}
		case e.meets(f.On):
			e.levels[i] = 1
		case e.meets(f.Off):
			e.levels[i] = 0
		}
	}
	return nil
}

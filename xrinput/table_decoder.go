package xrinput

import (
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/text"
)

// tableDecoder joins the rows of a recording's tables into frames, by their
// clocks. A frame takes each row within half a frame of its first, until a
// device would come twice. That serves wide tables, long ones and folders alike.
type tableDecoder struct {
	*pass
	cursors []*cursor
	sparse  []*sparseCursor
	grabs   *cursor
	slack   float64 // in the clock's unit
	own     *ownColumns
	now     instant // of the latest row
	posed   instant // of the latest frame
	hasPose bool    // some device was tracked in it
}

func newTableDecoder(p *pass, set *tableSet) (stage, error) {
	d := &tableDecoder{pass: p, slack: set.interval() / 2}
	if !set.profile.format.foreign {
		d.own, d.slack = &ownColumns{origin: geom.At(geom.Vec3{})}, -1
	}
	start := func(plan *tablePlan) (*cursor, error) {
		c := &cursor{pass: p, plan: plan, restartStep: max(restartStep*set.perSecond, set.interval())}
		return c, c.advance()
	}
	for _, plan := range set.plans {
		c, err := start(plan)
		if err != nil {
			return nil, err
		}
		if c.table == nil && len(set.plans) > 1 && !plan.only {
			p.warn(place{file: plan.header.file}, "the table has no rows")
		}
		if d.cursors = append(d.cursors, c); plan.sparse {
			d.sparse = append(d.sparse, &sparseCursor{cursor: c})
		}
	}
	var err error
	if set.grabs != nil {
		d.grabs, err = start(set.grabs)
	}
	return d, err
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
func (d *tableDecoder) earliest() (first *cursor) {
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

// next passes over a row without poses between two frames that follow each other:
// it logs an event, and no device was lost. A release that it marks goes to the next frame.
func (d *tableDecoder) next(r *row) error {
	var peak [2]bool
	var thrown gameThrows
	for eitherPeak := false; ; peak, eitherPeak = r.peak, r.eitherPeak {
		if err := d.join(r); err != nil {
			return err
		}
		r.peak, r.eitherPeak = [2]bool{r.peak[Left] || peak[Left], r.peak[Right] || peak[Right]}, r.eitherPeak || eitherPeak
		hasPose := r.Head.Tracked || r.Hands[Left].Tracked || r.Hands[Right].Tracked
		if !hasPose && d.hasPose && d.own == nil && r.faults == [deviceCount]DefectKind{} {
			if c := d.earliest(); c != nil && c.run == d.posed.run && c.time >= d.posed.time && c.reached(d.posed, 3*d.slack) {
				thrown.take(r)
				continue
			}
		}
		thrown.give(r)
		d.posed, d.hasPose = d.now, hasPose
		return nil
	}
}

func (d *tableDecoder) join(r *row) error {
	first := d.earliest()
	if first == nil {
		return io.EOF
	}
	now := instant{first.run, first.time}
	r.start(first.file.here())
	r.Time, d.now = now.time, now

	var filled deviceSet
	taken := false
	for _, c := range d.cursors {
		if c.plan.sparse {
			continue
		}
		for leads := c == first; leads || c.reached(now, d.slack) && c.devices != 0 && filled&c.devices == 0 && (filled != 0 || c != first); leads = false {
			filled |= c.devices
			err := c.read(r)
			if err == nil && d.own != nil {
				err = d.own.read(c, r)
			}
			taken = taken || err == nil
			if err := c.use(err); err != nil {
				return err
			}
		}
	}
	for _, s := range d.sparse {
		if err := s.fill(r, now, d.slack); err != nil {
			return err
		}
	}
	if !taken && !first.plan.sparse { // its only row was cut off
		return d.join(r)
	}
	if d.grabs != nil {
		return d.readGrabs(r, now)
	}
	return nil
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

// sparseCursor reads a device that is logged less often than another. Its
// position at each frame is taken between its rows on either side.
type sparseCursor struct {
	*cursor
	before, after row
	at            instant // of before
	has           bool
	towards       towards
}

func (s *sparseCursor) fill(r *row, now instant, slack float64) error {
	for s.reached(now, slack/100) {
		s.before.start(s.file.here())
		s.at = instant{s.run, s.time}
		err := s.read(&s.before)
		s.has = err == nil
		if err := s.use(err); err != nil {
			return err
		}
	}
	if !s.has || s.at.run != now.run {
		return nil
	}
	i, part := int(s.plan.device), 0.0
	if since := now.time - s.at.time; math.Abs(since) > slack/100 {
		if !s.reached(s.at, 2.5*s.plan.clock.interval) || !s.peek() {
			return nil
		}
		part = since / (s.time - s.at.time)
	}
	if i != headDevice {
		r.Hands[i], r.peak[i], s.before.peak[i] = s.before.Hands[i], s.before.peak[i], false
		s.before.Hands[i].HasThrowVelocity = false
	}
	d := r.device(i)
	*d = *s.before.device(i)
	r.turns[i], r.aimTurns[i], r.faults[i], r.deviceAt[i] = s.before.turns[i], s.before.aimTurns[i], s.before.faults[i], s.before.at
	r.hasGrip, r.hasTrigger, r.hasRelease = r.hasGrip || s.before.hasGrip, r.hasTrigger || s.before.hasTrigger, r.hasRelease || s.before.hasRelease
	if part > 0 {
		s.towards = towards{s.after.device(i).Pose, part}
		r.towards[i] = &s.towards
	}
	return nil
}

// peek reads the next row without using it up, and reports whether it has a pose.
// Any fault in it is met again when its time comes.
func (s *sparseCursor) peek() bool {
	released, buttons, thrown := s.released, s.buttons, s.thrown
	s.after.start(s.file.here())
	err := s.read(&s.after)
	s.released, s.buttons, s.thrown = released, buttons, thrown
	return err == nil && s.after.device(int(s.plan.device)).Tracked
}

// isGrabHeader accepts the header of a table that has a row for each frame in which a hand holds something.
func isGrabHeader(names []string) (may, sure bool) {
	return columns.Index(names, "hand") >= 0, false
}

// readGrabs closes the hands of each grab that is nearer to this frame than to the next.
func (d *tableDecoder) readGrabs(r *row, now instant) error {
	if d.grabs.cutOff { // any hold ends here because the file does, so it is no throw
		d.grabs.cutOff = false
		r.Hands[Left].Jumped, r.Hands[Right].Jumped = true, true
	}
	slack := d.slack
	if next := d.earliest(); next != nil && next.run == now.run {
		slack = max(0, next.time-now.time) / 2
	}
	for c := d.grabs; c.reached(now, slack); {
		column := columns.Index(c.table.Names, "hand")
		var fault error
		if hand := slices.IndexFunc(deviceNames[:headDevice], func(name string) bool { return text.IsWord(c.table.Cell(column), name) }); hand >= 0 {
			r.Hands[hand].Grip, r.grabbed[hand] = 1, true
		} else {
			fault = c.table.Fault(column, fmt.Errorf("the hand is %s, but must be left or right", text.Quote(c.table.Cell(column))))
		}
		if err := c.use(fault); err != nil {
			return err
		}
	}
	return nil
}

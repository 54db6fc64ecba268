package xrinput

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"github.com/heftsim/heft/geom"
)

// Reader streams the cleaned frames of one log. It is a [Source]. Its errors,
// other than io.EOF and those of [Options.Check], are of type [*Error].
//
// Rows pass through these stages: the format's decoder, units and axes, the
// clock, the cleaner, and peaks if they stand in for a grip. Short passes over
// the log's start come first: for its columns, its conventions and its floor.
type Reader struct {
	pass
	name   string
	format format
	grip   GripSource
	place  geom.Pose // of the log's world in ours

	closes, opens float64 // the thresholds of the log's button

	rows *lookahead
	err  error

	last      Frame // the latest given
	frames    int
	intervals intervals
	counts    [deviceCount]DeviceReport
	closed    [2]bool
	timestamp float64
	trial     string
	trials    int
	lateGrip  bool // a button showed only after the grip was chosen
}

func newReader(log location, options Options) (*Reader, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	if options.Mapping != nil {
		options = options.Over(options.Mapping.options)
	}
	r := &Reader{pass: pass{options: options}, name: log.name}
	r.closes, r.opens = options.thresholds()
	if err := r.begin(log); err != nil {
		return nil, cmp.Or(err, r.close())
	}
	return r, nil
}

// begin finds out how to read a log, starts the main pass, and makes sure that it has a frame.
func (r *Reader) begin(log location) error {
	found, err := r.detect(log)
	if err = cmp.Or(err, r.close()); err != nil {
		return err
	}
	if err := r.settle(log.name, found); err != nil {
		return err
	}
	f, first := found.format, pass{options: r.options}
	rows, err := first.start(found)
	var s survey
	if err == nil {
		s = takeSurvey(rows, f, r.options)
	}
	if err = cmp.Or(err, first.close()); err != nil {
		return err
	}

	if log.last != nil {
		log.last(found.cursors)
	}
	r.watch = r.options.Watch
	if rows, err = r.start(found); err != nil {
		return err
	}
	r.checkScale(log.name, f, s)
	r.format, r.grip, r.place = f, r.chooseGrip(f, s), r.choosePlace(log.name, f, s)
	r.rows = newCleaner(rows, f.foreign && !f.scripted)
	if r.grip == GripPeaks || r.grip == GripRelease {
		r.rows = newPeakGrips(r.rows, cmp.Or(r.options.SwingSpeed, swingSpeed), r.grip == GripRelease)
	}
	r.rows = r.rows.then(nil)
	switch {
	case r.rows.peek(0) != nil:
		return nil
	case errors.Is(r.rows.err, io.EOF) && r.options.Trial != "":
		return &Error{File: log.name, Err: fmt.Errorf("the log has no trial %q", r.options.Trial)}
	case errors.Is(r.rows.err, io.EOF):
		return &Error{File: log.name, Err: errEmptyLog}
	}
	return r.rows.err
}

// start opens a log, and returns its rows in our units, axes and time.
func (p *pass) start(log *recording) (stage, error) {
	rows, err := log.rows(p)
	if err != nil {
		return nil, err
	}
	f := &log.format
	converted := &converter{source: rows, conventions: f.conventions, perMetre: f.length.perMetre(), placeholders: f.placeholders, sameAxes: f.axes == OpenXR}
	return &clock{
		source: converted, found: &p.findings, only: p.options.Trial,
		perSecond: cmp.Or(f.rate, f.time.perSecond()), clockless: f.rate > 0, usual: f.interval,
	}, nil
}

// Next returns the next frame, or io.EOF after the last. The first has time 0.
func (r *Reader) Next() (Frame, error) {
	var next *row
	if r.err == nil {
		next, r.err = r.rows.pop()
	}
	if r.err != nil {
		return Frame{}, r.err
	}
	f := &next.Frame
	if r.place != geom.At(geom.Vec3{}) {
		f.Origin = r.place.Mul(f.Origin)
		for hand := range f.Hands {
			if c := &f.Hands[hand]; c.HasThrowVelocity {
				c.ThrowVelocity = r.place.Rotation.Rotate(c.ThrowVelocity)
			}
		}
	}
	if !f.Head.Tracked {
		f.Head = lastSeen(&r.last.Head)
	}
	for hand := range f.Hands {
		r.finishHand(&f.Hands[hand], &r.last.Hands[hand], &r.counts[hand])
	}
	r.count(next)
	r.last = *f
	return *f, nil
}

// lastSeen returns a device that is lost, and stays where it was.
func lastSeen(last *Device) Device {
	if !last.Valid {
		return Device{Pose: geom.At(geom.Vec3{})}
	}
	return Device{Pose: last.Pose, Valid: true}
}

func (r *Reader) finishHand(c, last *Controller, counts *DeviceReport) {
	if !c.Tracked {
		*c = *last
		c.Device, c.ThrowVelocity, c.HasThrowVelocity = lastSeen(&last.Device), geom.Vec3{}, false
		return
	}
	counts.MostTrigger = max(counts.MostTrigger, c.Trigger)
	switch r.grip {
	case GripButton:
		counts.MostGrip = max(counts.MostGrip, c.Grip)
		c.Grip = stretch(c.Grip, r.closes, r.opens)
	case GripTrigger:
		c.Grip = stretch(c.Trigger, r.closes, r.opens)
	case GripAlways:
		c.Grip = 1
	}
}

// stretch maps a button so that its own thresholds fall on the default ones.
func stretch(value, closes, opens float64) float64 {
	switch {
	case closes == DefaultGripCloses && opens == DefaultGripOpens || value == 1:
		return value
	case value <= opens:
		return value / opens * DefaultGripOpens
	case value >= closes:
		return geom.Lerp(DefaultGripCloses, 1, (value-closes)/(1-closes))
	}
	const inside = 1e-9 // rounding must not carry a value on to a threshold
	return geom.Lerp(DefaultGripOpens+inside, DefaultGripCloses-inside, (value-opens)/(closes-opens))
}

// Trial returns the name of the trial that the latest frame is in, or "" if the log has none.
func (r *Reader) Trial() string { return r.trial }

// Timestamp returns the latest frame's time as the log has it: on its own clock, and in that clock's unit.
func (r *Reader) Timestamp() float64 { return r.timestamp }

func (r *Reader) count(given *row) {
	r.timestamp = given.timestamp
	if r.frames++; r.frames > 1 {
		r.intervals.add(given.Time - r.last.Time)
	}
	if given.trial != r.trial {
		r.trial = given.trial
		r.trials++
	}
	if given.hasGrip && r.grip != GripButton && r.grip != GripRelease && r.options.Grip == "" && !r.lateGrip {
		r.lateGrip = true
		r.warn(given.at, "a grip first shows here, too late to be chosen: give --grip grip")
	}
	for i, fault := range &given.faults {
		if given.device(i).Tracked {
			r.counts[i].Tracked++
		} else {
			r.counts[i].Untracked++
		}
		if fault != "" {
			r.note(fault, deviceNames[i], given.deviceAt[i], given.Time)
		}
	}
	for hand, closed := range r.closed {
		if given.grabbed[hand] && !given.Hands[hand].Tracked {
			r.note(HeldWhileLost, deviceNames[hand], given.at, given.Time)
		}
		grip := given.Hands[hand].Grip
		r.closed[hand] = grip >= DefaultGripCloses || closed && grip > DefaultGripOpens
		if r.closed[hand] && !closed {
			r.counts[hand].Grips++
		}
	}
}

// Report describes the frames read so far. It is whole once Next has returned io.EOF.
func (r *Reader) Report() Report {
	report := Report{
		File: r.name, Format: r.format.name, Device: r.device,
		Frames: r.frames, Duration: r.last.Time, Rate: r.intervals.rate(),
		Trials: r.trials, Grip: r.grip, Head: r.counts[headDevice], Left: r.counts[Left], Right: r.counts[Right],
		Guesses:  append([]string{}, r.guesses...),
		Defects:  append([]Defect{}, r.defects...),
		Warnings: append([]string{}, r.warnings...),
	}
	slices.SortStableFunc(report.Defects, func(a, b Defect) int { return cmp.Compare(a.Time, b.Time) })
	for _, defect := range report.Defects {
		report.Warnings = append(report.Warnings, defect.String())
	}
	if rate := report.Rate; rate > fastestRate || rate > 0 && rate < slowestRate {
		report.Warnings = append(report.Warnings, fmt.Sprintf("%s: no headset gives %.3g frames a second: check --time-unit", r.name, rate))
	}
	if errors.Is(r.err, io.EOF) && report.Left.Tracked+report.Right.Tracked == 0 {
		report.Warnings = append(report.Warnings, r.name+": neither hand is ever tracked")
	} else if errors.Is(r.err, io.EOF) {
		report.Warnings = append(report.Warnings, r.weakGrips()...)
	}
	return report
}

// weakGrips has a sentence for each hand that is squeezed, but never enough to close.
func (r *Reader) weakGrips() (sentences []string) {
	const brushed = 0.1 // a resting finger
	for hand, counts := range r.counts[:headDevice] {
		most := counts.MostGrip
		if r.grip == GripTrigger {
			most = counts.MostTrigger
		}
		switch {
		case counts.Grips > 0 || r.grip != GripButton && r.grip != GripTrigger:
		case most > brushed:
			sentences = append(sentences, fmt.Sprintf("%s: %s: the %s peaks at %.3g and never reaches %v, so the hand never closes: try --grip-closes %.2g",
				r.name, Hand(hand), r.grip, most, r.closes, most*DefaultGripCloses))
		case counts.MostTrigger >= r.closes && r.format.foreign && r.options.Grip == "":
			sentences = append(sentences, fmt.Sprintf("%s: %s: the grip is never squeezed, but the trigger is: try --grip trigger", r.name, Hand(hand)))
		}
	}
	return sentences
}

// Close closes the files that the reader opened. Next fails after it.
func (r *Reader) Close() error {
	if r.err == nil {
		r.err = &Error{File: r.name, Err: fs.ErrClosed}
	}
	return r.close()
}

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
// other than io.EOF and those of [Options.Validate], are of type [*Error].
//
// Rows pass through these stages: the format's decoder, units and axes, the
// clock, the cleaner, and peaks if they stand in for a grip.
type Reader struct {
	pass
	name   string
	format format
	grip   GripSource
	place  geom.Pose // of the log's world in ours

	rows lookahead
	row  row
	err  error

	last      Frame // the latest given
	frames    int
	intervals intervals
	counts    [deviceCount]DeviceReport
	closed    [2]bool
}

func newReader(log location, options Options) (*Reader, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	first := pass{options: options}
	rows, f, err := first.start(log)
	var s survey
	if err == nil {
		s = takeSurvey(rows, f, options)
	}
	if err = cmp.Or(err, first.close()); err != nil {
		return nil, err
	}

	r := &Reader{pass: pass{options: options}, name: log.name}
	if err := r.begin(log, s); err != nil {
		return nil, cmp.Or(err, r.close())
	}
	return r, nil
}

// start opens a log, and returns its rows in our units, axes and time.
func (p *pass) start(log location) (stage, format, error) {
	d, err := p.decode(log)
	if err != nil {
		return nil, format{}, err
	}
	f, o := d.format(), p.options
	converted := &converter{source: d, axes: cmp.Or(o.Axes, f.axes), perMetre: cmp.Or(o.LengthUnit, f.length).perMetre()}
	return &clock{source: converted, found: &p.findings, perSecond: cmp.Or(o.TimeUnit, f.time).perSecond()}, f, nil
}

// begin starts the main pass, and makes sure that it has a frame.
func (r *Reader) begin(log location, s survey) error {
	rows, f, err := r.start(log)
	if err != nil {
		return err
	}
	r.guessConventions(f)
	r.checkScale(log.name, f, s)
	r.format, r.grip, r.place = f, r.chooseGrip(f, s), r.choosePlace(log.name, f, s)
	r.rows.source = newCleaner(rows, f.foreign)
	if r.grip == GripPeaks {
		r.rows.source = newPeakGrips(r.rows.source)
	}
	switch {
	case r.rows.peek(0) != nil:
		return nil
	case errors.Is(r.rows.err, io.EOF):
		return &Error{File: log.name, Err: errors.New("the log has no frames")}
	}
	return r.rows.err
}

// Next returns the next frame, or io.EOF after the last. The first has time 0.
func (r *Reader) Next() (Frame, error) {
	if r.err == nil {
		r.err = r.rows.pop(&r.row)
	}
	if r.err != nil {
		return Frame{}, r.err
	}
	f := &r.row.Frame
	if r.place != geom.At(geom.Vec3{}) {
		f.Origin = r.place.Mul(f.Origin)
	}
	if !f.Head.Tracked {
		f.Head = lastSeen(&r.last.Head)
	}
	for hand := range f.Hands {
		r.finishHand(&f.Hands[hand], &r.last.Hands[hand])
	}
	r.count(&r.row)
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

func (r *Reader) finishHand(c, last *Controller) {
	switch {
	case !c.Tracked:
		*c = *last
		c.Device = lastSeen(&last.Device)
	case r.grip == GripTrigger:
		c.Grip = c.Trigger
	case r.grip == GripAlways:
		c.Grip = 1
	}
}

func (r *Reader) count(given *row) {
	if r.frames++; r.frames > 1 {
		r.intervals.add(given.Time - r.last.Time)
	}
	for i, fault := range given.faults {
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
		grip := given.Hands[hand].Grip
		r.closed[hand] = grip >= GripCloses || closed && grip > GripOpens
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
		Grip: r.grip, Head: r.counts[headDevice], Left: r.counts[Left], Right: r.counts[Right],
		Guesses:  append([]string{}, r.guesses...),
		Defects:  append([]Defect{}, r.defects...),
		Warnings: append([]string{}, r.warnings...),
	}
	slices.SortStableFunc(report.Defects, func(a, b Defect) int { return cmp.Compare(a.Time, b.Time) })
	for _, defect := range report.Defects {
		report.Warnings = append(report.Warnings, defect.String())
	}
	if rate := report.Rate; rate > 2000 || rate > 0 && rate < 0.5 {
		report.Warnings = append(report.Warnings, fmt.Sprintf("%s: no headset gives %.3g frames a second: check --time-unit", r.name, rate))
	}
	if errors.Is(r.err, io.EOF) && report.Left.Tracked+report.Right.Tracked == 0 {
		report.Warnings = append(report.Warnings, r.name+": neither hand is ever tracked")
	}
	return report
}

// Close closes the files that the reader opened. Next fails after it.
func (r *Reader) Close() error {
	if r.err == nil {
		r.err = &Error{File: r.name, Err: fs.ErrClosed}
	}
	return r.close()
}

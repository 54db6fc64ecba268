package xrinput

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/clean"
	"github.com/heftsim/heft/xrinput/internal/formats"
	"github.com/heftsim/heft/xrinput/internal/infer"
	"github.com/heftsim/heft/xrinput/internal/logfile"
	"github.com/heftsim/heft/xrinput/internal/row"
)

// Reader streams the cleaned frames of one log. It is a [Source]. Its errors,
// other than io.EOF and those of [Options.Check], are of type [*Error].
//
// Short passes over the log's start come first: for its format and columns, its conventions, and
// its grip and floor. In the main pass, each row is decoded, converted and cleaned.
type Reader struct {
	in      input
	pass    logfile.Pass
	options Options
	format  *formats.Format
	grip    GripSource
	own     Coordinates

	closes, opens float64 // the thresholds of the log's button

	rows *clean.Queue
	err  error

	last      Frame // the latest that was given
	timestamp float64
	trial     string
	tally     tally
}

func newReader(in input, options Options) (*Reader, error) {
	r := &Reader{in: in, options: options}
	r.closes, r.opens = options.thresholds()
	err := options.Check()
	if err == nil {
		err = r.begin()
	}
	if err != nil {
		return nil, cmp.Or(exported(err), r.Close())
	}
	return r, nil
}

// begin finds the log's format and starts to read it. An error names any mapping that the user did not ask for.
func (r *Reader) begin() error {
	log, err := r.in.detect(&r.pass, r.options)
	if err == nil {
		err = r.start(log)
	}
	if fault, ok := errors.AsType[*row.Error](err); ok && log != nil && log.Beside != "" {
		fault.Err = fmt.Errorf("by the mapping %s: %w", log.Beside, fault.Err)
	}
	return err
}

// start settles the log's conventions, starts the main pass, and makes sure that it has a frame.
func (r *Reader) start(log *formats.Log) error {
	found := &r.pass.Findings
	settings, err := infer.Settle(log, r.options.study, found)
	if err != nil {
		return err
	} else if err := settings.Err(log.Name); err != nil {
		return err
	}
	settings.Trial = r.options.Trial

	var first logfile.Pass
	defer first.Close()
	rows, err := log.Rows(&first)
	if err != nil {
		return err
	}
	survey := infer.TakeSurvey(log, clean.Convert(rows, settings.Config, &first.Findings), r.options.Align)
	r.format, r.grip = log.Format, GripSource(survey.Grip(found))
	r.own = Coordinates{Axes: Axes(settings.Axes.String()), Unit: LengthUnit(settings.Length), place: survey.Place(r.options.Align, found)}
	r.tally.gripIsGuessed = !log.Mapping.Given("closed_by")

	if r.in.LastOpenings != nil && log.Tables != nil {
		r.in.LastOpenings(log.Tables.Openings())
	} else if r.in.LastOpenings != nil {
		r.in.LastOpenings(1)
	}
	if watch := r.options.Watch; watch != nil {
		found.Watch = func(d row.Defect) { watch(defectOf(d)) }
	}
	if rows, err = log.Rows(&r.pass); err != nil {
		return err
	}
	var releases *clean.Releases
	if r.grip == GripPeaks || r.grip == GripRelease {
		releases = &clean.Releases{Marked: r.grip == GripRelease, Speed: r.options.SwingSpeed, IsTrial: r.options.IsTrial}
	}
	r.rows = clean.NewQueue(clean.Convert(rows, settings.Config, found), !log.Format.Scripted, releases)
	switch err = r.rows.Err(); {
	case errors.Is(err, io.EOF) && r.options.Trial != "":
		return r.in.Whole().Errorf("the log has no trial %q", r.options.Trial)
	case errors.Is(err, io.EOF):
		return r.in.Whole().Fail(row.ErrEmpty)
	}
	return err
}

// Next returns the next frame, or io.EOF after the last. The first has time 0.
func (r *Reader) Next() (Frame, error) {
	if r.err != nil {
		return Frame{}, r.err
	}
	next, err := r.rows.Pop()
	if err != nil {
		r.err = exported(err)
		return Frame{}, r.err
	}
	if place := r.own.place; place != geom.At(geom.Vec3{}) {
		next.Origin = place.Mul(next.Origin)
		for hand := range row.HandCount {
			if d := &next.Devices[hand]; d.HasThrowVelocity {
				d.ThrowVelocity = place.Rotation.Rotate(d.ThrowVelocity)
			}
		}
	}
	r.countRow(next)
	for hand := range row.HandCount {
		switch d := &next.Devices[hand]; r.grip {
		case GripButton:
			d.Grip = stretch(d.Grip, r.closes, r.opens)
		case GripTrigger:
			d.Grip = stretch(d.Trigger, r.closes, r.opens)
		case GripAlways:
			d.Grip = 1
		}
	}
	r.timestamp, r.trial = next.Timestamp, next.Trial
	r.last.update(next)
	r.tally.countGrips(&r.last)
	return r.last, nil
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

// Coordinates returns those of the log, as given or inferred.
func (r *Reader) Coordinates() Coordinates { return r.own }

// Close closes the files that the reader opened. Next fails after it. Since they were only read, the error is always nil.
func (r *Reader) Close() error {
	if r.err == nil {
		r.err = &Error{File: r.in.path, Err: fs.ErrClosed}
	}
	r.pass.Close()
	r.in.close()
	return nil
}

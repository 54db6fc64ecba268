package xrinput

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/heftsim/heft/xrinput/internal/columns"
)

// settler fills in a recording's conventions: from the options, else from its
// format, its names and its data. It reports each guess, and asks where it cannot tell.
type settler struct {
	*pass
	name      string
	format    *format
	questions []string
}

func (p *pass) settle(name string, log *recording) error {
	s := settler{pass: p, name: name, format: &log.format}
	usual, o := log.format.conventions, p.options
	given := conventions{axes: o.Axes, length: o.LengthUnit, time: o.TimeUnit, angle: o.AngleUnit, spin: o.AngleUnit, quaternion: o.Quaternion}
	if o.Mapping != nil {
		given.euler = o.Mapping.euler
	}
	log.format.conventions = given

	if set := log.tables; set != nil {
		s.settleTime(set, usual.time)
		set.perSecond = cmp.Or(o.Rate, s.format.time.perSecond())
		s.format.interval = set.interval() / set.perSecond
		if s.format.foreign {
			if err := s.infer(log, usual); err != nil {
				return err
			}
		}
	}
	if len(s.questions) > 0 {
		return place{file: name}.fail(errors.New("the data cannot tell " + strings.Join(s.questions, "; nor ")))
	}
	f := s.format
	settleOne(&s, "axes", &f.axes, usual.axes, s.asUsual())
	settleOne(&s, "length unit", &f.length, usual.length, s.asUsual())
	if f.rate == 0 {
		settleOne(&s, "time unit", &f.time, usual.time, s.asUsual())
	}
	return nil
}

func (s *settler) asUsual() string { return "as in " + s.format.name + " logs" }

// settleOne takes a value for a convention that is still open, and says why.
func settleOne[T ~string](s *settler, what string, convention *T, value T, why string) {
	if *convention != "" {
		return
	}
	if *convention = value; s.format.foreign && value != "" {
		s.guess(fmt.Sprintf("%s: %s, %s (--%s)", what, value, why, strings.ReplaceAll(what, " ", "-")))
	}
}

func (s *settler) ask(format string, args ...any) {
	s.questions = append(s.questions, fmt.Sprintf(format, args...))
}

func (s *settler) settleTime(set *tableSet, usual TimeUnit) {
	clock, f := set.plans[0].clock, s.format
	clock.interval = set.interval()
	if clock.kind == timeOfDay {
		f.time = Nanoseconds
	}
	if f.rate > 0 || f.time != "" {
		return
	}
	rate := usual.perSecond() / clock.interval
	unit, why := clock.unitOf()
	switch isUsual := usual != "" && columns.Key(clock.name) == columns.Key(set.profile.clock); {
	case isUsual && (unit == "" || !f.foreign || slowestRate <= rate && rate <= fastestRate):
		settleOne(s, "time unit", &f.time, usual, s.asUsual())
	case unit != "":
		settleOne(s, "time unit", &f.time, unit, why)
	case clock.interval == 0:
		settleOne(s, "time unit", &f.time, Seconds, "with too few rows to judge by")
	default:
		s.ask("the unit of a clock that steps by %.4g: give --time-unit s|ms|us|ns, or --rate if it counts frames", clock.interval)
	}
}

// infer settles what only poses can show. It looks at the first seconds of
// movement and, if they cannot tell, at the first minutes.
func (s *settler) infer(log *recording, usual conventions) error {
	const postures, near, far = 300, 4, 64
	switch profile := &log.tables.profile; {
	case profile.marks != nil && !profile.loose:
		_, err := s.inferFrom(log, usual, postures/4, 1)
		return err
	case len(s.questions) == 0:
		format, found := *s.format, s.findings
		whole, err := s.inferFrom(log, usual, postures, near)
		if err != nil || whole || len(s.questions) == 0 {
			return err
		}
		*s.format, s.findings, s.questions = format, found, nil
	}
	_, err := s.inferFrom(log, usual, postures, far)
	return err
}

// inferFrom also reports whether it has read the whole log.
func (s *settler) inferFrom(log *recording, usual conventions, postures, stride int) (whole bool, err error) {
	set := log.tables
	sample := pass{options: s.options}
	rows, err := log.rows(&sample)
	e := evidence{perSecond: set.perSecond}
	if err == nil {
		err = e.gather(rows, postures, stride, !set.mayHave(columns.Left) && !set.mayHave(columns.Right))
	}
	closing := sample.close()
	if e.rows == 0 {
		return true, cmp.Or(err, place{file: s.name}.fail(errEmptyLog))
	}
	asked := len(s.questions)
	s.inferAngles(&e, set, usual.angle)
	s.inferLength(&e, set, usual.length)
	s.inferAxes(&e, set, usual.axes)
	if set.profile.format.name != "catalogue" { // whose lost devices have empty cells
		s.format.placeholders.held = e.heldDevices(&s.format.conventions)
	}
	if len(s.questions) > asked && err != nil { // more rows might have told
		return true, err
	}
	if step := e.rounding(s.format.length); step > 0 && len(e.steps) > 0 {
		s.warn(place{file: s.name}, fmt.Sprintf("positions are rounded to %g m, which is too coarse for a throw's speed: log more decimals", step))
	}
	if e.forms[noTurn] {
		s.warn(place{file: s.name}, "a device has no rotation, so it is taken as unturned")
	}
	return e.whole || e.rows >= evidenceRows, closing
}

// unitInNames returns the unit that the names of some quantity's columns give, or "".
func (s *tableSet) unitInNames(quantity columns.Quantity) string {
	for _, plan := range s.plans {
		for device := range columns.Unnamed + 1 {
			if unit := plan.layout.Devices[device][quantity].Unit; unit != "" {
				return unit
			}
		}
	}
	return ""
}

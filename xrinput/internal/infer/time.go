package infer

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/heftsim/heft/internal/text/spelling"
	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/table"
	"github.com/heftsim/heft/xrinput/internal/text"
	"github.com/heftsim/heft/xrinput/internal/units"
)

func (s *settler) settleTime() {
	tables, m := s.log.Tables, s.log.Mapping
	if tables == nil {
		s.Time = s.decide(units.TimeKey, verdict{})
		return
	}
	switch clock := tables.Clock(); {
	case s.Rate > 0:
	case clock.IsTimeOfDay():
		s.Time = "ns"
	case m.Has(units.TimeKey) && !s.log.Format.Own && !fitsFormat(clock, m): // another column has been chosen, or the log only looks like the format
		log := *s.log
		log.Mapping = slices.DeleteFunc(slices.Clone(m), func(e columns.Entry) bool { return e.Key == units.TimeKey && e.BuiltIn })
		s.log = &log
		fallthrough
	default:
		s.Time = s.decide(units.TimeKey, timeUnitOf(clock))
		s.TimeIsCount = m.Given(units.TimeKey) || clock.Unit != ""
	}
	tables.PerSecond = cmp.Or(s.Rate, units.PerSecond(s.Time))
	s.Interval = tables.Interval() / tables.PerSecond
}

// fitsFormat reports whether a clock is the one that a format has, and gives a possible rate in the format's unit.
func fitsFormat(clock table.Clock, m columns.Mapping) bool {
	isUsual := !m.Has("time") || !m.Given("time") && spelling.Key(clock.Name) == spelling.Key(m.Value("time"))
	rate := units.PerSecond(m.Word(units.TimeKey)) / clock.Interval
	return isUsual && (clock.Interval == 0 || units.SlowestRate <= rate && rate <= units.FastestRate)
}

// timeUnitOf goes by the clock's name, by a start that is a recent date, or by the rates that headsets have.
func timeUnitOf(clock table.Clock) verdict {
	const year = 365.25 * 86400
	rate := func(unit string) float64 { return units.PerSecond(unit) / clock.Interval }
	isPossible := func(unit string) bool { return units.SlowestRate <= rate(unit) && rate(unit) <= units.FastestRate }
	switch {
	case clock.Unit != "" && (clock.Interval == 0 || isPossible(clock.Unit)):
		return hard(clock.Unit, "as the column %s shows", text.Quote(clock.Name))
	case clock.Interval == 0:
		return sure("s", "with too few rows to judge by")
	}
	var possible, likely []string
	for _, unit := range []string{"s", "ms", "us", "ns", "ticks"} {
		if !isPossible(unit) {
			continue
		}
		// Dates count from 1970, or in ticks from the year 1 or 1601.
		years := clock.Start / units.PerSecond(unit) / year
		isDate := unit != "ticks" && 40 < years && years < 90 || unit == "ticks" && (2010 < years && years < 2060 || 410 < years && years < 460)
		if isDate && clock.Unit == "" {
			return hard(unit, "as that gives %.3g frames a second and a recent date", rate(unit))
		}
		possible = append(possible, unit)
		// Ticks are only a tenth of a microsecond, so they are likely only at a headset's own rate.
		if r := rate(unit); unit == "s" && r >= 2 || unit == "ticks" && 55 < r && r < 150 || unit != "ticks" && 2 <= r && r <= 500 {
			likely = append(likely, unit)
		}
	}
	if len(likely) == 1 && clock.Unit == "" {
		return sure(likely[0], "as that gives %.3g frames a second", rate(likely[0]))
	}
	if clock.Unit != "" { // the name may be right after all, if the rows come in bursts
		possible = slices.Insert(possible, 0, clock.Unit)
	}
	v := open(fmt.Sprintf("the unit of the clock %s, which steps by %.4g", text.Quote(clock.Name), clock.Interval), possible...)
	if v.Question.Advice = "give FLAGS, or --rate if it counts frames"; possible == nil {
		v.Question.Advice = "give --time-unit with the unit's length in seconds, or --rate if it counts frames"
	}
	return v
}

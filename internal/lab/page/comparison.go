package page

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/heftsim/heft/internal/lab"
	"github.com/heftsim/heft/internal/report/plots"
)

// comparison returns the estimators side by side, if there are several.
func (a *author) comparison() []figure {
	if len(a.Estimators) < 2 {
		return nil
	}
	reference := string(a.Reference())
	speeds := a.lanes("Speed", "% faster than "+reference, func(s *lab.Summary) (percents lab.Sample) {
		for _, gain := range s.Gain {
			percents = append(percents, 100*(gain-1))
		}
		return percents
	})
	outcome := a.lanes("Error", "m from the target", func(s *lab.Summary) lab.Sample { return s.Error })
	if slices.ContainsFunc(a.summaries, func(s lab.Summary) bool { return len(s.Error) < len(s.Speed) }) {
		outcome.Caption += " Throws without an error, such as those that fell short of an upright target, are left out."
	}
	if !slices.ContainsFunc(a.summaries, func(s lab.Summary) bool { return len(s.Error) > 0 }) {
		outcome = a.lanes("Distance", "m from the release to the landing", func(s *lab.Summary) lab.Sample { return s.Distance })
	}
	return []figure{speeds, outcome, a.oneThrow()}
}

// lanes draws one measure for each estimator: as a box where it has many values, and else as dots.
func (a *author) lanes(title, axis string, measure func(*lab.Summary) lab.Sample) figure {
	const many, half, laneHeight, axisHeight = 8, 0.28, 22, 48 // values; of a lane; points
	chart, caption := plots.NewChart(axis, ""), "A dot for each throw."
	chart.Centred = true
	var names []string
	for i := range a.summaries {
		values, y, colour := measure(&a.summaries[i]), -float64(i), a.colour(i)
		names = append(names, string(a.Estimators[i]))
		at := func(part, offset float64) plots.Point { return plots.Point{X: values.Quantile(part), Y: y + offset} }
		if len(values) < many {
			for _, value := range values {
				chart.Dots([]plots.Point{{X: value, Y: y}}, faded(colour, 0.85), 3.5)
			}
			continue
		}
		chart.Line([]plots.Point{at(0.05, 0), at(0.95, 0)}, colour, 1)
		chart.Box(at(0.25, -half), at(0.75, half), faded(colour, 0.55))
		chart.Line([]plots.Point{at(0.5, -half), at(0.5, half)}, dark, 1.6)
		caption = "The median, the middle half, and the 5th to the 95th percentile."
	}
	chart.Lanes(names)
	chart.Mark(0)
	return a.figure(chart, plotWidth, axisHeight+laneHeight*float64(len(names)), title, caption)
}

// oneThrow draws the throw of median speed as each estimator has it.
func (a *author) oneThrow() figure {
	speed := func(s shot) float64 {
		if s.Measure.Launch == nil {
			return 0
		}
		return s.Measure.Launch.Velocity.Len()
	}
	typical := slices.SortedStableFunc(slices.Values(a.shots), func(x, y shot) int { return cmp.Compare(speed(x), speed(y)) })[len(a.shots)/2]
	chart := sideChart()
	for i, m := range slices.Backward(typical.all) { // the first on top
		if m.Arc == nil {
			continue
		}
		arc, colour, width := arcOf(&m), a.colour(slices.Index(a.Estimators, m.Estimator)), 1.2
		if i == 0 {
			width = 2.2
		}
		chart.Line(arc, colour, width)
		chart.Dots(arc[len(arc)-1:], colour, 3)
	}
	if typical.Target != nil && typical.Arc != nil {
		chart.Targets([]plots.Point{fromSide(typical.Measure, typical.Target.Position)}, accent)
	}
	log := a.Logs[slices.IndexFunc(a.Logs, func(log lab.Measured) bool { return slices.Contains(log.Throws, typical.Throw) })]
	caption := fmt.Sprintf("Throw %d of %s, at %.2f s.", typical.Number, log.Path, typical.Time)
	if len(a.shots) > 2 {
		caption += " It has the median speed."
	}
	return a.figure(chart, wideWidth, plotHeight, "One release, and each estimator's flight", caption)
}

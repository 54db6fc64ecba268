package page

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"

	"github.com/heftsim/heft/internal/lab"
	"github.com/heftsim/heft/internal/report/plots"
)

// comparison returns the estimators side by side, if there are several.
func (b *builder) comparison() []figure {
	if len(b.Estimators) < 2 {
		return nil
	}
	reference := string(b.Reference())
	speeds := b.byEstimator("Speed", "% faster than "+reference, func(s *lab.Summary) (percents lab.Sample) {
		for _, gain := range s.SpeedRatio {
			percents = append(percents, 100*(gain-1))
		}
		return percents
	})
	outcome := b.byEstimator("Error", "m from the target", func(s *lab.Summary) lab.Sample { return s.Error })
	if slices.ContainsFunc(b.summaries, func(s lab.Summary) bool { return len(s.Error) < len(s.Speed) }) {
		outcome.Caption += " Throws without an error, such as those that fell short of an upright target, are left out."
	}
	if !slices.ContainsFunc(b.summaries, func(s lab.Summary) bool { return len(s.Error) > 0 }) {
		outcome = b.byEstimator("Distance", "m from the release to the landing", func(s *lab.Summary) lab.Sample { return s.Distance })
	}
	return []figure{speeds, outcome, b.oneThrow()}
}

// byEstimator draws one measure, in a lane for each estimator.
func (b *builder) byEstimator(title, axis string, measure func(*lab.Summary) lab.Sample) figure {
	var lanes []lane
	for i, e := range b.Estimators {
		lanes = append(lanes, lane{string(e), b.colour(i), measure(&b.summaries[i])})
	}
	return b.boxPlot(title, axis, lanes, 0)
}

// lane is one row of a box plot.
type lane struct {
	name   string
	colour color.NRGBA
	values lab.Sample
}

// boxPlot draws each lane as a box where it has many values, and otherwise as dots. Its height is in points.
func (b *builder) boxPlot(title, axis string, lanes []lane, minHeight float64) figure {
	const (
		manyValues             = 8
		halfBox                = 0.28   // of a lane
		laneHeight, axisHeight = 22, 48 // points
	)
	chart := plots.NewChart(axis, "")
	chart.Centred = true
	caption := "A dot for each throw."
	var names []string
	for i, l := range lanes {
		names = append(names, l.name)
		y := -float64(i)
		at := func(quantile, offset float64) plots.Point {
			return plots.Point{X: l.values.Quantile(quantile), Y: y + offset}
		}
		if len(l.values) < manyValues {
			for _, value := range l.values {
				chart.Dots([]plots.Point{{X: value, Y: y}}, faded(l.colour, 0.85), 3.5)
			}
			continue
		}
		chart.Line([]plots.Point{at(0.05, 0), at(0.95, 0)}, l.colour, 1)
		chart.Box(at(0.25, -halfBox), at(0.75, halfBox), faded(l.colour, 0.55))
		chart.Line([]plots.Point{at(0.5, -halfBox), at(0.5, halfBox)}, dark, 1.6)
		caption = "The median, the middle half, and the 5th to the 95th percentile."
	}
	chart.Lanes(names)
	chart.Mark(0)
	return b.figure(chart, plotWidth, max(minHeight, axisHeight+laneHeight*float64(len(names))), title, caption)
}

// oneThrow draws the throw of median speed as each estimator has it.
func (b *builder) oneThrow() figure {
	speed := func(s measuredThrow) float64 {
		if s.Measure.Launch == nil {
			return 0
		}
		return s.Measure.Launch.Velocity.Len()
	}
	typical := slices.SortedStableFunc(slices.Values(b.throws), func(x, y measuredThrow) int { return cmp.Compare(speed(x), speed(y)) })[len(b.throws)/2]
	chart := sideChart()
	for i, m := range slices.Backward(typical.all) { // The first is drawn last, and so lies on top.
		if m.Arc == nil {
			continue
		}
		arc := arcOf(&m)
		colour := b.colour(slices.Index(b.Estimators, m.Estimator))
		width := 1.2
		if i == 0 {
			width = 2.2
		}
		chart.Line(arc, colour, width)
		chart.Dots(arc[len(arc)-1:], colour, 3)
	}
	if typical.Target != nil && typical.Arc != nil {
		chart.Targets([]plots.Point{fromSide(typical.Measure, typical.Target.Position)}, accent)
	}
	log := b.Logs[slices.IndexFunc(b.Logs, func(log lab.Measured) bool { return slices.Contains(log.Throws, typical.Throw) })]
	caption := fmt.Sprintf("Throw %d of %s, at %.2f s.", typical.Number, log.Path, typical.Time)
	if len(b.throws) > 2 {
		caption += " It has the median speed."
	}
	return b.figure(chart, wideWidth, plotHeight, "One release, and each estimator's flight", caption)
}

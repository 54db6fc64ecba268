package page

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/heftsim/heft/internal/lab"
	"github.com/heftsim/heft/internal/lab/sheet"
	"github.com/heftsim/heft/internal/report/plots"
)

// groupSection is the part of the page about one grouping.
type groupSection struct {
	Title   string
	Open    bool // It is unfolded at first.
	Figures []figure
	Table   sheet.Brief
}

func (b *builder) groupSections() (sections []groupSection) {
	const unfolded = 3
	for i, grouping := range b.Groupings() {
		section := groupSection{
			Title: strings.Join(grouping.Columns, " and "), Open: i < unfolded || len(b.By) > 0,
			Table: sheet.BriefGroups(b.Results, grouping),
		}
		section.Table.Rows = section.Table.Rows[:min(len(section.Table.Rows), mostRows)]
		groups := slices.DeleteFunc(grouping.Groups, func(g lab.Group) bool { return len(g.Throws) == 0 })
		section.Figures = []figure{b.groupBoxes(groups)}
		if slices.ContainsFunc(groups, spansTrials) {
			section.Figures = append(section.Figures, b.groupCurves(groups))
		}
		sections = append(sections, section)
	}
	return sections
}

// spansTrials reports whether a group has enough different trials for a learning curve.
func spansTrials(g lab.Group) bool {
	const least = 3
	return len(slices.CompactFunc(slices.Clone(g.Throws), func(a, b lab.OrderedThrow) bool { return a.Order == b.Order })) >= least
}

// groupColour gives each of a few groups its own colour, and many groups the same one.
func groupColour(i, groups int) color.NRGBA {
	if groups > len(palette) {
		i = 0
	}
	return paletteColour(i)
}

func (b *builder) groupBoxes(groups []lab.Group) figure {
	const mostLanes = 60
	outcome, outcomeOf := sheet.Outcome(b.Results)
	drawn, caveat := subsample(groups, mostLanes)
	var lanes []lane
	for i, g := range drawn {
		lanes = append(lanes, lane{sheet.GroupName(&g), groupColour(i, len(groups)), outcomeOf(new(g.Summary()))})
	}
	f := b.boxPlot(capitalised(outcome)+" of each group", outcome+", m", lanes, plotHeight)
	f.Caption += caveat
	return f
}

func (b *builder) groupCurves(groups []lab.Group) figure {
	outcome, outcomeOf := sheet.Outcome(b.Results)
	chart := b.learningChart(outcome + ", m")
	drawn, caveat := subsample(groups, mostLines)
	opacity, width := 1.0, 1.6
	if len(groups) > len(palette) {
		opacity, width = lineStyle(len(drawn))
	}
	var legend []legendEntry
	for i, g := range drawn {
		colour := groupColour(i, len(groups))
		curve := learningCurve(g.Throws, outcomeOf)
		chart.Line(curve, faded(colour, opacity), width)
		if len(groups) <= len(palette) {
			chart.Dots(curve, colour, 2)
			legend = append(legend, legendEntry{Name: sheet.GroupName(&g), Swatch: swatch(colour)})
		}
	}
	f := b.figure(chart, plotWidth, plotHeight, capitalised(outcome)+" over the trials", "A line for each group, through the medians of runs of trials."+caveat)
	f.Legend = legend
	return f
}

// learning returns how the outcome and the speed of all the throws change over the trials, if there are enough.
func (b *builder) learning() []figure {
	all := b.GroupBy().Groups[0]
	if !spansTrials(all) {
		return nil
	}
	outcome, outcomeOf := sheet.Outcome(b.Results)
	return []figure{
		b.learningFigure(&all, outcome, "m", outcomeOf),
		b.learningFigure(&all, "speed", "m/s", func(s *lab.Summary) lab.Sample { return s.Speed }),
	}
}

func (b *builder) learningFigure(all *lab.Group, name, unit string, measure func(*lab.Summary) lab.Sample) figure {
	chart := b.learningChart(name + ", " + unit)
	var points []plots.Point
	for i, throw := range all.Throws {
		for _, value := range measure(new(lab.Summarise(all.Throws[i : i+1]))) {
			points = append(points, plots.Point{X: throw.Order, Y: value})
		}
	}
	drawn, caveat := subsample(points, mostDots)
	opacity, _ := lineStyle(len(drawn))
	chart.Dots(drawn, faded(b.colour(0), min(1, 0.25+opacity)), 1.5+1.5*opacity)
	chart.Line(learningCurve(all.Throws, measure), dark, 2)

	caption := "A dot for each throw, and a line through the medians of runs of trials."
	if first, last := all.Thirds(); len(measure(&first)) > 0 && len(measure(&last)) > 0 {
		caption += fmt.Sprintf(" The median is %.2f %s in the first third, and %.2f in the last.", measure(&first).Median(), unit, measure(&last).Median())
	}
	return b.figure(chart, plotWidth, plotHeight, capitalised(name)+" over the trials", caption+caveat)
}

// learningChart returns a chart from 0 upwards, over whole numbers of trials.
func (b *builder) learningChart(y string) *plots.Chart {
	chart := plots.NewChart(string(b.Order()), y)
	chart.CountX()
	chart.IncludeY(0)
	return chart
}

// learningCurve returns the median of a measure in each run of throws. The runs grow with
// the square root of the number of throws, and never split the throws of one trial.
func learningCurve(throws []lab.OrderedThrow, measure func(*lab.Summary) lab.Sample) (curve []plots.Point) {
	const mostRuns = 20
	length := max(int(math.Sqrt(float64(len(throws)))), len(throws)/mostRuns)
	for len(throws) > 0 {
		end := min(length, len(throws))
		if len(throws)-end < length/2 { // So few would be left that they join this run.
			end = len(throws)
		}
		for end < len(throws) && throws[end].Order == throws[end-1].Order {
			end++
		}
		if values := measure(new(lab.Summarise(throws[:end]))); len(values) > 0 {
			curve = append(curve, plots.Point{X: (throws[0].Order + throws[end-1].Order) / 2, Y: values.Median()})
		}
		throws = throws[end:]
	}
	return curve
}

func capitalised(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

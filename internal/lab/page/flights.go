package page

import (
	"fmt"
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/lab"
	"github.com/heftsim/heft/internal/report/plots"
)

// flights returns the arcs, and a scatter for each kind of target that there is.
func (b *builder) flights() []figure {
	var landed, released, onFloor, upright []plots.Point
	var short, crossed, below int
	for _, s := range b.throws {
		switch {
		case s.Score == nil && s.Arc != nil && s.Target != nil && s.Target.Upright:
			short++
		case s.Score != nil && s.Target.Upright:
			upright = append(upright, plots.Point{X: s.Score.Lateral, Y: s.Score.Along})
		case s.Score != nil && s.Score.Below > 0:
			below++
		case s.Score != nil:
			if s.Score.Crossed {
				crossed++
			}
			onFloor = append(onFloor, plots.Point{X: s.Score.Lateral, Y: s.Score.Along})
		case s.Landing != nil:
			landed = append(landed, plots.Point{X: s.Landing.Position.X, Y: -s.Landing.Position.Z})
			released = append(released, plots.Point{X: s.Arc[0].X, Y: -s.Arc[0].Z})
		}
	}
	var scatters []figure
	if len(onFloor)+below > 0 {
		title := "Landings around the target"
		if crossed+below > 0 {
			title = "Where the throws came down through the target's height"
		}
		around := b.scatter(onFloor, nil, title, "m to the right", "m long")
		if below > 0 {
			around.Caption += fmt.Sprintf(" Left out, as they never got up to its height: %d.", below)
		}
		scatters = append(scatters, around)
	}
	if len(upright)+short > 0 {
		crossings := b.scatter(upright, nil, "Crossings of the upright target", "m to the right", "m high")
		if short > 0 {
			crossings.Caption += fmt.Sprintf(" Left out, as they fell short of its plane: %d.", short)
		}
		scatters = append(scatters, crossings)
	}
	if len(scatters) == 0 {
		scatters = append(scatters, b.scatter(landed, released, "Landings, from above", "x, m", "forward (−z), m"))
	}
	width := float64(plotWidth)
	if len(scatters) > 1 {
		width = wideWidth
	}
	return append([]figure{b.arcs(width)}, scatters...)
}

// fromSide returns a point of a throw as its horizontal distance from the release, and its height.
func fromSide(m *lab.Measure, p geom.Vec3) plots.Point {
	return plots.Point{X: math.Hypot(p.X-m.Arc[0].X, p.Z-m.Arc[0].Z), Y: p.Y}
}

// arcOf returns a flight from the side. One without end is cut off a little below the release.
func arcOf(m *lab.Measure) (points []plots.Point) {
	const fall = 3 // m
	for _, p := range m.Arc {
		points = append(points, fromSide(m, p))
		if m.Landing == nil && p.Y < m.Arc[0].Y-fall {
			break
		}
	}
	return points
}

func sideChart() *plots.Chart {
	chart := plots.NewChart("horizontal distance from the release, m", "height, m")
	chart.Include(plots.Point{})
	return chart
}

func (b *builder) arcs(width float64) figure {
	const near = 0.5 // m: targets nearer to each other than this are marked once
	chart := sideChart()
	drawn, caveat := subsample(slices.DeleteFunc(slices.Clone(b.throws), func(s measuredThrow) bool { return s.Arc == nil }), mostLines)
	opacity, lineWidth := lineStyle(len(drawn))
	var targets []plots.Point
	for _, s := range drawn {
		chart.Line(arcOf(s.Measure), faded(b.colour(0), opacity), lineWidth)
		if s.Target != nil {
			at := fromSide(s.Measure, s.Target.Position)
			if !slices.ContainsFunc(targets, func(p plots.Point) bool { return math.Hypot(p.X-at.X, p.Y-at.Y) < near }) {
				targets = append(targets, at)
			}
		}
	}
	caption := "Each flight from the side, to its first touch."
	if len(targets) > 0 {
		chart.Targets(targets, accent)
		caption += " Rings are targets."
	}
	return b.figure(chart, width, plotHeight, "Arcs", caption+caveat)
}

// scatter draws points with their ellipse: about a target, or else with the places that they were thrown from.
func (b *builder) scatter(points, releases []plots.Point, title, x, y string) figure {
	const (
		share = 0.95 // of the distribution, within the ellipse
		least = 0.1  // m on each side of the origin
	)
	chart := plots.NewChart(x, y)
	chart.SameScale, chart.Centred = true, true
	chart.Include(plots.Point{X: -least, Y: -least})
	chart.Include(plots.Point{X: least, Y: least})
	caption := "An ellipse needs three throws."
	if e, has := plots.EllipseOf(points, share); has {
		chart.Area(e.Outline(), faded(b.colour(0), 0.08))
		chart.Line(e.Outline(), b.colour(0), 1.2)
		caption = fmt.Sprintf("The ellipse holds 95%% of a normal distribution fitted to these %d. It is %.2f by %.2f m, about (%+.2f, %+.2f).",
			len(points), 2*e.Major, 2*e.Minor, e.Centre.X, e.Centre.Y)
	}
	drawn, caveat := subsample(points, mostDots)
	opacity, _ := lineStyle(len(drawn))
	chart.Dots(drawn, faded(b.colour(0), min(1, 0.35+opacity)), 1.8+1.5*opacity)
	releases, _ = subsample(releases, mostLines)
	if len(releases) > 0 {
		chart.Dots(releases, faded(dark, 0.4), 1.6)
		caption += " Grey dots are the releases. With --target or --trials, this shows the errors."
	} else if len(points) > 0 {
		chart.Targets([]plots.Point{{}}, accent)
	}
	return b.figure(chart, plotWidth, plotHeight, title, caption+caveat)
}

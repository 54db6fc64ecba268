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
func (a *author) flights() []figure {
	var landed, released, onFloor, upright []plots.Point
	short := 0
	for _, s := range a.shots {
		switch {
		case s.Score == nil && s.Arc != nil && s.Target != nil && s.Target.Upright:
			short++
		case s.Score != nil && s.Target.Upright:
			upright = append(upright, plots.Point{X: s.Score.Lateral, Y: s.Score.Along})
		case s.Score != nil:
			onFloor = append(onFloor, plots.Point{X: s.Score.Lateral, Y: s.Score.Along})
		case s.Landing != nil:
			landed = append(landed, plots.Point{X: s.Landing.Position.X, Y: -s.Landing.Position.Z})
			released = append(released, plots.Point{X: s.Arc[0].X, Y: -s.Arc[0].Z})
		}
	}
	var scatters []figure
	if len(onFloor) > 0 {
		scatters = append(scatters, a.scatter(onFloor, nil, "Landings around the target", "m to the right", "m long"))
	}
	if len(upright)+short > 0 {
		crossings := a.scatter(upright, nil, "Crossings of the upright target", "m to the right", "m high")
		if short > 0 {
			crossings.Caption += fmt.Sprintf(" Left out, as they fell short of its plane: %d.", short)
		}
		scatters = append(scatters, crossings)
	}
	if len(scatters) == 0 {
		scatters = append(scatters, a.scatter(landed, released, "Landings, from above", "x, m", "forward (−z), m"))
	}
	width := float64(plotWidth)
	if len(scatters) > 1 {
		width = wideWidth
	}
	return append([]figure{a.arcs(width)}, scatters...)
}

// fromSide returns a point of a throw as its level distance from the release, and its height.
func fromSide(m *lab.Measure, p geom.Vec3) plots.Point {
	return plots.Point{X: math.Hypot(p.X-m.Arc[0].X, p.Z-m.Arc[0].Z), Y: p.Y}
}

// arcOf returns a flight from the side. One without end is cut off a little below the release.
func arcOf(m *lab.Measure) (points []plots.Point) {
	const fall = 3 // m
	for _, p := range m.Arc {
		if points = append(points, fromSide(m, p)); m.Landing == nil && p.Y < m.Arc[0].Y-fall {
			break
		}
	}
	return points
}

func sideChart() *plots.Chart {
	chart := plots.NewChart("m from the release, on the level", "height, m")
	chart.Include(plots.Point{})
	return chart
}

func (a *author) arcs(width float64) figure {
	const near = 0.5 // m: targets nearer to each other than this are marked once
	chart := sideChart()
	drawn, caveat := spread(slices.DeleteFunc(slices.Clone(a.shots), func(s shot) bool { return s.Arc == nil }), mostLines)
	opacity, lineWidth := crowd(len(drawn))
	var targets []plots.Point
	for _, s := range drawn {
		chart.Line(arcOf(s.Measure), faded(a.colour(0), opacity), lineWidth)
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
	return a.figure(chart, width, plotHeight, "Arcs", caption+caveat)
}

// scatter draws points with their ellipse: about a target, or else with the places that they were thrown from.
func (a *author) scatter(points, releases []plots.Point, title, x, y string) figure {
	const share, least = 0.95, 0.1 // of the ellipse; m
	chart := plots.NewChart(x, y)
	chart.SameScale, chart.Centred = true, true
	chart.Include(plots.Point{X: -least, Y: -least})
	chart.Include(plots.Point{X: least, Y: least})
	caption := "An ellipse needs three throws."
	if e, has := plots.EllipseOf(points, share); has {
		chart.Area(e.Outline(), faded(a.colour(0), 0.08))
		chart.Line(e.Outline(), a.colour(0), 1.2)
		caption = fmt.Sprintf("The ellipse holds 95%% of a normal distribution fitted to these %d. It is %.2f by %.2f m, about (%+.2f, %+.2f).",
			len(points), 2*e.Major, 2*e.Minor, e.Centre.X, e.Centre.Y)
	}
	drawn, caveat := spread(points, mostDots)
	opacity, _ := crowd(len(drawn))
	chart.Dots(drawn, faded(a.colour(0), min(1, 0.35+opacity)), 1.8+1.5*opacity)
	if releases, _ = spread(releases, mostLines); len(releases) > 0 {
		chart.Dots(releases, faded(dark, 0.4), 1.6)
		caption += " Grey dots are the releases. With --target or --trials, this shows the errors."
	} else if len(points) > 0 {
		chart.Targets([]plots.Point{{}}, accent)
	}
	return a.figure(chart, plotWidth, plotHeight, title, caption+caveat)
}

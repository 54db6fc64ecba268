package plots

import (
	"bytes"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/heftsim/heft/internal/text/printable"
)

// Point is a place on a chart, in the units of its axes.
type Point = plotter.XY

// Chart is a small plot for a web page. Its axes grow to hold what is added, and later things lie on top.
type Chart struct {
	// SameScale gives both axes the same length for a unit. Their ranges then grow from their lower ends, or
	// about their middles if Centred.
	SameScale, Centred bool

	plot *plot.Plot
	err  error
}

var (
	ink        = color.Gray{60}
	gridColour = color.Gray{220}
)

// NewChart returns an empty chart with titles for its axes.
func NewChart(x, y string) *Chart {
	sans := font.Font{Typeface: "Liberation", Variant: "Sans", Size: 10}
	p := plot.New()
	p.BackgroundColor = nil
	p.X.Label.Text, p.Y.Label.Text = x, y
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font = sans, sans
		axis.Label.TextStyle.Color, axis.Tick.Label.Color = ink, ink
		axis.Color, axis.Tick.Color = color.Transparent, color.Transparent
		axis.Tick.Length = 2
		axis.Padding = 0
		axis.Label.Padding = 5
		axis.Tick.Marker = roundTicks{}
	}
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = gridColour, gridColour
	p.Add(grid)
	return &Chart{plot: p}
}

// RoundStep returns the least of 1, 2 or 5 times a power of ten that is no less than a width.
func RoundStep(width float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(width))))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= width {
			return factor * power
		}
	}
	return 10 * power
}

// roundTicks puts ticks at round values, at least minStep apart.
type roundTicks struct{ minStep float64 }

func (r roundTicks) Ticks(low, high float64) (ticks []plot.Tick) {
	const most = 9
	step := RoundStep(max((high-low)/most, r.minStep))
	decimals := max(0, -int(math.Floor(math.Log10(step))))
	first := math.Ceil(low / step)
	for i := 0.0; i <= most && (first+i)*step <= high; i++ {
		value := (first+i)*step + 0
		ticks = append(ticks, plot.Tick{Value: value, Label: strconv.FormatFloat(value, 'f', decimals, 64)})
	}
	return ticks
}

func (c *Chart) add(p plot.Plotter, err error, style func()) {
	if err != nil {
		c.err = err
		return
	}
	style()
	c.plot.Add(p)
}

// Line joins points, with a width in points.
func (c *Chart) Line(points []Point, colour color.Color, width float64) {
	line, err := plotter.NewLine(plotter.XYs(points))
	c.add(line, err, func() { line.Color, line.Width = colour, vg.Length(width) })
}

// Dots marks points, with a radius in points.
func (c *Chart) Dots(points []Point, colour color.Color, radius float64) {
	c.glyphs(points, draw.GlyphStyle{Color: colour, Radius: vg.Length(radius), Shape: draw.CircleGlyph{}})
}

// Targets marks points with a ring and a cross.
func (c *Chart) Targets(points []Point, colour color.Color) {
	c.glyphs(points, draw.GlyphStyle{Color: colour, Radius: 5, Shape: draw.RingGlyph{}})
	c.glyphs(points, draw.GlyphStyle{Color: colour, Radius: 8, Shape: draw.PlusGlyph{}})
}

func (c *Chart) glyphs(points []Point, style draw.GlyphStyle) {
	scatter, err := plotter.NewScatter(plotter.XYs(points))
	c.add(scatter, err, func() { scatter.GlyphStyle = style })
}

// Area fills an outline.
func (c *Chart) Area(outline []Point, colour color.Color) {
	polygon, err := plotter.NewPolygon(plotter.XYs(outline))
	c.add(polygon, err, func() { polygon.Color, polygon.Width = colour, 0 })
}

// Box fills the rectangle between two corners.
func (c *Chart) Box(a, b Point, colour color.Color) {
	c.Area([]Point{a, {X: b.X, Y: a.Y}, b, {X: a.X, Y: b.Y}}, colour)
}

// Mark draws a dashed line up the whole chart.
func (c *Chart) Mark(x float64) {
	include(&c.plot.X, x)
	c.plot.Add(verticalRule(x))
}

type verticalRule float64

func (u verticalRule) Plot(canvas draw.Canvas, p *plot.Plot) {
	x, _ := p.Transforms(&canvas)
	style := draw.LineStyle{Color: ink, Width: 0.7, Dashes: []vg.Length{3, 3}}
	canvas.StrokeLine2(style, x(float64(u)), canvas.Min.Y, x(float64(u)), canvas.Max.Y)
}

// Include makes the axes hold a point.
func (c *Chart) Include(p Point) {
	include(&c.plot.X, p.X)
	include(&c.plot.Y, p.Y)
}

// IncludeY makes the vertical axis hold a value.
func (c *Chart) IncludeY(y float64) { include(&c.plot.Y, y) }

func include(axis *plot.Axis, value float64) {
	axis.Min, axis.Max = min(axis.Min, value), max(axis.Max, value)
}

// CountX puts the ticks of the horizontal axis only at whole numbers.
func (c *Chart) CountX() { c.plot.X.Tick.Marker = roundTicks{minStep: 1} }

// Lanes names the heights 0, −1, −2 and so on, in place of numbers. The names may be any text.
func (c *Chart) Lanes(names []string) {
	var ticks plot.ConstantTicks
	for i, name := range names {
		ticks = append(ticks, plot.Tick{Value: -float64(i), Label: label(name)})
	}
	c.plot.Y.Tick.Marker = ticks
	c.plot.Y.Min, c.plot.Y.Max = 0.5-float64(len(names)), 0.5
}

// label returns a text as one short line. A long one keeps both its ends, since paths differ at the end. The SVG writer escapes it.
func label(text string) string {
	const start, end = 10, 15
	runes := []rune(text)
	if len(runes) > start+1+end {
		runes = slices.Concat(runes[:start], []rune("…"), runes[len(runes)-end:])
	}
	for i, r := range runes {
		if !printable.Is(r) {
			runes[i] = ' '
		}
	}
	return string(runes)
}

// SVG returns the chart as an element for a page, of a size in points.
func (c *Chart) SVG(width, height float64) ([]byte, error) {
	const margin, narrowest = 6, 0.01
	if c.err != nil {
		return nil, fmt.Errorf("cannot draw a plot: %w", c.err)
	}
	picture := vgsvg.New(vg.Length(width), vg.Length(height))
	canvas := draw.Crop(draw.New(picture), 0, -margin, 0, -margin)
	for _, axis := range []*plot.Axis{&c.plot.X, &c.plot.Y} {
		if axis.Min > axis.Max {
			axis.Min, axis.Max = 0, 1
		}
		c.widen(axis, max(narrowest, 1.06*(axis.Max-axis.Min)))
	}
	for i := 0; i < 2 && c.SameScale; i++ { // It takes two passes, since new ranges have labels of another width.
		x, y := &c.plot.X, &c.plot.Y
		size := c.plot.DataCanvas(canvas).Size()
		perPoint := max((x.Max-x.Min)/float64(size.X), (y.Max-y.Min)/float64(size.Y))
		c.widen(x, perPoint*float64(size.X))
		c.widen(y, perPoint*float64(size.Y))
	}
	c.plot.Draw(canvas)
	var out bytes.Buffer
	_, err := picture.WriteTo(&out)
	return out.Bytes()[max(0, bytes.Index(out.Bytes(), []byte("<svg"))):], err
}

func (c *Chart) widen(axis *plot.Axis, span float64) {
	if c.Centred {
		axis.Min = (axis.Min + axis.Max - span) / 2
	}
	axis.Max = axis.Min + span
}

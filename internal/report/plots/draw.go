package plots

import (
	"cmp"
	"fmt"
	"image/color"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/heftsim/heft/xrinput"
)

// colours are from Okabe and Ito's palette, which suits colour-blind readers.
var colours = map[string]color.Color{
	"left":  color.RGBA{0, 114, 178, 255},
	"right": color.RGBA{213, 94, 0, 255},
	"head":  color.RGBA{0, 158, 115, 255},
	"log":   color.Black,
}

// FormatOf returns the kind of picture that a file's name asks for.
func FormatOf(path string) (string, error) {
	format := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	if !slices.Contains([]string{"png", "svg", "pdf"}, format) {
		return "", fmt.Errorf("%s: a plot's name must end in .png, .svg or .pdf", path)
	}
	return format, nil
}

// Draw writes a picture of the hands' speeds, above a lane for each kind of defect.
func (t *Timeline) Draw(w io.Writer, format, title string) error {
	const ( // in points
		width       = 900
		speedHeight = 220
		laneHeight  = 16
		axisHeight  = 44
		margin      = 8
	)
	speeds, err := t.speedPlot(title)
	if err != nil {
		return err
	}
	lanes := t.lanePlot()
	lanesHeight := vg.Length(axisHeight + laneHeight*max(1, len(t.lanes)))
	picture, err := draw.NewFormattedCanvas(width, speedHeight+lanesHeight+2*margin, format)
	if err != nil {
		return err
	}
	page := draw.Crop(draw.New(picture), margin, -2*margin, margin, -margin)
	above := draw.Crop(page, 0, 0, lanesHeight, 0)
	below := draw.Crop(page, 0, 0, 0, -speedHeight)
	// Indent the one with the narrower labels, so that their times line up.
	indent := lanes.DataCanvas(below).Min.X - speeds.DataCanvas(above).Min.X
	speeds.Draw(draw.Crop(above, max(indent, 0), 0, 0, 0))
	lanes.Draw(draw.Crop(below, max(-indent, 0), 0, 0, 0))
	_, err = picture.WriteTo(w)
	return err
}

func (t *Timeline) newPlot() *plot.Plot {
	p := plot.New()
	p.X.Min, p.X.Max = 0, t.last.Time+t.width
	p.Y.Min = 0
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{225}, color.Gray{225}
	p.Add(grid)
	return p
}

func (t *Timeline) speedPlot(title string) (*plot.Plot, error) {
	p := t.newPlot()
	p.Title.Text = title
	p.Y.Label.Text = "speed, m/s"
	p.Y.Max = 1
	p.Legend.Top = true
	for hand := range t.speeds {
		points := make(plotter.XYs, t.bin(t.last.Time)+1)
		for i := range points {
			points[i] = plotter.XY{X: float64(i) * t.width, Y: t.speeds[hand][i]}
		}
		line, err := plotter.NewLine(points)
		if err != nil {
			return nil, err
		}
		name := xrinput.Hand(hand).String()
		line.Color, line.Width = colours[name], 0.6
		p.Add(line)
		p.Legend.Add(name, line)
	}
	return p, nil
}

func (t *Timeline) lanePlot() *plot.Plot {
	p := t.newPlot()
	slices.SortFunc(t.lanes, func(a, b *lane) int { return cmp.Or(cmp.Compare(b.device, a.device), cmp.Compare(b.what, a.what)) })
	ticks := plot.ConstantTicks{}
	for i, l := range t.lanes {
		ticks = append(ticks, plot.Tick{Value: float64(i) + 0.5, Label: l.device + ": " + strings.ReplaceAll(l.what, "_", " ")})
	}
	if len(ticks) == 0 {
		ticks = append(ticks, plot.Tick{Value: 0.5, Label: "no defects"})
	}
	p.X.Label.Text = "time, s"
	p.Y.Max = float64(len(ticks))
	p.Y.Tick.Marker = ticks
	p.Add(bars{t})
	return p
}

// bars draws each run of marked bins.
type bars struct{ *Timeline }

func (b bars) Plot(canvas draw.Canvas, p *plot.Plot) {
	const thinnest = 1 // point, so that a single frame shows
	x, y := p.Transforms(&canvas)
	for i, l := range b.lanes {
		low, high := y(float64(i)+0.15), y(float64(i)+0.85)
		for start := 0; start < bins; start++ {
			end := start
			for end < bins && l.marked[end] {
				end++
			}
			if end > start {
				left := x(float64(start) * b.width)
				right := max(x(float64(end)*b.width), left+thinnest)
				canvas.FillPolygon(colours[l.device], []vg.Point{{X: left, Y: low}, {X: right, Y: low}, {X: right, Y: high}, {X: left, Y: high}})
				start = end
			}
		}
	}
}

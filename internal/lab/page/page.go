// Package page writes a study's results as one HTML file, with its plots inside and no script.
package page

import (
	_ "embed"
	"fmt"
	"html/template"
	"image/color"
	"io"
	"strings"

	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/lab"
	"github.com/heftsim/heft/internal/lab/sheet"
	"github.com/heftsim/heft/internal/report/plots"
)

//go:embed page.html
var source string

var layout = template.Must(template.New("page").Parse(source))

// How much a page shows.
const (
	mostLines    = 400 // of a plot
	mostDots     = 4000
	mostRows     = 2000
	mostWarnings = 200
	fewRows      = 60 // up to which every estimator's are listed
)

// document is what the template shows. Only Picture and Swatch are markup; all else is escaped.
type document struct {
	Extent, Scene, Estimator, Profile string
	Tiles                             []tile
	Release, Flight, Comparison       []figure
	Estimators                        []legendEntry
	Medians, Rows                     sheet.Brief
	RowsCaption                       string
	Problems, Guesses, Warnings       []string
}

type tile struct{ Value, Unit, Label string }

type figure struct {
	Title, Caption string
	Picture        template.HTML
	Wide           bool
}

type legendEntry struct {
	Name, Description string
	Swatch            template.CSS
}

// shot is a throw with its measure by the first estimator.
type shot struct {
	*lab.Throw
	*lab.Measure
	all []lab.Measure
}

// author makes the parts of a page. It keeps the first fault.
type author struct {
	*lab.Results
	shots     []shot
	summaries []lab.Summary
	err       error
}

// Write writes the page. Its plots are of the first estimator, but for those that compare.
func Write(w io.Writer, results *lab.Results) error {
	a := &author{Results: results, summaries: results.Summaries()}
	for t, measures := range results.Throws() {
		a.shots = append(a.shots, shot{t, &measures[0], measures})
	}
	d := document{
		Extent: sheet.Extent(results), Scene: results.Scene, Estimator: string(results.Estimators[0]), Profile: describe(results.Profile),
		Guesses: sheet.Guesses(results), Warnings: sheet.Warnings(results, mostWarnings), Problems: a.problems(),
	}
	if len(a.shots) > 0 {
		d.Tiles, d.Medians, d.Estimators = a.tiles(), sheet.BriefSummaries(results), a.legend()
		d.Release, d.Flight, d.Comparison = []figure{a.handSpeeds(), a.delays()}, a.flights(), a.comparison()
	}
	d.Rows, d.RowsCaption = a.rows()
	if a.err != nil {
		return a.err
	}
	return layout.Execute(w, d)
}

// describe lists the settings of a profile that are on.
func describe(p grip.Profile) string {
	var parts []string
	add := func(isOn bool, format string, value any) {
		if isOn {
			parts = append(parts, fmt.Sprintf(format, value))
		}
	}
	add(p.Gain != 0 && p.Gain != 1, "gain %.3g", p.Gain)
	add(len(p.GainCurve) > 0, "a gain curve of %d points", len(p.GainCurve))
	add(p.Lead != 0, "release lead %.0f ms", 1000*p.Lead)
	add(p.AimAssist != 0, "aim assist %.2g", p.AimAssist)
	add(p.GripOpens != 0, "grip opens at %.2g", p.GripOpens)
	return strings.Join(parts, ", ")
}

func (a *author) tiles() []tile {
	throws, _, _ := a.Counts()
	tiles := []tile{{fmt.Sprint(throws), "", "throws"}}
	median := "median "
	if throws == 1 {
		tiles, median = nil, ""
	}
	add := func(s lab.Sample, format, unit, label string) {
		if len(s) > 0 {
			tiles = append(tiles, tile{fmt.Sprintf(format, s.Median()), unit, median + label})
		}
	}
	add(a.summaries[0].Speed, "%.2f", "m/s", "speed")
	if !a.hasInventedGrips() {
		add(a.delaySample(), "%+.0f", "ms", "delay after the peak")
	}
	add(a.summaries[0].Distance, "%.2f", "m", "distance")
	add(a.summaries[0].Error, "%.2f", "m", "error")
	return tiles
}

func (a *author) problems() (sentences []string) {
	for _, log := range a.Logs {
		if log.Err != nil {
			sentences = append(sentences, log.Err.Error())
		}
		for _, miss := range log.Misses {
			sentences = append(sentences, log.Path+": "+miss.Note)
		}
	}
	if len(sentences) > mostWarnings {
		sentences = append(sentences[:mostWarnings], fmt.Sprintf("and %d more, which the CSV lists", len(sentences)-mostWarnings))
	}
	return sentences
}

func (a *author) rows() (sheet.Brief, string) {
	rows, total := sheet.BriefRows(a.Results, mostRows)
	caption := "A row for each throw and estimator."
	if total > fewRows && len(a.Estimators) > 1 {
		rows, total = sheet.BriefRows(a.Only(1), mostRows)
		caption = "A row for each throw by " + string(a.Estimators[0]) + ". The CSV can have every estimator's."
	}
	if total > mostRows {
		caption += fmt.Sprintf(" These are the first %d of %d.", mostRows, total)
	}
	if a.OwnAxes {
		caption += " These figures are in each log's own axes and unit; those above are in metres and heft's."
	}
	return rows, caption
}

func (a *author) legend() (entries []legendEntry) {
	for i, e := range a.Estimators {
		description, c := e.Description(), a.colour(i)
		if e == lab.Game {
			description = "the velocity that the recording game gave the throw, from its log"
		}
		entries = append(entries, legendEntry{string(e), description, template.CSS(fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B))}) //nolint:gosec // three numbers
	}
	return entries
}

// palette starts with Okabe and Ito's colours, which suit colour-blind readers.
var palette = []uint32{0x0072b2, 0xe69f00, 0x009e73, 0x56b4e9, 0xcc79a7, 0x8c6d31, 0x7b52c9, 0x9aa400, 0x20a8a8, 0xa03060, 0x607080, 0xb0a090}

var (
	accent = color.NRGBA{0xd5, 0x5e, 0, 255}
	dark   = color.NRGBA{0x20, 0x24, 0x2c, 255}
)

// colour returns that of an estimator, by its place.
func (a *author) colour(i int) color.NRGBA {
	switch {
	case a.Estimators[i] == lab.Game:
		return accent
	case a.Estimators[i] == grip.Centred && i > 0:
		return dark
	}
	hex := palette[i%len(palette)]
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(255 * opacity)
	return c
}

// The sizes of plots, in points.
const (
	plotWidth, plotHeight = 400, 270
	wideWidth             = 830
)

func (a *author) figure(chart *plots.Chart, width, height float64, title, caption string) figure {
	picture, err := chart.SVG(width, height)
	if a.err == nil {
		a.err = err
	}
	return figure{title, caption, template.HTML(picture), width > plotWidth} //nolint:gosec // a chart has none of a user's text
}

// spread returns at most so many items, evenly spaced, and a sentence if that is not all.
func spread[T any](items []T, most int) (some []T, caveat string) {
	if len(items) <= most {
		return items, ""
	}
	for i := range most {
		some = append(some, items[i*len(items)/most])
	}
	return some, fmt.Sprintf(" %d of the %d are drawn.", most, len(items))
}

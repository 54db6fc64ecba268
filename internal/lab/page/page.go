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
	Extent, Scene, Estimator, Profile     string
	Tiles                                 []tile
	GuessedReleases                       string
	Release, Flight, Learning, Comparison []figure
	Groups                                []groupSection
	Estimators                            []legendEntry
	Medians, Rows                         sheet.Brief
	RowsCaption                           string
	Problems, Guesses, Warnings           []string
}

type tile struct{ Value, Unit, Label string }

type figure struct {
	Title, Caption string
	Picture        template.HTML
	Wide           bool
	Legend         []legendEntry
}

type legendEntry struct {
	Name, Description string
	Swatch            template.CSS
}

// measuredThrow is a throw with its measure by the first estimator.
type measuredThrow struct {
	*lab.Throw
	*lab.Measure
	all []lab.Measure
}

// builder makes the parts of a page. It keeps the first error.
type builder struct {
	*lab.Results
	throws    []measuredThrow
	summaries []lab.Summary
	err       error
}

// Write writes the page. Its plots are of the first estimator, except those that compare estimators.
func Write(w io.Writer, results *lab.Results) error {
	b := &builder{Results: results, summaries: results.Summaries()}
	for t, measures := range results.Throws() {
		b.throws = append(b.throws, measuredThrow{t, &measures[0], measures})
	}
	d := document{
		Extent: sheet.Extent(results), Scene: results.Scene, Estimator: string(results.Estimators[0]), Profile: describe(results.Profile),
		Guesses: sheet.Guesses(results), Warnings: sheet.Warnings(results, mostWarnings), Problems: b.problems(),
		GuessedReleases: sheet.GuessedReleases(results),
	}
	if len(b.throws) > 0 {
		d.Tiles = b.tiles()
		d.Release = b.releases()
		d.Flight = b.flights()
		d.Learning = b.learning()
		d.Groups = b.groupSections()
		d.Comparison = b.comparison()
		d.Estimators = b.legend()
		d.Medians = sheet.BriefSummaries(results)
	}
	d.Rows, d.RowsCaption = b.rows()
	if b.err != nil {
		return b.err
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

func (b *builder) tiles() []tile {
	throws, _, _ := b.Counts()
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
	add(b.summaries[0].Speed, "%.2f", "m/s", "speed")
	add(b.delaySample(), "%+.0f", "ms", "delay after the peak")
	add(b.summaries[0].Distance, "%.2f", "m", "distance")
	add(b.summaries[0].Error, "%.2f", "m", "error")
	return tiles
}

func (b *builder) problems() (sentences []string) {
	for _, log := range b.Logs {
		if log.Err != nil {
			sentences = append(sentences, log.Err.Error())
		}
		for _, miss := range log.Missing {
			sentences = append(sentences, miss.Describe(log.Path))
		}
	}
	if len(sentences) > mostWarnings {
		sentences = append(sentences[:mostWarnings], fmt.Sprintf("and %d more, which the CSV lists", len(sentences)-mostWarnings))
	}
	return sentences
}

func (b *builder) rows() (sheet.Brief, string) {
	rows, total := sheet.BriefRows(b.Results, mostRows)
	caption := "A row for each throw and estimator."
	if total > fewRows && len(b.Estimators) > 1 {
		rows, total = sheet.BriefRows(b.Only(1), mostRows)
		caption = "A row for each throw by " + string(b.Estimators[0]) + ". The CSV can have every estimator's."
	}
	if total > mostRows {
		caption += fmt.Sprintf(" These are the first %d of %d.", mostRows, total)
	}
	if b.OwnAxes {
		caption += " These figures are in each log's own axes and unit; those above are in metres and heft's."
	}
	return rows, caption
}

func (b *builder) legend() (entries []legendEntry) {
	for i, e := range b.Estimators {
		description := e.Description()
		if e == lab.Game {
			description = "the velocity that the recording game gave the throw, from its log"
		}
		entries = append(entries, legendEntry{string(e), description, swatch(b.colour(i))})
	}
	return entries
}

func swatch(c color.NRGBA) template.CSS {
	return template.CSS(fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)) //nolint:gosec // three numbers
}

// palette starts with Okabe and Ito's colours, which suit colour-blind readers.
var palette = []uint32{0x0072b2, 0xe69f00, 0x009e73, 0x56b4e9, 0xcc79a7, 0x8c6d31, 0x7b52c9, 0x9aa400, 0x20a8a8, 0xa03060, 0x607080, 0xb0a090}

var (
	accent = color.NRGBA{0xd5, 0x5e, 0, 255}
	dark   = color.NRGBA{0x20, 0x24, 0x2c, 255}
)

// colour returns the colour of the estimator with some index.
func (b *builder) colour(i int) color.NRGBA {
	switch {
	case b.Estimators[i] == lab.Game:
		return accent
	case b.Estimators[i] == grip.Centred && i > 0:
		return dark
	}
	return paletteColour(i)
}

func paletteColour(i int) color.NRGBA {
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

func (b *builder) figure(chart *plots.Chart, width, height float64, title, caption string) figure {
	picture, err := chart.SVG(width, height)
	if b.err == nil {
		b.err = err
	}
	return figure{Title: title, Caption: caption, Picture: template.HTML(picture), Wide: width > plotWidth} //nolint:gosec // a chart escapes its labels
}

// subsample returns at most so many items, evenly spaced, and a sentence if that is not all.
func subsample[T any](items []T, most int) (some []T, caveat string) {
	if len(items) <= most {
		return items, ""
	}
	for i := range most {
		some = append(some, items[i*len(items)/most])
	}
	return some, fmt.Sprintf(" %d of the %d are drawn.", most, len(items))
}

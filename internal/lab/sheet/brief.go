package sheet

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/heftsim/heft/internal/lab"
)

// Brief is a table for a person to read: rounded, and without columns that are empty.
type Brief struct {
	Headings []Heading
	Rows     [][]string
}

// Heading has a unit if its column holds numbers.
type Heading struct{ Title, Unit string }

// briefColumn is a column of a brief table. In its unit, L stands for that of length.
type briefColumn struct {
	name, title, unit string
	decimals          int
}

var briefColumns = []briefColumn{
	{"file", "file", "", 0}, {"trial", "trial", "", 0}, {"throw", "throw", "#", 0}, {"hand", "hand", "", 0}, {"estimator", "estimator", "", 0},
	{"t", "time", "s", 2}, {"release", "release", "", 0},
	{"speed", "speed", "L/s", 2}, {"elevation", "angle", "deg", 0}, {"after_peak", "after peak", "s", 3},
	{"landing_x", "lands x", "L", 2}, {"landing_y", "y", "L", 2}, {"landing_z", "z", "L", 2}, {"distance", "distance", "L", 2},
	{"error", "error", "L", 2}, {"range_error", "long", "L", 2}, {"height_error", "high", "L", 2}, {"lateral_error", "right", "L", 2},
}

// BriefRows returns the main columns of the first so many rows, and how many rows there are in all.
func BriefRows(r *lab.Results, most int) (b Brief, total int) {
	columns := slices.Clone(briefColumns)
	for _, name := range Columns(r)[len(own):] {
		columns = append(columns, briefColumn{name: name, title: name})
	}
	columns = append(columns, briefColumn{name: "note", title: "note"})
	var units []string
	for row := range Rows(r) {
		total++
		if total > most {
			continue
		}
		if unit, has := row["unit"].(string); has && !slices.Contains(units, unit) {
			units = append(units, unit)
		}
		cells := make([]string, len(columns))
		for i, c := range columns {
			if value, isNumber := row[c.name].(float64); isNumber {
				cells[i] = fixed(value, c.decimals)
			} else if value, has := row[c.name]; has {
				cells[i] = fmt.Sprint(value)
			}
		}
		b.Rows = append(b.Rows, cells)
	}
	for _, c := range columns {
		b.Headings = append(b.Headings, Heading{c.title, strings.Replace(c.unit, "L", strings.Join(units, "|"), 1)})
	}
	return b.trimmed(), total
}

// BriefSummaries returns a row of medians for each estimator, in metres.
func BriefSummaries(r *lab.Results) Brief {
	reference := string(r.Reference())
	b := Brief{Headings: []Heading{
		{"estimator", ""}, {"throws", "#"}, {"speed", "m/s"}, {"distance", "m"}, {"error", "m"}, {"no error for", "#"},
		{"speed vs " + reference, "%"}, {"aim vs " + reference, "deg"},
	}}
	summaries := r.Summaries()
	isAimed := slices.ContainsFunc(summaries, func(s lab.Summary) bool { return len(s.Error) > 0 })
	for _, s := range summaries {
		row := []string{string(s.Estimator), strconv.Itoa(len(s.Speed)), fixed(s.Speed.Median(), 2), fixed(s.Distance.Median(), 2), fixed(s.Error.Median(), 2), "", "", ""}
		if without := len(s.Speed) - len(s.Error); without > 0 && isAimed {
			row[5] = strconv.Itoa(without)
		}
		if string(s.Estimator) != reference {
			row[6] = fixed(100*(s.SpeedRatio.Median()-1), 1)
			row[7] = fixed(s.DegreesOff.Median(), 1)
		}
		b.Rows = append(b.Rows, row)
	}
	return b.trimmed()
}

// trimmed returns the table without its empty columns.
func (b Brief) trimmed() Brief {
	for i := len(b.Headings) - 1; i >= 0; i-- {
		if slices.ContainsFunc(b.Rows, func(row []string) bool { return row[i] != "" }) {
			continue
		}
		b.Headings = slices.Delete(b.Headings, i, i+1)
		for j := range b.Rows {
			b.Rows[j] = slices.Delete(b.Rows[j], i, i+1)
		}
	}
	return b
}

// fixed formats a number, without a minus sign on a zero. NaN gives "".
func fixed(value float64, decimals int) string {
	if math.IsNaN(value) {
		return ""
	}
	if math.Abs(value) < 0.5*math.Pow10(-decimals) {
		value = 0
	}
	return strconv.FormatFloat(value, 'f', decimals, 64)
}

// Extent says in a sentence how many throws and logs there are.
func Extent(r *lab.Results) string {
	throws, unread, empty := r.Counts()
	text := plural(throws, "throw") + " in " + plural(len(r.Logs), "log")
	if empty > 0 {
		text += fmt.Sprintf("; %d without a throw", empty)
	}
	if trials := emptyTrials(r); trials > 0 {
		text += "; " + plural(trials, "trial") + " without a throw"
	}
	if unread > 0 {
		text += fmt.Sprintf("; %d could not be read", unread)
	}
	return text
}

func emptyTrials(r *lab.Results) (count int) {
	for _, log := range r.Logs {
		for _, missing := range log.Missing {
			if missing.Trial != "" && len(log.Trials) > 0 {
				count++
			}
		}
	}
	return count
}

// GuessedReleases says how many releases were guessed, and what that means for the figures. It is "" if none was.
func GuessedReleases(r *lab.Results) string {
	guessed := r.GuessedReleases()
	if guessed == 0 {
		return ""
	}
	which := "Every release is guessed"
	if throws, _, _ := r.Counts(); guessed < throws {
		which = fmt.Sprintf("The release is guessed for %d of the %d throws", guessed, throws)
	}
	return which + ": it is put at the hand's peak speed, not read from a button.\n" +
		"On real throws that has moved the distance by -53% to +66%. A column \"release\" in --trials gives the true moments."
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

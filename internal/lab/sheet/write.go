package sheet

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/heftsim/heft/internal/lab"
	"github.com/heftsim/heft/xrinput"
)

// version is the version of the JSON's layout.
const version = 1

// WriteCSV writes a header and the rows, in UTF-8, with every number in full and an empty cell for what is unknown.
func WriteCSV(w io.Writer, r *lab.Results) error {
	out, names := csv.NewWriter(w), Columns(r)
	cells := make([]string, len(names))
	for i, name := range names {
		cells[i] = defuseFormula(name)
	}
	err := out.Write(cells)
	for row := range Rows(r) {
		for i, name := range names {
			cells[i] = cellOf(row[name])
		}
		err = cmp.Or(err, out.Write(cells))
	}
	out.Flush()
	return cmp.Or(err, out.Error())
}

func cellOf(value any) string {
	switch value := value.(type) {
	case string:
		return defuseFormula(value)
	case int:
		return strconv.Itoa(value)
	case float64:
		return strconv.FormatFloat(value, 'g', -1, 64)
	}
	return ""
}

var plainNumber = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

// defuseFormula puts an apostrophe in front of a text that a spreadsheet would run as a formula. A signed number is left alone.
func defuseFormula(text string) string {
	if start := strings.TrimLeft(text, " \n"); start != "" && strings.ContainsAny(start[:1], "=+-@\t\r") && !plainNumber.MatchString(text) {
		return "'" + text
	}
	return text
}

// summary has the medians of an estimator, in metres and seconds.
type summary struct {
	Estimator  string   `json:"estimator"`
	Throws     int      `json:"throws"`
	Speed      *float64 `json:"median_speed"`
	Distance   *float64 `json:"median_distance"`
	Error      *float64 `json:"median_error"`
	SpeedRatio *float64 `json:"median_speed_ratio"`
	DegreesOff *float64 `json:"median_degrees_off"`
}

type logReport struct {
	*xrinput.Report
	File  string `json:"file"`
	Error string `json:"error,omitempty"`
}

// WriteJSON writes one object, whose "rows" have every column in order, and null for what is unknown.
func WriteJSON(w io.Writer, r *lab.Results) error {
	document := struct {
		Version    int               `json:"heft_throws"`
		Scene      string            `json:"scene"`
		Rows       []json.RawMessage `json:"rows"`
		Reference  string            `json:"reference"`
		Estimators []summary         `json:"estimators"`
		Groups     []grouping        `json:"groups"`
		Logs       []logReport       `json:"logs"`
		Warnings   []string          `json:"warnings"`
	}{Version: version, Scene: r.Scene, Reference: string(r.Reference()), Groups: groupingsOf(r), Warnings: append([]string{}, r.Warnings...)}
	if guessed := GuessedReleases(r); guessed != "" {
		document.Warnings = append(document.Warnings, guessed)
	}

	names := Columns(r)
	for row := range Rows(r) {
		object, err := objectOf(names, row)
		if err != nil {
			return err
		}
		document.Rows = append(document.Rows, object)
	}
	for _, s := range r.Summaries() {
		document.Estimators = append(document.Estimators,
			summary{string(s.Estimator), len(s.Speed), median(s.Speed), median(s.Distance), median(s.Error), median(s.SpeedRatio), median(s.DegreesOff)})
	}
	for _, log := range r.Logs {
		entry := logReport{Report: &log.Report, File: log.Path}
		if log.Err != nil {
			entry.Report, entry.Error = nil, log.Err.Error()
		}
		document.Logs = append(document.Logs, entry)
	}
	return json.NewEncoder(w).Encode(document)
}

func objectOf(names []string, row Row) (json.RawMessage, error) {
	object := []byte{'{'}
	for _, name := range names {
		key, _ := json.Marshal(name) // A string cannot fail.
		value, err := json.Marshal(row[name])
		if err != nil {
			return nil, err
		}
		object = append(append(append(append(object, key...), ':'), value...), ',')
	}
	object[len(object)-1] = '}'
	return object, nil
}

func median(s lab.Sample) *float64 {
	if value := s.Median(); !math.IsNaN(value) {
		return &value
	}
	return nil
}

package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/heftsim/heft/internal/lab/tune"
)

// Tuning writes the settings that were found, the misses before and after, and what they mean.
func Tuning(w io.Writer, r *tune.Result) {
	if r.Verdict != tune.TooFew {
		line(w, "%s with a target, in %s.", count(r.Throws, "throw"), count(r.Logs, "log"))
		fmt.Fprintln(w)
		tunedSettings(w, r)
		fmt.Fprintln(w)
		tunedMisses(w, r)
		fmt.Fprintln(w)
	}
	line(w, "%s", r.Summary)
	if threshold := r.Settings.Threshold; threshold.Value != threshold.Start {
		line(w, "Threshold and lead together move the release by %+.0f ms.", -1000*r.Sooner)
	}
	for _, note := range r.Notes {
		line(w, "%s", note)
	}
}

func tunedSettings(w io.Writer, r *tune.Result) {
	var rows [][]string
	for i, f := range r.Settings.All() {
		setting, allowed := tune.Setting(i), "-"
		number := func(value float64) string { return fmt.Sprintf("%.2f", value) }
		unit := ""
		if setting == tune.Lead {
			number = func(value float64) string { return fmt.Sprintf("%.0f", 1000*value) }
			unit = " ms"
		}
		if f.Range != nil {
			allowed = number(f.Range[0]) + " to " + number(f.Range[1]) + unit
		}
		finding := strings.TrimSuffix(string(f.Status)+": "+f.Why, ": ")
		rows = append(rows, []string{setting.String(), number(f.Start) + unit, number(f.Value) + unit, allowed, finding})
	}
	table(w, []column{{"setting", ""}, {"before", ""}, {"after", ""}, {"95% range", ""}, {"finding", ""}}, rows)
}

func tunedMisses(w io.Writer, r *tune.Result) {
	var rows [][]string
	add := func(name string, m *tune.Misses) {
		row := []string{name}
		for _, metres := range []*float64{m.Median, m.Mean, m.P90, m.Along, m.Lateral} {
			row = append(row, "-")
			if metres != nil {
				row[len(row)-1] = strings.Replace(fmt.Sprintf("%.2f", *metres), "-0.00", "0.00", 1)
			}
		}
		row = append(row, "")
		if r.Before.Unmeasured+r.After.Unmeasured+r.Written.Unmeasured > 0 {
			row[len(row)-1] = strconv.Itoa(m.Unmeasured)
		}
		rows = append(rows, row)
	}
	add("before", &r.Before)
	add("after, left out of the fit", r.After)
	if r.Verdict == tune.Helps {
		add("after, fitted to all", r.Written)
	}
	table(w, []column{{"miss", ""}, {"median", "m"}, {"mean", "m"}, {"90%", "m"}, {"long/high", "m"}, {"right", "m"}, {"never got there", "throws"}}, rows)
}

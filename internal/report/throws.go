package report

import (
	"fmt"
	"io"
	"math"

	"github.com/heftsim/heft/internal/lab"
	"github.com/heftsim/heft/internal/lab/sheet"
)

// Throws writes a row for each throw and estimator, and then their summary.
func Throws(w io.Writer, results *lab.Results) {
	rows, _ := sheet.BriefRows(results, math.MaxInt)
	writeBrief(w, rows)
	fmt.Fprintln(w)
	ThrowSummary(w, results)
}

// ThrowSummary writes how many throws there are, each estimator's medians unless there is only
// one row, the groups that were asked for, and whether any release was guessed.
func ThrowSummary(w io.Writer, results *lab.Results) {
	if throws, _, _ := results.Counts(); throws == 0 || throws == 1 && len(results.Estimators) == 1 {
		line(w, "%s.", sheet.Extent(results))
	} else {
		line(w, "%s. Medians:", sheet.Extent(results))
		writeBrief(w, sheet.BriefSummaries(results))
	}
	for _, columns := range results.By {
		fmt.Fprintln(w)
		writeBrief(w, sheet.BriefGroups(results, results.GroupBy(columns...)))
	}
	if guessed := sheet.GuessedReleases(results); guessed != "" {
		fmt.Fprintln(w)
		fmt.Fprintln(w, guessed)
	}
}

func writeBrief(w io.Writer, b sheet.Brief) {
	columns := make([]column, len(b.Headings))
	for i, h := range b.Headings {
		columns[i] = column{Plain(h.Title), h.Unit}
	}
	table(w, columns, b.Rows)
}

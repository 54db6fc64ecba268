package sheet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/heftsim/heft/internal/lab"
)

// HasErrors reports whether the first estimator has an error for any throw.
func HasErrors(r *lab.Results) bool {
	for _, measures := range r.Throws() {
		if measures[0].Score != nil {
			return true
		}
	}
	return false
}

// Outcome returns the measure that shows how well a study's throws went: the error if they have targets, else the distance.
func Outcome(r *lab.Results) (name string, of func(*lab.Summary) lab.Sample) {
	if HasErrors(r) {
		return "error", func(s *lab.Summary) lab.Sample { return s.Error }
	}
	return "distance", func(s *lab.Summary) lab.Sample { return s.Distance }
}

// GroupName returns a group's values as one text.
func GroupName(g *lab.Group) string { return strings.Join(shownValues(g), ", ") }

func shownValues(g *lab.Group) (values []string) {
	for _, value := range g.Values {
		values = append(values, strings.ToValidUTF8(cmp.Or(value, "(none)"), "\ufffd"))
	}
	return values
}

// BriefGroups returns a row of medians for each group, in metres.
func BriefGroups(r *lab.Results, grouping lab.Grouping) (b Brief) {
	outcome, outcomeOf := Outcome(r)
	for _, column := range grouping.Columns {
		b.Headings = append(b.Headings, Heading{Title: column})
	}
	b.Headings = append(b.Headings, []Heading{
		{"throws", "#"}, {"no throw", "#"}, {"guessed", "#"}, {"speed", "m/s"}, {"distance", "m"}, {"error", "m"}, {"no error for", "#"},
		{alongTitle(r), "m"}, {"right", "m"}, {outcome + ", first third", "m"}, {"last third", "m"},
	}...)
	for _, g := range grouping.Groups {
		all := g.Summary()
		first, last := g.Thirds()
		unscored := 0
		if outcome == "error" {
			unscored = len(g.Throws) - len(all.Error)
		}
		row := slices.Concat(shownValues(&g), []string{
			strconv.Itoa(len(g.Throws)), unlessZero(g.Missing), unlessZero(g.Guessed),
			fixed(all.Speed.Median(), 2), fixed(all.Distance.Median(), 2), fixed(all.Error.Median(), 2), unlessZero(unscored),
			fixed(all.Along.Median(), 2), fixed(all.Lateral.Median(), 2),
			fixed(outcomeOf(&first).Median(), 2), fixed(outcomeOf(&last).Median(), 2),
		})
		b.Rows = append(b.Rows, row)
	}
	return b.trimmed()
}

// alongTitle names [lab.Score.Along] for the kinds of target that a study has.
func alongTitle(r *lab.Results) string {
	isUpright := map[bool]bool{}
	for t := range r.Throws() {
		if t.Target != nil {
			isUpright[t.Target.Upright] = true
		}
	}
	switch {
	case !isUpright[true]:
		return "long"
	case !isUpright[false]:
		return "high"
	}
	return "long or high"
}

func unlessZero(count int) string {
	if count == 0 {
		return ""
	}
	return strconv.Itoa(count)
}

// grouping and group are the JSON forms of [lab.Grouping] and [lab.Group], in metres and seconds.
type grouping struct {
	By     []string `json:"by"`
	Groups []group  `json:"groups"`
}

type group struct {
	Values     []string `json:"values"`
	Throws     int      `json:"throws"`
	Missing    int      `json:"without_a_throw"`
	Guessed    int      `json:"guessed_releases"`
	Speed      *float64 `json:"median_speed"`
	Distance   *float64 `json:"median_distance"`
	Error      *float64 `json:"median_error"`
	FirstError *float64 `json:"median_error_first_third"`
	LastError  *float64 `json:"median_error_last_third"`
}

func groupingsOf(r *lab.Results) []grouping {
	all := []grouping{}
	for _, from := range r.Groupings() {
		to := grouping{By: from.Columns}
		for _, g := range from.Groups {
			s := g.Summary()
			first, last := g.Thirds()
			to.Groups = append(to.Groups, group{
				g.Values, len(g.Throws), g.Missing, g.Guessed,
				median(s.Speed), median(s.Distance), median(s.Error), median(first.Error), median(last.Error),
			})
		}
		all = append(all, to)
	}
	return all
}

package lab

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/heftsim/heft/internal/text/spelling"
)

// Grouping splits a study's throws by their values in some columns.
type Grouping struct {
	Columns []string
	Groups  []Group
}

// Group is the throws that share their values, as the first estimator measured them.
type Group struct {
	Values  []string // by the grouping's Columns; "" is an empty cell
	Missing int      // how many of its trials and rows have no throw
	Guessed int      // how many of its releases were guessed
	// Throws are in the order of their trials.
	Throws []OrderedThrow
}

// OrderedThrow is a measured throw, with its place on a learning curve.
type OrderedThrow struct {
	Order float64
	*Measure
}

// Order says what [OrderedThrow.Order] counts.
type Order string

// The orders. A study has the first one that it can.
const (
	ByTrial    Order = "trial"            // Every throw's trial ends in a number.
	ByThrow    Order = "throw of its log" // Some log has several throws.
	BySequence Order = "throw, in order"  // This is the order of the table's rows, or else that of the logs.
)

// builtinColumns are the columns of the results, beside those of the tables, by which throws can be grouped.
var builtinColumns = []string{"file", "trial", "hand", "body", "release"}

// resolveColumns returns the columns that some names stand for. Case does not count, nor the prefix that the CSV may give a name.
func resolveColumns(names, tableColumns []string) (columns []string, err error) {
	known := slices.Concat(tableColumns, builtinColumns)
	for _, name := range names {
		at := slices.Index(known, name)
		if at < 0 {
			at = slices.IndexFunc(known, func(column string) bool {
				return strings.EqualFold(column, name) || strings.EqualFold("table_"+column, name)
			})
		}
		if at < 0 {
			return nil, fmt.Errorf("--by: there is no column %.40q: %s", name, spelling.Hint(name, known))
		}
		columns = append(columns, known[at])
	}
	return columns, nil
}

// valueOf returns an entry's value in a column.
func (r *Results) valueOf(log *Measured, e *Entry, column string) string {
	switch {
	case slices.Contains(r.Columns, column):
		return e.Cell(column)
	case column == "file":
		return log.Path
	case column == "trial":
		return e.Trial
	case e.Throw == nil:
		return ""
	case column == "hand":
		return e.Throw.Hand.String()
	case column == "body":
		return e.Throw.Body
	}
	return string(e.Throw.Source)
}

// Groupings returns those that the study asked for. If it asked for none, there
// is one for each column that looks like a factor, such as participant or condition.
func (r *Results) Groupings() (all []Grouping) {
	const mostFactors = 20
	for _, columns := range r.By {
		all = append(all, r.GroupBy(columns...))
	}
	if len(all) > 0 {
		return all
	}
	candidates := slices.Clone(r.Columns)
	for _, column := range []string{"body", "hand", "release", "file"} {
		if !slices.Contains(candidates, column) {
			candidates = append(candidates, column)
		}
	}
	for _, column := range candidates {
		if g := r.GroupBy(column); g.isFactor(!slices.Contains(r.Columns, column)) && len(all) < mostFactors {
			all = append(all, g)
		}
	}
	return all
}

// isFactor reports whether a grouping by one column has the few, repeated values of an experiment's
// factor. A measurement or a counter does not. In a small study, a table's names need not repeat.
func (g *Grouping) isFactor(mustRepeat bool) bool {
	const mostLevels, fewLevels = 100, 12
	var levels, rows, numbers int
	for _, group := range g.Groups {
		if group.Values[0] == "" {
			continue
		}
		levels++
		rows += len(group.Throws) + group.Missing
		if _, err := strconv.ParseFloat(group.Values[0], 64); err == nil {
			numbers++
		}
	}
	if levels < 2 || levels > mostLevels || g.Columns[0] == "trial_num_in_block" {
		return false
	}
	return 2*levels <= rows || !mustRepeat && levels <= fewLevels && (numbers < levels || levels < rows)
}

// GroupBy returns the groups of some columns, sorted by their values. With no column, the whole study is one group.
func (r *Results) GroupBy(columns ...string) Grouping {
	order := r.Order()
	groups := map[string]*Group{}
	for i := range r.Logs {
		log := &r.Logs[i]
		for _, e := range log.Entries() {
			values := make([]string, len(columns))
			for j, column := range columns {
				values[j] = r.valueOf(log, &e, column)
			}
			key := strings.Join(values, "\x00")
			if groups[key] == nil {
				groups[key] = &Group{Values: values}
			}
			groups[key].add(&e, order)
		}
	}
	g := Grouping{Columns: columns}
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		groups[key].sort(order)
		g.Groups = append(g.Groups, *groups[key])
	}
	slices.SortStableFunc(g.Groups, func(a, b Group) int { return slices.CompareFunc(a.Values, b.Values, compareValues) })
	return g
}

func (g *Group) add(e *Entry, order Order) {
	if e.Throw == nil {
		g.Missing++
		return
	}
	if e.Throw.Source == Guessed {
		g.Guessed++
	}
	throw := OrderedThrow{Measure: &e.Measures[0]}
	switch {
	case order == ByTrial:
		_, throw.Order = splitNumber(e.Trial)
	case order == ByThrow:
		throw.Order = float64(e.Throw.Number)
	case e.Row != nil:
		throw.Order = float64(e.Row.Line)
	}
	g.Throws = append(g.Throws, throw)
}

func (g *Group) sort(order Order) {
	slices.SortStableFunc(g.Throws, func(a, b OrderedThrow) int { return cmp.Compare(a.Order, b.Order) })
	if order == BySequence {
		for i := range g.Throws {
			g.Throws[i].Order = float64(i + 1)
		}
	}
}

// Order returns what puts the study's throws in order for a learning curve.
func (r *Results) Order() Order {
	numbers := map[float64]bool{}
	isNumbered, hasSeveral := true, false
	for t := range r.Throws() {
		_, number := splitNumber(t.Trial)
		numbers[number] = true
		isNumbered = isNumbered && !math.IsNaN(number)
		hasSeveral = hasSeveral || t.Number > 1
	}
	switch {
	case isNumbered && len(numbers) > 1:
		return ByTrial
	case hasSeveral:
		return ByThrow
	}
	return BySequence
}

// splitNumber splits a name such as "T12" into its text and the whole number that it ends in. The number is NaN if there is none.
func splitNumber(name string) (text string, number float64) {
	const mostDigits = 15
	text = strings.TrimRight(name, "0123456789")
	number, err := strconv.ParseFloat(name[len(text):], 64)
	if err != nil || len(name)-len(text) > mostDigits {
		return name, math.NaN()
	}
	return text, number
}

// compareValues puts numbers first and by size, then texts with P2 before P10, and an empty cell last.
func compareValues(a, b string) int {
	rank := func(value string) (kind int, text string, number float64) {
		if value == "" {
			return 2, "", 0
		} else if number, err := strconv.ParseFloat(value, 64); err == nil {
			return 0, "", number
		}
		text, number = splitNumber(value)
		return 1, text, number
	}
	kindA, textA, numberA := rank(a)
	kindB, textB, numberB := rank(b)
	return cmp.Or(cmp.Compare(kindA, kindB), cmp.Compare(textA, textB), cmp.Compare(numberA, numberB))
}

// Summary returns the measures of all the group's throws.
func (g *Group) Summary() Summary { return Summarise(g.Throws) }

// Thirds returns the measures of the first third of the group's throws, and of the last. Both are empty for fewer than six throws.
func (g *Group) Thirds() (first, last Summary) {
	if third := len(g.Throws) / 3; third >= 2 {
		return Summarise(g.Throws[:third]), Summarise(g.Throws[len(g.Throws)-third:])
	}
	return first, last
}

// Summarise returns the measures of some throws.
func Summarise(throws []OrderedThrow) (s Summary) {
	for _, throw := range throws {
		s.add(throw.Measure, nil)
	}
	return s
}

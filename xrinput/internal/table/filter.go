package table

import (
	"slices"
	"strings"

	"github.com/heftsim/heft/internal/text/spelling"
	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/text"
)

// rowFilter keeps the rows of one person, or of one joint, in a table of several.
type rowFilter struct {
	column string // "" keeps all
	values []string
}

// or returns the filter if it has a column, and otherwise the one that the mapping gives.
func (f rowFilter) or(m columns.Mapping) rowFilter {
	if column, value, found := strings.Cut(m.Value("rows"), "="); found && f.column == "" {
		return rowFilter{strings.TrimSpace(column), []string{strings.TrimSpace(value)}}
	}
	return f
}

// apply makes a table keep only the filter's rows. One that lacks the column keeps all, since the filter may be for another file.
func (f rowFilter) apply(table *text.Table) {
	if f.column == "" {
		return
	}
	column, known := -1, 0
	table.Keep = func() bool {
		if column < 0 && len(table.Names) != known { // JSON may show the key late
			column, known = columns.Index(table.Names, f.column), len(table.Names)
		}
		return column < 0 || slices.ContainsFunc(f.values, func(value string) bool { return text.Equals(table.Cell(column), value) })
	}
}

// findFilter looks for rows that take turns among people or joints, which would read as one device that leaps about.
// Of joints it takes the wrist. Among people only the user can choose.
func (r reader) findFilter(t *plan) (rowFilter, error) {
	for column, name := range t.names {
		isJoint := columns.IsJointColumn(name)
		if name == t.deviceColumn || !isJoint && !columns.IsPersonColumn(name) {
			continue
		}
		rows := t.rowsOfOneDevice()
		turns, values := slices.Compact(rows.column(column)), rows.values(column)
		if 4*len(turns) < len(rows) || len(turns) < 2*len(values) || len(values) < 2 {
			continue
		}
		if wrists := t.wrists(column); isJoint && wrists != nil {
			r.Guess("rows: those with %s in %s, as the others are of fingers (--mapping)", text.Quote(wrists[0]), text.Quote(name))
			return rowFilter{name, wrists}, nil
		}
		return rowFilter{}, t.header.Ask("whose rows to read, as they take turns among %s in the column %s: choose one in a --mapping file, as in %s",
			text.QuoteSome(values), text.Quote(name), text.Quote("rows: "+name+"="+values[0]))
	}
	return rowFilter{}, nil
}

// wrists returns the values in a column of joints that stand for a whole hand, and then those for the head.
func (t *plan) wrists(column int) []string {
	values := t.sample.values(column)
	for _, joint := range []string{"wrist", "palm"} {
		wrists := slices.DeleteFunc(slices.Clone(values), func(value string) bool { return !strings.Contains(spelling.Key(value), joint) })
		if len(wrists) == 0 {
			continue
		}
		for _, value := range values {
			if device, _, _ := columns.DeviceOf(value); device == columns.Head {
				wrists = append(wrists, value)
			}
		}
		return append(wrists, "")
	}
	return nil
}

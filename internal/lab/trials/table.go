// Package trials reads a researcher's table of trials: what each recording was
// aimed at, when it was let go, and whatever else is to pass through to the results.
package trials

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/text/spelling"
)

// Table is a trials table.
type Table struct {
	File    string
	Columns []string // those that pass through
	Rows    []*Row
	// Warnings are about columns that may be misspelt.
	Warnings []string

	byTrial map[string]*Row // of a session's table, by [Key]
}

// Row is about a log, one of its trials, or one throw. What it does not say is zero.
type Row struct {
	Line        int
	File, Trial string
	Throw       int    // from 1
	Hand        string // "left" or "right"

	Target *geom.Vec3
	// InMetres says that the target's columns named their unit, and have been converted.
	InMetres bool
	Upright  *bool
	Facing   geom.Vec3 // the way that an upright target faces

	// Release is in seconds from the first frame of the log or of the row's trial. If
	// OnLogClock is set, it is on the log's own clock and in that clock's unit instead.
	Release    *float64
	OnLogClock bool

	Cells  []string       // of the columns that pass through
	places map[string]int // of each such column among the Cells
}

// Cell returns the text in a column that passes through. It is "" if the row is nil or has no such column.
func (r *Row) Cell(column string) string {
	if r == nil {
		return ""
	}
	if place, has := r.places[column]; has {
		return r.Cells[place]
	}
	return ""
}

// Key returns the form in which the names of trials are compared: case and leading zeros do not count.
func Key(trial string) string {
	if key := strings.TrimLeft(strings.ToLower(trial), "0"); key != "" || trial == "" {
		return key
	}
	return "0"
}

// Load reads a table from a file.
func Load(path string) (*Table, error) { return load(path, nil) }

// load reads a trials table or, if it is given the roles that may be used, the results of a UXF session.
func load(path string, sessionRoles []role) (*Table, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	return read(file, path, sessionRoles)
}

// Read reads a table as Excel, R or pandas saves it. The name is for messages, and
// the logs that it names are looked for beside it first.
func Read(r io.Reader, name string) (*Table, error) { return read(r, name, nil) }

func read(r io.Reader, name string, sessionRoles []role) (*Table, error) {
	t := &Table{File: name}
	err := t.parse(r, sessionRoles)
	if f, is := errors.AsType[*lineError](err); is && f.line > 0 {
		return nil, fmt.Errorf("%s:%d: %w", name, f.line, err)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return t, nil
}

func (t *Table) parse(r io.Reader, sessionRoles []role) error {
	text, err := decode(r)
	if err != nil {
		return err
	}
	header, records, err := split(text)
	if err != nil {
		return err
	}
	if len(records) == 0 {
		return errorAt(header.line, "the table has no rows")
	}
	p, err := newParser(header, records, sessionRoles)
	if err != nil {
		return err
	}
	passing := p.passing(records)
	places := map[string]int{}
	for _, i := range passing {
		name := p.names[i]
		for slices.Contains(t.Columns, name) {
			name = "table_" + name
		}
		places[name] = len(t.Columns)
		t.Columns = append(t.Columns, name)
	}
	for _, record := range records {
		row := p.row(record)
		if p.err != nil {
			return p.err
		}
		row.places = places
		for _, i := range passing {
			row.Cells = append(row.Cells, record.cells[i])
		}
		t.Rows = append(t.Rows, row)
	}
	t.useDecimalPoints()
	if !p.isSession {
		t.warnOfNearMisses(p, header.line)
	}
	return nil
}

// useDecimalPoints rewrites each passing column of numbers with decimal commas, so that the results have one mark.
func (t *Table) useDecimalPoints() {
	for i := range t.Columns {
		isOther := func(r *Row) bool {
			return !isMissing(r.Cells[i]) && (!isNumber(r.Cells[i]) || strings.Contains(r.Cells[i], "."))
		}
		if slices.ContainsFunc(t.Rows, isOther) {
			continue
		}
		for _, row := range t.Rows {
			row.Cells[i] = plainNumber.Replace(row.Cells[i])
		}
	}
}

// warnOfNearMisses warns of a column that speaks of a target or a release, if the table has none that is read as that.
func (t *Table) warnOfNearMisses(p *parser, line int) {
	for _, near := range []struct {
		word, names string
		roles       []column
	}{
		{"target", "target_x, target_y and target_z", p.columns[targetRole : targetZ+1]},
		{"release", "release or release_timestamp", p.columns[releaseRole : stampRole+1]},
	} {
		i := slices.IndexFunc(t.Columns, func(name string) bool { return strings.Contains(spelling.Key(name), near.word) })
		if i >= 0 && !slices.ContainsFunc(near.roles, column.isThere) {
			t.Warnings = append(t.Warnings, fmt.Sprintf("%s:%d: the column %.40q only passes through: a %s is read from %s", t.File, line, t.Columns[i], near.word, near.names))
		}
	}
}

// parser turns records into rows. It keeps its first error.
type parser struct {
	names   []string
	columns [roles]column
	mark    string // the decimal mark, once one has been seen
	// isSession is true for the results of a UXF session, whose columns all pass through except its trial.
	isSession bool

	record
	err error
}

func (c column) isThere() bool { return c.place > 0 }

func newParser(header record, records []record, sessionRoles []role) (*parser, error) {
	p := &parser{names: header.cells, isSession: sessionRoles != nil}
	for r := range roles {
		if p.isSession && !slices.Contains(sessionRoles, r) {
			continue
		}
		p.columns[r] = r.find(p.names, func(i int) bool {
			return !slices.ContainsFunc(records, func(row record) bool { return !isMissing(row.cells[i]) && !r.suits(p.names[i], row.cells[i]) })
		})
		if at := p.columns[r].place; at > 0 && slices.Contains(p.names[at:], p.names[at-1]) {
			return nil, errorAt(header.line, "the header has the column %q twice", p.names[at-1])
		}
	}
	if at := indexLike(p.names, "trial_num"); p.isSession && at >= 0 { // The files are numbered by this one.
		p.columns[trialRole] = column{place: at + 1}
	}
	if given := slices.DeleteFunc(slices.Clone(p.columns[targetX:targetZ+1]), func(c column) bool { return !c.isThere() }); len(given) == 1 {
		return nil, errorAt(header.line, "%q alone is no target: give target_x, target_y and target_z", p.names[given[0].place-1])
	}
	return p, nil
}

// passing lists the columns that pass through. One without a name that only numbers the rows does not.
func (p *parser) passing(records []record) (indexes []int) {
	for i, name := range p.names {
		r := role(slices.IndexFunc(p.columns[:], func(c column) bool { return c.place == i+1 }))
		if name == "" || strings.HasPrefix(name, "Unnamed: ") {
			if !slices.ContainsFunc(records, func(row record) bool { return row.cells[i] != "" && !isDigits(row.cells[i]) }) {
				continue
			}
			p.names[i] = "column_" + strconv.Itoa(i+1)
		}
		if r < 0 || r == handRole || p.isSession && r != trialRole {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func (p *parser) row(from record) *Row {
	p.record = from
	row := &Row{Line: p.line, File: p.cell(fileRole), Trial: wholeNumber(p.cell(trialRole)), Hand: handOf(p.cell(handRole))}
	if row.File == "" && p.columns[fileRole].isThere() {
		p.fail(fileRole, errors.New("the cell is empty"))
	}
	if cell := p.cell(throwRole); cell != "" {
		row.Throw, _ = strconv.Atoi(wholeNumber(cell))
		if row.Throw < 1 {
			p.fail(throwRole, errors.New("throws are numbered from 1"))
		}
	}
	if cell := p.cell(releaseRole); cell != "" {
		row.Release = new(p.number(releaseRole, cell))
	} else if cell := p.cell(stampRole); cell != "" {
		row.Release, row.OnLogClock = new(p.number(stampRole, cell)), true
	}
	if cell := p.cell(uprightRole); cell != "" {
		row.Upright = p.upright(cell)
	}
	if facing := p.vector(facingX); facing != nil {
		row.Facing = *facing
	}
	unit := cmp.Or(p.columns[targetX].per, p.columns[targetY].per)
	row.Target = p.vector(targetX)
	if row.Target == nil && p.cell(targetRole) != "" {
		parts := tupleOf(p.cell(targetRole))
		row.Target = new(geom.V(p.number(targetRole, parts[0]), p.number(targetRole, parts[1]), p.number(targetRole, parts[2])))
		unit = p.columns[targetRole].per
	}
	row.InMetres = unit > 0
	return row
}

// cell returns the current record's cell of a role, or "" if that is missing.
func (p *parser) cell(r role) string {
	if c := p.columns[r]; c.isThere() && !isMissing(p.cells[c.place-1]) {
		return p.cells[c.place-1]
	}
	return ""
}

func (p *parser) fail(r role, cause error) {
	p.err = cmp.Or(p.err, errorAt(p.line, "column %q: %w", p.names[p.columns[r].place-1], cause))
}

func (p *parser) number(r role, cell string) float64 {
	value, err := parseNumber(cell)
	if at := strings.IndexAny(cell, ".,"); at >= 0 && err == nil {
		p.mark = cmp.Or(p.mark, cell[at:at+1])
		if p.mark != cell[at:at+1] {
			err = fmt.Errorf("%.40q is unclear: write all numbers with the same decimal mark and no thousands separators", cell)
		}
	}
	if err != nil {
		p.fail(r, err)
	}
	return value / cmp.Or(p.columns[r].per, 1)
}

// vector reads three roles, or returns nil if their cells are all empty. A column that the table lacks is 0.
func (p *parser) vector(first role) *geom.Vec3 {
	const farthest = 1e9
	if p.cell(first)+p.cell(first+1)+p.cell(first+2) == "" {
		return nil
	}
	var v [3]float64
	for i := range v {
		switch r := first + role(i); {
		case !p.columns[r].isThere():
		case p.cell(r) == "":
			p.fail(r, errors.New("the cell has no number, but those beside it do"))
		default:
			v[i] = p.number(r, p.cell(r))
			if max(v[i], -v[i]) > farthest {
				p.fail(r, fmt.Errorf("%v is beyond the limit of %g", v[i], farthest))
			}
		}
	}
	return new(geom.Vec3FromArray(v))
}

func (p *parser) upright(cell string) *bool {
	for _, words := range []map[string]bool{kinds, answers} {
		if upright, known := words[spelling.Key(wholeNumber(cell))]; known {
			return &upright
		}
	}
	p.fail(uprightRole, fmt.Errorf("%.40q must be yes or no", cell))
	return nil
}

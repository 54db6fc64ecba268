package text

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
)

const (
	separators    = ",;\t|"
	maxTitleLines = 100 // above the header
)

// ErrNoHeader says that no line near the top of a file has the wanted column.
var ErrNoHeader = errors.New("no header")

// ErrCutOff says that the file ends in the middle of its last line.
var ErrCutOff = errors.New("the last line is cut off")

// Table reads rows of cells under a header. Cells may be quoted, but stay on one line.
type Table struct {
	lines     *Lines
	separator byte
	names     []string // as written, without the unnamed ones at the end
	keys      []string
	columns   int // named or not

	cells   [][]byte
	width   int  // of the previous row, with any trailing separators
	decimal byte // the decimal mark, once one has been seen
	scratch []byte
}

// NewTable finds the header: the first line with a column of one of these
// names. That line also settles the separator.
func NewTable(lines *Lines, anyOf ...string) (*Table, error) {
	t := &Table{lines: lines}
	for range maxTitleLines {
		line, err := lines.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		for _, t.separator = range []byte(separators) {
			if err := t.split(line); err != nil {
				return nil, err
			}
			t.takeHeader()
			if len(t.names) > 1 && slices.ContainsFunc(anyOf, t.Has) {
				return t, nil
			}
		}
	}
	return nil, ErrNoHeader
}

func (t *Table) takeHeader() {
	t.names, t.keys, t.columns, t.width = nil, nil, len(t.cells), len(t.cells)
	for _, cell := range t.cells[:t.filled()] {
		t.names = append(t.names, string(cell))
		t.keys = append(t.keys, key(string(cell)))
	}
}

// key reduces a name to its letters and digits, in lower case.
func key(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Has reports whether there is a column of a name, in any case and punctuation.
func (t *Table) Has(name string) bool { return slices.Contains(t.keys, key(name)) }

// Columns returns the places of columns that must each be there exactly once.
func (t *Table) Columns(names ...string) ([]int, error) {
	columns := make([]int, len(names))
	for i, name := range names {
		columns[i] = slices.Index(t.keys, key(name))
		if columns[i] < 0 {
			return nil, fmt.Errorf("the header has no column %s", name)
		}
		if slices.Contains(t.keys[columns[i]+1:], key(name)) {
			return nil, fmt.Errorf("the header has the column %s twice", name)
		}
	}
	return columns, nil
}

// Next moves to the next row, past empty rows, # comments and repeats of the
// header. After the last it returns io.EOF or [ErrCutOff].
func (t *Table) Next() error {
	for {
		line, err := t.lines.Next()
		if errors.Is(err, io.EOF) && t.lines.Truncated {
			return ErrCutOff
		} else if err != nil {
			return err
		}
		if err := t.split(line); err != nil {
			return err
		}
		filled := t.filled()
		isComment := line[0] == '#' && filled < len(t.names) // a full row may start with #DIV/0!
		if filled > 0 && !isComment && !t.isHeader(filled) {
			return t.checkWidth(line, filled)
		}
	}
}

func (t *Table) isHeader(filled int) bool {
	return slices.EqualFunc(t.cells[:filled], t.names, func(cell []byte, name string) bool { return string(cell) == name })
}

// filled returns the number of cells up to the last that is not empty.
func (t *Table) filled() int {
	n := len(t.cells)
	for n > 0 && len(t.cells[n-1]) == 0 {
		n--
	}
	return n
}

func (t *Table) checkWidth(line []byte, filled int) error {
	switch {
	case t.lines.Unended && len(t.cells) < t.width:
		return ErrCutOff
	case len(t.cells) == t.columns && (t.separator != ',' || bytes.IndexByte(line, '.') >= 0):
		// No decimal comma has split a cell, so any extra is an unnamed column.
	case filled > len(t.names) && t.separator == ',':
		return fmt.Errorf("the row has %d cells, but the header has %d: if the numbers have decimal commas, "+
			"save the file with decimal points or with semicolons between cells", filled, len(t.names))
	case filled > len(t.names) || len(t.cells) < len(t.names):
		return fmt.Errorf("the header has %d cells, but the row has %d", len(t.names), filled)
	}
	t.width = len(t.cells)
	return nil
}

func (t *Table) split(line []byte) error {
	t.cells = t.cells[:0]
	start, quoted := 0, false
	for i, c := range line {
		if c == '"' {
			quoted = !quoted
		} else if c == t.separator && !quoted {
			if len(t.cells) == MaxColumns-1 {
				return fmt.Errorf("the line has more than the limit of %d columns", MaxColumns)
			}
			t.cells = append(t.cells, bare(line[start:i]))
			start = i + 1
		}
	}
	t.cells = append(t.cells, bare(line[start:]))
	return nil
}

// bare strips the spaces and quotes around a cell.
func bare(cell []byte) []byte {
	cell = bytes.TrimSpace(cell)
	if n := len(cell); n >= 2 && cell[0] == '"' && cell[n-1] == '"' {
		return bytes.TrimSpace(cell[1 : n-1])
	}
	return cell
}

// Cell returns a cell of the current row, valid until the next.
func (t *Table) Cell(column int) []byte { return t.cells[column] }

// Empties counts the empty ones among some cells of the current row.
func (t *Table) Empties(columns []int) (count int) {
	for _, column := range columns {
		if len(t.cells[column]) == 0 {
			count++
		}
	}
	return count
}

// MayBeCut reports whether a cell is the very end of a file that has no last line end.
func (t *Table) MayBeCut(column int) bool { return t.lines.Unended && column == len(t.cells)-1 }

// Numbers parses cells of the current row into values, one for each column.
func (t *Table) Numbers(columns []int, values []float64) error {
	for i, column := range columns {
		var err error
		if values[i], err = t.number(t.cells[column]); err == nil {
			continue
		}
		if t.MayBeCut(column) && !errors.Is(err, ErrNotFinite) {
			return ErrCutOff
		}
		return fmt.Errorf("column %s: %w", Quote([]byte(t.names[column])), err)
	}
	return nil
}

// number takes a decimal point or comma, but only one kind in a file: where
// there are both, one of them may group thousands.
func (t *Table) number(cell []byte) (float64, error) {
	if t.decimal == '.' {
		if value, ok := shortDecimal(cell); ok {
			return value, nil
		}
	}
	if len(cell) == 0 {
		return 0, errors.New("the cell is empty")
	}
	at := bytes.IndexAny(cell, ".,")
	if at < 0 {
		return Number(cell)
	}
	if t.decimal == 0 {
		t.decimal = cell[at]
	}
	if cell[at] != t.decimal || bytes.ContainsAny(cell[at+1:], ".,") {
		return 0, fmt.Errorf("%s is unclear: write all numbers with the same decimal mark and no thousands separators", Quote(cell))
	}
	t.scratch = append(t.scratch[:0], cell...)
	t.scratch[at] = '.'
	return Number(t.scratch)
}

package text

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"unicode"
)

// ErrCutOff says that the file ends in the middle of its last line.
var ErrCutOff = errors.New("the last line is cut off")

var errEmpty = errors.New("the cell is empty")

// Table reads rows of cells under named columns, from delimited text or from JSON.
type Table struct {
	// Names are the columns', without the unnamed ones at the end.
	Names []string

	// HeaderLine is where the names stand, and Breaks counts the rules, such
	// as a line of asterisks, that have been passed.
	HeaderLine, Breaks int

	// Footer is the line where the text below the last row starts, or 0.
	Footer int

	// Keep, if set, says whether the current row is wanted.
	Keep func() bool

	// SkipList, if set, says whether a JSON list is unwanted, by its name in [ListColumn] and its path.
	SkipList func(name, path string) bool

	lines     *Lines
	records   *records // for JSON
	separator byte
	header    []string // as written
	columns   int      // in the header, named or not
	least     int      // the fewest cells that a row may have, once the first row has been read

	cells   [][]byte
	width   int       // of the previous row, with any trailing separators
	decimal byte      // the decimal mark, once one has been seen
	values  []float64 // of the cells, with NaN for one that splitting has not parsed
	parsed  bool      // values belongs to the current row

	startsWithNumber bool // the first row's first cell is a number

	lastDecimals int // how many the last cell has had in every row, or −1 if that varies
	rows         int

	scratch []byte
	joined  []byte // a row of several lines
}

// Next moves to the next row, past empty rows, rules, # comments and repeats of
// the header. After the last it returns io.EOF or [ErrCutOff].
func (t *Table) Next() (err error) {
	for {
		if t.records != nil {
			err = t.nextRecord()
		} else {
			err = t.nextRow()
		}
		if err != nil || t.Keep == nil || t.Keep() {
			return err
		}
	}
}

func (t *Table) nextRow() error {
	var prose error // set by a line of text, which is an error only if another row follows it
	for range maxEmptyLines {
		line, err := t.lines.Next()
		if errors.Is(err, io.EOF) && t.lines.Truncated() {
			return ErrCutOff
		} else if err != nil {
			return err
		}
		if line, err = t.splitRow(line); err != nil {
			return err
		}
		switch filled := t.filled(); {
		case filled == 0 || t.isHeader(filled):
		case line[0] == '#' && (len(t.cells) < len(t.Names) || filled == 1 || t.separator == ' '): // a full row may start with #DIV/0!
		case isRule(line):
			t.Breaks++
		case t.isProse(filled):
			if prose == nil {
				prose, t.Footer = t.errWidth(filled), t.lines.Number
			}
		case prose != nil:
			t.lines.Number = t.Footer
			return prose
		default:
			return t.checkWidth(line, filled)
		}
	}
	return fmt.Errorf("more than the limit of %d lines in a row hold no data", maxEmptyLines)
}

var ruleMarks = setOf("-=*_~+: \t,;|\"")

func isRule(line []byte) bool {
	return len(line) > 2 && !slices.ContainsFunc(line, func(c byte) bool { return !ruleMarks[c] })
}

// isProse reports whether a line is text below the table: it has under half a row's cells, and starts with a word where rows start with a number.
func (t *Table) isProse(filled int) bool {
	return 2*filled < t.least && 2*len(t.cells) < t.least && len(t.cells[0]) > 0 && unicode.IsLetter(rune(t.cells[0][0])) && t.startsWithNumber
}

func (t *Table) isHeader(filled int) bool {
	return slices.EqualFunc(t.cells[:filled], t.header, func(cell []byte, name string) bool { return string(cell) == name })
}

// filled returns the number of cells up to the last that is not empty.
func (t *Table) filled() int {
	n := len(t.cells)
	for n > 0 && len(t.cells[n-1]) == 0 {
		n--
	}
	return n
}

// Cell returns a cell of the current row, valid until the next.
func (t *Table) Cell(column int) []byte { return t.cells[column] }

// Text returns a cell as the text that was meant, with its doubled quotes undone.
func (t *Table) Text(column int) string {
	if t.records != nil {
		return string(t.cells[column])
	}
	return string(bytes.ReplaceAll(t.cells[column], []byte(`""`), []byte(`"`)))
}

// MayBeCut reports whether a cell is the very end of a file that has no last line end.
func (t *Table) MayBeCut(column int) bool {
	return t.lines.Unended && column == len(t.cells)-1 && t.records == nil
}

// Fault names the column in an error about one of its cells.
func (t *Table) Fault(column int, err error) error {
	if t.MayBeCut(column) && !errors.Is(err, ErrNotFinite) {
		return ErrCutOff
	}
	return fmt.Errorf("column %s: %w", Quote(t.Names[column]), err)
}

// Parsed returns the number in a cell, if splitting its row has already found that.
func (t *Table) Parsed(column int) (value float64, ok bool) {
	if !t.parsed {
		return 0, false
	}
	return t.values[column], !math.IsNaN(t.values[column])
}

// Number parses a cell. It takes a decimal point or comma, but only one kind in
// a file: where there are both, one of them may group thousands.
func (t *Table) Number(cell []byte) (float64, error) {
	if t.decimal == '.' && len(cell) > 0 && cell[0] <= '9' && bytes.IndexByte(cell, ',') < 0 {
		if value, err := Number(cell); err == nil {
			return value, nil
		}
	}
	if len(cell) == 0 {
		return 0, errEmpty
	}
	t.scratch = t.scratch[:0]
	if rest, found := bytes.CutPrefix(cell, []byte("−")); found { // the minus of Nordic locales
		t.scratch = append(append(t.scratch, '-'), rest...)
	} else {
		t.scratch = append(t.scratch, cell...)
	}
	marks := 0
	for i, c := range t.scratch {
		if c != '.' && c != ',' {
			continue
		}
		if t.decimal == 0 {
			t.decimal = c
		}
		if marks++; c != t.decimal || marks > 1 {
			return 0, fmt.Errorf("%s is unclear: write all numbers with the same decimal mark and no thousands separators", Quote(cell))
		}
		t.scratch[i] = '.'
	}
	return Number(t.scratch)
}

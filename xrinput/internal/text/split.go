package text

import (
	"bytes"
	"fmt"
	"math"
)

var errColumns = fmt.Errorf("the line has more than the limit of %d columns", MaxColumns)

// splitRow splits a row into cells, and returns all of it: a quoted cell may go
// on in the next lines.
func (t *Table) splitRow(line []byte) ([]byte, error) {
	const mostLines = 100
	if t.parsed = false; t.splitPlain(line) {
		return line, nil
	}
	open, err := t.split(line, true)
	for first := t.lines.Number; open && err == nil; open, err = t.split(line, true) {
		t.joined = append(append(t.joined[:0], line...), '\n')
		more, err := t.lines.Next()
		switch {
		case err != nil && t.lines.Unended && t.lines.Number == first+1:
			return nil, ErrCutOff
		case err != nil || t.lines.Number > first+mostLines || len(t.joined) > MaxLine:
			t.lines.Number = first
			return nil, fmt.Errorf("a cell opens a quote that is not closed within %d lines", mostLines)
		}
		t.joined = append(t.joined, more...)
		line = t.joined
	}
	if err == nil && len(t.cells) < len(t.Names) && bytes.ContainsAny(line, "([") {
		// Tuples may be printed whole under a header that names each of their numbers.
		_, err = t.split(line, false)
		for i, cell := range t.cells {
			t.cells[i] = bytes.Trim(cell, "()[] ")
		}
	}
	return line, err
}

// splitPlain is the fast path. It takes a row with as many cells as the one before, and with no quotes,
// brackets or spaces around them. It finds the end of a number by parsing it, and keeps the value.
func (t *Table) splitPlain(line []byte) bool {
	if t.decimal != '.' || t.separator == ' ' || len(t.cells) < len(t.Names) {
		return false
	}
	if len(t.values) != len(t.cells) {
		t.values = make([]float64, len(t.cells))
	}
	cells, values := t.cells, t.values
	separator, start := t.separator, 0
	for i := range cells {
		if start > len(line) {
			return false
		}
		value, length := shortDecimal(line[start:])
		end := start + length
		if length == 0 || end < len(line) && line[end] != separator {
			for value = math.NaN(); end < len(line) && line[end] != separator; {
				end++
			}
			if end > start && (opensCell[line[start]] || wrapsCell[line[start]] || wrapsCell[line[end-1]]) {
				return false
			}
		}
		cells[i], values[i] = line[start:end], value
		start = end + 1
	}
	t.parsed = start > len(line)
	return t.parsed
}

// split divides a line into cells, and reports whether it ends inside quotes. With tuples, a separator
// inside brackets is part of its cell.
func (t *Table) split(line []byte, tuples bool) (open bool, err error) {
	t.cells, line = t.cells[:0], unwrapped(line)
	for more := true; more; {
		if len(t.cells) == MaxColumns {
			return false, errColumns
		}
		if t.separator == ' ' {
			line = bytes.TrimSpace(line)
		}
		end := 0
		if len(line) > 0 && opensCell[line[0]] {
			if end = t.enclosed(line, tuples); end < 0 {
				return true, nil
			}
		}
		for separator := t.separator; end < len(line) && line[end] != separator; {
			end++
		}
		cell := line[:end]
		if end > 0 && (wrapsCell[cell[0]] || wrapsCell[cell[end-1]]) {
			cell = bare(cell)
		}
		t.cells = append(t.cells, cell)
		if more = end < len(line); more {
			line = line[end+1:]
		}
	}
	return false, nil
}

// unwrapped takes off the quotes around a whole row, which a spreadsheet adds if it took the row for one cell.
func unwrapped(line []byte) []byte {
	if len(line) > 0 && line[0] == '"' {
		if row, rest, closed := bytes.Cut(line[1:], []byte(`"`)); closed && len(bytes.TrimSpace(rest)) == 0 {
			return row
		}
	}
	return line
}

var (
	opensCell = setOf(`"([< `)
	wrapsCell = setOf("\" \t\r\xc2\xa0") // the last two are the bytes of a no-break space
)

// enclosed returns where the quotes or brackets that a cell starts with end: 0
// if there are none, and −1 if a quote stays open.
func (t *Table) enclosed(line []byte, tuples bool) int {
	start := len(line) - len(bytes.TrimLeft(line, " "))
	if start == len(line) {
		return 0
	}
	if kind := bytes.IndexByte([]byte("([<"), line[start]); kind >= 0 && tuples {
		end := bytes.IndexByte(line, ")]>"[kind])
		if end < 0 || bytes.IndexByte(line[start+1:end], line[start]) >= 0 {
			return 0
		}
		return end
	}
	if line[start] != '"' {
		return 0
	}
	for i := start + 1; i < len(line); i++ {
		if line[i] == '"' {
			if i++; i == len(line) || line[i] != '"' {
				return i
			}
		}
	}
	return -1
}

// bare strips the spaces and quotes around a cell.
func bare(cell []byte) []byte {
	cell = bytes.TrimSpace(cell)
	if n := len(cell); n >= 2 && cell[0] == '"' && cell[n-1] == '"' {
		return bytes.TrimSpace(cell[1 : n-1])
	}
	return cell
}

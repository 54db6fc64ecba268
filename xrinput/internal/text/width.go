package text

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// checkWidth refuses a row whose cells may not stand under their names.
func (t *Table) checkWidth(line []byte, filled int) error {
	if t.least == 0 {
		t.least = len(t.Names)
		for t.least > len(t.cells) && isNote(t.Names[t.least-1]) {
			t.least--
		}
		t.width = min(t.width, max(t.least, len(t.cells)))
		t.startsWithNumber = len(t.cells[0]) > 0 && isDigit(t.cells[0][0])
	}
	switch {
	case t.lostDecimals() || t.lines.Unended && len(t.cells) < t.width:
		return ErrCutOff
	case len(t.cells) == t.columns && (t.separator != ',' || bytes.IndexByte(line, '.') >= 0):
		// No decimal comma has split a cell, so any extra is an unnamed column.
	case filled > len(t.Names) && t.separator == ',' && !t.hasPoints():
		return fmt.Errorf("the row has %d cells, but the header has %d: if the numbers have decimal commas, "+
			"save the file with decimal points or with semicolons between cells", filled, len(t.Names))
	case filled > len(t.Names) || len(t.cells) < t.least:
		return t.errWidth(filled)
	}
	if t.width = len(t.cells); t.least < len(t.Names) {
		t.width = min(t.width, t.least)
	}
	for len(t.cells) < len(t.Names) {
		t.cells = append(t.cells, nil)
	}
	return nil
}

// lostDecimals reports whether the file ends in a number with fewer decimals than that cell has had in every row.
func (t *Table) lostDecimals() bool {
	const fewest = 3 // rows, and decimals: with fewer, they may be alike by chance
	last := t.cells[len(t.cells)-1]
	decimals := 0
	for decimals < len(last) && isDigit(last[len(last)-1-decimals]) {
		decimals++
	}
	if mark := len(last) - 1 - decimals; mark < 0 || last[mark] != '.' && last[mark] != ',' {
		decimals = 0
	}
	if t.rows++; t.lines.Unended {
		return t.rows > fewest && t.lastDecimals >= fewest && decimals < t.lastDecimals
	}
	if t.rows > 1 && decimals != t.lastDecimals {
		decimals = -1
	}
	t.lastDecimals = decimals
	return false
}

func (t *Table) errWidth(filled int) error {
	const hint = `: if every row is so, name the columns in a --mapping file, as in "header: [time, x, y, z]"`
	if t.lines.Number > t.HeaderLine+1 {
		return fmt.Errorf("the header has %d cells, but the row has %d", len(t.Names), filled)
	}
	return fmt.Errorf("the header has %d cells, but the row has %d%s", len(t.Names), filled, hint)
}

// hasPoints reports whether most cells have a decimal point, so that no decimal comma can have split them.
func (t *Table) hasPoints() bool {
	points := 0
	for _, cell := range t.cells {
		points += min(1, bytes.Count(cell, []byte(".")))
	}
	return 2*points > len(t.cells)
}

// isNote reports whether a column is one that loggers fill only when they have something to say.
func isNote(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc([]string{"event", "note", "comment", "marker", "message", "remark"}, func(word string) bool { return strings.Contains(name, word) })
}

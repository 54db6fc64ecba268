package text

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

const (
	separators    = ",;\t| "
	maxTitleLines = 100 // above the header
	maxTitleBytes = 64 << 10
)

// NoHeaderError says that no line near the top of a file is a header.
type NoHeaderError struct {
	// Names are the cells of the first line that has the most, and Line is where it is.
	Names []string
	Line  int
}

func (*NoHeaderError) Error() string { return "no header" }

// NewTable finds the header. It is the first line that judge is sure of, or that judge allows
// and that has a row of numbers below it. That line also settles the separator.
// A row of groups above it, or of units below, is joined to its names.
func NewTable(lines *Lines, judge func(names []string) (may, sure bool)) (*Table, error) {
	t := &Table{lines: lines}
	widest := &NoHeaderError{Line: 1}
	var above []byte
	for count, size := 0, 0; count < maxTitleLines && size < maxTitleBytes; count++ {
		line, err := lines.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		for _, t.separator = range []byte(separators) {
			if bytes.IndexByte(line, t.separator) < 0 {
				continue
			}
			groups, _ := t.texts(above) // a title of too many words is no row of groups
			if t.header, err = t.texts(bytes.TrimLeft(line, "#")); err != nil {
				return nil, err
			}
			t.columns, t.width = len(t.cells), len(t.cells)
			t.HeaderLine = lines.Number
			if t.separator != ' ' && len(t.header) > len(widest.Names) {
				widest.Names, widest.Line = t.header, lines.Number
			}
			if t.isData() {
				continue
			}
			t.Names = grouped(groups, t.header)
			if may, _ := judge(t.Names); !may {
				t.Names = t.header
			}
			if may, sure := judge(t.Names); may && len(t.Names) > 1 {
				line = slices.Clone(line)
				if t.readBelow(judge) || sure {
					return t, nil
				}
				break
			}
		}
		above = append(above[:0], line...)
		size += len(above)
	}
	return nil, widest
}

// NewBareTable reads a table that has no header, under the given names.
func NewBareTable(lines *Lines, names []string) (*Table, error) {
	t := &Table{lines: lines, Names: names, columns: len(names), width: len(names), HeaderLine: 1}
	for range maxTitleLines {
		line, err := lines.Next()
		if err != nil {
			break
		}
		for _, t.separator = range []byte(separators) {
			if cells, _ := t.texts(line); len(cells) == len(names) && cells[0] != "" && t.isData() {
				lines.Unread()
				return t, nil
			}
		}
	}
	return nil, errors.New("no row of numbers has as many cells as the mapping's header")
}

// texts splits a line, and returns its cells up to the last that is not empty.
func (t *Table) texts(line []byte) (texts []string, err error) {
	_, err = t.split(line, true)
	for _, cell := range t.cells[:t.filled()] {
		texts = append(texts, string(cell))
	}
	return texts, err
}

// isData reports whether a third or more of the current cells are numbers.
func (t *Table) isData() bool { return 3*t.numbers() >= max(1, t.filled()) }

// numbers counts the current cells that start as a number or a tuple of them does.
func (t *Table) numbers() (numbers int) {
	for _, cell := range t.cells {
		if cell = bytes.TrimLeft(cell, "([<-−+. "); len(cell) > 0 && isDigit(cell[0]) {
			numbers++
		}
	}
	return numbers
}

// grouped joins a row of groups, such as "Head,,,Left,,", to names that repeat
// under each. It returns nil if the names do not repeat.
func grouped(groups, names []string) (joined []string) {
	distinct := slices.Compact(slices.Sorted(slices.Values(names)))
	if len(groups) < 2 || len(groups) > len(names) || len(distinct)+3 > len(names) {
		return nil
	}
	return joinNames(groups, names)
}

// joinNames puts a row of words in front of some names. An empty cell repeats the one before it, as a merged cell does.
func joinNames(groups, names []string) (joined []string) {
	group := ""
	for i, name := range names {
		if i < len(groups) && groups[i] != "" {
			group = groups[i]
		}
		joined = append(joined, strings.TrimSpace(group+" "+name))
	}
	return joined
}

// NewJoinedTable reads a table whose names are spread over several lines. Each number is
// that of a line, or counts back from the first row if it is negative. That row starts with a number.
func NewJoinedTable(lines *Lines, numbers []int) (*Table, error) {
	t := &Table{lines: lines}
	above := map[int][]byte{} // the lines above the first row, by number
	var last []int            // their numbers
	for size := 0; ; {
		line, err := lines.Next()
		if err != nil || len(last) == maxTitleLines || size > MaxLine {
			return nil, errors.New("no row of numbers follows the header's rows")
		}
		if first := bytes.TrimLeft(line, `" -`); len(first) > 0 && isDigit(first[0]) && lines.Number > slices.Max(numbers) {
			break
		}
		above[lines.Number] = slices.Clone(line)
		last = append(last, lines.Number)
		size += len(line)
	}
	lines.Unread()
	if len(last) > 0 {
		names := above[last[len(last)-1]]
		t.separator = slices.MaxFunc([]byte(",;\t|"), func(a, b byte) int { return bytes.Count(names, []byte{a}) - bytes.Count(names, []byte{b}) })
	}
	widest := 0
	for _, number := range slices.Backward(numbers) {
		if number < 0 && -number <= len(last) {
			number = last[len(last)+number]
		}
		if above[number] == nil {
			return nil, fmt.Errorf("the header has no row %d", number)
		}
		cells, err := t.texts(above[number])
		if err != nil {
			return nil, err
		}
		if t.header == nil {
			t.header, t.HeaderLine = cells, number
		}
		widest = max(widest, len(cells))
		t.Names = append(t.Names, make([]string, widest-len(t.Names))...)
		if number == t.HeaderLine {
			copy(t.Names, cells)
		} else {
			t.Names = joinNames(cells, t.Names)
		}
	}
	t.columns, t.width = widest, widest
	return t, nil
}

// readBelow reports whether the next line confirms the header: it is a row of data, or a row of units.
// Units are short words without numbers, and are added to the names.
func (t *Table) readBelow(judge func(names []string) (may, sure bool)) bool {
	const longestUnit = 16
	line, err := t.lines.Next()
	if err != nil {
		t.lines.Number-- // reading the first row meets the same error again
		return true
	}
	open, _ := t.split(line, true)
	units, _ := t.texts(line)
	isRow := open || len(units) == 0 || isRule(line) ||
		len(t.cells) >= len(t.Names) && (t.numbers() > 0 || bytes.IndexByte(line, '=') > 0)
	isNoUnit := func(unit string) bool { return len(unit) > longestUnit || strings.ContainsAny(unit, "0123456789#") }
	if isRow || slices.Equal(units, t.header) || len(units) > len(t.Names) || len(t.cells) < len(t.Names) || slices.ContainsFunc(units, isNoUnit) {
		t.lines.Unread()
		return isRow
	}
	if may, _ := judge(units); may || grouped(t.header, units) != nil && slices.Contains(t.header[1:], "") {
		t.lines.Unread()
		return false
	}
	t.Names = slices.Clone(t.Names)
	for i, unit := range units {
		if unit = strings.Trim(unit, "()[]"); slices.Contains(strings.Fields("m cm mm s ms us µs ns deg ° rad"), unit) {
			t.Names[i] += " [" + unit + "]"
		}
	}
	return true
}

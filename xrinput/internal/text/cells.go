package text

import (
	"bytes"
	"fmt"
	"slices"
)

// IsWord reports whether a cell is a word, in any case.
func IsWord(cell []byte, word string) bool {
	return len(cell) == len(word) && bytes.EqualFold(cell, []byte(word))
}

// Equals is [IsWord] for a value that a user gives. It also allows spaces around the cell, and takes 1.0 for 1.
func Equals(cell []byte, value string) bool {
	cell = bytes.TrimSpace(cell)
	if whole, fraction, found := bytes.Cut(cell, []byte(".")); found && len(bytes.Trim(fraction, "0")) == 0 && string(whole) == value {
		return true
	}
	return IsWord(cell, value)
}

func isAnyOf(cell []byte, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return IsWord(cell, word) })
}

// IsMissing reports whether a cell is empty, or says that it has no value.
func IsMissing(cell []byte) bool {
	if len(cell) == 0 {
		return true
	}
	if last := cell[len(cell)-1]; isDigit(last) {
		return false
	}
	if bytes.IndexByte([]byte("([<"), cell[0]) >= 0 {
		return !bytes.ContainsAny(cell, "0123456789")
	}
	return isAnyOf(cell, "nan", "-nan", "na", "n/a", "#n/a", "null", "none", "nil", "undefined", "-")
}

// Level parses a cell that is a number, or a word for yes (1) or no (0).
func (t *Table) Level(cell []byte) (float64, error) {
	switch {
	case len(cell) > 0 && cell[0] <= '9':
	case isAnyOf(cell, "true", "yes", "on", "t", "y", "pressed", "down", "tracked", "valid", "wahr", "vrai"):
		return 1, nil
	case isAnyOf(cell, "false", "no", "off", "f", "n", "released", "up", "lost", "untracked", "nottracked", "invalid", "falsch", "faux"):
		return 0, nil
	}
	return t.Number(cell)
}

// Tuple is the numbers of one cell.
type Tuple struct {
	Values []float64

	// Labels has a lower-case letter for each value, if the cell is like "X=1 Y=2 Z=3".
	Labels []byte
}

// separatesNumbers has the bytes that may stand between or around the numbers of a tuple.
var separatesNumbers = setOf("()[]<>{},;| \t\r\n\"'")

// Parse reads a cell such as "(0.1, 1.6, -0.3)", "[0.1 1.6 -0.3]" or "(0,1, 1,6, -0,3)".
func (u *Tuple) Parse(cell []byte) error {
	const longest = 64
	u.Values, u.Labels = u.Values[:0], u.Labels[:0]
	// A comma is a decimal mark if something else separates the numbers.
	commas := bytes.IndexByte(cell, '.') < 0 && bytes.ContainsAny(bytes.Trim(cell, "()[]<> "), " ;|")
	for i := 0; i < len(cell); i++ {
		if separatesNumbers[cell[i]] {
			continue
		}
		if len(u.Values) == longest {
			return fmt.Errorf("the cell has more than the limit of %d numbers", longest)
		}
		value, length := shortDecimal(cell[i:])
		if end := i + length; length > 0 && !commas && (end == len(cell) || separatesNumbers[cell[end]]) {
			u.Values, i = append(u.Values, value), end
			continue
		}
		var room [32]byte
		word := room[:0]
		for ; i < len(cell); i++ {
			c := cell[i]
			if commas && c == ',' && i+1 < len(cell) && isDigit(cell[i+1]) {
				c = '.'
			} else if separatesNumbers[c] || c == '=' || c == ':' {
				break
			}
			word = append(word, c)
		}
		switch {
		case len(word) == 0:
		case i < len(cell) && bytes.IndexByte([]byte(`=:"'`), cell[i]) >= 0 && word[0] >= 'A':
			u.Labels = append(u.Labels, word[0]|0x20)
		case i < len(cell) && cell[i] == '(' && word[0] >= 'A': // a type's name, such as Vector3
		default:
			value, err := Number(word)
			if err != nil {
				return err
			}
			u.Values = append(u.Values, value)
		}
	}
	return nil
}

package text

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
)

// IsWord reports whether a cell is a word, in any case.
func IsWord(cell []byte, word string) bool {
	return len(cell) == len(word) && bytes.EqualFold(cell, []byte(word))
}

func isAnyOf(cell []byte, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return IsWord(cell, word) })
}

// IsMissing reports whether a cell is empty, or says that it has no value.
func IsMissing(cell []byte) bool {
	if len(cell) == 0 {
		return true
	}
	if last := cell[len(cell)-1]; last-'0' <= 9 {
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

var partsTuple = setOf("()[]<>{},;| \t\r\n\"'")

// Parse reads a cell such as "(0.1, 1.6, -0.3)", "[0.1 1.6 -0.3]" or "(0,1, 1,6, -0,3)".
func (u *Tuple) Parse(cell []byte) error {
	const longest = 64
	u.Values, u.Labels = u.Values[:0], u.Labels[:0]
	// A comma is a decimal mark where something else parts the numbers.
	commas := bytes.IndexByte(cell, '.') < 0 && bytes.ContainsAny(bytes.Trim(cell, "()[]<> "), " ;|")
	for i := 0; i < len(cell); i++ {
		if partsTuple[cell[i]] {
			continue
		}
		if len(u.Values) == longest {
			return fmt.Errorf("the cell has more than the limit of %d numbers", longest)
		}
		value, length := leadingDecimal(cell[i:])
		if end := i + length; length > 0 && !commas && (end == len(cell) || partsTuple[cell[end]]) {
			u.Values, i = append(u.Values, value), end
			continue
		}
		var room [32]byte
		word := room[:0]
		for ; i < len(cell); i++ {
			c := cell[i]
			if commas && c == ',' && i+1 < len(cell) && cell[i+1]-'0' <= 9 {
				c = '.'
			} else if partsTuple[c] || c == '=' || c == ':' {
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

// ErrNoTime says that a cell is not a time of day.
var ErrNoTime = errors.New("expected a time such as 14:03:27.514")

// TimeOfDay returns the nanoseconds since midnight of a cell such as
// "2024-05-01T14:03:27.514Z", "2:03:27,5 PM", "03:27.514" or
// "2024-05-01_14-03-27-514". Any date and time zone are passed over.
func TimeOfDay(cell []byte) (float64, error) {
	start := bytes.IndexByte(cell, ':')
	if start < 0 {
		if start = bytes.IndexAny(cell, "_ T") + 1; start == 0 {
			return 0, ErrNoTime
		}
	}
	for start > 0 && cell[start-1]-'0' <= 9 {
		start--
	}
	var fields [3]float64 // hours, minutes and seconds
	count, fraction, rest := 0, 0.0, cell[start:]
	for mark := byte(':'); ; mark, rest = rest[0], rest[1:] {
		digits := len(rest) - len(bytes.TrimLeft(rest, "0123456789"))
		value, length := leadingDecimal(rest[:digits])
		if length == 0 {
			return 0, ErrNoTime
		}
		if rest = rest[digits:]; count == len(fields) || mark == '.' || mark == ',' {
			if mark == ':' && digits < 3 { // milliseconds, printed without their zeros
				digits = 3
			}
			fraction = value * 1e9 / float64(powersOfTen[digits])
			break
		}
		fields, count = [3]float64{fields[1], fields[2], value}, count+1
		isZone := count == len(fields) && len(rest) == len("-05:00") && rest[3] == ':'
		if len(rest) < 2 || bytes.IndexByte([]byte(":.,-_"), rest[0]) < 0 || isZone {
			break
		}
	}
	if count < 2 || fields[2] > 61 {
		return 0, ErrNoTime
	}
	if rest = bytes.TrimSpace(rest); isAnyOf(rest, "am", "pm") {
		if fields[0] == 12 {
			fields[0] = 0
		}
		if IsWord(rest, "pm") {
			fields[0] += 12
		}
	}
	return float64((float64(fields[0]*3600)+float64(fields[1]*60)+fields[2])*1e9) + fraction, nil
}

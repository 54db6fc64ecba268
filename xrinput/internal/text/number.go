package text

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"
)

// ErrNotFinite is the cause for NaN, an infinity, or a number too large to hold.
var ErrNotFinite = errors.New("not a finite number")

// Number parses a finite decimal number, correctly rounded.
func Number(word []byte) (float64, error) {
	if value, ok := shortDecimal(word); ok {
		return value, nil
	}
	value, err := strconv.ParseFloat(string(word), 64)
	switch {
	case math.IsNaN(value) || math.IsInf(value, 0):
		return 0, fmt.Errorf("%s is %w", Quote(word), ErrNotFinite)
	case err != nil || bytes.ContainsAny(word, "xX_"):
		return 0, fmt.Errorf("%s is not a number", Quote(word))
	}
	return value, nil
}

// shortDecimal parses the common case, [-]digits[.digits] with at most 15
// digits. Both the digits and the power of ten are then exact, so one division
// rounds correctly.
func shortDecimal(word []byte) (float64, bool) {
	negative := len(word) > 0 && word[0] == '-'
	if negative {
		word = word[1:]
	}
	var whole int64
	digits, point := 0, -1
	for i, c := range word {
		switch {
		case c-'0' <= 9 && digits < 15:
			whole = whole*10 + int64(c-'0')
			digits++
		case c == '.' && point < 0:
			point = i
		default:
			return 0, false
		}
	}
	value := float64(whole)
	if point >= 0 {
		value /= math.Pow10(digits - point)
	}
	if negative {
		value = -value
	}
	return value, digits > 0
}

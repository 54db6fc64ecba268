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
	if value, length := shortDecimal(word); length > 0 && length == len(word) {
		return value, nil
	}
	value, err := strconv.ParseFloat(string(word), 64)
	switch {
	case math.IsNaN(value) || math.IsInf(value, 0):
		return 0, fmt.Errorf("%s is %w", Quote(word), ErrNotFinite)
	case err != nil || bytes.IndexByte(word, 'x') >= 0 || bytes.IndexByte(word, 'X') >= 0 || bytes.IndexByte(word, '_') >= 0:
		return 0, fmt.Errorf("%s is not a number", Quote(word))
	}
	return value, nil
}

// shortDecimal parses [-]digits[.digits] with at most 15 digits at the start of a text, and returns length 0 for
// anything else. The digits and the power of ten are then exact, so their quotient is correctly rounded.
// It is here because it finds a number's end as it goes: with strconv alone, `heft inspect` takes twice as long on a CSV.
func shortDecimal(text []byte) (value float64, length int) {
	start := 0
	if len(text) > 0 && text[0] == '-' {
		start = 1
	}
	var whole int64
	i := start
	for ; i < len(text) && isDigit(text[i]); i++ {
		whole = whole*10 + int64(text[i]-'0')
	}
	digits, decimals := i-start, 0
	if i < len(text) && text[i] == '.' {
		for i++; i < len(text) && isDigit(text[i]); i++ {
			whole = whole*10 + int64(text[i]-'0')
			decimals++
		}
	}
	if digits += decimals; digits == 0 || digits >= len(powersOfTen) {
		return 0, 0
	}
	if value = float64(whole) / powersOfTen[decimals]; start > 0 {
		value = -value
	}
	return value, i
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

func isDigit(c byte) bool { return c-'0' <= 9 }

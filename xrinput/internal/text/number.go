package text

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/bits"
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

// shortDecimal parses [-]digits[.digits] with at most 19 digits at the start of a text, and returns length 0 for
// anything else. It gives the same bits as strconv, but finds a number's end as it goes. It is here because with
// strconv alone, `heft inspect` takes twice as long on a CSV and on heft's own format.
func shortDecimal(text []byte) (value float64, length int) {
	start := 0
	if len(text) > 0 && text[0] == '-' {
		start = 1
	}
	var whole uint64
	i := start
	for ; i < len(text) && isDigit(text[i]); i++ {
		whole = whole*10 + uint64(text[i]-'0')
	}
	digits, decimals := i-start, 0
	if i < len(text) && text[i] == '.' {
		if whole == 0 && digits == 1 {
			digits = 0 // a leading zero takes no room
		}
		for i++; i < len(text) && isDigit(text[i]); i++ {
			whole = whole*10 + uint64(text[i]-'0')
			decimals++
		}
	}
	switch digits += decimals; {
	case digits == 0 || digits >= len(powersOfTen):
		return 0, 0
	case whole < 1<<53: // both are exact, so the one division rounds correctly
		value = float64(int64(whole)) / powersOfTen[decimals]
	default:
		value = divide(whole, uint64(powersOfTen[decimals]))
	}
	if start > 0 {
		value = -value
	}
	return value, i
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19}

// divide returns a ÷ b, correctly rounded. It finds 62 or 63 bits of the
// quotient, and lets the lowest say whether anything remains.
func divide(a, b uint64) float64 {
	shiftA, shiftB := bits.LeadingZeros64(a), bits.LeadingZeros64(b)
	a, b = a<<shiftA, b<<shiftB
	quotient, remainder := bits.Div64(a>>2, a<<62, b)
	if remainder != 0 {
		quotient |= 1
	}
	const bias, fractionBits = 1023, 52
	scale := math.Float64frombits(uint64(bias+shiftB-shiftA-62) << fractionBits)
	return float64(float64(int64(quotient)) * scale)
}

func isDigit(c byte) bool { return c-'0' <= 9 }

package text

import (
	"bytes"
	"encoding/binary"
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
	if value, length := leadingDecimal(word); length > 0 && length == len(word) {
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

// leadingDecimal parses the common case, [-]digits[.digits] with at most 19
// digits, at the start of a text. The length is 0 if there is no such number.
func leadingDecimal(text []byte) (value float64, length int) {
	const mostDigits = 19 // fit 64 bits
	start := 0
	if len(text) > 0 && text[0] == '-' {
		start = 1
	}
	var whole uint64
	i := start
	for ; i < len(text) && text[i]-'0' <= 9; i++ {
		whole = whole*10 + uint64(text[i]-'0')
	}
	digits, decimals := i-start, 0
	if i < len(text) && text[i] == '.' {
		if whole == 0 && digits == 1 {
			digits = 0 // a leading zero takes no room
		}
		point := i
		i++
		if len(text)-i >= 8 {
			value, count := eightDigits(binary.LittleEndian.Uint64(text[i:]))
			whole, i = whole*powersOfTen[count]+value, i+count
		}
		for ; i < len(text) && text[i]-'0' <= 9; i++ {
			whole = whole*10 + uint64(text[i]-'0')
		}
		decimals = i - point - 1
	}
	switch digits += decimals; {
	case digits == 0 || digits > mostDigits:
		return 0, 0
	case whole < 1<<53: // both are exact, so the one division rounds correctly
		value = float64(int64(whole)) / exactPowers[decimals]
	default:
		value = divide(whole, powersOfTen[decimals])
	}
	if start > 0 {
		value = -value
	}
	return value, i
}

// eightDigits returns the value of the digits that eight bytes start with, and their count.
func eightDigits(text uint64) (value uint64, count int) {
	const ones = 0x0101010101010101
	text ^= '0' * ones
	count = bits.TrailingZeros64((text|(text+0x76*ones))&(0x80*ones)) / 8 // a byte over 9 carries into its top bit
	text <<= uint(64 - 8*count)
	text = (text*10 + text>>8) & 0x00ff00ff00ff00ff // pairs, then fours, then all
	text = (text*100 + text>>16) & 0x0000ffff0000ffff
	return (text*10000 + text>>32) & 0xffffffff, count
}

var exactPowers = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19}

var powersOfTen = [...]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19}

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

package text

import (
	"bytes"
	"errors"
)

// ErrNoTime says that a cell is not a time of day.
var ErrNoTime = errors.New("expected a time such as 14:03:27.514")

// TimeOfDay returns the nanoseconds since midnight of a cell such as
// "2024-05-01T14:03:27.514Z", "2:03:27,5 PM", "03:27.514" or
// "20240501_140327514". Any date and time zone are passed over.
func TimeOfDay(cell []byte) (float64, error) {
	if time, ok := datedTime(cell); ok {
		return time, nil
	}
	start := bytes.IndexByte(cell, ':')
	if start < 0 {
		if start = bytes.IndexAny(cell, "_ T") + 1; start == 0 {
			return 0, ErrNoTime
		}
	}
	for start > 0 && isDigit(cell[start-1]) {
		start--
	}
	var fields [3]float64 // hours, minutes and seconds
	count, fraction := 0, 0.0
	rest := cell[start:]
	for mark := byte(':'); ; mark, rest = rest[0], rest[1:] {
		digits := len(rest) - len(bytes.TrimLeft(rest, "0123456789"))
		value, length := shortDecimal(rest[:digits])
		if length == 0 {
			return 0, ErrNoTime
		}
		if rest = rest[digits:]; count == len(fields) || mark == '.' || mark == ',' {
			if mark == ':' && digits < 3 { // milliseconds, printed without their zeros
				digits = 3
			}
			fraction = value * 1e9 / powersOfTen[digits]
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

// IsPackedDate reports whether a cell that looks like a number is a date and a time, such as 20240501140327514.
func IsPackedDate(cell []byte) bool {
	_, ok := datedTime(cell)
	return ok
}

// datedTime reads the year, month, day, hour, minute and second in fourteen digits,
// whatever marks stand between them, and then a fraction.
func datedTime(cell []byte) (nanoseconds float64, ok bool) {
	ranges := [...][2]int{{20, 20}, {10, 49}, {1, 12}, {1, 31}, {0, 23}, {0, 59}, {0, 60}}
	const hour = 4
	isMark := func(rest []byte) bool { return len(rest) > 1 && bytes.IndexByte([]byte("-_.:/ T"), rest[0]) >= 0 }
	seconds := 0
	for i, limits := range ranges {
		if i > 1 && isMark(cell) {
			cell = cell[1:]
		}
		if len(cell) < 2 || !isDigit(cell[0]) || !isDigit(cell[1]) {
			return 0, false
		}
		value := 10*int(cell[0]-'0') + int(cell[1]-'0')
		if cell = cell[2:]; value < limits[0] || value > limits[1] {
			return 0, false
		} else if i >= hour {
			seconds = 60*seconds + value
		}
	}
	if len(cell) == 0 {
		return float64(seconds) * 1e9, true
	}
	least := 0
	if cell[0] == ':' { // milliseconds, perhaps printed without their zeros
		least = 3
	}
	if isMark(cell) {
		cell = cell[1:]
	}
	fraction, length := shortDecimal(cell)
	if length != len(cell) || bytes.ContainsAny(cell, "-.") {
		return 0, false
	}
	return float64(float64(seconds)*1e9) + fraction*1e9/powersOfTen[min(max(length, least), len(powersOfTen)-1)], true
}

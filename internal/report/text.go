// Package report writes results for a person to read.
package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/heftsim/heft/internal/text/printable"
)

// Plain escapes whatever in a user's text would steer a terminal or break a line.
func Plain(text string) string {
	var plain strings.Builder
	for _, r := range text {
		if printable.Is(r) {
			plain.WriteRune(r)
		} else {
			plain.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return plain.String()
}

// PlainLines is [Plain] for text that may have several lines. Later ones are
// indented, so that none can pass for a message of its own.
func PlainLines(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" {
			lines = append(lines, Plain(line))
		}
	}
	return strings.Join(lines, "\n  ")
}

func line(w io.Writer, format string, args ...any) {
	fmt.Fprintln(w, Plain(fmt.Sprintf(format, args...)))
}

// count returns "1 throw" or "2 throws".
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// fixed formats a number, without a minus sign on a zero.
func fixed(value float64, decimals int) string {
	text := strconv.FormatFloat(value, 'f', decimals, 64)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}

// column is the heading of a column. It has a unit if the column holds numbers, which are aligned to the right.
type column struct{ title, unit string }

// table writes rows under their titles and units. A column that is empty in every row is left out.
func table(w io.Writer, columns []column, rows [][]string) {
	titles, units := make([]string, len(columns)), make([]string, len(columns))
	widths := make([]int, len(columns))
	for i, c := range columns {
		titles[i], units[i] = c.title, c.unit
		for _, row := range rows {
			widths[i] = max(widths[i], displayWidth(Plain(row[i])))
		}
		if widths[i] > 0 {
			widths[i] = max(widths[i], displayWidth(c.title), displayWidth(c.unit))
		}
	}
	for _, row := range append([][]string{titles, units}, rows...) {
		var texts []string
		for i, text := range row {
			if widths[i] == 0 {
				continue
			}
			text = Plain(text)
			if padding := strings.Repeat(" ", widths[i]-displayWidth(text)); columns[i].unit == "" {
				texts = append(texts, text+padding)
			} else {
				texts = append(texts, padding+text)
			}
		}
		if text := strings.TrimRight(strings.Join(texts, "  "), " "); text != "" {
			fmt.Fprintln(w, text)
		}
	}
}

// displayWidth returns how many of a terminal's cells a text takes.
func displayWidth(text string) (n int) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		case !unicode.Is(unicode.Mn, r) && !printable.IsJoiner(r):
			n++
		}
	}
	return n
}

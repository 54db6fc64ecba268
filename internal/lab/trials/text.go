package trials

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/heftsim/heft/internal/text/charset"
)

// Limits on a table, well above real use.
const (
	maxBytes      = 64 << 20
	maxColumns    = 1000
	maxTitleLines = 100
)

// record is a row of cells, and the line where it starts.
type record struct {
	line  int
	cells []string
}

// decode returns a file's text, with LF for each line's end. Without a byte order
// mark, what is not UTF-8 is taken for Windows-1252, as Excel writes it.
func decode(r io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxBytes+1))
	switch {
	case err != nil:
		return "", err
	case len(data) > maxBytes:
		return "", fmt.Errorf("the table is larger than the limit of %d MiB", maxBytes>>20)
	case bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return "", errors.New("this is a workbook: save the sheet as CSV")
	}
	if data, err = charset.Decode(data); err != nil {
		return "", err
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return "", errors.New("this is not text, or is UTF-16 without its mark: save it as CSV in UTF-8")
	}
	return strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\ufeff", "").Replace(string(data)), nil
}

func newSplitter(text string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma = separator
	r.FieldsPerRecord = -1
	r.LazyQuotes = true
	r.TrimLeadingSpace = separator != '\t'
	return r
}

// findHeader returns the text from the header on, the number of lines above, and
// the separator. The header is the first line with several cells that names a file or a trial.
func findHeader(text string) (rest string, above int, separator rune, err error) {
	for _, separators := range []string{",;\t|", " "} { // Spaces are tried last, since a title has them too.
		rest, above = text, 0
		for line := range strings.Lines(text) {
			for _, separator := range separators {
				names, _ := newSplitter(line, separator).Read()
				if isHeader(trimmed(names)) {
					return rest, above, separator, nil
				}
			}
			rest = rest[len(line):]
			above++
			if above == maxTitleLines {
				break
			}
		}
	}
	return "", 0, 0, errors.New(`no header: a trials table needs a column "file" or "trial" and at least one more, as in file,target_x,target_y,target_z`)
}

// split returns the header and the rows, each as wide as the header.
func split(text string) (header record, rows []record, err error) {
	text, above, separator, err := findHeader(text)
	if err != nil {
		return header, nil, &lineError{cause: err}
	}
	r, from := newSplitter(text, separator), int64(0)
	for {
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return header, nil, &lineError{cause: err}
		}
		line, _ := r.FieldPos(0)
		row := record{above + line, trimmed(cells)}
		written := strings.TrimSpace(text[from:r.InputOffset()])
		from = r.InputOffset()
		switch {
		case len(row.cells) > maxColumns:
			return header, nil, errorAt(row.line, "the row has more than the limit of %d cells", maxColumns)
		case strings.Contains(written, "\n") && strings.Count(written, `"`)%2 == 1:
			return header, nil, errorAt(row.line, "a quote is not closed")
		case header.cells == nil:
			header = row
		case len(row.cells) > 0 && !slices.Equal(row.cells, header.cells) && (written[0] != '#' || len(cells) >= len(header.cells)):
			rows = append(rows, row)
		}
	}
	if separator == ' ' || separator == '\t' {
		dropRowNames(len(header.cells), rows)
	}
	for i, row := range rows {
		if len(row.cells) > len(header.cells) {
			return header, nil, errorAt(row.line, "the row has %d cells, but the header %d: quote any cell that has a %q", len(row.cells), len(header.cells), separator)
		}
		rows[i].cells = slices.Concat(row.cells, make([]string, len(header.cells)-len(row.cells)))
	}
	return header, rows, nil
}

// dropRowNames undoes R's write.table, which numbers the rows in a column that the header leaves out.
func dropRowNames(width int, rows []record) {
	if slices.ContainsFunc(rows, func(r record) bool { return len(r.cells) == width+1 }) &&
		!slices.ContainsFunc(rows, func(r record) bool { return !isDigits(r.cells[0]) }) {
		for i := range rows {
			rows[i].cells = rows[i].cells[1:]
		}
	}
}

// trimmed returns cells without the spaces around them, up to the last that is not empty.
func trimmed(cells []string) []string {
	filled := 0
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
		if cells[i] != "" {
			filled = i + 1
		}
	}
	return cells[:filled]
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// lineError is what is wrong with a table, and on which line unless that is 0.
type lineError struct {
	line  int
	cause error
}

func errorAt(line int, format string, args ...any) error {
	return &lineError{line, fmt.Errorf(format, args...)}
}

func (f *lineError) Error() string { return f.cause.Error() }

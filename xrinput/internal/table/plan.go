// Package table reads the logs that are rows and columns: delimited text and JSON, in one file or in
// a file for each device. A [Set] plans the reading from each table's header and first rows. Then a
// cursor walks through each table, and a decoder joins their rows into frames.
package table

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/logfile"
	"github.com/heftsim/heft/xrinput/internal/row"
	"github.com/heftsim/heft/xrinput/internal/text"
)

// The limits of a table's sample: the first rows, which show its clock and its devices.
const (
	sampleRows  = 256
	sampleCells = 1 << 16
	sampleCell  = 64 // bytes
)

// source is a file of rows and columns.
type source struct {
	logfile.Location
	kind  logfile.Kind
	trial string   // if its name numbers one
	lists []string // the paths of a JSON document's lists, if it has one for each quantity
	keep  rowFilter
	index text.Index
}

// plan says how to read a table, or several in turn that differ only in their trial.
type plan struct {
	files   []source
	mapping columns.Mapping
	names   []string
	header  row.Place
	layout  *columns.Layout
	sample  sample

	// Columns that name no device belong to the one that deviceColumn names, if there is such a
	// column, and else to device. With onlyDevice, the rows of other devices are passed over.
	deviceColumn string
	device       columns.Device
	onlyDevice   bool

	clock  Clock
	ruled  bool // a rule, such as a line of asterisks, stands among its first rows
	sparse bool // it has fewer rows a second than another table of the recording

	events      eventKind
	ownsUnsided bool // the events' buttons of no stated side are this plan's hand's
}

func (t *plan) isJSON() bool { return t.files[0].kind != logfile.Delimited }

// reports says that this plan, of those that read one table, is the one to report its faults.
func (t *plan) reports() bool {
	return !t.onlyDevice || t.device == columns.Head || t.events >= eventFile && t.device == columns.Right
}

// sample is the cells of a table's first rows. In JSON, an early row may be shorter than a later one.
type sample [][]string

// column returns the cells of a column that are not empty.
func (s sample) column(column int) (cells []string) {
	for _, cellsOfRow := range s {
		if column >= 0 && column < len(cellsOfRow) && !text.IsMissing([]byte(cellsOfRow[column])) {
			cells = append(cells, cellsOfRow[column])
		}
	}
	return cells
}

// values returns the different cells of a column.
func (s sample) values(column int) []string { return distinct(s.column(column)) }

func distinct(cells []string) []string { return slices.Compact(slices.Sorted(slices.Values(cells))) }

// where returns the rows whose cell in a column passes a test.
func (s sample) where(column int, test func(cell string) bool) sample {
	return slices.DeleteFunc(slices.Clone(s), func(cells []string) bool { return column >= len(cells) || !test(cells[column]) })
}

// MayBeTuple is true of a column until a cell shows otherwise.
func (s sample) MayBeTuple(column int) bool {
	cells := s.column(column)
	return len(cells) == 0 || strings.ContainsAny(cells[0], "0123456789") &&
		len(strings.FieldsFunc(cells[0], func(r rune) bool { return strings.ContainsRune(",;| ", r) })) >= 3
}

// IsBlank reports whether a column has no digit but 0.
func (s sample) IsBlank(column int) bool {
	return !slices.ContainsFunc(s, func(cells []string) bool {
		return column < len(cells) && strings.ContainsAny(cells[column], "123456789")
	})
}

var plainNumber = strings.NewReplacer(",", ".", "−", "-")

// numbersOf returns those of some cells that are numbers, with either decimal mark.
func numbersOf(cells []string) (numbers []float64) {
	for _, cell := range cells {
		if value, err := text.Number([]byte(plainNumber.Replace(cell))); err == nil {
			numbers = append(numbers, value)
		}
	}
	return numbers
}

// reader opens tables by a mapping, within one pass.
type reader struct {
	*logfile.Pass
	mapping columns.Mapping
}

type headerTest func(names []string) (may, sure bool)

func (r reader) isPoseHeader(names []string) (may, sure bool) {
	return columns.IsHeader(names, r.mapping)
}

// openText opens a table's file as lines or as records.
func (r reader) openText(f source) (file *logfile.File, err error) {
	switch {
	case f.lists != nil:
		var lists []*text.Lines
		for _, path := range f.lists {
			if file, err = r.openItems(f, path); err != nil {
				return nil, err
			}
			lists = append(lists, file.Lines)
		}
		file.Lines = text.Zip(lists)
		return file, nil
	case f.kind == logfile.JSONDocument:
		return r.Open(f.Location, f.index.Document)
	case f.kind == logfile.JSONSequence:
		return r.Open(f.Location, text.NewSequence)
	}
	return r.Open(f.Location, text.NewLines)
}

func (r reader) openItems(f source, path string) (*logfile.File, error) {
	return r.Open(f.Location, func(s *text.Source) *text.Lines { return f.index.Items(s, path) })
}

// openTable opens a table and reads its header.
func (r reader) openTable(f source, isHeader headerTest) (*logfile.File, *text.Table, error) {
	file, err := r.openText(f)
	if err != nil {
		return nil, nil, err
	}
	var table *text.Table
	switch header := r.mapping.Entry("header").Values; {
	case f.kind != logfile.Delimited:
		table = text.NewRecords(file.Lines, header, func(value string) bool {
			device, _, _ := r.mapping.DeviceOf(value)
			return device < columns.Unnamed
		})
	case header != nil && (r.mapping.Given("header") || !r.mapping.Given("header_rows")):
		table, err = text.NewBareTable(file.Lines, header)
	case r.mapping.Has("header_rows"):
		table, err = text.NewJoinedTable(file.Lines, r.mapping.HeaderRows())
	default:
		table, err = text.NewTable(file.Lines, isHeader)
	}
	if none, ok := errors.AsType[*text.NoHeaderError](err); ok {
		return file, nil, row.Place{File: f.Name, Line: none.Line}.Fail(r.noPoses(none.Names))
	} else if err != nil {
		return file, nil, file.Here().Fail(err)
	}
	f.keep.or(r.mapping).apply(table)
	return file, table, nil
}

// noPoses says what a table lacks.
func (r reader) noPoses(names []string) error {
	if err := r.mapping.Check(names); err != nil {
		return err
	}
	const hint = "expected columns such as head_x or RightHandPosition, or a --mapping file that names them"
	numbers := 0
	for _, name := range names {
		numbers += len(numbersOf([]string{strings.Trim(name, "()[] ")}))
	}
	switch {
	case len(names) < 3:
		return fmt.Errorf("%w: it has no poses: %s", row.ErrNotALog, hint)
	case 2*numbers > len(names):
		return fmt.Errorf(`the table has no header: name its %d columns in a --mapping file, as in "header: [time, x, y, z]"`,
			len(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == text.ListColumn })))
	}
	return fmt.Errorf("%w: there are no poses among %s: %s", row.ErrNotALog, text.QuoteSome(names), hint)
}

var twoNumbers = regexp.MustCompile(`^-?\d+\.\d+-\d+\.\d+$`)

// readSample reads a table's header and first rows. A fault in a row is left for
// the pass that gives the frames before it, unless there are too few rows to plan by.
func (r reader) readSample(f source, isHeader headerTest) (*plan, error) {
	file, table, err := r.openTable(f, isHeader)
	defer r.Release(file)
	if err != nil {
		return nil, err
	}
	t := &plan{files: []source{f}, mapping: r.mapping, device: columns.Unnamed, header: row.Place{File: f.Name, Line: max(1, table.HeaderLine)}}
	breaksAbove := 0
	for len(t.sample) < sampleRows && len(t.sample)*len(table.Names) < sampleCells {
		if err := table.Next(); err != nil {
			if len(t.sample) < 2 && !errors.Is(err, io.EOF) && !errors.Is(err, text.ErrCutOff) {
				return nil, file.Here().Fail(err)
			}
			break
		}
		cells := make([]string, len(table.Names))
		for i := range cells {
			cell := table.Cell(i)
			cells[i] = string(cell[:min(len(cell), sampleCell)])
		}
		if len(t.sample) == 0 {
			if i := slices.IndexFunc(cells, twoNumbers.MatchString); i >= 0 {
				return nil, file.Here().Errorf("column %s: %s is two numbers without a separator, so the cells after it are not under their names", text.Quote(table.Names[i]), text.Quote(cells[i]))
			}
			breaksAbove = table.Breaks
		}
		t.sample = append(t.sample, cells)
		t.ruled = table.Breaks > breaksAbove
	}
	t.names = table.Names
	if keep := f.keep.or(r.mapping); len(t.sample) == 0 && columns.Index(t.names, keep.column) >= 0 {
		return nil, t.header.Errorf("no row has %s in the column %s", text.QuoteSome(keep.values), text.Quote(keep.column))
	}
	if t.layout, err = columns.Find(t.names, r.mapping, t.sample); err != nil {
		return nil, t.header.Fail(err)
	}
	return t, nil
}

// planTable finds a table's columns and devices.
func (r reader) planTable(f source) (*plan, error) {
	t, err := r.readSample(f, r.isPoseHeader)
	if err != nil {
		return nil, err
	}
	l := t.layout
	hasPoses := l.Named() > 0 || l.HasPose(columns.Unnamed)
	if f.kind == logfile.JSONDocument && f.lists == nil && (!hasPoses || len(l.Clocks) == 0) {
		if byQuantity := r.planListsOfQuantities(f); byQuantity != nil {
			return byQuantity, nil
		}
	}
	if !hasPoses {
		err := r.noPoses(t.names)
		if t.isJSON() && errors.Is(err, row.ErrNotALog) {
			err = fmt.Errorf(`%w; and there is no header {"heft_log":1}, as heft's own format has`, err)
		}
		return nil, t.header.Fail(err)
	}
	if l.Named() == 0 || l.IsHand && !l.HasPose(columns.Left) && !l.HasPose(columns.Right) || r.mapping.Has("device") {
		if err := t.findDeviceColumn(); err != nil {
			return nil, err
		}
	}
	if f.keep.column != "" || r.mapping.Has("rows") {
		return t, nil
	}
	if f.keep, err = r.findFilter(t); f.keep.column != "" {
		return r.planTable(f)
	}
	return t, err
}

// planListsOfQuantities plans a document such as {"time": […], "head": […]}, whose lists are the columns of a table.
// It returns nil for any other document, whose faults are then reported as those of a list of frames.
func (r reader) planListsOfQuantities(f source) *plan {
	const mostLists = 64 // each is read by itself
	file, err := r.openItems(f, "")
	if err != nil {
		return nil
	}
	f.lists, err = text.LongestLists(file.Lines)
	if r.Release(file); err != nil || len(f.lists) < 2 || len(f.lists) > mostLists {
		return nil
	}
	t, _ := r.planTable(f)
	return t
}

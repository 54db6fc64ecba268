package xrinput

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/text"
)

// A table's first rows show which column is its clock, and which names its devices.
const (
	sampleRows  = 256
	sampleCells = 1 << 16
	sampleCell  = 64 // bytes
)

// tableFile is a file of rows and columns: delimited text, or JSON records.
type tableFile struct {
	location
	kind  fileKind
	trial string // if its name numbers one
	keep  rowFilter
}

// tablePlan says how to read a table, or several in turn that differ only in their trial.
type tablePlan struct {
	files     []tableFile
	names     []string
	header    place
	recording string // the name of its file or folder
	layout    *columns.Layout
	rows      [][]string // the first ones

	// Columns that name no device belong to the one in deviceColumn, if that
	// is not "", and else to device. With only, rows of other devices are passed over.
	deviceColumn string
	device       columns.Device
	only         bool

	clock  tableClock
	ruled  bool // a rule, such as a line of asterisks, stands among its first rows
	sparse bool // the table has fewer rows a second than another of the recording
}

// openTable opens a table and reads its header.
func (p *pass) openTable(f tableFile, isHeader func([]string) (may, sure bool)) (textFile, *text.Table, error) {
	split := text.NewLines
	if f.kind == jsonFile {
		split = text.NewDocument
	}
	file, err := p.openText(f.location, split)
	if err != nil {
		return file, nil, err
	}
	m := p.mapping()
	var table *text.Table
	switch {
	case f.kind != delimitedFile:
		table = text.NewRecords(file.Lines, func(value string) bool {
			device, _, _ := m.DeviceOf(value)
			return device < columns.Unnamed
		})
	case m.Has("header"):
		table, err = text.NewBareTable(file.Lines, m.Values("header"))
	default:
		table, err = text.NewTable(file.Lines, isHeader)
	}
	if none, ok := errors.AsType[*text.NoHeaderError](err); ok {
		return file, nil, place{f.name, none.Line}.fail(p.noPoses(none.Names))
	} else if err != nil {
		return file, nil, file.fail(err)
	}
	f.keep.or(m).apply(table)
	return file, table, nil
}

// noPoses says what a table lacks.
func (p *pass) noPoses(names []string) error {
	if _, err := columns.Find(names, p.mapping(), func(int) bool { return true }); errors.Is(err, columns.ErrUnmapped) {
		return err
	}
	const hint = "expected columns such as head_x or RightHandPosition, or a --mapping file that names them"
	numbers := 0
	for _, name := range names {
		if _, err := text.Number([]byte(strings.Trim(name, "()[] "))); err == nil {
			numbers++
		}
	}
	switch {
	case len(names) < 3:
		return fmt.Errorf("%w: it has no poses: %s", ErrNotALog, hint)
	case 2*numbers > len(names):
		return fmt.Errorf(`the table has no header: name its %d columns in a --mapping file, as in "header: [time, x, y, z]"`, len(names))
	}
	return fmt.Errorf("%w: there are no poses among %s: %s", ErrNotALog, quoteSome(names), hint)
}

func quoteSome(texts []string) string {
	const most = 12
	var quoted []string
	for _, t := range texts[:min(len(texts), most)] {
		quoted = append(quoted, text.Quote([]byte(t)))
	}
	if len(texts) > most {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(texts)-most))
	}
	return strings.Join(quoted, ", ")
}

// sample reads a table's header and first rows. A fault in a row is left for
// the pass that gives the frames before it, unless there are too few to plan by.
func (p *pass) sample(f tableFile, isHeader func([]string) (may, sure bool)) (*tablePlan, error) {
	file, table, err := p.openTable(f, isHeader)
	defer p.release(file)
	if err != nil {
		return nil, err
	}
	plan := &tablePlan{files: []tableFile{f}, recording: f.name, device: columns.Unnamed, header: place{f.name, max(1, table.HeaderLine)}}
	breaks := 0
	for len(plan.rows) < sampleRows && len(plan.rows)*len(table.Names) < sampleCells {
		if err := table.Next(); err != nil {
			if len(plan.rows) < 2 && !errors.Is(err, io.EOF) && !errors.Is(err, text.ErrCutOff) {
				return nil, file.fail(err)
			}
			break
		}
		row := make([]string, len(table.Names))
		for i := range row {
			cell := table.Cell(i)
			row[i] = string(cell[:min(len(cell), sampleCell)])
		}
		if len(plan.rows) == 0 {
			breaks = table.Breaks
		}
		plan.rows, plan.ruled = append(plan.rows, row), table.Breaks > breaks
	}
	plan.names = table.Names
	if keep := f.keep.or(p.mapping()); len(plan.rows) == 0 && keep.column != "" && columns.Index(plan.names, keep.column) >= 0 {
		return nil, plan.header.fail(fmt.Errorf("no row has %s in the column %s", quoteSome(keep.values), text.Quote([]byte(keep.column))))
	}
	return plan, nil
}

// column returns the sample's cells of a column that are not empty.
func (t *tablePlan) column(column int) (cells []string) {
	for _, row := range t.rows {
		if column < len(row) && !text.IsMissing([]byte(row[column])) {
			cells = append(cells, row[column])
		}
	}
	return cells
}

// mayBeTuple is true of a column until a cell shows otherwise.
func (t *tablePlan) mayBeTuple(column int) bool {
	cells := t.column(column)
	return len(cells) == 0 || strings.ContainsAny(cells[0], ",;| ") && strings.ContainsAny(cells[0], "0123456789") && len(cells[0]) >= len("0 0 0") &&
		len(strings.FieldsFunc(cells[0], func(r rune) bool { return strings.ContainsRune(",;| ", r) })) >= 3
}

func (p *pass) isPoseHeader(names []string) (may, sure bool) {
	return columns.IsHeader(names, p.mapping())
}

// planTable finds a table's columns and devices.
func (p *pass) planTable(f tableFile) (*tablePlan, error) {
	plan, err := p.sample(f, p.isPoseHeader)
	if err != nil {
		return nil, err
	}
	if plan.layout, err = p.findLayout(plan, plan.names); err != nil {
		return nil, plan.header.fail(err)
	}
	if plan.layout.Named() == 0 && !plan.layout.HasPose(columns.Unnamed) {
		err := p.noPoses(plan.names)
		if f.kind != delimitedFile && !errors.Is(err, columns.ErrUnmapped) {
			err = fmt.Errorf(`%w; JSON must have a line or an item of a list for each frame; and there is no header {"heft_log":1}, as heft's own format has`, err)
		}
		return nil, plan.header.fail(err)
	}
	if l := plan.layout; l.Named() == 0 || l.IsHand && !l.HasPose(columns.Left) && !l.HasPose(columns.Right) || p.mapping().Has("device") {
		if err := p.findDeviceColumn(plan); err != nil {
			return plan, err
		}
	}
	if f.keep.column != "" || p.mapping().Has("rows") {
		return plan, nil
	}
	if f.keep, err = p.findFilter(plan); f.keep.column != "" {
		return p.planTable(f)
	}
	return plan, err
}

// findLayout lets a mapping name keys that JSON has not shown yet, and columns
// that only another file of a folder has. [tableSet.checkMapping] makes sure of them.
func (p *pass) findLayout(plan *tablePlan, names []string) (*columns.Layout, error) {
	return columns.Find(names, p.mapping().Lenient(names), plan.mayBeTuple)
}

// findDeviceColumn finds the column of a long table that says whose each row is.
func (p *pass) findDeviceColumn(plan *tablePlan) error {
	m, best := p.mapping(), 0
	var unclear error // unless another column tells
	for column, name := range plan.names {
		if m.Has("device") && column != columns.Index(plan.names, m.Value("device")) {
			continue
		}
		values := slices.Compact(slices.Sorted(slices.Values(plan.column(column))))
		if !m.Has("device") && (len(values) == 0 || isNumeric(values[0])) && !columns.IsDeviceColumn(name) {
			continue
		}
		var seen [columns.Other + 1]int
		for _, value := range values {
			device, _, _ := m.DeviceOf(value)
			seen[device] = 1
		}
		if name == text.ListColumn && plan.layout.IsHand { // a list named after the player may hold a hand
			seen[columns.Head] = 0
		}
		// A column such as "dominant hand" names one device, but not the row's.
		score := 2*(seen[columns.Left]+seen[columns.Right]+seen[columns.Head]) + seen[columns.Unnamed]
		if isOne := columns.IsDeviceColumn(name) || m.Has("device"); score == 0 && isOne && len(values) > 1 && plan.clockRepeats() {
			unclear = cmp.Or(unclear, plan.header.fail(fmt.Errorf(`the column %s has %s: say which is which in a --mapping file, as in "right.name: %s"`,
				text.Quote([]byte(name)), quoteSome(values), strings.Trim(text.Quote([]byte(values[len(values)-1])), `"`))))
		} else if score > best && (isOne || score >= 4 && plan.clockRepeats()) {
			best, plan.deviceColumn = score, name
		}
	}
	if best < 4 { // two devices
		return unclear
	}
	return nil
}

// clockRepeats reports whether some column of times has a value twice in a row, or there is none.
func (t *tablePlan) clockRepeats() bool {
	for _, clock := range t.layout.Clocks {
		if cells := t.column(clock.Column); len(slices.Compact(slices.Clone(cells))) < len(cells) {
			return true
		}
	}
	return len(t.layout.Clocks) == 0 || t.devicesAlternate()
}

// devicesAlternate reports whether a position leaps back and forth from row to row, as it does between devices.
func (t *tablePlan) devicesAlternate() bool {
	const most = 4 // devices in a round
	position := t.layout.Devices[columns.Unnamed][columns.Position]
	if len(position.Columns) < 3 {
		return position.Form != columns.Absent
	}
	values := numbersOf(t.column(position.Columns[0]))
	travel := func(stride int) (sum float64) {
		for i := most; i < len(values); i++ {
			sum += max(values[i]-values[i-stride], values[i-stride]-values[i])
		}
		return sum
	}
	return min(travel(2), travel(3), travel(most)) < travel(1)/2
}

var plainNumber = strings.NewReplacer(",", ".", "−", "-")

func isNumeric(cell string) bool { return len(numbersOf([]string{cell})) == 1 }

// numbersOf returns those of some cells that are numbers, with either decimal mark.
func numbersOf(cells []string) (numbers []float64) {
	for _, cell := range cells {
		if value, err := text.Number([]byte(plainNumber.Replace(cell))); err == nil {
			numbers = append(numbers, value)
		}
	}
	return numbers
}

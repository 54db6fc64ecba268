package table

import (
	"bytes"
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/row"
	"github.com/heftsim/heft/xrinput/internal/text"
)

// posedRows returns the sample without the rows that have no position of an unnamed device, such as events.
func (t *plan) posedRows() sample {
	if at := t.layout.Devices[columns.Unnamed][columns.Position].Columns; len(at) > 0 && t.isJSON() {
		return t.sample.where(at[0], func(cell string) bool { return cell != "" })
	}
	return t.sample
}

// findDeviceColumn finds the column of a long table that says whose each row is.
func (t *plan) findDeviceColumn() error {
	m, rows := t.mapping, t.posedRows()
	best := 0
	var unclear error // it stands unless another column tells
	for column, name := range t.names {
		if m.Has("device") && column != columns.Index(t.names, m.Value("device")) || column == t.layout.Trial {
			continue
		}
		values := rows.values(column)
		saysSo := columns.IsDeviceColumn(name) || m.Has("device")
		if !saysSo && (len(values) == 0 || len(numbersOf(values[:1])) == 1) {
			continue
		}
		var seen [columns.Other + 1]int
		for _, value := range values {
			device, _, _ := m.DeviceOf(value)
			seen[device] = 1
		}
		if name == text.ListColumn && t.layout.IsHand { // a list that is named after the player may hold a hand
			seen[columns.Head] = 0
		}
		// A column such as "dominant hand" names a device, but not the row's. So one whose name does not tell needs two.
		score := 2*(seen[columns.Left]+seen[columns.Right]+seen[columns.Head]) + seen[columns.Unnamed]
		if m.Given("device") || slices.ContainsFunc(m, func(e columns.Entry) bool { return strings.HasSuffix(e.Key, ".name") }) && name == text.ListColumn {
			score = max(score, 1) // the devices that the mapping names may come later
		}
		if score == 0 && saysSo && len(values) > 1 && name != text.ListColumn && t.clockRepeats() {
			unclear = cmp.Or(unclear, askWhichIsWhich(t.header, name, values))
		} else if score > best && (saysSo || score >= 4 && t.clockRepeats()) {
			best, t.deviceColumn = score, name
		}
	}
	if best < 4 && !m.Given("device") { // fewer than two devices
		return unclear
	}
	return nil
}

func askWhichIsWhich(at row.Place, column string, names []string) error {
	return at.Ask(`which device is which among %s in the column %s: say so in a --mapping file, as in %s; or, if they are trials, with %s`,
		text.QuoteSome(names), text.Quote(column), text.Quote("right.name: "+names[len(names)-1]), text.Quote("trial: "+column))
}

// clockRepeats reports whether the rows may take turns among devices: some clock has a value twice in a row, or there is none.
func (t *plan) clockRepeats() bool {
	for _, clock := range t.layout.Clocks {
		if cells := t.sample.column(clock.Column); len(slices.Compact(slices.Clone(cells))) < len(cells) {
			return true
		}
	}
	return len(t.layout.Clocks) == 0 || t.positionAlternates()
}

// positionAlternates reports whether the unnamed position leaps back and forth from row to row, as it does between devices.
func (t *plan) positionAlternates() bool {
	const most = 4 // devices in a round
	position := t.layout.Devices[columns.Unnamed][columns.Position]
	if position.Form == columns.Absent {
		return false
	}
	cells := t.sample.column(position.Columns[0])
	values := numbersOf(cells)
	for i := 0; i < len(cells) && position.Form == columns.Single; i++ {
		var tuple text.Tuple
		_ = tuple.Parse([]byte(cells[i])) // the sample may have cut the cell short, but not its first number
		values = append(values, tuple.Values[:min(1, len(tuple.Values))]...)
	}
	travel := func(stride int) (sum float64) {
		for i := most; i < len(values); i++ {
			sum += math.Abs(values[i] - values[i-stride])
		}
		return sum
	}
	return min(travel(2), travel(3), travel(most)) < travel(1)/2
}

// nameLoneDevice decides whose the columns are that name no device.
func (r reader) nameLoneDevice(t *plan) error {
	l, file := t.layout, t.files[0]
	device, _, _ := r.mapping.DeviceOf(stemOf(file.Name))
	isProp := l.Named() > 0 && !l.IsHand && !l.Devices[columns.Unnamed][columns.Position].Mapped
	switch {
	case isProp || l.HasPose(columns.Left) && l.HasPose(columns.Right):
	case l.Named() == 0 && t.positionAlternates():
		return t.header.Ask(`whose each row is, and they seem to be of several devices: name the column that says which in a --mapping file, as in "device: Object"`)
	case device < columns.Unnamed && !l.HasPose(device) && (device != columns.Head || !l.IsHand):
		if t.device = device; l.Named() == 0 {
			r.Warn(file.Whole(), "the table has only %s: if other devices have their own, give the folder", device)
		}
	default:
		if t.device = columns.Right; l.HasPose(columns.Right) {
			t.device = columns.Left
		}
		r.Guess("device: the %s hand, as the columns do not say (--mapping)", t.device)
	}
	return nil
}

// devicesTakeTurns reports whether a long table's devices are logged in step. If they
// come in blocks, or at different rates, each must be read by a cursor of its own.
func (t *plan) devicesTakeTurns() bool {
	var counts [columns.Other + 1]int
	names, turns := t.sample.column(columns.Index(t.names, t.deviceColumn)), 0
	devices := map[string]columns.Device{}
	for i, name := range names {
		if _, known := devices[name]; !known {
			devices[name], _, _ = t.mapping.DeviceOf(name)
		}
		if counts[devices[name]]++; i > 0 && name != names[i-1] {
			turns++
		}
	}
	most := slices.Max(counts[:columns.Unnamed])
	isRarer := func(count int) bool { return count > 0 && 10*(count+1) < 9*most }
	return 2*turns >= len(names)-1 && !slices.ContainsFunc(counts[:columns.Unnamed], isRarer)
}

// mergeGuard notices where the rows of two devices would be read as those of one: the clock
// goes back just as a new JSON list starts, or as a column such as "name" changes for the first time.
type mergeGuard struct {
	watched []int // columns of labels that are constant in the sample
	devices [row.DeviceCount]struct {
		seen  bool
		label []byte
		time  float64
	}
	label []byte
}

func (g *mergeGuard) watch(t *plan) {
	g.watched = nil
	for column, name := range t.names {
		if name != t.deviceColumn && name != text.ListColumn && columns.IsDeviceColumn(name) && len(t.sample.values(column)) == 1 {
			g.watched = append(g.watched, column)
		}
	}
}

func (g *mergeGuard) check(c *cursor, time float64, newTrial bool) error {
	g.label = append(g.label[:0], c.file.Path()...)
	for _, column := range g.watched {
		if column < len(c.table.Names) {
			g.label = append(append(g.label, ' '), c.table.Cell(column)...)
		}
	}
	last := &g.devices[c.device]
	restarts := time < last.time || c.plan.clock.kind == noClock || c.plan.clock.kind == frameSpan
	if last.seen && restarts && !newTrial && !bytes.Equal(g.label, last.label) && !columns.IsTrial(string(g.label)) {
		column := text.ListColumn
		if c.file.Path() == "" && len(g.watched) > 0 {
			column = c.table.Names[g.watched[0]]
		}
		names := []string{string(bytes.TrimSpace(last.label)), string(bytes.TrimSpace(g.label))}
		return errors.Unwrap(askWhichIsWhich(row.Place{}, column, names)) // the cursor adds the place
	}
	last.seen, last.time = true, time
	last.label = append(last.label[:0], g.label...)
	return nil
}

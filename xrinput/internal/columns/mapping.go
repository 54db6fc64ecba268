package columns

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/heftsim/heft/internal/text/spelling"
)

// Mapping is what a user says of a table, as keys and values. A nil one says nothing.
type Mapping struct {
	File    string
	entries []entry
}

type entry struct {
	key    string
	values []string
	line   int
}

// Keys lists all that a mapping may set.
func Keys() []string {
	keys := strings.Fields("time rate trial device rows header axes length_unit time_unit quaternion angle_unit euler button_range")
	for _, prefix := range []string{"", "head.", "left.", "right."} {
		for _, quantity := range quantityNames {
			keys = append(keys, prefix+quantity)
		}
		if prefix != "" {
			keys = append(keys, prefix+"name")
		}
	}
	return keys
}

// Add takes a key and its value: one item, or several between commas.
func (m *Mapping) Add(key, value string, line int) error {
	key = strings.ReplaceAll(strings.ToLower(key), "-", "_")
	if !slices.Contains(Keys(), key) {
		return fmt.Errorf("unknown key %q: %s", key, spelling.Hint(key, Keys()))
	}
	if m.Has(key) {
		return fmt.Errorf("%s is given twice", key)
	}
	if strings.HasPrefix(value, "[") {
		value = strings.TrimSuffix(value[1:], "]")
	}
	e := entry{key: key, line: line}
	for item := range strings.SplitSeq(value, ",") {
		e.values = append(e.values, strings.Trim(item, " \t\"'“”‘’"))
	}
	quantity, count := slices.Index(quantityNames[:], key[strings.Index(key, ".")+1:]), len(e.values)
	isVector := quantity >= 0 && Quantity(quantity) <= AimRotation
	switch {
	case slices.Contains(e.values, ""):
		return fmt.Errorf("%s has an empty value", key)
	case isVector && count != 1 && count != 3 && (count != 4 || !strings.HasSuffix(key, "rotation")):
		return fmt.Errorf("%s has %d columns: give one that holds tuples, or one for each axis", key, count)
	case key == "rows" && !strings.Contains(value, "="):
		return errors.New(`rows takes a column and a value, as in "rows: Player=2"`)
	case !isVector && count > 1 && key != "header":
		return fmt.Errorf("%s takes one value, not %d", key, count)
	}
	m.entries = append(m.entries, e)
	return nil
}

// Values returns the items of a key, or nil.
func (m *Mapping) Values(key string) []string {
	if m != nil {
		for _, e := range m.entries {
			if e.key == key {
				return e.values
			}
		}
	}
	return nil
}

// Value returns the first item of a key, or "".
func (m *Mapping) Value(key string) string { return strings.Join(m.Values(key), "") }

// Has reports whether a key is set.
func (m *Mapping) Has(key string) bool { return m.Values(key) != nil }

// DeviceOf is [DeviceOf], but for the names that the mapping gives its devices.
func (m *Mapping) DeviceOf(text string) (device Device, doubt int, rest string) {
	for device := range Unnamed {
		if name := m.Value(device.String() + ".name"); name != "" && Key(name) == Key(text) {
			return device, -1, ""
		}
	}
	if device, doubt, rest = DeviceOf(text); device < Unnamed && m.Has(device.String()+".name") {
		device = Other
	}
	return device, doubt, rest
}

// places reports whether names hold a position that the mapping points to.
func (m *Mapping) places(names []string) bool {
	return m != nil && slices.ContainsFunc(m.entries, func(e entry) bool {
		if !strings.HasSuffix(e.key, "position") {
			return false
		}
		_, err := e.field(names, Position)
		return err == nil
	})
}

// mentions reports whether some entry may stand for a column.
func (m *Mapping) mentions(name string) bool {
	return m != nil && slices.ContainsFunc(m.entries, func(e entry) bool {
		return slices.ContainsFunc(e.values, func(value string) bool {
			return strings.HasPrefix(Key(name), Key(value[:strings.IndexAny(value+"=", "=[")]))
		})
	})
}

// uses reports whether the mapping has given some column another meaning.
func (m *Mapping) uses(l *Layout, columns []int) bool {
	for device := 0; m != nil && device < len(l.Devices); device++ {
		for _, f := range l.Devices[device] {
			if f.Mapped && slices.Contains(f.Columns, columns[0]) {
				return true
			}
		}
	}
	return false
}

// ErrUnmapped is the cause when a mapping names a column that a table lacks.
var ErrUnmapped = errors.New("no such column")

// Lenient returns a mapping without the entries that name columns which are not there.
func (m *Mapping) Lenient(names []string) *Mapping {
	if m == nil {
		return nil
	}
	return &Mapping{File: m.File, entries: slices.DeleteFunc(slices.Clone(m.entries), func(e entry) bool {
		return (&Mapping{entries: []entry{e}}).apply(&Layout{}, names) != nil
	})}
}

func (m *Mapping) apply(l *Layout, names []string) error {
	if m == nil {
		return nil
	}
	for _, e := range m.entries {
		device, what := Unnamed, e.key
		if prefix, rest, found := strings.Cut(e.key, "."); found {
			device, _, _ = DeviceOf(prefix)
			what = rest
		}
		var err error
		var f Field
		switch quantity := Quantity(slices.Index(quantityNames[:], what)); {
		case e.values[0] == "none":
			if quantity >= 0 {
				l.Devices[device][quantity].Mapped = true
			}
		case quantity >= 0:
			l.Devices[device][quantity], err = e.field(names, quantity)
		case what == "time" || what == "trial" || what == "device" || what == "rows":
			if f, err = e.field(names, Tracked); err == nil && what == "trial" {
				l.Trial = f.Columns[0]
			} else if err == nil && what == "time" {
				n := parse(e.values[0], true)
				l.Clocks = []Clock{{Column: f.Columns[0], Unit: n.first("ns", "us", "ms", "s", "ticks"), IsDelta: n.has("delta")}}
			}
		}
		if err != nil {
			return fmt.Errorf("%s (%s:%d): %w", e.key, m.File, e.line, err)
		}
	}
	return nil
}

func (e entry) field(names []string, quantity Quantity) (Field, error) {
	f := Field{Form: Single, Mapped: true}
	if len(e.values) > 1 {
		f.Form = Axes
	} else if under := e.under(names); quantity <= AimRotation && Index(names, e.values[0]) < 0 {
		under.quantity = quantity
		if whole, _ := under.field(); whole.Form != Absent {
			whole.Mapped = true
			return whole, nil
		}
	}
	for _, value := range e.values {
		if !slices.Contains(names, value) && quantity > AimRotation {
			value, f.Equals, _ = strings.Cut(value, "=")
			f.Equals = strings.TrimSpace(f.Equals)
			if list, item, found := strings.Cut(strings.TrimSuffix(value, "]"), "["); found && Index(names, value) < 0 {
				if place, err := strconv.ParseUint(item, 10, 8); err == nil {
					value, f.Item = list, int(place)+1
				}
			}
		}
		column := Index(names, value)
		if column < 0 {
			return Field{}, fmt.Errorf("%w %q: %s", ErrUnmapped, value, spelling.Hint(value, slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" })))
		}
		f.Columns = append(f.Columns, column)
	}
	return f, nil
}

// under gathers the columns whose names are the entry's value and then a part.
func (e entry) under(names []string) (g group) {
	prefix := Key(e.values[0])
	for column, text := range names {
		if rest, found := strings.CutPrefix(Key(text), prefix); found {
			if part := slices.Index(strings.Fields("x y z w pitch yaw roll 0 1 2 3 4"), rest); part >= 0 {
				g.columns[part] = column + 1
			}
		}
	}
	return g
}

// Check returns an error for the first entry that names a column which is not there.
func (m *Mapping) Check(names []string) error { return m.apply(&Layout{}, names) }

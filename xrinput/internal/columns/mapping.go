package columns

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/heftsim/heft/internal/text/spelling"
	"github.com/heftsim/heft/xrinput/internal/row"
	"github.com/heftsim/heft/xrinput/internal/text"
	"github.com/heftsim/heft/xrinput/internal/units"
)

// Mapping says how to read a log, as keys and values. Flags, mapping files and known
// formats are all mappings, laid over each other. It is never changed once it is made.
type Mapping []Entry

// Entry is one key of a mapping.
type Entry struct {
	Key    string
	Values []string
	At     row.Place // where a file has it

	// BuiltIn says that a known format gives it, and not the user.
	BuiltIn bool
}

// keys lists all that a mapping may set.
var keys = func() []string {
	keys := strings.Fields(`time rate trial device rows header header_rows events axes length_unit time_unit quaternion
		angle_unit euler button_range closed_by floor lost rig.position rig.rotation`)
	for _, prefix := range []string{"", "head.", "left.", "right."} {
		for _, quantity := range quantityNames {
			keys = append(keys, prefix+quantity)
		}
		if keys = append(keys, prefix+"relative_to"); prefix != "" {
			keys = append(keys, prefix+"name")
		}
	}
	return keys
}()

// ReadMapping reads lines of "key: value". A device's keys may be indented under its name, as in YAML.
func ReadMapping(r io.Reader, name string) (m Mapping, err error) {
	const mostLines = 1000
	at := row.Place{File: name}
	source, err := text.NewSource(r)
	if err != nil {
		return nil, at.Fail(err)
	}
	parent := ""
	for lines := text.NewLines(source); lines.Number <= mostLines; {
		line, err := lines.Next()
		switch at.Line = lines.Number; {
		case errors.Is(err, io.EOF) && m == nil:
			return nil, row.Place{File: name}.Errorf("the mapping is empty")
		case errors.Is(err, io.EOF):
			return m, nil
		case err != nil:
			return nil, at.Fail(err)
		}
		content, _, _ := strings.Cut(" "+strings.ReplaceAll(string(line), "\t", " "), " #")
		key, value, found := strings.Cut(content, ":")
		if line[0] != ' ' && line[0] != '\t' && found {
			parent = ""
		}
		key = strings.ToLower(strings.Trim(strings.TrimSpace(key), `"'`))
		switch value = strings.TrimSpace(value); {
		case !found && (key == "" || key == "---"):
		case !found || strings.HasPrefix(key, "{") || strings.HasPrefix(value, "{"):
			err = errors.New(`expected one "key: value" a line, with a list written as [a, b, c]`)
		case value == "" && slices.Contains(keys, key+".position"):
			parent = key + "."
		default:
			m, err = m.add(strings.ReplaceAll(parent+key, "-", "_"), value, at)
		}
		if err != nil {
			return nil, at.Fail(err)
		}
	}
	return nil, at.Errorf("the mapping is longer than the limit of %d lines", mostLines)
}

// add takes a key and its value: one item, or several between commas.
func (m Mapping) add(key, value string, at row.Place) (Mapping, error) {
	if !slices.Contains(keys, key) {
		return nil, fmt.Errorf("unknown key %q: %s", key, spelling.Hint(key, keys))
	}
	if m.Has(key) {
		return nil, fmt.Errorf("%s is given twice", key)
	}
	if strings.HasPrefix(value, "[") {
		value = strings.TrimSuffix(value[1:], "]")
	}
	e := Entry{Key: key, At: at}
	for item := range strings.SplitSeq(value, ",") {
		e.Values = append(e.Values, strings.Trim(item, " \t\"'“”‘’"))
	}
	return append(m, e), e.check()
}

// check returns an error if the values make no sense for the key, in any table.
func (e Entry) check() error {
	_, what := e.subject()
	quantity, count := quantityNamed(what), len(e.Values)
	counts := []int{1, 3}
	switch quantity {
	case Rotation, AimRotation:
		counts = append(counts, 4)
	case Position:
		counts = append(counts, 12, 16) // a matrix
	}
	number, notNumber := strconv.ParseFloat(e.Values[0], 64)
	switch {
	case slices.Contains(e.Values, ""):
		return fmt.Errorf("%s has an empty value", e.Key)
	case quantity.isVector() && !slices.Contains(counts, count):
		return fmt.Errorf("%s has %d columns: give one that holds tuples, or one for each axis", e.Key, count)
	case what == "header_rows" && slices.Contains(e.integers(), 0):
		return errors.New(`header_rows takes the numbers of lines, as in "header_rows: [2, 3]"`)
	case !quantity.isVector() && count > 1 && what != "header" && what != "header_rows":
		return fmt.Errorf("%s takes one value, not %d", e.Key, count)
	case what == "rows" && !strings.Contains(e.Values[0], "="):
		return errors.New(`rows takes a column and a value, as in "rows: Player=2"`)
	case what == "rate" && (notNumber != nil || !(units.SlowestRate <= number && number <= units.FastestRate)):
		return fmt.Errorf("rate must be a number from %v to %v, not %q", units.SlowestRate, units.FastestRate, e.Values[0])
	case what == "button_range" && (notNumber != nil || !(0 < number && number <= row.MaxDistance)):
		return fmt.Errorf("button_range must be a number above 0, not %q", e.Values[0])
	case what == "floor" && (notNumber != nil || !(-row.MaxDistance <= number && number <= row.MaxDistance)):
		return fmt.Errorf("floor must be a height in metres, not %q", e.Values[0])
	case e.Key == "head.relative_to" && strings.EqualFold(e.Values[0], "head"):
		return errors.New("the head cannot be relative to itself")
	}
	return units.Check(what, strings.ToLower(e.Values[0]))
}

// subject splits a key such as "left.grip" into its device and the rest.
func (e Entry) subject() (device Device, what string) {
	prefix, rest, found := strings.Cut(e.Key, ".")
	if !found {
		return Unnamed, e.Key
	}
	return Device(slices.Index(deviceNames[:], prefix)), rest
}

// integers returns the values as numbers, with 0 for any that is none.
func (e Entry) integers() (numbers []int) {
	for _, value := range e.Values {
		number, _ := strconv.Atoi(value)
		numbers = append(numbers, number)
	}
	return numbers
}

// String returns the entry as a line of a mapping file.
func (e Entry) String() string {
	if len(e.Values) == 1 {
		return e.Key + ": " + e.Values[0]
	}
	return e.Key + ": [" + strings.Join(e.Values, ", ") + "]"
}

// Over returns the mapping, with each key that it lacks taken from another.
func (m Mapping) Over(under Mapping) Mapping {
	return slices.Concat(m, slices.DeleteFunc(slices.Clone(under), func(e Entry) bool { return m.Has(e.Key) }))
}

// Entry returns a key's entry, which is empty if the key is not set.
func (m Mapping) Entry(key string) Entry {
	for _, e := range m {
		if e.Key == key {
			return e
		}
	}
	return Entry{}
}

// Has reports whether a key is set.
func (m Mapping) Has(key string) bool { return m.Entry(key).Values != nil }

// Given reports whether the user has set a key.
func (m Mapping) Given(key string) bool { return m.Has(key) && !m.Entry(key).BuiltIn }

// Value returns a key's one value, or "".
func (m Mapping) Value(key string) string { return strings.Join(m.Entry(key).Values, "") }

// Word returns a key's one value in lower case, or "".
func (m Mapping) Word(key string) string { return strings.ToLower(m.Value(key)) }

// Number returns a key's number, or 0.
func (m Mapping) Number(key string) float64 {
	number, _ := strconv.ParseFloat(m.Value(key), 64) // it was checked when it was read
	return number
}

// HeaderRows returns the lines that make up the header, or nil.
func (m Mapping) HeaderRows() []int { return m.Entry("header_rows").integers() }

// HasEvents reports whether some button is pressed by one row and let go by another.
func (m Mapping) HasEvents() bool {
	return slices.ContainsFunc(m, func(e Entry) bool { return strings.Contains(e.Values[0], until) })
}

// RelativeTo returns the space that each device is given in: "world", "rig" or "head".
// Where the mapping places a rig, the hands are in that unless it says otherwise.
func (m Mapping) RelativeTo() (spaces [row.DeviceCount]string) {
	for device, name := range row.DeviceNames {
		switch isHand := device != row.Head; {
		case m.Has(name + ".relative_to"):
			spaces[device] = m.Word(name + ".relative_to")
		case isHand && m.Has("relative_to"):
			spaces[device] = m.Word("relative_to")
		case isHand && m.HasRig():
			spaces[device] = "rig"
		default:
			spaces[device] = "world"
		}
	}
	return spaces
}

// HasRig reports whether the mapping places a rig in the world.
func (m Mapping) HasRig() bool { return m.Has("rig.position") }

// DeviceOf is [DeviceOf], but for the names that the mapping gives its devices.
func (m Mapping) DeviceOf(name string) (device Device, doubt int, rest string) {
	for device := range Unnamed {
		if given := m.Value(device.String() + ".name"); given != "" && spelling.Key(given) == spelling.Key(name) {
			return device, -1, ""
		}
	}
	if device, doubt, rest = DeviceOf(name); device < Unnamed && m.Has(device.String()+".name") {
		device = Other
	}
	return device, doubt, rest
}

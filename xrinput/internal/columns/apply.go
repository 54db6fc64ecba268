package columns

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/heftsim/heft/internal/text/spelling"
)

// ErrUnmapped is the cause when a mapping names a column that a table lacks.
var ErrUnmapped = errors.New("no such column")

// The words that join a button's conditions, as in "name=down and id=1 until name=up and id=1".
const and, until = " and ", " until "

// Check returns an error for the first of the user's entries that names a column which is not there.
func (m Mapping) Check(names []string) error {
	for _, e := range m {
		if err := e.apply(&Layout{}, names); err != nil && !e.BuiltIn {
			return fmt.Errorf("%s (%v): %w", e.Key, e.At, err)
		}
	}
	return nil
}

// placesPose reports whether some names hold a position that the mapping points to.
func (m Mapping) placesPose(names []string) bool {
	return slices.ContainsFunc(m, func(e Entry) bool {
		device, what := e.subject()
		return what == "position" && device != Rig && e.Values[0] != "none" && e.apply(&Layout{}, names) == nil
	})
}

// mentions reports whether some entry may stand for a column.
func (m Mapping) mentions(name string) bool {
	return slices.ContainsFunc(m, func(e Entry) bool {
		return slices.ContainsFunc(e.Values, func(value string) bool {
			return strings.HasPrefix(spelling.Key(name), spelling.Key(value[:strings.IndexAny(value+"=", "=[")])) || strings.Contains(value, " "+name+"=")
		})
	})
}

// apply puts what the entry says of columns into a layout. It changes nothing if one of them is not there.
func (e Entry) apply(l *Layout, names []string) error {
	device, what := e.subject()
	quantity := quantityNamed(what)
	isColumn := slices.Contains([]string{"time", "trial", "device", "rows"}, what)
	var f Field
	var err error
	switch {
	case quantity == unknown && !isColumn:
		return nil
	case e.Values[0] == "none":
	case quantity.isVector():
		f, err = e.vector(names, quantity, device == Rig)
	default:
		f, err = e.button(names)
	}
	switch f.Mapped = true; {
	case err != nil:
		return err
	case f.Form == Absent && device == Unnamed && quantity != Position && quantity.isVector(): // "rotation: none" is about every device
		for device := range Unnamed + 1 {
			if field := &l.Devices[device][quantity]; !field.Mapped {
				*field = f
			}
		}
	case quantity != unknown:
		l.Devices[device][quantity] = f
	case what == "trial" && f.Form != Absent:
		l.Trial = f.Columns[0]
	case what == "time" && f.Form != Absent:
		n := parse(names[f.Columns[0]], true)
		l.Clocks = []Clock{{Column: f.Columns[0], Unit: n.timeUnit(), MayBeSpan: n.has("delta") || isNumber(e.Values[0])}}
	}
	return nil
}

func find(names []string, wanted string) (int, error) {
	column := Index(names, wanted)
	if column < 0 { // a unit in brackets may be left out
		column = slices.IndexFunc(names, func(name string) bool {
			bracket := strings.IndexAny(name, "([")
			return bracket > 0 && spelling.Key(name[:bracket]) == spelling.Key(wanted) && vocabulary[spelling.Key(name[bracket:])] != ""
		})
	}
	if column < 0 {
		named := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" })
		return 0, fmt.Errorf("%w %q: %s", ErrUnmapped, wanted, spelling.Hint(wanted, named))
	}
	return column, nil
}

// vector resolves a list of columns, a column of tuples, or the start of some columns' names.
// With allowNumbers, an item that is a number and no column's name stands for itself.
func (e Entry) vector(names []string, quantity Quantity, allowNumbers bool) (f Field, err error) {
	if len(e.Values) == 1 && Index(names, e.Values[0]) < 0 {
		g := group{quantity: quantity, name: parse(e.Values[0], true)}
		for column, name := range names {
			if rest, found := strings.CutPrefix(spelling.Key(name), spelling.Key(e.Values[0])); found && partOf(rest) != noPart {
				g.columns[partOf(rest)] = column + 1
			}
		}
		if f, _ = g.field(); f.Form != Absent {
			return f, nil
		}
	}
	f = Field{Form: Axes}
	for _, value := range e.Values {
		number, notNumber := strconv.ParseFloat(value, 64)
		column, err := find(names, value)
		if allowNumbers && notNumber == nil && len(e.Values) > 1 && !slices.Contains(names, value) {
			column = -1
		} else if err != nil {
			return Field{}, err
		}
		if len(f.Columns) > 0 && column >= 0 { // of a name that repeats, as in "Head X,Y,Z,Left X,Y,Z", take the next
			next := f.Columns[len(f.Columns)-1] + 1
			if later := slices.Index(names[next:], names[column]); later >= 0 {
				column = next + later
			}
		}
		f.Columns = append(f.Columns, column)
		f.Constants = append(f.Constants, number)
	}
	first := parse(names[max(0, f.Columns[0])], true)
	if part, _ := first.part(); len(e.Values) == 1 {
		f.Form = Single
	} else if part == pitch && len(e.Values) == 3 {
		f.Form = Angles
	}
	f.Unit = first.unit()
	return f, nil
}

// button resolves "column", "column[item]", or conditions such as "column=word".
func (e Entry) button(names []string) (f Field, err error) {
	value := e.Values[0]
	if !slices.Contains(names, value) && strings.Contains(value, "=") {
		pressed, released, hasUntil := strings.Cut(value, until)
		if f.On, err = conditions(names, pressed); err == nil && hasUntil {
			f.Off, err = conditions(names, released)
		}
		if err != nil {
			return Field{}, err
		}
		f.Form, f.Columns = Single, []int{f.On[0].Column}
		return f, nil
	}
	if list, item, found := strings.Cut(strings.TrimSuffix(value, "]"), "["); found && Index(names, value) < 0 {
		if place, err := strconv.ParseUint(item, 10, 8); err == nil {
			value, f.Item = list, int(place)+1
		}
	}
	column, err := find(names, value)
	f.Form, f.Columns = Single, []int{column}
	return f, err
}

func conditions(names []string, all string) (found []Condition, err error) {
	for one := range strings.SplitSeq(all, and) {
		name, word, _ := strings.Cut(one, "=")
		column, err := find(names, strings.TrimSpace(name))
		if err != nil {
			return nil, err
		}
		found = append(found, Condition{column, strings.TrimSpace(word)})
	}
	return found, nil
}

// Entry returns what a mapping would say for a field that was found by its names.
func (f *Field) Entry(key string, names []string) Entry {
	e := Entry{Key: key}
	for _, column := range f.Columns {
		e.Values = append(e.Values, Plain(names[column]))
	}
	if f.Form == Numbered { // a list would fix the order of the numbers, so give the start of their names
		e.Values = []string{strings.TrimRight(e.Values[0], "01[]_. ")}
	} else if f.Item > 0 {
		e.Values[0] += "[" + strconv.Itoa(f.Item-1) + "]"
	}
	return e
}

// Plain returns a column's name without the characters that mean something in a mapping file. [Index] still finds it.
func Plain(name string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`,#="'[]{}`, r) {
			return ' '
		}
		return r
	}, name))
}

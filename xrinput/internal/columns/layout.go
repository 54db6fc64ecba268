package columns

import (
	"fmt"
	"slices"

	"github.com/heftsim/heft/internal/text/spelling"
	"github.com/heftsim/heft/xrinput/internal/text"
)

// Form is how a field's numbers are laid out.
type Form uint8

// The forms.
const (
	Absent   Form = iota
	Single        // one cell: a value, or a tuple
	Axes          // x, y, z and perhaps w; or the numbers of a matrix
	Angles        // pitch, yaw, roll
	Numbered      // in the file's own order
)

// Field is where one quantity of one device stands.
type Field struct {
	Form    Form
	Columns []int
	Unit    string // as its name gives it: "cm", "deg" and so on
	Mapped  bool   // a mapping chose it
	IsLocal bool   // its name says that it is relative to something

	// Constants has the value of each number whose column is −1. Only a rig has such.
	Constants []float64

	// Item is a button's place in a cell that holds a list, from 1, or 0.
	Item int

	// A button that has conditions is down in a row that meets all of On. If it also
	// has Off, it stays down until a row meets all of those.
	On, Off []Condition
}

// Condition is met by a row that has a word in a column.
type Condition struct {
	Column int
	Word   string
}

// Fields are all of one device's, by [Quantity].
type Fields [quantities]Field

// Clock is a column that may hold the time.
type Clock struct {
	Column    int
	Unit      string // as its name gives it
	Counts    bool   // it counts frames
	MayBeSpan bool   // it may hold each frame's length
}

// Layout is what the columns of a table mean. A column that is not there is −1.
type Layout struct {
	Devices [Other]Fields
	Clocks  []Clock // the likeliest first

	Trial, Event int

	IsHand     bool // the unnamed device's columns speak of a hand
	HasButtons bool // some device has a grip, a trigger or a release
	HasThrows  bool // some device has a throw's velocity
	SaysUnity  bool // a name is one of Unity's own
}

// HasPose reports whether a device has a position.
func (l *Layout) HasPose(device Device) bool { return l.Devices[device][Position].Form != Absent }

// Named counts the devices that have a position under their own name.
func (l *Layout) Named() (count int) {
	for device := range Unnamed {
		if l.HasPose(device) {
			count++
		}
	}
	return count
}

// Uses reports whether some field has a column.
func (l *Layout) Uses(column int) bool {
	return slices.ContainsFunc(l.Devices[:], func(fields Fields) bool {
		return slices.ContainsFunc(fields[:], func(f Field) bool { return slices.Contains(f.Columns, column) })
	})
}

// IsHeader reports whether names may head a table of poses, and whether that is
// sure. Names of tuples are not, since "Head position" could be a title.
func IsHeader(names []string, m Mapping) (may, sure bool) {
	if m.placesPose(names) {
		return true, true
	}
	for _, g := range gather(names) {
		if whole, found := g.field(); g.quantity == Position && (found >= 2 || whole.Form == Single) {
			may, sure = true, sure || found >= 2
		}
	}
	return may, sure
}

// Matter reports whether some names, added to a table, could change its layout.
func Matter(names []string, m Mapping) bool {
	return len(gather(names)) > 0 || slices.ContainsFunc(names, func(column string) bool {
		n := name{words: split(column)}
		return n.has("trial") || m.mentions(column)
	})
}

// Sample is what a table's first rows show of its columns.
type Sample interface {
	// MayBeTuple reports whether a column may hold several numbers in each cell.
	MayBeTuple(column int) bool
	// IsBlank reports whether a column has nothing but zeros and empty cells.
	IsBlank(column int) bool
}

// Find works out a table's layout. It passes over entries of the mapping whose columns are not there, since
// JSON may show them later, or another file may have them. [Mapping.Check] makes sure of those.
func Find(names []string, m Mapping, sample Sample) (*Layout, error) {
	l := &Layout{Trial: -1, Event: -1}
	for _, e := range m {
		_ = e.apply(l, names)
	}
	groups := gather(names)
	l.addRotationsToMapped(names, groups)
	for _, g := range groups {
		// A game may log both hands and controllers, and leave those that are not in use at 0.
		if f, _ := g.field(); g.quantity <= Rotation && !slices.ContainsFunc(f.Columns[:min(3, len(f.Columns))], func(c int) bool { return !sample.IsBlank(c) }) {
			g.doubt += blank
		}
	}
	slices.SortStableFunc(groups, func(a, b *group) int { return a.doubt - b.doubt })
	var placedBy, rival [Other]*group
	for _, g := range groups {
		f, _ := g.field()
		taken := &l.Devices[g.device][g.quantity]
		switch first := placedBy[g.device]; {
		case f.Form == Absent || taken.Mapped || l.Uses(f.Columns[0]):
		case f.Form == Single && g.quantity.isVector() && !sample.MayBeTuple(f.Columns[0]):
		case !g.quantity.isVector() && g.doubt >= strange:
		case g.quantity == Position && first != nil && (g.doubt == first.doubt || g.device == Unnamed && g.isHand && first.isHand) && g.strangeWords() != first.strangeWords():
			rival[g.device] = g
		case taken.Form != Absent:
		case g.twice != 0:
			return nil, fmt.Errorf("the header has the column %s twice", names[g.twice-1])
		default:
			if *taken = f; g.quantity == Position {
				placedBy[g.device] = g
				l.IsHand = l.IsHand || g.device == Unnamed && g.isHand
			}
			l.SaysUnity = l.SaysUnity || g.has("unity")
		}
	}
	for device := range Other {
		l.HasThrows = l.HasThrows || l.Devices[device][ThrowVelocity].Form != Absent
		for _, button := range Buttons {
			l.HasButtons = l.HasButtons || l.Devices[device][button].Form != Absent
		}
	}
	l.findClocksAndTrial(names, m)
	if err := l.checkRivals(names, rival); err != nil {
		return nil, err
	}
	return l, l.checkWhole(names, groups)
}

// addRotationsToMapped gives a device whose position the mapping names the rotation that is named alike,
// unless some name says that it is that device's.
func (l *Layout) addRotationsToMapped(names []string, groups []*group) {
	for device := range Unnamed + 1 {
		position, rotation := &l.Devices[device][Position], &l.Devices[device][Rotation]
		isNamed := slices.ContainsFunc(groups, func(g *group) bool { return g.device == device && g.quantity == Rotation })
		if position.Mapped && len(position.Columns) == 3 && !rotation.Mapped && !isNamed {
			*rotation = rotationBeside(names[position.Columns[0]], names)
		}
	}
}

// checkRivals refuses to choose between two positions for one device, where nothing in their names tells.
func (l *Layout) checkRivals(names []string, rivals [Other]*group) error {
	for device := range Unnamed + 1 {
		g := rivals[device]
		if g == nil || device == Unnamed && (l.HasPose(Left) || l.HasPose(Right) || !l.IsHand && l.Named() > 0) {
			continue
		}
		other, _ := g.field()
		both := text.Quote(names[l.Devices[device][Position].Columns[0]]) + " and " + text.Quote(names[other.Columns[0]])
		if device == Unnamed {
			return fmt.Errorf("%s do not say which hand they are: name left.position and right.position in a --mapping file", both)
		}
		return fmt.Errorf("%s could each be the %s: name %[2]s.position and %[2]s.rotation in a --mapping file", both, device)
	}
	return nil
}

// checkWhole refuses a pose that lacks a column, which would otherwise be passed over or misread.
func (l *Layout) checkWhole(names []string, groups []*group) error {
	hasQuaternion := false
	for device := range Unnamed {
		f := &l.Devices[device][Rotation]
		hasQuaternion = hasQuaternion || f.Form == Axes && len(f.Columns) == 4
	}
	for _, g := range groups {
		f, found := g.field()
		fields := &l.Devices[g.device]
		taken := &fields[g.quantity]
		isProp := g.device > Unnamed || g.device == Unnamed && l.Named() > 0
		if g.quantity > Rotation || isProp || taken.Mapped || found < 2 || g.doubt >= strange {
			continue
		}
		lacksW := g.quantity == Rotation && hasQuaternion && len(taken.Columns) == 3 && taken.Form == Axes && !g.has("euler") && slices.Equal(f.Columns, taken.Columns)
		if taken.Form == Absent && f.Form == Absent || lacksW {
			return g.lack(names)
		}
		if g.quantity == Rotation && !l.HasPose(g.device) && !fields[Position].Mapped && g.device != Head && !l.HasPose(Unnamed) {
			return fmt.Errorf("the header has the rotation of %s, but no position for it: name its columns in a --mapping file", g.device)
		}
	}
	return nil
}

func isNoUnit(w word) bool { return !slices.Contains(timeUnits, w.sense) }

// findClocksAndTrial finds the columns that are about a whole frame.
func (l *Layout) findClocksAndTrial(names []string, m Mapping) {
	isMapped := len(l.Clocks) > 0 || m.Given("time")
	ranks := make([]int, len(names))
	for column, columnName := range names {
		n := parse(columnName, true)
		part, _ := n.part()
		clock := Clock{Column: column, Unit: n.timeUnit(), MayBeSpan: n.has("delta")}
		tellsTime := n.has("time", "timestamp", "unix", "delta")
		switch ranks[column] = n.doubt; {
		case columnName == "0" && len(names) > 1 && !isNumber(names[1]) || columnName == text.KeyColumn: // the first of a pair, or a frame's key
			ranks[column], clock.MayBeSpan = 3*strange, true
		case part != noPart || n.device == Other || n.has("release", "grab", "position", "rotation", "velocity"):
			continue
		case tellsTime || clock.Unit != "" && !slices.ContainsFunc(n.words, isNoUnit) || n.has("frame") && clock.Unit == "" && n.doubt == 0:
			if clock.Counts = n.has("frame") && !tellsTime; n.has("unix") {
				ranks[column] += 4
			} else if n.has("timestamp") || n.has("trial") {
				ranks[column] += 2
			}
		case n.has("trial") && n.doubt == 0 && l.Trial < 0 && !m.Has("trial"):
			l.Trial = column
			continue
		case n.has("event") && len(n.words) == 1:
			l.Event = column
			continue
		default:
			continue
		}
		if !isMapped {
			l.Clocks = append(l.Clocks, clock)
		}
	}
	slices.SortStableFunc(l.Clocks, func(a, b Clock) int { return ranks[a.Column] - ranks[b.Column] })
}

// Index returns the place of a column in any case and punctuation, or −1.
func Index(names []string, wanted string) int {
	if exact := slices.Index(names, wanted); exact >= 0 && wanted != "" {
		return exact
	}
	key := spelling.Key(wanted)
	return slices.IndexFunc(names, func(name string) bool { return key != "" && spelling.Key(name) == key })
}

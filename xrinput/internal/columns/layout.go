package columns

import (
	"fmt"
	"slices"
)

// Form is how a field's numbers are laid out.
type Form uint8

// The forms.
const (
	Absent   Form = iota
	Single        // one cell: a value, or a tuple
	Axes          // x, y, z and perhaps w
	Angles        // pitch, yaw, roll
	Numbered      // in the file's own order
)

// Field is where one quantity of one device stands.
type Field struct {
	Form    Form
	Columns []int
	Unit    string // as its name gives it: "cm", "deg" and so on
	Mapped  bool   // the user chose it

	// Equals is the text that means yes, or Item the place in a list from 1, if a mapping says so.
	Equals string
	Item   int
}

// Fields are all of one device's, by [Quantity].
type Fields [quantities]Field

// Clock is a column that may hold the time.
type Clock struct {
	Column  int
	Unit    string // as its name gives it
	Counts  bool   // frames
	IsDelta bool   // its name says that it may hold each frame's length
}

// Layout is what the columns of a table mean. A column that is not there is −1.
type Layout struct {
	Devices [Other]Fields
	Clocks  []Clock // the likeliest first

	Trial, Event int

	// IsHand says that the unnamed device's columns speak of a hand.
	IsHand bool

	// HasButtons says that some device has a grip, a trigger or a release.
	HasButtons bool

	// HasThrows says that some device has a throw's velocity.
	HasThrows bool

	// SaysUnity says that a name is one of Unity's own.
	SaysUnity bool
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

// IsHeader reports whether names may head a table of poses, and whether that is
// sure. Names of tuples are not, since "Head position" could be a title.
func IsHeader(names []string, m *Mapping) (may, sure bool) {
	if m.places(names) {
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
func Matter(names []string, m *Mapping) bool {
	return len(gather(names)) > 0 || slices.ContainsFunc(names, func(text string) bool {
		n := name{words: split(text)}
		return n.has("trial") || m.mentions(text)
	})
}

// Find works out a table's layout. A column whose name has no axis is taken for
// a vector only if mayBeTuple says so. The mapping may be nil.
func Find(names []string, m *Mapping, mayBeTuple func(column int) bool) (*Layout, error) {
	l := &Layout{Trial: -1, Event: -1}
	groups := gather(names)
	slices.SortStableFunc(groups, func(a, b *group) int { return a.doubt - b.doubt })
	if err := m.apply(l, names); err != nil {
		return nil, err
	}
	var hand *group // of no side
	for _, g := range groups {
		f, _ := g.field()
		taken := &l.Devices[g.device][g.quantity]
		isHand := g.device == Unnamed && g.quantity == Position && g.isHand && f.Form != Absent && !m.uses(l, f.Columns)
		switch {
		case isHand && hand != nil && g.doubt == hand.doubt && g.digits() != hand.digits() && !l.HasPose(Left) && !l.HasPose(Right):
			return nil, fmt.Errorf("%q and %q do not say which hand they are: name left.position and right.position in a --mapping file",
				names[taken.Columns[0]], names[f.Columns[0]])
		case taken.Form != Absent || taken.Mapped || f.Form == Absent || m.uses(l, f.Columns):
		case f.Form == Single && g.quantity <= AimRotation && !mayBeTuple(f.Columns[0]):
		case g.quantity > AimRotation && g.doubt >= strange:
		case g.twice != 0:
			return nil, fmt.Errorf("the header has the column %s twice", names[g.twice-1])
		default:
			*taken = f
			if isHand {
				hand, l.IsHand = g, true
			}
			l.SaysUnity = l.SaysUnity || g.has("unity")
		}
	}
	for device := range Other {
		l.HasThrows = l.HasThrows || l.Devices[device][ThrowVelocity].Form != Absent
		for _, button := range [...]Quantity{Grip, Trigger, Release} {
			l.HasButtons = l.HasButtons || l.Devices[device][button].Form != Absent
		}
	}
	l.findOthers(names, m)
	return l, l.checkWhole(names, groups)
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
		taken := &l.Devices[g.device][g.quantity]
		if g.quantity > Rotation || g.device > Unnamed || g.device == Unnamed && l.Named() > 0 || taken.Mapped || found < 2 || g.doubt >= strange {
			continue
		}
		lacksW := g.quantity == Rotation && hasQuaternion && len(taken.Columns) == 3 && taken.Form == Axes && !g.has("euler") && slices.Equal(f.Columns, taken.Columns)
		if taken.Form == Absent && f.Form == Absent || lacksW {
			return g.lack(names)
		}
		if g.quantity == Rotation && !l.HasPose(g.device) && g.device != Head && l.Devices[Unnamed][Position].Form == Absent {
			return fmt.Errorf("the header has the rotation of %s, but no position for it: name its columns in a --mapping file", g.device)
		}
	}
	return nil
}

// findOthers finds the columns that are about a whole frame.
func (l *Layout) findOthers(names []string, m *Mapping) {
	mappedClock := m.Has("time")
	ranks := make([]int, len(names))
	for column, text := range names {
		n := parse(text, true)
		part, _ := n.part()
		unit := n.first("ns", "us", "ms", "s", "ticks")
		switch {
		case part != noPart || n.device == Other || n.has("release", "grab", "position", "rotation", "velocity"):
		case n.has("time", "timestamp", "unix", "delta") || unit != "" && len(n.words) == 1 || n.has("frame") && unit == "":
			counts := n.has("frame") && !n.has("time", "timestamp", "unix", "delta")
			if ranks[column] = n.doubt; n.has("unix") {
				ranks[column] += 4
			} else if n.has("timestamp") || n.has("trial") {
				ranks[column] += 2
			}
			if !mappedClock && (!counts || n.doubt == 0) {
				l.Clocks = append(l.Clocks, Clock{Column: column, Unit: unit, Counts: counts, IsDelta: n.has("delta")})
			}
		case n.has("trial") && n.doubt == 0 && l.Trial < 0 && !m.Has("trial"):
			l.Trial = column
		case n.has("event") && len(n.words) == 1:
			l.Event = column
		}
	}
	slices.SortStableFunc(l.Clocks, func(a, b Clock) int { return ranks[a.Column] - ranks[b.Column] })
}

// Index returns the place of a column in any case and punctuation, or −1.
func Index(names []string, wanted string) int {
	if exact := slices.Index(names, wanted); exact >= 0 {
		return exact
	}
	key := Key(wanted)
	return slices.IndexFunc(names, func(name string) bool { return key != "" && Key(name) == key })
}

package columns

import (
	"fmt"
	"slices"
)

// group is the columns whose names differ only in their part.
type group struct {
	name
	stem     string
	quantity Quantity

	// Each of these is a column counted from 1, or 0 if there is none.
	columns [parts]int // by part
	single  int        // the one whose name has no part
	twice   int        // one that repeats another
}

// gather sorts the columns that mean something into groups.
func gather(names []string) (groups []*group) {
	hasLeft, hasIndex := false, false
	for _, text := range names {
		n := name{words: split(text)}
		hasLeft, hasIndex = hasLeft || n.has("l", "left"), hasIndex || n.has("index") && n.has("trigger")
	}
	byStem := map[string]*group{}
	for column, text := range spelledOut(names) {
		n := parse(text, hasLeft)
		part, stem := n.part()
		quantity := n.quantity(part)
		if quantity == Grip && !hasIndex && n.isHandTrigger() && !n.has("grip", "grab") {
			quantity = Trigger
		}
		if quantity == ThrowVelocity {
			n.doubt = max(0, n.doubt-strange) // "throw" is strange in any other name
		}
		if quantity == unknown || n.device == Other || n.device == Unnamed && n.doubt >= strange && !n.isHand {
			continue
		}
		if quantity == Position && n.device <= Right && !n.isHand && !n.has("position", "pose") {
			n.doubt++ // "RightX" may be of a transform's right vector
		}
		if quantity.isVector() && n.isAside() {
			n.doubt += aside
		}
		if part >= numbered { // the number is no part of what the group is called
			n.words = n.words[:len(n.words)-1]
		}
		if quantity == Position && n.strangeWords() != "" {
			n.doubt++ // "Head" is plainer than "Head 2"
		}
		stem += quantity.String()
		if part >= pitch && part < numbered {
			stem += " angles"
		}
		g := byStem[stem]
		if g == nil {
			g = &group{name: n, stem: stem, quantity: quantity}
			groups, byStem[stem] = append(groups, g), g
		}
		place := &g.single
		if part != noPart {
			place = &g.columns[part]
		}
		if *place != 0 {
			g.twice = column + 1
		}
		*place = column + 1
	}
	// A button's level says more than the column that marks where it comes up.
	return slices.DeleteFunc(slices.Clone(groups), func(g *group) bool {
		return g.quantity == Release && g.says("up") && slices.ContainsFunc(groups, func(level *group) bool {
			return level.device == g.device && (level.quantity == Grip || level.quantity == Trigger) && !level.says("down")
		})
	})
}

// isAside reports whether a vector's name is of one past moment or of a player's rig,
// and so likely not of the device as it is now.
func (n *name) isAside() bool {
	return n.has("release", "grab") || n.says("start") || n.says("player") && n.device == Head && !n.has("head") && !n.says("camera")
}

// spelledOut gives a bare name that repeats, as in "Head X,Y,Z,Left X,Y,Z", the words of the last one that does not.
func spelledOut(names []string) []string {
	counts := map[string]int{}
	for _, text := range names {
		counts[text]++
	}
	full, stem := slices.Clone(names), ""
	for i, text := range names {
		n := parse(text, false)
		switch part, rest := n.part(); {
		case n.device <= Head || part == noPart || n.device == Other:
			stem = rest
		case counts[text] > 1:
			full[i] = stem + text
		}
	}
	return full
}

// field returns the group's columns if they are whole, and how many parts it has.
func (g *group) field() (f Field, found int) {
	f.Unit, f.IsLocal = g.unit(), g.has("local")
	var inOrder []int // the numbered columns
	for part, column := range g.columns {
		found += min(column, 1)
		if column != 0 && part >= numbered {
			inOrder = append(inOrder, column-1)
		}
	}
	take := func(form Form, from, count int) bool {
		if slices.Contains(g.columns[from:from+count], 0) {
			return false
		}
		for _, column := range g.columns[from : from+count] {
			f.Columns = append(f.Columns, column-1)
		}
		f.Form = form
		return true
	}
	turns := g.quantity == Rotation || g.quantity == AimRotation
	switch {
	case !g.quantity.isVector():
		found = 0
	case g.quantity == Position && (len(inOrder) == 6 || len(inOrder) == 7): // a whole pose
		f.Form, f.Columns = Numbered, inOrder
	case g.quantity == Position && (len(inOrder) == 12 || len(inOrder) == 16): // a matrix
		f.Form, f.Columns = Axes, inOrder
	case len(inOrder) > 4: // so many numbers are no vector, and the first of them must not pass for one
		found = 0
	case turns && (take(Axes, 0, 4) || take(Numbered, numbered, 4) || take(Numbered, numbered+1, 4) || take(Angles, pitch, 3)):
	case turns && (g.has("quaternion") || g.columns[3] != 0):
	default:
		_ = take(Axes, 0, 3) || take(Axes, numbered, 3) || take(Axes, numbered+1, 3)
	}
	if found == 0 && g.single != 0 {
		f.Form, f.Columns = Single, []int{g.single - 1}
	}
	if g.isGamepadList() {
		f.Item = 2
	}
	return f, found
}

// rotationBeside returns the rotation whose names have the same subject as a position's, or an absent field.
func rotationBeside(position string, names []string) Field {
	var g *group
	owner := parse(position, true)
	for column, text := range names {
		n := parse(text, true)
		part, stem := n.part()
		isTurn := n.has("rotation", "quaternion", "euler") || part >= pitch
		if part == noPart || part >= numbered || !isTurn || n.subject() != owner.subject() {
			continue
		}
		if g == nil {
			g = &group{name: n, stem: stem, quantity: Rotation}
		}
		if stem == g.stem {
			g.columns[part] = column + 1
		}
	}
	if g == nil {
		return Field{}
	}
	f, _ := g.field()
	return f
}

// lack returns an error that says which column keeps the group from being whole.
func (g *group) lack(names []string) error {
	present := slices.IndexFunc(g.columns[:], func(column int) bool { return column != 0 })
	start := 0
	for _, first := range []int{pitch, numbered} {
		if present >= first {
			start = first
		}
	}
	missing := start + slices.Index(g.columns[start:], 0)
	if g.twice != 0 {
		return fmt.Errorf("the header has the column %s twice", names[g.twice-1])
	}
	return fmt.Errorf("the header has %s, but no column for its %s", names[g.columns[present]-1], partName(max(missing, 0)))
}

package yamltree

// tally counts a text's scalars, and their depth, as they would be with every alias written out.
type tally struct {
	scalars, deepest int
	ended            map[string]extent
	begun            []anchor
}

// extent is what an anchor stands for: so many scalars, nested so deep.
type extent struct{ scalars, height int }

type anchor struct {
	name           string
	level, from    int // in the outline, and among the scalars
	depth, deepest int // its own, and that of the scalars in it
	// ofKey says that it stands after a key, so a list in that key's column is its own.
	ofKey bool
}

func (t *tally) begin(name string, level, depth int, ofKey bool) {
	if len(t.begun) <= MaxDepth { // no valid text has more
		t.begun = append(t.begun, anchor{name, level, t.scalars, depth, depth, ofKey})
	}
}

// end ends the anchors that do not enclose the next entry at a level.
func (t *tally) end(level int, isItem bool) {
	for len(t.begun) > 0 {
		a := t.begun[len(t.begun)-1]
		if a.level < level || a.level == level && a.ofKey && isItem {
			return
		}
		t.ended[a.name], t.begun = extent{t.scalars - a.from, a.deepest - a.depth}, t.begun[:len(t.begun)-1]
		t.add(0, a.deepest)
	}
}

func (t *tally) add(scalars, depth int) {
	t.scalars, t.deepest = t.scalars+scalars, max(t.deepest, depth)
	if last := len(t.begun) - 1; last >= 0 {
		t.begun[last].deepest = max(t.begun[last].deepest, depth)
	}
}

func (t *tally) alias(name string, depth int) {
	t.add(max(1, t.ended[name].scalars), depth+t.ended[name].height)
}

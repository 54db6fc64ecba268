package yamltree

// tally counts a text's scalars as they would be with every alias written out.
type tally struct {
	scalars int
	sizes   map[string]int // of the anchors that have ended
	begun   []anchor
}

type anchor struct {
	name        string
	depth, from int
	// ofKey says that it stands after a key, so a list in that key's column is its own.
	ofKey bool
}

func (t *tally) begin(name string, depth int, ofKey bool) {
	if len(t.begun) <= MaxDepth { // no valid text has more
		t.begun = append(t.begun, anchor{name, depth, t.scalars, ofKey})
	}
}

// end ends the anchors that do not enclose the next entry at a depth.
func (t *tally) end(depth int, isItem bool) {
	for len(t.begun) > 0 {
		a := t.begun[len(t.begun)-1]
		if a.depth < depth || a.depth == depth && a.ofKey && isItem {
			return
		}
		t.sizes[a.name], t.begun = t.scalars-a.from, t.begun[:len(t.begun)-1]
	}
}

func (t *tally) alias(name string) { t.scalars += max(1, t.sizes[name]) }

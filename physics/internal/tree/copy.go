package tree

import "github.com/heftsim/heft/internal/rewind"

// CopyFrom makes t the same tree as source, with the same items, in its own memory.
func (t *Dynamic) CopyFrom(source *Dynamic) {
	rewind.Copy(&t.nodes, source.nodes)
	rewind.Copy(&t.boxes, source.boxes)
	rewind.Copy(&t.leaves, source.leaves)
	rewind.Copy(&t.waiting, source.waiting)
	rewind.Copy(&t.freeItems, source.freeItems)
	rewind.Copy(&t.freeNodes, source.freeNodes)
	t.changed = source.changed
	t.moves, t.wear = source.moves, source.wear
}

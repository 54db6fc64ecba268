package tree

import "github.com/heftsim/heft/geom"

// Build returns a tree in which item i has boxes[i]. It is much quicker than
// inserting them one by one.
func Build(boxes []Box) Tree {
	if len(boxes) == 0 {
		return Tree{}
	}
	t := Tree{nodes: make([]node, 1, 2*len(boxes))}
	entries := make([]entry, len(boxes))
	for i := range boxes {
		entries[i] = entry{boxes[i].Centre(), int32(i)}
	}
	t.root = t.build(entries, boxes)
	return t
}

type entry struct {
	centre geom.Vec3
	item   int32
}

func (t *Tree) build(entries []entry, boxes []Box) int32 {
	i := t.allocate()
	if len(entries) == 1 {
		t.nodes[i] = node{box: boxes[entries[0].item], right: entries[0].item}
		return i
	}
	cut := partition(entries)
	t.adopt(i, t.build(entries[:cut], boxes), t.build(entries[cut:], boxes))
	return i
}

// partition splits entries at the middle of their widest spread, and returns the
// length of the first part.
func partition(entries []entry) int {
	spread := Nowhere()
	for i := range entries {
		spread = spread.Union(Box{entries[i].centre, entries[i].centre})
	}
	extent, axis := spread.Extent(), 0
	for other := 1; other < 3; other++ {
		if extent.At(other) > extent.At(axis) {
			axis = other
		}
	}
	middle, cut := spread.Centre().At(axis), 0
	for i := range entries {
		if entries[i].centre.At(axis) < middle {
			entries[i], entries[cut] = entries[cut], entries[i]
			cut++
		}
	}
	if cut == 0 || cut == len(entries) {
		return len(entries) / 2
	}
	return cut
}

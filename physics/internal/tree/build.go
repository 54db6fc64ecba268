package tree

import (
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
)

// RunLength is the most boxes in a leaf of a tree that [Build] makes.
const RunLength = 4

// Build returns a tree for boxes that never change, and their indices in the order of its leaves.
// Each of its items stands for a short run of that order: see [Run].
func Build(boxes []Box) (tree Tree, order []int32) {
	if len(boxes) == 0 {
		return Tree{}, nil
	}
	b := builder{boxes: boxes, leafSize: RunLength, entries: make([]entry, len(boxes))}
	for i := range boxes {
		b.entries[i] = newEntry(&boxes[i], int32(i))
	}
	b.build(span{0, len(boxes)})
	order = make([]int32, len(boxes))
	for i := range order {
		order[i] = b.entries[i].index
	}
	return Tree{slices.Clone(b.nodes)}, order
}

// Run returns the part of [Build]'s order that an item stands for.
func Run(item int32) (from, to int32) {
	from = item >> 2
	return from, from + item&(RunLength-1) + 1
}

// builder makes a tree from the top down. It cuts many entries at the middle of the space
// that they take, which keeps clusters apart, and few by their number, which fills the nodes.
type builder struct {
	nodes    []node
	boxes    []Box
	entries  []entry
	leafSize int // 1 if an item is an index of boxes, or else RunLength
}

// entry is a box that is being sorted into the tree.
type entry struct {
	centre [3]float64
	size   float32 // of its longest side
	index  int32
}

func newEntry(box *Box, index int32) entry {
	sides := box.Max.Sub(box.Min)
	return entry{box.Centre().Array(), float32(max(sides.X, sides.Y, sides.Z)), index}
}

// span is a range of the builder's entries.
type span struct{ from, to int }

func (s span) size() int { return s.to - s.from }

// build adds a node for some entries, and returns it with the box round them.
func (b *builder) build(all span) (child, Box) {
	index := child(len(b.nodes))
	b.nodes = append(b.nodes, node{})
	var groups [width]span
	var children [width]child
	var boxes [width]Box
	count := b.group(all, &groups)
	for lane, group := range groups[:count] {
		if group.size() <= b.leafSize {
			children[lane], boxes[lane] = b.leaf(group)
		} else {
			children[lane], boxes[lane] = b.build(group)
		}
	}
	return index, b.nodes[index].fill(children[:count], boxes[:count])
}

func (b *builder) leaf(run span) (child, Box) {
	first := b.entries[run.from].index
	box := b.boxes[first]
	if b.leafSize == 1 {
		return leafOf(first), box
	}
	for i := run.from + 1; i < run.to; i++ {
		box = box.Union(b.boxes[b.entries[i].index])
	}
	return leafOf(int32(run.from*RunLength + run.size() - 1)), box
}

// group cuts entries into the children of one node, always the largest group next, and returns their number.
func (b *builder) group(all span, groups *[width]span) int {
	// A child of this size is a leaf, a full node of leaves, or a full node of those.
	full := b.leafSize
	for range 2 {
		if all.size() > full*width {
			full *= width
		}
	}
	groups[0] = all
	for count := 1; count < width; count++ {
		largest := &groups[0]
		for i := 1; i < count; i++ {
			if groups[i].size() > largest.size() {
				largest = &groups[i]
			}
		}
		if largest.size() <= full {
			return count
		}
		entries := b.entries[largest.from:largest.to]
		var cut int
		if full == b.leafSize*width*width {
			if count == 1 {
				cut = cutOffLarge(entries)
			}
			if cut == 0 {
				cut = cutAtMiddle(entries)
			}
		} else {
			children := (len(entries) + full - 1) / full
			cut = children / 2 * full
			cutAtRank(entries, cut)
		}
		groups[count] = span{largest.from + cut, largest.to}
		largest.to = largest.from + cut
	}
	return width
}

// widestAxis returns the axis along which the centres spread most, and the middle of that spread.
func widestAxis(entries []entry) (axis int, middle float64) {
	low := geom.Vec3FromArray(entries[0].centre)
	high := low
	for i := range entries {
		centre := geom.Vec3FromArray(entries[i].centre)
		low, high = low.Min(centre), high.Max(centre)
	}
	spread := high.Sub(low)
	for other := 1; other < 3; other++ {
		if spread.At(other) > spread.At(axis) {
			axis = other
		}
	}
	return axis, geom.Mul(low.At(axis)+high.At(axis), 0.5)
}

// cutOffLarge puts first the entries that are far larger than most, and returns their number.
// Among the others, as a wall's triangles among a statue's, each would swell all the boxes above it.
func cutOffLarge(entries []entry) (cut int) {
	const ratio = 6 // to the mean size
	var total float32
	for i := range entries {
		total += entries[i].size
	}
	large := ratio * total / float32(len(entries))
	for i := range entries {
		if entries[i].size > large {
			entries[i], entries[cut] = entries[cut], entries[i]
			cut++
		}
	}
	return cut
}

// cutAtMiddle puts the entries on one side of the middle first, and returns their number.
func cutAtMiddle(entries []entry) int {
	axis, middle := widestAxis(entries)
	cut := partition(entries, axis, middle)
	if cut == 0 || cut == len(entries) {
		return len(entries) / 2 // they are all in one place
	}
	return cut
}

// cutAtRank puts so many entries first that lie to one side of all the others. It is Hoare's quickselect.
func cutAtRank(entries []entry, rank int) {
	axis, pivot := widestAxis(entries)
	for rank > 0 && rank < len(entries) {
		cut := partition(entries, axis, pivot)
		if cut == 0 {
			// The pivot is the least, so those that equal it go first.
			cut = max(1, partition(entries, axis, math.Nextafter(pivot, math.Inf(1))))
			if rank <= cut {
				return
			}
		}
		if rank < cut {
			entries = entries[:cut]
		} else {
			entries, rank = entries[cut:], rank-cut
		}
		pivot = entries[rank].centre[axis]
	}
}

// partition puts the entries below a pivot first, and returns their number. It swaps every
// entry, which is quicker than a branch that cannot be predicted.
func partition(entries []entry, axis int, pivot float64) (cut int) {
	for i := range entries {
		below := Bit(entries[i].centre[axis] < pivot)
		entries[i], entries[cut] = entries[cut], entries[i]
		cut += int(below)
	}
	return cut
}

package tree

import (
	"math/bits"
	"slices"

	"github.com/heftsim/heft/geom"
)

// Dynamic is a tree whose items come, move and go. The zero value is empty. Changes take constant
// time, because their work is put off until [Dynamic.Update], which must come before the next search.
//
// It grows as an R-tree does (Guttman 1984): an item goes to the child whose box it enlarges
// least, and a node that overflows is split in two.
type Dynamic struct {
	Tree
	boxes     []Box   // by item
	leaves    []leaf  // by item
	waiting   []int32 // the items that Update has yet to hang in the tree
	freeItems []int32
	freeNodes []child
	entries   []entry // scratch
	changed   bool    // since the last Update
	moves     int     // likewise
	wear      int     // the moves of busy updates since the tree was last built
}

// leaf says where an item is.
type leaf struct {
	slot  slot  // or the complement of its place among the waiting
	moves uint8 // counts them, and wraps round
}

// A move only stretches the boxes above an item, which is cheap but makes searches slower over
// time. So an item looks for a better place after reinsertEvery moves, and the tree is built anew
// after rebuildEvery moves for each item. Only busy updates count towards that, in which more than
// one item in busyShare has moved, so a large world that is mostly at rest never has that slow step.
const (
	reinsertEvery = 32
	rebuildEvery  = 8
	busyShare     = 16
)

// Insert adds a box, and returns its item. Items are small numbers, and are used again after a removal.
func (t *Dynamic) Insert(box Box) (item int32) {
	if last := len(t.freeItems) - 1; last >= 0 {
		item, t.freeItems = t.freeItems[last], t.freeItems[:last]
	} else {
		item = int32(len(t.boxes))
		if len(t.boxes) == cap(t.boxes) {
			t.boxes = slices.Grow(t.boxes, len(t.boxes)) // Doubling leaves less garbage than append's growth does.
		}
		t.boxes = append(t.boxes, Box{})
		t.leaves = append(t.leaves, leaf{moves: uint8(item)}) // so that not all look for a better place at once
	}
	t.boxes[item] = box
	t.enqueue(item)
	return item
}

func (t *Dynamic) enqueue(item int32) {
	t.leaves[item].slot = ^slot(len(t.waiting))
	t.waiting = append(t.waiting, item)
	t.changed = true
}

// Remove takes an item out. It alone of the changes needs no Update before a search.
func (t *Dynamic) Remove(item int32) {
	if at := t.leaves[item].slot; at >= 0 {
		t.detach(at)
	} else {
		last := t.waiting[len(t.waiting)-1]
		t.waiting[^at], t.leaves[last].slot = last, at
		t.waiting = t.waiting[:len(t.waiting)-1]
	}
	t.freeItems = append(t.freeItems, item)
}

// Move gives an item a new box, which is expected to be near the old one.
func (t *Dynamic) Move(item int32, box *Box) {
	t.boxes[item] = *box
	l := &t.leaves[item]
	l.moves++
	t.moves++
	switch {
	case l.slot < 0: // It is waiting, so it has no place in the tree yet.
	case l.moves%reinsertEvery == 0:
		t.detach(l.slot)
		t.enqueue(item)
	default:
		t.nodes[l.slot.node()].setBox(l.slot.lane(), box)
		t.markStale(l.slot.node())
	}
}

// Box returns an item's box.
func (t *Dynamic) Box(item int32) *Box { return &t.boxes[item] }

// Update makes the tree ready for searches.
func (t *Dynamic) Update() {
	if t.changed {
		t.update()
	}
}

func (t *Dynamic) update() {
	count := len(t.boxes) - len(t.freeItems)
	if t.moves > count/busyShare {
		t.wear += t.moves
	}
	t.changed, t.moves = false, 0
	// Building anew costs less for each item than inserting does, and makes a better tree.
	if 2*len(t.waiting) > count || count > 0 && t.wear > rebuildEvery*count {
		t.rebuild()
	} else if !t.IsEmpty() {
		t.refit(0)
		for _, item := range t.waiting {
			t.attach(item)
		}
	}
	t.waiting = t.waiting[:0]
}

func (t *Dynamic) rebuild() {
	for i := range t.nodes {
		for _, c := range t.nodes[i].children[:t.nodes[i].count] {
			if c.isLeaf() {
				t.waiting = append(t.waiting, c.item())
			}
		}
	}
	b := builder{nodes: slices.Grow(t.nodes[:0], len(t.waiting)/5), boxes: t.boxes, leafSize: 1, entries: slices.Grow(t.entries[:0], len(t.waiting))}
	for _, item := range t.waiting {
		b.entries = append(b.entries, newEntry(&t.boxes[item], item))
	}
	b.build(span{0, len(b.entries)})
	t.nodes, t.entries = b.nodes, b.entries
	t.freeNodes, t.wear = t.freeNodes[:0], 0
	for i := range t.nodes {
		t.linkAll(child(i))
	}
}

// link tells the child in a slot that it hangs there.
func (t *Dynamic) link(at slot) {
	if c := t.nodes[at.node()].children[at.lane()]; c.isLeaf() {
		t.leaves[c.item()].slot = at
	} else {
		t.nodes[c].parent = at
	}
}

func (t *Dynamic) linkAll(index child) {
	for lane := range int(t.nodes[index].count) {
		t.link(slotOf(index, lane))
	}
}

// boxOf returns the box round an item or a node.
func (t *Dynamic) boxOf(c child) Box {
	if c.isLeaf() {
		return t.boxes[c.item()]
	}
	return t.nodes[c].bounds()
}

// markStale notes that the boxes above a node no longer fit it.
func (t *Dynamic) markStale(index child) {
	t.changed = true
	for index != 0 {
		at := t.nodes[index].parent
		parent, mark := &t.nodes[at.node()], uint8(1)<<at.lane()
		if parent.stale&mark != 0 {
			return
		}
		parent.stale |= mark
		index = at.node()
	}
}

// refit sets the stale boxes in and below a node, and returns the box round it.
func (t *Dynamic) refit(index child) Box {
	n := &t.nodes[index]
	for ; n.stale != 0; n.stale &= n.stale - 1 {
		lane := bits.TrailingZeros8(n.stale)
		box := t.refit(n.children[lane])
		n.setBox(lane, &box)
	}
	box := n.bounds()
	if hasDrifted(&box, n.origin) {
		return t.refill(index, n.children[:n.count])
	}
	return box
}

// hasDrifted reports whether a node's children have gone so far from its origin that their boxes are losing precision.
func hasDrifted(box *Box, origin geom.Vec3) bool {
	const sizes = 1000
	return box.Min.Sub(origin).LenSq() > sizes*sizes*box.Max.Sub(box.Min).LenSq()
}

// refill gives a node these children, and a new origin among them. It returns the box round them.
func (t *Dynamic) refill(index child, children []child) Box {
	var boxes [width]Box
	for lane, c := range children {
		boxes[lane] = t.boxOf(c)
	}
	bounds := t.nodes[index].fill(children, boxes[:len(children)])
	t.linkAll(index)
	return bounds
}

// detach empties a slot. A node that is left with one child gives its place to that child.
func (t *Dynamic) detach(at slot) {
	index, lane := at.node(), at.lane()
	n := &t.nodes[index]
	n.count--
	last := int(n.count)
	lastIsStale := n.stale >> last & 1
	n.stale &^= 1 << last
	if lane != last {
		for row := range n.planes {
			n.planes[row][lane] = n.planes[row][last]
		}
		n.children[lane] = n.children[last]
		n.stale |= lastIsStale << lane
		t.link(at)
	}
	t.markStale(index)
	if index != 0 && n.count == 1 {
		t.replace(index, n.children[0])
	}
}

// replace hangs a child where a stale node was, and frees that node.
func (t *Dynamic) replace(old, c child) {
	at := t.nodes[old].parent
	parent := &t.nodes[at.node()]
	parent.children[at.lane()] = c
	t.link(at)
	if c.isLeaf() {
		parent.setBox(at.lane(), &t.boxes[c.item()])
		parent.stale &^= 1 << at.lane()
	}
	t.nodes[old].count, t.nodes[old].stale = 0, 0
	t.freeNodes = append(t.freeNodes, old)
}

// attach hangs an item in a tree that has no stale boxes, and enlarges the boxes on its way down.
func (t *Dynamic) attach(item int32) {
	var local localBox
	for index := child(0); ; {
		n := &t.nodes[index]
		n.localise(&local, &t.boxes[item])
		lane, found := n.bestBranch(&local)
		if !found {
			t.add(index, leafOf(item))
			return
		}
		for axis := range 3 {
			n.planes[axis][lane] = min(n.planes[axis][lane], local[axis])
			n.planes[axis+3][lane] = max(n.planes[axis+3][lane], local[axis+3])
		}
		index = n.children[lane]
	}
}

// bestBranch returns the lane of the child node that suits a box best. It finds none if the box
// is better off in n itself: if n has room, and the box would more than double that child.
func (n *node) bestBranch(box *localBox) (best int, found bool) {
	var leastCost, bestArea, bestJoint float32
	p := &n.planes
	for lane := range min(int(n.count), width) {
		if n.children[lane].isLeaf() {
			continue
		}
		alone := area(p[3][lane]-p[0][lane], p[4][lane]-p[1][lane], p[5][lane]-p[2][lane])
		joint := area(
			max(p[3][lane], box[3])-min(p[0][lane], box[0]),
			max(p[4][lane], box[4])-min(p[1][lane], box[1]),
			max(p[5][lane], box[5])-min(p[2][lane], box[2]))
		// Of children that need no enlarging, the smallest wins.
		if cost := joint - float32(alone*0.95); !found || cost < leastCost {
			best, found = lane, true
			leastCost = cost
			bestArea = alone
			bestJoint = joint
		}
	}
	return best, found && (n.count == width || bestJoint <= 2*bestArea)
}

// area is half the surface of a box with these sides. The chance that a search meets the box is in proportion to it.
func area(x, y, z float32) float32 { return float32(x*y) + float32((x+y)*z) }

// add gives a node one more child, which the boxes above it already hold.
func (t *Dynamic) add(index, c child) {
	n := &t.nodes[index]
	if n.count == width {
		t.split(index, c)
		return
	}
	lane, box := int(n.count), t.boxOf(c)
	n.count++
	n.children[lane] = c
	n.setBox(lane, &box)
	t.link(slotOf(index, lane))
}

// split shares a full node's children, and one more, between two nodes.
func (t *Dynamic) split(index, extra child) {
	var children [width + 1]child
	var entries [width + 1]entry
	copy(children[:], t.nodes[index].children[:])
	children[width] = extra
	for i, c := range children {
		box := t.boxOf(c)
		entries[i] = newEntry(&box, int32(c))
	}
	cut := cutAtMiddle(entries[:])
	if least := 3; cut < least || cut > len(entries)-least {
		cut = min(max(cut, least), len(entries)-least)
		cutAtRank(entries[:], cut)
	}
	for i := range entries {
		children[i] = child(entries[i].index)
	}

	sibling := t.newNode()
	t.refill(sibling, children[cut:])
	if index == 0 {
		other := t.newNode()
		t.refill(other, children[:cut])
		t.refill(0, []child{other, sibling})
		return
	}
	box := t.refill(index, children[:cut])
	at := t.nodes[index].parent
	t.nodes[at.node()].setBox(at.lane(), &box)
	t.add(at.node(), sibling)
}

func (t *Dynamic) newNode() (index child) {
	if last := len(t.freeNodes) - 1; last >= 0 {
		index, t.freeNodes = t.freeNodes[last], t.freeNodes[:last]
		return index
	}
	t.nodes = append(t.nodes, node{})
	return child(len(t.nodes) - 1)
}

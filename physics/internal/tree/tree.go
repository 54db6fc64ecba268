// Package tree is a bounding-volume hierarchy of boxes: the broad phase, and the
// index of a mesh.
//
// The order in which it reports items depends on its history. Callers sort what
// they find, so that the shape of a tree never reaches a result.
package tree

import "math/bits"

// Tree holds items, each with a box. The zero value is empty.
type Tree struct {
	nodes []node // node 0 is unused, so that 0 can mean none
	root  int32
	free  int32 // a list through parent
}

type node struct {
	box    Box
	parent int32
	left   int32 // 0 in a leaf
	right  int32 // the item, in a leaf
	moved  bool  // a leaf here or below has changed since Settle
	moves  uint8 // of a leaf, counted round
}

// reinsertEvery is how many small moves a leaf makes before it looks for a better
// place. Stretching the boxes above it is far cheaper, but wears the tree down.
const reinsertEvery = 16

// Insert adds an item, marked as moved, and returns its leaf.
func (t *Tree) Insert(box Box, item int32) int32 {
	leaf := t.allocate()
	t.nodes[leaf] = node{box: box, right: item, moved: true, moves: uint8(item)}
	t.attach(leaf)
	return leaf
}

// Remove takes a leaf out.
func (t *Tree) Remove(leaf int32) {
	t.detach(leaf)
	t.release(leaf)
}

// Jump gives a leaf a new box anywhere, and marks it as moved.
func (t *Tree) Jump(leaf int32, box Box) {
	t.detach(leaf)
	t.nodes[leaf].box, t.nodes[leaf].moved = box, true
	t.attach(leaf)
}

// Move is a quicker Jump for a box near the old one. Call Refit before the next search.
func (t *Tree) Move(leaf int32, box Box) {
	n := &t.nodes[leaf]
	n.moves++
	if n.moves%reinsertEvery == 0 {
		t.Jump(leaf, box)
		return
	}
	n.box = box
	for i := leaf; i != 0 && !t.nodes[i].moved; i = t.nodes[i].parent {
		t.nodes[i].moved = true
	}
}

// Refit brings the boxes above moved leaves up to date.
func (t *Tree) Refit() {
	if t.Moved() {
		t.refit(t.root)
	}
}

func (t *Tree) refit(i int32) {
	if n := &t.nodes[i]; n.moved && n.left != 0 {
		t.refit(n.left)
		t.refit(n.right)
		t.fit(n)
	}
}

// Moved reports whether any leaf is marked as moved.
func (t *Tree) Moved() bool { return t.root != 0 && t.nodes[t.root].moved }

// Settle clears the marks, and calls visit with each item that had one.
func (t *Tree) Settle(visit func(item int32)) {
	if t.Moved() {
		t.settle(t.root, visit)
	}
}

func (t *Tree) settle(i int32, visit func(item int32)) {
	n := &t.nodes[i]
	if !n.moved {
		return
	}
	n.moved = false
	if n.left == 0 {
		visit(n.right)
		return
	}
	t.settle(n.left, visit)
	t.settle(n.right, visit)
}

func (t *Tree) fit(n *node) {
	left, right := &t.nodes[n.left], &t.nodes[n.right]
	n.box, n.moved = left.box.Union(right.box), left.moved || right.moved
}

// attach walks down to the sibling that adds the least area, and joins leaf to it.
func (t *Tree) attach(leaf int32) {
	if t.root == 0 {
		t.root, t.nodes[leaf].parent = leaf, 0
		return
	}
	box := t.nodes[leaf].box
	sibling := t.root
	coins := uint32(leaf) * 0x9e3779b9 // tossed at a tie, or equal boxes would make a list
	for t.nodes[sibling].left != 0 {
		n := &t.nodes[sibling]
		left, right := t.costBelow(n.left, &box), t.costBelow(n.right, &box)
		if n.box.area() < min(left, right) {
			break
		}
		sibling, coins = n.right, bits.RotateLeft32(coins, 1)
		if left < right || left == right && coins&1 == 0 {
			sibling = n.left
		}
	}
	joint := t.allocate()
	t.replace(sibling, joint)
	t.adopt(joint, sibling, leaf)
	t.mend(t.nodes[joint].parent)
}

// costBelow is the least area that box can add by going into the subtree at i.
func (t *Tree) costBelow(i int32, box *Box) float64 {
	n := &t.nodes[i]
	if n.left == 0 {
		return unionArea(&n.box, box)
	}
	return unionArea(&n.box, box) - n.box.area() + box.area()
}

func (t *Tree) detach(leaf int32) {
	parent := t.nodes[leaf].parent
	if parent == 0 {
		t.root = 0
		return
	}
	sibling := t.nodes[parent].left ^ t.nodes[parent].right ^ leaf
	t.replace(parent, sibling)
	t.release(parent)
	for i := t.nodes[sibling].parent; i != 0; i = t.nodes[i].parent {
		t.fit(&t.nodes[i])
	}
}

// replace puts next where old hangs.
func (t *Tree) replace(old, next int32) {
	parent := t.nodes[old].parent
	t.nodes[next].parent = parent
	switch {
	case parent == 0:
		t.root = next
	case t.nodes[parent].left == old:
		t.nodes[parent].left = next
	default:
		t.nodes[parent].right = next
	}
}

func (t *Tree) adopt(parent, left, right int32) {
	n := &t.nodes[parent]
	n.left, n.right = left, right
	t.nodes[left].parent, t.nodes[right].parent = parent, parent
	t.fit(n)
}

// mend refits from i to the root, swapping a child with a grandchild wherever that
// shrinks a box (Kopta et al. 2012). Without it, items added in a row make a list.
func (t *Tree) mend(i int32) {
	for ; i != 0; i = t.nodes[i].parent {
		n := &t.nodes[i]
		var best struct {
			gain                 float64
			down, branch, up, by int32
		}
		for _, side := range [2][2]int32{{n.left, n.right}, {n.right, n.left}} {
			down, branch := side[0], &t.nodes[side[1]]
			if branch.left == 0 {
				continue
			}
			for _, by := range [2]int32{branch.left, branch.right} {
				if gain := branch.box.area() - unionArea(&t.nodes[down].box, &t.nodes[by].box); gain > best.gain {
					best.gain, best.down, best.branch, best.by = gain, down, side[1], by
					best.up = branch.left ^ branch.right ^ by
				}
			}
		}
		if best.gain > 0 {
			t.adopt(best.branch, best.down, best.by)
			t.adopt(i, best.branch, best.up)
		} else {
			t.fit(n)
		}
	}
}

func (t *Tree) allocate() int32 {
	if i := t.free; i != 0 {
		t.free = t.nodes[i].parent
		return i
	}
	if len(t.nodes) == 0 {
		t.nodes = append(t.nodes, node{})
	}
	t.nodes = append(t.nodes, node{})
	return int32(len(t.nodes) - 1)
}

func (t *Tree) release(i int32) {
	t.nodes[i] = node{parent: t.free}
	t.free = i
}

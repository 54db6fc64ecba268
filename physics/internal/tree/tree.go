// Package tree has bounding-volume hierarchies of boxes: [Tree] for the triangles of a mesh, and
// [Dynamic] for the broad phase. Both are flat arrays without pointers.
//
// A node has up to eight children, whose boxes are tested together with vector instructions.
// Those boxes are rounded outwards to float32, so a search may also report items that it
// misses, in an order that depends on the tree's history. Callers test and sort what they
// find, so that the shape of a tree never reaches a result.
package tree

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// Tree is a hierarchy that can be searched with a [Query] or a [Cast]. The zero value is empty.
type Tree struct {
	nodes []node // the first is the root
}

// width is the most children that a node has.
const width = 8

// node takes four cache lines.
type node struct {
	// planes has a row for the least X, Y and Z of the children's boxes, and then for the greatest.
	// They are measured from origin, so that they are as precise far from the world's origin as near it.
	planes   [6][width]float32
	origin   geom.Vec3
	parent   slot  // where the node hangs, unless it is the root
	count    uint8 // of children, which fill the first lanes
	stale    uint8 // has a bit for each lane whose child has changed since the lane's box was set
	children [width]child
}

// child is the index of a node, or the complement of an item.
type child int32

func leafOf(item int32) child { return child(^item) }
func (c child) isLeaf() bool  { return c < 0 }
func (c child) item() int32   { return int32(^c) }

// slot names one lane of one node.
type slot int32

func slotOf(node child, lane int) slot { return slot(node)*width + slot(lane) }
func (s slot) node() child             { return child(s >> 3) }
func (s slot) lane() int               { return int(s & (width - 1)) }

// lanes returns a bit for each lane that is in use.
func (n *node) lanes() uint32 { return 1<<(n.count&15) - 1 }

// localBox is a box as a node stores it, with a number for each row of planes.
type localBox [6]float32

// outwards is the share of a coordinate by which a stored box is larger than the true one. It
// covers the rounding of the box to float32, and that of a ray's origin too.
const outwards = 1.0 / (1 << 22)

func roundDown(x float64) float32 { return float32(x - geom.Mul(math.Abs(x), outwards)) }
func roundUp(x float64) float32   { return float32(x + geom.Mul(math.Abs(x), outwards)) }

// localise measures a box from the node's origin.
func (n *node) localise(local *localBox, box *Box) {
	local[0] = roundDown(box.Min.X - n.origin.X)
	local[1] = roundDown(box.Min.Y - n.origin.Y)
	local[2] = roundDown(box.Min.Z - n.origin.Z)
	local[3] = roundUp(box.Max.X - n.origin.X)
	local[4] = roundUp(box.Max.Y - n.origin.Y)
	local[5] = roundUp(box.Max.Z - n.origin.Z)
}

func (n *node) setBox(lane int, box *Box) {
	var local localBox
	n.localise(&local, box)
	for row := range local {
		n.planes[row][lane&(width-1)] = local[row]
	}
}

// bounds returns a box round the node's children, of which it must have some.
func (n *node) bounds() Box {
	p := &n.planes
	lowX := p[0][0]
	lowY := p[1][0]
	lowZ := p[2][0]
	highX := p[3][0]
	highY := p[4][0]
	highZ := p[5][0]
	for lane := 1; lane < min(int(n.count), width); lane++ {
		lowX, highX = min(lowX, p[0][lane]), max(highX, p[3][lane])
		lowY, highY = min(lowY, p[1][lane]), max(highY, p[4][lane])
		lowZ, highZ = min(lowZ, p[2][lane]), max(highZ, p[5][lane])
	}
	return Box{n.origin.Add(widen(lowX, lowY, lowZ)), n.origin.Add(widen(highX, highY, highZ))}
}

func widen(x, y, z float32) geom.Vec3 { return geom.V(float64(x), float64(y), float64(z)) }

// fill gives a node its children and their boxes, and returns the box round them all.
func (n *node) fill(children []child, boxes []Box) Box {
	bounds := boxes[0]
	for i := 1; i < len(boxes); i++ {
		bounds = bounds.Union(boxes[i])
	}
	n.origin = bounds.Centre()
	n.count = uint8(copy(n.children[:], children))
	for lane := range boxes {
		n.setBox(lane, &boxes[lane])
	}
	return bounds
}

// IsEmpty reports whether a search can find nothing.
func (t *Tree) IsEmpty() bool { return len(t.nodes) == 0 || t.nodes[0].count == 0 }

// Bounds returns a box round everything.
func (t *Tree) Bounds() Box {
	if t.IsEmpty() {
		return Nowhere()
	}
	return t.nodes[0].bounds()
}

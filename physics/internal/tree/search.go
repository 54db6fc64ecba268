package tree

import (
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/heftsim/heft/geom"
)

// Query is a search for the items that may overlap a box. It keeps its memory from one search to the next.
type Query struct {
	nodes []node
	box   corners
	stack []child // the nodes that are still to be opened
	batch [batchSize]int32
}

// corners are a box's least and greatest corner, padded for vector instructions.
type corners struct{ low, high [4]float64 }

func (c *corners) set(low, high geom.Vec3) {
	c.low[0], c.high[0] = low.X, high.X
	c.low[1], c.high[1] = low.Y, high.Y
	c.low[2], c.high[2] = low.Z, high.Z
}

// Start begins a search. The tree must not change until it has ended.
func (q *Query) Start(t *Tree, box *Box) {
	q.nodes, q.stack = t.nodes, slices.Grow(q.stack[:0], stackSize)
	q.box.set(box.Min, box.Max)
	if !t.IsEmpty() {
		q.stack = append(q.stack, 0)
	}
}

// batchSize is the most items that a query returns at a time.
const batchSize = 4 * width

// Next returns some more items, or none if there are none left. The slice is valid until the next call.
func (q *Query) Next() []int32 {
	stack, count := q.stack, 0
	for len(stack) > 0 && count <= batchSize-width {
		top := len(stack) - 1
		n := &q.nodes[stack[top]]
		stack = slices.Grow(stack, width)[:top+width]
		// Each child is written to both lists, and stays in the right one. That needs no branch.
		for hits := overlapLanes(n, &q.box) & n.lanes(); hits != 0; hits &= hits - 1 {
			c := n.children[bits.TrailingZeros32(hits)&(width-1)]
			stack[top], q.batch[count&(batchSize-1)] = c, c.item()
			isLeaf := int(Bit(c.isLeaf()))
			count += isLeaf
			top += 1 - isLeaf
		}
		stack = stack[:top]
	}
	q.stack = stack
	return q.batch[:count]
}

// Items starts a search, and yields each of its items.
func (q *Query) Items(t *Tree, box *Box) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		q.Start(t, box)
		for len(q.stack) > 0 {
			for _, item := range q.Next() {
				if !yield(item) {
					return
				}
			}
		}
	}
}

// stackSize is enough for nearly any search, so that a stack is allocated once.
const stackSize = 32 * width

// Ray is a box that reaches Extent from Origin, and moves along a unit Direction. With no
// direction it stands still, and its distance to things is asked.
type Ray struct {
	Origin, Direction, Extent geom.Vec3
}

// Cast is a search for the items that a ray may reach, near ones first. It keeps its memory
// from one search to the next.
type Cast struct {
	nodes      []node
	ray        slabRay
	box        corners // in place of the ray, if that is stationary
	stationary bool
	distances  [width]float32 // to the children of the last node
	// Each entry of the stack has the bits of a distance, which sort as the distance does, above a child.
	stack []uint64
}

// slabRay is a ray made ready for the slab test. On each axis, it enters a box when its front
// reaches the nearer plane, and leaves it when its back passes the farther one.
type slabRay struct {
	front, back           [4]float64
	enterScale, exitScale [3]float32 // the distance along the ray for each metre along the axis
	nearRow, farRow       [3]uint32  // of a node's planes
}

// Start begins a search. The tree must not change until it has ended. The ray's extent must
// be above zero on every axis, or it may miss a box whose face it runs along.
func (c *Cast) Start(t *Tree, ray *Ray) {
	c.nodes, c.stack = t.nodes, slices.Grow(c.stack[:0], stackSize)
	if t.IsEmpty() {
		return
	}
	// A tree often holds only a level's mesh or a floor, whose box is not worth testing.
	if root := &t.nodes[0]; root.count == 1 && root.children[0].isLeaf() {
		c.stack = append(c.stack, uint64(uint32(root.children[0])))
		return
	}
	c.stack = append(c.stack, 0)
	c.stationary = ray.Direction == geom.Vec3{}
	if c.stationary {
		c.box.set(ray.Origin.Sub(ray.Extent), ray.Origin.Add(ray.Extent))
		return
	}
	c.ray.setAxis(0, ray.Origin.X, ray.Direction.X, ray.Extent.X)
	c.ray.setAxis(1, ray.Origin.Y, ray.Direction.Y, ray.Extent.Y)
	c.ray.setAxis(2, ray.Origin.Z, ray.Direction.Z, ray.Extent.Z)
}

// leeway is the share by which a distance in float32 is taken to be wrong.
const leeway = 1.0 / (1 << 20)

func (r *slabRay) setAxis(axis uint32, origin, direction, extent float64) {
	const slowest = 1e-30 // keeps the scales finite, so that no product is NaN
	backwards := 3 * uint32(math.Float64bits(direction)>>63)
	r.nearRow[axis], r.farRow[axis] = axis+backwards, axis+3-backwards
	extent = math.Copysign(extent, direction)
	r.front[axis], r.back[axis] = origin+extent, origin-extent
	scale := 1 / (direction + math.Copysign(slowest, direction))
	r.enterScale[axis] = float32(scale * (1 - leeway))
	r.exitScale[axis] = float32(scale * (1 + leeway))
}

// Next returns another item within a distance, or false if there is none left. The distance
// must not be negative, and must not grow from one call to the next.
func (c *Cast) Next(limit float64) (item int32, found bool) {
	reach := float32(math.Abs(limit) * (1 + leeway))
	farthest := uint64(math.Float32bits(reach))<<32 | math.MaxUint32
	stack := c.stack
	for len(stack) > 0 {
		entry := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for entry <= farthest {
			next := child(uint32(entry))
			if next.isLeaf() {
				c.stack = stack
				return next.item(), true
			}
			n := &c.nodes[next]
			var hits uint32
			if c.stationary {
				hits = nearLanes(n, &c.box, reach, &c.distances)
			} else {
				hits = rayLanes(n, &c.ray, reach, &c.distances)
			}
			hits &= n.lanes()
			if hits == 0 {
				break
			}
			// The search goes on with the nearest child. The others are sorted as they are pushed.
			entry = c.entry(n, hits)
			bottom := len(stack)
			for hits &= hits - 1; hits != 0; hits &= hits - 1 {
				other := c.entry(n, hits)
				entry, other = min(entry, other), max(entry, other)
				for i := bottom; i < len(stack); i++ {
					stack[i], other = max(stack[i], other), min(stack[i], other)
				}
				stack = append(stack, other)
			}
		}
	}
	c.stack = stack
	return 0, false
}

// entry returns the stack's entry for the first of some lanes of the last node.
func (c *Cast) entry(n *node, lanes uint32) uint64 {
	lane := bits.TrailingZeros32(lanes) & (width - 1)
	return uint64(math.Float32bits(c.distances[lane]))<<32 | uint64(uint32(n.children[lane]))
}

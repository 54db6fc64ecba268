package interact

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/rewind"
	"github.com/heftsim/heft/physics"
)

// cellSize is the side of a grid cell, in metres. It is about a player's reach.
const cellSize = 2

// gridEntry is a prop's reach point. It has all that a search needs, so that a search reads memory
// in order.
type gridEntry struct {
	Point  geom.Vec3
	Weight float64
	Body   physics.BodyID
}

type cellKey [3]int32

func cellKeyOf(p geom.Vec3) cellKey {
	return cellKey{int32(math.Floor(p.X / cellSize)), int32(math.Floor(p.Y / cellSize)), int32(math.Floor(p.Z / cellSize))}
}

// gridSlot is where a body's entry is in the grid.
type gridSlot struct {
	cell cellKey
	at   int32 // one more than its index in the cell, or 0 if it has no entry
}

// gridCell has at least one entry. Empty cells are removed.
type gridCell struct {
	key     cellKey
	entries []gridEntry
}

// propGrid is a spatial hash of the props, so that a search costs the same however many are
// elsewhere. It has at most one entry for each body index, and the zero value is empty. The order
// of a cell's entries depends on its history, so no result may depend on that order.
type propGrid struct {
	cells []gridCell
	index map[cellKey]int         `rewind:"-"` // of each cell in cells
	slots rewind.Sparse[gridSlot] // by body index
}

// set adds an entry, or moves it.
func (g *propGrid) set(e gridEntry) {
	k := cellKeyOf(e.Point)
	p := g.slots.Use(e.Body.Index)
	if p.at != 0 && p.cell == k {
		g.cells[g.index[k]].entries[p.at-1] = e
		return
	}
	g.remove(e.Body)
	if g.index == nil {
		g.index = map[cellKey]int{}
	}
	if _, found := g.index[k]; !found {
		g.index[k] = len(g.cells)
		g.cells = append(g.cells, gridCell{key: k})
	}
	c := &g.cells[g.index[k]]
	c.entries = append(c.entries, e)
	*p = gridSlot{k, int32(len(c.entries))}
}

// remove removes the entry of a body's index, if there is one.
func (g *propGrid) remove(body physics.BodyID) {
	if int(body.Index) >= len(g.slots.Rows()) || g.slots.Rows()[body.Index].at == 0 {
		return
	}
	old := g.slots.Rows()[body.Index]
	at := g.index[old.cell]
	c := &g.cells[at]
	last := c.entries[len(c.entries)-1]
	c.entries[old.at-1] = last
	g.slots.Rows()[last.Body.Index] = old
	g.slots.Rows()[body.Index] = gridSlot{}
	c.entries = c.entries[:len(c.entries)-1]
	if len(c.entries) == 0 {
		*c = g.cells[len(g.cells)-1]
		g.index[c.key] = at
		g.cells = g.cells[:len(g.cells)-1]
		delete(g.index, old.cell)
	}
}

// rebuildIndex must be called after a rollback, which takes back the cells but not their index.
func (g *propGrid) rebuildIndex() {
	clear(g.index)
	for at := range g.cells {
		g.index[g.cells[at].key] = at
	}
}

// cellsInBox appends the entries of each cell that a box touches to dst. They are valid until the grid changes.
func (g *propGrid) cellsInBox(dst [][]gridEntry, centre, extent geom.Vec3) [][]gridEntry {
	low := cellKeyOf(centre.Sub(extent))
	high := cellKeyOf(centre.Add(extent))
	for x := low[0]; x <= high[0] && len(g.cells) > 0; x++ {
		for y := low[1]; y <= high[1]; y++ {
			for z := low[2]; z <= high[2]; z++ {
				if at, found := g.index[cellKey{x, y, z}]; found {
					dst = append(dst, g.cells[at].entries)
				}
			}
		}
	}
	return dst
}

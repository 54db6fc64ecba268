// Package grid finds points by their place, at a cost that does not depend on those elsewhere.
package grid

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/rewind"
	"github.com/heftsim/heft/physics"
)

// side is that of a cell, in metres: about a player's reach.
const side = 2

// Entry is a body's point. All that a search needs is here, so that it reads memory in order.
type Entry struct {
	Point  geom.Vec3
	Weight float64
	Body   physics.BodyID
}

type key [3]int32

func keyOf(p geom.Vec3) key {
	return key{int32(math.Floor(p.X / side)), int32(math.Floor(p.Y / side)), int32(math.Floor(p.Z / side))}
}

type place struct {
	cell key
	at   int32 // from 1
}

// cell has one entry at least.
type cell struct {
	key     key
	entries []Entry
}

// Grid has at most one entry for each body index. The zero value is empty. The
// order of a cell's entries depends on its history, so it must not reach a result.
type Grid struct {
	cells  []cell
	index  map[key]int          `rewind:"-"` // of each cell in cells
	places rewind.Sparse[place] // by body index
}

// Set adds an entry, or moves it.
func (g *Grid) Set(e Entry) {
	k := keyOf(e.Point)
	p := g.places.Use(e.Body.Index)
	if p.at != 0 && p.cell == k {
		g.cells[g.index[k]].entries[p.at-1] = e
		return
	}
	g.Remove(e.Body)
	if g.index == nil {
		g.index = map[key]int{}
	}
	if _, found := g.index[k]; !found {
		g.index[k] = len(g.cells)
		g.cells = append(g.cells, cell{key: k})
	}
	c := &g.cells[g.index[k]]
	c.entries = append(c.entries, e)
	*p = place{k, int32(len(c.entries))}
}

// Remove removes the entry of a body's index, if there is one.
func (g *Grid) Remove(body physics.BodyID) {
	if int(body.Index) >= len(g.places.Rows()) || g.places.Rows()[body.Index].at == 0 {
		return
	}
	old := g.places.Rows()[body.Index]
	at := g.index[old.cell]
	c := &g.cells[at]
	last := c.entries[len(c.entries)-1]
	c.entries[old.at-1], g.places.Rows()[last.Body.Index] = last, old
	g.places.Rows()[body.Index] = place{}
	c.entries = c.entries[:len(c.entries)-1]
	if len(c.entries) == 0 {
		*c = g.cells[len(g.cells)-1]
		g.index[c.key] = at
		g.cells = g.cells[:len(g.cells)-1]
		delete(g.index, old.cell)
	}
}

// Restored must be called after a rollback, which takes back the cells but not their index.
func (g *Grid) Restored() {
	clear(g.index)
	for at := range g.cells {
		g.index[g.cells[at].key] = at
	}
}

// Cells appends the entries of each cell that a box touches to dst. They are valid until the grid changes.
func (g *Grid) Cells(dst [][]Entry, centre, extent geom.Vec3) [][]Entry {
	low, high := keyOf(centre.Sub(extent)), keyOf(centre.Add(extent))
	for x := low[0]; x <= high[0] && len(g.cells) > 0; x++ {
		for y := low[1]; y <= high[1]; y++ {
			for z := low[2]; z <= high[2]; z++ {
				if at, found := g.index[key{x, y, z}]; found {
					dst = append(dst, g.cells[at].entries)
				}
			}
		}
	}
	return dst
}

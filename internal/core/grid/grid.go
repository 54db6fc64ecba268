// Package grid finds points by their place, at a cost that does not depend on those elsewhere.
package grid

import (
	"math"

	"github.com/heftsim/heft/geom"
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

// Grid has at most one entry for each body index. The zero value is empty. The
// order of a cell's entries depends on its history, so it must not reach a result.
type Grid struct {
	cells  map[key][]Entry
	places []place // by body index
}

// Set adds an entry, or moves it.
func (g *Grid) Set(e Entry) {
	for int(e.Body.Index) >= len(g.places) {
		g.places = append(g.places, place{})
	}
	cell := keyOf(e.Point)
	if old := g.places[e.Body.Index]; old.at != 0 && old.cell == cell {
		g.cells[cell][old.at-1] = e
		return
	}
	g.Remove(e.Body)
	if g.cells == nil {
		g.cells = map[key][]Entry{}
	}
	g.cells[cell] = append(g.cells[cell], e)
	g.places[e.Body.Index] = place{cell, int32(len(g.cells[cell]))}
}

// Remove removes the entry of a body's index, if there is one.
func (g *Grid) Remove(body physics.BodyID) {
	if int(body.Index) >= len(g.places) || g.places[body.Index].at == 0 {
		return
	}
	old := g.places[body.Index]
	entries := g.cells[old.cell]
	last := entries[len(entries)-1]
	entries[old.at-1], g.places[last.Body.Index] = last, old
	g.places[body.Index] = place{}
	if g.cells[old.cell] = entries[:len(entries)-1]; len(entries) == 1 {
		delete(g.cells, old.cell)
	}
}

// Cells appends the entries of each cell that a box touches to dst. They are valid until the grid changes.
func (g *Grid) Cells(dst [][]Entry, centre, extent geom.Vec3) [][]Entry {
	low, high := keyOf(centre.Sub(extent)), keyOf(centre.Add(extent))
	for x := low[0]; x <= high[0] && len(g.cells) > 0; x++ {
		for y := low[1]; y <= high[1]; y++ {
			for z := low[2]; z <= high[2]; z++ {
				if entries := g.cells[key{x, y, z}]; entries != nil {
					dst = append(dst, entries)
				}
			}
		}
	}
	return dst
}

package collide

import (
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
)

// An atlas finds a hull's support point in constant time. It cuts the sphere of
// directions into cells, and lists for each the few corners that can be farthest along
// a direction in it. The result is that of a search of all corners.
//
// The cells are those of an octahedral map. A direction with |X| + |Y| + |Z| = 1 has the
// coordinates p = X + Z and q = X − Z, which fill a square from −1 to 1. One square holds
// the directions that point up, and another those that point down.
type atlas struct {
	side  int // the number of cells along a square's side, a power of two
	cells []atlasCell
	more  [][4]uint8
}

// atlasCell lists corners in groups of four, filled up with repeats. Most have one group.
type atlasCell struct {
	first [4]uint8
	more  uint32 // where its other groups start in atlas.more, times 256, plus their number
}

// maxAtlasCorners is the number of corners that a byte can tell apart.
const maxAtlasCorners = 256

func newAtlas(corners []geom.Vec3) atlas {
	a := atlas{side: 4}
	for a.side*a.side < 2*len(corners) && a.side < 32 {
		a.side *= 2
	}
	all := make([]uint8, len(corners))
	for i := range all {
		all[i] = uint8(i)
	}
	b := atlasBuilder{corners: corners, side: a.side, cells: make([][]uint8, 2*a.side*a.side)}
	b.split(0, 0, 0, a.side, all)
	b.split(1, 0, 0, a.side, all)

	a.cells = make([]atlasCell, len(b.cells))
	for i, candidates := range b.cells {
		start := len(a.more)
		for some := range slices.Chunk(candidates, 4) {
			group := [4]uint8{some[0], some[0], some[0], some[0]}
			copy(group[:], some)
			a.more = append(a.more, group)
		}
		last := len(a.more) - 1
		a.cells[i] = atlasCell{first: a.more[last], more: uint32(start<<8 | (last - start))}
		a.more = a.more[:last]
	}
	return a
}

type atlasBuilder struct {
	corners []geom.Vec3
	side    int
	cells   [][]uint8 // the candidates of each cell
	lists   []uint8   // the memory of all lists of candidates
}

// split hands down the candidates of a square block of cells to its four quarters.
func (b *atlasBuilder) split(down, row, column, size int, candidates []uint8) {
	if size == 1 {
		b.cells[(down*b.side+row)*b.side+column] = candidates
		return
	}
	size /= 2
	for quarter := range 4 {
		top, left := row+quarter/2*size, column+quarter%2*size
		outline := [4]geom.Vec3{
			b.direction(down, top, left), b.direction(down, top+size, left),
			b.direction(down, top, left+size), b.direction(down, top+size, left+size),
		}
		b.split(down, top, left, size, b.prune(candidates, &outline))
	}
}

// direction returns the direction at which a row and a column of cells begin.
func (b *atlasBuilder) direction(down, row, column int) geom.Vec3 {
	p, q := 2*row-b.side, 2*column-b.side
	y := (b.side - max(p, -p, q, -q)) * (1 - 2*down)
	return geom.V(float64(p+q), float64(2*y), float64(p-q))
}

// prune returns the candidates that can be farthest within an outline of directions. A
// corner cannot be if one other corner beats it along all four, since each direction
// between them is a sum of those with positive weights.
func (b *atlasBuilder) prune(candidates []uint8, outline *[4]geom.Vec3) []uint8 {
	if len(candidates) <= 4 {
		return candidates
	}
	heightsOf := func(id uint8) [4]float64 {
		corner := b.corners[id]
		return [4]float64{corner.Dot(outline[0]), corner.Dot(outline[1]), corner.Dot(outline[2]), corner.Dot(outline[3])}
	}
	var winners [4][4]float64 // the heights of the corner that is farthest along each direction
	for n, id := range candidates {
		heights := heightsOf(id)
		for i := range winners {
			if n == 0 || heights[i] > winners[i][i] {
				winners[i] = heights
			}
		}
	}
	start := len(b.lists)
	for _, id := range candidates {
		h := heightsOf(id)
		beats := func(w [4]float64) bool { return w[0] > h[0] && w[1] > h[1] && w[2] > h[2] && w[3] > h[3] }
		if !slices.ContainsFunc(winners[:], beats) {
			b.lists = append(b.lists, id)
		}
	}
	return b.lists[start:]
}

// farthestCorner returns the corner that lies farthest along a direction in the hull's own axes.
func (h *Hull) farthestCorner(direction geom.Vec3) cornerID {
	a := &h.atlas
	norm := math.Abs(direction.X) + math.Abs(direction.Y) + math.Abs(direction.Z)
	if !(norm > 1e-200 && norm < 1e200) {
		return 0
	}
	half := geom.Mul(float64(a.side), 0.5)
	scale := geom.Mul(half, 1-1e-15) / norm // The square's far edges belong to its last cells.
	row := int(geom.Mul(direction.X+direction.Z, scale) + half)
	column := int(geom.Mul(direction.X-direction.Z, scale) + half)
	cell := &a.cells[(int(signBit(direction.Y))*a.side+row)*a.side+column]

	// Measured from the centre, the greatest height is positive, and the bits of positive
	// floats sort as they do. So whole numbers can be compared, which needs no branch.
	corners, base := h.corners, h.mass.Centre.Dot(direction)
	key := func(id uint8) int64 {
		return int64(math.Float64bits(corners[id].Dot(direction)-base))&^0xff | int64(id)
	}
	best := max(max(key(cell.first[0]), key(cell.first[1])), max(key(cell.first[2]), key(cell.first[3])))
	for i := range cell.more & 0xff {
		group := &a.more[cell.more>>8+i]
		best = max(best, max(key(group[0]), key(group[1])), max(key(group[2]), key(group[3])))
	}
	return cornerID(best & 0xff)
}

package solver

import (
	"math/bits"
	"slices"
)

// Kinds of contact. In an anchored one nothing can push A. Those are solved last,
// so that the floor has the last word.
const (
	free = iota
	anchored
)

// shades is the number of colours of each kind. A contact for which none is left
// takes shade number shades, whose contacts get a block each and are solved in turn.
const shades = 32

// graph colours contacts greedily, in the order in which they are added.
type graph struct {
	taken  [][2]uint32 // by body and kind: a bit for each shade
	links  []link
	counts [2][shades + 1]int32

	colours     []colour // the free ones first
	freeColours int
	all         colour
}

type link struct {
	manifold, a, b int32
	kind, shade    uint8
}

type colour struct {
	blocks []block
	kind   uint8
	serial bool
}

// Begin forgets the last step's contacts.
func (s *Solver) Begin() {
	s.taken = slices.Grow(s.taken[:0], len(s.Bodies))[:len(s.Bodies)]
	clear(s.taken)
	s.links, s.counts = s.links[:0], [2][shades + 1]int32{}
}

// Add puts a contact between two bodies into the step. b must be pushable.
func (g *graph) Add(manifold, a, b int32, pushableA bool) {
	l := link{manifold: manifold, a: a, b: b, kind: anchored}
	if pushableA {
		l.kind, l.shade = free, uint8(bits.TrailingZeros32(^(g.taken[a][free] | g.taken[b][free])))
		g.taken[a][free] |= 1 << l.shade
	} else {
		l.shade = uint8(bits.TrailingZeros32(^g.taken[b][anchored]))
	}
	g.taken[b][l.kind] |= 1 << l.shade
	g.counts[l.kind][l.shade]++
	g.links = append(g.links, l)
}

// arrange deals the contacts into blocks, colour after colour.
func (g *graph) arrange() {
	var next [2][shades + 1]int32 // in lanes from the first block
	total := int32(0)
	for kind := range g.counts {
		for shade, count := range &g.counts[kind] {
			next[kind][shade] = 8 * total
			total += blocksFor(count, shade)
		}
	}
	blocks := slices.Grow(g.all.blocks[:0], int(total))[:total]
	g.all.blocks, g.colours = blocks, g.colours[:0]

	for kind := range g.counts {
		g.freeColours = len(g.colours)
		for shade, count := range &g.counts[kind] {
			if count > 0 {
				own := blocks[next[kind][shade]/8:][:blocksFor(count, shade)]
				g.colours = append(g.colours, colour{own, uint8(kind), shade == shades})
			}
		}
	}
	for i := range blocks {
		b := &blocks[i]
		b.A, b.B, b.M = [8]int32{}, [8]int32{}, [8]int32{}
	}
	for _, l := range g.links {
		at := &next[l.kind][l.shade]
		b, lane := &blocks[*at>>3], *at&7
		b.A[lane], b.B[lane], b.M[lane], b.Used = l.a, l.b, l.manifold, lane+1
		if *at++; l.shade == shades {
			*at += 7
		}
	}
}

func blocksFor(contacts int32, shade int) int32 {
	if shade == shades {
		return contacts
	}
	return (contacts + 7) / 8
}

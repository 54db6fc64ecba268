package solver

import (
	"math/bits"
	"slices"
)

// Kind is a set of these bits. Contacts are solved kind by kind.
type Kind uint8

const (
	// Jointed contacts are on a body with joints. They get more sweeps, with the joints.
	Jointed Kind = 1 << iota
	// Anchored contacts cannot push A. They come last, so that the floor has the last word.
	Anchored

	kinds = 4
)

// shades is the number of colours of each kind. A contact for which none is left
// takes shade number shades, whose contacts get a block each and are solved in turn.
const shades = 32

// Within a colour, contacts go in order of the zone of rows that B is in. A goroutine's
// share of each colour then has much the same bodies, which stay in its cache.
const zones = 16

// graph colours contacts greedily, in the order in which they are added.
type graph struct {
	taken [][kinds]uint32 // by body and kind: a bit for each shade
	links []link

	// The rest is of the group that is being solved.
	counts      [kinds][shades + 1][zones]int32
	lastShade   [kinds]uint8
	dealt       []hand
	colours     []colour // those that are not anchored first
	freeColours int
	jointed     bool // some contact is
	blocks      []block
}

type link struct {
	manifold, a, b int32
	kind           Kind
	shade, zone    uint8
}

type colour struct {
	blocks []block
	first  int // of them, among all
	kind   Kind
	serial bool
}

// Begin forgets the last step's contacts.
func (s *Solver) Begin() {
	s.taken = slices.Grow(s.taken[:0], len(s.Bodies))[:len(s.Bodies)]
	clear(s.taken)
	s.links, s.grouper.jointed = s.links[:0], s.grouper.jointed[:0]
}

// Add puts a contact between two bodies into the step. b must be pushable.
func (g *graph) Add(manifold, a, b int32, kind Kind) {
	kind %= kinds
	taken := g.taken[b][kind]
	if kind&Anchored == 0 {
		taken |= g.taken[a][kind]
		g.taken[a][kind] |= ^taken & (taken + 1)
	}
	g.taken[b][kind] |= ^taken & (taken + 1) // its lowest clear bit
	g.links = append(g.links, link{})        // and filled in place, which is quicker than a copy
	l := &g.links[len(g.links)-1]
	l.manifold, l.a, l.b, l.kind, l.shade = manifold, a, b, kind, uint8(bits.TrailingZeros32(^taken))
}

// count gives a group's contacts their zones, and counts those of each colour and zone.
func (g *graph) count(group *group) {
	for kind, last := range g.lastShade {
		clear(g.counts[kind][:last+1])
	}
	g.lastShade = [kinds]uint8{}
	if len(group.links) == 0 {
		return
	}
	first, end := group.spans[0].from, group.spans[len(group.spans)-1].to
	scale := zones << 32 / uint64(end-first)
	for i := range group.links {
		l := &group.links[i]
		l.zone = uint8(uint64(l.b-first)*scale>>32) % zones
		g.counts[l.kind][l.shade][l.zone]++
		if l.shade > g.lastShade[l.kind] {
			g.lastShade[l.kind] = l.shade
		}
	}
}

// arrange deals a group's contacts into blocks, colour after colour.
func (g *graph) arrange(group *group) {
	g.count(group)
	var sizes [kinds][shades + 1]int32 // in blocks
	total := int32(0)
	for kind, last := range g.lastShade {
		for shade := range last + 1 {
			// Each count becomes the first lane of its zone.
			next := 8 * total
			for zone, count := range &g.counts[kind][shade] {
				g.counts[kind][shade][zone], next = next, next+count*lanesFor(shade)
			}
			sizes[kind][shade] = (next+7)/8 - total
			total += sizes[kind][shade]
		}
	}
	blocks := slices.Grow(g.blocks[:0], int(total))[:total]
	g.blocks, g.colours, g.jointed = blocks, g.colours[:0], false
	for kind, last := range g.lastShade {
		if Kind(kind) == Anchored {
			g.freeColours = len(g.colours)
		}
		for shade, size := range sizes[kind][:last+1] {
			if size > 0 {
				g.colours = append(g.colours, colour{blocks[:size], int(total) - len(blocks), Kind(kind), shade == shades})
				blocks, g.jointed = blocks[size:], g.jointed || Kind(kind)&Jointed != 0
			}
		}
	}
	g.deal(group.links)
}

func lanesFor(shade uint8) int32 {
	if shade == shades {
		return 8
	}
	return 1
}

// deal puts each link in its lane of a list, which is far smaller than the blocks.
func (g *graph) deal(links []link) {
	g.dealt = slices.Grow(g.dealt[:0], len(g.blocks))[:len(g.blocks)]
	clear(g.dealt)
	for _, l := range links {
		at := &g.counts[l.kind][l.shade][l.zone]
		hand, lane := &g.dealt[*at>>3], *at&7
		hand.A[lane], hand.B[lane], hand.M[lane] = l.a, l.b, l.manifold
		hand.Used++
		*at += lanesFor(l.shade)
	}
}

// hand is the contacts of one block.
type hand struct {
	A, B, M [8]int32
	Used    int32
}

// load gives some blocks of a colour their contacts.
func (g *graph) load(c *colour, from, to int) {
	for i := from; i < to; i++ {
		b, h := &c.blocks[i], &g.dealt[c.first+i]
		b.A, b.B, b.M, b.Used = h.A, h.B, h.M, h.Used
	}
}

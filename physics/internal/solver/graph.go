package solver

import (
	"iter"
	"math/bits"
	"slices"
)

// kind is that of a block, and so of the kernels that solve it. An iteration takes the kinds
// in this order. Contacts with what cannot yield come last, so that the floor has the last word.
type kind uint8

const (
	driveJoints kind = iota
	poweredJoints
	angularJoints
	pointJoints
	chainJoints
	dynamicContacts
	shiftingContacts
	kinematicContacts
	staticContacts
	kinds
)

func (k kind) isJoint() bool   { return k < dynamicContacts }
func (k kind) hasAngles() bool { return k < pointJoints }
func (k kind) anchored() bool  { return k >= kinematicContacts }

// link is an edge of the constraint graph: a contact or a joint between two bodies.
type link struct {
	index       int32 // of the manifold, or of the placed joint
	a, b        int32 // rows
	place       int32 // 8 × its block + its lane
	kind        kind
	colourIndex uint8
	bin         uint8
	form        form
	// impacts is true for a contact whose impacts are solved at their own moments.
	impacts bool
}

// coloursOfKind is the number of colours of each kind. A constraint for which none is left takes
// the colour after the last, whose blocks are solved in turn (see overflow.go).
const coloursOfKind = 32

// Within a colour, constraints are sorted into bins. For one goroutine a bin is a form, so that most
// blocks get a simple kernel. For several it is also the zone of rows that B is in: a goroutine's
// share of each colour then has much the same bodies, which stay in its cache.
const (
	binsInZone = int(rolling) // rolling resistance is not known until a block is loaded
	mostZones  = 8
)

// graph colours constraints greedily, in the order in which they are added, so that no two
// of a colour share a dynamic body. The order within a colour then cannot matter, which
// makes lanes and goroutines safe.
type graph struct {
	taken [][kinds]uint32 // by row and kind: a bit for each colour
	links []link

	// The rest is of the batch that is being solved.
	counts       [kinds][coloursOfKind + 1][mostZones * binsInZone]int32
	bins         int // how many are in use
	colourCounts [kinds]uint8
	colours      []colour
	freeColours  int         // how many of them are not anchored
	lanes        []blockRows // the joints' blocks, and then the contacts'
	jointBlocks  int32

	nextLink [][2]int32 // by link and side: 1 + the next link of that body
	listed   bool       // the bodies' lists of links have been made

	overflow overflow
}

// colour is a run of blocks.
type colour struct {
	first, count int32 // in lanes
	kind         kind
	serial       bool // its blocks may share bodies
}

// blockRows is the constraints of one block, which is far smaller than the block.
type blockRows struct {
	a, b, index [8]int32
	used        int32
	form        form
}

// add colours a link. dynamicA and dynamicB are its rows, or 0 for a body that impulses do not move.
func (g *graph) add(index, a, b, dynamicA, dynamicB int32, k kind) *link {
	k %= kinds
	taken := g.taken[dynamicA][k] | g.taken[dynamicB][k]
	free := ^taken & (taken + 1) // its lowest clear bit
	g.taken[dynamicA][k] |= free
	g.taken[dynamicB][k] |= free
	g.taken[0][k] = 0
	g.links = append(g.links, link{}) // and filled in place, which is quicker than a copy
	l := &g.links[len(g.links)-1]
	l.index = index
	l.a = a
	l.b = b
	l.kind, l.colourIndex = k, uint8(bits.TrailingZeros32(^taken))
	return l
}

// count gives a batch's links their bins, and counts those of each colour and bin.
func (g *graph) count(b *batch, zones int) {
	for k, count := range g.colourCounts {
		for colourIndex := range count {
			clear(g.counts[k][colourIndex][:g.bins])
		}
	}
	g.bins = zones * binsInZone
	g.colourCounts = [kinds]uint8{}
	first, end := b.spans[0].from, b.spans[len(b.spans)-1].to
	scale := uint64(zones) << 32 / uint64(end-first)
	for i := range b.links {
		l := &b.links[i]
		if l.kind == chainJoints {
			continue
		}
		zone := int(uint64(l.b-first)*scale>>32) & (zones - 1)
		l.bin = uint8(zone*binsInZone + int(l.form))
		g.counts[l.kind][l.colourIndex][l.bin]++
		if l.colourIndex >= g.colourCounts[l.kind] {
			g.colourCounts[l.kind] = l.colourIndex + 1
		}
	}
}

// arrange deals a batch's links into lanes, colour after colour.
func (s *Solver) arrange(b *batch, number int32) {
	g := &s.graph
	zones := 1
	if s.team.Size() > 1 {
		zones = mostZones
	}
	g.count(b, zones)
	g.colours, g.listed = g.colours[:0], false
	var total int32
	for k := range kinds {
		switch k {
		case chainJoints:
			total = s.arrangeChains(number, total)
		case dynamicContacts:
			g.jointBlocks = total
		case kinematicContacts:
			g.freeColours = len(g.colours)
		default:
		}
		for colourIndex := range g.colourCounts[k] {
			// Each count becomes the first lane of its bin.
			next := 8 * total
			for bin, count := range g.counts[k][colourIndex][:g.bins] {
				g.counts[k][colourIndex][bin] = next
				next += count
			}
			if colourIndex == coloursOfKind {
				next = 8 * s.packOverflow(b, k, total)
			}
			if count := (next+7)/8 - total; count > 0 {
				g.colours = append(g.colours, colour{total, count, k, colourIndex == coloursOfKind})
				total += count
			}
		}
	}

	g.lanes = slices.Grow(g.lanes[:0], int(total))[:total]
	clear(g.lanes)
	for i := range b.links {
		l := &b.links[i]
		if l.kind == chainJoints {
			p := &s.joints[l.index]
			l.place = s.chains[p.chain].place + 8*p.along
		} else if l.colourIndex != coloursOfKind {
			next := &g.counts[l.kind][l.colourIndex][l.bin]
			l.place = *next
			*next++
		}
		h, lane := &g.lanes[l.place>>3], l.place&7
		h.a[lane] = l.a
		h.b[lane] = l.b
		h.index[lane] = l.index
		h.used++
		h.form |= l.form
	}
}

// linksOf yields the links of a dynamic body in the batch that is being solved, in the order
// in which they were added.
func (s *Solver) linksOf(row int32) iter.Seq2[int32, *link] {
	return func(yield func(int32, *link) bool) {
		for at := s.members[row].firstLink - 1; at >= 0; {
			l := &s.batch.links[at]
			if !yield(at, l) {
				return
			}
			at = s.nextLink[at][l.side(row)] - 1
		}
	}
}

// listLinks makes the lists that linksOf follows. Most batches never need them.
func (s *Solver) listLinks() {
	if s.listed {
		return
	}
	links := s.batch.links
	s.listed, s.nextLink = true, slices.Grow(s.nextLink[:0], len(links))[:len(links)]
	for i := len(links) - 1; i >= 0; i-- {
		for side, row := range [2]int32{links[i].a, links[i].b} {
			if m := &s.members[row]; m.batch != 0 {
				s.nextLink[i][side] = m.firstLink
				m.firstLink = int32(i + 1)
			}
		}
	}
}

func (l *link) side(row int32) int {
	if l.a == row {
		return 0
	}
	return 1
}

func (l *link) other(row int32) int32 { return l.a ^ l.b ^ row }

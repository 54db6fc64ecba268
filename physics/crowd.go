package physics

import (
	"cmp"
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
	"github.com/heftsim/heft/physics/internal/tree"
)

// Bodies in one place make pairs by the square, so a world limits its pairs. Each pair is charged
// to the smaller of its two bodies, and never to a static one, so that a floor or a tray pays
// nothing for what lies on it. A part's first PairsPerPart are free, and the rest come out of
// a number that the whole world shares.
//
// Pairs are counted in a census, which an ordinary step never needs. If it finds too many, the
// bodies of the crowd are set aside: they have no bounds and so no contacts, and the dynamic
// ones stand still. Every so often they are put back, to see whether there is room for them now.
// All of this depends only on the bodies' bounds, which a snapshot keeps.

// Limits on pairs of parts whose padded bounds overlap. Past them, a step gives a [Crowded] event.
const (
	PairsPerPart        = 128     // that a moving part may always have with other parts, and again with triangles
	SharedPairs         = 40_000  // with other parts, that all parts together may have beyond their own
	SharedTrianglePairs = 250_000 // the same, with the triangles of meshes
)

const (
	// overlapsPerPair is how many overlaps that make no contact, as between bodies that ignore
	// each other, count as one pair. They take no memory, but finding them takes time.
	overlapsPerPair = 64
	// crowdRetrySteps is how often the bodies that are set aside are put back.
	crowdRetrySteps = 32
)

// Crowded appends the bodies that are set aside to dst, oldest first: see the event [Crowded].
func (w *World) Crowded(dst []BodyID) []BodyID {
	if w.broad.crowd.count == 0 {
		return dst
	}
	for _, b := range w.bodies.live() {
		if b.parts[0].setAside {
			dst = append(dst, b.id)
		}
	}
	return dst
}

// censusBudget returns how much a search for pairs may find without a census. One is due when
// the contacts outgrow those of a pile, again each time that they have grown by a quarter, and
// for a search that finds very much.
func (w *World) censusBudget() budget {
	const pile = 32 // pairs for each part, which is twice what a heap of boxes has
	due := SharedPairs + pile*w.broad.moving.count
	for due < w.contacts.count {
		due += due / 4
	}
	return budget{
		pairs:    min(due-w.contacts.count, SharedPairs),
		overlaps: SharedPairs*overlapsPerPair + 2*pile*len(w.broad.changed),
	}
}

// census counts the pairs that moving parts have, either with other parts or with triangles.
type census struct {
	*searcher
	broad       *broadPhase
	ofTriangles bool
	shared      int
}

// thinCrowds takes a census, and sets bodies aside until the world is within its limits.
func (w *World) thinCrowds() {
	var bodies []*body
	for _, b := range slices.Backward(w.bodies.live()) {
		if b.motion != Static && !b.parts[0].setAside {
			bodies = append(bodies, b)
		}
	}
	// In this order, each overlap is charged before the other body comes across it. So the
	// limits bound the census's own work too.
	slices.SortFunc(bodies, compareSizes)

	reported := false
	for _, c := range []census{{shared: SharedPairs}, {shared: SharedTrianglePairs, ofTriangles: true}} {
		c.searcher, c.broad = &w.workers[0].searcher, &w.broad
		// The first round spares what is merely dense, such as a deck of cards far from the crowd.
		for _, most := range []int{4 * PairsPerPart, PairsPerPart} {
			if c.fits(bodies) {
				break
			}
			for _, b := range bodies {
				p := c.crowdedPart(b, most)
				if p == nil {
					continue
				}
				if !reported && !p.retried {
					reported = true
					w.events = append(w.events, Event{Kind: Crowded, A: b.id, B: c.mostOverlapped(p)})
				}
				w.broad.setAside(b)
			}
		}
	}
}

// compareSizes puts first the body that is charged for a pair of moving bodies: the smaller, or else the newer.
func compareSizes(a, b *body) int {
	return cmp.Or(cmp.Compare(a.radius, b.radius), cmp.Compare(b.serial, a.serial))
}

func isCharged(p, other *part) bool {
	if other.body == p.body {
		return other.index < p.index
	}
	return other.motion == Static || compareSizes(p.body, other.body) < 0
}

// overlapsOf calls visit for each overlap that is charged to a part, until that returns false.
func (c *census) overlapsOf(p *part, visit func(other *part, isPair bool) bool) {
	trees := []*partTree{&c.broad.static, &c.broad.moving}
	if c.ofTriangles {
		trees = trees[:1]
	}
	for _, t := range trees {
		for item := range c.query.Items(&t.Tree, &p.bounds) {
			if other := t.parts[item]; p.bounds.Overlaps(&other.bounds) && isCharged(p, other) && !c.visitPart(p, other, visit) {
				return
			}
		}
	}
}

// visitPart is overlapsOf for one other part, or for its triangles. It returns false to stop.
func (c *census) visitPart(p, other *part, visit func(other *part, isPair bool) bool) bool {
	collides := needContact(p.body, other.body)
	if !c.ofTriangles {
		return visit(other, collides && other.mesh == nil && (other.Kind != collide.Plane || other.Sinks(&p.bounds)))
	}
	if collides && other.mesh != nil {
		c.triangles.StartInBox(other.mesh, &p.bounds)
		for _, found := c.triangles.NextInBox(); found; _, found = c.triangles.NextInBox() {
			if !visit(other, true) {
				return false
			}
		}
	}
	return true
}

// fits reports whether the bodies that are not set aside are within the limit.
func (c *census) fits(bodies []*body) bool {
	left := c.shared * overlapsPerPair
	for _, b := range bodies {
		for i := len(b.parts) - 1; i >= 0 && !b.parts[i].setAside; i-- {
			pairs, others := 0, 0
			c.overlapsOf(&b.parts[i], func(_ *part, isPair bool) bool {
				if isPair {
					pairs++
					left -= overlapsPerPair * int(tree.Bit(pairs > PairsPerPart))
				} else {
					others++
					left -= int(tree.Bit(others > PairsPerPart))
				}
				return left >= 0
			})
			if left < 0 {
				return false
			}
		}
	}
	return true
}

// crowdedPart returns a part of a body that is charged for over so many overlaps, or nil if it has
// none. Next to a body that is already set aside, a part may have only its own number.
func (c *census) crowdedPart(b *body, most int) *part {
	for i := len(b.parts) - 1; i >= 0 && !b.parts[i].setAside; i-- {
		p := &b.parts[i]
		left := most
		if c.touchesCrowd(p) {
			left = PairsPerPart
		}
		c.overlapsOf(p, func(*part, bool) bool {
			left--
			return left >= 0
		})
		if left < 0 {
			return p
		}
	}
	return nil
}

func (c *census) touchesCrowd(p *part) bool {
	crowd := &c.broad.crowd
	crowd.Update()
	for item := range c.query.Items(&crowd.Tree, &p.bounds) {
		if tight := crowd.parts[item].Bounds(); tight.Overlaps(&p.bounds) {
			return true
		}
	}
	return false
}

// mostOverlapped returns the body with which a part is charged for the most overlaps, or the newest of those.
func (c *census) mostOverlapped(p *part) BodyID {
	counts := map[*body]int{}
	most := p.body
	c.overlapsOf(p, func(other *part, _ bool) bool {
		b := other.body
		counts[b]++
		if cmp.Or(cmp.Compare(counts[b], counts[most]), cmp.Compare(b.serial, most.serial)) > 0 {
			most = b
		}
		return true
	})
	return most.id
}

// setAside takes away a body's bounds. It keeps the contacts that it has until the next step.
func (broad *broadPhase) setAside(b *body) {
	broad.remove(b)
	for i := range b.parts {
		p := &b.parts[i]
		p.bounds, p.lastBounds = tree.Nowhere(), tree.Nowhere()
		p.retried = false
		broad.insertPart(p)
	}
	b.boundsDue = math.Inf(1)
}

// reviewCrowd begins a step. It ends the contacts of the bodies that are set aside, and now and then puts those bodies back.
func (w *World) reviewCrowd() {
	if w.broad.crowd.count == 0 {
		return
	}
	for _, p := range w.broad.crowd.parts {
		if p == nil {
			continue
		}
		b := p.body
		if b.contacts != 0 {
			w.dropContacts(b)
		}
		if w.steps%crowdRetrySteps == 0 {
			w.broad.remove(b)
			w.enter(b)
			for i := range b.parts {
				b.parts[i].retried = true
			}
		}
	}
}

// holdCrowd comes before bodies are moved. It stops the dynamic ones that are set aside, which
// nothing would hold up, and lets queries follow the kinematic ones.
func (w *World) holdCrowd() {
	crowd := &w.broad.crowd
	if crowd.count == 0 {
		return
	}
	for _, p := range crowd.parts {
		if p == nil {
			continue
		}
		if b := p.body; b.motion == Dynamic {
			b.velocity, b.spin = geom.Vec3{}, geom.Vec3{}
			b.path, b.stride = collide.Path{}, 0
			b.endRotation = b.pose.Rotation
		} else if b.row != 0 {
			box := p.sweptBounds()
			crowd.Move(p.item, &box)
		}
	}
}

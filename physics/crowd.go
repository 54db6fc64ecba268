package physics

import (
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
		if b := p.body; b.shownMotion() == Dynamic {
			b.velocity, b.spin = geom.Vec3{}, geom.Vec3{}
			b.path, b.stepTravel = collide.Path{}, 0
			b.endRotation = b.pose.Rotation
		} else if b.row != 0 {
			box := p.sweptBounds()
			crowd.Move(p.item, &box)
		}
	}
}

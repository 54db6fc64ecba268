package physics

import (
	"cmp"

	"github.com/heftsim/heft/physics/internal/collide"
)

// census counts the pairs that moving parts have, either with other parts or with triangles.
type census struct {
	*searcher
	broad       *broadPhase
	ofTriangles bool
	shared      int
}

// compareSizes puts first the body that is charged for a pair of moving bodies: the smaller, or else the newer.
func compareSizes(a, b *body) int {
	return cmp.Or(cmp.Compare(a.radius, b.radius), cmp.Compare(b.serial, a.serial))
}

// isCharged reports whether an overlap counts against p. One between the parts of one body counts against neither.
func isCharged(p, other *part) bool {
	return other.body != p.body && (other.motion == Static || compareSizes(p.body, other.body) < 0)
}

// treesFor returns the trees in which a body's parts may have overlaps to count.
func (c *census) treesFor(b *body) []*partTree {
	// Searching round each part of a large compound can be slow, since it finds the compound's other parts too.
	if c.ofTriangles || len(b.parts) > PairsPerPart && !c.mayBeChargedForMoving(b) {
		return []*partTree{&c.broad.static}
	}
	return []*partTree{&c.broad.static, &c.broad.moving}
}

// mayBeChargedForMoving reports whether the box round a whole body overlaps a moving part that the body would be charged for.
func (c *census) mayBeChargedForMoving(b *body) bool {
	whole := b.parts[0].bounds
	for i := range b.parts {
		whole = whole.Union(b.parts[i].bounds)
	}
	moving := &c.broad.moving
	for item := range c.query.Items(&moving.Tree, &whole) {
		if isCharged(&b.parts[0], moving.parts[item]) {
			return true
		}
	}
	return false
}

// overlapsOf calls visit for each overlap in some trees that is charged to a part, until that returns false.
func (c *census) overlapsOf(p *part, trees []*partTree, visit func(other *part, isPair bool) bool) {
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
		if b.parts[0].setAside {
			continue
		}
		trees := c.treesFor(b)
		for i := range b.parts {
			pairs, others := 0, 0
			c.overlapsOf(&b.parts[i], trees, func(_ *part, isPair bool) bool {
				count, cost := &others, 1
				if isPair {
					count, cost = &pairs, overlapsPerPair
				}
				*count++
				if *count > PairsPerPart {
					left -= cost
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
	if b.parts[0].setAside {
		return nil
	}
	trees := c.treesFor(b)
	for i := len(b.parts) - 1; i >= 0; i-- {
		p := &b.parts[i]
		left := most
		if c.touchesCrowd(p) {
			left = PairsPerPart
		}
		c.overlapsOf(p, trees, func(*part, bool) bool {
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
	c.overlapsOf(p, c.treesFor(p.body), func(other *part, _ bool) bool {
		b := other.body
		counts[b]++
		if cmp.Or(cmp.Compare(counts[b], counts[most]), cmp.Compare(b.serial, most.serial)) > 0 {
			most = b
		}
		return true
	})
	return most.id
}

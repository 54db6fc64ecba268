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

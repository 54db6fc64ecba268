package physics

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
	"github.com/heftsim/heft/physics/internal/tree"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// Two parts have a contact exactly while their bounds overlap. So an overlap is new
// if and only if their last bounds had none, and no table of pairs is needed.

// part is a piece of a body in the world.
type part struct {
	offset   bool // local is not the identity
	outgrown bool // the tree has yet to hear of its bounds
	piece
	bounds    tree.Box // padded, and holding all of this step's path
	reach     float64  // of its core, from the body's centre
	thickness float64
	mesh      *collide.PlacedMesh
	body      *body
	index     int32 // in the body
	item      int32 // in the broad phase
	leaf      int32

	lastBounds tree.Box // when pairs were last looked for
}

type broadPhase struct {
	moving, static tree.Tree
	parts          []*part // by item
	free           []int32
}

func (p *broadPhase) treeOf(b *body) *tree.Tree {
	if b.motion == Static {
		return &p.static
	}
	return &p.moving
}

func (p *broadPhase) insert(b *body, margin float64) {
	for i := range b.parts {
		part := &b.parts[i]
		part.bounds, part.lastBounds = part.tightBounds(), tree.Nowhere()
		if b.motion != Static {
			part.bounds = part.bounds.Grown(margin + tuning.Padding)
		}
		p.insertPart(part)
	}
	b.boundsDue = math.Inf(-1)
}

func (p *broadPhase) insertPart(part *part) {
	if last := len(p.free) - 1; last >= 0 {
		part.item, p.free = p.free[last], p.free[:last]
	} else {
		part.item, p.parts = int32(len(p.parts)), append(p.parts, nil)
	}
	p.parts[part.item] = part
	part.leaf = p.treeOf(part.body).Insert(part.bounds, part.item)
}

func (p *broadPhase) remove(b *body) {
	for i := range b.parts {
		part := &b.parts[i]
		p.treeOf(b).Remove(part.leaf)
		p.parts[part.item], p.free = nil, append(p.free, part.item)
	}
}

func (p *part) tightBounds() tree.Box {
	switch p.Kind {
	case collide.Triangle:
		return p.mesh.Bounds()
	case collide.Plane:
		const far = 100 * MaxDistance
		return tree.Around(geom.Vec3{}, geom.V(far, far, far))
	default:
		return p.Bounds()
	}
}

// along returns all that a part's tight bounds can cover on a path.
func (p *part) along(tight *tree.Box, path *collide.Path, turn float64) tree.Box {
	return tight.Swept(path.Move).Swept(path.Bend).Grown(geom.Mul(min(turn, 2), p.reach))
}

// boundPlan gives new bounds to the parts that the plan would take out of theirs, or
// whose bounds have become far too wide. It reports whether there were any.
func (b *body) boundPlan(margin float64) (changed bool) {
	slack, turn := math.Inf(1), b.plan.Turn.Len()
	for i := range b.parts {
		p := &b.parts[i]
		tight := p.Bounds().Grown(margin)
		need := p.along(&tight, &b.plan, turn)
		roomy := need.Grown(geom.Mul(4, tuning.Padding+b.ahead-b.travel))
		if p.bounds.Slack(&need) < 0 || roomy.Slack(&p.bounds) < 0 {
			p.bounds = need.Grown(tuning.Padding).Swept(b.plan.Move.Scale(tuning.StepsAhead).ClampLen(2 * b.radius))
			p.outgrown, changed = true, true
		}
		slack = min(slack, p.bounds.Slack(&tight))
	}
	b.boundsDue = b.travel + slack
	return changed
}

// boundPath widens the bounds that the body's true path leaves, and reports whether
// there were any. It never narrows one, so no contact ends in the middle of a step.
func (b *body) boundPath() (changed bool) {
	turn := b.path.Turn.Len()
	for i := range b.parts {
		p := &b.parts[i]
		tight := p.Bounds()
		if need := p.along(&tight, &b.path, turn); p.bounds.Slack(&need) < 0 {
			p.bounds = p.bounds.Union(need)
			p.outgrown, changed = true, true
		}
	}
	return changed
}

// findPairs tells the trees of new bounds, and makes a contact for each new overlap.
func (w *World) findPairs() {
	broad := &w.broad
	for i := range w.workers {
		k := &w.workers[i]
		for _, b := range k.outgrown {
			for j := range b.parts {
				if p := &b.parts[j]; p.outgrown {
					broad.moving.Move(p.leaf, p.bounds)
					p.outgrown = false
				}
			}
		}
		k.outgrown = k.outgrown[:0]
	}
	if !broad.moving.Moved() && !broad.static.Moved() {
		w.admitContacts()
		return
	}
	broad.moving.Refit()
	w.team.Run(w.team.Size(), 1, w.jobs.pair)
	for i := range w.workers {
		k := &w.workers[i]
		for _, pair := range k.pairs {
			w.addContact(pair.a, pair.b, pair.triangle)
		}
		k.pairs = k.pairs[:0]
	}

	settle := func(item int32) { broad.parts[item].lastBounds = broad.parts[item].bounds }
	broad.moving.Settle(settle)
	broad.static.Settle(settle)
	w.admitContacts()
}

// pair is what a new contact is made of.
type pair struct {
	a, b     *part
	triangle int32
}

// searchPairs does some of the team's shares of the search.
func (w *World) searchPairs(worker, from, to int) {
	broad, k := &w.broad, &w.workers[worker]
	meet := func(a, b int32) { k.meet(broad.parts[a], broad.parts[b]) }
	broad.moving.Pairs(from, to, w.team.Size(), meet)
	if from == 0 {
		broad.static.PairsWith(&broad.moving, meet)
	}
}

// meet handles two parts whose bounds overlap. If one is static, it is a.
func (k *worker) meet(a, b *part) {
	met := a.lastBounds.Overlaps(&b.lastBounds)
	if met && a.Kind < collide.Triangle || !needContact(a.body, b.body) {
		return
	}
	switch a.Kind {
	case collide.Plane:
		if a.Sinks(&b.bounds) && (!met || !a.Sinks(&b.lastBounds)) {
			k.pairs = append(k.pairs, pair{a, b, 0})
		}
	case collide.Triangle:
		now, last := a.mesh.LocalBox(&b.bounds), a.mesh.LocalBox(&b.lastBounds)
		a.mesh.Tree.Query(&now, func(triangle int32) {
			if !met || !a.mesh.Reaches(triangle, &last) {
				k.pairs = append(k.pairs, pair{a, b, triangle})
			}
		})
	default:
		if first, second := a.body, b.body; first.motion < second.motion || first.motion == second.motion && first.serial > second.serial {
			a, b = b, a
		}
		k.pairs = append(k.pairs, pair{a, b, 0})
	}
}

func needContact(a, b *body) bool {
	if a.sensor || b.sensor {
		// A sensor reports whatever is neither static nor a sensor.
		return (!a.sensor && a.motion != Static || !b.sensor && b.motion != Static) && mayMeet(a, b)
	}
	return (a.motion == Dynamic || b.motion == Dynamic) && mayMeet(a, b)
}

// near reports whether a contact's parts still have the overlap that made it.
func (c *contact) near() bool {
	a, b := c.partA, c.partB
	switch {
	case !a.bounds.Overlaps(&b.bounds):
		return false
	case a.Kind == collide.Plane:
		return a.Sinks(&b.bounds)
	case a.Kind == collide.Triangle:
		local := a.mesh.LocalBox(&b.bounds)
		return a.mesh.Reaches(c.triangle, &local)
	default:
		return true
	}
}

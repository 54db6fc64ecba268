package physics

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
	"github.com/heftsim/heft/physics/internal/tree"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// The broad phase keeps a padded box round each part. Two parts have a contact exactly while
// their bounds overlap. So an overlap is new if and only if their last bounds had none, and no
// table of pairs is needed.

// part is a piece of a body in the world.
type part struct {
	// A search for pairs reads these.
	bounds     tree.Box // padded, and holding all of this step's path; nowhere while it is set aside
	lastBounds tree.Box // when pairs were last looked for
	body       *body
	changedAt  int32 // its place among the broad phase's changed parts, from 1; 0 if it is not there
	item       int32 // in its tree

	// A query reads these.
	tag
	piece

	mesh     *collide.PlacedMesh
	index    int32 // in the body
	offset   bool  // local is not the identity
	outgrown bool  // the tree has yet to hear of its bounds
	setAside bool  // it is in the crowd's tree
	retried  bool  // it was set aside until this step, and has not been searched since
}

// tag is a copy of what a query needs of a part's body, which saves it two misses of the cache.
// It stays true because a body leaves the broad phase for any change to these.
type tag struct {
	id     BodyID
	serial uint64
	layer  uint8
	motion Motion
	sensor bool
}

// partTree is a tree whose items are parts.
type partTree struct {
	tree.Dynamic
	parts []*part // by item; nil where an item is free
	count int
}

func (t *partTree) add(p *part, box tree.Box) {
	p.item = t.Insert(box)
	if int(p.item) == len(t.parts) {
		t.parts = append(t.parts, nil)
	}
	t.parts[p.item] = p
	t.count++
}

func (t *partTree) remove(p *part) {
	t.Remove(p.item)
	t.parts[p.item] = nil
	t.count--
}

type broadPhase struct {
	moving, static partTree
	crowd          partTree // the parts that are set aside, which only queries find
	changed        []*part  // those whose bounds differ from their last, in no order that may be relied on
	budget         budget   // of each goroutine, in the search under way
}

func (broad *broadPhase) treeOf(p *part) *partTree {
	switch {
	case p.setAside:
		return &broad.crowd
	case p.motion == Static:
		return &broad.static
	default:
		return &broad.moving
	}
}

func (broad *broadPhase) insert(b *body, margin float64) {
	for i := range b.parts {
		p := &b.parts[i]
		p.bounds, p.lastBounds = p.tightBounds(), tree.Nowhere()
		if b.motion != Static {
			p.bounds = p.bounds.Grown(p.margin(margin) + b.padding())
		}
		broad.insertPart(p)
	}
	b.boundsDue = math.Inf(-1)
}

// insertPart adds a part that has its bounds and its last bounds.
func (broad *broadPhase) insertPart(p *part) {
	b := p.body
	p.tag = tag{id: b.id, serial: b.serial, layer: b.layer, motion: b.motion, sensor: b.sensor}
	p.setAside = p.bounds.IsNowhere() && b.motion != Static
	if p.setAside {
		broad.crowd.add(p, p.Bounds().Grown(collide.Slack))
		return
	}
	broad.treeOf(p).add(p, p.bounds)
	broad.noteChange(p)
}

func (broad *broadPhase) noteChange(p *part) {
	if p.changedAt == 0 && p.bounds != p.lastBounds {
		broad.changed = append(broad.changed, p)
		p.changedAt = int32(len(broad.changed))
	}
}

func (broad *broadPhase) remove(b *body) {
	for i := range b.parts {
		p := &b.parts[i]
		broad.treeOf(p).remove(p)
		if p.changedAt != 0 {
			last := len(broad.changed) - 1
			moved := broad.changed[last]
			broad.changed[p.changedAt-1], moved.changedAt = moved, p.changedAt
			broad.changed[last], broad.changed = nil, broad.changed[:last]
			p.changedAt = 0
		}
	}
}

// margin returns the gap within which a part at rest can get a manifold, given the world's. A thin part needs less.
func (p *part) margin(most float64) float64 { return most - max(0, tuning.Margin-p.thickness) }

// padding is the room that a body has to move in before it needs new bounds. A small body has
// less, or each grain in a heap would be paired with hundreds of others.
func (b *body) padding() float64 { return min(tuning.Padding, geom.Mul(b.radius, 0.25)) }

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

// sweptBounds returns all that a part covers on its body's true path.
func (p *part) sweptBounds() tree.Box {
	tight := p.Bounds()
	return p.along(&tight, &p.body.path, p.body.path.Turn.Len())
}

// boundPlan gives new bounds to the parts that the plan would take out of theirs, or
// whose bounds have become far too wide. It reports whether there were any.
func (b *body) boundPlan(margin float64) (changed bool) {
	slack, turn, padding := math.Inf(1), b.plan.Turn.Len(), b.padding()
	for i := range b.parts {
		p := &b.parts[i]
		if p.setAside {
			continue
		}
		tight := p.Bounds().Grown(p.margin(margin))
		need := p.along(&tight, &b.plan, turn)
		roomy := need.Grown(geom.Mul(4, padding+b.ahead-b.travel))
		if p.bounds.Slack(&need) < 0 || roomy.Slack(&p.bounds) < 0 {
			p.bounds = need.Grown(padding).Swept(b.plan.Move.Scale(tuning.StepsAhead).ClampLen(2 * b.radius))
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
	for i := range b.parts {
		p := &b.parts[i]
		if need := p.sweptBounds(); !p.setAside && p.bounds.Slack(&need) < 0 {
			p.bounds = p.bounds.Union(need)
			p.outgrown, changed = true, true
		}
	}
	return changed
}

// moveOutgrown tells the moving tree of the new bounds that the workers have given to parts.
func (w *World) moveOutgrown() {
	for i := range w.workers {
		k := &w.workers[i]
		for _, b := range k.outgrown {
			for j := range b.parts {
				if p := &b.parts[j]; p.outgrown {
					p.outgrown = false
					w.broad.moving.Move(p.item, &p.bounds)
					w.broad.noteChange(p)
				}
			}
		}
		k.outgrown = k.outgrown[:0]
	}
}

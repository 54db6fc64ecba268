package physics

import (
	"math"

	"github.com/heftsim/heft/internal/rewind"
	"github.com/heftsim/heft/physics/internal/collide"
	"github.com/heftsim/heft/physics/internal/tree"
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

func (t *partTree) copyFrom(source *partTree) {
	t.CopyFrom(&source.Dynamic)
	rewind.Copy(&t.parts, source.parts)
	t.count = source.count
}

type broadPhase struct {
	moving, static partTree
	crowd          partTree // the parts that are set aside, which only queries find
	changed        []*part  // those whose bounds differ from their last, in no order that may be relied on
	budget         budget   // of each goroutine, in the search under way
	statics        statics  // follows the changes to static bodies, for rollback
}

// movingParts returns the number of parts that are not static.
func (broad *broadPhase) movingParts() int { return broad.moving.count + broad.crowd.count }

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
	broad.statics.noteEdit(b)
	p.tag = tag{id: b.id, serial: b.serial, layer: b.layer, motion: b.shownMotion(), sensor: b.sensor}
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
	broad.statics.noteEdit(b)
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

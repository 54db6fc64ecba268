package physics

import (
	"iter"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
	"github.com/heftsim/heft/physics/internal/solver"
)

// A group is a set of bodies that continuous collision moves as one for the rest of a step, without
// turning. Its members are not swept against each other.

// unite puts two bodies in one group, along with those that they are grouped with.
func unite(a, b *leg) {
	for _, l := range [2]*leg{a, b} {
		if l.group == 0 {
			l.group = l.body.row
			l.next = l
		}
	}
	if a.group != b.group {
		for l := range b.members() {
			l.group = a.group
		}
		a.next, b.next = b.next, a.next
	}
}

// members yields the bodies of a group, or the one that is in none.
func (l *leg) members() iter.Seq[*leg] {
	return func(yield func(*leg) bool) {
		alone := l.group == 0
		for member := l; yield(member) && !alone && member.next != l; {
			member = member.next
		}
	}
}

func (l *leg) mostChanges() (most int32) {
	for member := range l.members() {
		most = max(most, member.changes)
	}
	return most
}

// commonPath returns the path of a group's centre of mass, and its mass.
func (l *leg) commonPath() (path collide.Path, mass float64) {
	for member := range l.members() {
		mass += member.body.mass
		path.Move = path.Move.AddScaled(member.path.Move, member.body.mass)
		path.Bend = path.Bend.AddScaled(member.path.Bend, member.body.mass)
	}
	return collide.Path{Move: path.Move.Scale(1 / mass), Bend: path.Bend.Scale(1 / mass)}, mass
}

// moveAsOne gives all members of a group the path of its centre of mass.
func (w *World) moveAsOne(group *leg, time float64) {
	common, _ := group.commonPath()
	for l := range group.members() {
		w.reroute(l, collide.Path{Move: common.Move.Add(l.drift), Bend: common.Bend}, time)
	}
}

// halt stops a group at a time. From then on its members give way each by itself.
func (w *World) halt(group *leg, time float64) {
	for l := range group.members() {
		l.restraint = halted
		l.group = 0
		w.redirect(l, collide.Path{Move: l.drift}, time)
	}
}

// groupJointed makes a body and all that is jointed to it move as one, since a joint would open if
// one of them went its own way. If any is jointed to something fixed they halt instead.
func (w *World) groupJointed(first *leg, time float64) {
	if first.group != 0 || first.restraint > unrestrained || !first.body.articulated() {
		return
	}
	start := len(w.walk.bodies)
	anchored := w.walkJoints(first, time)
	members := w.walk.bodies[start:]
	sortByAge(members)
	var momentum geom.Vec3
	mass := 0.0
	for _, b := range members {
		l := w.legOf(b)
		unite(first, l)
		momentum = momentum.AddScaled(l.drift, b.mass)
		mass += b.mass
	}
	// The drifts must move neither the centre of mass nor a body that is held in place.
	excess := momentum.Scale(1 / mass)
	if anchored != nil {
		excess = anchored.drift
	}
	for l := range first.members() {
		l.drift = l.drift.Sub(excess)
	}
	if anchored != nil {
		w.halt(first, time)
	} else {
		w.moveAsOne(first, time)
	}
}

// walkJoints adds a body and all that is jointed to it to the walk, and returns one that is jointed to
// something fixed, if any is. A drive is no such tie, since it is soft.
//
// Paths are chords of arcs, so in the middle of a step the joints of bodies that turn stand open. Each
// body is given the drift that closes the joint by which the walk reached it.
func (w *World) walkJoints(first *leg, time float64) (anchored *leg) {
	next := len(w.walk.bodies)
	for w.walk.add(first.body); next < len(w.walk.bodies); next++ {
		near := w.legOf(w.walk.bodies[next])
		for _, l := range near.body.joints {
			switch other := l.other(near.body); {
			case l.Kind == solver.Drive:
			case !other.pushable():
				anchored = near
			case !w.walk.has(other):
				w.walk.add(other)
				opening := w.openingAt(l, time)
				if other == l.b {
					opening = opening.Neg()
				}
				w.legOf(other).drift = near.drift.AddScaled(opening, 1/max(1-time, 0.1))
			}
		}
	}
	return anchored
}

// openingAt returns the way from a joint's anchor on A to that on B, if they belong at one place.
func (w *World) openingAt(l *joint, time float64) geom.Vec3 {
	if l.Kind == solver.Slider || l.Kind == solver.Distance || l.Kind == solver.Fixed && l.Hertz > 0 {
		return geom.Vec3{}
	}
	return w.legOf(l.b).poseAt(time).Apply(l.FrameB.Position).Sub(w.legOf(l.a).poseAt(time).Apply(l.FrameA.Position))
}

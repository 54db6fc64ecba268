package solver

import (
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// A manifold follows its gaps to first order in the bodies' turns, and its arms stand still. That
// fails for a top or a wobbling coin, which turn by radians in a step. So whenever a watched body
// has turned far enough, its contacts are measured again where the bodies are then.
//
// That happens between a substep's move and its velocity pass, where joints find their new Jacobians.
// When the step ends, each manifold gets back the points that it began with, each with the force and the gap of the nearest new one.

// Measurer makes a manifold anew in the middle of a step, for where the solver's Bodies are now.
// pushed says that the contact has given an impulse in this step. It reports false if it leaves the manifold as it was.
type Measurer func(index int32, m *Manifold, pushed bool) bool

// remeasurer has what that needs for the batch that is being solved.
type remeasurer struct {
	watched   []watched
	due       []int32 // the links to measure in this substep
	saved     []bool  // by link, whether it is among the originals; empty until one is
	originals []original
	block     [1]contactBlock // scratch
}

type watched struct {
	row    int32
	most   float64   // rad that it may turn before they are measured again
	turned geom.Vec3 // since the step began, when its contacts were last measured
}

// original is a manifold as the step began.
type original struct {
	index int32
	Manifold
}

// Watch has a body's contacts measured again each time that it has turned by so many radians. Its batch must be Rotating.
func (s *Solver) Watch(row int32, turn float64) { s.members[row].watchedTurn = float32(turn) }

func (s *Solver) listWatched() {
	r := &s.remeasurer
	r.watched, r.saved = r.watched[:0], r.saved[:0]
	for _, rows := range s.batch.spans {
		for row := rows.from; row < rows.to; row++ {
			if turn := s.members[row].watchedTurn; turn > 0 {
				r.watched = append(r.watched, watched{row: row, most: float64(turn)})
			}
		}
	}
}

// remeasure follows a substep's move. It goes in the order of the links, since that of the rows must not reach a result.
func (s *Solver) remeasure() {
	r := &s.remeasurer
	r.due = r.due[:0]
	for i := range r.watched {
		w := &r.watched[i]
		turned := s.Bodies[w.row].Moved.Angular()
		if !(turned.Sub(w.turned).LenSq() > w.most*w.most) {
			continue
		}
		w.turned = turned
		s.listLinks()
		for at, l := range s.linksOf(w.row) {
			if !l.kind.isJoint() {
				r.due = append(r.due, at)
			}
		}
	}
	if len(r.due) > 0 && len(r.saved) == 0 {
		r.saved = append(r.saved, make([]bool, len(s.batch.links))...)
	}
	slices.Sort(r.due)
	for _, at := range slices.Compact(r.due) {
		l := &s.batch.links[at]
		if !r.saved[at] {
			r.saved[at] = true
			r.originals = append(r.originals, original{l.index, s.Manifolds[l.index]})
		}
		s.remeasureContact(l)
	}
}

func (s *Solver) remeasureContact(l *link) {
	m := &s.Manifolds[l.index]
	b, at := s.contactBlockOf(l), l.place&7
	old, expected := *m, s.leastGap(l)
	if !s.Measure(l.index, m, b.Pushed[at]+b.Impulse[at] > 0) {
		return
	}

	s.liftOut(l, expected)

	// The kernels add to the gaps and the shifts how far the bodies have moved since the step began.
	var paths [4]gapPath
	for i, path := range s.gapPaths(l, &paths) {
		m.Gap[i] -= float32(path.gap - float64(m.Gap[i]))
	}
	loaded := &s.remeasurer.block[0]
	loaded.M[0], loaded.Used = l.index, 1
	s.kernels.loadContacts(&s.timing.free, s.remeasurer.block[:], s.Bodies, s.Manifolds)

	b.takeGeometry(at, loaded)
	moved := s.Bodies[l.b].Moved.Linear().Sub(s.Bodies[l.a].Moved.Linear())
	for i := range b.StartShift {
		b.StartShift[i][at] = -float32(moved.Dot(vecAt(b.Axes[3+3*i:], at)))
	}
	for _, impulses := range [2]*[contactImpulses]lane{&b.First, &b.Half} {
		var normal [4]float32
		for i := range normal {
			normal[i] = impulses[i][at]
		}
		for i, impulse := range m.inherit(&old, normal) {
			impulses[i][at] = impulse
		}
		for i := rollImpulse; i < contactImpulses && !m.resembles(&old); i++ {
			impulses[i][at] = 0
		}
	}
}

// leastGap returns a contact's, as its manifold follows it.
func (s *Solver) leastGap(l *link) float64 {
	var paths [4]gapPath
	least := Unused
	for _, path := range s.gapPaths(l, &paths) {
		least = min(least, path.gap)
	}
	return least
}

// liftOut moves a loose body out of something that cannot yield, by as much of a new manifold's
// overlap as the old one did not expect. A wobbling rim brings new points down all the time, and
// a soft contact would let it sink in.
func (s *Solver) liftOut(l *link, expected float64) {
	m := &s.Manifolds[l.index]
	depth := float32(min(expected, 0)) - min(m.Gap[0], m.Gap[1], m.Gap[2], m.Gap[3])
	if !(depth > 0) || !l.kind.anchored() || s.members[l.b].jointCount > 0 {
		return
	}
	s.Bodies[l.b].Moved.add(m.Normal.Wide().Scale(float64(depth)), geom.Vec3{})
	s.contactBlockOf(l).markPushed(l.place)
	for i := range m.points() {
		m.Gap[i] += depth
	}
}

// takeGeometry copies that of another block's first lane into a lane.
func (b *contactBlock) takeGeometry(at int32, from *contactBlock) {
	take := func(to, from []lane) {
		for i := range to {
			to[i][at&7] = from[i][0]
		}
	}
	take(b.Axes[:], from.Axes[:])
	take(b.ArmA[:], from.ArmA[:])
	take(b.ArmB[:], from.ArmB[:])
	take(b.Lever1[:], from.Lever1[:])
	take(b.Lever2[:], from.Lever2[:])
	take(b.StartGap[:], from.StartGap[:])
	take(b.TwistFriction[:], from.TwistFriction[:])
}

// resembles reports whether the forces of an older manifold of the same contact mean anything in this one.
func (m *Manifold) resembles(old *Manifold) bool {
	return m.points() > 0 && old.points() > 0 && m.Normal.Wide().Dot(old.Normal.Wide()) > SameNormalCosine
}

// inherit hands the force or impulse at each point of an older manifold to the nearest point of this one.
func (m *Manifold) inherit(old *Manifold, forces [4]float32) (inherited [4]float32) {
	if !m.resembles(old) {
		return inherited
	}
	for i := range old.points() {
		inherited[m.heirOf(old, i)] += forces[i]
	}
	return inherited
}

// heirOf returns the point that is nearest to one of an older manifold.
func (m *Manifold) heirOf(old *Manifold, point int) int {
	tangent := m.Tangent.Wide()
	offset := old.ArmB.Wide().Add(old.Offset(point)).Sub(m.ArmB.Wide())
	return m.NearestPoint(m.points(), float32(offset.Dot(m.Normal.Wide().Cross(tangent))), float32(-offset.Dot(tangent)))
}

// restoreManifolds follows the finishing stage.
func (s *Solver) restoreManifolds() {
	r := &s.remeasurer
	for i := range r.originals {
		first := &r.originals[i]
		last := &s.Manifolds[first.index]
		first.NormalForce = first.inherit(last, last.NormalForce)
		first.FrictionForce = [5]float32{}
		if first.resembles(last) {
			first.FrictionForce = last.FrictionForce
		}
		for point := range first.points() {
			first.Gap[point] = max(first.Gap[point], tuning.Slop)
		}
		for point := range last.points() {
			gap := &first.Gap[first.heirOf(last, point)]
			*gap = min(*gap, last.Gap[point])
		}
		first.Impulse, first.Pushed = last.Impulse, last.Pushed
		first.LeastGap = last.LeastGap
		*last = first.Manifold
	}
	r.originals = r.originals[:0]
}

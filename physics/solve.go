package physics

import (
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/cache"
	"github.com/heftsim/heft/physics/internal/solver"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// findIslands brings the islands up to date with this step's contacts and joints, and counts
// what each awake island has.
func (w *World) findIslands() {
	w.listActiveJoints()
	w.listProxies()
	w.reviewMounts()
	w.passPinned()
	w.pruneContacts()
	for l := range w.eachActiveJoint {
		if l.a != nil {
			w.islands.merge(l.a, l.b)
		}
	}
	w.steerGuides()
	w.driveProxies()
	w.activateIslands()
	w.fuse()

	s := &w.islands
	for at := range w.contacts.notes {
		n := &w.contacts.notes[at]
		a := s.at(n.b)
		a.contacts++
		if n.kinematic || n.striking {
			w.noteRareContact(a, n, w.contacts.solved[at])
		}
	}
	for l := range w.eachActiveJoint {
		a := w.islandOfJoint(l)
		a.driven = a.driven || l.a.movesKinematically() || l.b.movesKinematically()
		if l.Kind == solver.Drive {
			a.holds++
		} else {
			a.joints++
			if l.Chainable() {
				a.chainable++
			}
			a.noteTension(l)
		}
	}
}

// listActiveJoints lists the joints that have a dynamic body awake, oldest first. While most of them
// sleep it starts from the awake bodies, so that the sleeping ones cost nothing.
func (w *World) listActiveJoints() {
	const jointsPerBody = 8 // From here on, sorting the few is cheaper than reading all.
	w.activeJoints = w.activeJoints[:0]
	joints := w.joints.live()
	if len(joints) <= jointsPerBody*len(w.awake) {
		for i, l := range joints {
			w.fetchAhead(joints, i)
			if l.a.pushable() || l.b.pushable() {
				w.activeJoints = append(w.activeJoints, l)
			}
		}
		return
	}
	for _, b := range w.awake {
		if b.hasJoints && b.pushable() {
			w.activeJoints = append(w.activeJoints, b.joints...)
		}
	}
	ages := w.joints.ages
	slices.SortFunc(w.activeJoints, func(l, m *joint) int { return int(ages[l.id.Index] - ages[m.id.Index]) })
	w.activeJoints = slices.Compact(w.activeJoints)
}

// eachActiveJoint yields the active joints in order.
func (w *World) eachActiveJoint(yield func(*joint) bool) {
	for i, l := range w.activeJoints {
		w.fetchAhead(w.activeJoints, i)
		if !yield(l) {
			return
		}
	}
}

// fetchAhead asks for the joint that a loop over a list will need a few turns after this one.
func (w *World) fetchAhead(joints []*joint, at int) {
	if w.large && at+8 < len(joints) {
		cache.Fetch(joints[at+8])
	}
}

func (w *World) noteRareContact(a *activeIsland, n *note, index int32) {
	a.driven = a.driven || n.kinematic
	a.striking = a.striking || n.striking
	if c := &w.contacts.all[index]; n.striking && (c.b.articulated() || c.a.motion == Dynamic && c.a.articulated()) {
		a.noteBlow(c, w.solver.Manifolds[index].Normal.Wide())
	}
}

func (w *World) islandOfJoint(l *joint) *activeIsland {
	if l.b.pushable() {
		return w.islands.at(l.b.row)
	}
	return w.islands.at(l.a.row)
}

// solve takes the islands that have constraints through the step, and notes what came of each contact and joint.
func (w *World) solve() {
	w.solver.Impacts = w.solver.Impacts[:0]
	w.effects = slices.Grow(w.effects[:0], len(w.awake)+1)[:len(w.awake)+1]
	clear(w.effects)
	for i := range w.islands.active {
		if a := &w.islands.active[i]; a.constraints() > 0 {
			a.pending = true
			w.chooseMethod(a)
		}
	}
	fused := len(w.fusions.all) > 0
	if fused {
		w.shiftArms()
	}
	for attempt := 1; ; attempt++ {
		w.solvePending()
		if len(w.activeJoints) == 0 && !fused || !w.rejectCoarse(attempt) {
			break
		}
	}
	w.unfuse()
	w.reviewContacts()
	w.reviewImpacts()
	w.reviewJoints()
}

// solvePending gives the solver the islands that have yet to be solved.
func (w *World) solvePending() {
	s := w.solver
	s.Begin(len(w.awake) + 1)
	s.Reserve(len(w.contacts.solved), len(w.activeJoints))
	w.checkpoint.clear()
	for i := range w.islands.active {
		a := &w.islands.active[i]
		a.checked = a.checked && a.pending
		if a.pending {
			a.number = s.AddIsland(a.method, int(a.constraints()))
		}
	}
	for row, at := range w.islands.ofRow {
		if at >= 0 && w.islands.active[at].pending {
			w.addBodyToSolver(int32(row), &w.islands.active[at])
		}
	}
	for at, i := range w.contacts.solved {
		n := &w.contacts.notes[at]
		rowA, rowB := w.fusions.solverRow(n.a), w.fusions.solverRow(n.b)
		if a := w.islands.at(n.b); a.pending && rowA != rowB {
			if a.warmStartShare < 1 {
				s.Manifolds[i].ScaleForces(a.warmStartShare)
			}
			if a.method.Direct && !n.shifts {
				s.Manifolds[i].ShiftsA, s.Manifolds[i].ShiftsB = 0, 0 // A direct pass measures every contact as if it could shift.
			}
			s.AddContact(i, rowA, rowB, n.points, n.shifts, n.bouncy || a.impacts)
			if a.checked {
				save(&w.checkpoint.manifolds, a, &s.Manifolds[i])
			}
		}
	}
	for l := range w.eachActiveJoint {
		if a := w.islandOfJoint(l); a.pending {
			w.addJointToSolver(l, a)
		}
	}
	s.Solve()
	for i := range w.islands.active {
		if a := &w.islands.active[i]; a.pending {
			a.warmStartShare = 1
			past := &w.islands.all[a.id].history
			past.substeps, past.direct = 0, false
			if a.lively || a.driven {
				past.substeps, past.direct = a.method.Substeps, a.method.Direct
			}
		}
	}
}

func (w *World) addBodyToSolver(row int32, a *activeIsland) {
	if f := w.fusions.at(row); f != nil {
		w.addMemberToSolver(w.awake[row-1], f, a)
		return
	}
	w.solver.AddBody(row, a.number)
	if !a.method.Rotating {
		return
	}
	if w.large && int(row)+4 < len(w.awake) {
		cache.Fetch(w.awake[row+4])
	}
	b := w.awake[row-1]
	jointed := b.hasJoints || b.proxied
	if b.anisotropic || jointed {
		w.solver.SetRotor(row, b.principalAxes(b.pose.Rotation), gripped(b.moments, b.gripMoment()))
		w.effects[row] |= rotated
	}
	if b.reach > 0 && (a.small || b.spin.LenSq() > tuning.FrozenSpin*tuning.FrozenSpin) {
		turn := min(tuning.RemeasureTurn, tuning.FrozenSpin*w.dt)
		if b.hasRim() {
			turn = min(turn, tuning.FrozenWobble/2*w.dt/float64(a.method.Substeps)) // That is every substep, if it wobbles.
		}
		w.solver.Watch(row, turn)
	}
	if jointed {
		w.effects[row] |= pushed
	}
	if a.checked {
		w.checkpoint.addBody(b, &w.solver.Bodies[row], a)
	}
}

func (w *World) addJointToSolver(l *joint, a *activeIsland) {
	var rowA int32
	if l.a != nil {
		rowA = w.fusions.solverRow(l.a.row)
	}
	rowB := w.fusions.solverRow(l.b.row)
	if rowA == rowB {
		return // Its bodies are welded together.
	}
	if a.warmStartShare < 1 {
		l.ScaleForces(a.warmStartShare)
	}
	save(&w.checkpoint.joints, a, &l.JointState)
	var centreA, centreB geom.Pose
	l.findCentres(&centreA, &centreB)
	w.fusions.shiftFrame(l.a, &l.FrameA, &centreA)
	w.fusions.shiftFrame(l.b, &l.FrameB, &centreB)
	w.solver.AddJoint(&l.Joint, rowA, rowB, &centreA, &centreB, a.constraints() == 1 || l.isSteered())
}

func (w *World) reviewJoints() {
	for l := range w.eachActiveJoint {
		if !l.Finite() {
			l.forget()
		}
	}
	w.keepDrives()
	clear(w.activeJoints)
}

// containOverflows tells the host of the bodies that were stopped because the solver's
// numbers overflowed. Their constraints start afresh.
func (w *World) containOverflows() {
	w.walk.begin()
	for i := range w.workers {
		k := &w.workers[i]
		for _, b := range k.overflowed {
			w.walk.add(b)
		}
		k.overflowed = k.overflowed[:0]
	}
	sortByAge(w.walk.bodies)
	for _, b := range w.walk.bodies {
		w.events = append(w.events, Event{Kind: Overflow, A: b.id, Time: w.dt})
		for i, c := range w.contactsOf(b) {
			c.forget(&w.solver.Manifolds[i])
		}
		for _, l := range b.joints {
			l.forget()
		}
	}
}

// forget drops a contact's manifold, and has the next step measure it anew.
func (c *contact) forget(m *solver.Manifold) {
	c.points = 0
	c.pushing = false
	c.expires = math.Inf(-1)
	m.LeastGap, m.Impulse = 0, 0
}

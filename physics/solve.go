package physics

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/joint"
	"github.com/heftsim/heft/physics/internal/solver"
)

// solve finds the impulses of contacts and joints, and notes what came of them.
func (w *World) solve() {
	w.gatherContacts()
	if len(w.awake) == 0 {
		return
	}
	w.gatherJoints()
	w.solver.Solve(&w.jointSet)
	w.jointSet.End()
	w.reviewContacts()
	w.leadJoints()
	w.bounce()
}

func (w *World) gatherJoints() {
	w.jointSet.Begin()
	for _, l := range w.joints.live() {
		if l.a.pushable() || l.b.pushable() {
			a, b := l.centres()
			w.jointSet.Add(&l.Joint, w.jointBody(l.a, a), w.jointBody(l.b, b))
		}
	}
}

// jointBody returns a body's index among those of the joints.
func (w *World) jointBody(b *body, centre geom.Pose) int32 {
	if b == nil || b.row == 0 {
		return w.jointSet.AddBody(joint.Body{Pose: centre})
	}
	if b.jointed == 0 {
		added := joint.Body{Row: b.row, Pose: centre, Principal: b.principal, Leaning: b.leaning}
		added.Shared = len(b.joints) > 1 && b.motion == Dynamic
		if b.lumpy && b.motion == Dynamic {
			added.Moments = b.moments.Scale(b.heaviness())
		}
		b.jointed = 1 + w.jointSet.AddBody(added)
	}
	return b.jointed - 1
}

// leadJoints finds the leads of jointed bodies, which must agree with each other: half
// of the last substep's change, less whatever the joints forbid.
func (w *World) leadJoints() {
	each := func(do func(*body, *solver.Body)) {
		for i := range w.jointSet.Bodies {
			if row := w.jointSet.Bodies[i].Row; row > 0 && w.awake[row-1].motion == Dynamic {
				do(w.awake[row-1], &w.solver.Bodies[row])
			}
		}
	}
	each(func(b *body, row *solver.Body) {
		before := row.Velocity
		w.findLeads(b, row)
		row.Velocity.Add(b.lead, b.spinLead)
		row.Start = before
		w.effects[b.row] |= pushed
	})
	w.jointSet.Steady()
	each(func(b *body, row *solver.Body) {
		b.lead, b.spinLead = row.Velocity.Linear().Sub(row.Start.Linear()), row.Velocity.Angular().Sub(row.Start.Angular())
		row.Velocity = row.Start
	})
	w.walk.begin()
	each(func(b *body, _ *solver.Body) {
		if !w.walk.has(b) {
			w.boundSharedLead(b)
		}
	})
}

// boundSharedLead holds the centre of mass of bodies that are joined only to each other
// to the lead of a single body. Any more would be momentum from nowhere.
func (w *World) boundSharedLead(first *body) {
	start := len(w.walk.bodies)
	w.walk.add(first)
	if anchored := w.walk.addJoined(start); anchored {
		return
	}
	group, mass := w.walk.bodies[start:], 0.0
	sortByAge(group)
	var momentum, force geom.Vec3
	for _, b := range group {
		mass, momentum, force = mass+b.mass, momentum.AddScaled(b.lead, b.mass), force.AddScaled(b.acceleration, b.mass)
	}
	excess := momentum.Sub(momentum.ClampLen(force.Len() * w.solver.Substep))
	for _, b := range group {
		b.lead = b.lead.AddScaled(excess, -1/mass)
	}
}

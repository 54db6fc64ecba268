package physics

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/cache"
	"github.com/heftsim/heft/physics/internal/joint"
	"github.com/heftsim/heft/physics/internal/solver"
	"github.com/heftsim/heft/physics/internal/tuning"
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
	w.bounce()
	w.leadJoints()
}

func (w *World) gatherJoints() {
	w.jointSet.Begin()
	moves := func(b *body) bool { return b != nil && b.row > 0 && b.motion == Dynamic }
	for _, l := range w.joints.live {
		if moves(l.a) || moves(l.b) {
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
		added := joint.Body{Row: b.row, Pose: centre, Principal: b.principal}
		if b.lumpy && b.motion == Dynamic {
			added.Moments = b.moments.Scale(1 + b.ballast/b.mass)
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
		b.pushed, row.Start = true, before
	})
	w.jointSet.Steady()
	each(func(b *body, row *solver.Body) {
		b.lead, b.spinLead = row.Velocity.Linear().Sub(row.Start.Linear()), row.Velocity.Angular().Sub(row.Start.Angular())
		row.Velocity = row.Start
	})
}

// gatherContacts hands the manifolds to the solver, and sweeps the active list of
// contacts that have ended or gone to sleep.
func (w *World) gatherContacts() {
	set := &w.contacts
	w.solver.Begin()
	kept, solved := set.active[:0], set.solved[:0]
	for n, i := range set.active {
		if w.large && n%cache.Batch == 0 {
			cache.FetchRows(set.all, set.active, n)
		}
		c := &set.all[i]
		a, b := c.a, c.b
		if (a.rebounded || b.rebounded) && !c.gone && !c.near() {
			w.drop(i)
		}
		if c.gone || a.row|b.row == 0 && !c.young {
			if c.listed = false; c.gone {
				set.free = append(set.free, i)
			}
			continue
		}
		c.young, kept = false, append(kept, i)
		if c.points > 0 {
			w.solver.Add(i, a.row, b.row, a.motion == Dynamic)
			solved = append(solved, i)
		} else if c.touching && !c.sensing {
			w.setTouching(i, false)
		}
	}
	set.active, set.solved = kept, solved
}

func (w *World) reviewContacts() {
	sunk := false
	for n, i := range w.contacts.solved {
		if w.large && n%cache.Batch == 0 {
			cache.FetchRows(w.contacts.all, w.contacts.solved, n)
			cache.FetchRows(w.solver.Manifolds, w.contacts.solved, n)
		}
		c, m := &w.contacts.all[i], &w.solver.Manifolds[i]
		if math.IsNaN(float64(m.Least)) {
			// Absurd masses or forces overflowed. The bodies stop, and the contact starts afresh.
			c.points, c.pushing, c.expires, c.a.pushed, c.b.pushed = 0, false, math.Inf(-1), true, true
			continue
		}
		c.pushing, c.sunk = m.Pushed+m.Total > 0, m.Least < -c.allowed
		sunk = sunk || c.sunk
		if c.pushing {
			c.pushed, c.a.pushed, c.b.pushed = true, true, true
			if m.Push[0]+m.Push[1]+m.Push[2]+m.Push[3] > 0 {
				c.a.pressed, c.b.pressed = true, true
			}
			if c.lopsided || c.a.ballasted || c.b.ballasted {
				w.noteSqueeze(c, m)
			}
			if c.striking {
				w.strike(i)
			}
		}
		if touching := c.pushing || m.Least < tuning.Touch || c.touching && m.Least < tuning.Graze; touching != c.touching {
			w.setTouching(i, touching)
		}
	}
	w.workers[0].sawFast = sunk
}

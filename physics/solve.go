package physics

import (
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
}

// gatherContacts hands the manifolds to the solver, and sweeps the active list of
// contacts that have ended or gone to sleep.
func (w *World) gatherContacts() {
	set := &w.contacts
	w.solver.Begin()
	kept, solved := set.active[:0], set.solved[:0]
	for _, i := range set.active {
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
	for _, i := range w.contacts.solved {
		c, m := &w.contacts.all[i], &w.solver.Manifolds[i]
		c.pushing, c.sunk = m.Pushed+m.Total > 0, m.Least < -c.allowed
		sunk = sunk || c.sunk
		if c.pushing {
			c.a.pushed, c.b.pushed = true, true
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

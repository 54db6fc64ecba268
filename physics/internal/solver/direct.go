package solver

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// A direct pass asks of each row what the kernels ask of it, but without softness, and of
// all the rows of an island at once. Drives stay with their kernel, since they are soft.

const (
	// directRigidity is the stiffness of rigid rows; see setRigidity.
	directRigidity = 3e3
	// directMemory is the share of its last impulse that a rigid row starts from. Under 1,
	// rows that contradict each other cannot wind their impulses up without end.
	directMemory = 0.9
)

// directPass is one pass over one island.
type directPass struct {
	*Solver
	*system
	stage   stage
	substep int
}

// accumulator is where a row's impulse is kept in its block.
type accumulator struct {
	first, half *float32
	sign        float32
}

func (s *Solver) solveDirectly(p stage, substep int) {
	for i := range s.colours {
		if c := &s.colours[i]; c.kind == driveJoints {
			s.sweepColour(p, c)
		} else if p == velocityPass && !c.kind.isJoint() {
			s.sweepColour(measuring, c)
		}
	}
	s.listLinks()
	links := s.batch.links
	s.system.solved = append(s.system.solved[:0], make([]bool, len(links))...)
	for i := range links {
		if l := &links[i]; !s.system.solved[i] && l.kind != driveJoints {
			s.beginSystem()
			s.include(l.a, MaxDirectBodies)
			s.include(l.b, MaxDirectBodies)
			s.gatherSystem(MaxDirectBodies, func(at int32) bool { return links[at].kind != driveJoints })
			directPass{s, &s.system, p, substep}.solve()
		}
	}
	s.endSystem()
}

func (d directPass) solve() {
	d.setRigidity(directRigidity)
	d.accumulators = d.accumulators[:0]
	for _, at := range d.includedLinks {
		d.solved[at] = true
		l := &d.batch.links[at]
		d.frame.velocityA.set(&d.Bodies[l.a].Velocity)
		d.frame.velocityB.set(&d.Bodies[l.b].Velocity)
		f := d.frameOf(l)
		if l.kind.isJoint() {
			d.addJoint(f, l)
		} else {
			d.addContact(f, l)
		}
	}
	converged := d.Problem.Solve(d.iterationBudget())
	for i, row := range d.includedBodies {
		d.Bodies[row].Velocity.add(d.Change(i))
	}

	// Every impulse goes on as the kicks gave it, and then the rows' changes are added. Those of
	// a solve that has not converged are forgotten. In a jammed pile they are vast and do not quite
	// cancel, so that the next pass would throw the bodies about in taking them back.
	for _, at := range d.includedLinks {
		first, half := d.impulsesOf(&d.batch.links[at])
		lane := d.batch.links[at].place & 7
		for i := range half {
			switch {
			case !converged:
				first[i][lane], half[i][lane] = 0, 0
			case d.stage == positionPass:
				first[i][lane] = half[i][lane]
			default:
				half[i][lane] = (first[i][lane] + half[i][lane]) / 2
			}
		}
	}
	for i, a := range d.accumulators {
		change := float32(a.sign * float32(d.Rows[i].Impulse-d.Rows[i].Given))
		switch {
		case a.first == nil || !converged:
		case d.stage == positionPass:
			*a.first += change
		default:
			*a.half += float32(change / 2)
		}
	}
	d.tallyContacts(converged)
}

// iterationBudget shares an island's budget among the passes of a step.
func (d directPass) iterationBudget() int {
	each := tuning.DirectWork * d.timing.substep / float64(2*len(d.includedBodies)+len(d.includedLinks))
	return int(geom.Clamp(each, tuning.LeastIterations, tuning.MostIterations))
}

func (s *Solver) impulsesOf(l *link) (first, half []lane) {
	if l.kind.isJoint() {
		b := s.jointBlockOf(l)
		_, count := l.kind.usage()
		return b.First[:count], b.Half[:count]
	}
	b := s.contactBlockOf(l)
	return b.First[:], b.Half[:]
}

func (d directPass) tallyContacts(converged bool) {
	for _, at := range d.includedLinks {
		l := &d.batch.links[at]
		if l.kind.isJoint() {
			continue
		}
		b, lane := d.contactBlockOf(l), l.place&7
		for i := range 4 {
			if d.stage == positionPass {
				b.Pushed[lane] += b.First[i][lane]
			} else {
				b.Half[i][lane] = max(b.Half[i][lane], 0) // rounding can leave it just under
				b.Impulse[lane] += b.Half[i][lane] + b.Half[i][lane]
			}
		}
		if !converged {
			b.Pushed[lane] += math.SmallestNonzeroFloat32 // its bodies have left their plans
		}
	}
}

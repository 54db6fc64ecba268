package solver

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// A direct pass solves all the rows of an island at once, rigidly. It differs from the kernels'
// passes in two ways, which both keep a light body between heavy ones from being thrown about.
//
// It starts from the velocities that the forces alone would give. A warm start's impulses
// cancel on such a body only to single precision, and what is left would drown its true motion.
//
// Its rows have no bias, so the velocity pass has nothing to take back, and each pass only
// takes away the motion that the constraints forbid. Their errors are undone by moving the
// bodies (correction.go).
//
// Drives are soft, so their kernel finds their impulses, which the pass takes as given.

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
	curvature   float64 // m/s or rad/s: the part of the row's speed that is its curvature
}

func (s *Solver) solveDirectly(p stage, substep int) {
	for i := range s.colours {
		if c := &s.colours[i]; c.kind == driveJoints {
			s.runColour(p, c)
		} else if p == velocityPass && !c.kind.isJoint() {
			s.runColour(measuring, c)
		}
	}
	s.listLinks()
	links := s.batch.links
	s.system.solved = append(s.system.solved[:0], make([]bool, len(links))...)
	for i := range links {
		if l := &links[i]; !s.system.solved[i] {
			s.beginSystem()
			s.include(l.a, MaxDirectBodies)
			s.include(l.b, MaxDirectBodies)
			s.gatherSystem(MaxDirectBodies, func(int32) bool { return true })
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
		d.frame.velocityA = d.Bodies[l.a].freeVelocity()
		d.frame.velocityB = d.Bodies[l.b].freeVelocity()
		switch f := d.frameOf(l); {
		case l.kind == driveJoints:
			d.addDrive(f, l)
		case l.kind.isJoint():
			d.addJoint(f, l)
		default:
			d.addContact(f, l)
		}
	}
	converged := d.solveWithinBudget()
	if d.stage == positionPass && d.dropUnsoundCurvature() {
		converged = d.solveWithinBudget()
	}
	for i, row := range d.includedBodies {
		b := &d.Bodies[row]
		free := b.freeVelocity()
		linear, angular := d.Change(i)
		b.Velocity.Set(free.linear.Add(linear), free.angular.Add(angular))
	}
	d.keepImpulses(converged)
	d.tallyContacts(converged)
	if d.stage == positionPass {
		correction{d}.solve()
	}
}

// freeVelocity returns what the last kick would have made of the body's velocity without a warm start.
func (b *Body) freeVelocity() motion { return b.Start.wide().addScaled(b.Kick.wide(), 1) }

// dropUnsoundCurvature takes the curvature out of the rows, and reports that it did, if it was
// not the small term that it is taken for. It is right only while the bodies turn about as they
// did before the pass. In a jam they cannot, and levers would magnify it without bound.
func (d directPass) dropUnsoundCurvature() bool {
	work, kinetic := 0.0, 0.0
	for i, a := range d.accumulators {
		work -= geom.Mul(d.Rows[i].Impulse, a.curvature)
	}
	for i, row := range d.includedBodies {
		free := d.Bodies[row].freeVelocity()
		kinetic += d.KineticEnergy(i, free.linear, free.angular)
	}
	if work <= geom.Mul(mostCurvatureWork, kinetic) {
		return false
	}
	for i, a := range d.accumulators {
		d.Rows[i].Base += geom.Mul(d.Rows[i].Stiffness, a.curvature)
	}
	return true
}

// mostCurvatureWork is the share of the kinetic energy that goes with a turn of 0.2 rad in a substep.
const mostCurvatureWork = 0.02

// keepImpulses stores the position pass's impulses as First, and the mean of both passes' as Half.
// Those of a solve that has not converged are forgotten, since in a jammed pile they are vast.
func (d directPass) keepImpulses(converged bool) {
	for _, at := range d.includedLinks {
		l := &d.batch.links[at]
		if l.kind == driveJoints {
			continue
		}
		first, half := d.impulsesOf(l)
		lane := l.place & 7
		for i := range half {
			if d.stage == positionPass {
				first[i][lane] = 0
			} else {
				half[i][lane] = first[i][lane] / 2
			}
		}
	}
	for i, a := range d.accumulators {
		impulse := float32(a.sign * float32(d.Rows[i].Impulse))
		switch {
		case a.first == nil || !converged:
		case d.stage == positionPass:
			*a.first += impulse
		default:
			*a.half += float32(impulse / 2)
		}
	}
}

// solveWithinBudget solves the system, and reports whether it converged. Each solve adds its
// share of the step's iterations to the island's budget, and what it leaves goes to the later ones.
func (d directPass) solveWithinBudget() bool {
	share := tuning.DirectWork * d.timing.substep / float64(2*len(d.includedBodies)+len(d.includedLinks))
	budget := &d.islandOf(d.includedBodies[0]).iterations
	*budget += int32(geom.Clamp(share, tuning.LeastIterations, tuning.MostIterations))
	converged := d.Problem.Solve(min(int(*budget), tuning.MostIterations))
	*budget -= int32(d.Iterations)
	return converged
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
				b.Impulse[lane] += b.Half[i][lane] + b.Half[i][lane]
			}
		}
		if !converged {
			b.markPushed(lane)
		}
	}
}

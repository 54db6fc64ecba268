// Package solver moves bodies through a step under their contacts and joints.
//
// Both are edges of one constraint graph. Each island of it is given a [Method], and its
// step is cut into substeps of length h. A substep is velocity Verlet with constraints:
//
//  1. kick: each body gets half a substep of its forces, and half of the last substep's
//     impulses as a warm start;
//  2. impacts: those that fall in this substep are solved at their own moments (impact.go);
//  3. position pass: one Gauss-Seidel iteration chooses velocities that keep gaps from closing
//     past zero and joints together, with a soft bias against the errors that there are;
//  4. move: x += h·v, and rotors turn;
//  5. kick again;
//  6. velocity pass: a rigid iteration, which also takes back the speed that the bias gave.
//
// Substeps with a soft pass and a relaxing pass are Erin Catto's soft step. Splitting the kick
// makes the velocities at the end of a step the true ones, so that falling is exact and a
// pendulum keeps its energy.
//
// The passes run on eight constraints at a time in single precision. Their arithmetic is
// in gen/, which compiles it to assembly and to Go. For an island on which single
// iterations would converge too slowly, package newton solves both passes instead (direct.go).
// The contacts of a body that turns fast are measured again between steps 4 and 5 (remeasure.go).
package solver

//go:generate go run ./gen

import (
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/team"
)

// Solver holds a step's bodies and constraints. Index 0 of Bodies and Manifolds is for the
// spare lanes of blocks. Nothing else reads it, so an overflow cannot spread by way of it.
type Solver struct {
	Bodies    []Body
	Manifolds []Manifold
	Up        geom.Vec3 // against gravity, of length 1; or zero
	// Solve appends to Impacts those that it solves at their own moments.
	Impacts []Impact
	Measure Measurer

	ground       int32 // the row that stands for all that does not move; nothing writes it
	islands      []island
	members      []member
	rotors       []rotor
	joints       []placedJoint
	chains       []chain
	path         []int32 // scratch
	anyKinematic bool    // a constraint is on a kinematic body that moves
	anyImpacts   bool

	graph
	batches     []batch
	open        []int32 // the batches that can take more islands
	spans       []span
	sortedLinks []link

	// These are of the batch that is being solved.
	batch        *batch
	timing       timing
	kinematic    []int32 // rows
	rotorBlocks  []rotorBlock
	jointLanes   []jointBlock
	contactLanes []contactBlock
	system       system
	impactFinder impactFinder
	remeasurer   remeasurer

	stageRunner
}

// New returns a solver for steps of so many seconds. Impacts slower than bounceSpeed do not bounce.
func New(step, bounceSpeed float64, portable bool, workers *team.Team) *Solver {
	s := &Solver{Bodies: make([]Body, 1), Manifolds: make([]Manifold, 1)}
	s.timing.step = step
	s.impactFinder.bounceSpeed = bounceSpeed
	s.bind(portable, workers)
	return s
}

// Grow makes room for so many bodies, and keeps those that there are.
func (s *Solver) Grow(bodies int) {
	s.Bodies = slices.Grow(s.Bodies, bodies+1-len(s.Bodies))[:bodies] // Begin adds one for the ground.
}

// Begin starts a graph on the first so many of Bodies. Each body must have its Velocity, Kick and Mass, and a
// kinematic one its velocity in Start too. Islands and their bodies are added first, and
// then the constraints, where the row 0 stands for a body that does not move.
func (s *Solver) Begin(bodies int) {
	s.Bodies = s.Bodies[:bodies]
	s.ground = int32(len(s.Bodies))
	s.Bodies[0], s.Manifolds[0] = Body{}, Manifold{}
	s.Bodies = append(s.Bodies, Body{Turn: [4]float32{3: 1}})

	rows := len(s.Bodies)
	s.members = slices.Grow(s.members[:0], rows)[:rows]
	s.taken = slices.Grow(s.taken[:0], rows)[:rows]
	clear(s.members)
	clear(s.taken)
	s.links = s.links[:0]
	s.joints = s.joints[:0]
	s.rotors = append(s.rotors[:0], rotor{})
	s.islands = s.islands[:0]
	s.batches = s.batches[:0]
	s.open = s.open[:0]
	s.anyKinematic, s.anyImpacts = false, false
}

// Reserve makes room at once for so many contacts and joints, which is far cheaper than growing into it.
func (s *Solver) Reserve(contacts, joints int) {
	s.links = slices.Grow(s.links, contacts+joints)
	s.joints = slices.Grow(s.joints, joints)
	s.rotors = slices.Grow(s.rotors, min(2*joints, len(s.Bodies)))
}

// AddContact adds a manifold of so many points between two bodies, of which b is dynamic. With shifts,
// its ShiftsA and ShiftsB are heeded. With impacts, its impacts are solved at their own moments.
func (s *Solver) AddContact(manifold, a, b int32, points uint8, shifts, impacts bool) {
	var l *link
	switch {
	case a == 0:
		l = s.add(manifold, s.ground, b, 0, b, staticContacts)
	case s.members[a].batch == 0:
		l = s.add(manifold, a, b, 0, b, kinematicContacts)
		s.anyKinematic = true
	case shifts:
		l = s.add(manifold, a, b, a, b, shiftingContacts)
	default:
		l = s.add(manifold, a, b, a, b, dynamicContacts)
	}
	l.impacts, l.form = impacts, formOfPoints[points]
	s.anyImpacts = s.anyImpacts || impacts
}

// AddJoint adds a joint between two bodies, of which one at least is dynamic, with their
// centres of mass at these poses. Their batch must be Rotating, and they must be rotors.
// lone says that the joint is the only constraint on them.
func (s *Solver) AddJoint(j *Joint, a, b int32, centreA, centreB *geom.Pose, lone bool) {
	index := int32(len(s.joints))
	s.joints = slices.Grow(s.joints, 1)[:index+1]
	p := &s.joints[index]
	p.Joint = j
	p.rows = [2]int32{a, b}
	p.kind = j.blockKind()
	p.searched = false
	batch := int32(0)
	for side, row := range p.rows {
		switch m := &s.members[row]; {
		case row == 0:
			p.rows[side] = s.ground
		case m.batch == 0:
			s.anyKinematic = true
		case p.kind == driveJoints:
			batch = m.batch
		default:
			batch = m.batch
			m.jointCount++
			m.jointSum += index
		}
	}
	inverseA := s.Bodies[p.rows[0]].Mass[0]
	p.shareOfB = inverseA / (inverseA + s.Bodies[p.rows[1]].Mass[0])
	p.lone = lone
	p.direct = p.kind != driveJoints && s.batches[batch-1].Direct
	p.frameA = centreA.Rotation.Mul(j.FrameA.Rotation)
	if p.kind.hasAngles() {
		p.frameB = centreB.Rotation.Mul(j.FrameB.Rotation)
	}
	p.armA = centreA.Rotation.Rotate(j.FrameA.Position)
	p.armB = centreB.Rotation.Rotate(j.FrameB.Position)
	p.separation = centreB.Position.Sub(centreA.Position).Add(p.armB).Sub(p.armA)
	if a == 0 {
		p.armA = geom.Vec3{} // it may be far, and nothing turns about it
	}
}

// Solve takes every island through the step.
func (s *Solver) Solve() {
	s.linkJoints()
	s.fillBatches()
	for i := range s.batches {
		s.batch = &s.batches[i]
		s.timing.set(int(s.batch.Substeps))
		s.arrange(s.batch, int32(i+1))
		s.meetKinematic(s.batch, int32(i+1))
		s.growBlocks()
		s.findImpactCandidates()
		if s.batch.Rotating {
			s.solveRotating()
		} else {
			s.solveFrozen()
		}
		s.runStage(finishing, false)
		s.restoreManifolds()
	}
}

// solveFrozen is for a batch whose Jacobians and masses hold through the step. A substep's
// warm start is then simply half of each body's last change of velocity, and needs no pass
// over the contacts.
func (s *Solver) solveFrozen() {
	s.eachBody(s.kernels.firstKick)
	s.runStage(loading, false)
	s.eachBody(s.kernels.noteKick)
	for i := range s.timing.substeps {
		if i > 0 {
			s.eachBody(s.kernels.repeatKick)
		}
		s.solveImpacts(i)
		s.solvePass(positionPass, i)
		s.eachBody(s.kernels.moveAndKick)
		s.solvePass(velocityPass, i)
	}
}

func (s *Solver) solveRotating() {
	s.loadRotors(s.batch)
	s.listWatched()
	s.rotate(0) // no time passes, but the rotors' rows are filled in
	s.setTimeLeft(0)
	s.eachBody(s.kernels.firstKick)
	s.runStage(loading, false)
	for i := range s.timing.substeps {
		if i > 0 {
			s.eachBody(s.kernels.kick)
			s.runStage(warming, false)
		}
		s.solveImpacts(i)
		s.solvePass(positionPass, i)
		s.eachBody(s.kernels.move)
		s.rotate(s.timing.substep)
		s.remeasure()
		s.setTimeLeft(i + 1)
		s.eachBody(s.kernels.kick)
		s.runStage(preparing, false)
		s.solvePass(velocityPass, i)
		s.runStage(tallying, false)
	}
}

// solvePass runs a substep's two passes in opposite directions, and swaps them in the next
// substep. With a warm start, iterations that go one way make a loaded tray rattle and a pyramid lean.
func (s *Solver) solvePass(p stage, substep int) {
	if s.batch.Direct {
		s.solveDirectly(p, substep)
	} else {
		s.runStage(p, (substep%2 == 1) == (p == positionPass))
	}
}

func (s *Solver) setTimeLeft(substepsDone int) {
	t := &s.timing
	t.free.TimeLeft = every(float64(t.substeps-substepsDone) * t.substep)
}

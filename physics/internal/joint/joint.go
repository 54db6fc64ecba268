// Package joint solves joints, one at a time and in double precision.
//
// A joint is a few rows, each of which measures one speed of body B against body A.
// The rows are made anew whenever the bodies have moved, so a pendulum keeps its
// energy. They are also made independent of each other (Gram-Schmidt, with the
// inverse masses as the metric), so that one sweep solves a lone joint exactly, and
// a spring or a motor feels the true inertia of the freedom that it acts on.
package joint

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/solver"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// Kind is as physics.JointKind.
type Kind uint8

// The kinds.
const (
	Fixed Kind = iota
	Hinge
	Slider
	Ball
	Distance
	Drive
)

// Settings are those of physics.JointSettings.
type Settings struct {
	Limited                   bool
	Low, High, Cone           float64
	Hertz, DampingRatio, Rest float64
	MotorSpeed, MotorForce    float64
	MaxForce, MaxTorque       float64
}

// Joint is what lasts from step to step.
type Joint struct {
	Kind Kind
	Settings
	// The frames are in the axes of each body, from its centre of mass. They start out
	// equal in the world, with X along the joint's axis. A Drive's FrameA is its target.
	FrameA, FrameB geom.Pose
	Length         float64 // of a rod
	// TargetVelocity and TargetSpin are those of a Drive's target, in A's axes.
	TargetVelocity, TargetSpin geom.Vec3

	Angle float64 // of a hinge, with its whole turns
	// The impulses of the last substep: on the locked rows or a drive's, and on the others.
	Locks         [6]float64
	Freedoms      [4]Efforts
	Force, Torque geom.Vec3 // on B, about its anchor
}

// Efforts are the impulses along one freedom.
type Efforts struct{ Spring, Motor, Low, High float64 }

// Side is one of a joint's bodies in a step.
type Side struct {
	Row  int32     // in the solver
	Pose geom.Pose // of its centre of mass, at the start
}

// Set is the joints of a step.
type Set struct {
	Solver *solver.Solver
	active []active

	elapsed        float64 // s of this step
	mend, firmness float64
}

// active is a joint in a step.
type active struct {
	*Joint
	sides [2]Side
	a, b  *solver.Body

	frames   frames
	locks    [6]row
	freedoms [4]freedom
	locked   int
	free     int

	targetSpeeds [6]float64 // along a drive's rows

	velocity velocities // of both bodies, while it is being solved
	given    wrench     // in this substep
}

// Begin forgets the last step's joints.
func (s *Set) Begin() {
	s.active, s.elapsed = s.active[:0], 0
	s.mend, s.firmness = solver.Soften(tuning.JointHertz, tuning.JointDamping, s.Solver.Substep)
}

// Add puts a joint into the step. One of its bodies must be pushable.
func (s *Set) Add(j *Joint, a, b Side) {
	s.active = append(s.active, active{Joint: j, sides: [2]Side{a, b}, a: &s.Solver.Bodies[a.Row], b: &s.Solver.Bodies[b.Row]})
	s.active[len(s.active)-1].build(s)
}

// Warm gives each joint's last impulses again, along its rows as they now are. The
// solver has already repeated them along the old ones, which is taken back.
func (s *Set) Warm() {
	for i := range s.active {
		j := &s.active[i]
		j.load()
		undo := row{wrench: j.given}
		j.respond(&undo)
		j.give(&undo, -1)
		for k := range j.locked {
			j.give(&j.locks[k], j.Locks[k])
		}
		for k := range j.free {
			e := &j.Freedoms[k]
			j.give(&j.freedoms[k].row, e.Spring+e.Motor+e.Low-e.High)
		}
		j.store()
	}
}

// Push solves the joints with their springs, and closes their errors.
func (s *Set) Push() { s.sweep(pushing) }

// Relax follows the bodies' move, and takes back the speed that closed errors.
func (s *Set) Relax() {
	s.elapsed += s.Solver.Substep
	for i := range s.active {
		s.active[i].build(s)
	}
	s.sweep(relaxing)
}

// Steady passes a bounce through the joints, and leaves their impulses as they were.
func (s *Set) Steady() {
	for i := range s.active {
		j := &s.active[i]
		locks, freedoms, given := j.Locks, j.Freedoms, j.given
		j.solve(s, steadying)
		j.Locks, j.Freedoms, j.given = locks, freedoms, given
	}
}

// End notes the forces.
func (s *Set) End() {
	for i := range s.active {
		j := &s.active[i]
		j.Force = j.given.linear.Scale(1 / s.Solver.Substep)
		j.Torque = j.given.aboutB.Sub(j.frames.armB.Cross(j.given.linear)).Scale(1 / s.Solver.Substep)
		j.TargetVelocity, j.TargetSpin = geom.Vec3{}, geom.Vec3{}
	}
}

// sweep goes there and back, so that a chain is solved as well from either end.
func (s *Set) sweep(p pass) {
	for i := range s.active {
		s.active[i].solve(s, p)
	}
	for i := len(s.active) - 2; i >= 0; i-- {
		s.active[i].solve(s, p)
	}
}

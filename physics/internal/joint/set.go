package joint

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/flight"
	"github.com/heftsim/heft/physics/internal/solver"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// Body is a body that has joints, in a step. It tumbles and has its inertia turned
// in every substep, which one that has only contacts does not need.
type Body struct {
	Row       int32     // in the solver
	Pose      geom.Pose // of its centre of mass
	Principal geom.Quat
	Moments   geom.Vec3 // zero unless it can tumble
	Leaning   bool      // it can be pushed, and a contact bore on it as the last step ended
	Shared    bool      // it can be pushed, and has several joints

	start geom.Vec3
}

// Set is the joints of a step.
type Set struct {
	Solver *solver.Solver
	Bodies []Body
	active []active

	elapsed float64 // s of this step
}

// active is a joint in a step.
type active struct {
	*Joint
	sides [2]int32 // in Bodies
	a, b  *solver.Body

	mend, firmness float64
	spring         spring // of its settings
	lone           bool   // one solve settles it

	frames   frames
	locks    [6]row
	freedoms [4]freedom
	locked   int
	free     int

	velocity velocities // of both bodies, while it is being solved
	given    row        // all that it has done in this substep
	saved    struct {
		locks    [6]float64
		freedoms [4]Efforts
	}
	residual float64 // the greatest change of speed in the last solve
}

// Begin forgets the last step's bodies and joints.
func (s *Set) Begin() {
	s.Bodies, s.active, s.elapsed = s.Bodies[:0], s.active[:0], 0
}

// AddBody returns the body's index in Bodies.
func (s *Set) AddBody(b Body) int32 {
	b.start = b.Pose.Position
	s.Bodies = append(s.Bodies, b)
	s.Solver.Join(b.Row)
	return int32(len(s.Bodies) - 1)
}

// Add puts a joint between two of Bodies into the step. One must be pushable.
func (s *Set) Add(j *Joint, a, b int32) {
	rows := s.Solver.Bodies
	s.active = append(s.active, active{Joint: j, sides: [2]int32{a, b}, a: &rows[s.Bodies[a].Row], b: &rows[s.Bodies[b].Row]})
	added, pitch := &s.active[len(s.active)-1], tuning.JointPitch
	if s.Bodies[a].Leaning || s.Bodies[b].Leaning {
		pitch = tuning.ContactPitch // any stiffer, and a wheel shakes between its axle and the road
	}
	added.mend, added.firmness = solver.Soften(pitch, tuning.JointDamping, s.Solver.Substep)
	added.spring = newSpring(j.Hertz, j.DampingRatio, s.Solver.Substep)
	added.lone = !s.Bodies[a].Shared && !s.Bodies[b].Shared && (j.Kind != Ball || !j.Limited && j.Cone == 0)
	added.build(s)
}

// Warm gives each joint's last impulses again, along its rows as they now are. The
// solver has already repeated them along the old ones, which is taken back.
func (s *Set) Warm() {
	for i := range s.active {
		j := &s.active[i]
		if j.Kind == Drive && j.lone {
			continue // Push is about to replace its impulse
		}
		j.load()
		j.apply(&j.given, -1)
		j.given = row{}
		if j.Kind == Drive {
			j.giveDrive()
		}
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

// Relax takes back the speed that closed errors.
func (s *Set) Relax() { s.sweep(relaxing) }

// Advance follows the bodies' move.
func (s *Set) Advance() {
	s.elapsed += s.Solver.Substep
	for i := range s.Bodies {
		if b := &s.Bodies[i]; b.Row != 0 {
			b.move(&s.Solver.Bodies[b.Row], s.Solver.Substep)
		}
	}
	for i := range s.active {
		s.active[i].build(s)
	}
}

func (b *Body) move(row *solver.Body, h float64) {
	b.Pose.Position = b.start.Add(row.Moved.Linear())
	spin := row.Velocity.Angular()
	if b.Moments == (geom.Vec3{}) {
		b.Pose.Rotation = b.Pose.Rotation.Turned(spin.Scale(h))
		return
	}
	axes, next := flight.Tumble(b.Pose.Rotation.Mul(b.Principal), spin, b.Moments, h)
	b.Pose.Rotation = axes.Mul(b.Principal.Inverse())
	row.SetInertia(axes, b.Moments)
	// Start changes too, so that the solver does not repeat this.
	row.Velocity.Add(geom.Vec3{}, next.Sub(spin))
	row.Start.Add(geom.Vec3{}, next.Sub(spin))
}

// End notes the forces.
func (s *Set) End() {
	for i := range s.active {
		j := &s.active[i]
		j.Force = j.given.linear.Scale(1 / s.Solver.Substep)
		j.Torque = j.given.aboutB.Sub(j.frames.armB.Cross(j.given.linear)).Scale(1 / s.Solver.Substep)
		if j.Kind == Drive {
			j.Torque = geom.V(j.Locks[3], j.Locks[4], j.Locks[5]).Scale(1 / s.Solver.Substep)
		}
		j.TargetVelocity, j.TargetSpin = geom.Vec3{}, geom.Vec3{}
		if !j.finite() {
			j.Angle, j.Locks, j.Freedoms, j.Force, j.Torque = 0, [6]float64{}, [4]Efforts{}, geom.Vec3{}, geom.Vec3{}
		}
	}
}

func (j *Joint) finite() bool {
	sum := j.Angle + j.Force.LenSq() + j.Torque.LenSq()
	for _, impulse := range &j.Locks {
		sum += impulse
	}
	for _, e := range &j.Freedoms {
		sum += e.Spring + e.Motor + e.Low + e.High
	}
	return geom.IsFinite(sum)
}

// Steady takes out of the bodies' velocities whatever their joints forbid, after the
// substeps. It leaves the joints' impulses as they were.
func (s *Set) Steady() {
	for i := range s.active {
		j := &s.active[i]
		j.saved.locks, j.saved.freedoms = j.Locks, j.Freedoms
	}
	s.sweep(steadying)
	for i := range s.active {
		j := &s.active[i]
		j.Locks, j.Freedoms = j.saved.locks, j.saved.freedoms
	}
}

// sweep goes there and back, so that a chain is solved as well from either end, until
// little changes.
func (s *Set) sweep(p pass) {
	for round, again := 0, true; again && round < tuning.JointSweeps; round++ {
		again = false
		for i := range s.active {
			if j := &s.active[i]; round == 0 || !j.lone {
				j.solve(s, p)
			}
		}
		for i := len(s.active) - 1; i >= 0; i-- {
			if j := &s.active[i]; !j.lone {
				j.solve(s, p)
				again = again || j.residual > tuning.JointPrecision
			}
		}
	}
}

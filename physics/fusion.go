package physics

import (
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
	"github.com/heftsim/heft/physics/internal/solver"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// A weld is a mounted Fixed joint without a spring, between two bodies that the solver moves. As a constraint it
// would be as soft as the lighter body is light, so an arrow would bend under the crate that it is stuck in.
// Instead the solver is given welded bodies as one body, a fusion, with their common mass, inertia and momentum.
// It takes the row of their root, and all their contacts and joints. Afterwards each member gets its part of the result.

// fusion is some welded bodies in one step.
type fusion struct {
	root      *body
	whole     collide.Mass // whose volume is in kg
	moments   geom.Vec3
	principal geom.Quat
	// These are linear and angular, about the common centre of mass.
	momentum, force twist
	grip            float64     // the least moment that the drives on it ask for
	solved          solver.Body // its row, once that is solved
}

// fusions is scratch memory for those of a step.
type fusions struct {
	all     []fusion
	members []*body // in an order that does not depend on their rows
	ofRow   []int32 // 1 + an index in all, or 0; it is empty if there is no fusion
	arms    []savedArms
}

// savedArms are those of a manifold from its own bodies' centres.
type savedArms struct {
	manifold *solver.Manifold
	a, b     solver.Vec
}

func (l *joint) isWeld() bool {
	return l.mounted && l.Kind == solver.Fixed && l.settings.Spring.Hertz == 0 && l.a.dynamic() && l.b.dynamic()
}

// isWelded reports whether a body is mounted by a weld.
func (b *body) isWelded() bool { return b.hasJoints && b.mount != nil && b.mount.isWeld() }

// weldedPose returns where a body's welds would have it, given where their root is.
func (b *body) weldedPose() geom.Pose {
	if !b.isWelded() {
		return b.pose
	}
	l := b.mount
	onA := geom.Pose{Position: l.anchorA.Scale(l.a.scale), Rotation: l.FrameA.Rotation}
	onB := geom.Pose{Position: l.anchorB.Scale(b.scale), Rotation: l.FrameB.Rotation}
	return l.a.weldedPose().Mul(onA).Mul(onB.Inverse())
}

// at returns the fusion of the body in a row, or nil.
func (s *fusions) at(row int32) *fusion {
	if int(row) >= len(s.ofRow) || s.ofRow[row] == 0 {
		return nil
	}
	return &s.all[s.ofRow[row]-1]
}

// solverRow returns the row that the solver has for the body in a row.
func (s *fusions) solverRow(row int32) int32 {
	if f := s.at(row); f != nil {
		return f.root.row
	}
	return row
}

// fuse takes the welds out of the active joints, and gives each fusion its row. The members' rows must be ready.
func (w *World) fuse() {
	s := &w.fusions
	w.activeJoints = slices.DeleteFunc(w.activeJoints, func(l *joint) bool {
		if l.isWeld() {
			w.addToFusion(l.b)
		}
		return l.isWeld()
	})
	for _, b := range s.members {
		f, row := s.at(b.row), &w.solver.Bodies[b.row]
		arm := b.centre.Sub(f.whole.Centre)
		f.momentum.addMoving(b, arm, &row.Velocity)
		f.force.addMoving(b, arm, &row.Kick)
		f.grip = max(f.grip, b.gripMoment())
	}
	for i := range s.all {
		f := &s.all[i]
		f.moments, f.principal = f.whole.Principal()
		f.moments = f.moments.Scale(f.whole.Volume)
		row := &w.solver.Bodies[f.root.row]
		f.setMotion(&row.Velocity, &f.momentum)
		f.setMotion(&row.Kick, &f.force)
		inverse := solver.Invert(f.whole.Volume, f.moments)
		row.SetMass(&inverse)
		row.TurnInertia(f.principal)
		// It counts as a joint, so that its island is solved, and its rotation followed.
		w.islands.at(f.root.row).joints++
	}
}

// addToFusion adds a body, and all that it is welded to, unless they have been added.
func (w *World) addToFusion(b *body) {
	s := &w.fusions
	if len(s.ofRow) == 0 {
		s.ofRow = withRoom(s.ofRow, len(w.awake)+1)[:len(w.awake)+1]
		clear(s.ofRow)
	}
	switch {
	case s.ofRow[b.row] != 0:
		return
	case b.isWelded():
		w.addToFusion(b.mount.a)
		s.ofRow[b.row] = s.ofRow[b.mount.a.row]
	default:
		s.all = append(s.all, fusion{root: b})
		s.ofRow[b.row] = int32(len(s.all))
	}
	s.members = append(s.members, b)
	f := s.at(b.row)
	f.whole = f.whole.Add(collide.MassOf(b.mass, b.centre, b.moments, b.principalAxes(b.pose.Rotation)))
}

// addMoving adds a body's mass and inertia times a velocity or an acceleration, about a point that is an arm away from its centre.
func (t *twist) addMoving(b *body, arm geom.Vec3, motion *solver.Motion) {
	axes := b.principalAxes(b.pose.Rotation)
	linear := motion.Linear().Scale(b.mass)
	t.linear = t.linear.Add(linear)
	t.angular = t.angular.Add(arm.Cross(linear)).Add(axes.Rotate(axes.Unrotate(motion.Angular()).Mul(b.moments)))
}

// setMotion divides a momentum or a force by the fusion's mass and inertia.
func (f *fusion) setMotion(motion *solver.Motion, t *twist) {
	local := f.principal.Unrotate(t.angular)
	angular := geom.V(local.X/f.moments.X, local.Y/f.moments.Y, local.Z/f.moments.Z)
	motion.Set(t.linear.Scale(1/f.whole.Volume), f.principal.Rotate(angular))
}

// addMemberToSolver is addBodyToSolver for a member of a fusion.
func (w *World) addMemberToSolver(b *body, f *fusion, a *activeIsland) {
	w.effects[b.row] |= rotated | pushed
	w.checkpoint.addBody(b, &w.solver.Bodies[b.row], a)
	if b == f.root {
		w.solver.AddBody(b.row, a.number)
		w.solver.SetRotor(b.row, f.principal, gripped(f.moments, f.grip))
		w.solver.Watch(b.row, min(tuning.RemeasureTurn, tuning.FrozenSpin*w.dt))
	}
}

// shiftArms makes the arms of the members' contacts start at their fusions' centres.
func (w *World) shiftArms() {
	s := &w.fusions
	for at, i := range w.contacts.solved {
		n, m := &w.contacts.notes[at], &w.solver.Manifolds[i]
		if s.at(n.a) == nil && s.at(n.b) == nil {
			continue
		}
		s.arms = append(s.arms, savedArms{m, m.ArmA, m.ArmB})
		c := &w.contacts.all[i]
		m.ArmA = solver.Narrow(m.ArmA.Wide().Add(s.offset(c.a)))
		m.ArmB = solver.Narrow(m.ArmB.Wide().Add(s.offset(c.b)))
		if s.at(n.a) == s.at(n.b) { // The solver will not see it.
			clear(m.NormalForce[:])
			m.Pushed, m.Impulse = 0, 0
			m.LeastGap = math.MaxFloat32
		}
	}
}

// offset returns the way from the centre of mass that the solver has for a body to the body's own.
func (s *fusions) offset(b *body) geom.Vec3 {
	if f := s.at(b.row); f != nil {
		return b.centre.Sub(f.whole.Centre)
	}
	return geom.Vec3{}
}

// shiftFrame makes a joint's frame on a body start at the centre of that body's fusion, if it has one.
func (s *fusions) shiftFrame(b *body, frame, centre *geom.Pose) {
	if b != nil && s.at(b.row) != nil {
		offset := s.offset(b)
		frame.Position = frame.Position.Add(centre.Rotation.Unrotate(offset))
		centre.Position = centre.Position.Sub(offset)
	}
}

// poseAfter returns where a pose on the fusion has been taken by its row.
func (f *fusion) poseAfter(pose geom.Pose, row *solver.Body) geom.Pose {
	turn := row.Rotation().Unit()
	position := f.whole.Centre.Add(row.Moved.Linear()).Add(turn.Rotate(pose.Position.Sub(f.whole.Centre)))
	return geom.Pose{Position: position, Rotation: turn.Mul(pose.Rotation)}
}

// unfuse follows the solver, and gives each member its own row. It also takes each one back to its place on the
// root, from which rounding or continuous collision may have moved it.
func (w *World) unfuse() {
	s := &w.fusions
	for i := range s.all {
		s.all[i].solved = w.solver.Bodies[s.all[i].root.row]
	}
	for _, b := range s.members {
		f, row := s.at(b.row), &w.solver.Bodies[b.row]
		end := f.poseAfter(b.weldedPose(), &f.solved)
		centre := end.Apply(b.localCentre)
		spin := f.solved.Velocity.Angular()
		arm := centre.Sub(f.whole.Centre.Add(f.solved.Moved.Linear()))
		row.Velocity.Set(f.solved.Velocity.Linear().Add(spin.Cross(arm)), spin)
		row.Moved.Set(centre.Sub(b.centre), f.solved.Moved.Angular())
		turn := end.Rotation.Mul(b.pose.Rotation.Inverse())
		row.Turn = [4]float32{float32(turn.X), float32(turn.Y), float32(turn.Z), float32(turn.W)}
		for _, l := range b.joints {
			if !l.isWeld() {
				l.centres() // This undoes shiftFrame.
			}
		}
	}
	for _, saved := range s.arms {
		saved.manifold.ArmA, saved.manifold.ArmB = saved.a, saved.b
	}
	clear(s.all)
	clear(s.members)
	*s = fusions{s.all[:0], s.members[:0], s.ofRow[:0], s.arms[:0]}
}

package solver

import (
	"slices"

	"github.com/heftsim/heft/geom"
)

// rotor is a body whose rotation and inertia are followed through every substep, which
// joints and spinning tops need. Other bodies keep the inertia that the step began with.
//
// A contact's arms stay as the step found them. If a rolling pencil or a top swung its axis
// away from them, its spin would seem to move the contact's points. So a rotor without joints
// is pinned: in the substeps it turns only about its axis, and its swing is added at the end.
// As much of the swing as can be is taken as a turn about the vertical, which changes nothing
// for a body on a level floor. A steady precession is then exact.
type rotor struct {
	principal geom.Quat // the principal axes in the world, as the step begins
	moments   geom.Vec3
}

// rotorBlock is up to eight rotors. Their moments are relative to the middle one.
type rotorBlock struct {
	Row  [8]int32 // spare lanes have 0
	Used int32
	_    [7]int32

	Principal, Rotation [4]lane // of the principal axes, at the start of the step and now
	Swing               [4]lane // that has been taken out of Rotation
	Axis, PinnedAxis    [3]lane // in the principal axes, and in the world; zero unless it is pinned
	// Heading turns a move of the axis into half of the twist that a turn about the vertical would have with it.
	Heading                 [3]lane
	Moments, InverseMoments [3]lane
	Excess                  [3]lane // InverseMoments − 1
	InverseMass             lane
	PeakSpinSquare          lane
	InverseScale            lane // the reciprocal of the middle moment
}

// SetRotor has a body's rotation followed through the substeps. Its batch must be Rotating.
func (s *Solver) SetRotor(row int32, principal geom.Quat, moments geom.Vec3) {
	s.members[row].rotor = int32(len(s.rotors))
	s.rotors = append(s.rotors, rotor{principal, moments})
}

// loadRotors fills the blocks with a batch's rotors, and with the kinematic bodies that it
// meets. Those turn steadily, as a body with equal moments does.
func (s *Solver) loadRotors(b *batch) {
	s.rotorBlocks = s.rotorBlocks[:0]
	for _, rows := range b.spans {
		for row := rows.from; row < rows.to; row++ {
			if s.members[row].rotor != 0 {
				s.loadRotor(row, &s.rotors[s.members[row].rotor])
			}
		}
	}
	for _, row := range s.kinematic {
		s.loadRotor(row, &rotor{geom.Identity(), geom.V(1, 1, 1)})
	}
}

func (s *Solver) loadRotor(row int32, r *rotor) {
	count := len(s.rotorBlocks)
	if count == 0 || s.rotorBlocks[count-1].Used == 8 {
		s.rotorBlocks = slices.Grow(s.rotorBlocks, 1)[:count+1]
		s.rotorBlocks[count] = rotorBlock{}
		count++
	}
	b := &s.rotorBlocks[count-1]
	at := b.Used & 7
	b.Used++
	b.Row[at] = row
	setQuat(&b.Principal, at, r.principal)
	setQuat(&b.Rotation, at, r.principal)

	m := boundedMoments(r.moments)
	middle := max(min(m.X, m.Y), min(max(m.X, m.Y), m.Z))
	inverse := geom.V(middle/m.X, middle/m.Y, middle/m.Z)
	setVec(&b.Moments, at, m.Scale(1/middle))
	setVec(&b.InverseMoments, at, inverse)
	setVec(&b.Excess, at, inverse.Sub(geom.V(1, 1, 1)))
	b.Swing[3][at] = 1
	if member := &s.members[row]; member.batch != 0 && member.jointCount == 0 && !member.driven {
		axis := distinctAxis(inverse)
		setVec(&b.Axis, at, axis)
		axis = r.principal.Rotate(axis)
		setVec(&b.PinnedAxis, at, axis)
		const upright = 0.02 // rad, within which an axis has no heading to speak of
		sideways := s.Up.Cross(axis)
		setVec(&b.Heading, at, sideways.Scale(0.5*s.Up.Dot(axis)/(sideways.LenSq()+upright*upright)))
	}
	if body := &s.Bodies[row]; body.pushable() {
		b.InverseMass[at] = body.Mass[0]
		b.InverseScale[at] = float32(1 / middle)
	}
}

// distinctAxis returns the principal axis whose moment is the least like the middle one, given their ratios to it.
func distinctAxis(ratios geom.Vec3) geom.Vec3 {
	unlike := ratios.Max(geom.V(1/ratios.X, 1/ratios.Y, 1/ratios.Z))
	switch {
	case unlike.X >= max(unlike.Y, unlike.Z):
		return geom.V(1, 0, 0)
	case unlike.Y >= unlike.Z:
		return geom.V(0, 1, 0)
	default:
		return geom.V(0, 0, 1)
	}
}

// finishRotors turns the spins of pinned rotors by their swings.
func (s *Solver) finishRotors() {
	for i := range s.rotorBlocks {
		b := &s.rotorBlocks[i]
		for at := range b.Used {
			if v := vecAt(b.Swing[:3], at); v != (geom.Vec3{}) {
				swing := geom.Quat{X: v.X, Y: v.Y, Z: v.Z, W: float64(b.Swing[3][at&7])}.Unit()
				velocity := &s.Bodies[b.Row[at&7]].Velocity
				velocity.Set(velocity.Linear(), swing.Rotate(velocity.Angular()))
			}
		}
	}
}

package solver

import (
	"slices"

	"github.com/heftsim/heft/geom"
)

// rotor is a body whose rotation and inertia are followed through every substep, which
// joints and spinning tops need. Other bodies keep the inertia that the step began with.
type rotor struct {
	principal geom.Quat // the principal axes in the world, as the step begins
	moments   geom.Vec3
}

// rotorBlock is up to eight rotors. Their moments are relative to the middle one.
type rotorBlock struct {
	Row  [8]int32 // spare lanes have 0
	Used int32
	_    [7]int32

	Principal, Rotation     [4]lane // of the principal axes, at the start of the step and now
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
	s.members[row].rotorPlace = int32(8*(count-1)) + at
	setQuat(&b.Principal, at, r.principal)
	setQuat(&b.Rotation, at, r.principal)

	m := boundedMoments(r.moments)
	middle := max(min(m.X, m.Y), min(max(m.X, m.Y), m.Z))
	inverse := geom.V(middle/m.X, middle/m.Y, middle/m.Z)
	setVec(&b.Moments, at, m.Scale(1/middle))
	setVec(&b.InverseMoments, at, inverse)
	setVec(&b.Excess, at, inverse.Sub(geom.V(1, 1, 1)))
	if body := &s.Bodies[row]; body.pushable() {
		b.InverseMass[at] = body.Mass[0]
		b.InverseScale[at] = float32(1 / middle)
	}
}

// turnRotor turns a rotor, and its spin with it, which keeps its energy.
func (s *Solver) turnRotor(row int32, turn geom.Quat) {
	place := s.members[row].rotorPlace
	rotation := &s.rotorBlocks[place>>3].Rotation
	setQuat(rotation, place, turn.Mul(quatAt(rotation, place)))
	velocity := &s.Bodies[row].Velocity
	velocity.Set(velocity.Linear(), turn.Rotate(velocity.Angular()))
}

package bow

import (
	"cmp"
	"errors"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
)

// quiverDriver names the reservation of a stowed arrow. These reservations are the only record of
// what a quiver contains.
const quiverDriver = "quiver"

// suppliedArrow is an arrow that has been offered to a closing hand, with its place in the quiver
// in case the grab is refused.
type suppliedArrow struct {
	arrow, quiver physics.BodyID
	place         geom.Pose
}

func (a *suppliedArrow) stow(m *mechanic.Tools) error {
	return m.Attach(a.arrow, claim.Reservation{Driver: quiverDriver, Link: a.quiver, Yields: true}, a.place, 0)
}

// placeInQuiver returns where an arrow lies now in a quiver's frame, at scale 1.
func placeInQuiver(m *mechanic.Tools, arrow, quiver physics.BodyID) (suppliedArrow, error) {
	own, errOwn := m.World().Body(arrow)
	link, errLink := m.World().Body(quiver)
	if err := cmp.Or(errOwn, errLink); err != nil {
		return suppliedArrow{}, err
	}
	place := link.Pose.Local(own.Pose)
	place.Position = place.Position.Scale(1 / link.Scale)
	return suppliedArrow{arrow, quiver, place}, nil
}

// Stow puts a free arrow in a quiver, which can be any body. It rides there as it lies now.
func (s *System) Stow(m *mechanic.Tools, arrow, quiver physics.BodyID) error {
	placed, err := placeInQuiver(m, arrow, quiver)
	switch {
	case err != nil:
		return err
	case s.arrows.Get(arrow) == nil || m.Grab(arrow) == nil:
		return errors.New("only an arrow that hands can hold goes in a quiver")
	}
	_, held := m.Holder(arrow)
	if _, reserved := m.Reservation(arrow); !held && !reserved { // It is put there, and does not fly in.
		own, _ := m.World().Body(arrow) // Both have a place, so they are there.
		link, _ := m.World().Body(quiver)
		_ = m.World().SetVelocity(arrow, link.VelocityAt(own.Centre), link.Spin)
	}
	return placed.stow(m)
}

// supply returns the oldest arrow of the nearest quiver that a closing hand reaches, even out of
// sight. It puts the arrow's tail in the hand, pointing where the hand does.
func (s *System) supply(m *mechanic.Tools, _ claim.Holder, hand geom.Pose) (arrow physics.BodyID, found bool) {
	if s.arrows.IsUnused() {
		return arrow, false
	}
	var quiver, last physics.BodyID
	least := QuiverReach + epsilon
	onlyLast := physics.Filter{Sensors: true, Accept: func(body physics.BodyID) bool { return body == last }}
	for body, r := range m.Reservations() {
		if r.Driver != quiverDriver || r.Link == last || s.arrows.Get(body) == nil {
			continue
		}
		last = r.Link
		if hit, near := m.World().Nearest(hand.Position, least, onlyLast); near && hit.Distance < least {
			arrow = body
			quiver = r.Link
			least = hit.Distance
		}
	}
	if quiver == (physics.BodyID{}) {
		return arrow, false
	}
	placed, err := placeInQuiver(m, arrow, quiver)
	tail, _ := s.arrowEnds(m, arrow)
	if err != nil || m.Drive(arrow, quiverDriver, hand.Mul(geom.At(geom.V(0, 0, -tail))), manipulation.Jump) != nil {
		return arrow, false
	}
	s.supplied = append(s.supplied, placed)
	return arrow, true
}

// restowRefused returns to their quivers the supplied arrows that a hand was not allowed to grab.
func (s *System) restowRefused(m *mechanic.Tools) {
	for i := len(s.supplied) - 1; i >= 0; i-- {
		if r, _ := m.Reservation(s.supplied[i].arrow); r.Driver == quiverDriver {
			_ = s.supplied[i].stow(m) // It was stowed there earlier in this step.
		}
	}
	s.supplied = s.supplied[:0]
}

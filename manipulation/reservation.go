package manipulation

import (
	"errors"
	"fmt"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
)

func (m *System) isReserved(body physics.BodyID) bool {
	_, reserved := m.Ledger.Reservation(body)
	return reserved
}

// Reserve claims a body and makes it kinematic, as mechanic.Tools.Reserve describes.
func (m *System) Reserve(body physics.BodyID, r claim.Reservation) error {
	state, err := m.World.Body(body)
	if err == nil && r.Link != (physics.BodyID{}) {
		_, err = m.World.Body(r.Link)
	}
	if err != nil {
		return err
	}
	rec := m.ensureRecord(body)
	switch {
	case r.Driver == "":
		return errors.New("a reservation needs its driver's name")
	case state.Motion == physics.Static || rec.handle != nil:
		return errors.New("a static body or a handle cannot be reserved")
	case m.Rides(r.Link, body):
		return errors.New("the body would be linked to itself")
	}
	if err := m.Ledger.Reserve(body, r); err != nil {
		return err
	}
	if rec.hold != nil {
		wasDirect := !rec.isPhysical()
		m.removeDrive(rec.hold)
		if wasDirect {
			return nil // It is kinematic already, and goes on to where the hands have sent it.
		}
	}
	_ = m.World.SetMotion(body, physics.Kinematic) // The body is there.
	return m.World.SetVelocity(body, geom.Vec3{}, geom.Vec3{})
}

// ReserveForCarrier is Reserve for a player who picks a body up. A reservation that yields ends
// first, as it does for a hand.
func (m *System) ReserveForCarrier(body physics.BodyID, r claim.Reservation, into float64) error {
	if old, reserved := m.Ledger.Reservation(body); reserved && old.Yields {
		m.detach(body)
		m.Ledger.Unreserve(body)
		m.Events.Add(event.Event{
			Time: m.Time(into), Type: event.ReservationEnded, Player: r.Carrier.Player, Hand: r.Carrier.Hand,
			Body: body, Other: old.Link, Reason: event.Reason(old.Driver),
		})
	}
	return m.Reserve(body, r)
}

// Rides reports whether a body is the other, or rides it through any chain of links and parents.
func (m *System) Rides(body, other physics.BodyID) bool {
	for body != other && body != (physics.BodyID{}) {
		body = m.parentOf(body)
	}
	return body == other
}

// parentOf returns what a body rides: a handle's parent, a reserved body's link, or else zero.
func (m *System) parentOf(body physics.BodyID) physics.BodyID {
	if rec := m.record(body); rec != nil && rec.handle != nil {
		return rec.handle.Parent
	}
	r, _ := m.Ledger.Reservation(body)
	return r.Link
}

func (m *System) checkDriver(body physics.BodyID, driver string) error {
	if r, reserved := m.Ledger.Reservation(body); reserved && r.Driver == driver {
		return nil
	}
	if _, err := m.World.Body(body); err != nil {
		return fmt.Errorf("%w: %w", ErrNotReserved, err)
	}
	return ErrNotReserved
}

// Drive has a reserved body arrive at a pose by the end of the step ahead.
func (m *System) Drive(body physics.BodyID, driver string, pose geom.Pose, how Move) error {
	if !pose.IsFinite() {
		return errors.New("the pose is not finite")
	}
	err := m.checkDriver(body, driver)
	if err == nil {
		if m.isLate(body) || m.isLate(m.parentOf(body)) { // A sweep would make the motion of several steps in one.
			how = max(how, Jump)
		}
		m.detach(body)
		m.limitDriven(body)
		Place(m.World, body, pose, how)
	}
	return err
}

// limitDriven gives a driven body the strength of the hands that hold it, or else of those that hold
// what it is linked to. With neither, its strength has no limit.
func (m *System) limitDriven(body physics.BodyID) {
	var strength physics.Strength
	for ancestor := body; ancestor != (physics.BodyID{}); ancestor = m.parentOf(ancestor) {
		if m.isHeld(ancestor) {
			strength = m.record(ancestor).handStrength()
			break
		}
	}
	_ = m.World.SetStrength(body, strength) // The host may have changed its motion.
}

// Unreserve ends a driver's reservation, as mechanic.Tools.Unreserve describes.
func (m *System) Unreserve(body physics.BodyID, driver string, motion grip.Motion, into float64) error {
	if !(motion.Velocity.Len() <= physics.MaxSpeed && motion.Spin.Len() <= physics.MaxSpin) || !geom.IsFinite(into) {
		return errors.New("the motion or its moment is not finite, or it is too fast")
	}
	err := m.checkDriver(body, driver)
	if err == nil {
		m.endReservation(body, motion, geom.Clamp(into, 0, m.StepTime()))
	}
	return err
}

// endReservation returns a reserved body to the hands that hold it, or else sets it free with a
// motion.
func (m *System) endReservation(body physics.BodyID, motion grip.Motion, into float64) {
	pose, err := m.PoseAt(body, into)
	m.detach(body)
	m.Ledger.Unreserve(body)
	if err != nil {
		return
	}
	rec := m.record(body)
	if rec.hold == nil {
		Place(m.World, body, pose, Jump)
		state, _ := m.World.Body(body) // It has a pose, so it is there.
		m.makeDynamic(body, state.Centre, motion, into)
		return
	}
	h := rec.hold
	h.target = pose
	h.pose = pose
	h.driveTarget = pose
	h.restartRoute(into)
	if first := &h.grips[0]; !first.hasGoal {
		first.goal = first.to.Anchor
		first.hasGoal = true
		first.blendStart = m.Time(into)
	}
	m.resetGrips(rec, into)
}

// endReservationsOf ends the reservation of a body that is being removed, and those that are linked
// to it. An attached body keeps its velocity.
func (m *System) endReservationsOf(gone physics.BodyID) {
	for i := m.Ledger.ReservationCount() - 1; i >= 0; i-- {
		if body, r := m.Ledger.ReservationAt(i); body == gone || r.Link == gone {
			var motion grip.Motion
			if state, _ := m.World.Body(body); m.record(body).attachment.link != (physics.BodyID{}) {
				motion = grip.Motion{Velocity: state.Velocity, Spin: state.Spin}
			}
			m.endReservation(body, motion, 0)
			m.Events.Add(event.Event{Time: m.Time(0), Type: event.ReservationEnded, Body: body, Other: r.Link, Reason: event.Reason(r.Driver)})
		}
	}
}

// ErrNotReserved is the error for a mechanic that poses or gives back a body which it has not
// reserved.
//
// It is not promised, and may change in any release.
var ErrNotReserved = errors.New("the driver has not reserved the body")

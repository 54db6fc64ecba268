package mechanic

import (
	"iter"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

// Hand is a hand on a body, in the world.
type Hand struct {
	claim.Holder
	Pose geom.Pose
	// Point is the point that it holds: its own position, or a point on its ray if it holds from afar.
	Point geom.Vec3
	// Lost is true if the hand is not tracked. Pose is then where it was last seen.
	Lost bool
}

// Holder returns the primary hand on a body: the one that has held it longest.
func (m *Tools) Holder(body physics.BodyID) (claim.Holder, bool) {
	return m.system.Ledger.PrimaryHand(body)
}

// Hand returns where a body's primary hand is.
func (m *Tools) Hand(body physics.BodyID) (Hand, bool) {
	hand, point, held := m.system.HandOn(body)
	return Hand{hand.Holder, hand.Pose, point, hand.Lost}, held
}

// Claims yields each hand that holds a body, with that body, oldest grip first. During the loop
// bodies may be reserved, but not dropped or removed.
func (m *Tools) Claims() iter.Seq2[claim.Holder, physics.BodyID] {
	return func(yield func(claim.Holder, physics.BodyID) bool) {
		ledger := m.system.Ledger
		for i := range ledger.GripCount() {
			if !yield(ledger.GripAt(i)) {
				return
			}
		}
	}
}

// Grab returns the settings by which hands hold a body, with the defaults filled in, or nil if they
// cannot hold it. The settings must not be changed.
func (m *Tools) Grab(body physics.BodyID) *manipulation.Grab { return m.system.GrabOf(body) }

// IsHandle reports whether a body is a handle, such as a drawer or a lever.
func (m *Tools) IsHandle(body physics.BodyID) bool { return m.system.IsHandle(body) }

// BeyondWall reports whether a held body, at a pose, has been pushed into or through a static one. If so,
// it returns where its centre of mass last was on the player's side.
func (m *Tools) BeyondWall(body physics.BodyID, pose geom.Pose) (lastClear geom.Vec3, beyond bool) {
	return m.system.BeyondWall(body, pose)
}

// Rides reports whether a body is the other, or rides it through any chain of reservations' links
// and handles' parents.
func (m *Tools) Rides(body, other physics.BodyID) bool { return m.system.Rides(body, other) }

// Root returns the body at the top of the chain of links and parents that a body rides. For a body
// that rides nothing, that is itself.
func (m *Tools) Root(body physics.BodyID) physics.BodyID { return m.system.Root(body) }

// PoseAt returns where a body is at a time within the step ahead. In a direct hold it is with its
// hands, and if it rides a parent or a link it is on that. Any other body is where its velocity
// takes it.
func (m *Tools) PoseAt(body physics.BodyID, into float64) (geom.Pose, error) {
	return m.system.PoseAt(body, into)
}

// Path appends a body's path through the step ahead to dst, from start to end. In a direct hold the
// path has a waypoint for every frame of the hands. Between waypoints the body turns at a constant
// rate about pivot, a point in its own frame that moves in a straight line.
//
// The times between waypoints are those between the frames, so they give true speeds. If frames have come
// late, the path therefore starts before the step, at a time below 0. In the step in which a hand lets
// a body go, the path has the hold and then the flight.
func (m *Tools) Path(dst []manipulation.Waypoint, body physics.BodyID) (path []manipulation.Waypoint, pivot geom.Vec3) {
	return m.system.Path(dst, body)
}

// IsSteady reports whether a body's path through the step ahead is a real motion. It is not if a
// hand on the body has jumped, is lost or has just been found again, nor while the body blends to a
// grip point.
func (m *Tools) IsSteady(body physics.BodyID) bool {
	return m.World().HasBody(body) && m.system.IsSteady(body)
}

// Stirred returns the bodies that have been awake in this step so far, so that a mechanic can skip
// all the others. It is for the hooks from BeforePhysics on. The order of the list is not fixed, so
// no result may depend on it.
func (m *Tools) Stirred() []physics.BodyID { return m.system.Stirred() }

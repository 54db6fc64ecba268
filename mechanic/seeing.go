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
	// Point is what it holds: its own position, or one on its ray.
	Point geom.Vec3
	// Lost says that Pose is only where it was last seen.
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

// Claims yields each hand that holds a body, with that body, oldest first. Meanwhile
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

// Grab returns how a body is held, with the defaults filled in, or nil if hands
// cannot hold it. It must not be changed.
func (m *Tools) Grab(body physics.BodyID) *manipulation.Grab { return m.system.GrabOf(body) }

// IsHandle reports whether a body is one.
func (m *Tools) IsHandle(body physics.BodyID) bool { return m.system.IsHandle(body) }

// Rides reports whether a body is another, or rides it through any number of links and parents.
func (m *Tools) Rides(body, other physics.BodyID) bool { return m.system.Rides(body, other) }

// Root returns the body that another rides in the end, which may be that one itself.
func (m *Tools) Root(body physics.BodyID) physics.BodyID { return m.system.Root(body) }

// PoseAt returns where a body is at a moment of the step ahead: with its hands
// in a direct hold, on its parent or link if it rides one, and else where its velocity carries it.
func (m *Tools) PoseAt(body physics.BodyID, into float64) (geom.Pose, error) {
	return m.system.PoseAt(body, into)
}

// Path appends a body's way through the step ahead to dst, from start to end. In a
// direct hold it has every frame of the hands. Between waypoints the body turns
// evenly about pivot, a point in its own frame that goes straight.
func (m *Tools) Path(dst []manipulation.Waypoint, body physics.BodyID) (path []manipulation.Waypoint, pivot geom.Vec3) {
	return m.system.Path(dst, body)
}

// IsSteady reports whether a body's way through the step ahead is a true motion.
// It is not if a hand on it has jumped, is lost or has just come back, or while it flies to a grip.
func (m *Tools) IsSteady(body physics.BodyID) bool { return m.system.IsSteady(body) }

// Stirred returns, to a [Watcher], the bodies that have been awake in this step so far, so that
// it can leave the rest alone. Their order is not fixed, and must not reach a result.
func (m *Tools) Stirred() []physics.BodyID { return m.system.Stirred() }

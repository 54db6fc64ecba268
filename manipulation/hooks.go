package manipulation

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
)

// Hold is a game's own kind of hold. To replay and restore exactly, its answers
// must depend on their arguments alone. It must not change the world.
type Hold interface {
	// Pose returns where the body should be, given where the hands would have it
	// and where it was so many seconds ago. One that is not finite is ignored.
	Pose(body physics.BodyID, wanted, last geom.Pose, seconds float64) geom.Pose
	// Launch returns the motion that it is let go with, given the one that the hands would give it.
	Launch(body physics.BodyID, pose geom.Pose, wanted grip.Motion) grip.Motion
}

// OnRelease is shown what decides the flight of a body that a tracked hand lets go
// on purpose. It must change nothing, and copy what it keeps. A wall, a physical
// hold's strength or a custom hold may yet alter that flight.
type OnRelease func(claim.Holder, physics.BodyID, *grip.Release, *grip.Profile)

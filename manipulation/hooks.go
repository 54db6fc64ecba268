package manipulation

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
)

// Hold is a game's own kind of hold, which changes the pose and the throw that the hands would give
// a body. Its answers must depend on their arguments alone, or runs will not replay and restore
// exactly. It must not change the world.
type Hold interface {
	// Pose returns where the body should be. It is given where the hands would put it, and where it was
	// some seconds ago. A pose that is not finite is ignored.
	Pose(body physics.BodyID, wanted, last geom.Pose, seconds float64) geom.Pose
	// Launch returns the motion with which the body is let go. It is given the motion that the hands
	// would give it.
	Launch(body physics.BodyID, pose geom.Pose, wanted grip.Motion) grip.Motion
}

// OnRelease is called when a tracked hand lets a body go on purpose, with all that the throw is
// computed from. It must change nothing, and must copy what it keeps. A wall, the limited force of
// a physical hold, or a custom hold may still alter the throw afterwards.
type OnRelease func(claim.Holder, physics.BodyID, *grip.Release, *grip.Profile)

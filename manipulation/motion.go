package manipulation

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// Move says how a hand got to its new pose.
type Move uint8

// Only a Sweep pushes what lies in the way. Of two moves at once, the greater counts.
const (
	Sweep    Move = iota // it moved there
	Jump                 // tracking put it there
	Teleport             // its player went there, so the last clear pose is left behind
)

// Waypoint is a body's pose at a moment of the step ahead.
type Waypoint struct {
	Into float64
	Pose geom.Pose
}

// Parting is the moment at which the last hand left a reserved body.
type Parting struct {
	claim.Holder
	Body   physics.BodyID
	Reason event.Reason
	Into   float64
	// Point is what the hand held, and Link the pose of the reservation's link.
	Point geom.Vec3
	Link  geom.Pose
	// Lost says that the hand, or the primary one on the link, was not tracked.
	Lost bool
}

// Cue is a pulse for a controller.
type Cue struct {
	Reason   event.Reason
	Strength float64 // from 0 to 1
	Duration float64 // s
}

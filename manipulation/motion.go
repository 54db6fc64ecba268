package manipulation

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// Move says how a hand or a body got to its new pose.
type Move uint8

// Only a Sweep pushes what lies in the way. Where two kinds of move happen at once, the greater
// value counts.
const (
	Sweep    Move = iota // it moved there through the space between
	Jump                 // tracking put it there, without a real motion
	Teleport             // its player was teleported, so a held body cannot return to where it was
)

// Waypoint is a body's pose at a time within the step ahead. Into is that time, in seconds from the
// step's start.
type Waypoint struct {
	Into float64
	Pose geom.Pose
}

// Parting describes the moment at which the last hand left a reserved body, as when an archer
// looses an arrow.
type Parting struct {
	claim.Holder
	Body   physics.BodyID
	Reason event.Reason
	Into   float64 // s from the start of the step
	// Point is the point that the hand held, and Link the pose of the reservation's link, both in the
	// world.
	Point geom.Vec3
	Link  geom.Pose
	// Lost is true if that hand, or the primary hand on the link, was not tracked.
	Lost bool
}

// Cue is a haptic pulse for a controller.
type Cue struct {
	Reason   event.Reason
	Strength float64 // from 0 to 1
	Duration float64 // s
}

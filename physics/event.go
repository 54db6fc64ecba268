package physics

import (
	"fmt"

	"github.com/heftsim/heft/geom"
)

// EventKind says what happened to a body, or between two.
type EventKind uint8

// Begin and end events are for a pair of bodies, however many of their parts
// touch. Each begin gets one end, also when a body is removed; sleep ends nothing.
const (
	ContactBegin EventKind = iota
	ContactEnd
	Impact      // they met at ImpactSpeed or more, whether or not they already touched elsewhere
	SensorEnter // A is the sensor
	SensorExit
)

// A fault says that the world could not simulate something as it was asked to, and what it
// did instead. The world goes on, but its host should hear of it.
const (
	// Overflow means that absurd masses or forces overflowed the solver's numbers, so the
	// body A was stopped. B is the zero id.
	Overflow EventKind = SensorExit + 1 + iota
	// Crowded means that the world was past its limits on pairs (see [PairsPerPart]), so it set
	// bodies aside. A is one of them, and B is what A overlaps most. [World.Crowded] lists them all.
	// Such a body touches nothing, and stands still if it is dynamic. Queries still find it.
	// It comes back by itself, within 32 steps of there being room for it.
	Crowded
)

var eventNames = [...]string{
	ContactBegin: "contact_begin",
	ContactEnd:   "contact_end",
	Impact:       "impact",
	SensorEnter:  "sensor_enter",
	SensorExit:   "sensor_exit",
	Overflow:     "overflow",
	Crowded:      "crowded",
}

// IsFault reports whether the kind is a fault, such as [Overflow].
func (k EventKind) IsFault() bool { return k >= Overflow }

// ImpactSpeed is the least closing speed, in m/s, that gives an [Impact].
const ImpactSpeed = 0.5

// String returns the name, such as "contact_begin".
func (k EventKind) String() string {
	if int(k) >= len(eventNames) {
		return fmt.Sprintf("EventKind(%d)", uint8(k))
	}
	return eventNames[k]
}

// Event is something that a step did. Only ContactBegin and Impact have the
// fields from Point on.
type Event struct {
	Kind EventKind
	// A and B may have been removed since.
	A, B BodyID
	// Time is the moment of the touch itself, in seconds from the step's start.
	Time float64
	// Point is where they met. Normal points from A to B.
	Point, Normal geom.Vec3
	// PoseA and PoseB are those of the bodies at Time.
	PoseA, PoseB geom.Pose
	// Speed is how fast they closed along Normal, in m/s.
	Speed float64
	// Impulse is what they gave each other along Normal in this step, in N·s.
	Impulse float64
}

// Contact is a place where two bodies touch.
type Contact struct {
	A, B          BodyID
	Point, Normal geom.Vec3 // Normal points from A to B
	Depth         float64   // m of overlap; slightly negative if they only just touch
	Force         float64   // N along Normal, at the end of the last step
}

package event

import (
	"strings"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// Type says what happened. Its value is its name in JSON.
type Type string

// IsCustom reports whether a type is a game's own. A game's types have a dot, as in
// "glove.summoned", and none of heft's ever will.
func (t Type) IsCustom() bool { return strings.Contains(string(t), ".") }

// The events of hands. Each has Player, Hand and Body, and the fields named beside it.
const (
	GripStarted        Type = "grip_started"        // a hand took hold
	GripEnded          Type = "grip_ended"          // Reason
	ObjectPickedUp     Type = "object_picked_up"    // a free body became held: Weight
	ObjectThrown       Type = "object_thrown"       // let go on purpose at 0.5 m/s or more: Position, Velocity, Spin, Speed
	ObjectDropped      Type = "object_dropped"      // let go in any other way: Position, Velocity, Spin, Speed, Forced, Blocked
	ObjectLanded       Type = "object_landed"       // a thrown body's first contact: Other, Position, Distance
	InteractionRefused Type = "interaction_refused" // Reason, Request
	RequestAnswered    Type = "request_answered"    // Request, and the Reason if it was refused
	Used               Type = "used"                // the trigger was pulled on what the hand holds, or on a usable body
	FocusStarted       Type = "focus_started"       // a free hand has come to point at the body
	FocusEnded         Type = "focus_ended"         // it no longer does
	Haptic             Type = "haptic"              // a cue for the controller: Reason, Strength, Duration
)

// The events of handles and reservations. Each has Body, and the Player and Hand that caused it, if
// any.
const (
	HandleChanged    Type = "handle_changed"    // Values
	ButtonPressed    Type = "button_pressed"    // it has passed 80% of its travel
	ButtonReleased   Type = "button_released"   // it is back under 50%
	ReservationEnded Type = "reservation_ended" // a hand took Body, or it or its link Other was removed: Reason is the driver's name
)

// The events of the built-in mechanics. Each has Body and Other, and the Player and Hand that
// caused it, if any.
const (
	Nocked         Type = "nocked"          // the arrow Body is on the bow Other
	Unnocked       Type = "unnocked"        // it is off again, without a shot
	Shot           Type = "shot"            // Position, Velocity, Speed, Draw
	Docked         Type = "docked"          // the part Body is in the dock of Other
	Undocked       Type = "undocked"        // it was taken, or one of the two was removed
	PreviewStarted Type = "preview_started" // a held part would seat in the dock of Other
	PreviewEnded   Type = "preview_ended"   // it no longer would
	Struck         Type = "struck"          // the edge of Body met Other: Position, Normal, Speed
	Embedded       Type = "embedded"        // the tip of Body stuck in Other: Position, Normal, Speed
	Damaged        Type = "damaged"         // Other harmed Body: Damage, Health
	Destroyed      Type = "destroyed"       // Body has no health left, and has been removed: Position
	Fragmented     Type = "fragmented"      // Body is a new piece of the destroyed Other
)

// The events of bodies. Each has Body and Other. Contacts and impacts are reported only if a body
// asks for them.
const (
	ContactBegin Type = "contact_begin" // Position, Normal, Speed, Impulse
	ContactEnd   Type = "contact_end"
	Impact       Type = "impact"       // they met at 0.5 m/s or more: Position, Normal, Speed, Impulse
	SensorEnter  Type = "sensor_enter" // Body entered the sensor Other
	SensorExit   Type = "sensor_exit"
)

// The faults, which tell what physics could not simulate as it was asked to. They are always
// reported.
const (
	Overflow Type = "overflow" // absurd masses or forces overflowed the solver, which stopped Body
	Crowded  Type = "crowded"  // too many shapes overlap, so bodies were set aside: Body is one, and overlaps Other
)

// IsFault reports whether a type is a fault of the physics, which is meant for the host and not for players.
func (t Type) IsFault() bool { return t == Overflow || t == Crowded }

// Reason says why a grip ended or a request was refused, or what a haptic cue is for. Its value is
// its name in JSON.
type Reason string

// Why a grip ends. Only Released can throw.
const (
	Released      Reason = "released"       // the hand opened
	TrackingLost  Reason = "tracking_lost"  // the hand was not seen for 0.25 s
	Cancelled     Reason = "cancelled"      // the player lost focus or left, the hold broke, or the host ended it
	TargetInvalid Reason = "target_invalid" // the body was removed
	Recentered    Reason = "recentered"     // the player recentered their play space
)

// Why a request is refused.
const (
	InvalidTarget Reason = "invalid_target" // the body is gone, or does not allow what was asked
	InvalidPose   Reason = "invalid_pose"   // the hand is untracked, or over 5 m from the head
	HandsFull     Reason = "hands_full"     // the hand holds something already
	Occupied      Reason = "occupied"       // another player or a driver has the body
	OutOfReach    Reason = "out_of_reach"   // of the body, or of the grip points that it must be held by
	OutOfSight    Reason = "out_of_sight"   // something hides it from the head or the ray
	Unavailable   Reason = "unavailable"    // tags or the host forbid it, or the player has lost focus
	NotYours      Reason = "not_yours"      // the hand does not hold what it would let go
	Superseded    Reason = "superseded"     // the hand has made a newer request
)

// What a haptic cue is for.
const (
	CueGrab   Reason = "grab"
	CueImpact Reason = "impact" // of what is held, or of a handle on its limit
	CueDetent Reason = "detent" // also a button's click
	CueDraw   Reason = "draw"   // of a bow
	CueShot   Reason = "shot"
)

// Event is one thing that happened. Its player and bodies may have been removed since.
type Event struct {
	// Time is in seconds on the Sim's clock. It is the time of the input frame or of the contact
	// itself, and not that of the step's end.
	Time float64
	Type Type

	Player      claim.PlayerID
	Hand        xrinput.Hand
	Body, Other physics.BodyID

	Reason  Reason
	Request uint32 // the id of the request that caused it, or 0 if a button did
	Forced  bool   // the player did not mean to let go
	Blocked bool   // the body was let go in or beyond a static body, and was put back

	Verb      string         // the verb of the action
	To        claim.PlayerID // whom an item was handed to
	Charge    float64        // of a desktop player's throw, from 0 to 1
	Handler   uint32         // the id of the handler that performed a use
	Carried   bool           // what was picked up is carried, and not held
	TwoHanded bool           // what was picked up takes both hands
	Local     bool           // the action runs only on the player's side

	// Position is the body's origin at a throw or a drop, its centre of mass at a landing, and the
	// contact point at a contact or an impact.
	Position geom.Vec3
	Velocity geom.Vec3 // of the centre of mass
	Spin     geom.Vec3 // rad/s, in world axes
	Normal   geom.Vec3 // from Body to Other

	Speed    float64 // m/s: of a throw, or at which two bodies closed
	Impulse  float64 // N·s
	Weight   float64 // kg
	Distance float64 // m, measured horizontally from the release to the landing

	Values   [2]float64 // m or rad: a handle's value, and a joystick's second one
	Strength float64    // of a cue, from 0 to 1
	Duration float64    // s

	Draw           float64 // of a bow, from 0 to 1
	Damage, Health float64 // the points lost, and the points left
}

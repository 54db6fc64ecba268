package interact

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// Verb is what a request asks for.
type Verb uint8

// The verbs. Drop, Throw and HandOver act on Body, or else on what was taken last.
const (
	Interact Verb = iota // start the Action of Body, or add a press to it
	Stop                 // give up the action under way; never refused
	PickUp               // carry Body
	Drop                 // never refused, unless it names a Body that is not the player's
	Throw                // along Aim, as if charged for Charge
	HandOver             // to the player To
	Grab                 // hold Body with the pointer
	LetGo                // of what the pointer holds, with its motion
	UseThing             // ask the handlers about Use
)

// Request is what a player's side asks of the authority. It is plain data, and none of it is trusted.
type Request struct {
	// ID, above 0, comes back in the one request_answered event that every request gets.
	// Those of Grab and LetGo must rise.
	ID uint32
	// Holder is who asks. The hand matters only for a tracked player.
	claim.Holder
	// Time is when it is judged, or at once if that is past.
	Time float64
	Verb Verb
	Body physics.BodyID
	// Action is a verb of the prop. Empty means the one that the player would be offered first.
	Action string
	// To is whom a thing is handed to or, without a Body, whom Interact revives.
	To claim.PlayerID
	// Aim is a direction in the world. Zero means the way that the player looks.
	Aim    geom.Vec3
	Charge float64 // s
	Use    Use
}

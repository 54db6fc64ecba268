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
	Throw                // throw along Aim, as if charged for Charge seconds
	HandOver             // hand it to the player To
	Grab                 // hold Body with the pointer
	LetGo                // let go of what the pointer holds, with its motion
	UseThing             // ask the handlers about Use
)

// Request is what a player's side asks of the authority. It is plain data, and none of it is trusted.
type Request struct {
	// ID must be above 0. It comes back in the one request_answered event that every request gets. The
	// ids of Grab and LetGo requests must rise.
	ID uint32
	// Holder is who asks. The hand matters only for a tracked player.
	claim.Holder
	// Time is when the request is decided. A time in the past means at once.
	Time float64
	Verb Verb
	Body physics.BodyID
	// Action is a verb of the prop. Empty means the one that the player would be offered first.
	Action string
	// To is the player whom an item is handed to. For Interact without a Body, it is the player to
	// revive.
	To claim.PlayerID
	// Aim is a direction in the world. Zero means the way that the player looks.
	Aim geom.Vec3
	// Charge is how long a Throw was charged, in seconds, of which the player's FullCharge gives full
	// strength. It is not a fraction, as the Charge of a hands.Request and of the object_thrown event
	// are.
	Charge float64
	Use    Use
}

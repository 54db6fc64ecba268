package hands

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/physics"
)

// Verb is what a request asks for.
type Verb uint8

// The verbs. All but Grab act on what the hand holds.
const (
	Grab  Verb = iota // take the body
	LetGo             // open, and throw with the hand's own motion
	Use               // as the trigger does; a free hand can use what is usable
	Toss              // throw along the aim ray, at the player's TossSpeed × Charge
)

// Request asks for what a button would do, but by name. It is checked afresh,
// and always gets one request_answered event.
type Request struct {
	// ID comes back with the answer. It must be more than 0, and than that of the
	// hand's requests before; an older one is refused as superseded.
	ID uint32
	claim.Holder
	Verb Verb
	// Body is the target. Zero means whatever the hand holds or points at.
	Body physics.BodyID
	// Time is when it is judged: after the frames up to then, or at once if that is past.
	Time   float64
	Charge float64 // from 0 to 1
}

package interact

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
)

// ControlKind says what a control is.
type ControlKind uint8

// The host places and downs players, so a server takes none of the first six on trust.
// Down and Revive are for any player, and the rest for desktop players.
const (
	Move        ControlKind = iota // the feet to Point
	Look                           // at Point
	Face                           // along Direction
	Down                           // drop everything, and wait to be revived
	Revive                         // at once
	Quit                           // drop everything and be suspended, ahead of a removal between steps
	Cursor                         // point from Point along Direction; a zero one points from the eyes again
	PressKey                       // the interact key
	ReleaseKey                     // and letting it go
	Cycle                          // the selection on, or back if Back
	DropKey                        // drop what was taken last
	ChargeKey                      // start to charge a throw
	ThrowKey                       // throw what was taken last, as charged
	ActivateKey                    // activate what is in hand
	PointerDown                    // with Alt, Throwing and Intent
	PointerUp                      // and letting it go
)

// Control is something that a player does on their own side.
type Control struct {
	Player claim.PlayerID
	// Time is when it is played, or at once if that is past.
	Time             float64
	Kind             ControlKind
	Point, Direction geom.Vec3
	Back             bool
	// Alt makes a click an alt-click, and Throwing a throw of what is in hand.
	Alt, Throwing bool
	// Intent is the game's own id.
	Intent uint32
}

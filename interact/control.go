package interact

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
)

// ControlKind says what a control is.
type ControlKind uint8

// The kinds of control. It is for the host to place and down players, so a server does not take the
// first six from a client on trust. Down and Revive are for any player, and the rest only for
// desktop players.
const (
	Move        ControlKind = iota // put the feet at Point
	Look                           // look at Point
	Face                           // look along Direction
	Down                           // drop everything, and wait to be revived
	Revive                         // get up at once
	Quit                           // drop everything and be suspended, until the host removes the player between steps
	Cursor                         // point from Point along Direction; a zero Direction points from the eyes again
	PressKey                       // press the interact key
	ReleaseKey                     // release the interact key
	Cycle                          // select the next action, or the previous one if Back is set
	DropKey                        // drop what was picked up last
	ChargeKey                      // start to charge a throw
	ThrowKey                       // throw what was picked up last, with the charge so far
	ActivateKey                    // activate what is in hand
	PointerDown                    // press the pointer's button, with Alt, Throwing and Intent
	PointerUp                      // release the pointer's button
)

// Control is one thing that a player does on their own side, such as a look or a key press.
type Control struct {
	Player claim.PlayerID
	// Time is when the control is played. A time in the past means at once.
	Time             float64
	Kind             ControlKind
	Point, Direction geom.Vec3
	Back             bool
	// Alt makes a click an alt-click, and Throwing a throw of what is in hand.
	Alt, Throwing bool
	// Intent is an id of the game's own, such as for helping or harming, which handlers get in their
	// [Use].
	Intent uint32
}

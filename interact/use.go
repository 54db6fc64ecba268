package interact

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// UseKind says how one thing is used on another.
type UseKind uint8

// The kinds, each with a type of its own for handlers.
const (
	ToTarget   UseKind = iota // [Apply]
	ToPoint                   // [ApplyAt]
	ToActivate                // [Activate]
	ToSlot                    // [ApplyToSlot]
	ToAim                     // [Aim]
	ToDrag                    // [DragDrop]
	ToAlt                     // [AltClick]
	ToTile                    // [ApplyToTile]
)

// Use is one use of a thing, as plain data. Slots, tiles and intents are the game's own ids.
type Use struct {
	Kind UseKind
	// Player is filled in from whoever asks.
	Player claim.PlayerID
	// Item is in the player's hands, or is what was dragged. Zero is the empty hand.
	Item, Target     physics.BodyID
	Point, Direction geom.Vec3 // in the world
	Slot, Tile       uint64
	Intent           uint32
	// Repeat counts the repeats of an [Aim], from 0.
	Repeat uint32
}

// The uses that a [Handler] can be for.
type (
	// Apply uses the Item on the Target.
	Apply Use
	// ApplyAt uses it on a Point of the Target, or of empty space if there is none.
	ApplyAt Use
	// Activate uses the Item by itself.
	Activate Use
	// ApplyToSlot uses it on an inventory's Slot, and the Target in that, if any.
	ApplyToSlot Use
	// Aim points it in a Direction, again and again while the pointer is down.
	Aim Use
	// DragDrop drags the Item, which lies in the world, onto the Target or a Point.
	DragDrop Use
	// AltClick is a click on the Target with the alt key down.
	AltClick Use
	// ApplyToTile uses the Item on a Tile, at a Point.
	ApplyToTile Use
)

// Usage is the constraint that any of the kinds of use satisfies.
type Usage interface {
	Apply | ApplyAt | Activate | ApplyToSlot | Aim | DragDrop | AltClick | ApplyToTile
}

func kindOf[T Usage]() UseKind {
	switch any(T{}).(type) {
	case ApplyAt:
		return ToPoint
	case Activate:
		return ToActivate
	case ApplyToSlot:
		return ToSlot
	case Aim:
		return ToAim
	case DragDrop:
		return ToDrag
	case AltClick:
		return ToAlt
	case ApplyToTile:
		return ToTile
	}
	return ToTarget
}

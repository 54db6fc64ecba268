package interact

import (
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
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
	// Repeat counts an Aim's, from 0.
	Repeat uint32
}

func (u *Use) isFinite() bool { return isPlace(u.Point) && isPlace(u.Direction) }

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

// Usage is any of the uses.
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

// Handler is the game's code for one kind of use. Any of its steps may be nil.
type Handler[T Usage] struct {
	// Name is for a trace.
	Name string
	// Check runs on both sides, and must change nothing. It returns why it declines, or ""
	// to accept. usual is the default answer: whether the player is conscious and in reach.
	Check func(use T, usual event.Reason) event.Reason
	// Perform runs on the authority.
	Perform func(use T)
	// Predict runs on the player's side as the request leaves, and RollBack
	// if the authority then refuses it, or gives it to another handler.
	Predict, RollBack func(use T)
	// Client makes it a handler of the player's side alone, in place of those three.
	// It returns true to consume the input, and false to pass it on.
	Client func(use T) bool
}

// HandlerID names a handler by the order of adding, from 1. Both sides must add theirs alike.
type HandlerID uint32

// handler is a Handler of any type.
type handler struct {
	id                         HandlerID
	name                       string
	check                      func(Use, event.Reason) event.Reason
	perform, predict, rollBack func(Use)
	client                     func(Use) bool
}

// owner is what handlers are attached to, for one kind of use.
type owner struct {
	kind UseKind
	body physics.BodyID
	tile uint64
}

// Handlers has a game's handlers. Being code, they are no part of a snapshot. The zero value is ready.
type Handlers struct {
	// TileAt, if set, returns the tile under a click.
	TileAt func(hit physics.Hit) (tile uint64, found bool)
	// IsLoadedGun and IsHarmful, if both are set and true, make a click aim before all else.
	IsLoadedGun func(item physics.BodyID) bool
	IsHarmful   func(intent uint32) bool
	// Trace, if set, hears of everyone who is asked.
	Trace func(Asked)

	added HandlerID
	lists map[owner][]*handler // in the order of asking
}

// Asked is one line of a trace.
type Asked struct {
	Use         Use
	OnAuthority bool
	// Handler is its name, or empty if the use was refused before any was asked.
	Handler string
	// Declined is why, or empty if it accepted.
	Declined event.Reason
}

// PassedOn is how a trace says that a client-only handler left the input to others.
const PassedOn event.Reason = "passed_on"

// Handle gives a body a handler, which is asked before those that it has. A zero body is the empty hand.
func Handle[T Usage](to *Handlers, body physics.BodyID, h Handler[T]) HandlerID {
	key := owner{kind: kindOf[T](), body: body}
	added := adopt(to, h)
	to.lists[key] = append([]*handler{added}, to.lists[key]...)
	return added.id
}

// HandleTile gives a tile a handler, which is asked after those that it has.
func (hs *Handlers) HandleTile(tile uint64, h Handler[ApplyToTile]) HandlerID {
	key := tileOwner(tile)
	added := adopt(hs, h)
	hs.lists[key] = append(slices.Clip(hs.lists[key]), added)
	return added.id
}

// tileOwner has a kind past the last, so that tile 0 is not the empty hand.
func tileOwner(tile uint64) owner { return owner{kind: ToTile + 1, tile: tile} }

// Clear removes a body's handlers. Those of a removed body do no harm, but take room.
func (hs *Handlers) Clear(body physics.BodyID) {
	for kind := range ToTile + 1 {
		delete(hs.lists, owner{kind: kind, body: body})
	}
}

func adopt[T Usage](to *Handlers, h Handler[T]) *handler {
	if to.added++; to.lists == nil {
		to.lists = map[owner][]*handler{}
	}
	step := func(typed func(T)) func(Use) {
		return func(u Use) {
			if typed != nil {
				typed(T(u))
			}
		}
	}
	out := &handler{id: to.added, name: h.Name, perform: step(h.Perform), predict: step(h.Predict), rollBack: step(h.RollBack)}
	out.check = func(u Use, usual event.Reason) event.Reason {
		if h.Check == nil {
			return usual
		}
		return h.Check(T(u), usual)
	}
	if h.Client != nil {
		out.client = func(u Use) bool { return h.Client(T(u)) }
	}
	return out
}

// of returns those to ask about a use: the item's, then the target's or the tile's.
func (hs *Handlers) of(u *Use) (lists [2][]*handler) {
	if hs == nil {
		return lists
	}
	lists[0] = hs.lists[owner{kind: u.Kind, body: u.Item}]
	if u.Kind == ToTile {
		lists[1] = hs.lists[tileOwner(u.Tile)]
	} else if u.Target != u.Item && u.Target != (physics.BodyID{}) {
		lists[1] = hs.lists[owner{kind: u.Kind, body: u.Target}]
	}
	return lists
}

func (hs *Handlers) trace(asked Asked) {
	if hs != nil && hs.Trace != nil {
		hs.Trace(asked)
	}
}

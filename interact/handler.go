package interact

import (
	"slices"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/physics"
)

// Handler is the game's code for one kind of use. Any of its steps may be nil.
type Handler[T Usage] struct {
	// Name names the handler in a trace.
	Name string
	// Check runs on both sides, and must change nothing. It returns why the handler declines, or "" to
	// accept. usual is the default answer, which is "" if the player is not downed and is within reach.
	Check func(use T, usual event.Reason) event.Reason
	// Perform runs on the authority.
	Perform func(use T)
	// Predict runs on the player's side as the request leaves, and RollBack
	// if the authority then refuses it, or gives it to another handler.
	Predict, RollBack func(use T)
	// Client makes this a handler of the player's side alone, in place of Perform, Predict and
	// RollBack. It returns true to consume the input, and false to pass it on.
	Client func(use T) bool
}

// HandlerID numbers a handler in the order of adding, from 1. A client and its authority must add
// theirs in the same order.
type HandlerID uint32

// owner is the body or tile that handlers are attached to, for one kind of use.
type owner struct {
	kind UseKind
	body physics.BodyID
	tile uint64
}

// Handlers has a game's handlers. They are code, so snapshots leave them out. The zero value is
// empty and ready.
type Handlers struct {
	// TileAt, if set, returns the tile under a click.
	TileAt func(hit physics.Hit) (tile uint64, found bool)
	// IsLoadedGun and IsHarmful, if both are set and true, make a click aim before all else.
	IsLoadedGun func(item physics.BodyID) bool
	IsHarmful   func(intent uint32) bool
	// Trace, if set, is told of every handler that is asked about a use, and of its answer.
	Trace func(Asked)

	added HandlerID
	lists map[owner][]*anyHandler // each in the order of asking
}

// Asked is one line of a trace.
type Asked struct {
	Use         Use
	OnAuthority bool
	// Handler is the handler's name. It is empty if the use was refused before any handler was asked.
	Handler string
	// Declined is the reason for declining, or empty if the handler accepted.
	Declined event.Reason
}

// PassedOn is how a trace says that a client-only handler left the input to others.
const PassedOn event.Reason = "passed_on"

// Handle gives a body a handler, which is asked before the handlers that it already has. A zero
// body stands for the empty hand.
func Handle[T Usage](to *Handlers, body physics.BodyID, h Handler[T]) HandlerID {
	key := owner{kind: kindOf[T](), body: body}
	added := adopt(to, h)
	to.lists[key] = append([]*anyHandler{added}, to.lists[key]...)
	return added.id
}

// HandleTile gives a tile a handler, which is asked after the handlers that it already has.
func (hs *Handlers) HandleTile(tile uint64, h Handler[ApplyToTile]) HandlerID {
	key := tileOwner(tile)
	added := adopt(hs, h)
	hs.lists[key] = append(slices.Clip(hs.lists[key]), added)
	return added.id
}

// tileOwner returns a tile's key. It has a kind past the last, so that tile 0 differs from the
// empty hand.
func tileOwner(tile uint64) owner { return owner{kind: ToTile + 1, tile: tile} }

// Clear removes a body's handlers. Those of a removed body do no harm, but take room.
func (hs *Handlers) Clear(body physics.BodyID) {
	for kind := range ToTile + 1 {
		delete(hs.lists, owner{kind: kind, body: body})
	}
}

// anyHandler is a Handler of any kind of use, without its type. Only its Client may be nil.
type anyHandler struct {
	id                         HandlerID
	Name                       string
	Check                      func(Use, event.Reason) event.Reason
	Perform, Predict, RollBack func(Use)
	Client                     func(Use) bool
}

// adopt gives a handler the next id, and wraps its steps so that they take a plain Use.
func adopt[T Usage](to *Handlers, h Handler[T]) *anyHandler {
	to.added++
	if to.lists == nil {
		to.lists = map[owner][]*anyHandler{}
	}
	step := func(typed func(T)) func(Use) {
		return func(u Use) {
			if typed != nil {
				typed(T(u))
			}
		}
	}
	out := &anyHandler{id: to.added, Name: h.Name, Perform: step(h.Perform), Predict: step(h.Predict), RollBack: step(h.RollBack)}
	out.Check = func(u Use, usual event.Reason) event.Reason {
		if h.Check == nil {
			return usual
		}
		return h.Check(T(u), usual)
	}
	if h.Client != nil {
		out.Client = func(u Use) bool { return h.Client(T(u)) }
	}
	return out
}

// forUse returns the handlers to ask about a use: first the item's, then the target's or the tile's.
// A nil Handlers has none.
func (hs *Handlers) forUse(u Use) (lists [2][]*anyHandler) {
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

package replica

import (
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/replica/internal/wire"
)

// earlyInput tracks what a desktop player does before the scene has arrived. The client cannot act on keys yet, so it
// sends them for the authority to play. A key that went down that way must also be released there.
type earlyInput struct {
	pressing, charging, pointing bool
	// These are the last controls of each kind. turnedAt is the last move before the last turn. It is kept because
	// a look is at a point, so the direction depends on where the player stood.
	move, turnedAt, turn, cursor *interact.Control
}

// isKey reports whether an item is one that a ready client turns into requests.
func isKey(item *wire.Item) bool {
	return item.Kind == wire.ControlItem && item.Control.Kind >= interact.PressKey && item.Control.Kind != interact.Cycle
}

// state returns the flag that says whether a key is down on the authority's side, and whether this control presses it.
// The flag is nil for a key that is never held.
func (e *earlyInput) state(kind interact.ControlKind) (isDown *bool, goesDown bool) {
	switch kind {
	case interact.PressKey, interact.ReleaseKey:
		return &e.pressing, kind == interact.PressKey
	case interact.ChargeKey, interact.ThrowKey, interact.DropKey:
		return &e.charging, kind == interact.ChargeKey
	case interact.PointerDown, interact.PointerUp:
		return &e.pointing, kind == interact.PointerDown
	}
	return nil, false
}

// sends reports whether a key is for the authority to play.
func (e *earlyInput) sends(kind interact.ControlKind, ready bool) bool {
	isDown, goesDown := e.state(kind)
	return !ready || isDown != nil && *isDown && !goesDown
}

// note records a control that has been played, on either side.
func (e *earlyInput) note(in *interact.Control, ready bool) {
	if isDown, goesDown := e.state(in.Kind); isDown != nil {
		*isDown = goesDown && !ready
	}
	if ready {
		return
	}
	switch in.Kind {
	case interact.Move:
		e.move = new(*in)
	case interact.Look, interact.Face:
		e.turnedAt = e.move
		e.turn = new(*in)
	case interact.Cursor:
		e.cursor = new(*in)
	}
}

// catchUp gives the Sim, once the scene has come, the inputs that say where the player stands, looks and points.
func (c *Client) catchUp() {
	e := &c.early
	for _, in := range [...]*interact.Control{e.turnedAt, e.turn, e.move, e.cursor} {
		if in != nil && c.desktop {
			c.play(&wire.Item{Kind: wire.ControlItem, Control: *in})
		}
	}
	c.selectionItem = c.uplink.total()
}

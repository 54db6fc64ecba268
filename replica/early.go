package replica

import (
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/replica/internal/wire"
)

// earlyInput is what a desktop player has done before the scene came. The authority plays all of
// that on time, keys too, and so it must also get whatever lets one of those keys go.
type earlyInput struct {
	pressing, charging, pointing bool
	// These are the last of their kinds. A look is from where they stood then, which is turnedAt.
	move, turnedAt, turn, cursor *interact.Control
}

// isKey reports whether an item is one that a ready client turns into requests.
func isKey(item *wire.Item) bool {
	return item.Kind == wire.ControlItem && item.Control.Kind >= interact.PressKey && item.Control.Kind != interact.Cycle
}

// state returns whether a key's kind is down on the authority's side, or nil for one that is never held.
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

// note follows an input that has been played on either side.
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
		e.turnedAt, e.turn = e.move, new(*in)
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
	c.pickItem = c.uplink.total()
}

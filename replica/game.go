package replica

import (
	"errors"
	"fmt"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/replica/internal/bits"
	"github.com/heftsim/heft/replica/internal/wire"
	"github.com/heftsim/heft/xrinput"
)

// Game is the simulation that an [Authority] serves. All that the authority does to it passes through Apply, so its
// inputs and steps are enough to replay it.
type Game interface {
	// Sim returns the simulation, which the authority only reads.
	Sim() *heft.Sim
	// Apply takes an input between two steps, and must not keep the pointer. For a Join it returns the new player's
	// id.
	Apply(in *Input) (claim.PlayerID, error)
	// Step takes one step of the simulation.
	Step() error
}

// NewGame returns a game that is just a Sim. Players who join get the default settings.
func NewGame(sim *heft.Sim) Game { return bareGame{sim} }

type bareGame struct{ sim *heft.Sim }

func (g bareGame) Sim() *heft.Sim                          { return g.sim }
func (g bareGame) Apply(in *Input) (claim.PlayerID, error) { return in.ApplyTo(g.sim) }
func (g bareGame) Step() error                             { g.sim.Step(); return nil }

// InputKind says what an [Input] is, and so which of its fields are used.
type InputKind uint8

// These are the kinds of input, each with the fields that it uses. All but Join also use Player.
const (
	Join        InputKind = iota // Name, Desktop
	Leave                        // the peer has gone
	Frame                        // Frame
	HandRequest                  // Hand
	PropRequest                  // Prop
	Control                      // Control
	Silence                      // a desktop player has not been heard for 0.75 s, and lets go of everything
)

// Input is one thing that a peer does to the game, once it has been checked. Its times are on the Sim's clock.
type Input struct {
	Kind    InputKind
	Player  claim.PlayerID
	Name    string
	Desktop bool
	Frame   xrinput.Frame
	Hand    hands.Request
	Prop    interact.Request
	Control interact.Control
}

// ApplyTo makes the call on a Sim that the input stands for. It returns the input's player, who for a Join is new.
func (in *Input) ApplyTo(sim *heft.Sim) (claim.PlayerID, error) {
	hand := in.Hand
	prop := in.Prop
	control := in.Control
	hand.Player = in.Player
	prop.Player = in.Player
	control.Player = in.Player
	switch in.Kind {
	case Join:
		return sim.AddPlayer(heft.PlayerDef{Label: heft.Label{Name: in.Name}, Interaction: interact.Settings{Desktop: in.Desktop}})
	case Leave:
		return in.Player, sim.RemovePlayer(in.Player)
	case Frame:
		return in.Player, sim.Feed(in.Player, &in.Frame)
	case HandRequest:
		return in.Player, sim.Request(hand)
	case PropRequest:
		return in.Player, sim.Interaction().Request(prop)
	case Control:
		return in.Player, sim.Interaction().Control(control)
	case Silence:
		return in.Player, sim.Interaction().Abandon(in.Player)
	}
	return claim.PlayerID{}, errors.New("the input's kind is unknown")
}

// AppendBinary appends the [Version], and then the fields that the input's kind uses, at full precision.
func (in *Input) AppendBinary(dst []byte) ([]byte, error) {
	c := bits.Writer(dst)
	in.code(&c)
	if c.Err() != nil {
		return dst, fmt.Errorf("input: %w", c.Err())
	}
	return c.Data(), nil
}

// UnmarshalBinary reads what AppendBinary wrote, in this release or an earlier one. After an error the input is as it was.
func (in *Input) UnmarshalBinary(data []byte) error {
	var read Input
	c := bits.Reader(data)
	read.code(&c)
	if c.End() != nil {
		return fmt.Errorf("input: %w", c.Err())
	}
	*in = read
	switch in.Kind {
	case HandRequest:
		in.Hand.Player = in.Player
	case PropRequest:
		in.Prop.Player = in.Player
	case Control:
		in.Control.Player = in.Player
	}
	return nil
}

func (in *Input) code(c *bits.Coder) {
	version := wire.CodeVersionFrom(c, 1) // Recordings keep inputs, so every version is read.
	bits.Uint(c, &in.Kind)
	wire.CodeID(c, &in.Player)
	switch in.Kind {
	case Join:
		c.Bool(&in.Desktop)
		c.Text(&in.Name)
	case Frame:
		wire.CodeExactFrame(c, &in.Frame, version)
	case HandRequest:
		wire.CodeHandRequest(c, &in.Hand)
	case PropRequest:
		wire.CodePropRequest(c, &in.Prop)
	case Control:
		wire.CodeControl(c, &in.Control)
	default:
		c.Check(in.Kind <= Silence, "its kind is unknown")
	}
}

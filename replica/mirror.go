package replica

import (
	"errors"
	"fmt"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica/internal/wire"
)

// A client predicts with a Sim of its own, so by the very code that the authority judges
// with. All that it does not predict is kinematic there, and follows the view.

// mirrored is how a body stands in the client's Sim.
type mirrored struct {
	present, static bool
	pose            geom.Pose
	scale           float64
}

func (c *Client) makeSim() (err error) {
	settings := heft.DefaultSettings()
	settings.Rate, settings.Substeps, settings.Gravity = c.welcome.Rate, c.welcome.Substeps, c.welcome.Gravity
	settings.Holds = c.config.Holds
	settings.Veto = func(_ claim.Holder, id physics.BodyID) bool { // a handle cannot be reserved
		b := c.body(id)
		return b != nil && b.mode == following && c.isTaken(&b.Newest().Row)
	}
	settings.Interaction = interact.Hooks{
		Handlers: c.config.Handlers, Send: c.sendRequest,
		Spawn: func(physics.BodyID, string) (physics.BodyID, bool) { return physics.BodyID{}, false },
	}
	if c.sim, err = heft.New(settings); err == nil {
		c.sim.Systems().Interaction.BecomeClient()
	}
	return err
}

// setPlayer adds the client's player, or takes over what a host can change of them.
func (c *Client) setPlayer(def heft.PlayerDef) error {
	c.gripOpens = def.GripOpens
	if c.hasPlayer {
		system := c.sim.Interaction()
		return errors.Join(system.SetPlayerTags(c.player, def.Interaction.Tags), system.SetDetector(c.player, def.Interaction.Detector))
	}
	_, err := c.sim.AddPlayerAs(c.player, def)
	c.hasPlayer, c.desktop = err == nil, def.Interaction.Desktop
	return err
}

// withdraw takes a body out of the view and the Sim.
func (c *Client) withdraw(b *remoteBody) {
	if b.mirrored.present {
		_ = c.sim.RemoveBody(b.view.ID) // it is there
	}
	b.exists, b.prediction = false, prediction{}
}

// reclaim ends a body's prediction.
func (c *Client) reclaim(b *remoteBody) {
	c.freeze(b.view.ID)
	b.mode, b.mirrored.scale = following, 0
}

// follow sends the Sim's bodies to where they are shown.
func (c *Client) follow() {
	for _, b := range c.bodies {
		// The player's own figure is shown late, and would be in their way.
		if b == nil || !b.exists || c.hasPlayer && b.view.Owner == c.player {
			continue
		}
		m, id, isStatic := &b.mirrored, b.view.ID, b.view.Motion == physics.Static
		if m.present && m.static != isStatic {
			_ = c.sim.RemoveBody(id) // it is there
			b.mode, m.present = following, false
		}
		if !m.present {
			if err := c.addBody(b, isStatic); err != nil {
				c.fail(fmt.Errorf("the body %q: %w", b.view.Name, err))
				return
			}
		}
		if b.mode != following {
			c.sim.Systems().Manipulation.SyncHandle(id, b.base.pose, b.base.scale, b.base.values, true)
			continue
		}
		c.followClaims(b)
		if how := manipulation.Sweep; m.pose != b.view.Pose || m.scale != b.view.Scale {
			if isStatic || m.scale == 0 {
				how = manipulation.Jump
			}
			m.pose, m.scale = b.view.Pose, b.view.Scale
			c.sim.Systems().Manipulation.SyncHandle(id, m.pose, m.scale, b.view.Values, false)
			c.place(id, m.pose, m.scale, how)
		}
	}
}

func (c *Client) addBody(b *remoteBody, isStatic bool) error {
	def := b.description.BodyDef
	def.ExactMaterial = true // The authority has filled in the defaults.
	def.Motion, def.Position, def.Rotation, def.Scale = physics.Kinematic, b.view.Pose.Position, b.view.Pose.Rotation, b.view.Scale
	if c.config.Holds[def.Grab.Custom] == nil {
		def.Grab.Custom = ""
	}
	if g := &def.Grab; g.MostScale > 0 { // single precision may have put it just outside
		def.Scale = geom.Clamp(def.Scale, g.LeastScale, g.MostScale)
	}
	if isStatic { // the host may have frozen it
		def.Motion, def.Grabbable, def.Mechanics = physics.Static, false, heft.Mechanics{}
	}

	if _, err := c.sim.AddBodyAs(b.view.ID, def); err != nil { // then it is at least in the way
		if _, err = c.sim.AddBodyAs(b.view.ID, heft.BodyDef{BodyDef: def.BodyDef, Label: def.Label}); err != nil {
			return err
		}
	}
	if handle := b.description.Handle; handle != nil && handle.Kind != manipulation.Button {
		_ = c.sim.AddHandle(b.view.ID, *handle) // otherwise it is predicted as a loose body
	}
	c.sim.Systems().Interaction.SetActionRecords(b.view.ID, b.standings)
	b.mirrored = mirrored{present: true, static: isStatic}
	return nil
}

// followClaims keeps the player from predicting that they get what, by the newest word, they cannot.
func (c *Client) followClaims(b *remoteBody) {
	row, id := &b.Newest().Row, b.view.ID
	var r claim.Reservation
	if c.holders = c.holdersOf(c.holders[:0], row, false); len(c.holders) > 0 || c.isDriven(row) {
		if r.Driver = "authority"; row[wire.BodyFlags]&wire.Carried != 0 && len(c.holders) > 0 {
			r.Carrier = c.holders[0]
		}
	}
	c.reserve(id, r)

	layer, ignores := uint8(row[wire.BodyFlags]>>wire.LayerShift&31), physics.Layers(row[wire.BodyIgnores])
	if own, _ := c.sim.World().Body(id); (own.Layer != layer || own.Ignores != ignores) && !c.isOwn(id) {
		_ = c.sim.World().SetLayer(id, layer, ignores) // both are valid
	}
}

// isTaken reports whether a row has another player's hand on its body.
func (c *Client) isTaken(row *wire.Row) bool {
	var room [claim.MaxHands]claim.Holder
	return len(c.holdersOf(room[:0], row, false)) > 0
}

// isDriven reports whether a driver keeps a row's body from all hands.
func (c *Client) isDriven(row *wire.Row) bool {
	return row[wire.BodyFlags]&wire.Reserved != 0 && row[wire.BodyHolders] == 0
}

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

// A client predicts with a Sim of its own, and so with the same code that the authority judges with. Every body that
// it does not predict is kinematic in that Sim, and follows the view.

// localBody is how a body was last put into the client's Sim. A scale of 0 says that it must be put there afresh.
type localBody struct {
	present, static bool
	pose            geom.Pose
	scale           float64
}

func (c *Client) makeSim() (err error) {
	settings := heft.DefaultSettings()
	settings.Rate = c.welcome.Rate
	settings.BounceSpeed = c.welcome.BounceSpeed
	settings.Substeps = c.welcome.Substeps
	settings.Gravity = c.welcome.Gravity
	settings.Holds = c.config.Holds
	settings.Veto = func(_ claim.Holder, id physics.BodyID) bool { // This covers handles, which cannot be reserved.
		b := c.body(id)
		return b != nil && b.mode == interpolated && c.isTaken(&b.Newest().Row)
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

// setPlayer adds the client's player or, later, applies the changes that a host can make to them.
func (c *Client) setPlayer(def heft.PlayerDef) error {
	c.gripOpens = def.GripOpens
	if c.hasPlayer {
		system := c.sim.Interaction()
		return errors.Join(system.SetPlayerTags(c.player, def.Interaction.Tags), system.SetDetector(c.player, def.Interaction.Detector))
	}
	_, err := c.sim.AddPlayerAs(c.player, def)
	c.hasPlayer = err == nil
	c.desktop = def.Interaction.Desktop
	return err
}

// removeBody takes a body out of the view and the Sim.
func (c *Client) removeBody(b *remoteBody) {
	if b.localBody.present {
		_ = c.sim.RemoveBody(b.view.ID) // This cannot fail, since the body exists.
	}
	b.exists = false
	b.prediction = prediction{}
}

// endPrediction ends a body's prediction.
func (c *Client) endPrediction(b *remoteBody) {
	c.freeze(b.view.ID)
	b.mode, b.localBody.scale = interpolated, 0
}

// syncBodies moves the bodies of the client's Sim to where they are shown.
func (c *Client) syncBodies() {
	for _, b := range c.bodies {
		// The parts of the player's own solid body are shown late, and would be in their way.
		if b == nil || !b.exists || c.hasPlayer && b.view.Owner == c.player {
			continue
		}
		m := &b.localBody
		id := b.view.ID
		isStatic := b.view.Motion == physics.Static
		if m.present && m.static != isStatic {
			_ = c.sim.RemoveBody(id) // This cannot fail, since the body exists.
			b.mode = interpolated
			m.present = false
		}
		if !m.present {
			if err := c.addBody(b, isStatic); err != nil {
				c.fail(fmt.Errorf("the body %q: %w", b.view.Name, err))
				return
			}
		}
		if b.mode != interpolated {
			c.sim.Systems().Manipulation.SyncHandle(id, b.base.pose, b.base.scale, b.base.values, true)
			continue
		}
		c.syncClaims(b)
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
	def.Motion = physics.Kinematic
	def.Position = b.view.Pose.Position
	def.Rotation = b.view.Pose.Rotation
	def.Scale = b.view.Scale
	if c.config.Holds[def.Grab.Custom] == nil {
		def.Grab.Custom = ""
	}
	if g := &def.Grab; g.MostScale > 0 { // Rounding to single precision may have put it just outside its limits.
		def.Scale = geom.Clamp(def.Scale, g.LeastScale, g.MostScale)
	}
	if isStatic { // The host may have made it static since it was described.
		def.Motion = physics.Static
		def.Grabbable = false
		def.Mechanics = heft.Mechanics{}
	}

	if _, err := c.sim.AddBodyAs(b.view.ID, def); err != nil { // Add it without its settings, so that it at least collides.
		if _, err = c.sim.AddBodyAs(b.view.ID, heft.BodyDef{BodyDef: def.BodyDef, Label: def.Label}); err != nil {
			return err
		}
	}
	if handle := b.description.Handle; handle != nil && handle.Kind != manipulation.Button {
		_ = c.sim.AddHandle(b.view.ID, *handle) // If this fails, it is predicted as a loose body.
		c.freeze(b.view.ID)
	}
	c.sim.Systems().Interaction.SetActionRecords(b.view.ID, b.actionRecords)
	b.localBody = localBody{present: true, static: isStatic}
	return nil
}

// syncClaims copies a body's holders and layers from the newest snapshot, so that the client does not predict a grab
// that would be refused.
func (c *Client) syncClaims(b *remoteBody) {
	row, id := &b.Newest().Row, b.view.ID
	var r claim.Reservation
	c.holders = c.holdersOf(c.holders[:0], row, false)
	if len(c.holders) > 0 || c.isDriven(row) {
		r.Driver = "authority"
		if row[wire.BodyFlags]&wire.Carried != 0 && len(c.holders) > 0 {
			r.Carrier = c.holders[0]
		}
	}
	c.reserve(id, r)
	c.passPredictedCarrier(id, row)

	layer := uint8(row[wire.BodyFlags] >> wire.LayerShift & 31)
	ignores := physics.Layers(row[wire.BodyIgnores])
	if own, _ := c.sim.World().Body(id); (own.Layer != layer || own.Ignores != ignores) && !c.isOwn(id) {
		_ = c.sim.World().SetLayer(id, layer, ignores) // This cannot fail, since the layer is under 32.
	}
}

// passPredictedCarrier keeps a rider out of the way of the body that it rides, while that is predicted. Here the
// rider only follows the view, so it would be an obstacle.
func (c *Client) passPredictedCarrier(id physics.BodyID, row *wire.Row) {
	const mostLinks = 16 // This ends a loop of links.
	for range mostLinks {
		link := c.body(row.ID(wire.BodyLink))
		if link == nil {
			return
		}
		if link.mode != interpolated {
			c.sim.Tools().LetPass(id, link.view.ID, 2/c.welcome.Rate)
		}
		row = &link.Newest().Row
	}
}

// isTaken reports whether a row has another player's hand on its body.
func (c *Client) isTaken(row *wire.Row) bool {
	var buffer [claim.MaxHands]claim.Holder
	return len(c.holdersOf(buffer[:0], row, false)) > 0
}

// isDriven reports whether a mechanic keeps a row's body from all hands.
func (c *Client) isDriven(row *wire.Row) bool {
	return row[wire.BodyFlags]&wire.Reserved != 0 && row[wire.BodyHolders] == 0
}

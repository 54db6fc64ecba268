package replica

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

// These calls overrule what the client's own Sim has worked out, with what the authority says.

// place puts a kinematic body where the view shows it. A sweep pushes what is in the way.
func (c *Client) place(id physics.BodyID, pose geom.Pose, scale float64, how manipulation.Move) {
	_ = c.sim.World().SetScale(id, scale) // Past the world's limits it keeps its size.
	manipulation.Place(c.sim.World(), id, pose, how)
	if how != manipulation.Sweep {
		c.sim.Interaction().Moved(id)
	}
}

// reserve records that another player or a mechanic has a body. A zero reservation lifts that.
func (c *Client) reserve(id physics.BodyID, r claim.Reservation) {
	if was, _ := c.sim.Reservation(id); was == r {
		return
	}
	systems := c.sim.Systems()
	systems.Ledger.Unreserve(id)
	if r.Driver != "" {
		_ = systems.Manipulation.Reserve(id, r) // The carrier's hand may still be full here, until the next call.
	}
}

// freeze ends all that hands and mechanics do with a body, and leaves it kinematic and still.
func (c *Client) freeze(id physics.BodyID) {
	c.sim.Drop(id)
	// These calls fail only for a body that is gone, or for a static one, which needs none of them.
	if r, reserved := c.sim.Reservation(id); reserved {
		_ = c.sim.Tools().Unreserve(id, r.Driver, grip.Motion{}, 0)
	}
	world := c.sim.World()
	if state, _ := world.Body(id); state.Motion != physics.Static {
		_ = world.SetMotion(id, physics.Kinematic)
		_ = world.SetVelocity(id, geom.Vec3{}, geom.Vec3{})
	}
}

// putInHand has a hand hold or carry a body as it lies, and reports whether it could.
func (c *Client) putInHand(holder claim.Holder, id physics.BodyID, carried bool) bool {
	if carried {
		return c.sim.Systems().Interaction.ForceCarry(holder, id)
	}
	return c.sim.Systems().Hands.ForceGrip(holder, id)
}

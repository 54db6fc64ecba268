package porter

import (
	"github.com/heftsim/heft/carry"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

// ChestHeight is that of the point, in metres above the feet, which things are carried round.
const ChestHeight = 1.0

// Carrier is a player as they stand now.
type Carrier struct {
	ID claim.PlayerID
	// Stance has the feet, and a turn about +Y alone.
	Stance geom.Pose
	carry.Strength
}

// Chest returns the point ChestHeight above the feet.
func (c *Carrier) Chest() geom.Vec3 { return c.Stance.Position.Add(geom.V(0, ChestHeight, 0)) }

// socket returns where the centre of mass of a carried thing is.
func (c *Carrier) socket(r claim.Reservation) geom.Vec3 {
	switch {
	case r.BothHands:
		return c.Stance.Apply(geom.V(0, 1, -0.6))
	case r.Carrier.Hand == xrinput.Left:
		return c.Stance.Apply(geom.V(-0.25, 1.3, -0.55))
	}
	return c.Stance.Apply(geom.V(0.25, 1.3, -0.55))
}

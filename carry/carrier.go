package carry

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

// ChestHeight is how far above a player's feet, in metres, their reach is measured from.
//
// It is not promised, and may change in any release.
const ChestHeight = 1.0

// Carrier is a desktop player who can carry items, as they stand now.
//
// It is not promised, and may change in any release.
type Carrier struct {
	ID claim.PlayerID
	// Feet is where the player stands. Its rotation is about +Y alone.
	Feet geom.Pose
	Strength
}

// Chest returns the point ChestHeight above the feet.
func (c *Carrier) Chest() geom.Vec3 { return c.Feet.Position.Add(geom.V(0, ChestHeight, 0)) }

// socket returns the point in front of the player at which a carried item has its centre of mass.
func (c *Carrier) socket(r claim.Reservation) geom.Vec3 {
	switch {
	case r.BothHands:
		return c.Feet.Apply(geom.V(0, 1, -0.6))
	case r.Carrier.Hand == xrinput.Left:
		return c.Feet.Apply(geom.V(-0.25, 1.3, -0.55))
	}
	return c.Feet.Apply(geom.V(0.25, 1.3, -0.55))
}

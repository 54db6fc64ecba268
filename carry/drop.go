package carry

import (
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

// dropSearch finds a place where a carried item can be let go.
type dropSearch struct {
	system *manipulation.System
	world  *physics.World
	body   physics.BodyID
	found  []physics.BodyID
	// enclosing lists the bodies that the carrier's chest is inside, such as their own torso. These are
	// not walls.
	enclosing []physics.BodyID
	// The filters are made once, so that a drop allocates nothing.
	anything, walls physics.Filter
}

func (r *dropSearch) init(m *manipulation.System) {
	world := m.World
	r.system = m
	r.world = world
	r.anything.Accept = func(other physics.BodyID) bool { return world.Collides(r.body, other) && m.PieceRoot(other) != r.body }
	r.walls = physics.Filter{Accept: func(other physics.BodyID) bool {
		return !m.IsLoose(other) && r.anything.Accept(other) && !slices.Contains(r.enclosing, other)
	}}
}

// find returns a pose near the wanted one at which a body and its riders touch nothing, and it is on the carrier's
// side of every wall. It tries the line towards the carrier, and then rings around them. If there
// is no room within 2 m, it returns lastResort.
func (r *dropSearch) find(c *Carrier, body physics.BodyID, wanted, lastResort geom.Pose) geom.Pose {
	const (
		spacing = 0.1 // m between tries
		rings   = 20
		spokes  = 8
	)
	state, err := r.world.Body(body)
	if err != nil {
		return wanted
	}
	r.body = body
	pose := wanted
	chest := c.Chest()
	socket := wanted.Apply(state.Pose.Unapply(state.Centre))
	dot := physics.Probe{Shape: physics.Sphere{Radius: physics.MinSize}, Pose: geom.At(chest)}
	r.enclosing, _ = r.world.Overlap(r.enclosing[:0], dot, physics.Filter{SkipDynamic: true}) // A player's position is always valid.
	fits := func(centre geom.Vec3) bool {
		pose.Position = wanted.Position.Add(centre.Sub(socket))
		for _, probe := range r.system.PieceProbes(body, pose) {
			if r.found, err = r.world.Overlap(r.found[:0], probe, r.anything); err != nil || len(r.found) > 0 {
				return false
			}
		}
		_, blocked := r.world.CastRay(chest, centre.Sub(chest), centre.Dist(chest), r.walls)
		return !blocked
	}

	above := geom.V(chest.X, socket.Y, chest.Z)
	for tries, i := math.Ceil(socket.Dist(above)/spacing), 0.0; i <= tries; i++ {
		if fits(socket.Lerp(above, i/tries)) {
			return pose
		}
	}
	for ring := range rings + 1 {
		radius := geom.Mul(spacing, float64(ring))
		for _, rise := range [...]float64{0, radius, -radius / 2} {
			for spoke := range spokes {
				sin, cos := geom.SinCos(2 * math.Pi / spokes * float64(spoke))
				if direction := c.Feet.Rotation.Rotate(geom.V(sin, 0, cos)); fits(above.AddScaled(direction, radius).Add(geom.V(0, rise, 0))) {
					return pose
				}
			}
		}
		if fits(above.Add(geom.V(0, radius, 0))) {
			return pose
		}
	}
	return lastResort
}

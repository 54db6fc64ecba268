package dock

import (
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// wallFinder tells whether something stands between a part and its seat.
type wallFinder struct {
	world *physics.World
	part  physics.BodyID
	seen  []physics.BodyID // the bodies on the way so far
	// The filters are made once, so that asking allocates nothing.
	unseen, lastSeen physics.Filter
}

// separate reports whether a part's centre, on the straight way to its seat, would go in at one side of a
// body and out at the opposite side. So a part may cut a corner, and a seat may lie within its support.
func (f *wallFinder) separate(world *physics.World, part physics.BodyID, centre, seat geom.Vec3) bool {
	const cosOpposite = -0.5 // Faces are opposite if their normals are over 120° apart.
	if f.world == nil {
		f.world = world
		f.unseen.Accept = func(body physics.BodyID) bool { return !slices.Contains(f.seen, body) && world.Collides(f.part, body) }
		f.lastSeen.Accept = func(body physics.BodyID) bool { return body == f.seen[len(f.seen)-1] }
	}
	f.part = part
	f.seen = f.seen[:0]
	way := seat.Sub(centre)
	for {
		entry, found := world.CastRay(centre, way, way.Len(), f.unseen)
		if !found {
			return false
		}
		f.seen = append(f.seen, entry.Body)
		exit, _ := world.CastRay(seat, way.Neg(), way.Len(), f.lastSeen)
		if entry.Distance > 0 && exit.Distance > 0 && entry.Normal.Dot(exit.Normal) < cosOpposite {
			return true
		}
	}
}

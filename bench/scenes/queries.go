package scenes

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// The sizes of all queries, in metres.
const (
	QueryReach    = 20  // A ray or a cast goes this far.
	CastRadius    = 0.1 // A sphere of this radius is cast.
	OverlapRadius = 0.5 // A sphere of this radius is tested for overlaps.
)

// queryCount is so high that a branch predictor cannot learn the queries.
const queryCount = 10_000

// Query has a start and a unit direction for a ray or a cast, and a centre for an overlap.
type Query struct{ Start, Direction, Centre geom.Vec3 }

// QueryWorld is a scene that does not move, and the queries to make in it.
type QueryWorld struct {
	Scene
	Queries []Query
}

// BodyQueries returns 10,000 mixed bodies, with queries in all directions among them.
func BodyQueries(seed uint64) QueryWorld {
	r := newRandom(seed)
	w := QueryWorld{Scene: scatter(r, 25, 16)}
	w.Name = "bodies"
	w.Steps = 1
	for range queryCount {
		at := geom.V(r.within(11), r.between(0, 15), r.within(11))
		w.Queries = append(w.Queries, Query{at, r.direction(), at})
	}
	return w
}

// MeshQueries returns a mesh of 49,928 triangles, with queries that look down at it from head height.
func MeshQueries(seed uint64) QueryWorld {
	r := newRandom(seed)
	w := QueryWorld{Scene: Scene{Name: "mesh", Bodies: []physics.BodyDef{terrain()}, Steps: 1}}
	for range queryCount {
		x, z := r.within(11), r.within(11)
		ground := terrainHeight(x, z)
		down := r.direction()
		down.Y = -math.Abs(down.Y)
		w.Queries = append(w.Queries, Query{geom.V(x, ground+1.6, z), down, geom.V(x, ground+r.between(0, 1), z)})
	}
	return w
}

// QueryKind is one kind of query. Ask makes every query in a world, and returns the number of bodies found.
type QueryKind struct {
	Name string
	Ask  func(*physics.World, []Query) (found int, err error)
}

// QueryKinds lists the queries on which engines are compared.
func QueryKinds() []QueryKind {
	return []QueryKind{{"ray", castRays}, {"sphere-cast", castSpheres}, {"overlap", overlapSpheres}}
}

func castRays(world *physics.World, queries []Query) (found int, err error) {
	for _, q := range queries {
		if _, hit := world.CastRay(q.Start, q.Direction, QueryReach, physics.Filter{}); hit {
			found++
		}
	}
	return found, nil
}

func castSpheres(world *physics.World, queries []Query) (found int, err error) {
	for _, q := range queries {
		if _, hit := world.CastSphere(q.Start, CastRadius, q.Direction, QueryReach, physics.Filter{}); hit {
			found++
		}
	}
	return found, nil
}

func overlapSpheres(world *physics.World, queries []Query) (found int, err error) {
	var bodies []physics.BodyID
	for _, q := range queries {
		probe := physics.Probe{Shape: physics.Sphere{Radius: OverlapRadius}, Pose: geom.At(q.Centre)}
		if bodies, err = world.Overlap(bodies[:0], probe, physics.Filter{}); err != nil {
			return 0, err
		}
		found += len(bodies)
	}
	return found, nil
}

package collide

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// The distance between two convex cores is that from the origin to their Minkowski
// difference, the set B − A. The method of Gilbert, Johnson and Keerthi (GJK) closes in on
// it with a simplex of that set. Started from the simplex of a moment before, it mostly
// needs one support point of each shape, to confirm it.

// Cache remembers the features at which two shapes were nearest, so that the next search
// can start there. The zero value starts from cold. A cache can change the last digits of
// a result, so one that is kept between steps is part of the world's state.
type Cache struct {
	// Corners names the simplex: for each vertex a point of A, then one of B.
	Corners [3][2]cornerID
	// State says how many of the vertices are in use, and what was found at them.
	State uint8
}

// The bits of Cache.State.
const (
	cachedCount   = 3      // the number of vertices
	cachedOverlap = 1 << 2 // The cores overlapped, and the vertices are a face of B − A.
	cachedRims    = 1 << 3 // The one vertex is where the rims of two cylinders were nearest.
)

// vertex is a point of B − A.
type vertex struct {
	at      geom.Vec3
	armA    geom.Vec3 // the point of A that made it, from A's position
	corners [2]cornerID
}

// difference is the set B − A, and a simplex in it.
type difference struct {
	a, b     *Convex
	offset   geom.Vec3 // from A's position to B's
	vertices [4]vertex
	count    int
}

const (
	coresTouch = 1e-8 // m: any nearer, and rounding decides the direction between them
	gjkRounds  = 48   // Polyhedra need under ten. Cylinders converge linearly.

	// A search ends when the gap is known to within a precision, in metres. Polyhedra reach
	// the exact one at no cost. A curved side needs a round for each factor of four.
	exactPrecision  = 1e-10
	curvedPrecision = 1e-6
	epaPrecision    = 1e-7
)

// precisionFor returns the precision that suits a contact. Since the error of a normal
// depends on the precision as a share of the radius, small cylinders get a finer one.
func precisionFor(a, b *Convex) float64 {
	radius := math.MaxFloat64
	if a.Kind == Cylinder {
		radius = a.Half.X
	}
	if b.Kind == Cylinder && b.Half.X < radius {
		radius = b.Half.X
	}
	switch {
	case radius == math.MaxFloat64:
		return exactPrecision
	case radius < 1:
		return geom.Mul(curvedPrecision, radius)
	default:
		return curvedPrecision
	}
}

// extreme sets v to the point of B − A that lies farthest along direction.
func (d *difference) extreme(direction geom.Vec3, v *vertex) {
	armA, idA := d.a.supportArm(direction.Neg())
	v.armA, v.corners[0] = armA, idA
	armB, idB := d.b.supportArm(direction)
	v.at, v.corners[1] = armB.Sub(v.armA).Add(d.offset), idB
}

// load sets the simplex to the one that the cache names.
func (d *difference) load(cache *Cache) {
	d.count = int(cache.State & cachedCount)
	for i := range cache.Corners[:d.count] {
		v := &d.vertices[i]
		v.corners = cache.Corners[i]
		v.armA = d.a.cornerArm(v.corners[0])
		v.at = d.b.cornerArm(v.corners[1]).Sub(v.armA).Add(d.offset)
	}
}

// separateAny works for any two shapes but a plane.
func (c *Collider) separateAny(a, b *Convex, enough, precision float64, s *Separation) {
	oneCylinder := (a.Kind == Cylinder) != (b.Kind == Cylinder)
	if !oneCylinder || !separateCylinderCorners(a, b, enough, s) {
		c.gjk(a, b, enough, precision, s)
	}
}

// gjk measures two shapes by their support points alone, and goes on to EPA if their cores overlap.
func (c *Collider) gjk(a, b *Convex, enough, precision float64, s *Separation) {
	var d difference
	d.a, d.b = a, b
	d.offset = b.Position.Sub(a.Position)
	radii := a.Radius + b.Radius
	d.load(&s.Cache)
	if s.Cache.State == 3|cachedOverlap && d.encloseOrigin() || !d.distance(enough+radii, precision, s) {
		c.polytope.penetration(&d, max(precision, epaPrecision), s)
	}
	s.Gap -= radii
}

// encloseOrigin adds the middle of B − A to a triangle, if the tetrahedron then holds the
// origin. It reports whether it did.
func (d *difference) encloseOrigin() bool {
	apex := &d.vertices[3]
	apex.armA = d.a.middleArm()
	apex.at = d.b.middleArm().Sub(apex.armA).Add(d.offset)
	apex.corners = d.vertices[0].corners // The middle has no name of its own.
	p := d.vertices[0].at
	q := d.vertices[1].at
	r := d.vertices[2].at
	// The triangle was anticlockwise from outside, so these volumes are all negative.
	pq := p.Cross(q)
	qr := q.Cross(r)
	rp := r.Cross(p)
	if pq.Dot(apex.at) < 0 && qr.Dot(apex.at) < 0 && rp.Dot(apex.at) < 0 && pq.Dot(r) > 0 {
		d.count = 4
		return true
	}
	return false
}

// distance measures cores that are apart. If they are not, it reports false and leaves a
// simplex that holds or touches the origin.
func (d *difference) distance(enough, precision float64, s *Separation) (apart bool) {
	if d.count == 0 {
		d.extreme(d.offset.Neg(), &d.vertices[0])
		d.count = 1
	}
	nearest, used := d.nearest()
	gap, normal := math.Inf(-1), geom.Vec3{}
	for round := 0; ; round++ {
		d.keep(used)
		distanceSq := nearest.LenSq()
		if distanceSq < coresTouch*coresTouch {
			return false
		}
		distance := math.Sqrt(distanceSq)
		next := &d.vertices[d.count&3]
		d.extreme(nearest.Neg(), next)
		if along := nearest.Scale(1 / distance); next.at.Dot(along) > gap {
			gap, normal = next.at.Dot(along), along
		}
		if distance-gap < precision || gap > enough && gap > 0 {
			break
		}
		d.count++
		nearest, used = d.nearest()
		if !(nearest.LenSq() < distanceSq) || round == gjkRounds {
			d.count-- // Rounding allows no more progress.
			if gap <= 0 {
				return false
			}
			break
		}
	}
	s.set(gap, normal, d.a.Position.Add(d.witness()))
	s.Cache = Cache{State: uint8(d.count)}
	for i := range s.Cache.Corners[:d.count] {
		s.Cache.Corners[i] = d.vertices[i].corners
	}
	return true
}

package collide

import (
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// A convex shape against one triangle of a mesh.
//
// Measured against the triangle alone, a shape that has sunk into a surface can get out sideways
// over an edge, although the surface goes on there. Such a normal would trip a sliding body, and
// such a depth would let a blade in through a seam. So the triangle's neighbours are asked (see
// Facet.judge), and where the edge is not real the face takes its place.

// separateTriangle is Update for a triangle a.
func (c *Collider) separateTriangle(a, b *Convex, enough, precision float64, s *Separation) {
	f := a.Facet
	if b.Kind == Sphere && f.separateSphere(b, s) {
		return
	}
	s.aboveFace(a.Position, f.facing(b), b)
	gap := s.Gap
	normal := s.Normal
	foot := s.onA
	depth := -gap - b.Radius // of the core
	if gap > enough || depth <= 0 && f.covers(foot) {
		return
	}
	// Far inside the edges, no way out is shorter than that along the normal.
	pierced := depth > 0 && f.piercedBy(b, foot, normal, depth)
	if pierced && f.coversBy(foot, depth) {
		return
	}
	c.separateAny(a, b, enough, precision, s)
	if pierced && f.judge(s, b) != keepNormal {
		s.set(gap, normal, foot)
	}
}

// separateSphere measures a sphere, unless its centre is on the triangle.
func (f *Facet) separateSphere(b *Convex, s *Separation) bool {
	p := &f.corners
	nearest, _ := nearestOnTriangle(p[0].Sub(b.Position), p[1].Sub(b.Position), p[2].Sub(b.Position), 1, 2, 4)
	distance := nearest.Len()
	if distance < coresTouch {
		return false
	}
	s.set(distance-b.Radius, nearest.Scale(-1/distance), b.Position.Add(nearest))
	return true
}

// piercedBy reports whether the line from a shape's middle to its lowest point goes through the
// triangle. That point is at a depth below foot, along the normal.
func (f *Facet) piercedBy(b *Convex, foot, normal geom.Vec3, depth float64) bool {
	middle := b.middle()
	height := middle.Sub(foot).Dot(normal)
	return f.covers(foot.Lerp(middle, depth/(depth+height)))
}

// touchTriangle is Touch for a triangle a.
func (c *Collider) touchTriangle(a, b *Convex, s *Separation, margin float64, m *Manifold) {
	f := a.Facet
	switch verdict := f.judge(s, b); {
	case verdict == keepNormal:
		c.TouchAlone(a, b, s, margin, m)
	case verdict == leaveToNeighbour || b.Kind == Sphere: // A ball that is nearest to an edge is not over the face.
		m.Normal = s.Normal
		m.Count = 0
	default:
		c.touchFace(a, b, s, margin, m)
	}
	if m.Count > 0 && f.nearBreak() && math.Abs(m.Normal.Dot(f.normal)) > 0.95 {
		// Continuous collision never lets a shape sink by more than its thickness.
		depth := max(tuning.Slop, b.Thickness())
		if centre := m.centre(); !f.coversBy(centre, depth) && f.hidden(centre, m.Normal, depth, b) {
			m.Count = 0
		}
	}
}

// Blocks reports whether a manifold is one of the triangle's face that the shape cannot slip past:
// it lies more than slop inside the edges, or the surface goes on smoothly beyond them.
func (f *Facet) Blocks(m *Manifold, slop float64) bool {
	return math.Abs(m.Normal.Dot(f.normal)) > 1-1e-8 && (!f.nearBreak() || f.coversBy(m.centre(), slop))
}

// centre returns the mean of the points, of which there must be one.
func (m *Manifold) centre() (centre geom.Vec3) {
	for i := range m.Points[:m.Count] {
		centre = centre.Add(m.Points[i].Position)
	}
	return centre.Scale(1 / float64(m.Count))
}

// touchFace is Touch with the triangle's face in place of an edge that is not real.
func (c *Collider) touchFace(a, b *Convex, s *Separation, margin float64, m *Manifold) {
	// A shape that is apart is on the side to which the separating normal leans, wherever
	// its middle is: a plank that tips over a rim has its middle below the face that it lies on.
	f := a.Facet
	pierced := s.Gap < -0.9*b.Thickness()
	lean := s.Normal.Dot(f.normal)
	m.Normal = f.normal.Scale(math.Copysign(1, lean))
	if pierced || s.Gap < 0 && math.Abs(lean) < 0.1 {
		m.Normal = f.facing(b)
	} else if s.Gap < tuning.TouchTolerance && m.Normal.Dot(f.facing(b)) < 0 {
		// Either a rim bears it, or its thin edge has gone through the surface and must come back.
		m.Count = 0
		return
	}
	c.points = c.points[:0]
	c.clipFeatures(a, b, m.Normal, margin)
	if !pierced {
		// What is far deeper below the face than the shapes overlap hangs down beside a rim.
		least := geom.Mul(3, min(s.Gap, 0)) - slopOf(a, b)
		c.points = slices.DeleteFunc(c.points, func(p Point) bool { return p.Gap < least })
	}
	m.keepFour(c.points, a, b)
}

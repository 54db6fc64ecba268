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
	s.aboveFace(a.Position, f.facing(b), b)
	if s.Gap > enough || f.settles(s, b) {
		return
	}
	if b.Kind == Sphere && f.separateSphere(b, s) {
		return
	}
	gap, normal, foot := s.Gap, s.Normal, s.onA
	c.separateAny(a, b, enough, precision, s)
	// A tip that is very far below the face has not gone through it, but round the rim of the mesh.
	if s.Gap >= -b.Radius || gap < geom.Mul(100, s.Gap)-geom.Mul(4, b.Thickness()) {
		return
	}
	verdict := f.judge(s, b)
	if verdict == inCrease || verdict == useFace && s.Normal.Dot(normal) > -0.03 && f.covers(foot) {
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

// settles reports whether the gap from the face is the true one: the lowest point of b's core is
// over the triangle, and if it is below the face, b reaches it through the triangle.
func (f *Facet) settles(face *Separation, b *Convex) bool {
	depth := -face.Gap - b.Radius
	if depth <= 0 {
		return f.covers(face.onA)
	}
	middle := b.middle()
	height := middle.Sub(face.onA).Dot(face.Normal)
	return f.coversBy(face.onA, depth) && f.covers(face.onA.Lerp(middle, depth/(depth+height)))
}

// touchTriangle is Touch for a triangle a.
func (c *Collider) touchTriangle(a, b *Convex, s *Separation, margin float64, m *Manifold) {
	switch a.Facet.judge(s, b) {
	case keepNormal:
		c.TouchAlone(a, b, s, margin, m)
	case useFace, inCrease:
		c.touchFace(a, b, s, margin, m)
	case leaveToNeighbour:
		m.Normal = s.Normal
		m.Count = 0
	}
	f := a.Facet
	f.blocks = false
	if m.Count == 0 || math.Abs(m.Normal.Dot(f.normal)) < 0.95 {
		return
	}
	var centre geom.Vec3
	for i := range m.Points[:m.Count] {
		centre = centre.Add(m.Points[i].Position)
	}
	centre = centre.Scale(1 / float64(m.Count))
	f.blocks = f.coversBy(centre, tuning.Graze)
	if !f.blocks && f.hidden(centre, m.Normal, b) {
		m.Count = 0
	}
}

// touchFace is Touch with the triangle's face in place of an edge that is not real.
func (c *Collider) touchFace(a, b *Convex, s *Separation, margin float64, m *Manifold) {
	// A shape that overlaps little is on the side to which the separating normal leans, wherever
	// its middle is: a plank that tips over a rim has its middle below the face that it lies on.
	f := a.Facet
	pierced := s.Gap < -0.9*b.Thickness()
	lean := s.Normal.Dot(f.normal)
	m.Normal = f.normal.Scale(math.Copysign(1, lean))
	if pierced || s.Gap < 0 && math.Abs(lean) < 0.1 {
		m.Normal = f.facing(b)
	}
	c.points = c.points[:0]
	c.clipFeatures(a, b, m.Normal, margin)
	if !pierced {
		// What is far deeper below the face than the shapes overlap hangs down beside a rim.
		least := geom.Mul(3, min(s.Gap, 0)) - tuning.Graze
		c.points = slices.DeleteFunc(c.points, func(p Point) bool { return p.Gap < least })
	}
	m.keepFour(c.points)
}

// Blocks reports whether the last manifold lay well inside the triangle's edges, so that the shape
// cannot slip past it.
func (f *Facet) Blocks() bool { return f.blocks }

package collide

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// Manifold is where two shapes touch or soon may: up to four points with one normal.
type Manifold struct {
	Normal geom.Vec3 // from A to B
	Points [4]Point
	Count  int
}

// Point lies midway between the two surfaces.
type Point struct {
	Position geom.Vec3
	Gap      float64
}

// Touch fills m with the points where a and b are within margin. s is their
// separation, which is within margin too.
func (c *Collider) Touch(a, b *Convex, s *Separation, margin float64, m *Manifold) {
	if a.Kind == Triangle {
		c.touchTriangle(a, b, s, margin, m)
	} else {
		c.TouchAlone(a, b, s, margin, m)
	}
}

// TouchAlone is Touch without regard to a triangle's neighbours, so that the normal is always that of s.
func (c *Collider) TouchAlone(a, b *Convex, s *Separation, margin float64, m *Manifold) {
	m.Normal, c.points = s.Normal, c.points[:0]
	if a.Kind == Box && b.Kind == Box {
		c.touchBoxes(a, b, s, margin)
		m.keepFour(c.points, a, b)
		return
	}
	if a.Kind != Sphere && b.Kind != Sphere {
		c.clipFeatures(a, b, m.Normal, margin)
	}
	if c.missesDeepest(a, b, s) {
		c.points = append(c.points, Point{s.onA.AddScaled(s.Normal, a.Radius+geom.Mul(s.Gap, 0.5)), s.Gap})
	}
	m.keepFour(c.points, a, b)
}

// slopOf returns the difference of gaps that matters little to two shapes. For a card it is far
// less than for a brick.
func slopOf(a, b *Convex) float64 {
	thickness := b.Thickness()
	if a.Kind != Triangle {
		thickness = lesser(thickness, a.Thickness())
	}
	return lesser(tuning.Slop, thickness)
}

// missesDeepest reports whether clipping found no point as near as the shapes are.
func (c *Collider) missesDeepest(a, b *Convex, s *Separation) bool {
	near := s.Gap + slopOf(a, b)/10
	for i := range c.points {
		if c.points[i].Gap < near {
			return false
		}
	}
	return true
}

// keepFour picks four points that span a wide area, one of them about the deepest.
func (m *Manifold) keepFour(points []Point, a, b *Convex) {
	if len(points) <= len(m.Points) {
		m.Count = copy(m.Points[:], points)
		return
	}
	// The choice must not flicker as a stack sways, or it would keep the stack swaying. So
	// gaps that differ little count as equal, and an uneven measure settles ties of distance.
	const gapCost, tie = 4, 1e-6
	level := geom.Mul(0.25, slopOf(a, b))
	uneven := geom.V(1, 1.013, 1.029)
	var middle geom.Vec3
	least := points[0].Gap
	for i := range points {
		middle = middle.AddScaled(points[i].Position, 1/float64(len(points)))
		least = min(least, points[i].Gap)
	}
	// A point that is far from touching supports nothing, however wide it stands.
	cost := func(p *Point) float64 { return geom.Mul(gapCost, max(0, p.Gap-least-level)) }
	farthestFrom := func(from geom.Vec3, except *Point, mostGap float64) (best *Point) {
		most := math.Inf(-1)
		for i := range points {
			p := &points[i]
			if score := p.Position.Sub(from).Mul(uneven).Len() - cost(p); p != except && !(p.Gap > mostGap) && !(score <= most+tie) {
				best, most = p, score
			}
		}
		return best
	}
	first := farthestFrom(middle.Sub(uneven.Scale(0.01*points[0].Position.Dist(middle))), nil, least+level)
	second := farthestFrom(first.Position, first, math.Inf(1))
	m.Points[0] = *first
	m.Points[1] = *second
	m.Count = 2
	across := m.Normal.Cross(second.Position.Sub(first.Position)).Unit()
	var widest [2]*Point // on either side
	scores := [2]float64{math.Inf(-1), math.Inf(-1)}
	for i := range points {
		p, side := &points[i], 0
		out := p.Position.Sub(first.Position).Dot(across)
		if out < 0 {
			side, out = 1, -out
		}
		if score := out - cost(p); out > tie && score > scores[side]+tie {
			widest[side], scores[side] = p, score
		}
	}
	for _, p := range widest {
		if p != nil {
			m.Points[m.Count] = *p
			m.Count++
		}
	}
}

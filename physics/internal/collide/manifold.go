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
	m.Normal, c.points = s.Normal, c.points[:0]
	if a.Kind == Box && b.Kind == Box {
		c.touchBoxes(a, b, s, margin)
		m.keepFour(c.points)
		return
	}
	verdict := keepNormal
	if a.Kind == Triangle {
		verdict = a.Facet.judge(s)
	}
	switch verdict {
	case useFace:
		m.Normal = a.Facet.facing(b)
		c.clipFeatures(a, b, m.Normal, margin)
	case keepNormal:
		if a.Kind != Sphere && b.Kind != Sphere {
			c.clipFeatures(a, b, m.Normal, margin)
		}
		if c.missesDeepest(s) {
			c.points = append(c.points, Point{s.onA.AddScaled(s.Normal, a.Radius+geom.Mul(s.Gap, 0.5)), s.Gap})
		}
	case leaveToNeighbour:
	}
	m.keepFour(c.points)
}

// missesDeepest reports whether clipping found no point as near as the shapes are.
func (c *Collider) missesDeepest(s *Separation) bool {
	for i := range c.points {
		if c.points[i].Gap < s.Gap+tuning.Graze/10 {
			return false
		}
	}
	return true
}

// keepFour picks the deepest point and the three that then span the most area.
func (m *Manifold) keepFour(points []Point) {
	if len(points) <= len(m.Points) {
		m.Count = copy(m.Points[:], points)
		return
	}
	// A point that is far from touching supports nothing, however wide it stands.
	// Ties are common and rounding must not break them, or the points would flicker.
	const gapCost, tie = 4, 1e-6
	first := &points[0]
	for i := range points {
		if points[i].Gap < first.Gap-tuning.Touch {
			first = &points[i]
		}
	}
	second, most := first, math.Inf(-1)
	for i := range points {
		p := &points[i]
		if score := p.Position.Dist(first.Position) - geom.Mul(gapCost, p.Gap); p != first && score > most+tie {
			second, most = p, score
		}
	}
	m.Points[0], m.Points[1], m.Count = *first, *second, 2
	across := m.Normal.Cross(second.Position.Sub(first.Position)).Unit()
	var widest [2]*Point // on either side
	scores := [2]float64{math.Inf(-1), math.Inf(-1)}
	for i := range points {
		p, side := &points[i], 0
		out := p.Position.Sub(first.Position).Dot(across)
		if out < 0 {
			side, out = 1, -out
		}
		if score := out - geom.Mul(gapCost, p.Gap); out > tie && score > scores[side]+tie {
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

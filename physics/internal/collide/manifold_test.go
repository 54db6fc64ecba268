package collide

import (
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
)

func TestManifoldsOfOddShapesLieOnBoth(t *testing.T) {
	var c Collider
	eachOddPair(oddRounds/2, func(d dice) float64 { return d.between(-0.02, 0.02) }, func(seed int, _ dice, a, b *Convex, size float64) {
		s := c.Separate(a, b, math.MaxFloat64)
		var m Manifold
		c.Touch(a, b, &s, 0.05*size, &m)
		least := math.Inf(1)
		for _, p := range m.Points[:m.Count] {
			least = min(least, p.Gap)
			off := max(c.distanceTo(a, p.Position.AddScaled(m.Normal, -p.Gap/2)), c.distanceTo(b, p.Position.AddScaled(m.Normal, p.Gap/2)))
			if !(off <= 0.008*size+max(p.Gap, 0)) {
				t.Errorf("seed %d: a point of kinds %d and %d is %.4f of their size off them", seed, a.Kind, b.Kind, off/size)
			}
		}
		if a.Kind == Box && b.Kind == Box && s.Gap > -2*faceBias && least > s.Gap {
			return // Boxes that are apart can be beside each other's faces.
		}
		if !(math.Abs(least-s.Gap) <= 3e-4+1e-3*size) {
			t.Errorf("seed %d: the deepest of %d points of kinds %d and %d has a gap of %v, want %v", seed, m.Count, a.Kind, b.Kind, least, s.Gap)
		}
	})
}

func TestStackedCoinsKeepAWideAndSteadyManifold(t *testing.T) {
	var c Collider
	for seed := range 600 {
		d := newDice(seed)
		radius, other := d.between(0.005, 0.15), []float64{1, 1, 0.7, 1.5}[seed%4]
		a := &Convex{Kind: Cylinder, Half: geom.V(radius, radius/10, radius)}
		b := &Convex{Kind: Cylinder, Half: geom.V(other*radius, radius/10, other*radius)}
		a.Place(geom.At(geom.Vec3{}))
		shift := d.vec(1, false).Mul(geom.V(1, 0, 1)).Unit().Scale(radius * []float64{0, 1e-3, 0.05, 0.2, 0.8}[seed%5])
		rest := geom.Pose{Position: shift.Add(geom.V(0, radius*0.199, 0)), Rotation: geom.AxisAngle(geom.V(0, 1, 0), d.between(0, 6))}
		var s Separation
		var first Manifold
		for sway := range 10 {
			b.Place(geom.Pose{Position: rest.Position.Add(d.vec(1e-4*radius, false)), Rotation: rest.Rotation.Turned(d.vec(5e-5, false))})
			c.Update(a, b, 1, &s)
			var m Manifold
			if c.Touch(a, b, &s, radius/10, &m); sway == 0 {
				first = m
			}
			p := &m.Points
			area := p[2].Position.Sub(p[0].Position).Cross(p[3].Position.Sub(p[1].Position)).Len() / 2
			if m.Count != 4 || m.Normal.Y < 1-1e-7 || area < 0.6*radius*radius {
				t.Fatalf("seed %d: the manifold is %v", seed, m)
			}
			for i := range p {
				if moved := p[i].Position.Dist(first.Points[i].Position); moved > 0.01*radius {
					t.Fatalf("seed %d: point %d has jumped by %.3f of the radius", seed, i, moved/radius)
				}
			}
		}
	}
}

package physics

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
	"github.com/heftsim/heft/physics/internal/solver"
	"github.com/heftsim/heft/physics/internal/tuning"
)

func (c *contact) clearManifold() {
	c.points = 0
	c.pushing = false
}

// fill turns the points that were found, with the bodies' centres at these places, into the solver's
// manifold. For a warm start, it hands each old point's force to the nearest new one.
func (c *contact) fill(m *solver.Manifold, found *collide.Manifold, centreA, centreB geom.Vec3) {
	points, normal := found.Points[:found.Count], found.Normal
	if len(points) == 0 {
		c.clearManifold()
		return
	}
	oldCount := int(c.points)
	c.points = uint8(len(points))

	// A tangent that turns no more than it must keeps the forces along it meaningful.
	var tangent geom.Vec3
	if oldCount > 0 && m.Normal.Wide().Dot(normal) > solver.SameNormalCosine {
		tangent = m.Tangent.Wide()
		tangent = tangent.AddScaled(normal, -tangent.Dot(normal)).Unit()
	} else {
		tangent = normal.Perpendicular()
		oldCount = 0
		m.FrictionForce = [5]float32{}
	}
	narrowInto(&m.Normal, normal)
	narrowInto(&m.Tangent, tangent)

	centre, gap := frictionCentre(points, c.loadedRange())
	armB := centre.Sub(centreB).AddScaled(normal, gap/2)
	shift := m.ArmB.Wide().Sub(armB)
	narrowInto(&m.ArmB, armB)
	if c.a.motion == Static {
		m.ArmA = solver.Vec{}
	} else {
		narrowInto(&m.ArmA, centre.Sub(centreA).AddScaled(normal, -gap/2))
	}

	oldLever1 := m.Lever1
	oldLever2 := m.Lever2
	oldForce := m.NormalForce
	m.Lever1 = [4]float32{}
	m.Lever2 = [4]float32{}
	m.NormalForce = [4]float32{}
	m.Gap = unusedGaps
	if len(points) == 1 {
		m.Gap[0] = float32(gap)
		for _, force := range oldForce[:oldCount] {
			m.NormalForce[0] += force
		}
		return
	}
	across := normal.Cross(tangent)
	for i := range points {
		offset := points[i].Position.Sub(centre)
		m.Lever1[i&3] = float32(offset.Dot(across))
		m.Lever2[i&3] = float32(-offset.Dot(tangent))
		m.Gap[i&3] = float32(points[i].Gap)
	}
	shift1, shift2 := float32(shift.Dot(across)), float32(-shift.Dot(tangent))
	for i, force := range oldForce[:oldCount] {
		if force > 0 {
			m.NormalForce[m.NearestPoint(len(points), oldLever1[i]+shift1, oldLever2[i]+shift2)] += force
		}
	}
}

var unusedGaps = [4]float32{solver.Unused, solver.Unused, solver.Unused, solver.Unused}

// loadedRange returns by how much a point's gap may exceed the least, and the point still be expected
// to bear a load. That is little once the parts push each other, or a tilted top's friction would act
// beside the point that it rolls on.
func (c *contact) loadedRange() float64 {
	if c.pushing {
		return c.slop()
	}
	return tuning.SpeculativeDistance
}

// frictionCentre returns the mean place and gap of the points that are within a range of the nearest. The far half of the range counts for less.
func frictionCentre(points []collide.Point, within float64) (centre geom.Vec3, gap float64) {
	if len(points) == 1 {
		return points[0].Position, points[0].Gap
	}
	least, total := points[0].Gap, 0.0
	for i := range points {
		least = min(least, points[i].Gap)
	}
	for i := range points {
		p := &points[i]
		weight := min(positive(within-(p.Gap-least)), within/2)
		centre = centre.AddScaled(p.Position, weight)
		gap += geom.Mul(p.Gap, weight)
		total += weight
	}
	share := 1 / total
	return centre.Scale(share), geom.Mul(gap, share)
}

// narrowInto rounds a vector in place, which spares the stall of copying three fresh numbers as one.
func narrowInto(dst *solver.Vec, v geom.Vec3) {
	dst[0] = float32(v.X)
	dst[1] = float32(v.Y)
	dst[2] = float32(v.Z)
}

// normalForce returns what a manifold bore as the last step ended, in N.
func normalForce(m *solver.Manifold) float64 {
	return float64(m.NormalForce[0] + m.NormalForce[1] + m.NormalForce[2] + m.NormalForce[3])
}

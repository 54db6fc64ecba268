package physics

import (
	"math"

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
	for _, p := range [2]*part{c.partA, c.partB} {
		if p.Kind == collide.Cylinder {
			p.dropSpinningRim(found)
		}
	}
	points, normal := found.Points[:found.Count], found.Normal
	if len(points) == 0 {
		c.clearManifold()
		return
	}
	oldCount := int(c.points)
	c.points = uint8(len(points))

	// A tangent that turns no more than it must keeps the forces along it meaningful.
	var tangent geom.Vec3
	if oldCount > 0 && m.Normal.Wide().Dot(normal) > 0.8 {
		tangent = m.Tangent.Wide()
		tangent = tangent.AddScaled(normal, -tangent.Dot(normal)).Unit()
	} else {
		tangent = normal.Perpendicular()
		oldCount = 0
		m.FrictionForce = [5]float32{}
	}
	narrowInto(&m.Normal, normal)
	narrowInto(&m.Tangent, tangent)

	centre, gap := frictionCentre(points)
	armB := centre.Sub(centreB).AddScaled(normal, gap/2)
	shift := m.ArmB.Wide().Sub(armB)
	narrowInto(&m.ArmB, armB)
	if c.a.motion == Static {
		m.ArmA = solver.Vec{}
	} else {
		narrowInto(&m.ArmA, centre.Sub(centreA).AddScaled(normal, -gap/2))
	}

	oldLever1, oldLever2, oldForce := m.Lever1, m.Lever2, m.NormalForce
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
			m.NormalForce[nearestPoint(m, len(points), oldLever1[i]+shift1, oldLever2[i]+shift2)] += force
		}
	}
}

var unusedGaps = [4]float32{solver.Unused, solver.Unused, solver.Unused, solver.Unused}

// frictionCentre returns the mean place and gap of the points, with the nearest counting most.
func frictionCentre(points []collide.Point) (centre geom.Vec3, gap float64) {
	if len(points) == 1 {
		return points[0].Position, points[0].Gap
	}
	least, total := points[0].Gap, 0.0
	for i := range points {
		least = min(least, points[i].Gap)
	}
	for i := range points {
		p := &points[i]
		weight := positive(tuning.SpeculativeDistance - (p.Gap - least))
		centre = centre.AddScaled(p.Position, weight)
		gap += geom.Mul(p.Gap, weight)
		total += weight
	}
	share := 1 / total
	return centre.Scale(share), geom.Mul(gap, share)
}

func nearestPoint(m *solver.Manifold, count int, lever1, lever2 float32) int {
	// The bits of positive floats sort as they do, and whole numbers compare without a branch.
	best := uint32(math.MaxUint32)
	for i := range count {
		d1, d2 := m.Lever1[i&3]-lever1, m.Lever2[i&3]-lever2
		best = min(best, math.Float32bits(float32(d1*d1)+float32(d2*d2))&^3|uint32(i))
	}
	return int(best & 3)
}

// narrowInto rounds a vector in place, which spares the stall of copying three fresh numbers as one.
func narrowInto(dst *solver.Vec, v geom.Vec3) {
	dst[0] = float32(v.X)
	dst[1] = float32(v.Y)
	dst[2] = float32(v.Z)
}

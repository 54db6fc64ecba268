package collide

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// cornerSimplex is up to four corners of a shape that is near a cylinder. Places are
// given from the cylinder's centre, and normals point away from it.
type cornerSimplex struct {
	cylinder *Convex
	corners  [4]geom.Vec3
	ids      [4]cornerID
	slop     float64

	// These describe the nearest feature that has been tried.
	gap             float64
	normal, nearest geom.Vec3
	used            vertexSet
}

// separateCylinderCorners measures a cylinder against a capsule, box, polyhedron or triangle,
// in either order. It is GJK on the corners alone: the simplex is measured against the whole
// cylinder, so the search ends after a few rounds, as it does for two polyhedra. It reports
// false if the cores overlap by more than the slop, or if it makes no progress.
func separateCylinderCorners(a, b *Convex, enough float64, s *Separation) bool {
	cylinder, other := a, b
	side := 1 // which of each cached pair of corners is other's
	if b.Kind == Cylinder {
		cylinder, other = b, a
		side = 0
	}
	var x cornerSimplex
	x.cylinder = cylinder
	x.slop = slopFor(lesser(cylinder.Half.X, cylinder.Half.Y))
	if other.Kind != Triangle {
		x.slop = lesser(x.slop, slopFor(other.Thickness()))
	}
	offset := other.Position.Sub(cylinder.Position)
	count := 0
	for _, pair := range s.Cache.Corners[:s.Cache.State&cachedCount] {
		if id := pair[side]; count == 0 || id != x.ids[0] && id != x.ids[count-1] {
			x.corners[count], x.ids[count] = other.cornerArm(id).Add(offset), id
			count++
		}
	}
	if count == 0 {
		arm, id := other.supportArm(offset.Neg())
		x.corners[0], x.ids[0] = arm.Add(offset), id
		count = 1
	}

	x.gap = math.Inf(1)
	for range gjkRounds {
		before := x.gap
		x.try(count)
		if !(x.gap < before) || x.gap < -x.slop {
			return false
		}
		count = x.keepUsed()
		arm, id := other.supportArm(x.normal.Neg())
		x.corners[count&3], x.ids[count&3] = arm.Add(offset), id
		nearer := x.nearest.Sub(x.corners[count&3]).Dot(x.normal)
		if gap := x.gap - nearer - other.Radius; nearer < 10*exactPrecision || gap > enough {
			s.set(gap, x.normal.Neg(), cylinder.Position.Add(x.nearest))
			if side == 1 {
				s.set(gap, x.normal, s.onA.AddScaled(x.normal, -x.gap))
			}
			s.Cache = Cache{State: uint8(count)}
			for i, id := range x.ids[:count] {
				s.Cache.Corners[i][side] = id
			}
			return true
		}
		count++
	}
	return false
}

// try measures the first count corners. Of four, only the faces at the last can be nearer.
func (x *cornerSimplex) try(count int) {
	switch count {
	case 1:
		x.tryPoint(x.corners[0], 1)
	case 2:
		x.tryEdge(0, 1)
	case 3:
		x.tryTriangle(0, 1, 2)
	default:
		x.tryTriangle(3, 0, 1)
		x.tryTriangle(3, 1, 2)
		x.tryTriangle(3, 2, 0)
	}
}

// keepUsed drops the corners that the nearest feature does not use, and returns how many are left.
func (x *cornerSimplex) keepUsed() (count int) {
	for i := range x.corners {
		x.corners[count&3], x.ids[count&3] = x.corners[i], x.ids[i]
		count += int(x.used >> i & 1)
	}
	return count
}

func (x *cornerSimplex) note(gap float64, normal, nearest geom.Vec3, used vertexSet) {
	if gap < x.gap {
		x.gap, x.used = gap, used
		x.normal, x.nearest = normal, nearest
	}
}

func (x *cornerSimplex) tryPoint(point geom.Vec3, used vertexSet) {
	gap, normal := x.cylinder.toPoint(point)
	x.note(gap, normal, point, used)
}

func (x *cornerSimplex) tryEdge(i, j uint8) {
	from, edge := x.corners[i&3], x.corners[j&3].Sub(x.corners[i&3])
	length := edge.Len()
	if length == 0 {
		x.tryPoint(from, 1<<i)
		return
	}
	direction := edge.Scale(1 / length)
	if direction.Cross(x.cylinder.Axes.Y).LenSq() < parallelSine*parallelSine {
		x.tryPoint(from.AddScaled(direction, geom.Clamp(-from.Dot(direction), 0, length)), 1<<i|1<<j)
		return
	}
	normal, onCylinder, exact := x.cylinder.toLine(from, direction)
	switch along := onCylinder.Sub(from).Dot(direction); {
	case along <= 0:
		x.tryPoint(from, 1<<i)
	case along >= length:
		x.tryPoint(x.corners[j&3], 1<<j)
	case exact:
		x.note(from.Sub(onCylinder).Dot(normal), normal, from.AddScaled(direction, along), 1<<i|1<<j)
	}
}

func (x *cornerSimplex) tryTriangle(i, j, k uint8) {
	p := x.corners[i&3]
	pq, pr := x.corners[j&3].Sub(p), x.corners[k&3].Sub(p)
	area := pq.Cross(pr)
	normal := area.Unit().Scale(math.Copysign(1, area.Dot(p)))
	onCylinder, _ := x.cylinder.supportArm(normal)
	gap := p.Sub(onCylinder).Dot(normal)
	// These are the barycentric coordinates of that point's foot, times the area squared.
	turned := p.Sub(onCylinder).Cross(area)
	weightQ, weightR := pr.Dot(turned), -pq.Dot(turned)
	weightP := area.LenSq() - weightQ - weightR
	// If the plane cuts the cylinder, the foot does not tell which edge is nearest.
	unsure := gap < -x.slop || area.LenSq() <= 1e-24*pq.LenSq()*pr.LenSq()
	if weightP >= 0 && weightQ >= 0 && weightR >= 0 && !unsure {
		x.note(gap, normal, onCylinder.AddScaled(normal, gap), 1<<i|1<<j|1<<k)
		return
	}
	if weightR < 0 || unsure {
		x.tryEdge(i, j)
	}
	if weightQ < 0 || unsure {
		x.tryEdge(i, k)
	}
	if weightP < 0 || unsure {
		x.tryEdge(j, k)
	}
}

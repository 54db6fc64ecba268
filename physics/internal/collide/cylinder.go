package collide

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// GJK closes in on a curved surface only slowly, so a cylinder is measured in closed form.
// This file has its distance to a point, a line, and a shape that has corners. All places
// are given from the cylinder's centre, and all normals point away from it.

const (
	// parallelSine is the sine of an angle that is too small for a cross product to be trusted.
	parallelSine = 1e-7
	// astrayShare is how far two nearest points may be out of line with their normal, as a
	// share of a radius. It is about the normal's error in radians.
	astrayShare = 1e-5
)

// slopFor returns the overlap within which a way out that is shorter than those beside it
// counts as the shortest of all. The gap is then wrong by less than a contact ignores.
func slopFor(thickness float64) float64 {
	return lesser(tuning.Graze, geom.Mul(tuning.SmallShare, thickness))
}

// lesser is min without its care for NaN and −0, which makes it quicker.
func lesser(x, y float64) float64 {
	if x < y {
		return x
	}
	return y
}

// toPoint returns the cylinder's distance to a point, which is negative inside. It works in
// the half plane through the axis and the point, where the cylinder is a rectangle.
func (c *Convex) toPoint(point geom.Vec3) (distance float64, normal geom.Vec3) {
	local := c.Axes.ApplyTransposed(point)
	out, radial := c.Axes.X, geom.V(local.X, 0, local.Z).Len()
	if radial > 1e-100 {
		out = c.Axes.X.Scale(local.X).AddScaled(c.Axes.Z, local.Z).Scale(1 / radial)
	}
	up := c.Axes.Y.Scale(math.Copysign(1, local.Y))
	pastSide, pastCap := radial-c.Half.X, math.Abs(local.Y)-c.Half.Y
	switch {
	case pastSide > 0 && pastCap > 0:
		distance = geom.V(pastSide, pastCap, 0).Len()
		return distance, out.Scale(pastSide).AddScaled(up, pastCap).Scale(1 / distance)
	case pastSide > pastCap:
		return pastSide, out
	default:
		return pastCap, up
	}
}

// toLine returns the normal from the cylinder to an endless line through point, and the
// cylinder's farthest point along it. The line's unit direction must not be parallel to
// the axis. exact is false if the search has not converged.
func (c *Convex) toLine(point, direction geom.Vec3) (normal, nearest geom.Vec3, exact bool) {
	// Seen along the line, the cylinder is two half ellipses joined by straight sides. x is
	// along their major axes, and y along their minor axes, from the centre of the nearer.
	axis, radius := c.Axes.Y, c.Half.X
	major := axis.Cross(direction)
	cos, sin := axis.Dot(direction), major.Len()
	major = major.Scale(1 / sin)
	minor := direction.Cross(major)
	end := math.Copysign(1, point.Dot(minor))
	axis, minor, cos = axis.Scale(end), minor.Scale(end), geom.Mul(cos, end)
	flatness := math.Abs(cos) + 1e-12
	x, y := point.Dot(major), point.Dot(minor)-geom.Mul(c.Half.Y, sin)

	if y <= 0 && math.Abs(x)-radius >= y-geom.Mul(radius, flatness) {
		normal = major.Scale(math.Copysign(1, x))
		return normal, normal.Scale(radius).AddScaled(axis, c.Half.Y+y/sin), true
	}
	sunk := 0.0
	if least := geom.Mul(1e-12, radius); y < least {
		y, sunk = least, least-y // The line has sunk into a cap that it lies flat on.
	}
	normalX, normalY := ellipseNormal(radius, geom.Mul(radius, flatness), x, y)
	normal = major.Scale(normalX).AddScaled(minor, normalY)

	// inCap is the unit vector in the cap that is seen along the minor axis.
	inCap := minor.Scale(math.Abs(cos)).AddScaled(direction, -math.Copysign(sin, cos))
	outY := geom.Mul(normalY, flatness)
	scale := radius / math.Sqrt(geom.Mul(normalX, normalX)+geom.Mul(outY, outY))
	rimX, rimY := geom.Mul(normalX, scale), geom.Mul(outY, scale)
	astray := geom.Mul(x-rimX, normalY) - geom.Mul(y-sunk-geom.Mul(rimY, flatness), normalX)
	exact = math.Abs(astray) < geom.Mul(astrayShare, radius)+geom.Mul(0.01, sunk)
	return normal, axis.Scale(c.Half.Y).AddScaled(major, rimX).AddScaled(inCap, rimY), exact
}

// ellipseNormal returns the unit normal of an ellipse at its nearest point to (x, y), for
// y > 0. The half axes are major, along x, and minor.
//
// The normal is along (x/(t + c), y/t), where c = major² − minor², for the t > 0 at which
// |(major·x/(t + c), minor·y/t)| is 1 (Eberly, Distance from a Point to an Ellipse). The
// reciprocal of that length is concave and nearly straight, so Newton's method closes on t
// quickly from below (Moré and Sorensen).
func ellipseNormal(major, minor, x, y float64) (normalX, normalY float64) {
	c := geom.Mul(major-minor, major+minor)
	wide, high := geom.Mul(major, math.Abs(x)), geom.Mul(minor, y)
	t := math.Sqrt(geom.Mul(wide, wide)+geom.Mul(high, high)) - c
	if t < high {
		t = high
	}
	for range 12 {
		// The fractions are cleared, so that the root and the one division can overlap.
		p, q := geom.Mul(wide, t), geom.Mul(high, t+c)
		p, q = geom.Mul(p, p), geom.Mul(q, q)
		step := geom.Mul(math.Sqrt(p+q)-geom.Mul(t, t+c), (p+q)/(geom.Mul(p, t)+geom.Mul(q, t+c)))
		t += step
		if step < 3e-4*t {
			break // The next step would be about the square of this share.
		}
	}
	normalX, normalY = geom.Mul(x, t), geom.Mul(y, t+c)
	scale := 1 / math.Sqrt(geom.Mul(normalX, normalX)+geom.Mul(normalY, normalY))
	return geom.Mul(normalX, scale), geom.Mul(normalY, scale)
}

// cornerSimplex is up to four corners of a shape that is near a cylinder.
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
	cylinder, other, side := a, b, 1
	if b.Kind == Cylinder {
		cylinder, other, side = b, a, 0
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

package collide

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// GJK closes in on a curved surface only slowly, so a cylinder is measured in closed form.
// This file has its distance to a point and to a line. All places are
// given from the cylinder's centre, and all normals point away from it.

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
	return lesser(tuning.Slop, geom.Mul(tuning.SmallShare, thickness))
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
	axis = axis.Scale(end)
	minor = minor.Scale(end)
	cos = geom.Mul(cos, end)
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

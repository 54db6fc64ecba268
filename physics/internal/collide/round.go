package collide

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// The manifolds of capsules and cylinders with each other have closed forms. Their points
// follow the shapes smoothly, so that a stack of coins keeps the same ones as it sways.

const (
	// diagonal is the cosine of 45°. A cylinder offers its cap to a normal that is nearer
	// than this to its axis, and otherwise its side.
	diagonal = math.Sqrt2 / 2
	// flatCosine is the cosine of the tilt, 0.1 rad, up to which one cap lies flat on another.
	flatCosine = 0.995
	// levelSquare is the square of a tilt, in radians, whose direction is only noise.
	levelSquare = 1e-8
)

// offersCap reports whether a capsule or cylinder faces a unit direction with a cap.
func (c *Convex) offersCap(direction geom.Vec3) bool {
	return c.Kind == Cylinder && math.Abs(c.Axes.Y.Dot(direction)) >= diagonal
}

// radial returns the unit vector from a cylinder's axis to its farthest point along a unit
// direction. If the cap is level that is the cylinder's own X axis.
func (c *Convex) radial(direction geom.Vec3) geom.Vec3 {
	out := direction.AddScaled(c.Axes.Y, -direction.Dot(c.Axes.Y))
	if out.LenSq() < levelSquare {
		return c.Axes.X
	}
	return out.Unit()
}

// sideMiddle returns the middle of the line of a capsule's or cylinder's core that faces a unit direction.
func (c *Convex) sideMiddle(direction geom.Vec3) geom.Vec3 {
	if c.Kind == Capsule {
		return c.Position
	}
	return c.Position.AddScaled(c.radial(direction), c.Half.X)
}

// disc is a cylinder's cap.
type disc struct {
	centre, normal geom.Vec3
	radius         float64
}

// takeCap sets d to the cap of c that faces a direction.
func (d *disc) takeCap(c *Convex, direction geom.Vec3) {
	d.normal = c.Axes.Y.Scale(math.Copysign(1, c.Axes.Y.Dot(direction)))
	d.centre = c.Position.AddScaled(d.normal, c.Half.Y)
	d.radius = c.Half.X
}

// drop follows a point down along outward, to the disc's plane. It returns where it lands,
// from the centre, and how far it went.
func (d *disc) drop(point, outward geom.Vec3) (foot geom.Vec3, height float64) {
	arm := point.Sub(d.centre)
	height = arm.Dot(d.normal) / outward.Dot(d.normal)
	return arm.AddScaled(outward, -height), height
}

// rimCrossing returns how far from the first circle's centre, towards the other's, two circles cross.
func rimCrossing(radius, otherRadius, distance float64) float64 {
	return geom.Mul(distance+(radius-otherRadius)*(radius+otherRadius)/distance, 0.5)
}

// touchRound adds the points where two capsules or cylinders lie over each other.
func (c *Collider) touchRound(a, b *Convex, normal geom.Vec3, margin float64) {
	capA, capB := a.offersCap(normal), b.offersCap(normal)
	if !capA && !capB {
		c.touchSides(a, b, normal, margin)
		return
	}
	// The reference is the cap that lies flatter to the contact.
	if !capA || capB && math.Abs(b.Axes.Y.Dot(normal)) > math.Abs(a.Axes.Y.Dot(normal))+1e-6 {
		a, b = b, a
		normal = normal.Neg()
	}
	var base disc
	base.takeCap(a, normal)
	switch {
	case !capA || !capB:
		c.touchCapWithSide(&base, b, normal, margin)
	case math.Abs(a.Axes.Y.Dot(b.Axes.Y)) > flatCosine:
		c.touchFlatCaps(&base, a, b, normal, margin)
	default:
		c.touchTiltedCap(&base, b, normal, margin)
	}
}

// touchSides adds the ends of the stretch along which two round sides lie on each other. Sides
// that are only nearly parallel touch at one point, but the least tilt moves it from end to
// end. Without the ends, they would rock and sink into each other.
func (c *Collider) touchSides(a, b *Convex, normal geom.Vec3, margin float64) {
	const crossed, endOn, inLine = 0.9, 0.1, 0.25 // a cosine, a sine, and a share of the two radii
	u, tilt := a.Axes.Y, a.Axes.Y.Dot(normal)
	if math.Abs(u.Dot(b.Axes.Y)) < crossed || math.Abs(tilt) >= endOn {
		return
	}
	// Seen along the normal, a dot product with ruler says how far along A's line a point is.
	// B's line is then at base + offset + t·v, for the t at which A's is at base + t·u.
	base := a.sideMiddle(normal)
	offset := b.sideMiddle(normal.Neg()).Sub(base)
	ruler := u.AddScaled(normal, -tilt).Scale(1 / (1 - geom.Mul(tilt, tilt)))
	pace := b.Axes.Y.Dot(ruler)
	v := b.Axes.Y.Scale(1 / pace)
	middle, reach := offset.Dot(ruler), geom.Mul(b.Half.Y, math.Abs(pace))
	offset = offset.AddScaled(v, -middle)

	// The stretch ends with either line, or where they are too far aside for one normal to serve.
	across, radii := u.Cross(normal), a.RollingRadius()+b.RollingRadius()
	drift := v.Dot(across)
	drift += math.Copysign(1e-100, drift)
	crossing, half := -offset.Dot(across)/drift, inLine*radii/math.Abs(drift)
	from := max(-a.Half.Y, middle-reach, crossing-half)
	to := min(a.Half.Y, middle+reach, crossing+half)
	if !(from < to) {
		return
	}
	for _, t := range [2]float64{from, to} {
		// Lines that are aside of each other touch between them, where both surfaces have curved away.
		onB := offset.AddScaled(v, t)
		aside := onB.Dot(across)
		sag := aside * aside / (radii + radii)
		gap := onB.AddScaled(u, -t).Dot(normal) + sag - a.Radius - b.Radius
		share := b.RollingRadius() / radii
		point := base.Add(onB).AddScaled(across, -aside*share).AddScaled(normal, sag*share)
		c.addPoint(point, normal, b.Radius, gap, margin)
	}
}

// touchCapWithSide adds the ends of the part of other's side that is over a cap.
func (c *Collider) touchCapWithSide(base *disc, other *Convex, outward geom.Vec3, margin float64) {
	middle, arm := other.sideMiddle(outward.Neg()), other.Axes.Y.Scale(other.Half.Y)
	foot, height := base.drop(middle, outward)
	run, rise := base.drop(base.centre.Add(arm), outward)
	lengthSq := run.LenSq()
	if lengthSq < 1e-20 {
		return
	}
	// The line foot + t·run is inside the rim for t within half of nearest.
	nearest := -foot.Dot(run) / lengthSq
	halfSq := (geom.Mul(base.radius, base.radius) - foot.AddScaled(run, nearest).LenSq()) / lengthSq
	if halfSq <= 0 {
		return
	}
	half := math.Sqrt(halfSq)
	if from, to := max(nearest-half, -1), min(nearest+half, 1); from < to {
		for _, t := range [2]float64{from, to} {
			c.addPoint(middle.AddScaled(arm, t), outward, other.Radius, height+geom.Mul(rise, t)-other.Radius, margin)
		}
	}
}

// touchFlatCaps adds four points of the lens in which two caps overlap: its two tips, on
// the line through the centres, and the two ends of its widest chord.
func (c *Collider) touchFlatCaps(base *disc, a, b *Convex, outward geom.Vec3, margin float64) {
	var top disc
	top.takeCap(b, outward.Neg())
	offset, _ := base.drop(top.centre, outward)
	distance, small := offset.Len(), lesser(base.radius, top.radius)
	if distance >= base.radius+top.radius {
		return
	}

	var centre, long, wide geom.Vec3 // of the lens, from the base's centre
	var chord float64                // where the widest chord is, along long
	if poking := distance - math.Abs(base.radius-top.radius); poking < 0.01*small {
		// One cap is inside the other, or so nearly that the line through the centres means
		// little. A square in it has a corner at the lowest point, or else turns with A.
		long = a.radial(top.normal.Neg()).Scale(small - max(poking, 0))
		wide = base.normal.Cross(long)
		if top.radius < base.radius {
			centre = offset
		}
	} else {
		along := offset.Scale(1 / distance)
		from, to := distance-top.radius, base.radius
		// The rims cross here. A cap whose own centre is inside the lens is widest there instead.
		crossing := rimCrossing(base.radius, top.radius, distance)
		at := geom.Clamp(crossing, 0, distance)
		widthSq := lesser(geom.Mul(base.radius, base.radius)-geom.Mul(at, at), geom.Mul(top.radius, top.radius)-geom.Mul(distance-at, distance-at))
		middle, half := geom.Mul(from+to, 0.5), geom.Mul(to-from, 0.5)
		centre = along.Scale(middle)
		long = along.Scale(half)
		chord = (at - middle) / half
		wide = base.normal.Cross(along).Scale(math.Sqrt(max(widthSq, 0)))
	}
	centre = centre.Add(base.centre)
	across := centre.AddScaled(long, chord)
	for _, point := range [4]geom.Vec3{centre.Add(long), across.Add(wide), centre.Sub(long), across.Sub(wide)} {
		_, gap := top.drop(point, outward.Neg())
		c.addPoint(point, outward.Neg(), 0, gap, margin)
	}
}

// touchTiltedCap adds those corners of an octagon in other's cap that are over the base.
// They keep a coin that is falling flat from sinking in before its next manifold.
func (c *Collider) touchTiltedCap(base *disc, other *Convex, outward geom.Vec3, margin float64) {
	f := &c.featureB
	f.take(other, outward.Neg())
	for _, point := range f.points {
		if foot, height := base.drop(point, outward); foot.LenSq() <= base.radius*base.radius {
			c.addPoint(point, outward, 0, height, margin)
		}
	}
}

package tree

import "github.com/heftsim/heft/geom"

// Box is an axis-aligned box.
type Box struct{ Min, Max geom.Vec3 }

// Nowhere overlaps nothing, and a union with it changes nothing.
func Nowhere() Box {
	const far = 1e300
	return Box{geom.V(far, far, far), geom.V(-far, -far, -far)}
}

// IsNowhere reports whether b holds no point.
func (b *Box) IsNowhere() bool { return b.Min.X > b.Max.X }

// Around returns the box that reaches extent from centre.
func Around(centre, extent geom.Vec3) Box { return Box{centre.Sub(extent), centre.Add(extent)} }

// Overlaps reports whether two boxes share a point.
func (b *Box) Overlaps(c *Box) bool {
	// One branch on six comparisons is mispredicted less often than six branches.
	return Bit(b.Min.X <= c.Max.X)&Bit(c.Min.X <= b.Max.X)&
		Bit(b.Min.Y <= c.Max.Y)&Bit(c.Min.Y <= b.Max.Y)&
		Bit(b.Min.Z <= c.Max.Z)&Bit(c.Min.Z <= b.Max.Z) != 0
}

// Bit is 1 for true and 0 for false. It lets several comparisons be combined without a branch.
func Bit(ok bool) uint8 {
	if ok {
		return 1
	}
	return 0
}

// Union returns the least box that holds both.
func (b Box) Union(c Box) Box { return Box{b.Min.Min(c.Min), b.Max.Max(c.Max)} }

// Grown returns b with margin added on every side.
func (b Box) Grown(margin float64) Box {
	m := geom.V(margin, margin, margin)
	return Box{b.Min.Sub(m), b.Max.Add(m)}
}

// Centre returns the middle of b.
func (b *Box) Centre() geom.Vec3 { return b.Min.Add(b.Max).Scale(0.5) }

// Extent returns half of b's sides.
func (b *Box) Extent() geom.Vec3 { return b.Max.Sub(b.Min).Scale(0.5) }

package xrinput

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// matrixPose reads a rigid transform: OpenVR's three rows of four, or four by four
// in either order, which the place of its 0, 0, 0, 1 shows.
func matrixPose(m []float64) (pose geom.Pose, ok bool) {
	var across, down int
	switch {
	case len(m) == 16 && m[15] == 1 && m[3] == 0 && m[7] == 0 && m[11] == 0:
		across, down = 4, 1
	case len(m) == 12 || len(m) == 16 && m[15] == 1 && m[12] == 0 && m[13] == 0 && m[14] == 0:
		across, down = 1, 4
	default:
		return pose, false
	}
	column := func(i int) geom.Vec3 { return geom.V(m[i*across], m[i*across+down], m[i*across+2*down]) }
	x, y, z := column(0), column(1), column(2)
	// Each of these is the quaternion times one of its own numbers. The longest has the least rounding.
	var best geom.Quat
	for _, q := range [...]geom.Quat{
		{X: 1 + x.X - y.Y - z.Z, Y: x.Y + y.X, Z: z.X + x.Z, W: y.Z - z.Y},
		{X: x.Y + y.X, Y: 1 - x.X + y.Y - z.Z, Z: y.Z + z.Y, W: z.X - x.Z},
		{X: z.X + x.Z, Y: y.Z + z.Y, Z: 1 - x.X - y.Y + z.Z, W: x.Y - y.X},
		{X: y.Z - z.Y, Y: z.X - x.Z, Z: x.Y - y.X, W: 1 + x.X + y.Y + z.Z},
	} {
		if q.Dot(q) > best.Dot(best) {
			best = q
		}
	}
	const slack = 0.05 // for a few decimals
	isRotation := x.Cross(y).Dist(z) < slack && y.Cross(z).Dist(x) < slack && math.Abs(y.Len()-1) < slack
	return geom.Pose{Position: column(3), Rotation: best.Unit()}, isRotation
}

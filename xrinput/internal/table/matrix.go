package table

import (
	"errors"
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/text"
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
	x, y := column(0), column(1)
	z := column(2)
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

// setMatrix takes the pose of a matrix, and reports whether the numbers are one.
func (c *cells) setMatrix(numbers []float64) bool {
	pose, ok := matrixPose(numbers)
	if p, q := pose.Position, pose.Rotation; ok {
		c.values = [...]float64{p.X, p.Y, p.Z, q.X, q.Y, q.Z, q.W}
		c.count, c.matrix = len(c.values), true
	}
	return ok
}

// matrixOf reads a matrix that has a column for each number. One of only zeros and empty cells is a lost device.
func (c *cursor) matrixOf(f *columns.Field, into *cells) (err error) {
	var numbers [16]float64
	for i, column := range f.Columns {
		if column < 0 {
			numbers[i] = f.Constants[i]
		} else if cell := c.table.Cell(column); !text.IsMissing(cell) {
			if numbers[i], err = c.table.Number(cell); err != nil {
				return c.table.Fault(column, err)
			}
		}
	}
	if numbers != [16]float64{} && !into.setMatrix(numbers[:len(f.Columns)]) {
		return errors.New("the numbers of a position's matrix are not those of a rotation and a translation")
	}
	return nil
}

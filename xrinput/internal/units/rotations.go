package units

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// Form says what the numbers are that a format has left in a [geom.Quat].
type Form uint8

// The forms of a rotation.
const (
	Quaternion     Form = iota // x, y, z and w, as their names say
	BareQuaternion             // four numbers in the file's order
	AnglesByAxis               // about X, Y and Z
	AnglesByName               // pitch, yaw and roll
	NoRotation                 // the log has none, and the numbers are the identity
)

// IsAngles reports whether the numbers are Euler angles.
func (f Form) IsAngles() bool { return f == AnglesByAxis || f == AnglesByName }

// Rotation returns a log's rotation as a quaternion in OpenXR's axes. It keeps a quaternion's length.
func (c *Conventions) Rotation(q geom.Quat, form Form) geom.Quat {
	switch {
	case form == BareQuaternion && c.Quaternion == "wxyz":
		q = geom.Quat{W: q.X, X: q.Y, Y: q.Z, Z: q.W}
	case form.IsAngles():
		q = c.compose(q.Vec().Array(), form)
	}
	axis := c.Axes.Axial(q.Vec())
	return geom.Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: q.W}
}

// compose turns Euler angles into a quaternion, in the log's axes.
func (c *Conventions) compose(angles [3]float64, form Form) geom.Quat {
	if form == AnglesByName && c.Axes.code != "" { // pitch is about right, yaw about up, and roll about forward
		for axis, angle := range angles { // the range is over a copy
			angles[c.Axes.source[axis]] = angle
		}
	}
	if c.Axes.code == Unreal.code { // an FRotator rolls and pitches against the sense of its quaternion
		angles[0], angles[1] = -angles[0], -angles[1]
	}
	halves := geom.Vec3FromArray(angles).Scale(0.5)
	if c.Angle != "rad" {
		halves = halves.Scale(math.Pi / 180)
	}
	order := c.Euler
	if order == "" {
		order = c.Axes.YawPitchRoll()
	}
	var q geom.Quat
	for i := range 3 {
		axis := int(order[i] - 'x')
		var turn [4]float64
		turn[axis], turn[3] = geom.SinCos(halves.At(axis))
		if i == 0 {
			q = geom.QuatFromArray(turn)
		} else {
			q = q.Mul(geom.QuatFromArray(turn))
		}
	}
	return q
}

// IsUnit reports whether q has length 1, but for the rounding of a few decimals.
func IsUnit(q geom.Quat) bool { return math.Abs(q.Dot(q)-1) < 0.05 }

package xrinput

import (
	"cmp"
	"math"

	"github.com/heftsim/heft/geom"
)

// turnForm says what the numbers of a rotation are, as a decoder leaves them in a [geom.Quat].
type turnForm uint8

const (
	namedQuaternion turnForm = iota
	bareQuaternion           // in the file's order
	anglesByAxis             // about X, Y and Z
	anglesByName             // pitch, yaw and roll
	noTurn                   // the log has none
)

func (f turnForm) isAngles() bool { return f == anglesByAxis || f == anglesByName }

// rotation returns a log's rotation in OpenXR's axes.
func (c *conventions) rotation(q geom.Quat, form turnForm) geom.Quat {
	switch {
	case form == bareQuaternion && c.quaternion == WFirst:
		q = geom.Quat{W: q.X, X: q.Y, Y: q.Z, Z: q.W}
	case form.isAngles():
		q = c.compose(q.Vec(), form)
	}
	axis := c.axes.axis(q.Vec())
	return geom.Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: q.W}
}

// eulerOrder is by default yaw, then pitch, then roll, each about the device's own axes.
func (c *conventions) eulerOrder() string {
	if c.axes == Unreal || c.axes == ROS {
		return cmp.Or(c.euler, "zyx")
	}
	return cmp.Or(c.euler, "yxz")
}

// compose turns Euler angles into a quaternion, in the log's axes.
func (c *conventions) compose(angles geom.Vec3, form turnForm) geom.Quat {
	if form == anglesByName && (c.axes == Unreal || c.axes == ROS) {
		angles = geom.V(angles.Z, angles.X, angles.Y)
	}
	if c.axes == Unreal { // a rotator rolls and pitches against its quaternion's sense
		angles.X, angles.Y = -angles.X, -angles.Y
	}
	halves := angles.Scale(0.5)
	if c.angle != Radians {
		halves = halves.Scale(math.Pi / 180)
	}
	var q geom.Quat
	for i, axis := range []byte(c.eulerOrder()) {
		var turn [4]float64
		turn[axis-'x'], turn[3] = geom.SinCos(halves.At(int(axis - 'x')))
		if i == 0 {
			q = geom.QuatFromArray(turn)
		} else {
			q = q.Mul(geom.QuatFromArray(turn))
		}
	}
	return q
}

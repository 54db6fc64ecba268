package xrinput

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/units"
)

// Coordinates are a log's own axes, unit and origin. They convert between those
// and the world that a [Reader] gives, with its floor and any alignment. The zero
// value is that world's own, and changes nothing.
type Coordinates struct {
	Axes Axes
	Unit LengthUnit

	place geom.Pose // of the log's world in ours
}

// PointToLog takes a point in the world to the log's coordinates.
func (c Coordinates) PointToLog(p geom.Vec3) geom.Vec3 { return c.VectorToLog(p.Sub(c.place.Position)) }

// PointFromLog undoes [Coordinates.PointToLog].
func (c Coordinates) PointFromLog(p geom.Vec3) geom.Vec3 {
	return c.VectorFromLog(p).Add(c.place.Position)
}

// VectorToLog takes a velocity or a direction in the world to the log's axes and unit.
func (c Coordinates) VectorToLog(v geom.Vec3) geom.Vec3 {
	return c.axes().VectorToLog(c.turn().Inverse().Rotate(v)).Scale(units.PerMetre(string(c.Unit)))
}

// VectorFromLog undoes [Coordinates.VectorToLog].
func (c Coordinates) VectorFromLog(v geom.Vec3) geom.Vec3 {
	return c.turn().Rotate(c.axes().Vector(v).Scale(1 / units.PerMetre(string(c.Unit))))
}

// SpinToLog takes a spin in the world to the log's axes. It stays in rad/s.
func (c Coordinates) SpinToLog(spin geom.Vec3) geom.Vec3 {
	v := c.axes().VectorToLog(c.turn().Inverse().Rotate(spin))
	if c.axes().IsLeftHanded() {
		return v.Neg()
	}
	return v
}

// LengthToLog takes metres to the log's unit.
func (c Coordinates) LengthToLog(metres float64) float64 {
	return geom.Mul(metres, units.PerMetre(string(c.Unit)))
}

func (c Coordinates) axes() *units.Axes {
	axes, _ := units.ParseAxes(string(c.Axes)) // "" converts nothing
	return &axes
}

func (c Coordinates) turn() geom.Quat {
	if c.place.Rotation == (geom.Quat{}) {
		return geom.Identity()
	}
	return c.place.Rotation
}

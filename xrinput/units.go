package xrinput

import (
	"errors"
	"fmt"
	"math"

	"github.com/heftsim/heft/geom"
)

func (u LengthUnit) perMetre() float64 {
	switch u {
	case Centimetres:
		return 100
	case Millimetres:
		return 1000
	}
	return 1
}

func (u TimeUnit) perSecond() float64 {
	switch u {
	case Milliseconds:
		return 1e3
	case Microseconds:
		return 1e6
	case Nanoseconds:
		return 1e9
	}
	return 1
}

// direction takes a vector to OpenXR's axes.
func (a Axes) direction(v geom.Vec3) geom.Vec3 {
	switch a {
	case Unity:
		return geom.V(v.X, v.Y, -v.Z)
	case Unreal:
		return geom.V(v.Y, v.Z, -v.X)
	}
	return v
}

// axis takes an axis of turning to OpenXR's axes. A mirror reverses it.
func (a Axes) axis(v geom.Vec3) geom.Vec3 {
	if a == OpenXR {
		return v
	}
	return a.direction(v).Neg()
}

// isUnit reports whether q has length 1, but for the rounding of a few decimals.
func isUnit(q geom.Quat) bool { return math.Abs(q.Dot(q)-1) < 0.05 }

// converter is the stage that takes poses to metres, OpenXR's axes and unit quaternions.
type converter struct {
	source   stage
	axes     Axes
	perMetre float64
	tooLarge bool
}

func (c *converter) next(r *row) error {
	if err := c.source.next(r); err != nil {
		return err
	}
	if c.pose(&r.Origin) == ZeroRotation {
		return r.at.fail(errors.New("the origin's rotation has no length"))
	}
	for i := range deviceCount {
		if r.device(i).Tracked {
			c.device(r, i)
		}
		if c.tooLarge {
			return r.deviceAt[i].fail(fmt.Errorf("a position, rotation or velocity is beyond the limit of %g", maxDistance))
		}
	}
	return nil
}

func (c *converter) device(r *row, i int) {
	d := r.device(i)
	r.faults[i] = c.pose(&d.Pose)
	d.Tracked = r.faults[i] != ZeroRotation
	if d.HasVelocity {
		d.Velocity = c.length(d.Velocity)
	}
	if d.HasSpin {
		d.Spin = c.bounded(c.axes.axis(d.Spin))
	}
	if i != headDevice && r.Hands[i].HasAim {
		r.Hands[i].HasAim = c.pose(&r.Hands[i].Aim) != ZeroRotation
	}
}

// pose converts a pose, and returns what was wrong with its rotation, if anything.
func (c *converter) pose(p *geom.Pose) (fault DefectKind) {
	p.Position = c.length(p.Position)
	axis := c.bounded(c.axes.axis(p.Rotation.Vec()))
	c.bounded(geom.Vec3{X: p.Rotation.W})
	p.Rotation = geom.Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: p.Rotation.W}
	switch square := p.Rotation.Dot(p.Rotation); {
	case square < 1e-6:
		return ZeroRotation
	case math.Abs(square-1) < 1e-14: // left alone, so that a log survives a round trip bit for bit
		return ""
	case !isUnit(p.Rotation):
		fault = NotUnit
	}
	p.Rotation = p.Rotation.Unit()
	return fault
}

func (c *converter) length(v geom.Vec3) geom.Vec3 {
	return c.bounded(c.axes.direction(geom.V(v.X/c.perMetre, v.Y/c.perMetre, v.Z/c.perMetre)))
}

func (c *converter) bounded(v geom.Vec3) geom.Vec3 {
	size := v.Abs()
	c.tooLarge = c.tooLarge || !(size.X <= maxDistance && size.Y <= maxDistance && size.Z <= maxDistance)
	return v
}

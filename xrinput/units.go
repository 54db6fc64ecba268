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
	case Inches:
		return 1 / 0.0254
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
	case Ticks:
		return 1e7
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
	case ROS:
		return geom.V(-v.Y, v.Z, -v.X)
	}
	return v
}

// fromOpenXR undoes direction.
func (a Axes) fromOpenXR(v geom.Vec3) geom.Vec3 {
	return geom.V(a.direction(geom.Vec3{X: 1}).Dot(v), a.direction(geom.Vec3{Y: 1}).Dot(v), a.direction(geom.Vec3{Z: 1}).Dot(v))
}

// axis takes an axis of turning to OpenXR's axes. A mirror reverses it.
func (a Axes) axis(v geom.Vec3) geom.Vec3 {
	if a == OpenXR || a == ROS {
		return a.direction(v)
	}
	return a.direction(v).Neg()
}

// isUnit reports whether q has length 1, but for the rounding of a few decimals.
func isUnit(q geom.Quat) bool { return math.Abs(q.Dot(q)-1) < 0.05 }

// converter is the stage that takes poses to metres, OpenXR's axes and unit quaternions.
type converter struct {
	source stage
	conventions
	perMetre     float64
	placeholders placeholders
	sameAxes     bool
	tooLarge     bool
}

func (c *converter) next(r *row) error {
	if err := c.source.next(r); err != nil {
		return err
	}
	if r.Origin != (geom.Pose{Rotation: geom.Identity()}) && c.pose(&r.Origin, namedQuaternion) == ZeroRotation {
		return r.at.fail(errors.New("the origin's rotation has no length"))
	}
	for i := range deviceCount {
		if r.device(i).Tracked {
			c.device(r, i)
		}
		if i != headDevice && r.Hands[i].HasThrowVelocity {
			r.Hands[i].ThrowVelocity = c.metres(r.Hands[i].ThrowVelocity)
		}
		if c.tooLarge {
			return r.deviceAt[i].fail(fmt.Errorf("a position, rotation or velocity is beyond the limit of %g", maxDistance))
		}
	}
	return nil
}

func (c *converter) device(r *row, i int) {
	d := r.device(i)
	r.faults[i] = c.pose(&d.Pose, r.turns[i])
	if r.faults[i] != ZeroRotation && c.placeholders.finds(i, &d.Pose, r.faults[i]) {
		r.faults[i] = Placeholder
	}
	d.Tracked = r.faults[i] != ZeroRotation && r.faults[i] != Placeholder
	if next := r.towards[i]; next != nil && d.Tracked {
		ahead := c.placeholders // a look ahead must not move it on
		if d.Tracked = c.pose(&next.pose, r.turns[i]) != ZeroRotation && !ahead.finds(i, &next.pose, ""); d.Tracked && !c.tooLarge {
			d.Pose = d.Pose.Lerp(next.pose, next.part)
		}
	}
	if d.HasVelocity {
		d.Velocity = c.metres(d.Velocity)
	}
	if d.HasSpin {
		d.Spin = c.bounded(c.axes.axis(d.Spin))
		if c.spin == Degrees {
			d.Spin = d.Spin.Scale(geom.Radians(1))
		}
	}
	if i != headDevice && r.Hands[i].HasAim {
		r.Hands[i].HasAim = c.pose(&r.Hands[i].Aim, r.aimTurns[i]) != ZeroRotation
	}
}

// pose converts a pose, and returns what was wrong with its rotation, if anything.
func (c *converter) pose(p *geom.Pose, form turnForm) (fault DefectKind) {
	p.Position = c.metres(p.Position)
	if q := &p.Rotation; !(q.Dot(*q) <= maxDistance*maxDistance) {
		c.tooLarge = true
		return ""
	}
	if form != namedQuaternion || !c.sameAxes {
		p.Rotation = c.rotation(p.Rotation, form)
	}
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

func (c *converter) metres(v geom.Vec3) geom.Vec3 {
	if c.perMetre != 1 {
		v = geom.V(v.X/c.perMetre, v.Y/c.perMetre, v.Z/c.perMetre)
	}
	if !c.sameAxes {
		v = c.axes.direction(v)
	}
	return c.bounded(v)
}

func (c *converter) bounded(v geom.Vec3) geom.Vec3 {
	const most = maxDistance * maxDistance
	if !(v.X*v.X <= most && v.Y*v.Y <= most && v.Z*v.Z <= most) {
		c.tooLarge = true
	}
	return v
}

// Package clean turns a format's rows into frames that a simulation can trust. [Convert] takes them
// to metres, seconds and OpenXR's axes. A [Queue] then looks ahead to tell motion from faults of
// tracking, and to find the releases in a log that has no buttons.
package clean

import (
	"cmp"
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/row"
	"github.com/heftsim/heft/xrinput/internal/units"
)

// Config is what must be known of a log to convert its rows.
type Config struct {
	units.Conventions
	Placeholders Placeholders

	// RelativeTo has "world", "rig" or "head" for each device. It is "" if the device is
	// relative to the row's origin, as in heft's own format.
	RelativeTo [row.DeviceCount]string

	Rate     float64 // frames a second, if the times only count frames
	Interval float64 // seconds between the first frames, or 0
	Trial    string  // the one trial to keep, or ""

	// TimeIsCount says that the clock is known to count its unit, and so is no time of day in bare digits.
	TimeIsCount bool
}

// Convert returns the rows in metres and OpenXR's axes, with unit quaternions, on a
// clock that starts at 0, counts seconds and only rises.
func Convert(source row.Stream, c Config, found *row.Findings) row.Stream {
	converted := &converter{source: source, Config: c, perMetre: units.PerMetre(c.Length), sameAxes: c.Axes == units.OpenXR}
	return &clock{source: converted, Config: c, found: found, perSecond: cmp.Or(c.Rate, units.PerSecond(c.Time))}
}

type converter struct {
	source row.Stream
	Config
	perMetre float64
	sameAxes bool
	tooLarge bool // some number has passed the limit
}

func (c *converter) Next(r *row.Row) error {
	if err := c.source.Next(r); err != nil {
		return err
	}
	hasOrigin := r.Origin != geom.Pose{Rotation: geom.Identity()}
	if hasOrigin && c.pose(&r.Origin, r.OriginForm) == row.ZeroRotation {
		return r.At.Errorf("the origin's rotation has no length")
	}
	for i := range r.Devices {
		d := &r.Devices[i]
		if d.Tracked {
			c.device(d, i)
		}
		if d.HasThrowVelocity {
			d.ThrowVelocity = c.metres(d.ThrowVelocity)
		}
		if c.tooLarge {
			return d.At.Errorf("a position, rotation or velocity is beyond the limit of %g", row.MaxDistance)
		}
	}
	for i := row.Head; i >= 0; i-- { // the head comes first, since a hand may be relative to it
		switch d, head := &r.Devices[i], &r.Devices[row.Head]; {
		case !d.Tracked:
		case c.RelativeTo[i] == "world" && hasOrigin:
			changeFrame(d, r.Origin.Inverse())
		case c.RelativeTo[i] == "head":
			if d.Tracked = head.Tracked; d.Tracked {
				changeFrame(d, head.Pose)
			}
		}
	}
	return nil
}

// changeFrame places a device that is given relative to some pose. That pose may be moving,
// so the device's own velocities no longer hold.
func changeFrame(d *row.Device, frame geom.Pose) {
	d.Pose = frame.Mul(d.Pose)
	if d.HasAim {
		d.Aim = frame.Mul(d.Aim)
	}
	d.HasVelocity, d.HasSpin = false, false
}

func (c *converter) device(d *row.Device, i int) {
	d.Fault = c.pose(&d.Pose, d.Form)
	if d.Fault != row.ZeroRotation && c.Placeholders.finds(i, &d.Pose, d.Fault) {
		d.Fault = row.Placeholder
	}
	d.Tracked = d.Fault != row.ZeroRotation && d.Fault != row.Placeholder
	if next := d.Blend; next != nil && d.Tracked {
		ahead := c.Placeholders // a copy, since looking ahead must not change its state
		d.Tracked = c.pose(&next.Pose, d.Form) != row.ZeroRotation && !ahead.finds(i, &next.Pose, "")
		if d.Tracked && !c.tooLarge {
			d.Pose = d.Pose.Lerp(next.Pose, next.Part)
		}
	}
	if d.HasVelocity {
		d.Velocity = c.metres(d.Velocity)
	}
	if d.HasSpin {
		d.Spin = c.bounded(c.Axes.Axial(d.Spin))
		if c.Spin == "deg" {
			d.Spin = d.Spin.Scale(geom.Radians(1))
		}
	}
	if d.HasAim {
		d.HasAim = c.pose(&d.Aim, d.AimForm) != row.ZeroRotation
	}
}

// pose converts a pose, and returns what was wrong with its rotation, if anything.
func (c *converter) pose(p *geom.Pose, form units.Form) (fault string) {
	p.Position = c.metres(p.Position)
	if q := &p.Rotation; !(q.Dot(*q) <= row.MaxDistance*row.MaxDistance) {
		c.tooLarge = true
		return ""
	}
	if form != units.Quaternion || !c.sameAxes {
		p.Rotation = c.Rotation(p.Rotation, form)
	}
	switch square := p.Rotation.Dot(p.Rotation); {
	case square < 1e-6:
		return row.ZeroRotation
	case math.Abs(square-1) < 1e-14: // left alone, so that a log survives a round trip bit for bit
		return ""
	case !units.IsUnit(p.Rotation):
		fault = row.NotUnit
	}
	p.Rotation = p.Rotation.Unit()
	return fault
}

func (c *converter) metres(v geom.Vec3) geom.Vec3 {
	if c.perMetre != 1 {
		v = geom.V(v.X/c.perMetre, v.Y/c.perMetre, v.Z/c.perMetre)
	}
	if !c.sameAxes {
		v = c.Axes.Vector(v)
	}
	return c.bounded(v)
}

func (c *converter) bounded(v geom.Vec3) geom.Vec3 {
	const most = row.MaxDistance * row.MaxDistance
	if !(v.X*v.X <= most && v.Y*v.Y <= most && v.Z*v.Z <= most) {
		c.tooLarge = true
	}
	return v
}

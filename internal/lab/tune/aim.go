package tune

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/lab"
)

// goal is a target, corrected for drag and for the height of the landing so that a parabola can stand in for a simulated flight.
type goal struct {
	point   geom.Vec3 // where the body's centre is when it hits
	gravity float64
	// Drag acts as if it took the part drag + steepDrag·θ of the speed of a launch at the elevation θ.
	drag, steepDrag float64
}

// aim describes how a launch at a gain of 1 would miss its goal.
//
// A parabola of speed v and elevation θ passes through a point at distance R and
// elevation φ if u²S = 1, where u = v/(√(gR) cos φ) and S = sin(2θ−φ) − sin φ.
// So at a gain k it goes long by k·lift − drop/k, which is smooth for any launch.
type aim struct {
	lift, drop float64 // uS and 1/u
	pitch      float64 // the derivative of lift by θ
	side       float64 // radians off the goal's bearing
	elevation  float64 // θ
}

// mix returns a weighted sum of two aims.
func (a aim) mix(own float64, b aim, other float64) aim {
	return aim{
		own*a.lift + other*b.lift, own*a.drop + other*b.drop, own*a.pitch + other*b.pitch,
		own*a.side + other*b.side, own*a.elevation + other*b.elevation,
	}
}

func elevationOf(v geom.Vec3) float64 { return math.Atan2(v.Y, math.Hypot(v.X, v.Z)) }

func (g goal) aimOf(l grip.Launch) aim {
	const least = 1e-3 // m/s, for a still hand and for a world without gravity
	offset := g.point.Sub(l.Centre)
	v := l.Velocity
	θ, φ := elevationOf(v), elevationOf(offset)
	u := max(v.Len()*(1-g.drag-g.steepDrag*θ), least) / max(math.Sqrt(g.gravity*offset.Len())*math.Cos(φ), least)
	bearing := math.Atan2(offset.X*v.Z-offset.Z*v.X, offset.X*v.X+offset.Z*v.Z)
	return aim{u * (math.Sin(2*θ-φ) - math.Sin(φ)), 1 / u, 2 * u * math.Cos(2*θ-φ), bearing * math.Cos(θ), θ}
}

// gainToHit returns the gain at which the launch would hit. It is NaN if the launch points below the goal.
func (a aim) gainToHit() float64 { return math.Sqrt(a.drop / a.lift) }

// goalOf finds a throw's goal by lobbing its body at the target in the real scene,
// which shows the height at which it lands there and what drag takes from it.
func goalOf(t *lab.Throw) (goal, error) {
	const (
		flat, steep = 0.35, 0.6 // parts of the angle from the line of sight to straight up
		slight      = 0.002     // Less drag than this needs no second lob.
	)
	g := goal{point: t.Target.Position, gravity: max(-t.Release.Gravity.Y, 0)}
	sight := elevationOf(g.point.Sub(t.Release.Centre))
	low, high := geom.Lerp(sight, math.Pi/2, flat), geom.Lerp(sight, math.Pi/2, steep)
	g, err := g.calibrated(t, low)
	if err != nil || g.drag < slight {
		return g, err
	}
	steeper, err := g.calibrated(t, high)
	g.steepDrag = (steeper.drag - g.drag) / (high - low)
	g.drag -= g.steepDrag * low
	return g, err
}

// calibrated returns the goal as corrected by test flights at one elevation.
func (g goal) calibrated(t *lab.Throw, elevation float64) (goal, error) {
	const (
		lobs = 3
		near = 0.05 // m
	)
	offset := g.point.Sub(t.Release.Centre)
	sin, cos := math.Sincos(elevation)
	for range lobs {
		lob := grip.Launch{Centre: t.Release.Centre}
		lob.Velocity = geom.V(offset.X, 0, offset.Z).Unit().Scale(cos).Add(geom.V(0, sin, 0))
		lob.Velocity = lob.Velocity.Scale(g.aimOf(lob).gainToHit())
		if !(lob.Velocity.Len() <= grip.MaxSpeed) || g.gravity == 0 {
			break
		}
		m, err := t.Measure(lob)
		if err != nil || m.Score == nil || m.Score.Below > 0 || m.Score.Error > offset.Len()/2 { // Something is in the way.
			return g, err
		}
		if left := (goal{point: m.Score.At, gravity: g.gravity}).aimOf(lob).gainToHit(); left > 0 && geom.IsFinite(left) {
			g.drag = 1 - left
		}
		if !t.Target.Upright {
			g.point.Y = m.Score.At.Y
		}
		if m.Score.Error < near {
			break
		}
	}
	return g, nil
}

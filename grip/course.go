package grip

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// Course is where one axis of a handle goes if nothing is in its way. The handle's joint is steered along it, so
// that no motion of the parent disturbs the handle. Its settings are a [Travel].
//
// It is not promised, and may change in any release.
type Course struct {
	Value, Speed float64
	// Slack is how far the hands have gone past a limit. They come back by as much
	// before the handle does, and so keep their place on it.
	Slack float64
	// Settling is true while the handle is being drawn into the nearest detent.
	Settling bool
}

// Coasts reports whether a handle keeps the speed that it is let go at.
//
// It is not promised, and may change in any release.
func Coasts(t *Travel) bool { return t.Friction > 0 || t.Damping > 0 }

// ClampTravel returns the nearest value within the limits.
//
// It is not promised, and may change in any release.
func ClampTravel(t *Travel, value float64) float64 {
	if t.Limited {
		return geom.Clamp(value, t.Low, t.High)
	}
	return value
}

// Drag moves a held axis by as much as its hands have moved. Past a limit the hands gather slack,
// and beyond maxSlack they slip.
func (p *Course) Drag(t *Travel, by, maxSlack float64) {
	wanted := p.Value + p.Slack + by
	value := ClampTravel(t, wanted)
	*p = Course{Value: value, Slack: geom.Clamp(wanted-value, -maxSlack, maxSlack)}
}

// CrossesDetent reports whether a move between two values reaches or passes a detent that it did
// not start in.
//
// It is not promised, and may change in any release.
func CrossesDetent(t *Travel, from, to float64) bool {
	const rounding = 1e-9
	for _, d := range t.Detents {
		if from < d-rounding && to >= d-rounding || from > d+rounding && to <= d+rounding {
			return true
		}
	}
	return false
}

// settlingDetent returns the detent that a handle at rest at a value settles into, if any.
func (t *Travel) settlingDetent(value float64) (nearest float64, found bool) {
	least := t.Snap
	if least == 0 && t.Hertz == 0 {
		least = math.Inf(1)
	}
	for _, d := range t.Detents {
		if off := math.Abs(d - value); off <= least {
			nearest = d
			found = true
			least = off
		}
	}
	return nearest, found
}

// IsSettling reports whether a detent draws the handle in. That begins once it has stopped near one.
func (p *Course) IsSettling(t *Travel) bool {
	_, found := t.settlingDetent(p.Value)
	return found && (p.Speed == 0 || p.Settling)
}

// Spring returns the spring that acts on the handle: a detent's, or else its own.
func (p *Course) Spring(t *Travel) (hertz, dampingRatio, rest float64) {
	const detentHertz = 5
	if !p.IsSettling(t) {
		return t.Hertz, t.DampingRatio, t.Rest
	}
	detent, _ := t.settlingDetent(p.Value)
	return detentHertz, 1, detent
}

// Advance takes the course of an axis that nobody holds on by some seconds, and reports whether it is still moving.
func (p *Course) Advance(t *Travel, seconds float64) (moving bool) {
	const substepRate = 360
	steps := max(1, math.Ceil(geom.Mul(seconds, substepRate)-1e-9))
	for range int(steps) {
		if !p.substep(t, seconds/steps) {
			return false
		}
	}
	return true
}

// substep takes x″ = −ω²·(x − rest) − c·x′ − f·sign(x′) on by h, with the
// trapezium rule, which neither gains nor loses a spring's energy.
func (p *Course) substep(t *Travel, h float64) (moving bool) {
	const (
		near = 1e-5 // m or rad
		slow = 1e-4 // m/s or rad/s
	)
	hertz, ratio, rest := p.Spring(t)
	friction := t.Friction
	p.Settling = p.IsSettling(t)
	if p.Settling {
		friction = 0
	}
	omega := geom.Mul(2*math.Pi, hertz)
	k := geom.Mul(h, geom.Mul(ratio, omega)+geom.Mul(t.Damping, 0.5)) + geom.Mul(omega*h*omega*h, 0.25)
	free := geom.Mul(p.Speed, 1-k) - geom.Mul(h*omega*omega, p.Value-rest)
	speed := (free - geom.Clamp(free, -geom.Mul(friction, h), geom.Mul(friction, h))) / (1 + k)

	value := p.Value + geom.Mul(h*0.5, p.Speed+speed)
	switch bounded := ClampTravel(t, value); {
	case bounded != value:
		value, speed = bounded, 0
	case math.Abs(speed) >= slow:
	case hertz == 0:
		speed = 0
	case math.Abs(value-rest) < near:
		value, speed = rest, 0
	}
	moving = speed != 0 || p.Speed != 0 || value != p.Value || h == 0
	p.Value, p.Speed = value, speed
	return moving
}

// CrankRadius is the distance from a hinge's axis, in m, beyond which a hand only cranks it.
//
// It is not promised, and may change in any release.
const CrankRadius = 0.04

// TurnAbout returns the angle by which a hand that moves between two poses turns
// a hinge through the origin, about a unit axis. A hand away from the axis cranks
// it, one on the axis twists it like a knob, and between 2 and 4 cm both count.
//
// It is not promised, and may change in any release.
func TurnAbout(axis geom.Vec3, from, to geom.Pose) float64 {
	const inner, outer = 0.02, CrankRadius
	a := from.Position.AddScaled(axis, -from.Position.Dot(axis))
	b := to.Position.AddScaled(axis, -to.Position.Dot(axis))
	crank := geom.Atan2(a.Cross(b).Dot(axis), a.Dot(b))
	radius := math.Sqrt(min(a.LenSq(), b.LenSq()))
	if radius >= outer {
		return crank
	}
	twist := from.Rotation.TurnTo(to.Rotation).Dot(axis)
	return geom.Lerp(twist, crank, max(radius-inner, 0)/(outer-inner))
}

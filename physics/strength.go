package physics

import (
	"errors"
	"fmt"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/solver"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// Strength limits what a kinematic body can do to dynamic ones, as the strength of a hand that holds it
// would. The body still goes exactly where it is sent. Its blows carry a finite mass, it pushes with a
// limited force, and it passes through whatever does not yield to that until the two are clear.
//
// The zero value is no limit, which is how a kinematic body starts.
type Strength struct {
	// Mass, in kg, is that of what moves the body. A blow carries it together with the body's own.
	Mass float64
	// Force, in N, and Torque, in N·m about the centre of mass, are the most that it exerts. With no Force
	// it passes through everything.
	Force, Torque float64
}

func (s *Strength) check() error {
	if *s != (Strength{}) && s.Mass == 0 {
		return errors.New("a strength needs a mass")
	}
	return firstError(checkRange("mass", s.Mass, 0, MaxMass), checkRange("force", s.Force, 0, maxSetting), checkRange("torque", s.Torque, 0, maxSetting))
}

// SetStrength limits a kinematic body's strength, until it is set again or the body stops being kinematic.
// Two such bodies report the [Impact] with which they meet, and then pass through each other.
func (w *World) SetStrength(id BodyID, strength Strength) error {
	b, err := w.body(id)
	if err = firstError(err, strength.check()); err != nil || strength == b.proxy.Strength {
		return err
	}
	if motion := b.shownMotion(); motion != Kinematic {
		return fmt.Errorf("only a kinematic body has a strength, and this one is %v", motion)
	}
	if b.proxied && strength.Mass == b.proxy.Mass && strength.Force > 0 && b.proxy.Force > 0 {
		b.proxy.Strength = strength // Its contacts can stay as they are.
		w.wake(b)
		return nil
	}
	return w.change(id, nil, func(b *body) { b.setStrength(strength) })
}

// Strength returns what [World.SetStrength] has set.
func (w *World) Strength(id BodyID) Strength {
	b, err := w.body(id)
	if err != nil {
		return Strength{}
	}
	return b.proxy.Strength
}

// setStrength gives a kinematic body a proxy, or takes it away.
func (b *body) setStrength(strength Strength) {
	b.inertia = b.ownInertia()
	b.proxy = proxy{Strength: strength}
	b.motion = Kinematic
	b.takeProxyInertia()
}

// takeProxyInertia follows any change of a body's inertia. If it has a strength, its proxy is dynamic. That
// has the greatest of the body's moments about every axis, so that a steady spin takes no torque.
func (b *body) takeProxyInertia() {
	p := &b.proxy
	if p.Strength == (Strength{}) {
		return
	}
	p.ownMass, p.ownMoments = b.mass, b.moments
	p.ownAnisotropic = b.anisotropic
	moment := max(b.moments.X, b.moments.Y, b.moments.Z) + geom.Mul(p.Mass, tuning.HandGyration*tuning.HandGyration)
	b.mass += p.Mass
	b.moments = geom.V(moment, moment, moment)
	b.inverseMass = solver.Invert(b.mass, b.moments)
	b.anisotropic, b.proxied = false, true
	b.motion = Dynamic
}

// ownInertia returns a body's, and not its proxy's.
func (b *body) ownInertia() inertia {
	own := b.inertia
	if p := &b.proxy; b.proxied {
		own.mass, own.moments = p.ownMass, p.ownMoments
		own.inverseMass = solver.Invert(own.mass, own.moments)
		own.anisotropic, own.proxied = p.ownAnisotropic, false
	}
	return own
}

// shownMass is the mass that the world's user knows.
func (b *body) shownMass() float64 {
	if b.proxied {
		return b.proxy.ownMass
	}
	return b.mass
}

// shownMotion is the motion that the world's user knows.
func (b *body) shownMotion() Motion {
	if b.proxied {
		return Kinematic
	}
	return b.motion
}

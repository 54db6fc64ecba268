package physics

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
	"github.com/heftsim/heft/physics/internal/solver"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// A kinematic body of limited strength meets other bodies through a dynamic proxy, as the tool of a haptic
// device does (Zilles and Salisbury 1995). The proxy makes every change of the body's velocity with it, and a
// drive of the body's strength pulls it back when a contact has held it up.
//
// Both are the same body. Between steps it has the kinematic pose and velocity, which is all that calls and
// queries see. planProxy moves it to the proxy's for a step, and finishProxy moves it back.

// proxy is how a proxy stands against its kinematic body.
type proxy struct {
	Strength
	// lag and slip are its displacement and its velocity, less the body's.
	lag, slip twist
	command   twist      // the body's velocity in the last step
	forces    [6]float32 // of the drive, for a warm start

	ownMass        float64
	ownMoments     geom.Vec3
	ownAnisotropic bool

	// These are of the step under way.
	driven bool      // the solver moves it
	losing bool      // its lag has grown
	end    geom.Pose // of the body's centre of mass
}

// twist is a linear and an angular vector, in world axes: a velocity or a small displacement.
type twist struct{ linear, angular geom.Vec3 }

// reach returns how far a twist can move a point of a body.
func (t *twist) reach(b *body) float64 { return t.linear.Len() + geom.Mul(t.angular.Len(), b.radius) }

// planProxy is planBody for a body with a proxy.
func (w *World) planProxy(b *body) (extraTravel float64) {
	p := &b.proxy
	b.endArrival()
	p.slip.linear = slipAfter(p.slip.linear, b.velocity.Sub(p.command.linear))
	p.slip.angular = slipAfter(p.slip.angular, b.spin.Sub(p.command.angular))
	p.command = twist{b.velocity, b.spin}
	p.end = geom.Pose{Position: b.centre.AddScaled(b.velocity, w.dt), Rotation: b.pose.Rotation.Turned(b.spin.Scale(w.dt))}
	if p.lag != (twist{}) {
		b.place(b.poseAround(b.centre.Add(p.lag.linear), b.pose.Rotation.Turned(p.lag.angular)))
		b.boundsDue = math.Inf(-1)
	}
	b.velocity, b.spin = b.velocity.Add(p.slip.linear), b.spin.Add(p.slip.angular)
	b.plan = collide.Path{Move: b.velocity.Scale(w.dt), Turn: b.spin.Scale(w.dt)}
	row := &w.solver.Bodies[b.row]
	row.Velocity.Set(b.velocity, b.spin)
	row.Kick = solver.Motion{}
	row.SetMass(&b.inverseMass)
	return geom.Mul(p.slip.reach(b), w.dt) + w.catchUp(b)
}

// catchUp returns how much of its lag, in m, a proxy tries to make up in a step. That is little, so that it throws nothing.
func (w *World) catchUp(b *body) float64 {
	lag := b.proxy.lag.reach(b)
	return min(geom.Mul(tuning.CatchUpSpeed+geom.Mul(tuning.CatchUpRate, lag), w.dt), lag)
}

// slipAfter returns what is left of a slip when the body's velocity changes. A proxy that
// is held still must not be thrown backwards because the body that it follows stops.
func slipAfter(slip, change geom.Vec3) geom.Vec3 {
	if slip == (geom.Vec3{}) {
		return slip
	}
	return slip.Scale(geom.Clamp(1-change.Dot(slip)/slip.LenSq(), 0, 1))
}

// driveProxies gives a drive to each proxy that has a contact or a joint, or is behind. The others need no solver.
func (w *World) driveProxies() {
	w.drives = withRoom(w.drives[:0], len(w.proxies))
	for _, b := range w.proxies {
		p := &b.proxy
		const near, slow = 1e-4, 1e-2 // m, and m/s
		lag := p.lag.reach(b)
		p.driven = b.hasJoints || lag > near || p.slip.reach(b) > slow
		for _, c := range w.contactsOf(b) {
			p.driven = p.driven || c.points > 0
		}
		if !p.driven || b.isWelded() { // A welded proxy is moved by that of its root.
			continue
		}
		goal := p.end
		if lag > 0 {
			kept := 1 - w.catchUp(b)/lag
			goal = geom.Pose{Position: goal.Position.AddScaled(p.lag.linear, kept), Rotation: goal.Rotation.Turned(p.lag.angular.Scale(kept))}
		}
		w.drives = append(w.drives, joint{b: b, anchorA: goal.Position, anchorB: b.localCentre.Scale(1 / b.scale)})
		l := &w.drives[len(w.drives)-1]
		l.Kind = solver.Drive
		l.FrameA.Rotation, l.FrameB.Rotation = goal.Rotation, geom.Identity()
		l.set(JointSettings{Spring: Spring{Hertz: tuning.ProxyHertz, DampingRatio: 1}, MaxForce: p.Force, MaxTorque: p.Torque})
		l.TargetVelocity = goal.Position.Sub(b.centre).Scale(w.settings.Rate)
		l.TargetSpin = b.pose.Rotation.TurnTo(goal.Rotation).Scale(w.settings.Rate)
		copy(l.Forces[:], p.forces[:])
		w.activeJoints = append(w.activeJoints, l)
	}
}

// keepDrives saves each drive's forces in its proxy after the solve, as the next step's warm start.
func (w *World) keepDrives() {
	for i := range w.drives {
		l := &w.drives[i]
		copy(l.b.proxy.forces[:], l.Forces[:])
	}
	clear(w.drives)
}

// traceFreeProxy has a proxy that the solver did not move go with its body.
func (w *World) traceFreeProxy(b *body) {
	p := &b.proxy
	b.velocity, b.spin = p.command.linear, p.command.angular
	b.path = collide.Path{Move: p.end.Position.Sub(b.centre), Turn: b.spin.Scale(w.dt)}
	b.endRotation = p.end.Rotation
	p.forces = [6]float32{}
}

// finishProxy notes where a proxy has got to, and puts its body where that was sent.
func (w *World) finishProxy(k *worker, b *body) {
	const rounding = 1e-6 // m, and m/s
	p := &b.proxy
	before := p.lag.reach(b)
	p.lag = twist{b.centre.Add(b.path.Move.Add(b.path.Bend)).Sub(p.end.Position), p.end.Rotation.TurnTo(b.endRotation)}
	p.slip = twist{b.velocity.Sub(p.command.linear), b.spin.Sub(p.command.angular)}
	for _, t := range [2]*twist{&p.lag, &p.slip} {
		if t.reach(b) < rounding {
			*t = twist{}
		}
	}
	p.losing = p.lag.reach(b) > before

	b.velocity, b.spin = p.command.linear, p.command.angular
	switch {
	case b.arrival == arriving:
		b.arrival = arrived
		b.place(b.target)
	case !b.still() || before > 0:
		b.place(b.poseAround(p.end.Position, p.end.Rotation))
	}
	if p.lag != (twist{}) {
		b.path = collide.Path{}
		if b.boundPath() {
			k.outgrown = append(k.outgrown, b)
		}
	}
}

// restProxy takes the place of planProxy for a body that wakes after the solver has run.
func (b *body) restProxy() {
	p := &b.proxy
	p.command = twist{}
	p.end = geom.Pose{Position: b.centre, Rotation: b.pose.Rotation}
}

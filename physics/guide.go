package physics

import (
	"errors"
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/codec"
	"github.com/heftsim/heft/physics/internal/solver"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// Guide is for a mounted hinge or slider that should yield to what touches it, but not to gravity or to the motion
// of its A, as a lever on a cart should. Its load is its B, with all that is mounted on that.
//
// The load is pushed by a contact, by a joint that is not a mount, and by an applied force or impulse. The friction of a loose
// body that only lies on it is no push, nor is that of a static one.
//
// It is not promised, and may change in any release.
type Guide struct {
	// Firm takes the load's weight off the joint's freedom, and leaves it on A. In a step in which nothing
	// pushes the load, the joint then moves at Speed, in m/s or rad/s, in place of obeying its spring and motor.
	Firm  bool
	Speed float64
	// Brake, in m/s² or rad/s², adds to the motor's force what would slow the load by that much.
	Brake float64
	// Held says that the drives on the load are no push.
	Held bool
	// Swivels is for a hinge that stands in for a universal joint, and whose value is kept near 0. A contact that
	// begins to push it turns its axis about the Z of its frames, to where that contact has the most leverage.
	Swivels bool
}

// GuideState is what a joint with a [Guide] has come to.
//
// It is not promised, and may change in any release.
type GuideState struct {
	// Value and Speed are the joint's. If A has a limited [Strength], they are measured from its proxy.
	Value, Speed float64
	// Axis is the joint's, in B's frame.
	Axis geom.Vec3
	// Pushed is true if something pushed the load in the last step in which it was awake.
	Pushed bool
	// Turn is the torque about the anchor, for each newton, of the contact that pushed hardest in the last step.
	Turn geom.Vec3
}

// guide is a Guide in a joint.
type guide struct {
	Guide
	pushed bool
	struck bool // The load has had an impulse since the last step.
	turn   geom.Vec3
}

// guidedLoad sums up the load of a guide in one step. Its inertia and weight are along the freedom.
type guidedLoad struct {
	freedom
	inertia, weight float64
	reach           float64 // the most that a point of it moves for each unit of the joint's value
	pushed          bool
	hardest         greatest
}

// freedom is the motion that a hinge or a slider leaves, in the world.
type freedom struct {
	anchor geom.Vec3
	twist  // at the anchor, for a unit of speed
}

func (f *freedom) at(point geom.Vec3) geom.Vec3 {
	return f.linear.Add(f.angular.Cross(point.Sub(f.anchor)))
}

func (l *joint) freedom() freedom {
	_, b := l.centres()
	frame := b.Mul(l.FrameB)
	axis := frame.Rotation.Rotate(geom.V(1, 0, 0))
	if l.Kind == solver.Slider {
		return freedom{frame.Position, twist{linear: axis}}
	}
	return freedom{frame.Position, twist{angular: axis}}
}

// isSteered reports whether a joint moves at its guide's speed in this step. Nothing else then acts on its
// load, so it is as rigid as a lone joint.
func (l *joint) isSteered() bool { return l.guide.Firm && !l.guide.pushed }

func (l *joint) takesGuide() bool {
	return l.mounted && (l.Kind == solver.Hinge || l.Kind == solver.Slider)
}

func (l *joint) checkGuide(g *Guide) error {
	if *g != (Guide{}) && !l.takesGuide() {
		return errors.New("only a mounted hinge or slider takes a guide")
	}
	return firstError(checkRange("the guide's speed", g.Speed, -MaxSpeed, MaxSpeed), checkRange("its brake", g.Brake, 0, maxSetting))
}

// SetGuide gives a joint a guide, or changes it. It wakes nothing.
//
// It is not promised, and may change in any release.
func (w *World) SetGuide(id JointID, g Guide) error {
	l, err := w.findJoint(id)
	if err != nil {
		return err
	}
	if err := l.checkGuide(&g); err != nil {
		return err
	}
	l.guide.Guide = g
	return nil
}

// Guided returns the state of a hinge or a slider that has a guide.
//
// It is not promised, and may change in any release.
func (w *World) Guided(id JointID) (GuideState, error) {
	l, err := w.findJoint(id)
	if err != nil {
		return GuideState{}, err
	}
	a, b := l.centres()
	f := l.freedom()
	relative := twist{l.b.velocity.Add(l.b.spin.Cross(f.anchor.Sub(b.Position))), l.b.spin}
	if l.a != nil {
		motion := twist{l.a.velocity, l.a.spin}
		if p := &l.a.proxy; l.a.proxied {
			a = geom.Pose{Position: a.Position.Add(p.lag.linear), Rotation: a.Rotation.Turned(p.lag.angular)}
			motion = twist{motion.linear.Add(p.slip.linear), motion.angular.Add(p.slip.angular)}
		}
		relative.linear = relative.linear.Sub(motion.linear.Add(motion.angular.Cross(f.anchor.Sub(a.Position))))
		relative.angular = relative.angular.Sub(motion.angular)
	}
	speed := relative.linear.Dot(f.linear) + relative.angular.Dot(f.angular)
	return GuideState{Value: l.value(a, b), Speed: speed, Axis: l.FrameB.Rotation.Rotate(geom.V(1, 0, 0)), Pushed: l.guide.pushed, Turn: l.guide.turn}, nil
}

// steerGuides follows the narrow phase, and sets the spring and the motor that each guided joint has in this step.
func (w *World) steerGuides() {
	for l := range w.eachActiveJoint {
		if g := &l.guide; l.takesGuide() && l.b.isCarried() {
			load := w.measureLoad(l)
			if load.pushed != g.pushed {
				clear(l.Forces[:]) // Its rows are no longer the same.
			}
			if g.Swivels && !g.pushed && g.turn != (geom.Vec3{}) {
				l.swivel()
				load = w.measureLoad(l)
			}
			g.pushed, g.struck = load.pushed, false
			w.steer(l, &load)
		}
	}
}

func (l *joint) swivel() {
	torque := l.b.pose.Rotation.Mul(l.FrameB.Rotation).Unrotate(l.guide.turn)
	turn := geom.AxisAngle(geom.V(0, 0, 1), geom.Atan2(torque.Y, torque.X))
	l.FrameA.Rotation = l.FrameA.Rotation.Mul(turn).Unit()
	l.FrameB.Rotation = l.FrameB.Rotation.Mul(turn).Unit()
}

// noteImpulse tells the guides whose load a body is part of.
func (b *body) noteImpulse() {
	for ; b != nil && b.mount != nil; b = b.carrier() {
		b.mount.guide.struck = b.mount.takesGuide()
	}
}

func (w *World) steer(l *joint, load *guidedLoad) {
	g := &l.guide
	l.set(l.settings)
	l.MotorForce += geom.Mul(g.Brake, load.inertia)
	// The parts of a body of limited strength have no weight (mount.go), so there it is added, and not taken off.
	var weight float64
	switch weightless := l.b.base().proxied; {
	case g.Firm && !weightless:
		weight = -load.weight
	case !g.Firm && weightless:
		weight = load.weight
	}
	force, torque := load.linear.Scale(weight), load.angular.Scale(weight)
	w.kick(l.b, force, load.anchor, torque)
	w.kick(l.a, force.Neg(), load.anchor, torque.Neg())
	if l.isSteered() {
		l.Hertz = 0
		l.MotorSpeed = g.Speed
		l.MotorForce = tuning.GuideAcceleration * load.inertia / load.reach
		if g.Speed == 0 && !g.Held {
			l.b.rest = max(l.b.rest, w.restSteps) // It is held still, so it can sleep as soon as A does.
		}
	}
}

func (w *World) measureLoad(l *joint) guidedLoad {
	load := guidedLoad{freedom: l.freedom(), pushed: l.guide.struck}
	l.guide.turn = geom.Vec3{}
	for _, b := range w.walkMounted(l.b) {
		motion := load.at(b.centre)
		spin := b.principalAxes(b.pose.Rotation).Unrotate(load.angular)
		load.inertia += geom.Mul(b.mass, motion.LenSq()) + spin.Mul(spin).Dot(b.moments)
		load.weight += geom.Mul(b.mass, motion.Dot(w.settings.Gravity))
		load.reach = max(load.reach, motion.Len()+geom.Mul(b.radius, load.angular.Len()))

		load.pushed = load.pushed || b.force != geom.Vec3{} || b.torque != geom.Vec3{}
		for _, other := range b.joints {
			isGrip := l.guide.Held && other.Kind == solver.Drive
			load.pushed = load.pushed || !other.mounted && !isGrip
		}
		for i, c := range w.contactsOf(b) {
			if c.points > 0 && !w.walk.has(c.other(b)) {
				w.noteContact(l, &load, b, i)
			}
		}
	}
	return load
}

// noteContact finds whether a contact of one of a load's bodies pushes the load, or may in this step.
func (w *World) noteContact(l *joint, load *guidedLoad, b *body, i int32) {
	c, m := &w.contacts.all[i], &w.solver.Manifolds[i]
	other, normal := c.other(b), m.Normal.Wide()
	if c.a == b {
		normal = normal.Neg()
	}
	rubs := other.proxied || other.hasJoints && other.motion == Dynamic || other.movesKinematically()
	closing := c.approach(m)
	for point := range int(c.points) {
		if m.NormalForce[point] == 0 && float64(m.Gap[point]) > c.slop() && !closing.nears(point, m.Gap[point]) {
			continue
		}
		at := c.b.centre.Add(arm(m, point))
		motion, turn := load.at(at), at.Sub(load.anchor).Cross(normal)
		leverage, most := math.Abs(motion.Dot(normal)), motion.Len()
		if l.guide.Swivels {
			leverage, most = turn.Len(), at.Dist(load.anchor)
		}
		if rubs || leverage > geom.Mul(tuning.LeastLeverage, most) {
			load.pushed = true
			if load.hardest.offer(&w.contacts, i, geom.Mul(leverage, 1+float64(m.NormalForce[point]))) {
				l.guide.turn = turn
			}
		}
	}
}

func (g *guide) code(c *codec.Coder) {
	c.Bool(&g.Firm, &g.Held, &g.Swivels, &g.pushed, &g.struck)
	c.Float(&g.Speed, &g.Brake)
	c.Vec(&g.turn)
}

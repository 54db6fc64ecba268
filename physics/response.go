package physics

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
	"github.com/heftsim/heft/physics/internal/solver"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// What continuous collision does at a time of impact.
//
// Bodies that meet for the first time move as one for the rest of the step, and keep their
// velocities. The next step's manifold then gives them the impulse, and reports it.
//
// Bodies that were in contact already have had the solver's impulse, and it was not enough. They
// get one more, at the deepest point, and slide on. One that keeps being hit stops turning, then
// moves as one with what hits it, and at last is restrained. That bounds the work for each body.
//
// Between dynamic bodies every change is equal and opposite, so their centre of mass stays on its
// path. No impulse adds kinetic energy.

// restraint is how far a body has lost the freedom to give way in this step. It only ever grows.
type restraint uint8

const (
	unrestrained restraint = iota
	halted                 // it stays where it is, unless something that moves reaches it
	carried                // it moves with a kinematic body
	// immovable is a body that is not dynamic and awake, or a carried one that has met something
	// else. Its carrier then goes through it.
	immovable
)

// collision is two bodies at their time of impact. If only one of them can give way, it is b.
type collision struct {
	a, b   *leg
	time   float64
	point  geom.Vec3
	normal geom.Vec3 // from a to b
}

// respond handles an impact. It leaves the bodies whose paths it changed in the walk.
func (w *World) respond(c *contact, a, b *leg, hit impact) {
	x := w.workers[0].collisionAt(c, a, b, hit)
	arriving := hit.apart && !w.moreTouching(c.a, c.b, 0)
	changes := max(a.mostChanges(), b.mostChanges())
	if !arriving {
		bounceSpeed := math.Inf(1)
		if changes < tuning.BouncingImpacts {
			bounceSpeed = orDefault(w.settings.BounceSpeed, defaultBounceSpeed)
		}
		x.exchangeImpulse(&w.solver.Manifolds[hit.contact], bounceSpeed)
	}

	w.walk.begin()
	w.groupJointed(a, x.time)
	w.groupJointed(b, x.time)
	if a.restraint < b.restraint {
		a, b = b, a
		x.a, x.b = a, b
		x.normal = x.normal.Neg()
	}
	exhausted := changes >= tuning.TurningImpacts
	switch {
	case len(w.walk.bodies) > 0 && (b.restraint > unrestrained || a.group == b.group):
		// Grouping has settled it, or else the next sweep finds it again.
	case b.restraint == halted:
		b.restraint = carried
		w.follow(b, a, x.time)
	case b.restraint == carried:
		b.restraint = immovable
		w.redirect(b, collide.Path{}, x.time)
	case changes >= tuning.MaxImpacts:
		w.halt(b, x.time)
	case a.restraint == unrestrained && (arriving || exhausted):
		unite(a, b)
		w.moveAsOne(b, x.time)
	case arriving:
		for l := range b.members() {
			w.follow(l, a, x.time)
		}
	default:
		if exhausted {
			unite(b, b)
		}
		w.slide(&x, c)
	}
}

// collisionAt returns where a contact's parts meet. Of the points that are about the deepest,
// it takes the one that closes fastest.
func (k *worker) collisionAt(c *contact, a, b *leg, hit impact) collision {
	time := hit.time
	k.measureAt(c, a, b, time, hit.inner)
	meeting := &k.toi
	x := collision{a: a, b: b, time: time, point: meeting.B.Position, normal: meeting.Normal}
	k.TouchAlone(&meeting.A, &meeting.B, &meeting.Separation, meeting.Gap+geom.Mul(0.125, float64(c.maxOverlap)), &k.manifold)
	fastest := math.Inf(-1)
	for _, p := range k.manifold.Points[:k.manifold.Count] {
		if closing := a.rateAt(p.Position, time).Sub(b.rateAt(p.Position, time)).Dot(x.normal); closing > fastest {
			fastest = closing
			x.point = p.Position
		}
	}
	return x
}

// rateAt returns how fast the leg takes a point of its body along, in metres a step.
func (l *leg) rateAt(point geom.Vec3, time float64) geom.Vec3 {
	return l.path.Rate(time).Add(l.path.Turn.Cross(point.Sub(l.centreAt(time))))
}

// lever is a body as an impulse at a collision's point finds it.
type lever struct {
	body     *body
	arm      geom.Vec3 // from the centre of mass to the point
	rotation geom.Quat
}

func (x *collision) leverOf(l *leg) lever {
	pose := l.poseAt(x.time)
	return lever{body: l.body, arm: x.point.Sub(pose.Position), rotation: pose.Rotation}
}

// spinFor returns the change of spin that an impulse makes.
func (l *lever) spinFor(impulse geom.Vec3) geom.Vec3 {
	return l.body.turnFor(l.arm.Cross(impulse), l.rotation)
}

// inverseMass returns the speed that the point gains along a direction from a unit impulse along it.
func (l *lever) inverseMass(direction geom.Vec3) float64 {
	if !l.body.pushable() {
		return 0
	}
	return 1/l.body.mass + l.spinFor(direction).Cross(l.arm).Dot(direction)
}

func (l *lever) velocity() geom.Vec3 { return l.body.velocity.Add(l.body.spin.Cross(l.arm)) }

func (l *lever) push(impulse geom.Vec3) {
	if b := l.body; b.pushable() {
		b.velocity = b.velocity.AddScaled(impulse, 1/b.mass).ClampLen(MaxSpeed)
		b.spin = b.spin.Add(l.spinFor(impulse)).ClampLen(MaxSpin)
	}
}

// exchangeImpulse changes the bodies' end velocities, if those still close at the point. It
// applies a normal impulse, and then a friction impulse that at most stops the sliding.
func (x *collision) exchangeImpulse(material *solver.Manifold, bounceSpeed float64) {
	a, b := x.leverOf(x.a), x.leverOf(x.b)
	for _, l := range [2]*lever{&a, &b} {
		if l.body.pushable() {
			l.body.reorient(l.rotation)
		}
	}
	if closing := a.velocity().Sub(b.velocity()).Dot(x.normal); closing > 0 {
		if closing >= bounceSpeed {
			closing += geom.Mul(closing, float64(material.Restitution))
		}
		normalImpulse := closing / (a.inverseMass(x.normal) + b.inverseMass(x.normal))
		a.push(x.normal.Scale(-normalImpulse))
		b.push(x.normal.Scale(normalImpulse))

		sliding := a.velocity().Sub(b.velocity())
		sliding = sliding.AddScaled(x.normal, -sliding.Dot(x.normal))
		tangent := sliding.Unit()
		frictionImpulse := min(float64(material.Friction)*normalImpulse, sliding.Len()/(a.inverseMass(tangent)+b.inverseMass(tangent)))
		a.push(tangent.Scale(-frictionImpulse))
		b.push(tangent.Scale(frictionImpulse))
	}
	for _, l := range [2]*leg{x.a, x.b} {
		if l.body.pushable() {
			l.body.reorient(l.poseAt(1).Rotation)
		}
	}
}

// slide changes the paths by the least that makes the bodies part slowly at the point.
func (w *World) slide(x *collision, c *contact) {
	legs := [2]*leg{x.a, x.b}
	pushes := [2]geom.Vec3{x.normal.Neg(), x.normal}
	var paths [2]collide.Path
	var inverseMasses [2]float64
	var turns [2]geom.Vec3 // for a unit impulse
	parting := geom.Mul(tuning.BackOffShare, float64(c.maxOverlap))
	shortfall, response := parting, 0.0
	for side, l := range legs {
		lever := x.leverOf(l)
		paths[side] = l.path
		switch {
		case l.restraint > unrestrained:
		case l.group != 0:
			path, mass := l.commonPath()
			paths[side] = path
			paths[side].Move = path.Move.Add(l.drift)
			inverseMasses[side] = 1 / mass
		default:
			inverseMasses[side] = 1 / l.body.mass
			turns[side] = lever.spinFor(pushes[side])
		}
		shortfall -= paths[side].Rate(x.time).Add(paths[side].Turn.Cross(lever.arm)).Dot(pushes[side])
		response += inverseMasses[side] + turns[side].Cross(lever.arm).Dot(pushes[side])
	}
	push := func(impulse float64) {
		for side := range paths {
			paths[side].Move = paths[side].Move.AddScaled(pushes[side], inverseMasses[side]*impulse)
			paths[side].Turn = paths[side].Turn.AddScaled(turns[side], impulse)
		}
	}
	push(positive(shortfall) / response)
	if w.workers[0].toi.Gap < -1.05*float64(c.maxOverlap) {
		// Parting at the point has been tried, and was not enough.
		turns = [2]geom.Vec3{}
		push(positive(parting+x.sinkingRate(c, &paths, &w.workers[0].toi)) / (inverseMasses[0] + inverseMasses[1]))
	}
	for side, l := range legs {
		if l.restraint > unrestrained {
			continue
		}
		for member := range l.members() {
			path := paths[side]
			path.Move = path.Move.Add(member.drift.Sub(l.drift))
			if x.a.restraint > unrestrained {
				w.redirect(member, path, x.time)
			} else {
				w.reroute(member, path, x.time)
			}
		}
	}
}

// sinkingRate returns the mean rate at which the parts would go deeper on new paths, because those
// curve or because another point comes down. It looks as far ahead as half a radian of turn.
func (x *collision) sinkingRate(c *contact, paths *[2]collide.Path, now *collide.TimeOfImpact) float64 {
	span := min(1-x.time, 0.5/max(paths[0].Turn.Len(), paths[1].Turn.Len()))
	if span < 1e-6 {
		return 0
	}
	later := func(p *part, shape *collide.Convex) (collide.Convex, geom.Vec3) {
		l, path := x.a, &paths[0]
		if p.body != l.body {
			l, path = x.b, &paths[1]
		}
		ahead := collide.Path{Move: path.Rate(x.time), Bend: path.Bend, Turn: path.Turn}
		mover := collide.Mover{Shape: shape, Centre: l.centreAt(x.time), Path: ahead}
		return mover.At(span), geom.QuatFromRotationVector(path.Turn.Scale(span)).Rotate(now.Normal)
	}
	// The normal turns with one of the bodies. The gap along either is a lower bound.
	shapeA, normalA := later(c.partA, &now.A)
	shapeB, normalB := later(c.partB, &now.B)
	gap := collide.GapAlong(&shapeA, &shapeB, normalA)
	if shapeA.Kind != collide.Plane {
		gap = max(gap, collide.GapAlong(&shapeA, &shapeB, normalB))
	}
	return (now.Gap - gap) / span
}

// redirect is reroute for a change that no other body makes up for, so that it can change the
// potential energy.
func (w *World) redirect(l *leg, path collide.Path, time float64) {
	end := l.centreAt(1)
	w.reroute(l, path, time)
	l.raised += end.Sub(l.centreAt(1)).Dot(w.settings.Gravity)
}

// follow has a body move rigidly with another from a time on. Its centre goes on the parabola
// through the start, the middle and the end of its true arc.
func (w *World) follow(l, leader *leg, time float64) {
	path := collide.Path{Move: l.drift, Turn: leader.path.Turn}
	if left := 1 - time; leader.carrier != nil && left > 1e-6 {
		now := l.centreAt(time)
		arm := now.Sub(leader.centreAt(time))
		moveIn := func(span float64) geom.Vec3 {
			return leader.centreAt(time + span).Add(geom.QuatFromRotationVector(path.Turn.Scale(span)).Rotate(arm)).Sub(now)
		}
		whole := moveIn(left)
		path.Bend = whole.AddScaled(moveIn(left/2), -2).Scale(2 / (left * left))
		path.Move = whole.Scale(1/left).AddScaled(path.Bend, -(1 + time))
	}
	w.redirect(l, path, time)
	l.carrier = leader.carrier
}

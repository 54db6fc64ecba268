package physics

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/cache"
	"github.com/heftsim/heft/physics/internal/collide"
)

// Continuous collision detection.
//
// Speculative contacts stop nearly everything. They can fail when a body is turned aside in
// the middle of a step, spins fast, or is squeezed. So the paths that the solver found are
// swept afterwards. A pair's time of impact is the moment at which it would overlap by more
// than contact.maxOverlap. Impacts are taken in order of time, and each changes the paths of its
// bodies from that moment on (see response.go), as in Box2D 2.
//
// Input: each awake body's path, end rotation and end velocity. Output: the same, changed so
// that there is a way from the start to the end on which no pair gets too deep. The path of a
// changed body is then the chord of that way.

// continuous is the scratch memory of the stage. Nothing in it outlives a step.
type continuous struct {
	legs  []leg    // by row; row 0 stands for all that is static or asleep
	used  []int32  // the rows whose legs are in use
	queue []impact // a binary heap, with the earliest first
}

// leg is how a body moves from its latest impact to the end of the step.
type leg struct {
	body *body // nil if the leg is not in use
	// The body follows path from start, the pose of its centre of mass at time 0. After an
	// impact that pose is extrapolated backwards, so that all paths share one clock.
	start   geom.Pose
	path    collide.Path
	turned  float64 // rad: at least the turn of all its legs together
	raised  float64 // J/kg: the potential energy that impacts with unyielding things gave it
	changes int32   // of its path in this step

	// Bodies that move as one for the rest of the step form a ring. group is the row of one of
	// them, or 0 if the body is alone and may still turn.
	group int32
	next  *leg
	drift geom.Vec3 // m a step: its own motion within the group, which closes its joints

	restraint restraint
	carrier   *body // the kinematic body that it moves with, if any
}

// impact is a contact's time of impact. It is stale once either path has changed.
type impact struct {
	time    float64 // from 0 to 1
	contact int32
	changes int32 // the sum of both legs' when it was found
	apart   bool  // the parts did not overlap when the sweep began
	inner   bool  // it is that of the ball inside B's part
}

// collideContinuously runs the stage.
func (w *World) collideContinuously() {
	w.findPairs()
	w.findFirstImpacts()
	stage := &w.continuous
	for len(stage.queue) > 0 {
		hit := w.popImpact()
		c := &w.contacts.all[hit.contact]
		if w.legOf(c.a).changes+w.legOf(c.b).changes == hit.changes {
			w.wakeLate(c.a)
			w.wakeLate(c.b)
			w.respond(c, w.legOf(c.a), w.legOf(c.b), hit)
			w.sweepChanged(hit.time)
		}
	}
	for _, row := range stage.used {
		if l := &stage.legs[row]; l.changes > 0 {
			w.finishLeg(l)
		}
		stage.legs[row].body = nil
	}
	stage.used = stage.used[:0]
}

// findFirstImpacts sweeps the contacts of fast bodies, and those that the solver left too deep.
func (w *World) findFirstImpacts() {
	set, anyFast := &w.contacts, false
	for i := range w.workers {
		k := &w.workers[i]
		for _, index := range k.sunk {
			if c := &set.all[index]; !c.a.fast && !c.b.fast && !c.surelyClear() {
				w.findImpact(index, 0)
			}
		}
		anyFast = anyFast || k.sawFast
		k.sunk = k.sunk[:0]
		k.sawFast = false
	}
	if !anyFast {
		return
	}
	for at, i := range set.active {
		if w.large && at%cache.Batch == 0 {
			cache.FetchRows(set.all, set.active, at)
		}
		if c := &set.all[i]; (c.a.fast || c.b.fast) && !c.surelyClear() {
			w.findImpact(i, 0)
		}
	}
}

// wakeLate wakes a body that is hit after the solver has run. It stands still until it is rerouted.
func (w *World) wakeLate(b *body) {
	if b.row != 0 || b.motion != Dynamic {
		return
	}
	first := len(w.awake)
	w.wake(b)
	for _, woken := range w.awake[first:] {
		if woken.proxied {
			woken.restProxy()
		}
		woken.endRotation = woken.pose.Rotation
		w.effects = append(w.effects, pressed)
	}
}

// clearance returns how far the bodies may move against each other before the parts can be too deep.
func (c *contact) clearance() float64 {
	allowed := float64(c.maxOverlap)
	if c.a.motion != Dynamic {
		allowed = min(allowed, c.middleDepth())
	}
	return c.clearUntil - c.a.travel - c.b.travel + allowed
}

// middleDepth is how deep the ball inside B's part may go into an A that cannot yield. A thin part
// may overlap a thick wall by more than its own thickness, but its middle must stay out of the wall.
func (c *contact) middleDepth() float64 { return geom.Mul(0.9, c.partB.thickness) }

// surelyClear reports whether the solver's paths cannot take the parts too deep, without looking at their shapes.
func (c *contact) surelyClear() bool {
	a := c.a
	b := c.b
	room := c.clearance()
	if a.stepTravel+b.stepTravel < room {
		return true
	}
	room -= b.path.Move.Dist(a.path.Move)
	if room > 0 && a.path.Bend != b.path.Bend {
		room -= b.path.Bend.Dist(a.path.Bend)
	}
	return room > 0 && a.sweptBy(a.path.Turn)+b.sweptBy(b.path.Turn) < room
}

// legOf returns a body's leg, which at first is the path that the solver gave it.
func (w *World) legOf(b *body) *leg {
	stage := &w.continuous
	if rows := w.bodies.count() + 1; len(stage.legs) < rows {
		// There is room for every body, since an impact can wake any, and legs point at each other.
		stage.legs = make([]leg, rows+rows/4)
		stage.legs[0].restraint = immovable
	}
	l := &stage.legs[b.row]
	if b.row == 0 {
		l.body = b
		return l
	}
	if l.body == nil {
		*l = leg{body: b, start: geom.Pose{Position: b.centre, Rotation: b.pose.Rotation}, path: b.path}
		if b.motion != Dynamic {
			l.restraint = immovable
			l.carrier = b
		} else if b.path.Turn.LenSq() > 1e-6 && b.pose.Rotation.Turned(b.path.Turn).Dot(b.endRotation) < 1-1e-12 {
			// A tumbling body has no steady axis. The sweep must end where the body does.
			l.path.Turn = b.pose.Rotation.TurnTo(b.endRotation)
		}
		l.turned = l.path.Turn.Len()
		stage.used = append(stage.used, b.row)
	}
	return l
}

// stuck reports whether nothing can change the path of a body, whose leg this is.
func (l *leg) stuck(b *body) bool {
	return l.restraint == immovable && (b.row > 0 || b.motion != Dynamic)
}

// poseAt returns the pose of the centre of mass at a time.
func (l *leg) poseAt(time float64) geom.Pose {
	return geom.Pose{Position: l.centreAt(time), Rotation: l.start.Rotation.Turned(l.path.Turn.Scale(time))}
}

func (l *leg) centreAt(time float64) geom.Vec3 { return l.start.Position.Add(l.path.Offset(time)) }

// setMover makes m a part that moves on the leg. It may use scratch to hold the shape.
func (l *leg) setMover(m *collide.Mover, p *part, shape, scratch *collide.Convex) {
	p.setMover(m, shape, &l.path)
	if l.changes > 0 {
		*scratch = *shape
		scratch.Place(l.body.poseAround(l.start.Position, l.start.Rotation).Mul(p.local))
		m.Shape = scratch
		m.Centre = l.start.Position
	}
}

// measureAt sets the worker's movers to a contact's parts, and its toi to those at a time. If
// inner is set, the ball inside B's part stands in for it.
func (k *worker) measureAt(c *contact, a, b *leg, time float64, inner bool) {
	a.setMover(&k.movers[0], c.partA, k.shapeA(c), &k.probe.A)
	b.setMover(&k.movers[1], c.partB, &c.partB.Convex, &k.probe.B)
	if inner {
		k.probe.B = k.movers[1].Shape.InnerBall()
		k.movers[1].Shape = &k.probe.B
		k.movers[1].Reach = k.probe.B.Position.Dist(k.movers[1].Centre)
	}
	k.MeasureAt(&k.movers[0], &k.movers[1], time, &k.toi)
}

// findImpact sweeps a contact from a time on, and queues its impact if it has one.
func (w *World) findImpact(i int32, from float64) {
	c, k := &w.contacts.all[i], &w.workers[0]
	if c.sensing || c.buried || c.passing || c.ended() {
		return
	}
	a, b := w.legOf(c.a), w.legOf(c.b)
	if a.stuck(c.a) && b.stuck(c.b) || a.group != 0 && a.group == b.group || a.carrier != nil && a.carrier == b.carrier {
		return
	}
	allowed := float64(c.maxOverlap)
	sweep := func(inner bool, limit float64) {
		gap := k.toi.Gap
		if k.Sweep(&k.movers[0], &k.movers[1], limit, min(gap-limit, allowed)/16, &k.toi) {
			w.pushImpact(impact{time: k.toi.Time, contact: i, changes: a.changes + b.changes, apart: gap > 0 && !inner, inner: inner})
		}
	}
	k.measureAt(c, a, b, from, false)
	gap := k.toi.Gap
	sweep(false, c.depthLimit(gap))
	switch {
	case c.partA.Kind == collide.Triangle && gap < -1.5*allowed:
		// A sharp tip can get far into a seam of a mesh. Held to that depth, the part could still turn
		// about the tip until its middle is on the other side.
		k.measureAt(c, a, b, from, true)
		sweep(true, c.depthLimit(k.toi.Gap))
	case c.a.motion != Dynamic && c.middleDepth() < allowed:
		// A part that a load has already pressed in beyond its middle must stay free to slide.
		k.measureAt(c, a, b, from, true)
		if room := k.toi.Gap + c.partB.thickness; room > 0 {
			sweep(true, min(-c.middleDepth(), k.toi.Gap-geom.Mul(room, 0.5)))
		}
	}
}

// depthLimit returns the least gap that parts may reach from the one that they have. Those that are
// already at the limit need a little room to move in. It shrinks as they near twice the limit, from
// where they could pass through each other.
func (c *contact) depthLimit(gap float64) float64 {
	allowed := float64(c.maxOverlap)
	room := max((allowed+allowed+gap)/4, allowed/256)
	return min(-allowed, gap-room)
}

// sweepChanged finds the new impacts of the bodies in the walk, whose paths changed at a time.
func (w *World) sweepChanged(time float64) {
	w.findPairs()
	for _, b := range w.walk.bodies {
		for i, c := range w.contactsOf(b) {
			sweptFromA := b == c.b && w.walk.has(c.a)
			if !sweptFromA && c.a.stepTravel+c.b.stepTravel >= c.clearance() {
				w.findImpact(i, time)
			}
		}
	}
}

// reroute has a body follow a new path from a time on, and adds it to the walk. Only the rates
// of the path count: the body goes on from where it is at that time.
func (w *World) reroute(l *leg, path collide.Path, time float64) {
	b, now := l.body, l.poseAt(time)
	l.start.Position = now.Position.Sub(path.Offset(time))
	l.start.Rotation = now.Rotation.Turned(path.Turn.Scale(-time))
	l.turned += geom.Mul(path.Turn.Len()-l.path.Turn.Len(), 1-time)
	l.path = path
	l.changes++
	l.carrier = nil
	b.reorient(l.poseAt(1).Rotation)
	w.walk.add(b)

	// The bounds and the travel must cover the whole leg, which need not lie on the chord.
	b.stepTravel = 0
	outgrown := false
	for _, at := range [2]float64{time, 1} {
		b.path = collide.Path{Move: l.centreAt(at).Sub(b.centre), Turn: geom.V(l.turned, 0, 0)}
		b.path.Bend = path.Bend.Scale(-0.25) // no arc is farther from its chord
		b.stepTravel = max(b.stepTravel, b.path.Move.Len()+b.path.Bend.Len()+geom.Mul(l.turned, b.reach))
		outgrown = b.boundPath() || outgrown
	}
	if outgrown {
		w.workers[0].outgrown = append(w.workers[0].outgrown, b)
	}
}

// reorient changes the rotation at which a body ends the step. Its spin stays the same about its
// own axes, so that its energy does.
func (b *body) reorient(rotation geom.Quat) {
	if b.anisotropic {
		b.spin = rotation.Rotate(b.endRotation.Unrotate(b.spin))
	}
	b.endRotation = rotation
}

// finishLeg gives a body whose path was changed the chord of its legs.
func (w *World) finishLeg(l *leg) {
	b := l.body
	b.path = collide.Path{Move: l.centreAt(1).Sub(b.centre), Turn: b.pose.Rotation.TurnTo(b.endRotation)}
	b.measureStepTravel()
	if l.raised > 0 {
		// The velocity was found for a lower place. Rising from there costs kinetic energy.
		spin := b.endRotation.Mul(b.principal).Unrotate(b.spin)
		kinetic := geom.Mul(0.5, b.velocity.LenSq()+spin.Dot(spin.Mul(b.moments))/b.mass)
		share := math.Sqrt(positive(kinetic-l.raised) / max(kinetic, l.raised))
		b.velocity = b.velocity.Scale(share)
		b.spin = b.spin.Scale(share)
	}
	// The solver's gaps no longer match where it is, and the forces on a fast body were those of a blow.
	for i, c := range w.contactsOf(b) {
		if c.points > 0 {
			c.expires = 0
			if b.fast {
				w.solver.Manifolds[i].ScaleForces(0)
			}
		}
	}
}

// earlier orders impacts by time, and those of one time by the age of their bodies.
func (w *World) earlier(s, t *impact) bool {
	if s.time != t.time {
		return s.time < t.time
	}
	if s.contact != t.contact {
		return w.contacts.compare(s.contact, t.contact) < 0
	}
	return s.inner && !t.inner
}

// pushImpact and popImpact stand in for container/heap, which allocates for each item.
func (w *World) pushImpact(hit impact) {
	w.continuous.queue = append(w.continuous.queue, hit)
	queue := w.continuous.queue
	for i := len(queue) - 1; i > 0 && w.earlier(&queue[i], &queue[(i-1)/2]); i = (i - 1) / 2 {
		queue[i], queue[(i-1)/2] = queue[(i-1)/2], queue[i]
	}
}

func (w *World) popImpact() impact {
	queue := w.continuous.queue
	first, last := queue[0], len(queue)-1
	queue[0] = queue[last]
	w.continuous.queue = queue[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && w.earlier(&queue[child+1], &queue[child]) {
			child++
		}
		if !w.earlier(&queue[child], &queue[i]) {
			break
		}
		queue[i], queue[child] = queue[child], queue[i]
	}
	return first
}

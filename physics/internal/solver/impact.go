package solver

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/newton"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// An impact is solved to convergence at its own moment, together with the joints and the
// closed contacts that hold its bodies, so that a ball comes off a crate on the floor as it
// does off the floor. Its impulse is never part of a warm start.
//
// A bounce stops the contacts that are closing, and then gives that change of velocity again,
// times the restitution. Other contacts that can bounce take no part: they are closing
// afterwards, and get impacts of their own. So a blow passes along Newton's cradle, a
// symmetric break stays symmetric, and no energy is gained (Smith et al. 2012).

// Impact is a point of a contact that was hit.
type Impact struct {
	Manifold int32
	Point    int
	Time     float64 // s into the step
	Speed    float64 // m/s
}

const (
	// impactRigidity and bounceRigidity are the stiffnesses of rigid rows; see setRigidity. A
	// bounce must not lose energy, and has no friction to make a great stiffness slow.
	impactRigidity = 1e4
	bounceRigidity = 1e7

	// A point takes part in an impact if its gap is under closedGap, in m, or will close
	// within impactDuration, in s, which is about how long hard bodies take to collide.
	closedGap      = 2e-5
	impactDuration = 5e-5
)

// collision is one impact while it is being solved.
type collision struct {
	*Solver
	*system
	hit         int32   // the link
	time        float64 // s into the substep
	restitution float64
}

// solveImpact solves the impact on a link at a time in the substep.
func (s *Solver) solveImpact(at int32, time float64) {
	l := &s.batch.links[at]
	c := collision{s, &s.system, at, time, s.restitutionOf(at)}
	s.listLinks()
	s.beginSystem()
	s.include(l.a, MaxDirectBodies)
	s.include(l.b, MaxDirectBodies)
	s.gatherSystem(tuning.MaxImpactBodies, c.takesPart)
	s.impactFinder.normals = append(s.impactFinder.normals[:0], make([][4]float64, len(c.includedLinks))...)

	if c.restitution == 0 {
		c.solve(impactRigidity, 1, c.addInelastic)
		return
	}
	c.solve(bounceRigidity, 1+c.restitution, c.addCompression)
	c.solve(impactRigidity, 1, c.addAfterBounce)
	s.islandOf(l.b).bounceEnds = s.impactFinder.elapsed + time + impactDuration
}

// closedPoints lists those of a contact's points that take part in the impact.
func (c collision) closedPoints(at int32, points []uint8) []uint8 {
	l := &c.batch.links[at]
	restitution := c.restitutionOf(at)
	if restitution != 0 && restitution != c.restitution {
		return points
	}
	var paths [4]gapPath
	for i, path := range c.gapPaths(l, &paths) {
		gap, speed := path.at(c.time)
		closed := gap < closedGap-geom.Mul(min(speed, 0), impactDuration)
		if closed && (restitution == 0 || speed < -c.leastImpact(at, c.time)/2) {
			points = append(points, uint8(i))
		}
	}
	return points
}

func (c collision) takesPart(at int32) bool {
	if len(c.includedLinks) >= tuning.MaxImpactConstraints && at != c.hit {
		return false
	}
	if k := c.batch.links[at].kind; k.isJoint() {
		return k != driveJoints
	}
	var points [4]uint8
	return len(c.closedPoints(at, points[:0])) > 0
}

// impactRow says what a row of an impact stands for.
type impactRow struct {
	member    int       // of the system's links
	point     int       // of a contact; −1 for any other row
	direction direction // of a joint's row
}

// solve has add state each contact, solves the system, and applies the result times a factor.
func (c collision) solve(rigidity, factor float64, add func(member int)) {
	finder := &c.impactFinder
	c.RemoveConstraints()
	finder.rows = finder.rows[:0]
	c.setRigidity(rigidity)
	for member, at := range c.includedLinks {
		l := &c.batch.links[at]
		c.frame.velocityA, c.frame.velocityB = c.velocityAt(l.a, c.time), c.velocityAt(l.b, c.time)
		f := c.frameOf(l)
		if l.kind.isJoint() {
			c.addJoint(f, l, member)
		} else {
			add(member)
		}
	}
	c.Problem.Solve(tuning.MostIterations) // if it has not converged, the substep takes up what is left
	c.spend(c.includedBodies[0], (1+c.Iterations)*len(c.includedLinks))
	for i, row := range c.includedBodies {
		linear, angular := c.Change(i)
		c.strike(row, motion{linear.Scale(factor), angular.Scale(factor)})
	}
	for i, r := range finder.rows {
		c.tally(r, geom.Mul(c.Rows[i].Impulse, factor))
	}
}

// tally counts an impulse among those that its constraint has given in the step.
func (c collision) tally(r impactRow, impulse float64) {
	l := &c.batch.links[c.includedLinks[r.member]]
	switch {
	case l.kind.isJoint():
		sum := c.jointBlockOf(l).Impulse[:]
		if r.direction.angular {
			sum = sum[3:]
		}
		setVec((*[3]lane)(sum), l.place, vecAt(sum, l.place).AddScaled(r.direction.axis, impulse))
	case r.point >= 0:
		c.contactBlockOf(l).Impulse[l.place&7] += float32(impulse)
		c.impactFinder.normals[r.member][r.point] += impulse
	}
}

// strike changes a body's velocity at the moment of the impact. The substep will move it
// at the new velocity from its start, so the way that it did not go is taken off in advance.
// That cannot be done to the rotation of a rotor, or to a body with joints: those get their
// new velocity a little early.
func (c collision) strike(row int32, change motion) {
	b := &c.Bodies[row]
	b.Velocity.add(change.linear, change.angular)
	b.Start.add(change.linear, change.angular)
	linear, angular := c.timedParts(row)
	b.Moved.add(change.linear.Scale(-c.time*linear), change.angular.Scale(-c.time*angular))
}

// addNormals adds the closed points of a contact, and returns them. With keepsPace, a
// point that cannot bounce is only kept from closing any faster than it does.
func (c collision) addNormals(member int, points []uint8, keepsPace bool) []uint8 {
	at := c.includedLinks[member]
	m := &c.Manifolds[c.batch.links[at].index]
	points = c.closedPoints(at, points)
	for _, point := range points {
		r, speed := c.addPoint(m, int(point))
		if keepsPace && c.restitutionOf(at) == 0 {
			speed = max(speed, 0)
		}
		r.Base = geom.Mul(-r.Stiffness, speed)
		c.impactFinder.rows = append(c.impactFinder.rows, impactRow{member: member, point: int(point)})
	}
	return points
}

// addCompression states a contact for the first half of a bounce. Friction would be
// reversed with the rest of it, so that comes afterwards.
func (c collision) addCompression(member int) {
	var points [4]uint8
	c.addNormals(member, points[:0], true)
}

// addInelastic states a contact that ends an impact closed, with its friction.
func (c collision) addInelastic(member int) {
	var space [4]uint8
	firstNormal := len(c.Rows)
	points := c.addNormals(member, space[:0], false)
	c.addImpactFriction(member, normalRows{firstNormal, points})
}

// addAfterBounce states a contact for the friction of a bounce, which the normal impulses
// of the bounce limit. It can only take energy away.
func (c collision) addAfterBounce(member int) {
	if c.restitutionOf(c.includedLinks[member]) == 0 {
		c.addInelastic(member)
	} else {
		c.addImpactFriction(member, normalRows{})
	}
}

// addImpactFriction adds friction whose limit follows the rows of these points, on top of
// what the impact's earlier normal impulses allow.
func (c collision) addImpactFriction(member int, normals normalRows) {
	l := &c.batch.links[c.includedLinks[member]]
	for impulse := rollImpulse; impulse < contactImpulses; impulse++ {
		r, speed := c.addFriction(l, impulse, normals)
		if r == nil {
			continue
		}
		r.Base = geom.Mul(-r.Stiffness, speed)
		for point, normal := range &c.impactFinder.normals[member] {
			r.Limit += geom.Mul(normal, float64(c.frictionAt(l, impulse, point)))
		}
		c.impactFinder.rows = append(c.impactFinder.rows, impactRow{member: member, point: -1})
	}
}

// addJoint adds a joint's locked rows, and the limits that it is at. They pass the impact on,
// and leave the joint's own errors to the substep.
func (c collision) addJoint(f *frame, l *link, member int) {
	b, lane := c.jointBlockOf(l), l.place&7
	add := func(direction direction, bound newton.Bound) {
		r, speed := c.addRow(direction, bound)
		if bound == newton.Pushing {
			r.Base = geom.Mul(-r.Stiffness, math.Max(speed, 0))
		}
		c.impactFinder.rows = append(c.impactFinder.rows, impactRow{member, -1, direction})
	}
	rows, _ := l.kind.usage()
	for i := range rows {
		if b.Locked[i][lane] != 0 {
			add(f.jointRow(i), newton.Unbounded)
		}
	}
	for _, limit := range b.limits(f, l) {
		if limit.gap < closedGap {
			add(limit.direction, newton.Pushing)
		}
	}
}

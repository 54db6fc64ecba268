package solver

import (
	"container/heap"
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// impactFinder finds the impacts of a substep in order of time.
type impactFinder struct {
	bounceSpeed float64
	elapsed     float64 // s of the step before this substep
	candidates  []int32 // the batch's links whose impacts are solved
	counts      []uint8 // by link: its impacts in this BounceWindow
	queue       impactQueue

	// These are of the impact that is being solved.
	rows    []impactRow
	normals [][4]float64 // the normal impulses so far, by link of the system and point
}

// pending is an impact that is expected. Another may prevent it.
type pending struct {
	time float64
	link int32
}

// impactQueue is a heap with the earliest first.
type impactQueue []pending

func (q *impactQueue) Len() int      { return len(*q) }
func (q *impactQueue) Swap(i, j int) { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }

func (q *impactQueue) Less(i, j int) bool {
	a, b := (*q)[i], (*q)[j]
	return a.time < b.time || a.time == b.time && a.link < b.link
}

// Push and Pop are for package heap. The solver calls add and takeFirst, which put no value
// in an interface and so allocate nothing.
func (q *impactQueue) Push(p any) { *q = append(*q, p.(pending)) }

func (q *impactQueue) Pop() any {
	*q = (*q)[:len(*q)-1]
	return nil
}

func (q *impactQueue) add(p pending) {
	*q = append(*q, p)
	heap.Fix(q, len(*q)-1)
}

func (q *impactQueue) takeFirst() pending {
	first := (*q)[0]
	heap.Pop(q)
	return first
}

func (s *Solver) findImpactCandidates() {
	f := &s.impactFinder
	f.candidates = f.candidates[:0]
	if !s.anyImpacts {
		return
	}
	for i := range s.batch.links {
		if s.batch.links[i].impacts {
			f.candidates = append(f.candidates, int32(i))
		}
	}
	f.counts = append(f.counts[:0], make([]uint8, len(s.batch.links))...)
}

// solveImpacts solves those of a substep, after its first kick.
func (s *Solver) solveImpacts(substep int) {
	f := &s.impactFinder
	f.elapsed = geom.Mul(float64(substep), s.timing.substep)
	forgets := substep%max(int(tuning.BounceWindow/s.timing.substep+0.5), 1) == 0
	for _, at := range f.candidates {
		if forgets {
			f.counts[at] = 0
		}
		s.expectImpact(at, 0)
	}
	for len(f.queue) > 0 {
		next := f.queue.takeFirst()
		impact, ok := s.nextImpact(next.link, next.time)
		switch {
		case !ok:
		case impact.Time > next.time+impactDuration/100:
			f.queue.add(pending{impact.Time, next.link})
		default:
			s.solveImpact(next.link, impact.Time)
			f.counts[next.link]++
			s.followImpact(impact.Time)
			impact.Time += f.elapsed
			s.Impacts = append(s.Impacts, impact)
		}
	}
	s.endSystem()
}

func (s *Solver) expectImpact(at int32, from float64) {
	if impact, ok := s.nextImpact(at, from); ok {
		s.impactFinder.queue.add(pending{impact.Time, at})
	}
}

// followImpact brings the contacts of the bodies that an impact has struck up to date.
func (s *Solver) followImpact(time float64) {
	visits := 0
	for next, row := range s.system.includedBodies {
		for at, l := range s.linksOf(row) {
			visits++
			if index := int(s.members[l.other(row)].systemIndex); l.kind.isJoint() || index != 0 && index <= next {
				continue
			}
			// The position pass must see the gaps as if the bodies had had their new
			// velocities all through the substep. An overlap that this makes up is not one to push out.
			var paths [4]gapPath
			b := s.contactBlockOf(l)
			for i, path := range s.gapPaths(l, &paths) {
				gap := &b.Gap[i][l.place&7]
				*gap = max(float32(path.gap), min(*gap, 0))
			}
			if l.impacts {
				s.expectImpact(at, time)
			}
		}
	}
	s.spend(s.system.includedBodies[0], visits/16)
}

// spend takes work off what a body's island may spend on impacts. Once that is gone, the
// substeps absorb the rest of them, without restitution.
func (s *Solver) spend(row int32, work int) {
	s.islandOf(row).impactWork -= int32(work)
}

// restitutionOf returns that of a contact. One that has bounced too often in a moment is
// caught between bodies, and bounces no more.
func (s *Solver) restitutionOf(at int32) float64 {
	l := &s.batch.links[at]
	if !l.impacts || s.impactFinder.counts[at] >= tuning.MaxBounces {
		return 0
	}
	return float64(s.Manifolds[l.index].Restitution)
}

// leastImpact returns the least closing speed at which a contact has an impact, at a time in the substep.
// A bounce that spreads through touching bodies divides into slow ones, which must not swallow it.
func (s *Solver) leastImpact(at int32, time float64) float64 {
	f := &s.impactFinder
	switch {
	case s.restitutionOf(at) == 0:
		return tuning.LeastImpact
	case f.elapsed+time < s.islandOf(s.batch.links[at].b).bounceEnds:
		return geom.Mul(tuning.PassedOnShare, f.bounceSpeed)
	default:
		return f.bounceSpeed
	}
}

// nextImpact returns a contact's first impact from a time in the substep on, with its time in the substep.
func (s *Solver) nextImpact(at int32, from float64) (first Impact, ok bool) {
	l := &s.batch.links[at]
	if s.impactFinder.counts[at] > tuning.MaxBounces || s.islandOf(l.b).impactWork <= 0 {
		return first, false
	}
	// One that is only just too late counts, since rounding may let the position pass stop the bodies.
	first = Impact{Manifold: l.index, Time: s.timing.substep * (1 + tuning.LateHit)}
	var paths [4]gapPath
	for i, path := range s.gapPaths(l, &paths) {
		if time, speed := path.closing(from); time < first.Time && speed >= s.leastImpact(at, time) {
			first.Point = i
			first.Time = time
			first.Speed = speed
			ok = true
		}
	}
	return first, ok
}

// gapPath is the gap at a point through a substep: gap + speed·t + acceleration·t²/2.
type gapPath struct{ gap, speed, acceleration float64 }

func (p gapPath) at(t float64) (gap, speed float64) {
	speed = p.speed + geom.Mul(p.acceleration, t)
	return p.gap + geom.Mul(p.speed+speed, t/2), speed
}

// closing returns when the gap next closes, and how fast. If it does not, the speed is 0 or less.
func (p gapPath) closing(from float64) (time, speed float64) {
	gap, speed := p.at(from)
	if gap <= 0 {
		return from, -speed
	}
	square := geom.Mul(speed, speed) - geom.Mul(2*p.acceleration, gap)
	final := math.Sqrt(max(square, 0))
	if final <= speed || square <= 0 {
		return from, 0
	}
	return from + 2*gap/(final-speed), final
}

// gapPaths fills in those of a contact's points, and returns them.
func (s *Solver) gapPaths(l *link, paths *[4]gapPath) []gapPath {
	m := &s.Manifolds[l.index]
	normal, tangent := m.Normal.Wide(), m.Tangent.Wide()
	across := normal.Cross(tangent)
	torqueA, torqueB := m.ArmA.Wide().Cross(normal), m.ArmB.Wide().Cross(normal)
	// relative returns the opening at the centre, and the roll about each tangent.
	relative := func(a, b motion) geom.Vec3 {
		turn := b.angular.Sub(a.angular)
		opening := b.linear.Sub(a.linear).Dot(normal) + b.angular.Dot(torqueB) - a.angular.Dot(torqueA)
		return geom.V(opening, turn.Dot(tangent), turn.Dot(across))
	}
	a, b := &s.Bodies[l.a], &s.Bodies[l.b]
	moved := relative(a.Moved.wide(), b.Moved.wide())
	speed := relative(a.Start.wide(), b.Start.wide())
	acceleration := relative(s.accelerationOf(l.a), s.accelerationOf(l.b))
	list := paths[:m.points()]
	for i := range list {
		levers := geom.V(1, float64(m.Lever1[i]), float64(m.Lever2[i]))
		list[i] = gapPath{float64(m.Gap[i]) + moved.Dot(levers), speed.Dot(levers), acceleration.Dot(levers)}
	}
	return list
}

// timedParts returns 1 for the linear and for the angular motion of a body if an impact can
// change it at its own moment, and else 0.
func (s *Solver) timedParts(row int32) (linear, angular float64) {
	switch m := &s.members[row]; {
	case m.jointCount > 0:
		return 0, 0
	case m.rotor != 0:
		return 1, 0
	default:
		return 1, 1
	}
}

// accelerationOf returns that of the substep's kicks. Motion that an impact changes at the
// start of the substep has none before the impact.
func (s *Solver) accelerationOf(row int32) motion {
	b := &s.Bodies[row]
	kick := b.Velocity.wide().addScaled(b.Start.wide(), -1)
	linear, angular := s.timedParts(row)
	return motion{kick.linear.Scale(2 * linear / s.timing.substep), kick.angular.Scale(2 * angular / s.timing.substep)}
}

func (s *Solver) velocityAt(row int32, time float64) motion {
	return s.Bodies[row].Start.wide().addScaled(s.accelerationOf(row), time)
}

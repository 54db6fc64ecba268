package manipulation

import (
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// A direct hold passes through things, so its body may be let go partly inside one. Its exit is the
// shortest shift, without a turn, that takes its whole piece clear, and its centre through no wall.

// exitTolerance, in m, is the overlap that an exit may leave.
const exitTolerance = 1e-4

// halfSpace is the shifts whose part along a normal is at least some distance. Those clear one overlap.
type halfSpace struct {
	body     physics.BodyID
	normal   geom.Vec3
	distance float64
	push     float64 // how much of the shortest shift is along this normal
}

// exitFinder is scratch memory for finding an exit.
type exitFinder struct {
	system *System
	hold   *hold
	pose   geom.Pose // at which the body is let go

	member    physics.BodyID   // the body that the filter is for
	obstacles []physics.BodyID // the bodies that it is let go inside
	exempt    []physics.BodyID // the bodies that the filter does not see
	filter    physics.Filter   // made once, so that asking allocates nothing
	spaces    []halfSpace
}

func (f *exitFinder) init(m *System) {
	f.system = m
	f.filter.Accept = func(other physics.BodyID) bool {
		return m.World.Collides(f.member, other) && m.PieceRoot(other) != f.hold.body && !slices.Contains(f.exempt, other)
	}
}

// moveOut changes a launch so that it starts clear of whatever the body is inside, and has no velocity into
// that. The body's cargo is shifted with it. It reports false, and changes nothing, if there is no way out.
func (m *System) moveOut(h *hold, l *launch, into float64) bool {
	f := &m.exits
	f.hold = h
	f.pose = l.pose
	f.findObstacles()
	if len(f.obstacles) == 0 {
		return true
	}
	m.findCargoBesides(h.body, f.obstacles, into)
	f.exempt = append(f.exempt, m.cargo.moved[m.cargo.first:]...)
	shift, found := f.find()
	if !found {
		return false
	}
	m.shiftCargo(geom.At(shift))
	l.pose.Position = l.pose.Position.Add(shift)
	l.Velocity = f.slide(l.Velocity, h.centreAt(l.pose))
	return true
}

// overlap returns the deepest overlap that the piece has after a shift.
func (f *exitFinder) overlap(shift geom.Vec3) physics.Penetration {
	pose := geom.Pose{Position: f.pose.Position.Add(shift), Rotation: f.pose.Rotation}
	return f.system.deepestOverlap(f.hold.body, pose, &f.filter, &f.member)
}

// findObstacles lists what the piece is deeper in than wallSlop. It exempts the bodies that the piece has
// only just reached and that can move, such as a ball that it bats. Physics has yet to move those.
func (f *exitFinder) findObstacles() {
	f.obstacles = f.obstacles[:0]
	f.exempt = f.exempt[:0]
	for deepest := f.overlap(geom.Vec3{}); deepest.Depth > wallSlop; deepest = f.overlap(geom.Vec3{}) {
		f.exempt = append(f.exempt, deepest.Body) // The next query then finds another.
		if f.isObstacle(deepest.Body) {
			f.obstacles = append(f.obstacles, deepest.Body)
		}
	}
	f.exempt = slices.DeleteFunc(f.exempt, func(body physics.BodyID) bool { return slices.Contains(f.obstacles, body) })
}

// isObstacle reports whether a body is fixed, or the piece was inside it when the step began.
func (f *exitFinder) isObstacle(body physics.BodyID) bool {
	world := f.system.World
	if state, _ := world.Body(body); state.Motion != physics.Dynamic && state.Asleep {
		return true
	}
	for member := range f.system.Piece(f.hold.body) {
		if gap, err := world.Gap(member, body, wallSlop); err == nil && gap < -wallSlop {
			return true
		}
	}
	return false
}

// crossesWall reports whether a shift takes the piece's centre through a wall.
func (f *exitFinder) crossesWall(shift geom.Vec3) bool {
	centre := f.hold.centreAt(f.pose)
	return f.system.walls.separates(f.hold.body, centre, centre.Add(shift))
}

// find returns the exit, and leaves its half-spaces. One overlap of convex things has its shortest way out
// along its normal. Otherwise a way that project has not thought of may be shorter.
func (f *exitFinder) find() (shift geom.Vec3, found bool) {
	const farthest = 2 // m
	shift, found = f.project()
	if found && len(f.spaces) <= 1 {
		return shift, true
	}
	best := halfSpace{body: f.spaces[0].body, distance: farthest}
	if found {
		best.normal = shift.Unit()
		best.distance = shift.Len() - exitTolerance
	}
	if !f.search(&best) {
		return shift, found
	}
	f.spaces = append(f.spaces[:0], best)
	return best.normal.Scale(best.distance), true
}

// project looks for the exit by cutting planes. It adds the half-space of the deepest overlap, takes the shortest
// shift that is in all of them, and looks again. That fails if they contradict each other, as they do for a body
// that is low in a crate, whose nearest face lies on the floor.
func (f *exitFinder) project() (shift geom.Vec3, found bool) {
	const mostSpaces = 16
	f.spaces = f.spaces[:0]
	for range mostSpaces {
		deepest := f.overlap(shift)
		if deepest.Depth <= exitTolerance {
			return shift, !f.crossesWall(shift)
		}
		f.spaces = append(f.spaces, halfSpace{body: deepest.Body, normal: deepest.Normal, distance: shift.Dot(deepest.Normal) + deepest.Depth})
		var solved bool
		if shift, solved = shortestIn(f.spaces); !solved {
			break
		}
	}
	return shift, false
}

// shortestIn returns the shortest vector that is in all of some half-spaces, by Hildreth's method (1957).
func shortestIn(spaces []halfSpace) (shortest geom.Vec3, found bool) {
	const iterations, tolerance = 200, exitTolerance / 100
	for i := range spaces {
		spaces[i].push = 0
	}
	for range iterations {
		greatest := 0.0
		for i := range spaces {
			s := &spaces[i]
			change := max(s.distance-shortest.Dot(s.normal), -s.push)
			s.push += change
			shortest = shortest.AddScaled(s.normal, change)
			greatest = max(greatest, math.Abs(change))
		}
		if greatest < tolerance {
			return shortest, true
		}
	}
	return shortest, false
}

// search looks for a straight way out that is shorter than the best so far, and reports whether it found one.
// It tries the normals that project has met, their opposites, and 26 directions all round. It then turns the
// best by ever smaller angles.
func (f *exitFinder) search(best *halfSpace) (found bool) {
	try := func(direction geom.Vec3) {
		if distance, clears := f.march(direction.Unit(), best.distance); clears {
			best.normal = direction.Unit()
			best.distance = distance
			found = true
		}
	}
	for _, s := range f.spaces {
		try(s.normal)
		try(s.normal.Neg())
	}
	for i := range 27 {
		if direction := geom.V(float64(i%3-1), float64(i/3%3-1), float64(i/9-1)); direction != (geom.Vec3{}) {
			try(direction)
		}
	}
	for turn := 0.4; best.normal != (geom.Vec3{}) && turn > 0.04; turn /= 2 {
		side := best.normal.Perpendicular().Unit()
		across := best.normal.Cross(side)
		for _, way := range [...]geom.Vec3{side, side.Neg(), across, across.Neg()} {
			try(best.normal.AddScaled(way, turn))
		}
	}
	return found
}

// march returns how far the piece must go in a direction to be clear, if that is under a limit. No shift
// that is shorter than an overlap's depth can clear it, so each step is that long.
func (f *exitFinder) march(direction geom.Vec3, limit float64) (distance float64, clears bool) {
	const leastStep = 0.002 // m
	for distance < limit && !f.crossesWall(direction.Scale(distance)) {
		depth := f.overlap(direction.Scale(distance)).Depth
		if depth <= exitTolerance {
			return distance, true
		}
		distance += max(depth, leastStep)
	}
	return distance, false
}

// slide returns the velocity nearest to a given one that goes into none of the surfaces that the exit has left.
func (f *exitFinder) slide(velocity, at geom.Vec3) geom.Vec3 {
	for i := range f.spaces {
		s := &f.spaces[i]
		surface, _ := f.system.World.Body(s.body) // The piece has just overlapped it.
		s.distance = surface.VelocityAt(at).Sub(velocity).Dot(s.normal)
	}
	if change, found := shortestIn(f.spaces); found {
		return velocity.Add(change)
	}
	return velocity
}

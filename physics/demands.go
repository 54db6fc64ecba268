package physics

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// demands are what an island's structure asks of the solver. Gauss-Seidel iterations make a
// constraint a spring whose stiffness is its lighter body's mass times the square of the
// substep rate. So they are too soft under a tall stack, or between heavy bodies.
type demands struct {
	// stackRate is the substeps a second at which its stacks neither sink visibly nor buckle.
	stackRate float32
	// massRatio is the most that any constraint must hold, over the effective mass that it has.
	massRatio float32
}

func (d demands) max(other demands) demands {
	return demands{max(d.stackRate, other.stackRate), max(d.massRatio, other.massRatio)}
}

// islandSearch is scratch memory for examining an island.
type islandSearch struct {
	members []*body
	nodes   []node
	edges   []support
	order   []int32 // of the nodes that the search has reached, by depth
}

// node is a body in the search, which goes outwards from what holds the island up.
type node struct {
	edges     [2]int32 // from and to, in the list: the bodies that it may support
	depth     int32    // from 1; 0 until it is reached
	counted   bool     // among the crowd on its supporter
	supporter int32    // 1 + the one node that supports it; −1 for several, 0 for none

	load     float64 // kg: the heaviest column that starts with this body
	heaviest float64 // kg: the heaviest body in any such column
	height   float64 // m of stack beneath it
	// sag is how far it sinks, in units of the sinking of a contact under one body. run is the
	// part of that since the stack last had more than one support, and lean sums that up over
	// the run, per metre of the bodies' size.
	sag, run, lean float64
}

// support is a contact on which a body may rest, or a joint from which it may hang.
type support struct {
	to   int32
	rise float32 // m between the centres, along the normal; 0 for a joint
	mass float64 // kg: the effective mass
}

// findDemands works on the walk's bodies from an index on, which are one island. Its result
// does not depend on their order, or on that of their contacts.
func (w *World) findDemands(start int) (d demands) {
	bodies, s := w.walk.bodies[start:], &w.islands.search
	for _, b := range bodies {
		for _, l := range b.joints {
			l.findLeverage()
		}
	}
	if len(bodies) == 1 && len(bodies[0].joints) < 2 {
		return d
	}
	s.nodes, s.edges, s.order = s.nodes[:0], s.edges[:0], s.order[:0]
	ratio, heaviest := 0.0, 0
	for i, b := range bodies {
		ratio = max(ratio, w.addNode(b, start))
		if most := bodies[heaviest]; b.mass > most.mass || b.mass == most.mass && b.serial < most.serial {
			heaviest = i
		}
	}
	grounded := len(s.order) > 0
	if !grounded {
		s.reach(int32(heaviest), 1)
	}
	s.findDepths()
	ratio = max(ratio, s.findLoads(bodies))
	d.massRatio = float32(min(ratio, maxSetting))
	if grounded {
		d.stackRate = float32(s.stackRate(bodies, w.settings.Gravity.Len()))
	}
	return d
}

// squeeze follows the two heaviest things that act on a body, since it can be squeezed only between two.
type squeeze struct {
	heaviest     *body
	most, second float64 // kg
	fixed        bool    // one of them cannot be moved at all
}

func (s *squeeze) meet(other *body) {
	switch {
	case other == nil || other.motion != Dynamic:
		s.fixed = true
	case other == s.heaviest:
	case other.mass > s.most:
		s.heaviest, s.most, s.second = other, other.mass, s.most
	default:
		s.second = max(s.second, other.mass)
	}
}

// load returns the mass of the lighter of the two.
func (s *squeeze) load() float64 {
	if s.fixed {
		return s.most
	}
	return s.second
}

// addNode lists what a body may support. It returns the ratio of the load that can squeeze it to its own mass.
func (w *World) addNode(b *body, start int) (ratio float64) {
	s := &w.islands.search
	self := int32(len(s.nodes))
	s.nodes = append(s.nodes, node{load: b.mass, edges: [2]int32{int32(len(s.edges))}})
	var byAll, byJoints squeeze
	anchorMass := b.mass
	indexOf := func(other *body) int32 { return int32(w.walk.indexOf(other) - start) }

	up := w.settings.Gravity.Neg().Unit()
	for i, c := range w.contactsOf(b) {
		if !c.linked {
			continue
		}
		other, m := c.other(b), &w.solver.Manifolds[i]
		byAll.meet(other)
		normal := m.Normal.Wide()
		upwards := normal.Dot(up) // from A to B
		if c.b == b {
			upwards = -upwards
		}
		switch {
		case other.motion != Dynamic && upwards < -0.5:
			s.reach(self, 1)
		case other.motion == Dynamic && upwards > 0.5:
			rise := math.Abs(m.ArmA.Wide().Sub(m.ArmB.Wide()).Dot(normal))
			s.edges = append(s.edges, support{indexOf(other), float32(rise), min(b.mass, other.mass)})
		}
	}
	for _, l := range b.joints {
		other := l.other(b)
		byAll.meet(other)
		byJoints.meet(other)
		anchorMass = min(anchorMass, l.anchorMass[l.side(b)])
		if other == nil || other.motion != Dynamic {
			s.reach(self, 1)
		} else {
			s.edges = append(s.edges, support{to: indexOf(other), mass: l.leastMass()})
		}
	}
	s.nodes[self].edges[1] = int32(len(s.edges))
	return max(byAll.load()/b.mass, byJoints.load()/anchorMass)
}

func (s *islandSearch) reach(i, depth int32) {
	if s.nodes[i].depth == 0 {
		s.nodes[i].depth = depth
		s.order = append(s.order, i)
	}
}

// findDepths is a breadth-first search. A body supports those of its edges that lead one deeper.
func (s *islandSearch) findDepths() {
	for next := 0; next < len(s.order); next++ { //nolint:intrange // the list grows
		i := s.order[next]
		n := &s.nodes[i]
		for _, e := range s.edges[n.edges[0]:n.edges[1]] {
			s.reach(e.to, n.depth+1)
			switch above := &s.nodes[e.to]; {
			case above.depth != n.depth+1:
			case above.supporter == 0:
				above.supporter = i + 1
			case above.supporter != i+1:
				above.supporter = -1
			}
		}
	}
}

// findLoads returns the greatest ratio of a load to the effective mass that holds it. A
// stack of equal bodies is left to stackRate, so only the heaviest body in a column of
// contacts counts.
func (s *islandSearch) findLoads(bodies []*body) (ratio float64) {
	const shares = 256
	for next := len(s.order) - 1; next >= 0; next-- {
		i := s.order[next]
		n := &s.nodes[i]
		n.heaviest = bodies[i].mass
		supported := 0
		crowd := 0 // what it alone supports, in whole shares of its mass so that the order cannot matter
		for _, e := range s.edges[n.edges[0]:n.edges[1]] {
			above := &s.nodes[e.to]
			if above.depth != n.depth+1 {
				continue
			}
			n.load = max(n.load, bodies[i].mass+above.load)
			n.heaviest = max(n.heaviest, above.heaviest)
			if e.rise == 0 {
				ratio = max(ratio, above.load/e.mass/tuning.JointLoadAllowance)
			} else {
				ratio = max(ratio, above.heaviest/e.mass)
			}
			if above.supporter > 0 && !above.counted {
				above.counted = true
				crowd += int(min(above.heaviest/bodies[i].mass, 1e6) * shares)
				supported++
			}
		}
		if supported > 3 {
			ratio = max(ratio, tuning.CrowdFactor*float64(crowd)/shares)
		}
	}
	return ratio
}

// stackRate returns the substeps a second that keep every stack within a share of its height,
// and a tower from buckling under its own weight (Greenhill's problem). A contact of
// frequency ω under one body sinks by g/ω².
func (s *islandSearch) stackRate(bodies []*body, gravity float64) float64 {
	var square float64 // ω²/g
	for _, i := range s.order {
		n := &s.nodes[i]
		if n.height > 0 {
			square = max(square, n.sag/(tuning.StackSink*n.height), tuning.BucklingMargin*n.lean)
		}
		for _, e := range s.edges[n.edges[0]:n.edges[1]] {
			above := &s.nodes[e.to]
			if above.depth != n.depth+1 || e.rise == 0 {
				continue
			}
			sag := above.load / e.mass
			above.sag = max(above.sag, n.sag+sag)
			above.height = max(above.height, max(n.height, bodies[i].thickness+bodies[i].thickness)+float64(e.rise))
			if above.supporter > 0 {
				above.run = n.run + sag
				above.lean = n.lean + above.run/bodies[e.to].radius
			}
		}
	}
	return math.Sqrt(geom.Mul(square, gravity)) / (2 * math.Pi * tuning.ContactHertzShare)
}

// findLeverage works out how much a force at a joint's anchors turns its dynamic bodies.
func (l *link) findLeverage() {
	l.centres()
	l.leverage, l.anchorMass = 0, [2]float64{math.Inf(1), math.Inf(1)}
	for side, b := range [2]*body{l.a, l.b} {
		if b == nil || b.motion != Dynamic {
			continue
		}
		arm := b.principal.Unrotate([2]geom.Vec3{l.FrameA.Position, l.FrameB.Position}[side])
		response := 0.0
		for axis := range 3 {
			square := max(arm.LenSq()-geom.Mul(arm.At(axis), arm.At(axis)), 0) // of its distance from the axis
			response = max(response, square/b.moments.At(axis))
			l.leverage = max(l.leverage, math.Sqrt(square)/b.moments.At(axis))
		}
		l.anchorMass[side] = 1 / (1/b.mass + response)
	}
}

func (l *link) leastMass() float64 { return min(l.anchorMass[0], l.anchorMass[1]) }

package physics

import (
	"cmp"
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// demands are what an island's structure asks of the solver. Gauss-Seidel iterations make a
// constraint a spring whose stiffness is its lighter body's mass times the square of the
// substep rate. So they are too soft under a tall stack, or between heavy bodies.
type demands struct {
	// stackRate is the substeps a second at which its stacks neither sink visibly nor buckle.
	stackRate float32
	// chainSag is the most that a line of soft joints gives, in units of what one gives under its
	// own body. For the short lines of a ragdoll it is that in each ChainSagLength.
	chainSag float32
	// massRatio is the most that any constraint must hold, over the effective mass that it has.
	massRatio float32
}

func (d demands) max(other demands) demands {
	return demands{max(d.stackRate, other.stackRate), max(d.chainSag, other.chainSag), max(d.massRatio, other.massRatio)}
}

// islandSearch is scratch memory for examining an island.
type islandSearch struct {
	members []*body
	nodes   []node
	edges   []support
	order   []int32 // of nodes

	// These list each row's contacts that have a manifold, and are far smaller than the bodies' own
	// lists. An entry is 2·(1 + a note's index), plus 1 for its body B. They are empty until a step needs them.
	firstNote, nextNote []int32

	// These are the results so far. compliance is the square of the contacts' angular frequency that is needed, over gravity.
	massRatio, compliance float64
}

// node is a body in the search.
type node struct {
	*body
	level    float64 // m along the vertical
	from, to int32   // in the list of edges: the bodies that rest on it
	grounded bool    // something holds it up
	// supporter is 1 + the one node that it touches from above; −1 for several, and 0 for none.
	supporter int32
	depth     int32 // in joints from what holds its chain, from 1; 0 until it is reached

	load     float64 // kg: the heaviest column or chain that starts with this body
	heaviest float64 // kg: the heaviest body in any such column
	// sag is how far it sinks or hangs down, in units of what a constraint gives under its own
	// body. length is that of the stack beneath it or the chain above it, in m.
	sag, length float64
	// run is the part of sag since the stack last had more than one support, and lean sums that
	// up over the run, per metre of the bodies' size.
	run, lean float64
}

// support is a contact on which a body may rest.
type support struct {
	to    int32
	rise  float32 // m between the centres, along the normal
	bears bool
}

// listNotes makes the lists of each row's contacts, unless this step has already.
func (s *islandSearch) listNotes(notes []note, rows int) {
	if len(s.firstNote) > 0 {
		return
	}
	first := withRoom(s.firstNote, rows)[:rows]
	clear(first)
	next := withRoom(s.nextNote[:0], 2*len(notes)+2)[:2*len(notes)+2]
	for i := range notes {
		n, at := &notes[i], int32(2*i+2)
		next[at], first[n.a] = first[n.a], at
		next[at+1], first[n.b] = first[n.b], at+1
	}
	first[0] = 0
	s.firstNote, s.nextNote = first, next
}

// searchPart extends the walk from its last body, which is at an index, to all that is linked to
// that body. It returns their demands, which do not depend on their order or on that of their contacts.
func (w *World) searchPart(start int) demands {
	s := &w.islands.search
	s.nodes, s.edges = withRoom(s.nodes[:0], len(s.members)), s.edges[:0]
	s.massRatio, s.compliance = 0, 0
	jointed := false
	for next := start; next < len(w.walk.bodies); next++ {
		b := w.walk.bodies[next]
		for i := 0; b.hasJoints && i < len(b.joints); i++ {
			jointed = true
			l := b.joints[i]
			l.findLeverage()
			if other := l.other(b); other.dynamic() {
				w.walk.add(other)
			}
		}
		w.addNode(b, start)
	}
	if len(s.nodes) == 1 {
		return demands{}
	}
	s.searchStacks()
	rate := math.Sqrt(geom.Mul(s.compliance, w.settings.Gravity.Len())) / (2 * math.Pi * tuning.ContactHertzShare)
	d := demands{stackRate: float32(min(rate, maxSetting))}
	if jointed {
		d.chainSag = float32(min(s.searchChains(&w.walk, start), maxSetting))
	}
	d.massRatio = float32(min(s.massRatio, maxSetting))
	return d
}

// addNode adds the bodies that one touches to the walk, lists those that rest on it, and notes
// how hard it can be squeezed.
func (w *World) addNode(b *body, start int) {
	s, up := &w.islands.search, w.solver.Up
	s.nodes = append(s.nodes, node{})
	n := &s.nodes[len(s.nodes)-1]
	n.body, n.level = b, b.centre.Dot(up)
	n.load, n.heaviest = b.mass, b.mass
	n.from, n.grounded = int32(len(s.edges)), b.hasJoints
	var squeezers squeeze
	for at := s.firstNote[b.row]; at != 0; at = s.nextNote[at] {
		index := at>>1 - 1
		if n.grounded && squeezers.fixed && w.contacts.notes[index].a == 0 {
			continue // Another contact with something at rest would tell nothing new.
		}
		i := w.contacts.solved[index]
		c, m := &w.contacts.all[i], &w.solver.Manifolds[i]
		other := c.other(b)
		if other.motion == Dynamic {
			w.walk.add(other)
		}
		bears := c.bears(m)
		if bears {
			squeezers.meet(other)
		}
		normal := m.Normal.Wide()
		upwards := normal.Dot(up) // from A to B
		if c.b == b {
			upwards = -upwards
		}
		switch {
		case other.motion != Dynamic:
			n.grounded = n.grounded || upwards < -0.5
		case upwards > 0.5 && other.centre.Dot(up) > n.level:
			rise := math.Abs(m.ArmA.Wide().Sub(m.ArmB.Wide()).Dot(normal))
			s.edges = append(s.edges, support{int32(w.walk.indexOf(other) - start), float32(rise), bears})
		}
	}
	n.to = int32(len(s.edges))
	s.massRatio = max(s.massRatio, w.squeezeRatio(b, squeezers))
}

// searchStacks goes down the island for the loads, and then up it for what they do. A stack
// may sink by a share of its height, and a tower must not buckle under its own weight
// (Greenhill's problem). A contact of angular frequency ω sinks by g/ω² under its own body.
func (s *islandSearch) searchStacks() {
	if len(s.edges) == 0 {
		return
	}
	s.order = s.order[:0]
	for i := range s.nodes {
		n := &s.nodes[i]
		if n.to > n.from {
			s.order = append(s.order, int32(i))
		}
		for _, e := range s.edges[n.from:n.to] {
			switch above := &s.nodes[e.to]; {
			case !e.bears || above.supporter == int32(i+1):
			case above.supporter == 0:
				above.supporter = int32(i + 1)
			default:
				above.supporter = -1
			}
		}
	}
	slices.SortFunc(s.order, func(i, j int32) int { return cmp.Compare(s.nodes[i].level, s.nodes[j].level) })

	for _, i := range slices.Backward(s.order) {
		n := &s.nodes[i]
		for _, e := range s.edges[n.from:n.to] {
			n.load = max(n.load, n.mass+s.nodes[e.to].load)
			n.heaviest = max(n.heaviest, s.nodes[e.to].heaviest)
		}
	}
	for _, i := range s.order {
		if n := &s.nodes[i]; n.grounded {
			s.loadSupports(i)
		}
	}
}

// loadSupports passes a grounded body's sinking on to those that rest on it.
func (s *islandSearch) loadSupports(i int32) {
	const shares = 256
	n := &s.nodes[i]
	count, crowd := 0, 0 // of what it alone supports, in whole shares of its mass so that their order cannot matter
	for _, e := range s.edges[n.from:n.to] {
		above := &s.nodes[e.to]
		sag := above.load / min(n.mass, above.mass)
		length := max(n.length, n.thickness+n.thickness) + float64(e.rise)
		above.grounded = true
		above.sag, above.length = max(above.sag, n.sag+sag), max(above.length, length)
		s.compliance = max(s.compliance, (n.sag+sag)/(tuning.StackSink*length))
		// A stack of equal bodies has no great ratio, so only the heaviest in a column counts.
		s.massRatio = max(s.massRatio, above.heaviest/n.mass)

		if above.supporter == i+1 {
			above.supporter = -1 // so that a second contact with it is not counted
			above.run = n.run + sag
			above.lean = n.lean + above.run/above.radius
			s.compliance = max(s.compliance, tuning.BucklingMargin*above.lean)
			count++
			crowd += int(min(above.heaviest/n.mass, 1e6) * shares)
		}
	}
	if count > 3 {
		s.massRatio = max(s.massRatio, tuning.CrowdFactor*float64(crowd)/shares)
	}
}

// searchChains goes outwards through the joints, breadth first, from those to fixed things;
// or from the heaviest body, if there are none. It returns the island's chainSag.
func (s *islandSearch) searchChains(found *walk, start int) (sag float64) {
	s.order = s.order[:0]
	heaviest := -1
	for i := range s.nodes {
		n := &s.nodes[i]
		n.sag = 0
		n.load = n.mass
		n.length = n.radius + n.radius
		if !n.hasJoints {
			continue
		}
		if slices.ContainsFunc(n.joints, func(l *joint) bool { return !l.other(n.body).dynamic() }) {
			n.depth = 1
			s.order = append(s.order, int32(i))
		}
		if heaviest < 0 || cmp.Or(cmp.Compare(n.mass, s.nodes[heaviest].mass), cmp.Compare(s.nodes[heaviest].serial, n.serial)) > 0 {
			heaviest = i
		}
	}
	if len(s.order) == 0 {
		s.nodes[heaviest].depth = 1
		s.order = append(s.order, int32(heaviest))
	}
	eachNext := func(n *node, visit func(l *joint, next *node)) {
		for _, l := range n.joints {
			other := l.other(n.body)
			if !other.dynamic() {
				continue
			}
			i := found.indexOf(other) - start
			next := &s.nodes[i]
			if next.depth == 0 {
				next.depth = n.depth + 1
				s.order = append(s.order, int32(i))
			}
			if next.depth == n.depth+1 {
				visit(l, next)
			}
		}
	}
	for at := 0; at < len(s.order); at++ { //nolint:intrange // the list grows
		eachNext(&s.nodes[s.order[at]], func(*joint, *node) {})
	}
	for _, i := range slices.Backward(s.order) {
		n := &s.nodes[i]
		eachNext(n, func(l *joint, next *node) {
			n.load = max(n.load, n.mass+next.load)
			if !l.isWeld() {
				s.massRatio = max(s.massRatio, next.load/l.leastMass()/tuning.JointLoadAllowance)
			}
		})
	}
	length := 0.0
	for _, i := range s.order {
		n := &s.nodes[i]
		eachNext(n, func(l *joint, next *node) {
			through := n.sag
			if !l.isWeld() && (!l.Chainable() || len(n.joints) > 2 || len(next.joints) > 2) {
				through += next.load / l.leastMass() // the solver's chains are rigid, and all else is soft
			}
			next.sag = max(next.sag, through)
			next.length = max(next.length, n.length+(next.radius+next.radius))
			sag, length = max(sag, through), max(length, next.length)
		})
	}
	if deepest := s.nodes[s.order[len(s.order)-1]].depth; len(s.nodes) <= tuning.TinyIsland || deepest > tuning.ShortChain {
		return sag
	}
	return sag / max(length/tuning.ChainSagLength, 1)
}

package physics

import (
	"github.com/heftsim/heft/physics/internal/solver"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// An island is dynamic bodies that manifolds and joints tie together. Nothing passes between
// islands in a step, so each is solved by the method that it needs, and sleeps as one.
//
// Islands last from step to step. A new constraint merges two at once. When one ends, the
// island may have come apart, and only a search can tell. So it is marked as changed, and a
// large one is searched only every few steps. Until then it is merely larger than it need be.

type island struct {
	first *body // of a list through the bodies, in no order that may be relied on
	size  int32

	changed bool  // a constraint has come or gone since it was last examined
	wait    int32 // steps for which that examination may still be put off
	demands       // as that examination found them

	history

	active int32 // 1 + its index among this step's active islands; stale if it has none
}

// history is what an island remembers of how it was solved.
type history struct {
	// directSteps is for how many more steps it is solved directly, because iterations were found too coarse.
	directSteps int32
	// substeps and direct are of its last step if that may have ended in a blow, and else zero.
	substeps int32
	direct   bool
}

func (h history) merged(other history) history {
	return history{max(h.directSteps, other.directSteps), max(h.substeps, other.substeps), h.direct || other.direct}
}

type islandSet struct {
	all  []island // 0 is none
	free []int32

	active []activeIsland // those with a body awake, in this step
	ofRow  []int32        // the index in active for each row; −1 if the body is not dynamic
	search islandSearch
}

func (s *islandSet) of(b *body) *island { return &s.all[b.island] }

// create returns an island without bodies.
func (s *islandSet) create() int32 {
	if last := len(s.free) - 1; last >= 0 {
		id := s.free[last]
		s.free = s.free[:last]
		return id
	}
	s.all = append(s.all, island{})
	return int32(len(s.all) - 1)
}

func (s *islandSet) release(id int32) {
	s.all[id] = island{}
	s.free = append(s.free, id)
}

// reserve makes sure that splitting never allocates, even if every body ends up alone.
func (s *islandSet) reserve(bodies int) {
	for len(s.all) < bodies+2 {
		s.all = append(withRoom(s.all, 1), island{})
		s.free = append(s.free, int32(len(s.all)-1))
	}
	s.free = withRoom(s.free, len(s.all)-len(s.free))
}

// put adds a body that has no island to one.
func (s *islandSet) put(b *body, id int32) {
	i := &s.all[id]
	b.island = id
	b.previousInIsland = nil
	b.nextInIsland = i.first
	if i.first != nil {
		i.first.previousInIsland = b
	}
	i.first = b
	i.size++
}

// insert gives a dynamic body an island of its own, unless it has one.
func (s *islandSet) insert(b *body) {
	if b.motion == Dynamic && b.island == 0 {
		s.put(b, s.create())
		s.change(b, true)
	}
}

// remove takes a body out of its island, if it has one.
func (s *islandSet) remove(b *body) {
	if b.island == 0 {
		return
	}
	s.change(b, false)
	i := s.of(b)
	if b.nextInIsland != nil {
		b.nextInIsland.previousInIsland = b.previousInIsland
	}
	if b.previousInIsland != nil {
		b.previousInIsland.nextInIsland = b.nextInIsland
	} else {
		i.first = b.nextInIsland
	}
	i.size--
	if i.size == 0 {
		s.release(b.island)
	}
	b.island = 0
	b.previousInIsland = nil
	b.nextInIsland = nil
}

// change marks a body's island to be examined: in the next step if that is urgent, or else soon.
func (s *islandSet) change(b *body, urgent bool) {
	if b == nil || b.island == 0 {
		return
	}
	i := s.of(b)
	if !i.changed {
		i.changed = true
		i.wait = tuning.IslandWait * min(1+i.size/tuning.LargeIsland, tuning.MostWaits)
	}
	if urgent {
		i.wait = 0
	}
}

// merge makes one island of those of two bodies. Either may have none.
func (s *islandSet) merge(a, b *body) {
	if a.island == b.island || a.island == 0 || b.island == 0 {
		return
	}
	kept, gone := a.island, b.island
	if s.all[kept].size < s.all[gone].size {
		kept, gone = gone, kept
	}
	s.change(a, false)
	s.change(b, false)
	old := s.all[gone]
	s.release(gone)
	for next := old.first; next != nil; {
		member := next
		next = member.nextInIsland
		s.put(member, kept)
	}
	i := &s.all[kept]
	i.wait, i.demands = min(i.wait, old.wait), i.max(old.demands)
	i.history = i.merged(old.history)
}

// relink keeps the islands true to whether a contact has a manifold.
func (w *World) relink(c *contact, linked bool) {
	if c.linked == linked {
		return
	}
	c.linked = linked
	if linked {
		w.islands.merge(c.a, c.b)
	}
	w.islands.change(c.b, linked && c.hasGreatMassRatio())
}

// hasGreatMassRatio reports whether one of two dynamic bodies is far heavier. Their island cannot wait
// to be examined, since that body would sink meanwhile.
func (c *contact) hasGreatMassRatio() bool {
	return c.a.motion == Dynamic && c.linked && max(c.a.mass, c.b.mass) > tuning.EasyMassRatio*min(c.a.mass, c.b.mass)
}

// examine splits an island into its connected parts, and finds the demands of each.
func (w *World) examine(id int32) {
	s, search := &w.islands, &w.islands.search
	if i := &s.all[id]; i.size == 1 && !i.first.hasJoints {
		i.changed = false
		i.wait = 0
		i.demands = demands{}
		return
	}
	search.listNotes(w.contacts.notes, len(w.awake)+1)
	search.members = search.members[:0]
	for b := s.all[id].first; b != nil; b = b.nextInIsland {
		search.members = append(search.members, b)
	}
	past := s.all[id].history
	s.release(id)
	w.walk.begin()
	for _, first := range search.members {
		if w.walk.has(first) {
			continue
		}
		start := len(w.walk.bodies)
		w.walk.add(first)
		part := s.create()
		s.all[part].demands = w.searchPart(start)
		for _, b := range w.walk.bodies[start:] {
			s.put(b, part)
		}
		s.all[part].history = past
	}
}

// activeIsland is an island in one step.
type activeIsland struct {
	id                      int32
	contacts, joints, holds int32 // holds are drives, which are not among the joints
	chainable               int32 // of the joints
	motions
	method         solver.Method
	number         int32   // in the solver
	warmStartShare float32 // the share of its last forces that it starts from
	solveErrors
	lastStrain float64 // J, at the end of the attempt before

	driven   bool // a kinematic body that moves acts on it
	restless bool // one of its bodies has not been still for long enough
	small    bool // it can be solved directly
	pending  bool // it has yet to be solved
	checked  bool // its errors are measured
	yielding bool // its constraints cannot all be met, so it is solved softly
	impacts  bool // the solver takes its inelastic impacts at their own moments
}

// activateIslands examines the awake islands that are due, and then lists them all.
func (w *World) activateIslands() {
	s := &w.islands
	s.search.firstNote = s.search.firstNote[:0]
	s.active = withRoom(s.active[:0], len(w.awake))
	s.ofRow = append(withRoom(s.ofRow[:0], len(w.awake)+1), -1)
	for _, b := range w.awake {
		if b.island == 0 {
			s.ofRow = append(s.ofRow, -1)
			continue
		}
		i := s.of(b)
		if !s.isActive(b.island) {
			if i.changed && (i.wait == 0 || i.size <= tuning.SmallIsland) {
				w.examine(b.island)
				i = s.of(b)
			} else if i.changed {
				i.wait--
			}
			s.active = append(s.active, activeIsland{})
			s.active[len(s.active)-1].id = b.island
			i.active = int32(len(s.active))
		}
		s.ofRow = append(s.ofRow, i.active-1)
		a := &s.active[i.active-1]
		a.lively = a.lively || b.velocity.LenSq() > tuning.CalmSpeed*tuning.CalmSpeed
		if b.anisotropic || b.hasJoints {
			a.noteSpin(b, w.solver.Up)
		}
	}
}

func (a *activeIsland) constraints() int32 { return a.contacts + a.joints + a.holds }

func (s *islandSet) isActive(id int32) bool {
	at := int(s.all[id].active)
	return at > 0 && at <= len(s.active) && s.active[at-1].id == id
}

// at returns the active island of the dynamic body in a row.
func (s *islandSet) at(row int32) *activeIsland { return &s.active[s.ofRow[row]] }

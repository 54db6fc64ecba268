package solver

import "slices"

// Each substep sweeps every contact twice, which is slow once they outgrow the cache. But
// islands cannot affect each other. So a large world is solved a group of islands at a
// time, through all the substeps. How they are grouped never reaches a result.

// groupSize is the number of contacts for each goroutine at which a group is full. Their
// blocks then take 400 KB.
const groupSize = 1024

// leastGroups is how many groups' worth of contacts make it pay to look for islands.
const leastGroups = 4

// spanSize is the most rows in a span, which is what a goroutine takes at a time.
const spanSize = 64

// group is whole islands: some bodies, and the contacts between them.
type group struct {
	spans []span // from the lowest row up
	links []link

	rowCount, linkCount int // while it is being made
}

// span is the rows from one up to another.
type span struct{ from, to int32 }

func (g *group) addRow(row int32) {
	if last := len(g.spans) - 1; last >= 0 && g.spans[last].to == row && row-g.spans[last].from < spanSize {
		g.spans[last].to++
	} else {
		g.spans = append(g.spans, span{row, row + 1})
	}
}

// grouper has the memory for a step's groups.
type grouper struct {
	jointed []int32  // rows
	members []member // by row
	groups  []group
	spans   []span
	links   []link
}

// member is a row's place in an island, which its lowest row leads.
type member struct {
	leader int32 // that row, or one nearer to it
	links  int32 // of the island, if the row leads it
	group  int32
}

// Join says that a body has joints in this step.
func (s *Solver) Join(row int32) { s.grouper.jointed = append(s.grouper.jointed, row) }

// split returns groups of about size links. The first has all the bodies with joints.
func (g *grouper) split(rows int, links []link, size int) []group {
	g.groups, g.spans = append(g.groups[:0], group{}), slices.Grow(g.spans[:0], rows)
	if len(links) < leastGroups*size {
		for from := 1; from < rows; from += spanSize {
			g.spans = append(g.spans, span{int32(from), int32(min(from+spanSize, rows))})
		}
		g.groups[0] = group{spans: g.spans, links: links}
		return g.groups
	}
	g.findIslands(rows, links)
	g.fillGroups(size)

	spans, sorted := g.spans, slices.Grow(g.links[:0], len(links))
	g.links = sorted
	for i := range g.groups {
		group := &g.groups[i]
		group.spans, spans = spans, spans[group.rowCount:group.rowCount]
		group.links, sorted = sorted, sorted[group.linkCount:group.linkCount]
	}
	for row := int32(1); row < int32(rows); row++ {
		g.groups[g.members[row].group].addRow(row)
	}
	for _, l := range links {
		group := &g.groups[g.members[l.b].group]
		group.links = append(group.links, l)
	}
	return g.groups
}

// findIslands is union-find. Row 0 leads the bodies with joints, and no contact joins it.
func (g *grouper) findIslands(rows int, links []link) {
	g.members = slices.Grow(g.members[:0], rows)[:rows]
	for row := range g.members {
		g.members[row] = member{leader: int32(row)}
	}
	for _, row := range g.jointed {
		g.members[row].leader = 0
	}
	for _, l := range links {
		leader := g.leaderOf(l.b)
		if l.a != 0 {
			leader = g.merge(leader, g.leaderOf(l.a))
		}
		g.members[leader].links++
	}
}

func (g *grouper) leaderOf(row int32) int32 {
	for m := g.members; m[row].leader != row; row = m[row].leader {
		m[row].leader = m[m[row].leader].leader
	}
	return row
}

func (g *grouper) merge(a, b int32) (leader int32) {
	leader, other := min(a, b), max(a, b)
	if other != leader {
		g.members[other].leader = leader
		g.members[leader].links += g.members[other].links
	}
	return leader
}

// fillGroups gives each row its group, and counts what the groups will hold.
func (g *grouper) fillGroups(size int) {
	for row := range g.members {
		m := &g.members[row]
		m.group = g.members[m.leader].group
		if m.leader == int32(row) {
			if held := g.groups[len(g.groups)-1].linkCount; held >= size/2 && held+int(m.links) > size {
				g.groups = append(g.groups, group{})
			}
			m.group = int32(len(g.groups) - 1)
			g.groups[m.group].linkCount += int(m.links)
		}
		g.groups[m.group].rowCount++
	}
}

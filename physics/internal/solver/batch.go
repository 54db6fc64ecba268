package solver

import (
	"math"
	"slices"

	"github.com/heftsim/heft/physics/internal/tuning"
)

// Method says how an island is solved.
type Method struct {
	Substeps int32
	// Rotating finds the Jacobians and effective masses anew in every substep, for bodies
	// that turn as rotors. Joints need it.
	Rotating bool
	// Direct solves each pass to convergence, in place of one iteration. It needs Rotating,
	// and an island of at most MaxDirectBodies.
	Direct bool
}

// batch is whole islands with the same method. They go through the substeps together, so
// that they fill the lanes. Islands cannot affect each other, so how they are put into
// batches never reaches a result.
type batch struct {
	Method
	spans []span // from the lowest row up
	links []link // in the order in which they were added

	rowCount, linkCount int
}

// batchSize is the number of constraints for each goroutine at which a batch is full. Their
// blocks then take about half a megabyte, and stay in the cache through the substeps.
const batchSize = 1200

// spanSize is the most rows in a span, which is what a goroutine takes at a time.
const spanSize = 64

// span is the rows from one up to another.
type span struct{ from, to int32 }

// member is what the solver knows of a body besides its row.
type member struct {
	island int32
	batch  int32 // from 1; 0 for a body that is not solved
	rotor  int32 // from 1; 0 for none
	// rotorPlace is eight times its rotor's block, plus its lane.
	rotorPlace int32
	met        int32 // the last batch that met it, if it is kinematic
	// firstLink starts its list of links, and systemIndex is 1 + its index in the direct solver.
	firstLink   int32
	systemIndex int8
	// jointCount counts its joints other than drives, and jointSum adds up their indices.
	jointCount, jointSum int32
	// watchedTurn is how far it turns, in rad, before its contacts are measured again; or 0 for never.
	watchedTurn float32
}

// island is what the solver knows of one.
type island struct {
	batch int32
	// impactWork is how much more it may spend on impacts in this step, in iterations over one constraint.
	impactWork int32
	// bounceEnds is the time in the step, in s, until which its latest bounce is still being passed on.
	bounceEnds float64
	// iterations is how many its direct passes have left over so far.
	iterations int32
}

// AddIsland returns the number of a new island with at most so many constraints.
func (s *Solver) AddIsland(method Method, constraints int) int32 {
	work := float64(tuning.ImpactWork+tuning.ImpactWorkEach*constraints) * max(s.timing.step/tuning.BounceWindow, 1)
	s.islands = append(s.islands, island{
		batch: s.batchFor(method, constraints), impactWork: int32(min(work, math.MaxInt32)), iterations: tuning.MostIterations,
	})
	return int32(len(s.islands) - 1)
}

func (s *Solver) batchFor(method Method, constraints int) int32 {
	size := batchSize * s.team.Size()
	at := slices.IndexFunc(s.open, func(i int32) bool { return s.batches[i-1].Method == method })
	if at < 0 {
		at = len(s.open)
		s.open = append(s.open, 0)
	} else if b := &s.batches[s.open[at]-1]; b.linkCount < size/2 || b.linkCount+constraints <= size {
		b.linkCount += constraints
		return s.open[at]
	}
	s.batches = append(s.batches, batch{Method: method, linkCount: constraints})
	s.open[at] = int32(len(s.batches))
	return s.open[at]
}

func (s *Solver) islandOf(row int32) *island { return &s.islands[s.members[row].island] }

// AddBody puts a dynamic body into an island.
func (s *Solver) AddBody(row, island int32) {
	m := &s.members[row]
	m.island, m.batch = island, s.islands[island].batch
	s.batches[m.batch-1].rowCount++
}

// fillBatches gives each batch its rows and its links.
func (s *Solver) fillBatches() {
	s.spans = slices.Grow(s.spans[:0], len(s.Bodies))
	spans := s.spans
	for i := range s.batches {
		b := &s.batches[i]
		b.spans, spans = spans, spans[b.rowCount:b.rowCount]
	}
	for row := range s.members {
		if i := s.members[row].batch; i != 0 {
			s.batches[i-1].addRow(int32(row))
		}
	}
	if len(s.batches) == 1 {
		s.batches[0].links = s.links
		return
	}

	room := 0 // An island may have fewer constraints than it was added with.
	for i := range s.batches {
		room += s.batches[i].linkCount
	}
	s.sortedLinks = slices.Grow(s.sortedLinks[:0], room)
	links := s.sortedLinks
	for i := range s.batches {
		b := &s.batches[i]
		b.links, links = links, links[b.linkCount:b.linkCount]
	}
	for _, l := range s.links {
		b := &s.batches[max(s.members[l.a].batch, s.members[l.b].batch)-1]
		b.links = append(b.links, l)
	}
}

func (b *batch) addRow(row int32) {
	if last := len(b.spans) - 1; last >= 0 && b.spans[last].to == row && row-b.spans[last].from < spanSize {
		b.spans[last].to++
	} else {
		b.spans = append(b.spans, span{row, row + 1})
	}
}

// meetKinematic lists the kinematic bodies that a batch's constraints are on, and puts them
// back where the step began. Each batch moves them in its own substeps.
func (s *Solver) meetKinematic(b *batch, number int32) {
	s.kinematic = s.kinematic[:0]
	if !s.anyKinematic {
		return
	}
	for i := range b.links {
		for _, row := range [2]int32{b.links[i].a, b.links[i].b} {
			if m := &s.members[row]; m.batch == 0 && m.met != number && row != s.ground {
				m.met = number
				s.kinematic = append(s.kinematic, row)
				body := &s.Bodies[row]
				body.Moved, body.Velocity = Motion{}, body.Start
			}
		}
	}
}

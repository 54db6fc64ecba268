package solver

import (
	"cmp"
	"math/bits"
	"slices"
)

// One iteration passes a force along only a link or two, which makes a long chain a rubber
// band. So ball joints in a row are solved together, exactly; gen/chain.go has how.

// leastChain is the fewest joints in a row that are solved as a chain.
const leastChain = 3

// chain is ball joints in a row. The bodies between them have no other joints but drives.
type chain struct {
	batch  int32
	round  uint8 // chains of one round share no dynamic body
	length int32
	place  int32 // of its first joint; each of the others is a block after the one before
}

// Chainable reports whether a joint may be part of a chain.
func (j *Joint) Chainable() bool { return j.Kind == Ball && j.blockKind() == pointJoints }

func (p *placedJoint) chainable() bool { return p.kind == pointJoints && p.Kind == Ball && !p.direct }

// next returns the chainable joint that follows one through a body, if that body has just those two.
func (s *Solver) next(joint, row int32) (int32, bool) {
	m := &s.members[row]
	if m.jointCount != 2 {
		return 0, false
	}
	other := m.jointSum - joint
	return other, s.joints[other].chainable()
}

// linkJoints finds the chains, and adds every joint to the graph.
func (s *Solver) linkJoints() {
	s.chains = s.chains[:0]
	for i := range s.joints {
		p := &s.joints[i]
		if !p.chainable() || p.searched {
			continue
		}
		_, goesOnA := s.next(int32(i), p.rows[0])
		_, goesOnB := s.next(int32(i), p.rows[1])
		switch {
		case goesOnB && !goesOnA:
			s.followChain(int32(i), p.rows[0])
		case goesOnA && !goesOnB:
			s.followChain(int32(i), p.rows[1])
		}
	}
	for i := range s.joints {
		p := &s.joints[i]
		if p.kind == chainJoints {
			s.links = append(s.links, link{index: int32(i), a: p.rows[0], b: p.rows[1], kind: chainJoints})
		} else {
			s.add(int32(i), p.rows[0], p.rows[1], s.rowIfDynamic(p.rows[0]), s.rowIfDynamic(p.rows[1]), p.kind)
		}
	}
}

// followChain makes a chain of the joints from one on, away from the body at its start.
func (s *Solver) followChain(joint, start int32) {
	s.path = s.path[:0]
	end, beforeEnd := start, start
	for goesOn := true; goesOn; joint, goesOn = s.next(joint, end) {
		p := &s.joints[joint]
		p.searched, p.onwardsIsB = true, p.rows[0] == end
		beforeEnd, end = end, p.rows[0]^p.rows[1]^end
		s.path = append(s.path, joint)
	}
	// A loop, or a cable between two fixed things, can be pulled dead straight. Its last joint
	// stays soft, or the tension would have no bound.
	if end == start || s.members[end].batch == 0 && s.members[start].batch == 0 {
		s.path, end = s.path[:len(s.path)-1], beforeEnd
	}
	ends := [2]*uint32{&s.taken[s.rowIfDynamic(start)][chainJoints], &s.taken[s.rowIfDynamic(end)][chainJoints]}
	round := bits.TrailingZeros32(^(*ends[0] | *ends[1]))
	if len(s.path) < leastChain || round == coloursOfKind {
		return
	}
	*ends[0] |= 1 << round
	*ends[1] |= 1 << round
	s.taken[0][chainJoints] = 0
	for at, i := range s.path {
		p := &s.joints[i]
		p.kind = chainJoints
		p.chain = int32(len(s.chains))
		p.along = int32(at)
	}
	s.chains = append(s.chains, chain{batch: s.members[beforeEnd].batch, round: uint8(round), length: int32(len(s.path))})
}

// arrangeChains gives the chains of a batch their places from a block on, and returns the
// block after them. Eight chains make a colour, the longest in the first lane.
func (s *Solver) arrangeChains(batch, block int32) int32 {
	list := s.path[:0]
	for i := range s.chains {
		if s.chains[i].batch == batch {
			list = append(list, int32(i))
		}
	}
	s.path = list
	slices.SortFunc(list, func(i, j int32) int {
		return cmp.Or(cmp.Compare(s.chains[i].round, s.chains[j].round), cmp.Compare(s.chains[j].length, s.chains[i].length))
	})
	for len(list) > 0 {
		longest := &s.chains[list[0]]
		for lane := int32(0); lane < 8 && len(list) > 0 && s.chains[list[0]].round == longest.round; lane++ {
			s.chains[list[0]].place = 8*block + lane
			list = list[1:]
		}
		s.colours = append(s.colours, colour{block, longest.length, chainJoints, true})
		block += longest.length
	}
	return block
}

// noJoints stands before the first block of a chain.
var noJoints jointBlock

// runChain runs a kernel along the blocks of a colour, each with the block before.
func (s *Solver) runChain(kernel func(*jointBlock, []jointBlock, []Body), blocks []jointBlock) {
	before := &noJoints
	for i := range blocks {
		kernel(before, blocks[i:i+1], s.Bodies)
		before = &blocks[i]
	}
}

// solveChain is a pass over the blocks of a colour.
func (s *Solver) solveChain(blocks []jointBlock) {
	forward, backward := s.kernels.forwardPositionChain, s.kernels.backwardPositionChain
	if s.stage == velocityPass {
		forward, backward = s.kernels.forwardVelocityChain, s.kernels.backwardVelocityChain
	}
	s.runChain(forward, blocks)
	for i := len(blocks); i > 0; i-- {
		backward(&noJoints, blocks[i-1:i], s.Bodies)
	}
}

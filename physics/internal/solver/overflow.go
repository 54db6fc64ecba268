package solver

// overflow is scratch memory for the constraints for which no colour was left. Their blocks are
// solved in turn. Each constraint goes into the first block with a free lane that comes after the
// last one of each of its bodies. So a body meets its constraints in the order in which they
// were added, and the result is that of solving them one by one.
type overflow struct {
	after []int32 // by row: the first block that the body's next constraint may use
	used  []int32 // by block: how many lanes are taken
	skip  []int32 // by block: itself if it has a free lane, and else a later block
}

// packOverflow places a batch's uncoloured links of one kind from a block on, and returns the block after their last.
func (s *Solver) packOverflow(b *batch, k kind, first int32) int32 {
	o := &s.overflow
	o.after = append(o.after[:0], make([]int32, len(s.members))...)
	o.used, o.skip = o.used[:0], o.skip[:0]
	for i := range b.links {
		l := &b.links[i]
		if l.kind != k || l.colourIndex != coloursOfKind {
			continue
		}
		block, lane := o.take(max(o.after[l.a], o.after[l.b]))
		l.place = 8*(first+block) + lane
		for _, row := range [2]int32{l.a, l.b} {
			if s.members[row].batch != 0 {
				o.after[row] = block + 1
			}
		}
	}
	return first + int32(len(o.used))
}

// take returns the first free lane from a block on.
func (o *overflow) take(from int32) (block, lane int32) {
	count := int32(len(o.used))
	block = from
	for block < count && o.skip[block] != block {
		block = o.skip[block]
	}
	for from != block { // The next search can jump straight there.
		from, o.skip[from] = o.skip[from], block
	}
	if block == count {
		o.used = append(o.used, 0)
		o.skip = append(o.skip, block)
	}
	lane = o.used[block]
	o.used[block]++
	if lane == 7 {
		o.skip[block] = block + 1
	}
	return block, lane
}

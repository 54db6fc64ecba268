package physics

import "github.com/heftsim/heft/internal/codec"

// codeIslands numbers the islands in the order of their oldest bodies. Each dynamic body
// has its island's number, and the first body of an island also has the island's state.
func (w *World) codeIslands(c *codec.Coder) {
	s := &w.islands
	s.reserve(w.broad.movingParts())
	var ids []int32
	numbers := make([]int, len(s.all)) // from 1
	for _, b := range w.bodies.live() {
		switch {
		case c.Err() != nil:
			return
		case b.motion != Dynamic:
			continue
		case c.Version() == 1:
			s.insert(b) // it has no islands; the next step merges them
			continue
		}
		number := len(ids)
		if !c.Reading() && numbers[b.island] != 0 {
			number = numbers[b.island] - 1
		}
		codec.Int(c, &number)
		if !c.Check(number >= 0 && number <= len(ids), "it names an island that it does not have") {
			return
		}
		if number == len(ids) {
			id := b.island
			if c.Reading() {
				id = s.create()
			}
			ids = append(ids, id)
			numbers[id] = len(ids)
			s.all[id].code(c)
		}
		if c.Reading() {
			first := s.all[ids[number]].first
			c.Check(first == nil || (first.row == 0) == (b.row == 0), "an island is partly asleep")
			s.put(b, ids[number])
		}
	}
}

func (i *island) code(c *codec.Coder) {
	c.Bool(&i.changed, &i.direct)
	codec.Int(c, &i.substeps)
	codec.Int(c, &i.wait)
	codec.Int(c, &i.directSteps)
	c.Float32(&i.stackRate, &i.chainSag, &i.massRatio)
	c.Check(i.wait >= 0 && i.stackRate >= 0 && i.chainSag >= 0 && i.massRatio >= 0, "an island's state is impossible")
}

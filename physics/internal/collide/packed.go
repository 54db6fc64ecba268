package collide

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// packed is a list of indices, in which each takes only as many bits as the greatest needs.
type packed struct {
	data  []byte // has spare bytes at its end, so that any index can be read with one load
	width uint   // in bits
}

func pack(indices []int32) packed {
	if len(indices) == 0 {
		return packed{}
	}
	p := packed{width: uint(bits.Len32(uint32(slices.Max(indices))))}
	p.data = make([]byte, uint(len(indices))*p.width/8+8)
	for i, index := range indices {
		start := uint(i) * p.width
		word := p.data[start/8:]
		binary.LittleEndian.PutUint64(word, binary.LittleEndian.Uint64(word)|uint64(index)<<(start%8))
	}
	return p
}

func (p *packed) at(i int32) int32 {
	start := uint(i) * p.width
	return int32(binary.LittleEndian.Uint64(p.data[start/8:start/8+8]) >> (start % 8) & (1<<(p.width%32) - 1))
}

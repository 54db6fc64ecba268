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
	mask  uint64 // has the lowest width bits
}

func pack(indices []int32) packed {
	if len(indices) == 0 {
		return packed{}
	}
	p := packed{width: uint(bits.Len32(uint32(slices.Max(indices))))}
	p.mask = 1<<p.width - 1
	p.data = make([]byte, uint(len(indices))*p.width/8+8)
	for i, index := range indices {
		start := uint(i) * p.width
		word := p.data[start/8:]
		binary.LittleEndian.PutUint64(word, binary.LittleEndian.Uint64(word)|uint64(index)<<(start%8))
	}
	return p
}

// from returns the bits from an index on, of which at least 57 are good.
func (p *packed) from(i int32) uint64 {
	start := uint(i) * p.width
	return binary.LittleEndian.Uint64(p.data[start/8:start/8+8]) >> (start % 8)
}

func (p *packed) at(i int32) int32 { return int32(p.from(i) & p.mask) }

// three returns three indices in a row. Unless they are very large, one load has them all.
func (p *packed) three(i int32) (a, b, c int32) {
	if 3*p.width > 57 {
		return p.at(i), p.at(i + 1), p.at(i + 2)
	}
	word, width := p.from(i), p.width%32
	return int32(word & p.mask), int32(word >> width & p.mask), int32(word >> width >> width & p.mask)
}

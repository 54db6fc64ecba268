package wire

import "github.com/heftsim/heft/replica/internal/bits"

// Limits on what an authority sends.
const (
	MaxAge     = 31      // snapshots between a row and its base
	MaxChunk   = 1000    // bytes
	Window     = 128     // chunks from the oldest that is not acknowledged
	MaxMessage = 1 << 27 // bytes
)

// Down is the head of an authority's packet. Each table's records follow, and then the
// chunks. Every record and chunk comes after a set bit, and each list ends with a clear one.
type Down struct {
	// Complete says that no row of this snapshot is in another packet, or left out for want of room.
	Complete bool
	// Sequence and Snapshot count from 1.
	Sequence, Snapshot uint32
	Step               uint64
	// Received is how many of the client's items have come.
	Received uint32
	// Age is how many snapshots back each record's base is, unless the record says otherwise.
	Age uint32
}

// Code codes the head.
func (d *Down) Code(c *bits.Coder) {
	CodeVersion(c)
	c.Bool(&d.Complete)
	d.Age = uint32(c.Bits(uint64(d.Age), 5))
	bits.Uint(c, &d.Sequence, &d.Snapshot, &d.Received)
	bits.Uint(c, &d.Step)
}

// MarkComplete sets Complete in a packet that has been written.
func MarkComplete(packet []byte) { packet[1] |= 1 }

// Record says which row follows, and how many snapshots back its base is. At 0 the base is all zeros.
type Record struct {
	Index int
	Age   uint32
}

// Code codes a record after another of its table, or after index −1.
func (r *Record) Code(c *bits.Coder, head *Down, after int) {
	if c.Flag(r.Index == after+1) {
		r.Index = after + 1
	} else {
		bits.Uint(c, &r.Index)
	}
	if c.Flag(r.Age == head.Age) {
		r.Age = head.Age
	} else {
		r.Age = uint32(c.Bits(uint64(r.Age), 5))
	}
}

// Code codes a row of the table against its base.
func (t Table) Code(c *bits.Coder, row, base *Row) { c.Row(row[:], base[:], t.groups()) }

// Chunk is a piece of the reliable stream of messages. Chunks are numbered from 0.
type Chunk struct {
	Number uint32
	Data   []byte
}

// Code codes a chunk. The data that is read is a part of the packet.
func (k *Chunk) Code(c *bits.Coder) {
	bits.Uint(c, &k.Number)
	c.Bytes(&k.Data)
}

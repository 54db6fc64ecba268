package replica

import (
	"bytes"
	"fmt"
	"iter"
	mathbits "math/bits"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/replica/internal/bits"
	"github.com/heftsim/heft/replica/internal/history"
	"github.com/heftsim/heft/replica/internal/stream"
	"github.com/heftsim/heft/replica/internal/wire"
)

// These limit how much one peer is sent.
const (
	maxRowPackets = 8  // in a snapshot; the bodies that are left out go first in the next
	maxPackets    = 24 // in a snapshot, with those that carry reliable data
	// With maxInFlight packets unacknowledged, a snapshot has at most minPackets. Otherwise on
	// a long link the log would forget each packet before its acknowledgement came.
	maxInFlight, minPackets = 128, 2
	maxBacklog              = 4 << 20 // reliable bytes, beyond the scene's descriptions
)

// downlink records what a peer has been sent, and what it has acknowledged.
type downlink struct {
	due       bool // A snapshot waits to be sent.
	sequence  uint32
	newestAck uint32
	log       [256]sentPacket
	acked     [wire.Tables][]uint32 // by row: the newest snapshot in which it arrived
	self      history.History
	nextBody  int // the index of the first body that the last snapshot had no room for
	roundTrip float64

	stream      stream.Sender
	welcomed    bool
	settings    []byte  // the last message with the player's settings
	events      []byte  // the events since the last snapshot
	oldest      uint32  // the stream's oldest chunk that is not acknowledged
	oldestSince float64 // when that last changed
}

type rowID struct {
	table uint8
	index int32
}

type sentPacket struct {
	sequence, snapshot uint32 // The sequence is 0 once the packet has been acknowledged.
	time               float64
	rows               []rowID
	chunks             []uint32
}

func newDownlink(now float64) *downlink {
	d := &downlink{oldestSince: now}
	d.acked[wire.Self] = make([]uint32, 1)
	return d
}

// confirmed returns the newest snapshot that the client is known to have.
func (d *downlink) confirmed() uint32 { return d.acked[wire.Self][0] }

// queueEvent keeps an event until the next snapshot, so that it follows the descriptions of what it names.
func (p *Peer) queueEvent(e *event.Event) {
	m := &p.authority.scene.message
	m.Kind, m.Event = wire.EventMessage, *e
	p.downlink.events = m.AppendTo(p.downlink.events)
}

// prepare queues the peer's part of a new snapshot.
func (p *Peer) prepare() {
	a, d := p.authority, p.downlink
	s, m := &a.scene, &a.scene.message
	if !d.welcomed {
		welcome := wire.Welcome{Settings: a.sim.World().Settings(), SnapshotRate: a.config.SnapshotRate, Greeting: a.config.Greeting}
		*m = wire.Message{Kind: wire.WelcomeMessage, Player: p.player, Welcome: welcome}
		d.stream.Write(s.appendAllDescriptions(m.AppendTo(nil)))
	} else {
		d.stream.Write(s.changes)
	}
	p.describeSelf()
	if !d.welcomed {
		m.Kind = wire.DescribedMessage
		d.welcomed = true
		d.stream.Write(m.AppendTo(nil))
	}
	d.stream.Write(d.events)
	d.events = d.events[:0]
	d.due = true

	if d.stream.Backlog() == 0 || d.stream.Oldest() != d.oldest {
		d.oldest = d.stream.Oldest()
		d.oldestSince = a.now()
	}
	isStuck := p.heardAt-d.oldestSince > a.config.Timeout
	if isStuck || d.stream.Backlog() > maxBacklog+s.size {
		p.fail(fmt.Errorf("%w: %d bytes wait for it", ErrBehind, d.stream.Backlog()))
	}
}

// describeSelf queues what only this player is told: their settings, and how far their input has been played.
func (p *Peer) describeSelf() {
	a := p.authority
	d := p.downlink
	f := &p.placement
	if _, present := a.sim.Interaction().Status(p.player); present {
		m := &a.scene.message
		m.Kind = wire.SettingsMessage
		m.Settings, _ = a.sim.PlayerDef(p.player)
		a.packet = m.AppendTo(a.packet[:0])
		if !bytes.Equal(a.packet, d.settings) {
			d.settings = append(d.settings[:0], a.packet...)
			d.stream.Write(d.settings)
		}
	}

	count, time := p.played()
	selection := a.sim.Systems().Interaction.PlayerRecord(p.player).Selection
	row := wire.Row{wire.SelfPlayed: int32(count), wire.SelfChoice: int32(selection.Choice), wire.SelfOverruled: f.overruled}
	row.SetID(wire.SelfFocus, selection.Focus)
	row[wire.SelfCycled] = flag(selection.Cycled, 1)
	for _, hand := range bothHands {
		if body, has := a.sim.Held(claim.Holder{Player: p.player, Hand: hand}); has {
			row.SetID(wire.SelfHands+2*int(hand), body)
		}
	}
	row.SetTime(wire.SelfClock, time)
	row.SetPose(wire.SelfPlace, f.shift)
	if p.desktop {
		row.SetPose(wire.SelfPlace, geom.At(f.origin.Position))
	}
	d.self.Note(a.scene.snapshot, &row)
}

func (p *Peer) history(id rowID) *history.History {
	switch s := &p.authority.scene; wire.Table(id.table) {
	case wire.Players:
		return &s.players[id.index].History
	case wire.Bodies:
		return &s.bodies[id.index].History
	}
	return &p.downlink.self
}

// acknowledge takes a client's acknowledgements, and measures the round trip by the newest.
func (p *Peer) acknowledge(acks wire.Acks) {
	const weight = 0.1
	d := p.downlink
	if sent := &d.log[acks.Newest%uint32(len(d.log))]; acks.Newest != 0 && sent.sequence == acks.Newest {
		if took := p.authority.now() - sent.time; d.roundTrip == 0 {
			d.roundTrip = took
		} else {
			d.roundTrip = geom.Lerp(d.roundTrip, took, weight)
		}
	}
	d.newestAck = max(d.newestAck, acks.Newest)
	d.arrived(acks.Newest)
	for rest := acks.Earlier; rest != 0; rest &= rest - 1 {
		d.arrived(acks.Newest - 1 - uint32(mathbits.TrailingZeros64(rest)))
	}
}

// arrived notes that the client has a packet, and so its rows and chunks.
func (d *downlink) arrived(sequence uint32) {
	sent := &d.log[sequence%uint32(len(d.log))]
	if sequence == 0 || sent.sequence != sequence {
		return
	}
	sent.sequence = 0
	for _, id := range sent.rows {
		acked := &d.acked[id.table][id.index]
		*acked = max(*acked, sent.snapshot)
	}
	for _, number := range sent.chunks {
		d.stream.Ack(number)
	}
}

// Packets yields the packets of any snapshot that has been taken since the last call. Each is valid until the next is
// made.
func (p *Peer) Packets() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		if p.err != nil || p.downlink == nil || !p.downlink.due {
			return
		}
		rows, budget := p.changedRows(), p.downlink.budget()
		for count := 1; ; count++ {
			packet, more := p.pack(&rows, count, min(maxRowPackets, budget/2))
			if !yield(packet) || !more || count == budget {
				return
			}
		}
	}
}

// budget returns how many packets the next snapshot may have.
func (d *downlink) budget() int {
	return max(minPackets, min(maxPackets, maxInFlight-int(d.sequence-d.newestAck)))
}

// changedRows lists the rows that the client is not known to have as they are, in the order of sending.
func (p *Peer) changedRows() []rowID {
	a, d := p.authority, p.downlink
	d.due = false
	a.dirty = a.dirty[:0]
	for table, size := range [...]int{1, len(a.scene.players), len(a.scene.bodies)} {
		for i := range size {
			if wire.Table(table) == wire.Bodies {
				i = (i + d.nextBody) % size
			}
			id := rowID{uint8(table), int32(i)}
			if newest := p.history(id).Newest(); newest != nil && newest.Snapshot > *growTo(&d.acked[table], i) {
				a.dirty = append(a.dirty, id)
			}
		}
	}
	return a.dirty
}

// pack makes packet number count of a snapshot, and reports whether there is more to send. Only the first rowPackets
// packets may have rows.
func (p *Peer) pack(rows *[]rowID, count, rowPackets int) (packet []byte, more bool) {
	a, d := p.authority, p.downlink
	d.sequence++
	sent := &d.log[d.sequence%uint32(len(d.log))]
	*sent = sentPacket{d.sequence, a.scene.snapshot, a.now(), sent.rows[:0], sent.chunks[:0]}
	head := wire.Down{Sequence: d.sequence, Snapshot: sent.snapshot, Step: a.scene.step, Received: p.inputQueue.received, Age: ageOf(sent.snapshot, d.confirmed())}
	c := bits.Writer(a.packet[:0])
	head.Code(&c)

	for table := range wire.Tables {
		previous := -1 // the index of the table's last row in this packet
		for len(*rows) > 0 {
			id := (*rows)[0]
			if wire.Table(id.table) != table || !p.packRow(&c, &head, id, previous) {
				break
			}
			previous = int(id.index)
			sent.rows = append(sent.rows, id)
			*rows = (*rows)[1:]
		}
		c.Flag(false)
	}
	if count == 1 && len(*rows) == 0 {
		wire.MarkComplete(c.Data())
		d.nextBody = 0
	} else if count == rowPackets && len(*rows) > 0 {
		d.nextBody = int((*rows)[0].index)
		*rows = nil
	}
	more = p.packChunks(&c, sent)
	a.packet = c.Data()
	p.stats.PacketsOut++
	p.stats.BytesOut += uint64(len(a.packet))
	return a.packet, more || len(*rows) > 0
}

// ageOf returns how many snapshots ago an acknowledged one was taken, or 0 if it cannot be the base of a delta.
func ageOf(snapshot, acked uint32) uint32 {
	if acked == 0 || snapshot-acked > wire.MaxAge {
		return 0
	}
	return snapshot - acked
}

// fits reports whether a packet still has room for its ending. If not, it takes back what was written after a mark.
func fits(c *bits.Coder, mark int) bool {
	const endings = 8 // bits
	if c.Len()+endings <= 8*MaxPacket {
		return true
	}
	c.Rewind(mark)
	return false
}

// packRow writes a row as its difference from the last that the client has acknowledged, and reports whether it fits.
func (p *Peer) packRow(c *bits.Coder, head *wire.Down, id rowID, after int) bool {
	var base wire.Row
	mark := c.Len()
	rows := p.history(id)
	acked := p.downlink.acked[id.table][id.index]
	record := wire.Record{Index: int(id.index), Age: ageOf(head.Snapshot, acked)}
	if record.Age > 0 {
		base = rows.AsOf(acked).Row
	}
	c.Flag(true)
	record.Code(c, head, after)
	wire.Table(id.table).Code(c, &rows.Newest().Row, &base)
	return fits(c, mark)
}

// packChunks fills the packet up with reliable data, and reports whether more is due.
func (p *Peer) packChunks(c *bits.Coder, sent *sentPacket) (more bool) {
	const unmeasured = 0.25 // s of round trip
	d := p.downlink
	wait := geom.Mul(1.25, d.roundTrip) + 1/p.authority.config.SnapshotRate
	if d.roundTrip == 0 {
		wait += unmeasured
	}
	for {
		chunk, due := d.stream.Due(sent.time - wait)
		if mark := c.Len(); due {
			c.Flag(true)
			chunk.Code(c)
			more = !fits(c, mark)
		}
		if !due || more {
			c.Flag(false)
			return more
		}
		sent.chunks = append(sent.chunks, chunk.Number)
		if d.stream.Sent(chunk.Number, sent.time) {
			p.stats.Resent++
		}
	}
}

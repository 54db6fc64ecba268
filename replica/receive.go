package replica

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica/internal/bits"
	"github.com/heftsim/heft/replica/internal/history"
	"github.com/heftsim/heft/replica/internal/wire"
)

// Receive takes an authority's packet, and keeps nothing of it. Packets may be lost,
// repeated and out of order. An error is final: the client then does nothing more.
func (c *Client) Receive(packet []byte) error {
	if c.err == nil {
		c.fail(c.read(packet))
	}
	return c.err
}

func (c *Client) read(packet []byte) error {
	if len(packet) > MaxPacket {
		return fmt.Errorf("a packet has %d bytes; the limit is %d", len(packet), MaxPacket)
	}
	var head wire.Down
	r := bits.Reader(packet)
	if head.Code(&r); !r.Check(head.Received <= c.uplink.total(), "it acknowledges items that were never sent") ||
		!r.Check(head.Sequence > 0 && head.Snapshot > 0, "it has no number") || !c.acks.Add(head.Sequence) {
		return r.Err()
	}
	c.heard = true
	c.uplink.acknowledge(head.Received)
	for table := range wire.Tables {
		for record := (wire.Record{Index: -1}); r.Flag(false); {
			if record.Code(&r, &head, record.Index); r.Check(record.Index < table.Size(), "a row's index is too high") {
				c.readRow(&r, &head, table, record)
			}
		}
	}
	for r.Flag(false) {
		var chunk wire.Chunk
		if chunk.Code(&r); r.Err() == nil {
			r.Fail(c.stream.Add(chunk))
		}
	}
	if r.End() != nil {
		return r.Err()
	}
	if head.Snapshot > c.newest.snapshot {
		c.newest = moment{head.Snapshot, head.Step}
	}
	if head.Whole && head.Snapshot > c.whole.snapshot {
		c.whole = moment{head.Snapshot, head.Step}
	}
	return c.readMessages()
}

// made returns what is at an index of a list, and makes it if need be.
func made[T any](list *[]*T, index int) *T {
	at := slot(list, index)
	if *at == nil {
		*at = new(T)
	}
	return *at
}

// found returns what is at an index of a list, or nil.
func found[T any](list []*T, index int) *T {
	if index >= len(list) {
		return nil
	}
	return list[index]
}

func (c *Client) readRow(r *bits.Coder, head *wire.Down, table wire.Table, record wire.Record) {
	past := &c.self
	switch table {
	case wire.Players:
		past = &made(&c.players, record.Index).History
	case wire.Bodies:
		past = &made(&c.bodies, record.Index).History
	}
	var base wire.Row
	last := past.Newest()
	isNew := last == nil || last.Snapshot < head.Snapshot // an overtaken row is never made a base
	if isNew && record.Age > 0 {
		e := past.AsOf(head.Snapshot - record.Age)
		if !r.Check(e != nil && e.Snapshot+record.Age == head.Snapshot, "a row's base has never come") {
			return
		}
		base = e.Row
	}
	e := history.Entry{Snapshot: head.Snapshot, Step: head.Step}
	if table.Code(r, &e.Row, &base); !isNew || r.Err() != nil {
		return
	}
	if last != nil { // it was as before for as long as snapshots said nothing of it
		if e.From = last.Step; c.whole.snapshot < head.Snapshot {
			e.From = max(e.From, c.whole.step)
		}
		if table == wire.Bodies && last.Row[wire.BodyFlags]&wire.Asleep != 0 && c.sim != nil {
			e.From = max(e.From, e.Step-min(e.Step, uint64(math.Ceil(c.welcome.Rate/c.welcome.SnapshotRate))))
		}
	}
	past.Add(&e)
}

func (c *Client) readMessages() error {
	done := 0
	defer func() { c.stream.Skip(done) }()
	for {
		count, err := c.message.Decode(c.stream.Bytes()[done:])
		if count == 0 || err != nil {
			return err
		}
		if done += count; (c.sim == nil) != (c.message.Kind == wire.WelcomeMessage) {
			return errors.New("a welcome must come first, and once")
		}
		if err := c.obey(&c.message); err != nil {
			return err
		}
	}
}

func (c *Client) obey(m *wire.Message) error {
	switch m.Kind {
	case wire.WelcomeMessage:
		if !(0 < m.Welcome.SnapshotRate && m.Welcome.SnapshotRate <= m.Welcome.Rate) {
			return errors.New("the rate of snapshots is out of range")
		}
		c.welcome, c.player = m.Welcome, m.Player
		return c.makeSim()
	case wire.SettingsMessage:
		return c.setPlayer(m.Settings)
	case wire.PlayerMessage:
		p := made(&c.players, int(m.Player.Index))
		c.remember(goneName{player: p.id, name: p.name})
		p.id, p.name, p.desktop = m.Player, m.Name, m.Desktop
	case wire.BodyMessage:
		b := made(&c.bodies, int(m.Body.Index))
		c.remember(goneName{body: b.view.ID, name: b.view.Name})
		c.withdraw(b)
		b.describe(m.Body, m.Description)
	case wire.StandingsMessage:
		if b := found(c.bodies, int(m.Body.Index)); b != nil && b.view.ID == m.Body {
			b.standings = m.Standings
			c.sim.Systems().Interaction.SetActionRecords(m.Body, m.Standings)
		}
	case wire.EventMessage:
		if c.arrived = append(c.arrived, m.Event); m.Event.Type == event.RequestAnswered {
			c.answered(&m.Event)
		}
	case wire.DescribedMessage:
		c.described = true
	}
	return nil
}

// goneName is that of a body or a player whose slot another has taken.
type goneName struct {
	body   physics.BodyID
	player claim.PlayerID
	name   string
}

func (c *Client) remember(gone goneName) {
	const kept = 256
	if gone.name != "" {
		c.gone = append(slices.Delete(c.gone, 0, len(c.gone)/kept), gone)
	}
}

func (c *Client) recall(body physics.BodyID, player claim.PlayerID) string {
	for _, gone := range slices.Backward(c.gone) {
		if gone.body == body && gone.player == player {
			return gone.name
		}
	}
	return ""
}

// BodyName returns that of a body, even one that has lately been removed.
func (c *Client) BodyName(id physics.BodyID) string {
	if b := found(c.bodies, int(id.Index)); b != nil && b.view.ID == id {
		return b.view.Name
	}
	return c.recall(id, claim.PlayerID{})
}

// PlayerName returns that of a player, even one who has lately left.
func (c *Client) PlayerName(id claim.PlayerID) string {
	if p := found(c.players, int(id.Index)); p != nil && p.id == id {
		return p.name
	}
	return c.recall(physics.BodyID{}, id)
}

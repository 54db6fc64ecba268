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

// Receive takes an authority's packet, and does not keep the slice. Packets may be lost, repeated and out of order. An
// error is final: the client then does nothing more.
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
	head.Code(&r)
	if !r.Check(head.Received <= c.uplink.total(), "it acknowledges items that were never sent") ||
		!r.Check(head.Sequence > 0 && head.Snapshot > 0, "it has no number") || !c.acks.Add(head.Sequence) {
		return r.Err()
	}
	c.heard = true
	c.uplink.acknowledge(head.Received)
	for table := range wire.Tables {
		for record := (wire.Record{Index: -1}); r.Flag(false); {
			record.Code(&r, &head, record.Index)
			if r.Check(record.Index < table.Size(), "a row's index is too high") {
				c.readRow(&r, &head, table, record)
			}
		}
	}
	for r.Flag(false) {
		var chunk wire.Chunk
		chunk.Code(&r)
		if r.Err() == nil {
			r.Fail(c.stream.Add(chunk))
		}
	}
	if r.End() != nil {
		return r.Err()
	}
	if head.Snapshot > c.newest.snapshot {
		c.newest = snapshotID{head.Snapshot, head.Step}
	}
	if head.Complete && head.Snapshot > c.complete.snapshot {
		c.complete = snapshotID{head.Snapshot, head.Step}
	}
	return c.readMessages()
}

// ensureAt returns the element at an index of a list, and makes it if need be.
func ensureAt[T any](list *[]*T, index int) *T {
	at := growTo(list, index)
	if *at == nil {
		*at = new(T)
	}
	return *at
}

// elementAt returns the element at an index of a list, or nil.
func elementAt[T any](list []*T, index int) *T {
	if index >= len(list) {
		return nil
	}
	return list[index]
}

func (c *Client) readRow(r *bits.Coder, head *wire.Down, table wire.Table, record wire.Record) {
	rows := &c.self
	switch table {
	case wire.Players:
		rows = &ensureAt(&c.players, record.Index).History
	case wire.Bodies:
		rows = &ensureAt(&c.bodies, record.Index).History
	}
	var base wire.Row
	last := rows.Newest()
	isNew := last == nil || last.Snapshot < head.Snapshot // A row that arrives out of order is never used as a base.
	if isNew && record.Age > 0 {
		e := rows.AsOf(head.Snapshot - record.Age)
		if !r.Check(e != nil && e.Snapshot+record.Age == head.Snapshot, "a row's base has never come") {
			return
		}
		base = e.Row
	}
	e := history.Entry{Snapshot: head.Snapshot, Step: head.Step}
	table.Code(r, &e.Row, &base)
	if !isNew || r.Err() != nil {
		return
	}
	if last != nil { // The row was unchanged for as long as complete snapshots left it out.
		e.From = last.Step
		if c.complete.snapshot < head.Snapshot {
			e.From = max(e.From, c.complete.step)
		}
		if table == wire.Bodies && last.Row[wire.BodyFlags]&wire.Asleep != 0 && c.sim != nil {
			e.From = max(e.From, e.Step-min(e.Step, uint64(math.Ceil(c.welcome.Rate/c.welcome.SnapshotRate))))
		}
	}
	rows.Add(&e)
}

func (c *Client) readMessages() error {
	done := 0
	defer func() { c.stream.Skip(done) }()
	for {
		count, err := c.message.Decode(c.stream.Bytes()[done:])
		if count == 0 || err != nil {
			return err
		}
		done += count
		if (c.sim == nil) != (c.message.Kind == wire.WelcomeMessage) {
			return errors.New("a welcome must come first, and once")
		}
		if err := c.handleMessage(&c.message); err != nil {
			return err
		}
	}
}

func (c *Client) handleMessage(m *wire.Message) error {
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
		p := ensureAt(&c.players, int(m.Player.Index))
		c.remember(formerName{player: p.id, name: p.name})
		p.id = m.Player
		p.name = m.Name
		p.desktop = m.Desktop
	case wire.BodyMessage:
		b := ensureAt(&c.bodies, int(m.Body.Index))
		c.remember(formerName{body: b.view.ID, name: b.view.Name})
		c.removeBody(b)
		b.describe(m.Body, m.Description)
	case wire.ActionRecordsMessage:
		if b := elementAt(c.bodies, int(m.Body.Index)); b != nil && b.view.ID == m.Body {
			b.actionRecords = m.ActionRecords
			c.sim.Systems().Interaction.SetActionRecords(m.Body, m.ActionRecords)
		}
	case wire.EventMessage:
		c.arrived = append(c.arrived, m.Event)
		if m.Event.Type == event.RequestAnswered {
			c.answered(&m.Event)
		}
	case wire.DescribedMessage:
		c.described = true
	}
	return nil
}

// formerName is the name of a body or a player whose index another has taken.
type formerName struct {
	body   physics.BodyID
	player claim.PlayerID
	name   string
}

func (c *Client) remember(former formerName) {
	const kept = 256
	if former.name != "" {
		c.former = append(slices.Delete(c.former, 0, len(c.former)/kept), former)
	}
}

func (c *Client) recall(body physics.BodyID, player claim.PlayerID) string {
	for _, former := range slices.Backward(c.former) {
		if former.body == body && former.player == player {
			return former.name
		}
	}
	return ""
}

// BodyName returns a body's name, even if it has lately been removed.
func (c *Client) BodyName(id physics.BodyID) string {
	if b := elementAt(c.bodies, int(id.Index)); b != nil && b.view.ID == id {
		return b.view.Name
	}
	return c.recall(id, claim.PlayerID{})
}

// PlayerName returns a player's name, even if they have lately left.
func (c *Client) PlayerName(id claim.PlayerID) string {
	if p := elementAt(c.players, int(id.Index)); p != nil && p.id == id {
		return p.name
	}
	return c.recall(physics.BodyID{}, id)
}

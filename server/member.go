package server

import (
	"cmp"
	"context"
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/heftsim/heft/server/internal/link"
	"github.com/heftsim/heft/server/internal/plain"
)

// transport is how a member is connected, by its name in logs and metrics.
type transport string

const (
	overWebSocket transport = "websocket"
	overQUIC      transport = "quic"
	overJSON      transport = "json"
)

const (
	pingsPerSilence = 4

	inboxSize  = 32  // This is also the most messages of one member that a tick handles.
	outboxSize = 256 // This holds some seconds of snapshots.
)

// seat is what an applicant was granted.
type seat struct {
	Ticket
	desktop       bool
	authenticated bool // They have authenticated, so they replace whoever has their name.
}

// member is one connection to a room. The room only polls its inbox and adds to its outbox without waiting, so nothing
// that a connection does, or fails to do, can hold up a tick.
type member struct {
	seat
	transport transport
	address   string
	conn      link.Conn
	greet     func(link.Welcome) error
	ping      func(context.Context) error // nil where the transport itself notices a client that does not read
	ponged    atomic.Bool                 // A ping has been answered since the room last looked.

	room       *room         // once it has joined
	lateBefore time.Duration // the room's lateness then

	inbox  chan input
	outbox chan output
	spare  buffers

	connected context.Context // It ends with the connection, and its cause is a *link.ClosedError.
	end       context.CancelCauseFunc
}

// output is a message for a member: a packet or, in JSON mode, a text that is yet to be encoded.
type output struct {
	packet []byte
	text   plain.Text
}

func (s *Server) newMember(seat seat, conn link.Conn, t transport, address string) *member {
	m := &member{
		seat: seat, transport: t, address: address, conn: conn,
		inbox: make(chan input, inboxSize), outbox: make(chan output, outboxSize), spare: make(buffers, 8),
	}
	m.connected, m.end = context.WithCancelCause(s.open)
	return m
}

// buffers is a pool for a member's packets. They are reused, since each garbage collection makes some ticks late.
type buffers chan []byte

func (b buffers) copyOf(packet []byte) []byte {
	var buffer []byte
	select {
	case buffer = <-b:
	default:
	}
	return append(buffer[:0], packet...)
}

func (b buffers) recycle(buffer []byte) {
	select {
	case b <- buffer:
	default:
	}
}

// drop ends the connection. The first reason given is the one that counts.
func (m *member) drop(why *link.ClosedError) { m.end(why) }

// causeOf returns why a member's or a room's context ended.
func causeOf(ctx context.Context) *link.ClosedError { return reasonFor(context.Cause(ctx)) }

// offer queues a message, which must not change afterwards.
func (m *member) offer(message output) {
	select {
	case m.outbox <- message:
	default:
		m.drop(link.Closing(link.Slow, "%d messages are waiting to be read", outboxSize))
	}
}

// lateness returns how much time the member's room has lost to stalls since the member joined.
func (m *member) lateness(now time.Time) time.Duration {
	if m.room == nil {
		return 0
	}
	return m.room.lateness(now) - m.lateBefore
}

// serveMember takes a member into its room, and serves it until it has gone.
func (s *Server) serveMember(m *member) {
	r, welcome, why := s.join(m)
	if why != nil {
		m.drop(why)
		s.noteRefusal(m.address, why)
		m.conn.Close(why)
		return
	}
	m.room = r
	m.lateBefore = r.lateness(time.Now())
	log := r.log.With("player", welcome.Player, "transport", m.transport)
	log.Info("joined", "address", m.address, "watching", m.Watch)
	clients := s.metrics.clients.WithLabelValues(string(m.transport))
	clients.Inc()
	defer context.AfterFunc(r.alive, func() { m.drop(causeOf(r.alive)) })()

	var pumps sync.WaitGroup
	pumps.Go(func() { m.drop(s.read(m)) })
	pumps.Go(func() { m.drop(s.write(m, welcome)) })
	if m.ping != nil {
		pumps.Go(func() { m.pingLoop(s.config.Limits.Silence / pingsPerSilence) })
	}
	<-m.connected.Done()
	why = causeOf(m.connected)
	clients.Dec()
	s.metrics.departures.WithLabelValues(string(why.Reason)).Inc()
	log.Info("left", "reason", why.Reason, "detail", why.Detail)
	m.conn.Close(why)
	pumps.Wait()
}

// read fills the inbox, and returns why it stopped.
func (s *Server) read(m *member) *link.ClosedError {
	limits := s.config.Limits
	messages := newRateLimit(limits.MessageRate, "messages", m.lateness)
	bytes := newRateLimit(limits.ByteRate, "bytes", m.lateness)
	count := s.metrics.meter(m.transport, "in")
	decode := m.decoder()
	for {
		message, err := m.conn.Receive()
		if err != nil {
			return reasonFor(err)
		}
		count(message)
		if len(message) > limits.MessageBytes {
			return link.Closing(link.TooLarge, "a message may have %d bytes", limits.MessageBytes)
		}
		now := time.Now()
		if why := cmp.Or(messages.take(now, 1), bytes.take(now, len(message))); why != nil {
			return why
		}
		in, err := decode(message)
		if err != nil {
			return link.Closing(link.Malformed, "%v", err)
		}
		if why := m.post(in); why != nil {
			return why
		}
	}
}

// post puts a message in the inbox, and waits if that is full.
func (m *member) post(in input) *link.ClosedError {
	select {
	case m.inbox <- in: // The usual case needs no timer.
		return nil
	default:
	}
	select {
	case m.inbox <- in:
		return nil
	case <-m.connected.Done():
		return causeOf(m.connected)
	case <-time.After(maxStall):
		return errUnanswered
	}
}

// write sends the welcome and then the outbox, and returns why it stopped.
func (s *Server) write(m *member, welcome link.Welcome) *link.ClosedError {
	count := s.metrics.meter(m.transport, "out")
	send := func(message []byte) error {
		count(message)
		return m.conn.Send(message)
	}
	err := m.greet(welcome)
	for err == nil {
		select {
		case out := <-m.outbox:
			if out.text == nil {
				err = send(out.packet)
				m.spare.recycle(out.packet)
			} else if text, fault := out.text(); fault == nil {
				err = send(text)
			} else {
				return link.Closing(link.RoomFailed, "%v", fault)
			}
		case <-m.connected.Done():
			return causeOf(m.connected)
		}
	}
	return reasonFor(err)
}

// pingLoop pings a member, to show the room that it still reads. The kernel's buffers would hide one that does not for
// minutes, but a ping waits in line behind all that was sent before it.
func (m *member) pingLoop(interval time.Duration) {
	for {
		select {
		case <-m.connected.Done():
			return
		case <-time.After(interval):
		}
		switch err := m.ping(context.Background()); { // Closing the connection ends the wait.
		case err == nil:
			m.ponged.Store(true)
		case errors.Is(err, context.DeadlineExceeded):
			m.drop(link.Closing(link.Slow, "it does not read"))
		}
	}
}

// reasonFor says why a connection ended with an error.
func reasonFor(err error) *link.ClosedError {
	if why, ok := errors.AsType[*link.ClosedError](err); ok {
		return why
	}
	if failure, ok := errors.AsType[net.Error](err); ok && failure.Timeout() {
		return &link.ClosedError{Reason: link.Silent}
	}
	return &link.ClosedError{Reason: link.Left}
}

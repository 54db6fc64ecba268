package server

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"

	"github.com/heftsim/heft/server/internal/link"
)

// transport is how a member is connected, by its name in logs and metrics.
type transport string

const (
	overWebSocket transport = "websocket"
	overQUIC      transport = "quic"
	overJSON      transport = "json"
)

const (
	inboxSize  = 32  // which is also the most that one member can give a tick to do
	outboxSize = 256 // some seconds of snapshots
)

// seat is what an applicant was granted.
type seat struct {
	Ticket
	desktop bool
	proven  bool // the name is theirs, so they take the place of whoever has it
}

// member is one connection to a room. The room only polls its inbox and offers to its outbox, so
// nothing that a connection does or fails to do can hold up a tick.
type member struct {
	seat
	transport transport
	address   string
	conn      link.Conn
	greet     func(link.Welcome) error
	ping      func(context.Context) error // nil where the transport notices a deaf peer by itself

	inbox  chan input
	outbox chan []byte
	spare  buffers

	present context.Context // its cause is a *link.ClosedError
	end     context.CancelCauseFunc
}

func (s *Server) newMember(seat seat, conn link.Conn, t transport, address string) *member {
	m := &member{
		seat: seat, transport: t, address: address, conn: conn,
		inbox: make(chan input, inboxSize), outbox: make(chan []byte, outboxSize), spare: make(buffers, 8),
	}
	m.present, m.end = context.WithCancelCause(s.open)
	return m
}

// buffers are used again for a member's packets, since each collection of garbage makes some ticks late.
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

// causeOf is why a member's or a room's context ended.
func causeOf(ctx context.Context) *link.ClosedError { return reasonFor(context.Cause(ctx)) }

// offer queues a message, which must not change afterwards.
func (m *member) offer(message []byte) {
	select {
	case m.outbox <- message:
	default:
		m.drop(link.Closing(link.Slow, "%d messages are waiting to be read", outboxSize))
	}
}

// attend takes a member into its room, and serves it until it has gone.
func (s *Server) attend(m *member) {
	r, welcome, why := s.join(m)
	if why != nil {
		m.drop(why)
		s.noteRefusal(m.address, why)
		m.conn.Close(why)
		return
	}
	log := r.log.With("player", welcome.Player, "transport", m.transport)
	log.Info("joined", "address", m.address, "watching", m.Watch)
	clients := s.metrics.clients.WithLabelValues(string(m.transport))
	clients.Inc()
	defer context.AfterFunc(r.alive, func() { m.drop(causeOf(r.alive)) })()

	var pumps sync.WaitGroup
	pumps.Go(func() { m.drop(s.read(m)) })
	pumps.Go(func() { m.drop(s.write(m, welcome)) })
	if m.ping != nil {
		pumps.Go(func() { m.probe(s.config.Limits.Silence) })
	}
	<-m.present.Done()
	why = causeOf(m.present)
	clients.Dec()
	s.metrics.departures.WithLabelValues(string(why.Reason)).Inc()
	log.Info("left", "reason", why.Reason, "detail", why.Detail)
	m.conn.Close(why)
	pumps.Wait()
}

// read fills the inbox, and returns why it stopped.
func (s *Server) read(m *member) *link.ClosedError {
	limits := s.config.Limits
	messages, bytes := allowance(limits.MessageRate), allowance(limits.ByteRate)
	count := s.metrics.meter(m.transport, "in")
	silence := time.AfterFunc(limits.Silence, func() {
		if !m.Watch || m.transport != overJSON { // who has nothing to say, and answers pings
			m.drop(link.Closing(link.Silent, "no message for %v", limits.Silence))
		}
	})
	defer silence.Stop()
	decode := m.decoder()
	for {
		message, err := m.conn.Receive()
		if err != nil {
			return reasonFor(err)
		}
		silence.Reset(limits.Silence)
		count(message)
		switch now := time.Now(); {
		case len(message) > limits.MessageBytes:
			return link.Closing(link.TooLarge, "a message may have %d bytes", limits.MessageBytes)
		case !messages.AllowN(now, 1):
			return link.Closing(link.TooFast, "over %d messages a second", limits.MessageRate)
		case !bytes.AllowN(now, len(message)):
			return tooManyBytes(bytes)
		}
		in, err := decode(message)
		if err != nil {
			return link.Closing(link.Malformed, "%v", err)
		}
		select {
		case m.inbox <- in:
		case <-m.present.Done():
			return causeOf(m.present)
		}
	}
}

// write sends the welcome and then the outbox, and returns why it stopped.
func (s *Server) write(m *member, welcome link.Welcome) *link.ClosedError {
	count := s.metrics.meter(m.transport, "out")
	err := m.greet(welcome)
	for err == nil {
		select {
		case message := <-m.outbox:
			count(message)
			if err = m.conn.Send(message); m.transport != overJSON { // whose states are shared
				m.spare.recycle(message)
			}
		case <-m.present.Done():
			return causeOf(m.present)
		}
	}
	return reasonFor(err)
}

// probe drops a member who has stopped reading, or is far behind. The kernel's buffers would hide
// that for minutes, but a ping waits in line behind all that was sent before it.
func (m *member) probe(patience time.Duration) {
	ticker := time.NewTicker(patience / 4)
	defer ticker.Stop()
	for {
		select {
		case <-m.present.Done():
			return
		case <-ticker.C:
		}
		overdue := time.AfterFunc(patience, func() { m.drop(link.Closing(link.Slow, "no answer to a ping in %v", patience)) })
		err := m.ping(context.Background()) // closing the connection ends it
		overdue.Stop()
		if errors.Is(err, context.DeadlineExceeded) {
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

package client

import (
	"bytes"
	"context"
	"sync"
	"time"

	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/server/internal/link"
)

const (
	queueSize  = 256 // packets each way: some seconds' worth
	maxSilence = 10  // s that the server may be silent
)

// Session is a [replica.Client] on a connection and the wall clock. Like it, a Session is for one goroutine.
type Session struct {
	*replica.Client
	conn  *Conn
	start time.Time

	in, out chan []byte
	alive   context.Context
	end     context.CancelCauseFunc
	pumps   sync.WaitGroup
}

// Join dials a room and starts a session in it. The context limits only the joining, and not the session.
func Join(ctx context.Context, address string, options Options) (*Session, error) {
	conn, err := Dial(ctx, address, options)
	if err != nil {
		return nil, err
	}
	s := &Session{
		Client: replica.NewClient(options.View), conn: conn, start: time.Now(),
		in: make(chan []byte, queueSize), out: make(chan []byte, queueSize),
	}
	s.alive, s.end = context.WithCancelCause(context.Background())
	s.pumps.Go(s.receive)
	s.pumps.Go(s.send)
	return s, nil
}

func (s *Session) receive() {
	for {
		packet, err := s.conn.Receive()
		if err != nil {
			s.end(err)
			return
		}
		offer(s.in, packet)
	}
}

// send sends the outgoing packets. It ignores errors: receive finds that the connection has ended, and also learns
// why.
func (s *Session) send() {
	for {
		select {
		case packet := <-s.out:
			_ = s.conn.Send(packet)
		case <-s.alive.Done():
			return
		}
	}
}

// offer loses a packet for which there is no room, as a network would.
func offer(queue chan<- []byte, packet []byte) {
	select {
	case queue <- packet:
	default:
	}
}

// Welcome returns what the server said as the session joined.
func (s *Session) Welcome() Welcome { return s.conn.Welcome() }

// Now returns the time on the session's clock, in seconds since it joined. Give frames their times from it.
func (s *Session) Now() float64 { return time.Since(s.start).Seconds() }

// Update takes in the packets that have arrived, advances the view to now, and sends what is due. Call it for every
// frame or tick; it never waits. After an error the session is over, and must be closed.
func (s *Session) Update() error {
	for n := len(s.in); n > 0; n-- {
		if err := s.Receive(<-s.in); err != nil {
			s.end(err)
			break
		}
	}
	s.Advance(s.Now())
	for packet := range s.Packets() {
		offer(s.out, bytes.Clone(packet))
	}
	if s.Silence() > maxSilence {
		s.end(link.Closing(link.Silent, "nothing from the server for %d s", maxSilence))
	}
	return publicError(context.Cause(s.alive))
}

// Close leaves the room.
func (s *Session) Close() {
	s.end(&link.ClosedError{Reason: link.Left})
	s.conn.Close()
	s.pumps.Wait()
}

package server

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/url"
	"sync/atomic"

	"github.com/quic-go/quic-go"
	"golang.org/x/time/rate"

	"github.com/heftsim/heft/server/internal/link"
)

// ServeQUIC serves clients on a UDP socket, and returns nil once the server has shut down. The socket is the caller's to close.
func (s *Server) ServeQUIC(socket net.PacketConn, certificates *tls.Config) error {
	if certificates == nil {
		return errors.New("QUIC needs a TLS certificate")
	}
	certificates = certificates.Clone()
	certificates.NextProtos = []string{link.Binary}

	var open atomic.Int64
	unverified := rate.NewLimiter(100, 100)
	transport := &quic.Transport{
		Conn: socket,
		// In a flood, clients must show that their address is theirs before they cost a handshake.
		VerifySourceAddress: func(net.Addr) bool { return !unverified.Allow() },
		ConnContext: func(ctx context.Context, _ *quic.ClientInfo) (context.Context, error) {
			if open.Load() >= int64(s.config.Limits.sockets()) {
				return nil, errors.New("too many connections")
			}
			open.Add(1)
			context.AfterFunc(ctx, func() { open.Add(-1) })
			return ctx, nil
		},
	}
	defer transport.Close() //nolint:errcheck // every connection has been closed, with its reason
	config := link.QUICConfig()
	config.MaxIdleTimeout = max(2*s.config.Limits.Silence, 2*link.GreetingTimeout) // The server's own timeout comes first, and tells the client why.
	listener, err := transport.Listen(certificates, config)
	if err != nil {
		return err
	}
	for {
		conn, err := listener.Accept(s.ended)
		switch {
		case s.ended.Err() != nil:
			return nil
		case err != nil:
			return err
		case s.enter():
			go s.serveQUIC(conn)
		default:
			s.noteRefusal(conn.RemoteAddr().String(), errDraining)
			link.QUIC{Conn: conn}.Close(errDraining)
		}
	}
}

// serveQUIC admits a client, and serves it until it leaves.
func (s *Server) serveQUIC(conn *quic.Conn) {
	defer s.running.Done()
	q := link.QUIC{Conn: conn}
	address := conn.RemoteAddr().String()
	ctx, cancel := context.WithTimeout(s.accepting, link.GreetingTimeout)
	defer cancel()

	var seat seat
	stream, hello, why := s.readHello(ctx, conn)
	if why == nil {
		seat, why = s.admitHello(ctx, hello, address)
	}
	if why != nil {
		s.noteRefusal(address, why)
		q.Close(why)
		return
	}
	m := s.newMember(seat, q, overQUIC, address)
	m.greet = func(welcome link.Welcome) error { return link.WriteGreeting(stream, welcome) }
	s.serveMember(m)
}

func (s *Server) readHello(ctx context.Context, conn *quic.Conn) (stream *quic.Stream, hello link.Hello, why *link.ClosedError) {
	stream, err := conn.AcceptStream(ctx)
	if err == nil {
		defer context.AfterFunc(ctx, func() { stream.CancelRead(0) })()
		err = link.ReadGreeting(stream, &hello)
	}
	switch {
	case s.isDraining():
		why = errDraining
	case ctx.Err() != nil:
		why = link.Closing(link.Silent, "no hello in %v", link.GreetingTimeout)
	case err != nil:
		why = link.Closing(link.Malformed, "the hello: %v", err)
	case !conn.ConnectionState().SupportsDatagrams.Remote:
		why = link.Closing(link.Malformed, "the client must take datagrams")
	}
	return stream, hello, why
}

func (s *Server) admitHello(ctx context.Context, hello link.Hello, address string) (seat, *link.ClosedError) {
	target, err := url.ParseRequestURI(hello.Target)
	if err != nil {
		return seat{}, link.Closing(link.Malformed, "the hello's target must be a path, such as /rooms/lobby")
	}
	return s.admit(ctx, Applicant{Token: hello.Token, Address: address, Private: true}, target)
}

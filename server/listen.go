package server

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"golang.org/x/net/netutil"

	"github.com/heftsim/heft/internal/serving/certs"
	"github.com/heftsim/heft/server/internal/link"
)

// ErrExposed is the cause when [Server.Listen] refuses an address that other machines could reach.
var ErrExposed = errors.New("an address other than loopback needs TLS and authentication")

// Listen serves WebSocket on a TCP address, and QUIC on the same UDP one, until the server has shut down.
// It returns at once, with the address that it bound. On loopback the certificates may be nil: WebSocket
// is then plain, and QUIC has a self-signed certificate.
func (s *Server) Listen(address string, certificates *tls.Config) (net.Addr, error) {
	if err := s.mayListen(address, certificates); err != nil {
		return nil, err
	}
	forQUIC := certificates
	if forQUIC == nil {
		own, err := certs.SelfSigned(365*24*time.Hour, "localhost", "127.0.0.1", "::1")
		if err != nil {
			return nil, err
		}
		forQUIC = &tls.Config{Certificates: []tls.Certificate{own}}
	}
	tcp, udp, err := bind(address)
	if err != nil {
		return nil, err
	}
	s.serveHTTP(tcp, certificates, s)
	s.listening.Go(func() {
		s.noteListener(s.ServeQUIC(udp, forQUIC))
		_ = udp.Close()
	})
	return tcp.Addr(), nil
}

// ListenAdmin serves [Server.Admin] on a TCP address of its own, without TLS, until the server has shut down.
func (s *Server) ListenAdmin(address string) (net.Addr, error) {
	tcp, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	s.serveHTTP(tcp, nil, s.Admin())
	return tcp.Addr(), nil
}

func (s *Server) mayListen(address string, certificates *tls.Config) error {
	if _, _, err := net.SplitHostPort(address); err != nil {
		return fmt.Errorf("%q is not a host and a port, such as 127.0.0.1:7777", address)
	}
	if !link.IsLoopback(address) && (certificates == nil || s.config.Authenticate == nil) {
		return fmt.Errorf("%s: %w", address, ErrExposed)
	}
	return nil
}

// bind takes the same port for TCP and UDP.
func bind(address string) (tcp net.Listener, udp net.PacketConn, err error) {
	for range 10 { // A port that the system picks for TCP may be in use for UDP.
		if tcp, err = net.Listen("tcp", address); err != nil {
			break
		}
		if udp, err = net.ListenPacket("udp", tcp.Addr().String()); err == nil {
			break
		}
		_ = tcp.Close()
	}
	return tcp, udp, err
}

func (s *Server) serveHTTP(tcp net.Listener, certificates *tls.Config, handler http.Handler) {
	tcp = netutil.LimitListener(tcp, s.config.Limits.sockets())
	if certificates != nil {
		certificates = certificates.Clone()
		certificates.NextProtos = []string{"http/1.1"} // A WebSocket needs a connection to itself.
		tcp = tls.NewListener(tcp, certificates)
	}
	web := &http.Server{
		Handler:        handler,
		MaxHeaderBytes: link.MaxGreeting,
		// None of these outlasts the upgrade to a WebSocket.
		ReadTimeout: link.GreetingTimeout, WriteTimeout: 3 * link.GreetingTimeout,
		ErrorLog: slog.NewLogLogger(s.log.Handler(), slog.LevelDebug), // Anyone can cause these errors.
	}
	context.AfterFunc(s.ended, func() { _ = web.Close() })
	s.listening.Go(func() { s.noteListener(web.Serve(tcp)) })
}

// noteListener makes the server unhealthy if a listener has failed, so that its supervisor restarts it.
func (s *Server) noteListener(err error) {
	if err != nil && !errors.Is(err, http.ErrServerClosed) {
		s.log.Error("a listener failed", "error", err)
		s.listenerFailed.Store(true)
	}
}

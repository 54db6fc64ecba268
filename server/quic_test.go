package server_test

import (
	"crypto/tls"
	"errors"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/heftsim/heft/internal/serving/certs"
	"github.com/heftsim/heft/server"
	"github.com/heftsim/heft/server/internal/link"
)

// The client here is written from docs/server.md, without package client.
func TestQUICGreetings(t *testing.T) {
	t.Parallel()
	certificate := must(certs.SelfSigned(time.Hour, "127.0.0.1"))
	r := serve(t, server.Config{}, &tls.Config{Certificates: []tls.Certificate{certificate}})
	transport := &quic.Transport{Conn: must(net.ListenPacket("udp", "127.0.0.1:0"))}
	defer func() { _, _ = transport.Close(), transport.Conn.Close() }()
	trust := &tls.Config{RootCAs: certs.Pool(certificate), ServerName: "127.0.0.1", NextProtos: []string{"heft.v1"}}

	for _, c := range []struct {
		hello     string
		datagrams bool
		want      string
	}{
		{`{"target":"/rooms/den?player=ada"}`, true, `"room":"den","player":"ada"`},
		{`{"target":"/rooms/den"}`, false, "malformed: the client must take datagrams"},
		{`{"target":"/metrics"}`, true, "malformed: a room's path"},
		{`{"target":"den"}`, true, "malformed: the hello's target"},
		{`GET / HTTP/1.1`, true, "malformed: the hello"},
		{`{"token":"` + strings.Repeat("a", link.MaxGreeting), true, "malformed: the hello"},
		{`{"target":`, true, "silent: no hello"},
	} {
		conn := must(transport.Dial(t.Context(), must(net.ResolveUDPAddr("udp", r.address)), trust, &quic.Config{EnableDatagrams: c.datagrams}))
		stream, reply := must(conn.OpenStreamSync(t.Context())), make([]byte, 200)
		_, _ = stream.Write([]byte(c.hello)) // the read has any refusal
		n, err := stream.Read(reply)
		got := string(reply[:n])
		if goodbye, ok := errors.AsType[*quic.ApplicationError](err); ok {
			got = goodbye.ErrorMessage
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%.40s is answered %q, %v; want %q", c.hello, got, err, c.want)
		}
		_ = conn.CloseWithError(0, "")
	}
}

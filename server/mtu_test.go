package server_test

import (
	"crypto/tls"
	"fmt"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/heftsim/heft/internal/serving/certs"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/server"
	"github.com/heftsim/heft/server/client"
	"github.com/heftsim/heft/server/internal/link"
)

// narrowPath relays one client's UDP to a server on loopback, and silently drops any payload
// above a size. It returns its own address.
func narrowPath(t *testing.T, to string, size int) string {
	t.Helper()
	socket := must(net.ListenPacket("udp", "127.0.0.1:0"))
	far := must(net.ResolveUDPAddr("udp", to))
	var relay sync.WaitGroup
	relay.Go(func() {
		var near net.Addr
		packet := make([]byte, 1<<16)
		for {
			n, from, err := socket.ReadFrom(packet)
			switch {
			case err != nil:
				return
			case n > size:
			case from.String() == to:
				_, _ = socket.WriteTo(packet[:n], near)
			default:
				near = from
				_, _ = socket.WriteTo(packet[:n], far)
			}
		}
	})
	t.Cleanup(func() {
		_ = socket.Close()
		relay.Wait()
	})
	return socket.LocalAddr().String()
}

func TestQUICNeedsOnlyTheSmallestPacketsThatItsStandardAllows(t *testing.T) {
	t.Parallel()
	const boxes = 200 // whose descriptions fill several packets
	scene := "heft: 1\nbodies:\n"
	for i := range boxes {
		scene += fmt.Sprintf("  - {shape: {box: [0.1, 0.1, 0.1]}, position: [%d, 0.05, 3]}\n", i)
	}
	certificate := must(certs.SelfSigned(time.Hour, "127.0.0.1"))
	r := serve(t, server.Config{Open: func(string) (server.Room, error) {
		game, err := must(scenarios.Parse(strings.NewReader(scene), "boxes")).Room(scenarios.Options{})
		return server.Room{Game: game}, err
	}}, &tls.Config{Certificates: []tls.Certificate{certificate}})
	direct := r.address
	options := client.Options{TLS: &tls.Config{RootCAs: certs.Pool(certificate)}}

	r.address = narrowPath(t, direct, 1200)
	p := r.join("quic", "a", options)
	p.playsOn()
	if got := len(p.Bodies(nil)); got != boxes+1 {
		t.Errorf("the client sees %d bodies", got)
	}

	// The server's refusal of this packet shows that one of the greatest size arrives.
	r.address = narrowPath(t, direct, 1200)
	conn := must(client.Dial(t.Context(), r.url("quic", "a"), options))
	defer conn.Close()
	err := conn.Send([]byte(strings.Repeat("\xff", replica.MaxPacket)))
	for err == nil {
		_, err = conn.Receive()
	}
	wantReason(t, err, link.Malformed)
}

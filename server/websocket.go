package server

import (
	"bufio"
	"context"
	"encoding/json"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/coder/websocket"

	"github.com/heftsim/heft/server/internal/link"
)

// serveWebSocket admits a client, and serves it until it leaves.
func (s *Server) serveWebSocket(w http.ResponseWriter, r *http.Request) {
	applicant := Applicant{Address: r.RemoteAddr, Private: r.TLS != nil || link.IsLoopback(r.RemoteAddr), HTTP: r}
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		applicant.Token = strings.TrimSpace(token)
	}
	seat, why := s.admit(r.Context(), applicant, r.URL)
	if why == nil && !s.enter() {
		why = errDraining
	}
	if why != nil {
		s.noteRefusal(r.RemoteAddr, why)
		http.Error(w, why.Error(), statusOf(why))
		return
	}
	defer s.running.Done()
	if r.Header.Get("Upgrade") == "" { // This is a person, with a browser or curl.
		w.Header().Set("Upgrade", "websocket")
		http.Error(w, "This is a heft server. Connect by WebSocket, or with `heft join` or `heft view`.", http.StatusUpgradeRequired)
		return
	}

	metered := &meteredUpgrade{ResponseWriter: w}
	conn, err := websocket.Accept(metered, r, &websocket.AcceptOptions{
		Subprotocols:       []string{link.Binary, link.JSON},
		InsecureSkipVerify: true, // admit has checked the origin, and more strictly
	})
	if err != nil {
		return // Accept has answered.
	}
	conn.SetReadLimit(-1)
	ws := &link.WebSocket{Conn: conn, Socket: &metered.socket, Kind: websocket.MessageText, Limit: s.config.Limits.MessageBytes}
	m := s.newMember(seat, ws, overJSON, r.RemoteAddr)
	metered.socket.bytes = newRateLimit(s.config.Limits.ByteRate, "bytes", m.lateness)
	switch {
	case conn.Subprotocol() == link.Binary:
		ws.Kind = websocket.MessageBinary
		m.transport = overWebSocket
	case conn.Subprotocol() == "" && r.Header.Get("Sec-WebSocket-Protocol") != "":
		m.drop(link.Closing(link.Malformed, "this server speaks %s and %s", link.Binary, link.JSON))
	}
	m.ping = conn.Ping
	m.greet = func(welcome link.Welcome) error {
		text, err := json.Marshal(welcome)
		if err != nil {
			return err
		}
		return conn.Write(context.Background(), websocket.MessageText, text)
	}
	s.serveMember(m)
}

func statusOf(why *link.ClosedError) int {
	if why.Reason == link.Draining {
		return http.StatusServiceUnavailable
	}
	return link.Codes[why.Reason] - 4000
}

// meteredUpgrade hands the WebSocket library a socket that counts what it reads. Counting
// messages would miss a flood of pings, or of the empty parts of an endless message.
type meteredUpgrade struct {
	http.ResponseWriter
	socket meteredSocket
}

func (u *meteredUpgrade) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	socket, buffers, err := http.NewResponseController(u.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	u.socket.Conn = socket
	return &u.socket, buffers, nil
}

type meteredSocket struct {
	net.Conn
	bytes *rateLimit // set before the first read
}

func (s *meteredSocket) Read(buffer []byte) (int, error) {
	n, err := s.Conn.Read(buffer)
	if why := s.bytes.take(time.Now(), n); why != nil {
		return 0, why
	}
	return n, err
}

package client

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"slices"
	"strings"

	"github.com/coder/websocket"
	"github.com/quic-go/quic-go"

	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/server/internal/link"
)

// Options say who joins a room, in which role, and which servers they trust.
type Options struct {
	// Player is the name to ask for. A token's name takes its place.
	Player string
	// Token is for a server that authenticates. It is sent without TLS only to this machine.
	Token string
	// Watch joins without a player.
	Watch bool
	// Desktop joins as a desktop player, not a tracked one.
	Desktop bool
	// TLS is for wss:// and quic://, such as to trust a private authority. Without it, quic:// to this
	// machine accepts any certificate, which is the same trust as ws:// has.
	TLS *tls.Config
	// View has the settings of the predicted view that [Join] makes.
	View replica.ClientConfig
}

// Dial joins the room at an address such as ws://127.0.0.1:7777/rooms/lobby, wss://… or quic://….
// The context limits only the joining, and not the connection.
func Dial(ctx context.Context, address string, options Options) (*Conn, error) {
	target, err := resolveTarget(address, &options)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, 3*link.GreetingTimeout)
	defer cancel()
	dial := dialWebSocket
	if target.Scheme == "quic" {
		dial = dialQUIC
	}
	conn, err := dial(ctx, target, options)
	if err != nil {
		return nil, fmt.Errorf("cannot join %s://%s%s: %w%s", target.Scheme, target.Host, target.Path, publicError(err), hint(err, target))
	}
	return conn, nil
}

// hint returns a hint on the likely cause of a network error, or "".
func hint(err error, target *url.URL) string {
	_, isUnanswered := errors.AsType[*quic.IdleTimeoutError](err)
	failure, _ := errors.AsType[*net.OpError](err)
	switch unreached := isUnanswered || failure != nil && failure.Op == "dial"; {
	case errors.Is(err, http.ErrSchemeMismatch):
		return "; the server has no TLS, so use ws://"
	case unreached && target.Port() == "":
		return "; the address has no port, and heft serve's is 7777 unless it was given another"
	case isUnanswered:
		return "; is a server listening there, and does UDP get through?"
	case unreached:
		return "; is a server listening there?"
	}
	return ""
}

// resolveTarget returns the address with the options in its query. It moves any token from the address to the options, to
// keep it out of logs.
func resolveTarget(address string, options *Options) (*url.URL, error) {
	address = strings.TrimSpace(address)
	if !strings.Contains(address, "://") {
		address = "ws://" + address
	}
	target, err := url.Parse(address)
	if err != nil || !IsURL(address) || target.Hostname() == "" {
		return nil, errors.New("a room's address is like ws://127.0.0.1:7777/rooms/lobby, with ws, wss or quic")
	}
	query := target.Query()
	if options.Token == "" {
		options.Token = query.Get("token")
	}
	query.Del("token")
	if options.Player != "" && !query.Has("player") {
		query.Set("player", options.Player)
	}
	if options.Watch {
		query.Set("as", "watcher")
	} else if options.Desktop {
		query.Set("as", "desktop")
	}
	target.RawQuery = query.Encode()
	if inClear := target.Scheme == "ws" || target.Scheme == "http"; inClear && options.Token != "" && !link.IsLoopback(target.Host) {
		return nil, fmt.Errorf("%s:// would show the token to the network: use wss:// or quic://", target.Scheme)
	}
	return target, nil
}

func dialWebSocket(ctx context.Context, target *url.URL, options Options) (*Conn, error) {
	transport := &http.Transport{TLSClientConfig: options.TLS, Proxy: http.ProxyFromEnvironment}
	defer transport.CloseIdleConnections()
	request := &websocket.DialOptions{Subprotocols: []string{link.Binary}, HTTPHeader: http.Header{}, HTTPClient: &http.Client{
		Transport:     transport,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }, // the token is for this server
	}}
	if options.Token != "" {
		request.HTTPHeader.Set("Authorization", "Bearer "+options.Token)
	}
	ws := &link.WebSocket{Kind: websocket.MessageBinary, Limit: 1 << 20}
	traced := httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(got httptrace.GotConnInfo) { ws.Socket = got.Conn }})
	conn, response, err := websocket.Dial(traced, target.String(), request) //nolint:bodyclose // the library does
	if err != nil {
		return nil, refusal(response, err)
	}
	ws.Conn = conn
	conn.SetReadLimit(-1)
	return awaitWelcome(ctx, ws, func(welcome *link.Welcome) error {
		message, err := ws.Receive()
		if err != nil {
			return err
		}
		return json.Unmarshal(message, welcome)
	})
}

// refusal finds the cause of a failed WebSocket handshake.
func refusal(response *http.Response, err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	}
	if response == nil || response.Body == nil {
		return err
	}
	body, _ := io.ReadAll(response.Body) // the library keeps the first kilobyte
	if why := link.ParseClosed(string(body)); why != nil {
		return why
	}
	if strings.Contains(string(body), "HTTP request to an HTTPS server") { // as net/http has it
		return errors.New("the server has TLS, so use wss://")
	}
	return fmt.Errorf("the server answered %s: %.80q", response.Status, strings.TrimSpace(string(body)))
}

func dialQUIC(ctx context.Context, target *url.URL, options Options) (*Conn, error) {
	trust := &tls.Config{InsecureSkipVerify: link.IsLoopback(target.Host)}
	if options.TLS != nil {
		trust = options.TLS.Clone()
	}
	trust.NextProtos = []string{link.Binary}
	if trust.ServerName == "" {
		trust.ServerName = target.Hostname()
	}
	socket, remote, err := openUDP(target)
	if err != nil {
		return nil, err
	}
	transport := &quic.Transport{Conn: socket}
	q := &ownedQUIC{release: func() {
		_ = transport.Close()
		_ = socket.Close()
	}}
	if q.Conn, err = transport.Dial(ctx, remote, trust, link.QUICConfig()); err != nil {
		q.release()
		return nil, err
	}
	return awaitWelcome(ctx, q, func(welcome *link.Welcome) error {
		stream, err := q.Conn.OpenStreamSync(ctx)
		if err != nil {
			return err
		}
		if err := link.WriteGreeting(stream, link.Hello{Target: target.RequestURI(), Token: options.Token}); err != nil {
			return err
		}
		return link.ReadGreeting(stream, welcome)
	})
}

// openUDP opens a socket from which to reach the target. If that is on this machine, the socket is bound to loopback.
func openUDP(target *url.URL) (*net.UDPConn, *net.UDPAddr, error) {
	port := target.Port()
	if port == "" {
		port = "443"
	}
	remote, err := net.ResolveUDPAddr("udp", net.JoinHostPort(target.Hostname(), port))
	if err != nil {
		return nil, nil, err
	}
	var local net.UDPAddr
	if remote.IP.IsLoopback() {
		local.IP = remote.IP
	}
	socket, err := net.ListenUDP("udp", &local)
	return socket, remote, err
}

// ownedQUIC is a connection with a socket to itself.
type ownedQUIC struct {
	link.QUIC
	release func()
}

func (q *ownedQUIC) Close(why *link.ClosedError) {
	q.QUIC.Close(why)
	q.release()
}

// IsURL reports whether a text starts with one of the schemes that a client can dial.
//
// It is not promised, and may change in any release.
func IsURL(text string) bool {
	scheme, _, found := strings.Cut(text, "://")
	return found && slices.Contains([]string{"ws", "wss", "http", "https", "quic"}, strings.ToLower(scheme))
}

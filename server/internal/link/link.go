// Package link is what the server and its Go client share: one kind of connection over
// WebSocket and QUIC, the greeting on it, and the reasons for which it ends.
package link

import (
	"fmt"
	"net"
	"net/netip"
	"strings"
	"time"
)

// The protocols' names: WebSocket subprotocols, and for Binary also QUIC's ALPN.
const (
	Binary = "heft.v1"
	JSON   = "heft.json.v1"
)

// GreetingTimeout limits each stage of joining, up to the welcome.
const GreetingTimeout = 5 * time.Second

// Conn carries whole messages. One goroutine may send while another receives, and any may close.
type Conn interface {
	// Send does not keep the message.
	Send(message []byte) error
	// Receive returns a message that is valid until the next. The error is a
	// *ClosedError if the other side gave a reason, or broke a limit.
	Receive() ([]byte, error)
	// Close tells the other side why, and ends any Send and Receive within a second.
	Close(why *ClosedError)
}

// WelcomeType is the Type of a Welcome.
const WelcomeType = "welcome"

// Welcome is the server's first message, as JSON on every transport.
type Welcome struct {
	Type   string  `json:"type"`
	Room   string  `json:"room"`
	Player string  `json:"player"`
	Scene  string  `json:"scene,omitempty"`
	Rate   float64 `json:"rate"` // ticks a second
}

// Reason says why a connection ended, or was refused.
type Reason string

// The reasons. docs/server.md explains them.
const (
	Left         Reason = "left"
	Draining     Reason = "draining"
	Malformed    Reason = "malformed"
	Unauthorized Reason = "unauthorized"
	Forbidden    Reason = "forbidden"
	Silent       Reason = "silent"
	Replaced     Reason = "replaced"
	TooLarge     Reason = "too_large"
	Slow         Reason = "slow"
	TooFast      Reason = "too_fast"
	RoomFailed   Reason = "room_failed"
	Full         Reason = "full"
)

// Codes has each reason's code, for a WebSocket close and a QUIC application error. Each of our own is 4000 plus the
// nearest HTTP status.
var Codes = map[Reason]int{
	Left: 1000, Draining: 1001, Malformed: 4400, Unauthorized: 4401, Forbidden: 4403, Silent: 4408,
	Replaced: 4409, TooLarge: 4413, Slow: 4420, TooFast: 4429, RoomFailed: 4500, Full: 4503,
}

// ClosedError is the error of a connection that was ended or refused on purpose.
type ClosedError struct {
	Reason Reason
	Detail string
}

// Closing returns a ClosedError with a formatted detail.
func Closing(reason Reason, format string, args ...any) *ClosedError {
	return &ClosedError{reason, fmt.Sprintf(format, args...)}
}

func (c *ClosedError) Error() string {
	if c.Detail == "" {
		return string(c.Reason)
	}
	return string(c.Reason) + ": " + c.Detail
}

// brief returns the error's text, cut to what a WebSocket's close frame holds.
func (c *ClosedError) brief() string {
	text := c.Error()
	return strings.ToValidUTF8(text[:min(len(text), 123)], "")
}

// ParseClosed reads back what Error wrote. It returns nil for any other text.
func ParseClosed(text string) *ClosedError {
	reason, detail, _ := strings.Cut(strings.TrimSpace(text), ": ")
	if _, known := Codes[Reason(reason)]; !known {
		return nil
	}
	return &ClosedError{Reason(reason), detail}
}

// IsLoopback reports whether a host, with or without a port, can only be this machine. It
// looks no name up, since whoever owns a name can point it anywhere.
func IsLoopback(address string) bool {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		host = strings.Trim(address, "[]")
	}
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && ip.IsLoopback()
}

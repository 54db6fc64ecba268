package link

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"time"

	"github.com/quic-go/quic-go"
)

// MaxGreeting is the most bytes of a Hello or a Welcome, and of an HTTP request's headers.
const MaxGreeting = 16 << 10

// Hello is what a QUIC client sends on its one stream, in place of an HTTP request. The Welcome comes back on it.
type Hello struct {
	Target string `json:"target"` // a path and query, as for a WebSocket
	Token  string `json:"token,omitempty"`
}

// smallestPacket is the size in bytes that any path for QUIC must carry (RFC 9000, section 14). The library
// starts higher, which fails where a tunnel silently drops large packets. It holds a datagram of replica.MaxPacket bytes.
const smallestPacket = 1200

// QUICConfig returns the settings that both the server and the client use.
func QUICConfig() *quic.Config {
	return &quic.Config{
		EnableDatagrams:    true,
		MaxIncomingStreams: 1, MaxIncomingUniStreams: -1, RequireStreamCreditRelease: true,
		InitialStreamReceiveWindow: MaxGreeting, MaxStreamReceiveWindow: MaxGreeting,
		HandshakeIdleTimeout: GreetingTimeout,
		InitialPacketSize:    smallestPacket,
		// Larger packets would gain little, and be lost if the path then changed to a narrower one.
		DisablePathMTUDiscovery: true,
	}
}

// QUIC is a Conn on QUIC's unreliable datagrams.
type QUIC struct{ Conn *quic.Conn }

// Send implements Conn.
func (q QUIC) Send(message []byte) error { return explain(q.Conn.SendDatagram(message)) }

// Receive implements Conn.
func (q QUIC) Receive() ([]byte, error) {
	message, err := q.Conn.ReceiveDatagram(context.Background())
	return message, explain(err)
}

// Close implements Conn.
func (q QUIC) Close(why *ClosedError) {
	_ = q.Conn.CloseWithError(quic.ApplicationErrorCode(Codes[why.Reason]), why.brief())
}

// WriteGreeting sends a Hello or a Welcome, and ends that side of the stream.
func WriteGreeting(stream *quic.Stream, greeting any) error {
	_ = stream.SetWriteDeadline(time.Now().Add(GreetingTimeout))
	if err := json.NewEncoder(stream).Encode(greeting); err != nil {
		return explain(err)
	}
	return explain(stream.Close())
}

// ReadGreeting reads a Hello or a Welcome.
func ReadGreeting(stream *quic.Stream, greeting any) error {
	_ = stream.SetReadDeadline(time.Now().Add(2 * GreetingTimeout))
	return explain(json.NewDecoder(io.LimitReader(stream, MaxGreeting)).Decode(greeting))
}

// explain turns the reason for which the other side closed the connection into a *ClosedError.
func explain(err error) error {
	if goodbye, ok := errors.AsType[*quic.ApplicationError](err); ok {
		if why := ParseClosed(goodbye.ErrorMessage); why != nil {
			return why
		}
	}
	return err
}

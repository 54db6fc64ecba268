package link

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"time"

	"github.com/coder/websocket"
)

// WebSocket is a Conn on a WebSocket.
type WebSocket struct {
	Conn *websocket.Conn
	// Socket is the connection under it.
	Socket net.Conn
	// Kind is that of the messages sent.
	Kind websocket.MessageType
	// Limit is the size of the largest message received. Conn must have no limit of its own.
	Limit int

	received bytes.Buffer
	rest     io.LimitedReader // of the message being received; kept here, it makes no garbage
}

// Send implements Conn.
func (w *WebSocket) Send(message []byte) error {
	return w.Conn.Write(context.Background(), w.Kind, message)
}

// Receive implements Conn.
func (w *WebSocket) Receive() ([]byte, error) {
	w.received.Reset()
	_, r, err := w.Conn.Reader(context.Background())
	if err == nil {
		w.rest = io.LimitedReader{R: r, N: int64(w.Limit) + 1}
		_, err = w.received.ReadFrom(&w.rest)
	}
	if frame, ok := errors.AsType[websocket.CloseError](err); ok {
		if why := ParseClosed(frame.Reason); why != nil {
			return nil, why
		}
	}
	if w.received.Len() > w.Limit {
		return nil, Closing(TooLarge, "a message may have %d bytes", w.Limit)
	}
	return w.received.Bytes(), err
}

// Close implements Conn.
func (w *WebSocket) Close(why *ClosedError) {
	// The library would wait ten seconds for a peer that does not read or answer.
	_ = w.Socket.SetDeadline(time.Now().Add(time.Second))
	_ = w.Conn.Close(websocket.StatusCode(Codes[why.Reason]), why.brief())
}

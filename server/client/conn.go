package client

import (
	"bytes"
	"context"
	"errors"

	"github.com/heftsim/heft/server/internal/link"
)

// Conn carries the packets of package replica to and from a room. One goroutine may send while
// another receives, and any may close.
type Conn struct {
	link    link.Conn
	welcome Welcome
}

// Welcome is what the server says to a client that has joined.
type Welcome struct {
	// Room and Player are the names that the server gave, which may differ from those asked for.
	Room, Player string
	// Scene is the host's name for what is in the room.
	Scene string
	// Rate is the room's ticks a second.
	Rate float64
}

// ClosedError says why a connection was refused or ended.
type ClosedError struct {
	// Reason is one of the words that docs/server.md lists, such as "full". Detail is for people.
	Reason, Detail string
}

func (e *ClosedError) Error() string {
	return (&link.ClosedError{Reason: link.Reason(e.Reason), Detail: e.Detail}).Error()
}

// publicError turns the internal error of a closed link into a [*ClosedError].
func publicError(err error) error {
	if why, ok := errors.AsType[*link.ClosedError](err); ok {
		return &ClosedError{string(why.Reason), why.Detail}
	}
	return err
}

// awaitWelcome waits for the server's welcome and returns the connection. It closes the link if none comes.
func awaitWelcome(ctx context.Context, l link.Conn, greet func(*link.Welcome) error) (*Conn, error) {
	c := &Conn{link: l}
	stop := context.AfterFunc(ctx, c.Close)
	var w link.Welcome
	err := greet(&w)
	if !stop() {
		return nil, ctx.Err()
	}
	if err == nil && w.Type != link.WelcomeType {
		err = errors.New("this is not a heft server")
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	c.welcome = Welcome{w.Room, w.Player, w.Scene, w.Rate}
	return c, nil
}

// Welcome returns what the server said as the connection joined.
func (c *Conn) Welcome() Welcome { return c.welcome }

// Send sends a packet, which QUIC may lose.
func (c *Conn) Send(packet []byte) error { return publicError(c.link.Send(packet)) }

// Receive waits for a packet. Its error is a [*ClosedError] if the server ended the connection.
func (c *Conn) Receive() ([]byte, error) {
	packet, err := c.link.Receive()
	return bytes.Clone(packet), publicError(err)
}

// Close leaves the room, and ends any Send and Receive.
func (c *Conn) Close() { c.link.Close(&link.ClosedError{Reason: link.Left}) }

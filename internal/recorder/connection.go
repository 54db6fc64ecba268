package recorder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

const (
	maxMessage  = 8 << 10 // bytes; a frame has under 1,000
	heartbeat   = 500 * time.Millisecond
	pingTimeout = 10 * time.Second // A page that answers no ping for this long is gone.
)

// connection is a WebSocket to a page.
type connection struct {
	*Recorder
	socket *websocket.Conn
	hello  hello
}

func (r *Recorder) serveLive(w http.ResponseWriter, request *http.Request) {
	socket, err := websocket.Accept(w, request, nil)
	if err != nil {
		return // Accept has answered the request.
	}
	defer socket.CloseNow() //nolint:errcheck // nothing more is to be sent
	socket.SetReadLimit(maxMessage)
	c := &connection{Recorder: r, socket: socket}
	ctx, cancel := context.WithCancel(request.Context())
	defer cancel()

	greeting, stop := context.WithTimeout(ctx, requestTimeout)
	defer stop()
	if wsjson.Read(greeting, socket, &c.hello) != nil {
		return
	}
	if refusal := c.check(request.RemoteAddr); refusal != nil {
		c.closeWith(*refusal)
		return
	}
	holder := newOccupant(c.hello.Page, cancel)
	if err := r.slot.acquire(holder, r.intake.isBusy(time.Now())); err != nil {
		c.closeWith(notice{Type: "bye", Text: err.Error()})
		return
	}
	defer r.slot.release(holder)

	name := cmp.Or(c.hello.Device, "a page")
	if r.intake.saved(c.hello.Page) > 0 {
		r.terminal.note("connected again: %s", name)
	} else {
		r.terminal.note("connected: %s", name)
	}
	if err := c.serve(ctx, holder.dismissed); err != nil {
		r.terminal.note("disconnected: %v", err)
	} else {
		r.terminal.note("disconnected")
	}
}

// check returns why the page may not record, if so.
func (c *connection) check(address string) *notice {
	const longestName = 64
	if c.hello.Version != protocolVersion || c.hello.Page == "" || max(len(c.hello.Page), len(c.hello.Device)) > longestName {
		return &notice{Type: "bye", Text: "This page is from another version of heft. Load it again."}
	}
	if c.pairing == nil {
		return nil
	}
	refusal, counted := c.pairing.admit(c.hello.Code, c.hello.Key)
	if counted {
		c.terminal.note("warning: %s was refused: %s", address, refusal)
	}
	if refusal == "" {
		return nil
	}
	return &notice{Type: "pair", Text: refusal}
}

// closeWith sends a last message, and closes the socket.
func (c *connection) closeWith(last notice) {
	ctx, cancel := context.WithTimeout(context.Background(), closeTimeout)
	defer cancel()
	if wsjson.Write(ctx, c.socket, last) == nil {
		_ = c.socket.Close(websocket.StatusNormalClosure, "") // The page already has the message.
	}
}

// serve exchanges messages until the socket closes. Its error is for a frame that could not be kept.
func (c *connection) serve(ctx context.Context, dismissed <-chan string) error {
	serving, stop := context.WithCancel(ctx)
	defer stop()
	welcome := notice{Type: "welcome", Saved: c.intake.saved(c.hello.Page), FrameRate: c.config.FrameRate}
	if c.pairing != nil {
		welcome.Key = c.pairing.key
	}
	// A failure to send closes the socket, and that ends the receiving too.
	_ = wsjson.Write(serving, c.socket, welcome)
	go c.send(serving, dismissed)
	go c.ping(serving)
	err := c.receive(serving)
	if err != nil {
		c.closeWith(notice{Type: "bye", Text: "heft has stopped recording: " + err.Error()})
	}
	return err
}

func (c *connection) receive(ctx context.Context) error {
	for {
		_, message, err := c.socket.Read(ctx)
		if errors.Is(err, websocket.ErrMessageTooBig) {
			return fmt.Errorf("a message is longer than the limit of %d bytes", maxMessage)
		} else if err != nil {
			return nil //nolint:nilerr // however a socket ends, the page can resume
		}
		s, err := decodeSample(message)
		if err != nil {
			return err
		}
		if err := c.intake.add(&c.hello, &s, time.Now()); err != nil {
			return err
		}
	}
}

// send keeps the page up to date. Over a slow link it skips states, and never queues them.
func (c *connection) send(ctx context.Context, dismissed <-chan string) {
	updates := newUpdateEncoder(c.display)
	ticker := time.NewTicker(heartbeat)
	defer ticker.Stop()
	for {
		messages, changed := updates.next(c.intake.saved(c.hello.Page), c.intake.clockShift())
		for _, message := range messages {
			if wsjson.Write(ctx, c.socket, message) != nil {
				_ = c.socket.CloseNow() // The page then connects anew.
				return
			}
		}
		select {
		case <-ctx.Done():
			return
		case why := <-dismissed: // The page closes the socket once it has sent its last frames.
			_ = wsjson.Write(ctx, c.socket, notice{Type: "bye", Text: why}) // If this fails, the page is cut off soon.
			return
		case <-changed:
		case <-ticker.C:
		}
	}
}

// ping closes a socket whose other end has gone without closing it, as when a cable is pulled.
func (c *connection) ping(ctx context.Context) {
	ticker := time.NewTicker(pingTimeout / 4)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		waiting, stop := context.WithTimeout(ctx, pingTimeout)
		if c.socket.Ping(waiting) != nil && ctx.Err() == nil {
			_ = c.socket.CloseNow() // It is of no more use.
		}
		stop()
	}
}

package recorder

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

const (
	maxMessage = 8 << 10 // bytes; a frame has under 1,000
	heartbeat  = 500 * time.Millisecond
	silence    = 10 * time.Second // after which a page that answers no ping is gone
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
		return // it has answered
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
		c.part(*refusal)
		return
	}
	guest := newOccupant(c.hello.Page, cancel)
	if err := r.seat.take(guest, r.intake.isBusy(time.Now())); err != nil {
		c.part(notice{Type: "bye", Text: err.Error()})
		return
	}
	defer r.seat.leave(guest)

	name := cmp.Or(c.hello.Device, "a page")
	if r.intake.saved(c.hello.Page) > 0 {
		r.terminal.note("connected again: %s", name)
	} else {
		r.terminal.note("connected: %s", name)
	}
	if err := c.converse(ctx, guest.dismissed); err != nil {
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

// part sends a last message.
func (c *connection) part(last notice) {
	ctx, cancel := context.WithTimeout(context.Background(), farewellTime)
	defer cancel()
	if wsjson.Write(ctx, c.socket, last) == nil {
		_ = c.socket.Close(websocket.StatusNormalClosure, "") // the page has what it needs
	}
}

// converse lasts until the socket closes. Its error is for a frame that could not be kept.
func (c *connection) converse(ctx context.Context, dismissed <-chan string) error {
	talking, stop := context.WithCancel(ctx)
	defer stop()
	welcome := notice{Type: "welcome", Saved: c.intake.saved(c.hello.Page)}
	if c.pairing != nil {
		welcome.Key = c.pairing.key
	}
	// A failure to send closes the socket, and that ends the receiving too.
	_ = wsjson.Write(talking, c.socket, welcome)
	go c.send(talking, dismissed)
	go c.ping(talking)
	err := c.receive(talking)
	if err != nil {
		c.part(notice{Type: "bye", Text: "heft has stopped recording: " + err.Error()})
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
		var s sample
		if err := json.Unmarshal(message, &s); err != nil {
			return fmt.Errorf("a message is no frame: %w", err)
		}
		if err := c.intake.add(&c.hello, &s, time.Now()); err != nil {
			return err
		}
	}
}

// send keeps the page up to date. Over a slow link it skips pictures, and never queues them.
func (c *connection) send(ctx context.Context, dismissed <-chan string) {
	feed, ticker := newFeed(c.stage), time.NewTicker(heartbeat)
	defer ticker.Stop()
	for {
		messages, changed := feed.next(c.intake.saved(c.hello.Page), c.intake.clockShift())
		for _, message := range messages {
			if wsjson.Write(ctx, c.socket, message) != nil {
				_ = c.socket.CloseNow() // so that the page starts afresh
				return
			}
		}
		select {
		case <-ctx.Done():
			return
		case why := <-dismissed: // the page closes the socket, behind its last frames
			_ = wsjson.Write(ctx, c.socket, notice{Type: "bye", Text: why}) // else it is cut off soon
			return
		case <-changed:
		case <-ticker.C:
		}
	}
}

// ping closes a socket whose other end has gone without a word, as when a cable is pulled.
func (c *connection) ping(ctx context.Context) {
	ticker := time.NewTicker(silence / 4)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		waiting, stop := context.WithTimeout(ctx, silence)
		if c.socket.Ping(waiting) != nil && ctx.Err() == nil {
			_ = c.socket.CloseNow() // it is of no more use
		}
		stop()
	}
}

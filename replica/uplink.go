package replica

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/replica/internal/bits"
	"github.com/heftsim/heft/replica/internal/wire"
	"github.com/heftsim/heft/xrinput"
)

// These limit how much a client sends.
const (
	sendRate     = 30 // times a second
	maxUpPackets = 8  // each time; if there is more to repeat, the next time goes on from there
)

// uplink keeps a client's items until the authority acknowledges them.
type uplink struct {
	pending []wire.Item // not yet due, soonest first
	sent    []wire.Item // not yet acknowledged
	first   uint32      // the number of sent[0]
	resume  uint32      // where the next packet starts, if that is past first
	tick    float64     // the number of the last send interval that was used
	packet  []byte

	lastFrame float64 // the time of the last frame
	skipped   bool    // A frame has been left out.
	lastID    uint32
	asked     []asked
}

// asked is a request that has no answer yet. local is its id in the client's own Sim, if it began there.
type asked struct{ id, local uint32 }

func newUplink() uplink { return uplink{lastFrame: math.Inf(-1), tick: math.Inf(-1)} }

func (u *uplink) total() uint32 { return u.first + uint32(len(u.sent)) }

func (u *uplink) acknowledge(received uint32) {
	if received > u.first {
		u.sent = slices.Delete(u.sent, 0, int(received-u.first))
		u.first = received
	}
}

// Feed takes the player's next frame. Its time is on the client's clock, and must be later
// than that of the one before. It may be ahead of the clock, and come before the client is ready.
func (c *Client) Feed(frame *xrinput.Frame) error {
	sample := wire.SampleOf(frame) // It is rounded here, so that both sides play the same numbers.
	item := wire.Item{Kind: wire.FrameItem, Frame: sample.Frame()}
	item.Frame.Event = frame.Event
	err := c.queue(&item)
	if err == nil {
		c.uplink.lastFrame = frame.Time
	}
	return err
}

// Request takes a request for a hand, and returns the id that its answer will have. Its Time is on the client's clock,
// and 0 means after all that has been handed in. Its ID and Player are ignored.
func (c *Client) Request(r hands.Request) (uint32, error) {
	r.ID = c.uplink.lastID + 1
	return c.ask(r.ID, &wire.Item{Kind: wire.HandItem, Hand: r})
}

// RequestProp is [Client.Request] for a request about a prop.
func (c *Client) RequestProp(r interact.Request) (uint32, error) {
	r.ID = c.uplink.lastID + 1
	return c.ask(r.ID, &wire.Item{Kind: wire.PropItem, Prop: r})
}

func (c *Client) ask(id uint32, item *wire.Item) (uint32, error) {
	if err := c.queue(item); err != nil {
		return 0, err
	}
	c.uplink.lastID = id
	c.uplink.asked = append(c.uplink.asked, asked{id: id})
	return id, nil
}

// Control takes a desktop player's move, look or key, with its time as for [Client.Request].
// Keys act on this side, and the authority gets the requests that they lead to. Until the
// client is ready it cannot tell what a key leads to, so the authority gets the key itself.
func (c *Client) Control(in interact.Control) error {
	return c.queue(&wire.Item{Kind: wire.ControlItem, Control: in})
}

// Use starts a use as [heft.Interaction.Use] does, and reports whether a handler took it.
func (c *Client) Use(u interact.Use) bool {
	u.Player = c.player
	return c.Ready() && c.err == nil && c.sim.Interaction().Use(u)
}

// queue adds an item to those that wait for their time. It refuses any that the authority would drop the client for.
func (c *Client) queue(item *wire.Item) error {
	u, time := &c.uplink, item.Time()
	if *time == 0 && item.Kind != wire.FrameItem {
		*time = c.now
		if len(u.pending) > 0 {
			*time = max(c.now, *u.pending[len(u.pending)-1].Time())
		}
	}
	desktop := item.Kind == wire.ControlItem // This is a guess until the authority has sent the player's settings.
	if c.hasPlayer {
		desktop = c.desktop
	}
	switch err := checkItem(item, c.sim == nil || c.player != claim.PlayerID{}, desktop, u.lastFrame); {
	case c.err != nil:
		return c.err
	case err != nil:
		return err
	case len(u.pending) >= hands.MaxQueued:
		return fmt.Errorf("too many frames, moves and requests wait for their time: the limit is %d", hands.MaxQueued)
	case item.Kind != wire.FrameItem && len(u.sent) >= maxWaiting:
		return errors.New("the authority has not acknowledged anything for too long")
	}
	at := len(u.pending)
	for at > 0 && *u.pending[at-1].Time() > *time+instant {
		at--
	}
	u.pending = slices.Insert(u.pending, at, *item)
	return nil
}

// flush sends and predicts the items up to a time. What follows a key waits for the
// next step, so that the requests which the key leads to keep their place in the order.
func (c *Client) flush(until float64) {
	u, count := &c.uplink, 0
	for ; count < len(u.pending); count++ {
		item := &u.pending[count]
		isOwnKey := isKey(item) && !c.early.sends(item.Control.Kind, c.running)
		if *item.Time() > until+instant || c.keyPending && !isOwnKey {
			break
		}
		if c.desktop && c.running { // An item that has waited is played now, on both sides.
			*item.Time() = max(*item.Time(), c.epoch+c.sim.Time())
		}
		c.keyPending = isOwnKey
		if !isOwnKey {
			u.send(item)
		}
		if isKey(item) && !isOwnKey {
			u.lastID++ // The authority gives an id to the request that the key leads to, and a hand's ids must rise.
		}
		if item.Kind == wire.ControlItem {
			c.early.note(&item.Control, c.running)
		}
		if c.running && c.hasPlayer && isKey(item) == isOwnKey {
			c.play(item)
		}
	}
	u.pending = slices.Delete(u.pending, 0, count)
}

// send adds an item to those that packets carry. It leaves frames out after the link has been down for long, since the
// authority would not play them.
func (u *uplink) send(item *wire.Item) {
	if item.Kind == wire.FrameItem {
		if len(u.sent) >= maxWaiting*3/4 && item.Frame.Event == xrinput.NoEvent {
			u.skipped = true
			return
		}
		if u.skipped {
			markJumped(&item.Frame)
		}
		u.skipped = false
		item.Sample = wire.SampleOf(&item.Frame)
	}
	u.sent = append(u.sent, *item)
}

// Packets yields the client's packets, if it is time to send. Each is valid until the next is made.
func (c *Client) Packets() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		u := &c.uplink
		tick := math.Floor(geom.Mul(c.now+instant, sendRate))
		if c.err != nil || !c.started || tick == u.tick {
			return
		}
		u.tick = tick
		for range maxUpPackets {
			if !yield(c.pack()) || u.resume == 0 {
				return
			}
		}
	}
}

func (c *Client) pack() []byte {
	u := &c.uplink
	head := wire.Up{Acks: c.acks, Sent: c.now, First: max(u.first, u.resume)}
	w := bits.Writer(u.packet[:0])
	head.Code(&w)
	var last wire.Sample
	for u.resume = head.First; u.resume < u.total(); u.resume++ {
		mark := w.Len()
		w.Flag(true)
		u.sent[u.resume-u.first].Code(&w, &last)
		if !fits(&w, mark) {
			break
		}
	}
	w.Flag(false)
	if u.resume == u.total() {
		u.resume = 0
	}
	u.packet = w.Data()
	return u.packet
}

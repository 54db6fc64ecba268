package replica

import (
	"cmp"
	"slices"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/replica/internal/history"
	"github.com/heftsim/heft/replica/internal/stream"
	"github.com/heftsim/heft/replica/internal/wire"
)

// ClientConfig has the settings of a [Client]. The zero value has the defaults.
type ClientConfig struct {
	// Delay is how many seconds behind the newest snapshot the rest of the world is shown. By default it is the time
	// of three snapshots, and at least 0.1 s.
	Delay float64
	// Handlers and Holds are the game's own. They must be the same as the authority's, with the same ids.
	Handlers *interact.Handlers
	Holds    map[string]manipulation.Hold
}

// Client is a player's or a spectator's end of the link, and their view of the game.
// It is for one goroutine at a time.
type Client struct {
	config ClientConfig
	err    error

	started      bool
	now, heardAt float64 // on the client's own clock
	heard        bool    // A packet has come since the last Advance.

	// These fields have what the authority has sent.
	acks             wire.Acks
	stream           stream.Receiver
	message          wire.Message
	welcome          wire.Welcome
	player           claim.PlayerID
	described        bool
	newest, complete snapshotID // the newest snapshot, and the newest that came in one packet
	self             history.History
	players          []*remotePlayer // by index, or nil
	bodies           []*remoteBody   // by index, or nil
	former           []formerName
	arrived, events  []event.Event

	timeline timeline
	uplink   uplink
	predictor
}

// snapshotID identifies a snapshot, and the step at which it was taken.
type snapshotID struct {
	snapshot uint32
	step     uint64
}

// NewClient returns a client that has received nothing yet.
func NewClient(config ClientConfig) *Client { return &Client{config: config, uplink: newUplink()} }

// Advance brings the view and the predictions up to a time on the client's own clock, in
// seconds from any epoch. Call it for every tick or drawn frame, after handing in the input.
func (c *Client) Advance(now float64) {
	if !isTime(now) || c.err != nil {
		return
	}
	if !c.started {
		c.started = true
		c.now = now
		c.heard = true
	}
	seconds := max(0, now-c.now)
	c.now = max(c.now, now)
	if c.heard {
		c.heard = false
		c.heardAt = c.now
	}
	c.events, c.arrived = c.arrived, c.events[:0]
	c.predicted = c.predicted[:0]
	if c.sim == nil || c.newest.snapshot == 0 {
		c.flush(c.now)
		return
	}
	c.timeline.advance(c.now, c.timeOf(c.newest.step), c.delay())
	c.interpolate()
	c.fade(seconds)
	c.updateView()
	c.predict()
	c.updateView()
}

func (c *Client) timeOf(step uint64) float64 { return float64(step) / c.welcome.Rate }

func (c *Client) delay() float64 {
	const least, snapshots = 0.1, 3
	if c.config.Delay > 0 {
		return c.config.Delay
	}
	return max(least, snapshots/c.welcome.SnapshotRate)
}

// timeline estimates the authority's clock from snapshots, which arrive unevenly.
type timeline struct {
	known  bool
	ahead  float64 // how far that clock is ahead of the client's
	newest float64 // the time of the newest snapshot
	shown  float64 // the time at which the rest of the world is shown
}

func (t *timeline) advance(now, newest, delay float64) {
	const near, weight = 0.25, 0.05
	switch ahead := newest - now; {
	case !t.known || max(ahead-t.ahead, t.ahead-ahead) > near && newest != t.newest:
		t.known = true
		t.ahead = ahead
	case newest != t.newest:
		t.ahead = geom.Lerp(t.ahead, ahead, weight)
	}
	t.newest = newest
	t.shown = max(t.shown, min(now+t.ahead-delay, newest))
}

// Ready reports whether all that was in the game when the client joined is in its view.
func (c *Client) Ready() bool { return c.running }

// hasScene reports whether the scene has been described, and every body and player in it has a state too.
func (c *Client) hasScene() bool {
	return c.described && c.self.Newest() != nil &&
		!slices.ContainsFunc(c.players, func(p *remotePlayer) bool { return p != nil && p.Newest() == nil }) &&
		!slices.ContainsFunc(c.bodies, func(b *remoteBody) bool { return b != nil && b.Newest() == nil })
}

// Settled reports whether the client is ready, all that it has sent has been played and answered, and no body is still
// fading from a prediction to the authority's state.
func (c *Client) Settled() bool {
	u := &c.uplink
	return c.Ready() && len(u.pending)+len(u.asked)+len(c.arrived) == 0 && c.hasPlayed(u.total()) &&
		!slices.ContainsFunc(c.bodies, func(b *remoteBody) bool {
			return b != nil && b.exists && (b.mode == released || b.visualError.left > 0)
		})
}

// Player returns the id of the client's own player. It is zero for a spectator, and until the authority has welcomed
// the client.
func (c *Client) Player() claim.PlayerID { return c.player }

// Greeting returns the host's [Config].Greeting, once the authority has welcomed the client.
func (c *Client) Greeting() []byte { return c.welcome.Greeting }

// Time returns the time on the authority's clock at which the rest of the world is shown.
func (c *Client) Time() float64 { return c.timeline.shown }

// Silence returns how many seconds ago the last packet came.
func (c *Client) Silence() float64 { return c.now - c.heardAt }

// Events returns the authority's events that arrived between the last two calls of Advance. Each comes once, in order,
// with its time on the authority's clock. The slice is valid until the next Advance.
func (c *Client) Events() []event.Event { return c.events }

// Predicted returns the events that the last Advance predicted, with times on the client's clock: grips, throws,
// haptic cues, focus and local actions. The slice is valid until the next Advance.
func (c *Client) Predicted() []event.Event { return c.predicted }

// Sim returns the simulation that the client predicts with, or nil until the authority has welcomed it. It has the
// authority's ids, and no player but this one. Use it for queries, focus and prompts, and do not change it.
func (c *Client) Sim() *heft.Sim { return c.sim }

func (c *Client) fail(err error) { c.err = cmp.Or(c.err, malformed(err)) }

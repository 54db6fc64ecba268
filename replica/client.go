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

// ClientConfig is a client's. The zero value has the defaults.
type ClientConfig struct {
	// Delay is how many seconds behind the newest snapshot the rest of the world is
	// shown: three snapshots, and at least 0.1 s.
	Delay float64
	// Handlers and Holds are the game's own, as the authority has them, by the authority's ids.
	Handlers *interact.Handlers
	Holds    map[string]manipulation.Hold
}

// Client is a player's or a spectator's end of the link, and their view of the game.
// It is for one goroutine at a time.
type Client struct {
	config ClientConfig
	err    error

	started      bool
	now, heardAt float64 // on its own clock
	heard        bool    // since the last Advance

	// What has come.
	acks            wire.Acks
	stream          stream.Receiver
	message         wire.Message
	welcome         wire.Welcome
	player          claim.PlayerID
	described       bool
	newest, whole   moment // the newest snapshot, and the newest that came whole
	self            history.History
	players         []*remotePlayer // by index, or nil
	bodies          []*remoteBody   // likewise
	gone            []goneName
	arrived, events []event.Event

	timeline timeline
	uplink   uplink
	predictor
}

// moment names a snapshot.
type moment struct {
	snapshot uint32
	step     uint64
}

// NewClient returns one that has heard nothing yet.
func NewClient(config ClientConfig) *Client { return &Client{config: config, uplink: newUplink()} }

// Advance brings the view and the predictions up to a time on the client's own clock, in
// seconds from any epoch. Call it for every tick or drawn frame, after handing in the input.
func (c *Client) Advance(now float64) {
	if !isTime(now) || c.err != nil {
		return
	}
	if !c.started {
		c.started, c.now, c.heard = true, now, true
	}
	seconds := max(0, now-c.now)
	if c.now = max(c.now, now); c.heard {
		c.heard, c.heardAt = false, c.now
	}
	c.events, c.arrived, c.predicted = c.arrived, c.events[:0], c.predicted[:0]
	if c.sim == nil || c.newest.snapshot == 0 {
		c.flush(c.now)
		return
	}
	c.timeline.advance(c.now, c.timeOf(c.newest.step), c.delay())
	c.interpolate()
	c.fade(seconds)
	c.compose()
	c.predict()
	c.compose()
}

func (c *Client) timeOf(step uint64) float64 { return float64(step) / c.welcome.Rate }

func (c *Client) delay() float64 {
	const least, snapshots = 0.1, 3
	if c.config.Delay > 0 {
		return c.config.Delay
	}
	return max(least, snapshots/c.welcome.SnapshotRate)
}

// timeline is the authority's clock, as a client can tell it from snapshots that come unevenly.
type timeline struct {
	known  bool
	ahead  float64 // of the client's clock
	newest float64 // the time of the newest snapshot
	shown  float64
}

func (t *timeline) advance(now, newest, delay float64) {
	const near, weight = 0.25, 0.05
	switch ahead := newest - now; {
	case !t.known || max(ahead-t.ahead, t.ahead-ahead) > near && newest != t.newest:
		t.known, t.ahead = true, ahead
	case newest != t.newest:
		t.ahead = geom.Lerp(t.ahead, ahead, weight)
	}
	t.newest, t.shown = newest, max(t.shown, min(now+t.ahead-delay, newest))
}

// Ready reports whether all that was in the game when the client joined is in its view.
func (c *Client) Ready() bool { return c.running }

// hasAll reports whether all that has been described has a row too.
func (c *Client) hasAll() bool {
	return c.described && c.self.Newest() != nil &&
		!slices.ContainsFunc(c.players, func(p *remotePlayer) bool { return p != nil && p.Newest() == nil }) &&
		!slices.ContainsFunc(c.bodies, func(b *remoteBody) bool { return b != nil && b.Newest() == nil })
}

// Settled reports whether the client is ready, all that it has sent has been played
// and answered, and nothing is on its way from a prediction back to the authority's word.
func (c *Client) Settled() bool {
	u := &c.uplink
	return c.Ready() && len(u.pending)+len(u.asked)+len(c.arrived) == 0 && c.hasPlayed(u.total()) &&
		!slices.ContainsFunc(c.bodies, func(b *remoteBody) bool { return b != nil && b.exists && (b.mode == loose || b.gap.left > 0) })
}

// Player returns the client's own, which is zero for a spectator and until it has been welcomed.
func (c *Client) Player() claim.PlayerID { return c.player }

// Greeting returns the host's, once the client has been welcomed.
func (c *Client) Greeting() []byte { return c.welcome.Greeting }

// Time returns the time on the authority's clock at which the rest of the world is shown.
func (c *Client) Time() float64 { return c.timeline.shown }

// Silence returns how many seconds ago the last packet came.
func (c *Client) Silence() float64 { return c.now - c.heardAt }

// Events returns the authority's that came before the last Advance. Each comes once, in
// order, with its time on the authority's clock. The slice is valid until the next Advance.
func (c *Client) Events() []event.Event { return c.events }

// Predicted returns what the last Advance did on this side, with times on the client's
// clock: grips, throws, haptic cues, focus and local actions. It is valid until the next.
func (c *Client) Predicted() []event.Event { return c.predicted }

// Sim returns the one that the client predicts with, or nil until it has been welcomed. It has
// the authority's ids and this player alone. It is only to be read, for queries, focus and prompts.
func (c *Client) Sim() *heft.Sim { return c.sim }

func (c *Client) fail(err error) { c.err = cmp.Or(c.err, malformed(err)) }

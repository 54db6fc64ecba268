package replica

import (
	"math"
	"slices"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica/internal/wire"
	"github.com/heftsim/heft/xrinput"
)

// predictor is the part of a client that plays its player's input at once.
type predictor struct {
	sim                *heft.Sim
	hasPlayer, desktop bool
	gripOpens          float64
	running            bool    // the whole scene has come
	epoch              float64 // the client's time at the Sim's 0
	posedAt            float64 // the client's time of the last frame that the Sim got
	keyed              bool    // a key waits for the next step
	early              earlyInput
	guard              guard
	predicted          []event.Event

	// These count the items that had been sent when the player last did something of the kind.
	// Until the authority has played so many, its word on that is older than the player's, and is ignored.
	handItem           [2]uint32
	moveItem, pickItem uint32

	inHand    [2]physics.BodyID // after the last step
	open      [2]bool           // the grips, in the last frame
	overruled int32

	pass    uint64 // of composing the view
	holders []claim.Holder
}

// predict steps the Sim up to the client's time, or just past it.
func (c *Client) predict() {
	const longest = 0.25 // s that it catches up on
	dt := 1 / c.welcome.Rate
	if !c.running || c.now-c.epoch-c.sim.Time() > longest {
		c.epoch = c.now - c.sim.Time() - dt
	}
	if !c.running && c.hasAll() {
		c.running = true
		c.catchUp()
	}
	for c.err == nil && c.sim.Time() < c.now-c.epoch-instant {
		c.follow()
		c.flush(c.epoch + c.sim.Time() + dt)
		c.sim.Step()
		c.keyed = false
		c.noteEvents()
		if c.hasPlayer && c.self.Newest() != nil {
			c.noteHands()
			c.reconcile(&c.self.Newest().Row)
		}
	}
	c.flush(c.now)
}

// play gives the Sim an item that has just been sent, or a key. What the Sim refuses is only not predicted.
func (c *Client) play(item *wire.Item) {
	time, count := *item.Time()-c.epoch, c.uplink.total()
	switch item.Kind {
	case wire.FrameItem:
		f, unlimited := item.Frame, Config{Arm: math.Inf(1), Roam: math.Inf(1), HandSpeed: math.Inf(1)}
		c.guard.check(&f, &unlimited) // so that one hand's bad sample costs no more here than there
		c.posedAt, f.Time = f.Time, time
		if self := c.self.Newest(); self != nil {
			f.Origin = shifted(self.Row.Pose(wire.SelfPlace), f.PlaySpace())
		}
		for side := range f.Hands {
			if h := &f.Hands[side]; (h.Grip <= c.gripOpens) != c.open[side] {
				c.open[side], c.handItem[side] = !c.open[side], count
			}
		}
		_ = c.sim.Feed(c.player, &f)
	case wire.HandItem:
		r := item.Hand
		r.Player, r.Time, c.handItem[r.Hand] = c.player, time, count
		_ = c.sim.Request(r)
	case wire.PropItem:
		c.playRequest(item.Prop, time)
	case wire.ControlItem:
		in := item.Control
		switch in.Player, in.Time = c.player, time; in.Kind {
		case interact.Move:
			c.moveItem = count
		case interact.Cycle:
			c.pickItem = count
		}
		_ = c.sim.Interaction().Control(in)
	}
}

// playRequest predicts what a request does to the player's hands. Actions are left to the authority.
func (c *Client) playRequest(r interact.Request, time float64) {
	switch r.Verb {
	case interact.PickUp, interact.Drop, interact.Throw, interact.Grab, interact.LetGo:
		r.Player, r.Time, c.handItem = c.player, time, [2]uint32{c.uplink.total(), c.uplink.total()}
		_ = c.sim.Interaction().Request(r)
	}
}

// sendRequest takes one that the player's keys have led to.
func (c *Client) sendRequest(r interact.Request) {
	needsNoKey := func(_ int, a *interact.Action) bool { return a.Verb == r.Action && a.Kind >= interact.Hover }
	if r.Verb == interact.Interact && c.action(r.Body, needsNoKey) != nil {
		return // the authority sees to those itself
	}
	u, time := &c.uplink, r.Time
	u.lastID++
	u.asked = append(u.asked, asked{u.lastID, r.ID})
	r.ID, r.Time = u.lastID, time+c.epoch
	u.send(&wire.Item{Kind: wire.PropItem, Prop: r})
	c.playRequest(r, time)
}

// answered rolls a handler's prediction back, unless that handler performed the use.
func (c *Client) answered(e *event.Event) {
	u := &c.uplink
	if at := slices.IndexFunc(u.asked, func(a asked) bool { return a.id == e.Request }); at >= 0 {
		local := u.asked[at].local
		u.asked = slices.Delete(u.asked, at, at+1)
		c.sim.Interaction().Answered(c.player, local, interact.HandlerID(e.Handler))
	}
}

func (c *Client) noteEvents() {
	for _, e := range c.sim.Events() {
		if e.Type == event.PropReady || e.Type == event.PropUnready {
			c.pickItem = c.uplink.total()
		}
		if e.Time += c.epoch; e.Type != event.RequestAnswered && (e.Type != event.ActionChanged || e.Local) {
			c.predicted = append(c.predicted, e)
		}
		// A body may be taken and thrown within one step.
		if b := c.body(e.Body); b != nil && (e.Type == event.GripStarted || e.Type == event.ObjectPickedUp) && b.mode != held {
			c.take(b, b.mode == loose && b.faded > 0)
		}
	}
}

func (c *Client) holder(hand xrinput.Hand) claim.Holder {
	return claim.Holder{Player: c.player, Hand: hand}
}

// noteHands starts and ends predictions, by what the step has done to the player's hands.
func (c *Client) noteHands() {
	for _, hand := range bothHands {
		if id, _ := c.sim.Held(c.holder(hand)); id != c.inHand[hand] {
			c.inHand[hand], c.handItem[hand] = id, c.uplink.total()
		}
	}
	for _, b := range c.bodies {
		switch {
		case b == nil || b.mode != held:
		case slices.Contains(c.inHand[:], b.view.ID):
			c.correct(b)
		default:
			own, _ := c.sim.World().Body(b.view.ID) // it is mirrored
			if shown := b.gap.widen(own.Pose.Mul(b.correction)); shown.Position.Dist(own.Pose.Position)+shown.Rotation.Angle(own.Pose.Rotation) > 1e-6 {
				b.gap = gapBetween(own.Pose, shown)
			}
			b.mode, b.item, b.since = loose, c.uplink.total(), c.now
			b.confirmed, b.faded, b.fadeDuration = false, 0, 0
		}
	}
}

// take begins the prediction of a body in hand. Unless it rejoins, the Sim has it where it was shown.
func (c *Client) take(b *remoteBody, rejoins bool) {
	if b.mode == following {
		b.gap = gap{}
	}
	home := geom.At(geom.Vec3{})
	b.mode, b.item, b.since, b.rejoins = held, c.uplink.total(), c.now, rejoins
	b.correction, b.wanted, b.trail = home, home, b.trail[:0]
}

// hasPlayed reports whether the authority is known to have played so many of the client's items.
func (c *Client) hasPlayed(count uint32) bool {
	self := c.self.Newest()
	return self != nil && uint32(self.Row[wire.SelfPlayed]) >= count
}

// isOwn reports whether, by the authority's newest word, the player has a body in hand.
func (c *Client) isOwn(id physics.BodyID) bool {
	self := c.self.Newest()
	return self != nil && (id == self.Row.ID(wire.SelfHands) || id == self.Row.ID(wire.SelfHands+2))
}

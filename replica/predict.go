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
	running            bool    // The scene has arrived, so prediction has begun.
	epoch              float64 // the client's time at the Sim's 0
	lastFrameTime      float64 // the client's time of the last frame that the Sim got
	keyPending         bool    // A key waits for the next step.
	early              earlyInput
	poseFilter         poseFilter
	predicted          []event.Event

	// These are the numbers of items that had been sent when the player last used each hand, moved, or changed their
	// selection. Until the authority has played so many, what it says of that is out of date, and is ignored.
	handItem                [2]uint32
	moveItem, selectionItem uint32

	inHand    [2]physics.BodyID // after the last step
	open      [2]bool           // whether each grip was open in the last frame
	overruled int32

	pass    uint64 // counts the calls of updateView
	holders []claim.Holder
}

// predict steps the Sim up to the client's time, or just past it.
func (c *Client) predict() {
	const longest = 0.25 // s that it catches up on
	dt := 1 / c.welcome.Rate
	if !c.running || c.now-c.epoch-c.sim.Time() > longest {
		c.epoch = c.now - c.sim.Time() - dt
	}
	if !c.running && c.hasScene() {
		c.running = true
		c.catchUp()
	}
	for c.err == nil && c.sim.Time() < c.now-c.epoch-instant {
		c.syncBodies()
		c.flush(c.epoch + c.sim.Time() + dt)
		c.sim.Step()
		c.keyPending = false
		c.noteEvents()
		if c.hasPlayer && c.self.Newest() != nil {
			c.noteHands()
			c.reconcile(&c.self.Newest().Row)
		}
	}
	c.flush(c.now)
}

// play gives the client's Sim an item that has just been sent, or a key. If the Sim refuses it, it is merely not
// predicted.
func (c *Client) play(item *wire.Item) {
	time, count := *item.Time()-c.epoch, c.uplink.total()
	switch item.Kind {
	case wire.FrameItem:
		f := item.Frame
		unlimited := Config{Arm: math.Inf(1), Roam: math.Inf(1), HandSpeed: math.Inf(1)}
		c.poseFilter.check(&f, &unlimited) // As on the authority, one hand's bad sample must not cost the whole frame.
		c.lastFrameTime, f.Time = f.Time, time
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
		r.Player = c.player
		r.Time = time
		c.handItem[r.Hand] = count
		_ = c.sim.Request(r)
	case wire.PropItem:
		c.playRequest(item.Prop, time)
	case wire.ControlItem:
		in := item.Control
		in.Player, in.Time = c.player, time
		switch in.Kind {
		case interact.Move:
			c.moveItem = count
		case interact.Cycle:
			c.selectionItem = count
		}
		_ = c.sim.Interaction().Control(in)
	}
}

// playRequest predicts what a request does to the player's hands. Actions are left to the authority.
func (c *Client) playRequest(r interact.Request, time float64) {
	switch r.Verb {
	case interact.PickUp, interact.Drop, interact.Throw, interact.Grab, interact.LetGo:
		r.Player = c.player
		r.Time = time
		c.handItem = [2]uint32{c.uplink.total(), c.uplink.total()}
		_ = c.sim.Interaction().Request(r)
	}
}

// sendRequest sends a request that the player's keys have led to.
func (c *Client) sendRequest(r interact.Request) {
	needsNoKey := func(_ int, a *interact.Action) bool { return a.Verb == r.Action && a.Kind >= interact.Hover }
	if r.Verb == interact.Interact && c.action(r.Body, needsNoKey) != nil {
		return // The authority starts such actions by itself.
	}
	u, time := &c.uplink, r.Time
	u.lastID++
	u.asked = append(u.asked, asked{u.lastID, r.ID})
	r.ID, r.Time = u.lastID, time+c.epoch
	u.send(&wire.Item{Kind: wire.PropItem, Prop: r})
	c.playRequest(r, time)
}

// answered takes the answer to a request. It rolls a handler's prediction back, unless that handler performed the use.
func (c *Client) answered(e *event.Event) {
	u := &c.uplink
	if at := slices.IndexFunc(u.asked, func(a asked) bool { return a.id == e.Request }); at >= 0 {
		local := u.asked[at].local
		u.asked = slices.Delete(u.asked, at, at+1)
		c.sim.Interaction().Answered(c.player, local, interact.HandlerID(e.Handler))
	}
}

// noteEvents keeps the predicted events of a step, and begins to predict what has been picked up.
func (c *Client) noteEvents() {
	for _, e := range c.sim.Events() {
		if e.Type == event.PropReady || e.Type == event.PropUnready {
			c.selectionItem = c.uplink.total()
		}
		e.Time += c.epoch
		if e.Type != event.RequestAnswered && (e.Type != event.ActionChanged || e.Local) {
			c.predicted = append(c.predicted, e)
		}
		// A body may be taken and thrown within one step.
		if b := c.body(e.Body); b != nil && (e.Type == event.GripStarted || e.Type == event.ObjectPickedUp) && b.mode != inHand {
			c.beginPrediction(b, b.mode == released && b.faded > 0)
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
			c.inHand[hand] = id
			c.handItem[hand] = c.uplink.total()
		}
	}
	for _, b := range c.bodies {
		switch {
		case b == nil || b.mode != inHand:
		case slices.Contains(c.inHand[:], b.view.ID):
			c.correct(b)
		default:
			own, _ := c.sim.World().Body(b.view.ID) // The body is in the Sim, since it was held there.
			if shown := b.visualError.addTo(own.Pose.Mul(b.correction)); shown.Position.Dist(own.Pose.Position)+shown.Rotation.Angle(own.Pose.Rotation) > 1e-6 {
				b.visualError = visualErrorBetween(own.Pose, shown)
			}
			b.mode = released
			b.item = c.uplink.total()
			b.since = c.now
			b.confirmed = false
			b.faded = 0
			b.fadeDuration = 0
		}
	}
}

// beginPrediction begins to predict a body that is in hand. If sourceChanged is false, the Sim has it where it was shown.
func (c *Client) beginPrediction(b *remoteBody, sourceChanged bool) {
	if b.mode == interpolated {
		b.visualError = visualError{}
	}
	home := geom.At(geom.Vec3{})
	b.mode = inHand
	b.item = c.uplink.total()
	b.since = c.now
	b.sourceChanged = sourceChanged
	b.correction = home
	b.wanted = home
	b.offsets = b.offsets[:0]
}

// hasPlayed reports whether the authority is known to have played so many of the client's items.
func (c *Client) hasPlayed(count uint32) bool {
	self := c.self.Newest()
	return self != nil && uint32(self.Row[wire.SelfPlayed]) >= count
}

// isOwn reports whether the newest snapshot has a body in one of the player's hands.
func (c *Client) isOwn(id physics.BodyID) bool {
	self := c.self.Newest()
	return self != nil && (id == self.Row.ID(wire.SelfHands) || id == self.Row.ID(wire.SelfHands+2))
}

package replica

import (
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica/internal/wire"
	"github.com/heftsim/heft/xrinput"
)

// A prediction counts as right within so many metres and radians of the authority's state, which is rounded for the
// wire.
const nearEnough, alignedEnough = 0.0015, 0.003

// reconcile makes the client's Sim agree with the authority's newest state, in whatever the player has not changed
// since.
func (c *Client) reconcile(self *wire.Row) {
	c.reconcileHands(self)
	interaction := c.sim.Systems().Interaction
	if p := elementAt(c.players, int(c.player.Index)); p != nil && isOfGeneration(&p.History, c.player.Generation) {
		row, ahead := &p.Newest().Row, c.epoch+c.timeline.ahead
		record := interact.PlayerRecord{Downed: row[wire.PlayerFlags]&wire.Downed != 0, Suspended: row[wire.PlayerFlags]&wire.Suspended != 0}
		record.RunRecord = runOf(row, c.timeline.newest)
		record.Since = min(record.Since-ahead, c.sim.Time())
		record.Due -= ahead
		interaction.SetPlayerRecord(c.player, &record)
	}
	if !c.desktop {
		return
	}
	feet := self.Pose(wire.SelfPlace).Position
	if self[wire.SelfOverruled] != c.overruled || c.hasPlayed(c.moveItem) && feet.Dist(interaction.PlayerRecord(c.player).Feet.Position) > nearEnough {
		c.overruled = self[wire.SelfOverruled]
		interaction.PlacePlayer(c.player, feet)
	}
	if c.hasPlayed(c.selectionItem) {
		interaction.SetSelection(c.player, interact.Selection{Focus: self.ID(wire.SelfFocus), Choice: int(self[wire.SelfChoice]), Cycled: self[wire.SelfCycled] != 0})
	}
}

func (c *Client) reconcileHands(self *wire.Row) {
	var wanted [2]physics.BodyID
	var isDue [2]bool
	for _, hand := range bothHands {
		// A body that another player also holds is not predicted, since their hand is known only late.
		if b := c.body(self.ID(wire.SelfHands + 2*int(hand))); b != nil && b.localBody.present && !c.isTaken(&b.Newest().Row) {
			wanted[hand] = b.view.ID
		}
		isDue[hand] = c.hasPlayed(c.handItem[hand])
	}
	for _, hand := range bothHands {
		b, other := c.body(c.inHand[hand]), 1-hand
		if b != nil && isDue[hand] && c.inHand[hand] != wanted[hand] && (isDue[other] || c.inHand[other] != c.inHand[hand]) {
			c.endPrediction(b)
			b.sourceChanged = true
		}
	}
	for _, hand := range bothHands {
		if _, busy := c.sim.Held(c.holder(hand)); isDue[hand] && !busy && wanted[hand] != (physics.BodyID{}) {
			c.adopt(c.body(wanted[hand]), hand)
		}
	}
	for _, hand := range bothHands {
		c.inHand[hand], _ = c.sim.Held(c.holder(hand))
	}
}

// adopt puts a body in a hand because the authority has it there and the client did not predict that, as when it was
// handed over.
func (c *Client) adopt(b *remoteBody, hand xrinput.Hand) {
	row, id := &b.Newest().Row, b.view.ID
	if !slices.Contains(row[wire.BodyHolders:][:2], wire.HolderCode(c.holder(hand))) {
		return // The body's own row has yet to arrive.
	}
	if b.mode != inHand {
		c.endPrediction(b)
		if anchor := row[wire.BodyAnchor]; anchor != 0 {
			c.place(id, c.ownAnchor(anchor).Mul(row.Pose(wire.BodyPose)), row.Float(wire.BodyScale), manipulation.Jump)
		}
	}
	if c.putInHand(c.holder(hand), id, row[wire.BodyFlags]&wire.Carried != 0) && b.mode != inHand {
		c.beginPrediction(b, true)
		b.item = 0
	}
}

// ownAnchor returns the pose of one of the player's hands, or of their feet, in the client's Sim.
func (c *Client) ownAnchor(code int32) geom.Pose {
	if pose := uint32(code-1) % 4; pose < wire.Head {
		hand, _ := c.sim.Hand(c.holder(xrinput.Hand(pose)))
		return hand
	}
	return c.sim.Systems().Interaction.PlayerRecord(c.player).Feet
}

// offset is where a held body was predicted to be at a time, in the frame of an anchor.
type offset struct {
	time   float64
	anchor int32
	pose   geom.Pose
}

// correct compares the authority's offset of a held body with what was predicted for the
// same moment. They differ if the body moved before it was taken, or if a joint holds it back.
func (c *Client) correct(b *remoteBody) {
	const kept = 2 // s
	now := c.epoch + c.sim.Time()
	if !c.desktop {
		now = min(now, c.lastFrameTime)
	}
	row := &b.Newest().Row
	then := c.self.Newest().Row.Time(wire.SelfClock, now)
	if handle, isHandle := c.sim.Handle(b.view.ID); isHandle {
		c.correctHandle(b, handle.Values, now, then)
		return
	}

	c.holders = c.sim.Holders(c.holders[:0], b.view.ID)
	anchor := wire.AnchorCode(c.player.Index, int(c.holders[0].Hand))
	if r, _ := c.sim.Reservation(b.view.ID); r.IsCarried() {
		anchor = wire.AnchorCode(c.player.Index, wire.Base)
	}
	own, _ := c.sim.World().Body(b.view.ID) // This cannot fail, since the body is held.
	b.offsets = slices.DeleteFunc(b.offsets, func(o offset) bool { return o.time < now-kept || o.time >= now })
	b.offsets = append(b.offsets, offset{now, anchor, c.ownAnchor(anchor).Local(own.Pose)})

	at := slices.IndexFunc(b.offsets, func(o offset) bool { return o.time >= then-1.0/wire.Ticks })
	if at < 0 || !c.hasPlayed(b.item) || b.offsets[at].anchor != row[wire.BodyAnchor] {
		return
	}
	after, predicted := &b.offsets[at], b.offsets[at].pose
	if before := &b.offsets[max(at-1, 0)]; before.anchor == after.anchor && before.time < after.time {
		predicted = before.pose.Lerp(after.pose, min(1, (then-before.time)/(after.time-before.time)))
	}
	b.wanted = predicted.Local(row.Pose(wire.BodyPose))
	if b.wanted.Position.Len() <= nearEnough && b.wanted.Rotation.Angle(geom.Identity()) <= alignedEnough {
		b.wanted = geom.At(geom.Vec3{})
	}
}

// correctHandle adopts the authority's values of a handle, once the hand has rested for so long that both describe the
// same moment.
func (c *Client) correctHandle(b *remoteBody, values [2]float64, now, then float64) {
	differ := func(a, b [2]float64) bool { return max(math.Abs(a[0]-b[0]), math.Abs(a[1]-b[1])) > nearEnough }
	if differ(values, b.values) {
		b.values, b.stillSince = values, now
	}
	isSettled := then-c.delay()-c.delay() > max(b.stillSince, b.since) && c.hasPlayed(b.item)
	if isSettled && differ(values, b.base.values) {
		c.sim.Systems().Manipulation.SyncHandle(b.view.ID, b.base.pose, b.base.scale, b.base.values, false)
		c.place(b.view.ID, b.base.pose, b.base.scale, manipulation.Jump)
		b.sourceChanged = true
	}
}

package replica

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/replica/internal/wire"
	"github.com/heftsim/heft/xrinput"
)

// maxWaiting is how many of a client's items may wait for their time, on either side.
const maxWaiting = 1024

// inputQueue is a peer's jitter buffer. It holds their items from arrival until each is due, and gives them to the game in order.
// An item is one frame, request or control.
type inputQueue struct {
	clockSync       clockSync
	items, requests tokenBucket

	waiting            []wire.Item
	received, released uint32  // how many items have arrived, and how many have been given to the game
	newestFrame        float64 // the time of the last frame that arrived, on the client's clock
	playedFrame        float64 // the time of the last frame given to the game, on the client's clock
	fedTo              float64 // the same frame's time on the Sim's clock
	// halted holds frames back for one step after a request that came late. Otherwise the Sim would
	// judge the request on all the late frames, and not only on those that were sent before it.
	halted bool
}

func newInputQueue() inputQueue {
	never := math.Inf(-1)
	return inputQueue{newestFrame: never, playedFrame: never, fedTo: never}
}

// plainTime returns the time to give a plain peer's request, which is that of their newest frame.
func (in *inputQueue) plainTime() float64 {
	if in.clockSync.known && isTime(in.newestFrame) {
		return in.newestFrame
	}
	return 0
}

// accept takes the peer's next item.
func (p *Peer) accept(item *wire.Item) {
	in, config := &p.inputQueue, &p.authority.config
	switch err := checkItem(item, p.player != claim.PlayerID{}, p.desktop, in.newestFrame); {
	case err != nil:
		p.fail(malformed(err))
	case !in.items.take(p.authority.now(), config.FrameRate):
		p.fail(fmt.Errorf("%w: the limit is %v frames, moves and requests a second", ErrFlooding, config.FrameRate))
	case len(in.waiting) >= maxWaiting:
		p.fail(fmt.Errorf("%w: over %d frames, moves and requests wait for their time", ErrFlooding, maxWaiting))
	default:
		if item.Kind == wire.FrameItem {
			in.newestFrame = item.Frame.Time
		}
		in.waiting = append(in.waiting, *item)
		in.received++
		p.playDue()
	}
}

// checkItem returns an error for an item that no correct client would send.
func checkItem(item *wire.Item, hasPlayer, desktop bool, lastFrame float64) error {
	if !hasPlayer {
		return errors.New("a spectator can send no frames or requests")
	}
	if !isTime(*item.Time()) {
		return errors.New("a time is not finite, or too large: it must be in seconds, not milliseconds")
	}
	isID := func(id uint32) bool { return 0 < id && id < RemoteBit }
	switch f, h, r, kind := &item.Frame, &item.Hand, &item.Prop, item.Control.Kind; {
	case item.Kind == wire.FrameItem && desktop:
		return errors.New("a desktop player sends moves and looks, not frames")
	case item.Kind == wire.FrameItem && f.Time <= lastFrame:
		return fmt.Errorf("a frame at %v s follows one at %v s; times must rise", f.Time, lastFrame)
	case item.Kind == wire.FrameItem && f.Event > xrinput.FocusGained:
		return errors.New("a frame's event is unknown")
	case item.Kind == wire.HandItem && !(isID(h.ID) && h.Hand <= xrinput.Right && h.Verb <= hands.Toss && 0 <= h.Charge && h.Charge <= 1):
		return errors.New("a request needs an id from 1 to 2³¹ − 1, a known hand and verb, and a charge from 0 to 1")
	case item.Kind == wire.PropItem && (!isID(r.ID) || r.Hand > xrinput.Right || r.Verb > interact.UseThing || len(r.Action) > interact.MaxVerb):
		return fmt.Errorf("a request needs an id from 1 to 2³¹ − 1, a known hand and verb, and an action of at most %d bytes", interact.MaxVerb)
	case item.Kind != wire.ControlItem:
	case !desktop:
		return errors.New("only a desktop player has moves, looks and keys")
	case kind > interact.PointerUp || interact.Down <= kind && kind <= interact.Quit:
		return errors.New("an input's kind is unknown, or is the host's alone")
	case !isPlace(item.Control.Point) || !isPlace(item.Control.Direction):
		return errors.New("an input's point or direction is not within the world")
	}
	return nil
}

// advanceInputQueue plays the items that are due in the coming step.
func (p *Peer) advanceInputQueue() {
	p.inputQueue.halted = false
	p.playDue()
}

// playDue gives the game the items that are due in the coming step, and one frame past it to interpolate towards.
func (p *Peer) playDue() {
	const lookAhead = 0.25 // s
	in, now := &p.inputQueue, p.authority.now()
	end := now + 1/p.authority.rate + instant
	count := 0
	for ; count < len(in.waiting) && p.err == nil; count++ {
		item, due := &in.waiting[count], now
		if in.clockSync.known {
			due = in.clockSync.toSimTime(*item.Time())
		}
		isRequest := item.Kind == wire.HandItem || item.Kind == wire.PropItem
		if isRequest && *item.Time() >= in.playedFrame {
			due = max(due, in.fedTo)
		}
		isFrameToHeadFor := item.Kind == wire.FrameItem && in.fedTo <= end && due <= end+lookAhead
		if in.halted && !isRequest || due > end && !isFrameToHeadFor {
			break
		}
		var buffer [2]Claim
		in.clockSync.notePlayed(*item.Time(), p.authority.config.Buffer, !p.desktop && len(p.Claims(buffer[:0])) > 0)
		switch item.Kind {
		case wire.FrameItem:
			p.playFrame(&item.Frame, due)
		case wire.ControlItem:
			p.playControl(&item.Control, max(due, now))
		default:
			in.halted = in.halted || due <= now+instant
			p.playRequest(item, max(due, now))
		}
	}
	in.waiting = slices.Delete(in.waiting, 0, count)
	in.released += uint32(count)
}

func (p *Peer) playFrame(frame *xrinput.Frame, due float64) {
	in := &p.inputQueue
	now := p.authority.now()
	input := &p.authority.input
	*input = Input{Kind: Frame, Frame: *frame}
	f := &input.Frame
	p.stats.Frames++
	if due < now-instant {
		p.stats.Late++
	}
	isPlausible := p.poseFilter.check(f, &p.authority.config)
	isPlausible = p.limitOrigin(f, due) && isPlausible
	// If the clock has been set back, the frame is nearer to the last in the Sim than it was in truth.
	const leastShare = 0.9 // of the true interval. The clock's drift leaves more.
	isCrowded := due-in.fedTo < geom.Mul(leastShare, frame.Time-in.playedFrame)
	in.playedFrame = frame.Time
	if p.poseFilter.needsWarning(isPlausible, frame.Time) {
		p.outbox.refusals = append(p.outbox.refusals, event.Event{Type: event.InteractionRefused, Time: now, Player: p.player, Hand: xrinput.Right, Reason: event.InvalidPose})
	}

	// A frame is skipped if it is so late that the Sim has given the player up for silent, or if its time has been
	// played already because the clock was set back. A frame with an event must get through, though.
	if (due < now-hands.SilenceTime || due < in.fedTo-1/p.authority.rate) && f.Event == xrinput.NoEvent {
		p.poseFilter.skipped = true
		return
	}
	if p.poseFilter.skipped || isCrowded {
		markJumped(f)
	}
	p.poseFilter.limitButtons(f, now, p.authority.config.RequestRate)
	f.Time = max(due, math.Nextafter(in.fedTo, math.Inf(1)))
	p.poseFilter.skipped = p.apply() != nil
	if !p.poseFilter.skipped {
		in.fedTo = f.Time
	}
	if !isPlausible || p.poseFilter.skipped {
		p.stats.Implausible++
	}
}

// markJumped keeps any velocity from being taken across the frames that are missing before one.
func markJumped(f *xrinput.Frame) {
	f.Head.Jumped = true
	f.Hands[0].Jumped = true
	f.Hands[1].Jumped = true
}

func (p *Peer) playRequest(item *wire.Item, time float64) {
	input := &p.authority.input
	answer := event.Event{Time: time, Player: p.player}
	var letsGo bool
	if item.Kind == wire.HandItem {
		*input = Input{Kind: HandRequest, Hand: item.Hand}
		r := &input.Hand
		r.Player = p.player
		r.Time = time
		letsGo = r.Verb == hands.LetGo
		answer.Hand = r.Hand
		answer.Body = r.Body
		answer.Request = r.ID
	} else {
		*input = Input{Kind: PropRequest, Prop: item.Prop}
		r := &input.Prop
		if r.Verb != interact.Grab && r.Verb != interact.LetGo { // These two go on to the hands, whose ids must rise.
			r.ID |= RemoteBit
		}
		r.Player = p.player
		r.Time = time
		letsGo = r.Verb == interact.Drop || r.Verb == interact.Stop || r.Verb == interact.LetGo
		answer.Hand = r.Hand
		answer.Body = r.Body
		answer.Request = r.ID
		answer.Verb = r.Action
	}
	p.stats.Requests++
	p.outbox.asked = append(p.outbox.asked, answer.Request)
	if !letsGo && !p.allowRequest() {
		answer.Reason = RateLimited
		p.outbox.refuse(answer)
	} else if p.apply() != nil {
		answer.Reason = event.Unavailable
		p.outbox.refuse(answer)
	}
}

// allowRequest counts a request against the limit, and reports whether it is within it. Requests that let go are never
// counted.
func (p *Peer) allowRequest() bool {
	allowed := p.inputQueue.requests.take(p.authority.now(), p.authority.config.RequestRate)
	if !allowed {
		p.stats.RateLimited++
	}
	return allowed
}

func (p *Peer) playControl(control *interact.Control, time float64) {
	switch control.Kind {
	case interact.Move:
		control.Point = p.limitFeet(control.Point, time)
	case interact.PressKey, interact.Cycle, interact.ThrowKey, interact.ActivateKey, interact.PointerDown:
		if !p.allowRequest() {
			p.outbox.refuse(event.Event{Time: time, Player: p.player, Hand: xrinput.Right, Reason: RateLimited})
			return
		}
	}
	control.Player, control.Time = p.player, time
	p.authority.input = Input{Kind: Control, Control: *control}
	_ = p.apply() // It fails if too many controls wait in the Sim, or the player is gone.
}

// played returns how many items the Sim has played, and the time on the client's clock that its hands have reached.
func (p *Peer) played() (count uint32, time float64) {
	in, now := &p.inputQueue, p.authority.now()
	switch {
	case in.fedTo > now+instant:
		return in.released - 1, now - in.clockSync.offset
	case geom.IsFinite(in.playedFrame):
		return in.released, in.playedFrame
	}
	return in.released, now - in.clockSync.offset
}

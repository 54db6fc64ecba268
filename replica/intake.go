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

// intake has a peer's items, from their arrival until the game gets them in the same order.
type intake struct {
	clock           clock
	items, requests bucket

	waiting            []wire.Item
	received, released uint32
	newestFrame        float64 // on the client's clock
	playedFrame        float64 // likewise: the last that was released
	fedTo              float64 // that one's time on the Sim's clock
	// halted keeps the rest back for a step, behind a request that came late. The
	// Sim would judge that on all the late frames, and not on those before it alone.
	halted bool
}

func newIntake() intake {
	never := math.Inf(-1)
	return intake{newestFrame: never, playedFrame: never, fedTo: never}
}

// plainTime returns the time of a plain peer's request.
func (in *intake) plainTime() float64 {
	if in.clock.known && isTime(in.newestFrame) {
		return in.newestFrame
	}
	return 0
}

// accept takes the peer's next item.
func (p *Peer) accept(item *wire.Item) {
	in, config := &p.intake, &p.authority.config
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
		in.waiting, in.received = append(in.waiting, *item), in.received+1
		p.release()
	}
}

// checkItem returns why no client in good order would send an item, if that is so.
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

// stepIntake moves on to the step ahead.
func (p *Peer) stepIntake() {
	p.intake.halted = false
	p.release()
}

// release gives the game what is due in the step ahead, and one frame past it to head for.
func (p *Peer) release() {
	const lookAhead = 0.25 // s
	in, now := &p.intake, p.authority.now()
	end := now + 1/p.authority.rate + instant
	count := 0
	for ; count < len(in.waiting) && p.err == nil; count++ {
		item, due := &in.waiting[count], now
		if in.clock.known {
			due = in.clock.onto(*item.Time())
		}
		isRequest := item.Kind == wire.HandItem || item.Kind == wire.PropItem
		if isRequest && *item.Time() >= in.playedFrame {
			due = max(due, in.fedTo)
		}
		if in.halted && !isRequest || due > end && (item.Kind != wire.FrameItem || in.fedTo > end || due > end+lookAhead) {
			break
		}
		var room [2]Claim
		in.clock.pass(*item.Time(), p.authority.config.Buffer, !p.desktop && len(p.Claims(room[:0])) > 0)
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
	in.waiting, in.released = slices.Delete(in.waiting, 0, count), in.released+uint32(count)
}

func (p *Peer) playFrame(frame *xrinput.Frame, due float64) {
	in, now, input := &p.intake, p.authority.now(), &p.authority.input
	*input = Input{Kind: Frame, Frame: *frame}
	f := &input.Frame
	if p.stats.Frames++; due < now-instant {
		p.stats.Late++
	}
	isSound := p.guard.check(f, &p.authority.config)
	isSound = p.settleOrigin(f, due) && isSound
	in.playedFrame = frame.Time
	if p.guard.needsWarning(isSound, frame.Time) {
		p.mail.owed = append(p.mail.owed, event.Event{Type: event.InteractionRefused, Time: now, Player: p.player, Hand: xrinput.Right, Reason: event.InvalidPose})
	}

	// What the player did before the Sim gave them up for silent is not made up for. Nor is
	// time played twice, after the clock has been set back. An event must get through, though.
	if (due < now-hands.SilenceTime || due < in.fedTo-1/p.authority.rate) && f.Event == xrinput.NoEvent {
		p.guard.skipped = true
		return
	}
	if p.guard.skipped {
		markJumped(f)
	}
	p.guard.limitButtons(f, now, p.authority.config.RequestRate)
	f.Time = max(due, math.Nextafter(in.fedTo, math.Inf(1)))
	if p.guard.skipped = p.apply() != nil; !p.guard.skipped {
		in.fedTo = f.Time
	}
	if !isSound || p.guard.skipped {
		p.stats.Implausible++
	}
}

// markJumped keeps any velocity from being taken across the frames that are missing before one.
func markJumped(f *xrinput.Frame) {
	f.Head.Jumped, f.Hands[0].Jumped, f.Hands[1].Jumped = true, true, true
}

func (p *Peer) playRequest(item *wire.Item, time float64) {
	input := &p.authority.input
	answer := event.Event{Time: time, Player: p.player}
	var letsGo bool
	if item.Kind == wire.HandItem {
		*input = Input{Kind: HandRequest, Hand: item.Hand}
		r := &input.Hand
		r.Player, r.Time, letsGo = p.player, time, r.Verb == hands.LetGo
		answer.Hand, answer.Body, answer.Request = r.Hand, r.Body, r.ID
	} else {
		*input = Input{Kind: PropRequest, Prop: item.Prop}
		r := &input.Prop
		if r.Verb != interact.Grab && r.Verb != interact.LetGo { // which go on to the hands, whose ids must rise
			r.ID |= RemoteBit
		}
		r.Player, r.Time, letsGo = p.player, time, r.Verb == interact.Drop || r.Verb == interact.Stop || r.Verb == interact.LetGo
		answer.Hand, answer.Body, answer.Request, answer.Verb = r.Hand, r.Body, r.ID, r.Action
	}
	p.stats.Requests++
	p.mail.asked = append(p.mail.asked, answer.Request)
	if !letsGo && !p.mayAsk() {
		answer.Reason = RateLimited
		p.mail.refuse(answer)
	} else if p.apply() != nil {
		answer.Reason = event.Unavailable
		p.mail.refuse(answer)
	}
}

// mayAsk counts a request against the limit. Nothing that lets go is counted.
func (p *Peer) mayAsk() bool {
	allowed := p.intake.requests.take(p.authority.now(), p.authority.config.RequestRate)
	if !allowed {
		p.stats.RateLimited++
	}
	return allowed
}

func (p *Peer) playControl(control *interact.Control, time float64) {
	switch control.Kind {
	case interact.Move:
		control.Point = p.settleFeet(control.Point, time)
	case interact.PressKey, interact.Cycle, interact.ThrowKey, interact.ActivateKey, interact.PointerDown:
		if !p.mayAsk() {
			p.mail.refuse(event.Event{Time: time, Player: p.player, Hand: xrinput.Right, Reason: RateLimited})
			return
		}
	}
	control.Player, control.Time = p.player, time
	p.authority.input = Input{Kind: Control, Control: *control}
	_ = p.apply() // too many wait in the Sim, or the player is gone
}

// played returns how many items the Sim has played, and the client's time that its hands are at.
func (p *Peer) played() (count uint32, time float64) {
	in, now := &p.intake, p.authority.now()
	switch {
	case in.fedTo > now+instant:
		return in.released - 1, now - in.clock.offset
	case geom.IsFinite(in.playedFrame):
		return in.released, in.playedFrame
	}
	return in.released, now - in.clock.offset
}

package replica

import (
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/replica/internal/wire"
	"github.com/heftsim/heft/xrinput"
)

// Plain turns a new peer into one whose client speaks the host's own format, over a reliable transport. Such a peer
// neither makes nor takes packets. Instead the host hands it decoded inputs, which meet the same checks and limits.
// Each of those calls returns [Peer.Err].
func (p *Peer) Plain() { p.downlink = nil }

// Feed takes a plain peer's frame, whose time is on the client's own clock.
func (p *Peer) Feed(frame *xrinput.Frame) error {
	if isTime(frame.Time) {
		p.inputQueue.clockSync.observe(frame.Time, p.authority.now(), p.authority.config.Buffer)
	}
	return p.take(&wire.Item{Kind: wire.FrameItem, Frame: *frame})
}

// Request takes a plain peer's request for a hand. It is judged after all that came before, whatever its Time.
func (p *Peer) Request(r hands.Request) error {
	r.Time = p.inputQueue.plainTime()
	return p.take(&wire.Item{Kind: wire.HandItem, Hand: r})
}

// RequestProp is [Peer.Request] for a request about a prop.
func (p *Peer) RequestProp(r interact.Request) error {
	r.Time = p.inputQueue.plainTime()
	return p.take(&wire.Item{Kind: wire.PropItem, Prop: r})
}

// Control is [Peer.Request] for a desktop player's move, look or key.
func (p *Peer) Control(in interact.Control) error {
	in.Time = p.inputQueue.plainTime()
	return p.take(&wire.Item{Kind: wire.ControlItem, Control: in})
}

func (p *Peer) take(item *wire.Item) error {
	p.Heard()
	if p.err == nil {
		p.accept(item)
	}
	return p.err
}

// Events returns the events of the last step that are meant for the peer. The slice is valid until the next step.
func (p *Peer) Events() []event.Event { return p.outbox.events }

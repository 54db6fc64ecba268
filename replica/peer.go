package replica

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica/internal/bits"
	"github.com/heftsim/heft/replica/internal/wire"
	"github.com/heftsim/heft/xrinput"
)

// Peer is an authority's end of its link to one client.
type Peer struct {
	authority       *Authority
	player          claim.PlayerID
	joined, desktop bool
	err             error
	closed          bool
	heardAt         float64
	stats           Stats

	reorderBuffer reorderBuffer
	inputQueue    inputQueue
	placement     placement
	poseFilter    poseFilter
	outbox        outbox
	downlink      *downlink // nil for a plain peer
}

// Stats count what a peer has sent and received.
type Stats struct {
	PacketsIn, PacketsOut, BytesIn, BytesOut uint64
	// Frames counts all frames. Late counts those that missed their step, and Implausible those with a sample that was
	// not believed.
	Frames, Late, Implausible uint64
	// Vetoed counts the moves that did not end where the client asked.
	Vetoed uint64
	// Requests counts all requests. Refused counts all refusals, of grips too, and RateLimited those that were over
	// the limit.
	Requests, Refused, RateLimited uint64
	// Resent counts the chunks of reliable data that were sent again.
	Resent    uint64
	RoundTrip float64 // s
	Backlog   int     // reliable bytes that have not been acknowledged
}

// Claim is a body in one of a player's hands.
type Claim struct {
	Hand xrinput.Hand
	Body physics.BodyID
}

// Answer is the outcome of a player's request. Request is 0 for a grip or a key, and Reason is empty if it was
// granted.
type Answer struct {
	Time    float64
	Request uint32
	Body    physics.BodyID
	Reason  event.Reason
}

func newPeer(a *Authority) *Peer {
	return &Peer{authority: a, heardAt: a.now(), inputQueue: newInputQueue(), placement: newPlacement(a.now()), downlink: newDownlink(a.now())}
}

// Player returns the id of the peer's player, which is zero for a spectator.
func (p *Peer) Player() claim.PlayerID { return p.player }

// Err returns why the peer must be dropped, or nil. After an error the peer takes no input and makes no packets.
func (p *Peer) Err() error { return p.err }

func (p *Peer) fail(err error) { p.err = cmp.Or(p.err, err) }

// Close ends the peer, and removes a player who came by [Authority.Join]. A second call does nothing.
func (p *Peer) Close() {
	if p.closed {
		return
	}
	a := p.authority
	p.closed = true
	p.outbox.events = nil
	p.fail(ErrClosed)
	a.peers = slices.DeleteFunc(slices.Clone(a.peers), func(other *Peer) bool { return other == p })
	if p.joined {
		a.input = Input{Kind: Leave}
		_ = p.apply() // The game may have removed the player itself.
	}
}

// apply gives the authority's reused input to the game, on behalf of this peer's player.
func (p *Peer) apply() error {
	in := &p.authority.input
	in.Player = p.player
	_, err := p.authority.game.Apply(in)
	return err
}

// Stats returns the counts so far.
func (p *Peer) Stats() Stats {
	stats := p.stats
	if p.downlink != nil {
		stats.RoundTrip = p.downlink.roundTrip
		stats.Backlog = p.downlink.stream.Backlog()
	}
	return stats
}

// Claims appends what the player holds and carries to dst.
func (p *Peer) Claims(dst []Claim) []Claim {
	for _, hand := range bothHands {
		if body, has := p.authority.sim.Held(claim.Holder{Player: p.player, Hand: hand}); has {
			dst = append(dst, Claim{hand, body})
		}
	}
	return dst
}

var bothHands = [...]xrinput.Hand{xrinput.Right, xrinput.Left}

// Receive takes a client's packet between two steps, and returns [Peer.Err]. It does not keep the slice.
func (p *Peer) Receive(packet []byte) error {
	if p.err == nil {
		p.stats.PacketsIn++
		p.stats.BytesIn += uint64(len(packet))
		p.Heard()
		p.fail(malformed(p.read(packet)))
	}
	return p.err
}

func (p *Peer) read(packet []byte) error {
	switch {
	case p.downlink == nil:
		return errors.New("a plain peer takes no packets")
	case len(packet) > MaxPacket:
		return fmt.Errorf("a packet has %d bytes; the limit is %d", len(packet), MaxPacket)
	}
	var head wire.Up
	c := bits.Reader(packet)
	head.Code(&c)
	if !c.Check(isTime(head.Sent), "its time is not finite, or too large") ||
		!c.Check(head.Newest <= p.downlink.sequence, "it acknowledges a packet that was never sent") {
		return c.Err()
	}
	p.acknowledge(head.Acks)
	p.inputQueue.clockSync.observe(head.Sent, p.authority.now(), p.authority.config.Buffer)

	if head.First > p.inputQueue.received {
		p.reorderBuffer.keep(head.First, packet)
	}
	err := p.readItems(&c, head.First)
	for err == nil {
		kept, isDue := p.reorderBuffer.take(p.inputQueue.received)
		if !isDue {
			break
		}
		c = bits.Reader(kept)
		head.Code(&c)
		err = p.readItems(&c, head.First)
	}
	return err
}

// readItems accepts the items of a packet that come next in order. Of the others it only checks the layout.
func (p *Peer) readItems(c *bits.Coder, first uint32) error {
	var last wire.Sample
	item := &p.authority.item
	for number := first; c.Flag(false) && p.err == nil; number++ {
		item.Prop.Use = interact.Use{}
		item.Code(c, &last)
		if c.Err() != nil || number != p.inputQueue.received {
			continue
		}
		if item.Kind == wire.FrameItem {
			item.Frame = item.Sample.Frame()
		}
		p.accept(item)
	}
	return c.End()
}

// Heard notes that a plain peer's client is still there, though it has sent no input.
func (p *Peer) Heard() { p.heardAt = p.authority.now() }

// checkSilence makes a silent desktop player let go, and fails a peer that has timed out. The Sim itself frees a silent
// tracked player's hands.
func (p *Peer) checkSilence() {
	a := p.authority
	quiet := a.now() - p.heardAt
	if quiet >= hands.SilenceTime-instant && p.desktop && p.downlink != nil {
		var buffer [2]Claim
		if _, isBusy := a.sim.Interaction().Progress(p.player); isBusy || len(p.Claims(buffer[:0])) > 0 { // They may have been handed something since they fell silent.
			a.input = Input{Kind: Silence}
			_ = p.apply() // It cannot fail, since the player is there.
		}
	}
	if quiet > a.config.Timeout {
		p.fail(fmt.Errorf("%w: nothing has come for %v s", ErrSilent, a.config.Timeout))
	}
}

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

	overtakers overtakers
	intake     intake
	footing    footing
	guard      guard
	mail       mail
	downlink   *downlink // nil for a plain peer
}

// Stats count what a peer has done.
type Stats struct {
	PacketsIn, PacketsOut, BytesIn, BytesOut uint64
	// Of the Frames, some came too Late for their step, and some had an Implausible sample.
	Frames, Late, Implausible uint64
	// Vetoed counts the moves that did not end where the client asked.
	Vetoed uint64
	// Refused counts grips too, and those that were RateLimited.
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

// Answer is one that a player has had. Request is 0 for a grip or a key, and Reason empty if it was granted.
type Answer struct {
	Time    float64
	Request uint32
	Body    physics.BodyID
	Reason  event.Reason
}

func newPeer(a *Authority) *Peer {
	return &Peer{authority: a, heardAt: a.now(), intake: newIntake(), footing: newFooting(a.now()), downlink: newDownlink(a.now())}
}

// Player returns the peer's, which is zero for a spectator.
func (p *Peer) Player() claim.PlayerID { return p.player }

// Err returns why the peer must be dropped, if it must. From then on it takes and gives nothing.
func (p *Peer) Err() error { return p.err }

func (p *Peer) fail(err error) { p.err = cmp.Or(p.err, err) }

// Close ends the peer, and removes a player who came by [Authority.Join]. A second call does nothing.
func (p *Peer) Close() {
	if p.closed {
		return
	}
	a := p.authority
	p.closed, p.mail.events = true, nil
	p.fail(ErrClosed)
	a.peers = slices.DeleteFunc(slices.Clone(a.peers), func(other *Peer) bool { return other == p })
	if p.joined {
		a.input = Input{Kind: Leave}
		_ = p.apply() // the game may have removed the player itself
	}
}

// apply gives the authority's scratch input to the game, as this peer's.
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
		stats.RoundTrip, stats.Backlog = p.downlink.roundTrip, p.downlink.stream.Backlog()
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

// Receive takes a client's packet between two steps, does not keep the slice, and returns [Peer.Err].
func (p *Peer) Receive(packet []byte) error {
	if p.err == nil {
		p.stats.PacketsIn, p.stats.BytesIn = p.stats.PacketsIn+1, p.stats.BytesIn+uint64(len(packet))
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
	if head.Code(&c); !c.Check(isTime(head.Sent), "its time is not finite, or too large") ||
		!c.Check(head.Newest <= p.downlink.sequence, "it acknowledges a packet that was never sent") {
		return c.Err()
	}
	p.acknowledge(head.Acks)
	p.intake.clock.observe(head.Sent, p.authority.now(), p.authority.config.Buffer)

	if head.First > p.intake.received {
		p.overtakers.keep(head.First, packet)
	}
	err := p.readItems(&c, head.First)
	for err == nil {
		kept, isDue := p.overtakers.take(p.intake.received)
		if !isDue {
			break
		}
		c = bits.Reader(kept)
		head.Code(&c)
		err = p.readItems(&c, head.First)
	}
	return err
}

// readItems takes those that come next, and only checks the layout of the rest.
func (p *Peer) readItems(c *bits.Coder, first uint32) error {
	var last wire.Sample
	item := &p.authority.item
	for number := first; c.Flag(false) && p.err == nil; number++ {
		item.Prop.Use = interact.Use{}
		if item.Code(c, &last); c.Err() != nil || number != p.intake.received {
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

// watchOver notices a peer that has gone quiet. The Sim itself frees a silent tracked player's hands.
func (p *Peer) watchOver() {
	a := p.authority
	quiet := a.now() - p.heardAt
	if quiet >= hands.SilenceTime-instant && p.desktop && p.downlink != nil {
		var room [2]Claim
		if _, isBusy := a.sim.Interaction().Progress(p.player); isBusy || len(p.Claims(room[:0])) > 0 { // perhaps handed to them since
			a.input = Input{Kind: Silence}
			_ = p.apply() // the player is there
		}
	}
	if quiet > a.config.Timeout {
		p.fail(fmt.Errorf("%w: nothing has come for %v s", ErrSilent, a.config.Timeout))
	}
}

package replica

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/heftsim/heft/geom"
)

// Conditions are those of a simulated link, the same in both directions.
type Conditions struct {
	// A packet takes Latency seconds, give or take up to Jitter. So packets can overtake each other.
	Latency, Jitter float64
	// Loss and Duplication are the fractions of all packets that never arrive, and that arrive twice.
	Loss, Duplication float64
}

// Check returns what is wrong with the conditions, if anything.
func (c Conditions) Check() error {
	const longest = 5
	if !(0 <= min(c.Latency, c.Jitter) && max(c.Latency, c.Jitter) <= longest) {
		return errors.New("the latency and the jitter must each be from 0 to 5 s")
	}
	if !(0 <= min(c.Loss, c.Duplication) && max(c.Loss, c.Duplication) <= 1) {
		return errors.New("the loss and the duplication must each be from 0 to 1")
	}
	return nil
}

// Link joins a peer to a client through a simulated network. The same seed gives the same delays and losses.
type Link struct {
	peer       *Peer
	client     *Client
	conditions Conditions
	down, up   pipe
}

// pipe is one direction of a link. Each has its own random numbers, so that traffic one way does not change what
// happens to the other.
type pipe struct {
	random   *rand.PCG
	inFlight []delayedPacket // soonest first
}

type delayedPacket struct {
	arrival float64
	packet  []byte
}

// NewLink returns a link with nothing in flight.
func NewLink(peer *Peer, client *Client, conditions Conditions, seed uint64) *Link {
	return &Link{peer, client, conditions, pipe{random: rand.NewPCG(seed, 1)}, pipe{random: rand.NewPCG(seed, 2)}}
}

// SetConditions changes the conditions for the packets that are sent from now on.
func (l *Link) SetConditions(c Conditions) { l.conditions = c }

// Exchange sends both ends' packets, delivers those that arrive by a time, and advances the client to that time. Call
// it between every two steps. It returns the peer's error, or else the client's.
func (l *Link) Exchange(now float64) error {
	for packet := range l.peer.Packets() {
		l.down.send(packet, now, &l.conditions)
	}
	l.down.deliver(now, l.client.Receive)
	l.client.Advance(now)
	for packet := range l.client.Packets() {
		l.up.send(packet, now, &l.conditions)
	}
	l.up.deliver(now, l.peer.Receive)
	return cmp.Or(l.peer.Err(), l.client.err)
}

// uniform returns a random number from 0 up to 1.
func (p *pipe) uniform() float64 { return geom.Mul(float64(p.random.Uint64()>>11), 1.0/(1<<53)) }

func (p *pipe) send(packet []byte, now float64, c *Conditions) {
	copies := 1
	if p.uniform() < c.Duplication {
		copies++
	}
	if p.uniform() < c.Loss {
		return
	}
	packet = slices.Clone(packet)
	for range copies {
		arrival := now + max(0, c.Latency+geom.Lerp(-c.Jitter, c.Jitter, p.uniform()))
		at := len(p.inFlight)
		for at > 0 && p.inFlight[at-1].arrival > arrival {
			at--
		}
		p.inFlight = slices.Insert(p.inFlight, at, delayedPacket{arrival, packet})
	}
}

func (p *pipe) deliver(now float64, receive func([]byte) error) {
	count := 0
	for ; count < len(p.inFlight) && p.inFlight[count].arrival <= now+instant; count++ {
		_ = receive(p.inFlight[count].packet) // Either end keeps its own error.
	}
	p.inFlight = slices.Delete(p.inFlight, 0, count)
}

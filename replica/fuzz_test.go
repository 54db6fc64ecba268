package replica_test

import (
	"bytes"
	"encoding/binary"
	"iter"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/replica"
)

// The fuzzers take whole conversations: packets, each after its length in two bytes.

func packetsOf(talk []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for count := 0; len(talk) >= 2 && count < 200; count++ {
			end := min(2+int(binary.LittleEndian.Uint16(talk)), len(talk))
			if !yield(talk[2:end]) {
				return
			}
			talk = talk[end:]
		}
	}
}

// furnished has a thing of each kind that a client is told of.
func furnished(tb testing.TB) *room {
	tb.Helper()
	r := newRoom(tb, replica.Config{Greeting: []byte("hello")})
	r.add(thing("box", shelf))
	r.addPanel(interact.Action{Verb: "wind", Kind: interact.Hold})
	check(tb, r.sim.AddHandle(r.add(thing("lever", geom.V(1, 1, 0))), manipulation.Handle{Kind: manipulation.Hinge, Axis: geom.V(1, 0, 0)}))
	addBowAndArrow(r)
	return r
}

// act has a client take the box and throw it, on the n'th step.
func act(c *replica.Client, desktop bool, n int) {
	now := float64(n) * dt
	// A client that has been told nonsense may refuse any of these.
	switch {
	case !desktop:
		frame := reaching(shelf.Add(geom.V(0, now, 0)), 8 < n && n < 20)
		frame.Time = now
		if _ = c.Feed(&frame); n == 15 {
			_, _ = c.Request(hands.Request{Verb: hands.Use})
		}
	case n == 6:
		_ = c.Control(interact.Control{Kind: interact.Look, Point: shelf})
		_ = c.Control(interact.Control{Kind: interact.PressKey})
	case n == 15:
		_ = c.Control(interact.Control{Kind: interact.Move, Point: geom.V(0.1, 0, 0)})
		_, _ = c.RequestProp(interact.Request{Verb: interact.Throw, Charge: 0.5})
	}
	c.Advance(now)
}

// converse returns what each side says in half a second on a perfect link.
func converse(tb testing.TB, desktop bool) (up, down []byte) {
	tb.Helper()
	r, client := furnished(tb), replica.NewClient(replica.ClientConfig{})
	peer := must(r.authority.Join("a", desktop))
	note := func(talk *[]byte, packet []byte) []byte {
		*talk = append(binary.LittleEndian.AppendUint16(*talk, uint16(len(packet))), packet...)
		return packet
	}
	for n := range 45 {
		for packet := range peer.Packets() {
			check(tb, client.Receive(note(&down, packet)))
		}
		act(client, desktop, n)
		for packet := range client.Packets() {
			check(tb, peer.Receive(note(&up, packet)))
		}
		check(tb, r.authority.Step())
	}
	return up, down
}

func FuzzAuthority(f *testing.F) {
	for _, desktop := range []bool{false, true} {
		up, _ := converse(f, desktop)
		f.Add(desktop, up)
	}
	f.Fuzz(func(t *testing.T, desktop bool, talk []byte) {
		r := furnished(t)
		peer := must(r.authority.Join("a", desktop))
		r.spectator(replica.Conditions{})
		for packet := range packetsOf(talk) {
			_ = peer.Receive(packet) // most are malformed
			for range 3 {
				r.step() // which fails if the spectator comes to harm
				for packet := range peer.Packets() {
					if len(packet) > replica.MaxPacket {
						t.Fatalf("a packet has %d bytes", len(packet))
					}
				}
			}
		}
		if err := r.sim.UnmarshalBinary(must(r.sim.MarshalBinary())); err != nil {
			t.Fatalf("the Sim is no longer sound: %v", err)
		}
	})
}

func FuzzClient(f *testing.F) {
	for _, desktop := range []bool{false, true} {
		_, down := converse(f, desktop)
		f.Add(desktop, down)
	}
	f.Fuzz(func(t *testing.T, desktop bool, talk []byte) {
		client, n := replica.NewClient(replica.ClientConfig{}), 0
		for packet := range packetsOf(talk) {
			for range 3 {
				act(client, desktop, n)
				n++
			}
			if client.Receive(packet) != nil {
				return
			}
			client.Players(nil)
			for _, b := range client.Bodies(nil) {
				if !b.Pose.IsFinite() {
					t.Fatalf("%q is shown at %v", b.Name, b.Pose)
				}
			}
		}
	})
}

func FuzzInput(f *testing.F) {
	for _, in := range []replica.Input{
		{Kind: replica.Join, Name: "a", Desktop: true}, {Kind: replica.Frame, Frame: overarm(2.1)},
		{Kind: replica.PropRequest, Prop: interact.Request{ID: 1, Verb: interact.UseThing, Action: "open"}},
		{Kind: replica.HandRequest, Hand: hands.Request{ID: 2}}, {Kind: replica.Control, Control: interact.Control{Point: shelf}},
	} {
		f.Add(must(in.AppendBinary(nil)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var in, again replica.Input
		if in.UnmarshalBinary(data) != nil {
			return
		}
		written := must(in.AppendBinary(nil))
		if check(t, again.UnmarshalBinary(written)); !bytes.Equal(must(again.AppendBinary(nil)), written) {
			t.Fatalf("%+v has become %+v", in, again)
		}
		sim := brawlSim()
		must((&replica.Input{Kind: replica.Join}).ApplyTo(sim))
		_, _ = in.ApplyTo(sim) // it may well be refused
		sim.Step()
	})
}

package replica_test

import (
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/xrinput"
)

// waving is a synthetic player whose head and hands never rest. The right hand holds what is on the shelf.
func waving(seat float64) func(float64) xrinput.Frame {
	return func(t float64) (f xrinput.Frame) {
		wave := func(at geom.Vec3, phase float64) xrinput.Device {
			way := geom.V(geom.Sin(3*t+phase), geom.Sin(4*t+2*phase), geom.Cos(5*t+phase)).Scale(geom.Clamp(t-1, 0, 1))
			return xrinput.TrackedAt(geom.Pose{Position: at.AddScaled(way, 0.2), Rotation: geom.QuatFromRotationVector(way)})
		}
		f.Origin, f.Head = geom.At(geom.V(2*seat, 0, 3)), wave(geom.V(0, 1.6, 0), seat)
		f.Hands[xrinput.Left].Device = wave(geom.V(-0.4, 1, -0.2), seat+1)
		f.Hands[xrinput.Right] = xrinput.Controller{Device: wave(shelf, seat+2), Grip: geom.Clamp(10*(t-0.5), 0, 1)}
		return f
	}
}

// busyRoom has 4 players who each hold a box, and 64 bodies of which 16 more fly about at 3 to 5 m/s and tumble.
func busyRoom(tb testing.TB, link replica.Conditions) *room {
	tb.Helper()
	r := newRoom(tb, replica.Config{})
	var flying []physics.BodyID
	for i := range 59 {
		def := heft.NewBodyDef(physics.Box{Size: geom.V(0.2, 0.2, 0.2)})
		if def.Position = geom.V(float64(i), 0.1, -9); i < 16 {
			def.Position.Y, def.Motion, def.Spin = 5, physics.Kinematic, geom.V(3, float64(i)/4, -2)
			flying = append(flying, r.add(def))
			continue
		}
		r.add(def)
	}
	for seat := range 4 {
		r.add(thing("box", shelf.Add(geom.V(2*float64(seat), 0, 3))))
		r.tracked("player", link, waving(float64(seat)))
	}
	r.each = func() {
		for i, id := range flying {
			t := r.sim.Time() + float64(i)
			check(tb, r.sim.World().SetVelocity(id, geom.V(geom.Sin(2*t), geom.Cos(2*t), geom.Sin(3*t)).Scale(3.4), must(r.sim.World().Body(id)).Spin))
		}
	}
	return r
}

// traffic returns the kbit/s to and from a guest over the next seconds, with the headers of IPv4, UDP and QUIC.
func (g *guest) traffic(seconds float64) (down, up float64) {
	const headers = 20 + 8 + 26
	before := g.peer.Stats()
	g.room.run(seconds)
	after := g.peer.Stats()
	rate := func(bytes, packets uint64) float64 { return float64(bytes+headers*packets) * 8 / 1000 / seconds }
	return rate(after.BytesOut-before.BytesOut, after.PacketsOut-before.PacketsOut), rate(after.BytesIn-before.BytesIn, after.PacketsIn-before.PacketsIn)
}

func TestSixteenMovingBodiesTakeUnder100Kilobits(t *testing.T) {
	for _, link := range []replica.Conditions{bad, {Latency: 0.02}}[:seeds(2, 1)] {
		r := busyRoom(t, link)
		r.runTo(2)
		down, up := r.guests[0].traffic(float64(seeds(3, 1)))
		if t.Logf("%+v: %.1f kbit/s down, %.1f up", link, down, up); down >= 100 || len(r.guests[3].peer.Claims(nil)) != 1 {
			t.Error("that is too much, or nothing is held")
		}
	}
}

func TestAFastTrackerKeepsUp(t *testing.T) {
	const rate, seconds = 500, 3
	r := newRoom(t, replica.Config{})
	g := r.tracked("a", bad, nil)
	for n := range rate * seconds {
		frame := waving(0)(float64(n) / rate)
		frame.Time = g.epoch + float64(n)/rate
		check(t, g.Feed(&frame))
		r.runTo(float64(n) / rate)
	}
	if played := g.peer.Stats().Frames; played < rate*(seconds-0.4) {
		t.Errorf("%d frames have been played in %d s at %d Hz", played, seconds, rate)
	}
}

func TestBodiesAtRestOrInHandCostNothing(t *testing.T) {
	cost := func(resting int, holds bool) float64 {
		r := newRoom(t, replica.Config{})
		for i := range resting {
			def := heft.NewBodyDef(physics.Box{Size: geom.V(0.2, 0.2, 0.2)})
			def.Position = geom.V(float64(i), 0.1, -9)
			r.add(def)
		}
		if holds {
			r.add(thing("box", shelf.Add(geom.V(0, 0, 3))))
		}
		r.tracked("a", slow, waving(0))
		watcher := r.spectator(slow)
		r.runTo(3)
		down, _ := watcher.traffic(2)
		return down
	}
	// Only the packets' numbers grow, and the offset is renewed where two roundings would add up to too much.
	if bare, furnished, holding := cost(0, false), cost(200, false), cost(0, true); furnished > bare+0.2 || holding > bare+0.5 {
		t.Errorf("a bare room takes %.2f kbit/s, one with 200 boxes %.2f, and one with a held box %.2f", bare, furnished, holding)
	}
}

// script is the packets that a busy room's peers got, by step.
type script [][][][]byte

// rehearse plays a busy room on a perfect link, and returns a fresh one with the packets that replay it without clients.
func rehearse(tb testing.TB, steps int) (*room, script) {
	tb.Helper()
	r, played := busyRoom(tb, slow), make(script, steps)
	for step := range played {
		played[step] = make([][][]byte, len(r.guests))
		for i, g := range r.guests {
			for packet := range g.peer.Packets() {
				check(tb, g.Receive(packet))
			}
			frame := g.motion(r.sim.Time())
			frame.Time = r.sim.Time()
			check(tb, g.Feed(&frame))
			g.Advance(frame.Time)
			for packet := range g.Packets() {
				played[step][i] = append(played[step][i], append([]byte(nil), packet...))
				check(tb, g.peer.Receive(packet))
			}
		}
		check(tb, r.authority.Step())
		r.each()
	}
	return busyRoom(tb, slow), played
}

func (r *room) replayStep(packets [][][]byte) {
	for i, g := range r.guests {
		for range g.peer.Packets() { // making them is the work
		}
		for _, packet := range packets[i] {
			_ = g.peer.Receive(packet) // the error stays
		}
	}
	_ = r.authority.Step() // a bare game has none
	r.each()
}

func TestAWarmAuthorityAllocatesNothing(t *testing.T) {
	const warm, measured = 900, 90
	if testing.Short() {
		t.Skip("warming up takes long")
	}
	r, played := rehearse(t, warm+2*measured)
	for _, packets := range played[:warm] {
		r.replayStep(packets)
	}
	played = played[warm:]
	count := testing.AllocsPerRun(1, func() {
		for _, packets := range played[:measured] {
			r.replayStep(packets)
		}
		played = played[measured:]
	})
	// A list may still grow to a new greatest length.
	if check(t, r.guests[0].peer.Err()); count > measured/10 {
		t.Errorf("%d steps allocate %v times", measured, count)
	}
}

// BenchmarkRoom is one step of a busy room's Sim and authority, without the clients.
func BenchmarkRoom(b *testing.B) {
	r, played := rehearse(b, b.N)
	b.ReportAllocs()
	b.ResetTimer()
	for _, packets := range played {
		r.replayStep(packets)
	}
}

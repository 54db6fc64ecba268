package replica_test

import (
	"errors"
	"math"
	"testing"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/xrinput"
)

func (r *room) plain(desktop bool) *replica.Peer {
	p := must(r.authority.Join("plain", desktop))
	p.Plain()
	return p
}

// play feeds a plain peer a frame a step, and returns its events.
func (r *room) play(p *replica.Peer, until float64, motion func(float64) xrinput.Frame) (events []event.Event) {
	for r.sim.Time() < until {
		frame := motion(r.sim.Time())
		frame.Time = 1.7e9 + r.sim.Time()
		check(r, p.Feed(&frame))
		r.step()
		events = append(events, p.Events()...)
	}
	return events
}

func TestImplausibleSamplesTakeNothing(t *testing.T) {
	far := geom.V(0, 1, -4.5)
	for name, spoil := range map[string]func(*xrinput.Frame, float64){
		"a long arm": func(f *xrinput.Frame, _ float64) { f.Hands[1].Pose.Position = far },
		"a far ray": func(f *xrinput.Frame, _ float64) {
			f.Hands[1].HasAim, f.Hands[1].Aim = true, geom.At(far.Add(geom.V(0, 0, 1)))
		},
		"a dart there and back": func(f *xrinput.Frame, t float64) {
			if 0.995 < t && t < 1.025 {
				f.Head.Pose.Position, f.Hands[1].Pose.Position = far.Add(geom.V(0, 0.5, 0)), far
			}
		},
		"no number":   func(f *xrinput.Frame, _ float64) { f.Hands[1].Pose.Position.X = math.NaN() },
		"no rotation": func(f *xrinput.Frame, _ float64) { f.Hands[1].Pose.Rotation.W = math.Inf(1) },
		"no origin":   func(f *xrinput.Frame, _ float64) { f.Origin.Position.Z = math.NaN() },
	} {
		r := newRoom(t, replica.Config{})
		r.add(thing("prize", far))
		p := r.plain(false)
		r.play(p, 2, func(t float64) xrinput.Frame {
			f := reaching(shelf, t > 0.995)
			spoil(&f, t)
			return f
		})
		if _, tracked := r.sim.Hand(rightOf(p)); len(p.Claims(nil)) > 0 || p.Stats().Implausible == 0 {
			t.Errorf("%s: the claims are %v, the hand tracked: %v, and the counts %+v", name, p.Claims(nil), tracked, p.Stats())
		}
	}
}

func TestAClaimedVelocityThrowsNothing(t *testing.T) {
	r := newRoom(t, replica.Config{})
	r.add(thing("box", shelf))
	events := r.play(r.plain(false), 2, func(t float64) xrinput.Frame {
		f := reaching(shelf, 0.5 < t && t < 1)
		f.Hands[1].HasVelocity, f.Hands[1].Velocity = true, geom.V(0, 0, -20)
		return f
	})
	if dropped := only(t, events, event.ObjectDropped); dropped.Speed != 0 {
		t.Errorf("it left at %v m/s", dropped.Speed)
	}
}

func TestTheHostOwnsTheOrigin(t *testing.T) {
	fence := func(m replica.Move) geom.Pose {
		m.To.Position.X = min(m.To.Position.X, 3)
		return m.To
	}
	for name, c := range map[string]struct {
		config replica.Config
		claim  func(t float64) float64
		want   float64
	}{
		"a walk":               {claim: func(t float64) float64 { return 2 * min(t, 2) }, want: 4},
		"a short teleport":     {claim: func(t float64) float64 { return 6 * math.Floor(min(t, 1)) }, want: 6},
		"a long one":           {claim: func(t float64) float64 { return 50 * math.Floor(min(t, 1)) }},
		"one, and then a walk": {claim: func(t float64) float64 { return 50*math.Floor(min(t, 1)) + geom.Clamp(t-1.5, 0, 0.5) }, want: 0.5},
		"many short ones":      {claim: func(t float64) float64 { return 6 * math.Floor(10*geom.Clamp(t-1, 0, 0.15)+min(math.Floor(t), 1)) }, want: 6},
		"the host's own rule":  {config: replica.Config{Move: fence}, claim: func(t float64) float64 { return 50 * math.Floor(min(t, 1)) }, want: 3},
	} {
		r := newRoom(t, c.config)
		g := r.tracked("a", bad, func(t float64) xrinput.Frame {
			f := reaching(shelf, false)
			f.Origin.Position.X = c.claim(t)
			return f
		})
		r.runTo(3.5)
		there, _ := r.sim.Hand(g.right())
		if here := g.Players(nil)[0].Origin.Position.X; math.Abs(there.Position.X-c.want) > 0.001 || math.Abs(here-c.want) > 0.001 {
			t.Errorf("%s: the player is at %v, and sees themselves at %v; want %v", name, there.Position.X, here, c.want)
		}
	}
}

func TestThePlayerGoesWhereTheHostPlacesThem(t *testing.T) {
	r := newRoom(t, replica.Config{})
	place := geom.Pose{Position: geom.V(40, 0, 7), Rotation: geom.AxisAngle(geom.V(0, 1, 0), 1)}
	box := r.add(thing("box", place.Apply(shelf)))
	a, b := r.tracked("a", bad, gripping(shelf, 3, never)), r.desktop("b", bad)
	r.runTo(1.5)
	b.do(interact.Move, geom.V(0.5, 0, 0)) // which is in flight
	r.step()
	a.peer.Place(place)
	b.peer.Place(geom.At(geom.V(3, 0, 0)))
	r.runTo(3)
	b.do(interact.Move, geom.V(99, 0, 0))
	r.runTo(4.5)
	there, here := r.authority.Players(nil)[1].Origin.Position, b.Players(nil)[1].Origin.Position
	if there != geom.V(3, 0, 0) || here != there || b.peer.Stats().Vetoed != 1 {
		t.Errorf("the desktop player is at %v, and sees themselves at %v", there, here)
	}
	if claims := a.peer.Claims(nil); len(claims) != 1 || claims[0].Body != box || !a.body(box).Predicted {
		t.Errorf("the tracked player has %v", claims)
	}
}

func TestRequestsAreAnsweredOnceInOrderAndLimited(t *testing.T) {
	r := newRoom(t, replica.Config{})
	box, far := r.add(thing("box", shelf)), r.add(thing("far", geom.V(0, 1, -9)))
	g := r.desktop("a", replica.Conditions{Latency: 0.1, Jitter: 0.08, Loss: 0.3, Duplication: 0.3})
	r.runTo(3)
	must(g.RequestProp(interact.Request{Verb: interact.PickUp, Body: box}))
	for range 99 {
		must(g.RequestProp(interact.Request{Verb: interact.PickUp, Body: far}))
	}
	must(g.RequestProp(interact.Request{Verb: interact.Drop}))
	r.runTo(8)
	counts, seen := map[event.Reason]int{}, map[uint32]bool{}
	for _, e := range ofType(g.events, event.RequestAnswered) {
		counts[e.Reason]++
		seen[e.Request] = true
	}
	judged := ofType(r.events, event.RequestAnswered)
	for i := 1; i < len(judged); i++ {
		if judged[i].Request <= judged[i-1].Request {
			t.Fatalf("request %d was judged after %d", judged[i].Request, judged[i-1].Request)
		}
	}
	if len(seen) != 101 || counts[""] != 2 || counts[event.OutOfReach] < 59 || counts[replica.RateLimited] < 20 || counts[event.OutOfReach]+counts[replica.RateLimited] != 99 {
		t.Errorf("the answers are %v", counts)
	}
	if answers := g.peer.Answers(nil); len(answers) != 32 || len(g.peer.Claims(nil)) > 0 {
		t.Errorf("the authority keeps %d answers, and the claims %v", len(answers), g.peer.Claims(nil))
	}
}

func TestAPlainPeerIsJudgedAlike(t *testing.T) {
	r := newRoom(t, replica.Config{})
	far := r.add(thing("far", geom.V(0, 1, -9)))
	p := r.plain(false)
	r.play(p, 0.5, gripping(shelf, never, never))
	for id, body := range []physics.BodyID{far, {Index: math.MaxUint32, Generation: 1}} {
		check(t, p.Request(hands.Request{ID: uint32(id + 1), Holder: rightOf(p), Body: body}))
	}
	answers := ofType(r.play(p, 1, gripping(shelf, never, never)), event.RequestAnswered)
	if len(answers) != 2 || answers[0].Reason != event.OutOfReach || answers[1].Reason != event.InvalidTarget || answers[1].Request != 2 {
		t.Errorf("the answers are %+v", answers)
	}
}

func TestBadPeersAreNamed(t *testing.T) {
	frameAt := func(p *replica.Peer, time float64) error { return p.Feed(&xrinput.Frame{Time: time}) }
	for name, c := range map[string]struct {
		do   func(*room) error
		want error
	}{
		"noise":           {func(r *room) error { return r.authority.Watch().Receive([]byte{replica.Version, 255, 255}) }, replica.ErrMalformed},
		"another version": {func(r *room) error { return r.authority.Watch().Receive([]byte{9, 0, 0, 0}) }, replica.ErrVersion},
		"a long packet":   {func(r *room) error { return r.authority.Watch().Receive(make([]byte, 2000)) }, replica.ErrMalformed},
		"time going back": {func(r *room) error { p := r.plain(false); return errors.Join(frameAt(p, 2), frameAt(p, 1)) }, replica.ErrMalformed},
		"no time":         {func(r *room) error { return frameAt(r.plain(false), math.NaN()) }, replica.ErrMalformed},
		"a desktop frame": {func(r *room) error { return frameAt(r.plain(true), 1) }, replica.ErrMalformed},
		"a spectator's":   {func(r *room) error { return frameAt(r.authority.Watch(), 1) }, replica.ErrMalformed},
		"no id":           {func(r *room) error { return r.plain(true).RequestProp(interact.Request{}) }, replica.ErrMalformed},
		"self-revival":    {func(r *room) error { return r.plain(true).Control(interact.Control{Kind: interact.Revive}) }, replica.ErrMalformed},
		"a flood": {func(r *room) error {
			p := r.plain(true)
			for range 2001 {
				_ = p.Control(interact.Control{Kind: interact.Look}) // the error stays
			}
			return p.Err()
		}, replica.ErrFlooding},
		"silence": {func(r *room) error { p := r.authority.Watch(); r.run(10.1); return p.Err() }, replica.ErrSilent},
		"deafness": {func(r *room) error {
			p, deaf := r.authority.Watch(), replica.NewClient(replica.ClientConfig{})
			r.each = func() {
				deaf.Advance(r.sim.Time())
				for packet := range deaf.Packets() {
					_ = p.Receive(packet) // the error stays
				}
			}
			r.run(10.2)
			return p.Err()
		}, replica.ErrBehind},
		"a closed one": {func(r *room) error { p := r.plain(true); p.Close(); p.Close(); return p.Err() }, replica.ErrClosed},
	} {
		r := newRoom(t, replica.Config{})
		r.spectator(slow)
		if err := c.do(r); !errors.Is(err, c.want) {
			t.Errorf("%s: the error is %v; want %v", name, err, c.want)
		}
		r.each = nil
		r.run(1)
		r.agree()
	}
}

// Clocks run fast and slow, and stop while a process is suspended.
func TestAClientsClockIsFollowed(t *testing.T) {
	if testing.Short() {
		t.Skip("a clock takes long to drift")
	}
	for name, clock := range map[string]func(t float64) float64{
		"fast":    func(t float64) float64 { return 1.003 * t },
		"slow":    func(t float64) float64 { return 0.997 * t },
		"stopped": func(t float64) float64 { return t - geom.Clamp(t-5, 0, 3)*0.999 },
		"leapt":   func(t float64) float64 { return t + 60*math.Floor(min(t/5, 1)) },
	} {
		r := newRoom(t, replica.Config{})
		box := r.add(thing("box", shelf))
		g := r.tracked("a", slow, gripping(shelf, 40, never))
		r.each = func() { g.epoch = clock(r.sim.Time()) - r.sim.Time() }
		g.epoch = 0
		r.runTo(41)
		if late := only(t, r.events, event.GripStarted).Time - 40; late < 0.14 || late > 0.22 || !g.body(box).Predicted {
			t.Errorf("%s: the grip came %v s late", name, late)
		}
	}
}

func TestALongHoldGathersNoDelay(t *testing.T) {
	if testing.Short() {
		t.Skip("a clock takes long to drift")
	}
	r := newRoom(t, replica.Config{})
	r.add(thing("box", shelf))
	g := r.tracked("a", slow, gripping(shelf, 1, 100))
	g.epoch, r.each = 0, func() { g.epoch = 0.0015 * r.sim.Time() }
	r.runTo(101)
	if late := only(t, r.events, event.GripEnded).Time - 100; late > 0.25 {
		t.Errorf("it was let go %v s late", late)
	}
}

func TestBadSettingsAreRefused(t *testing.T) {
	r := newRoom(t, replica.Config{})
	for _, config := range []replica.Config{{SnapshotRate: -1}, {Buffer: 2}, {Speed: math.NaN()}, {FrameRate: math.Inf(1)}} {
		if _, err := replica.NewAuthority(replica.NewGame(r.sim), config); err == nil {
			t.Errorf("%+v is accepted", config)
		}
	}
	for _, c := range []replica.Conditions{{Latency: -1}, {Jitter: 6}, {Loss: 1.1}, {Duplication: math.NaN()}} {
		if c.Check() == nil {
			t.Errorf("%+v is accepted", c)
		}
	}
}

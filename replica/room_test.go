package replica_test

import (
	"slices"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/carry"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/xrinput"
)

const dt = 1.0 / 90

var (
	slow = replica.Conditions{Latency: 0.1}
	bad  = replica.Conditions{Latency: 0.1, Jitter: 0.02, Loss: 0.1, Duplication: 0.05}
	cut  = replica.Conditions{Loss: 1}
)

// room is a served Sim with a floor, and the guests at the other ends of its links.
type room struct {
	testing.TB
	sim       *heft.Sim
	authority *replica.Authority
	guests    []*guest
	events    []event.Event
	seed      uint64
	each      func() // after every step
}

type guest struct {
	*replica.Client
	room *room
	peer *replica.Peer
	link *replica.Link
	// epoch is its clock's time at the Sim's 0.
	epoch             float64
	motion            func(t float64) xrinput.Frame // by the Sim's time
	events, predicted []event.Event
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func newSim(settings heft.Settings) *heft.Sim {
	sim := must(heft.New(settings))
	floor := heft.NewBodyDef(physics.Plane{})
	floor.Name, floor.Motion = "floor", physics.Static
	must(sim.AddBody(floor))
	return sim
}

func newRoom(tb testing.TB, config replica.Config) *room {
	tb.Helper()
	return serve(tb, newSim(heft.DefaultSettings()), config)
}

func serve(tb testing.TB, sim *heft.Sim, config replica.Config) *room {
	tb.Helper()
	return &room{TB: tb, sim: sim, authority: must(replica.NewAuthority(replica.NewGame(sim), config))}
}

// thing is a 0.1 m box that hangs in the air until it is taken, and can be held or carried.
func thing(name string, at geom.Vec3) heft.BodyDef {
	def := heft.NewBodyDef(physics.Box{Size: geom.V(0.1, 0.1, 0.1)})
	def.Name, def.Position, def.Motion, def.Grabbable, def.Prop = name, at, physics.Kinematic, true, &interact.Prop{Carry: &carry.Item{}}
	return def
}

func (r *room) add(def heft.BodyDef) physics.BodyID { return must(r.sim.AddBody(def)) }

func (r *room) connect(peer *replica.Peer, config replica.ClientConfig, conditions replica.Conditions) *guest {
	r.seed++
	g := &guest{Client: replica.NewClient(config), room: r, peer: peer, epoch: 1000 * float64(len(r.guests)+1)}
	g.link = replica.NewLink(peer, g.Client, conditions, r.seed)
	r.guests = append(r.guests, g)
	return g
}

func (r *room) tracked(name string, conditions replica.Conditions, motion func(float64) xrinput.Frame) *guest {
	g := r.connect(must(r.authority.Join(name, false)), replica.ClientConfig{}, conditions)
	g.motion = motion
	return g
}

func (r *room) desktop(name string, conditions replica.Conditions) *guest {
	return r.connect(must(r.authority.Join(name, true)), replica.ClientConfig{}, conditions)
}

func (r *room) spectator(conditions replica.Conditions) *guest {
	return r.connect(r.authority.Watch(), replica.ClientConfig{}, conditions)
}

func (g *guest) leave() {
	g.peer.Close()
	g.room.guests = slices.DeleteFunc(g.room.guests, func(other *guest) bool { return other == g })
}

func (r *room) step() {
	r.Helper()
	for _, g := range r.guests {
		now := r.sim.Time() + g.epoch
		if g.motion != nil {
			frame := g.motion(r.sim.Time())
			frame.Time = now
			check(r, g.Feed(&frame))
		}
		check(r, g.link.Exchange(now))
		g.events, g.predicted = append(g.events, g.Events()...), append(g.predicted, g.Predicted()...)
	}
	check(r, r.authority.Step())
	if r.events = append(r.events, r.sim.Events()...); r.each != nil {
		r.each()
	}
}

func (r *room) runTo(time float64) {
	r.Helper()
	for r.sim.Time() < time-1e-9 {
		r.step()
	}
}

func (r *room) run(seconds float64) {
	r.Helper()
	r.runTo(r.sim.Time() + seconds)
}

func (g *guest) body(id physics.BodyID) replica.Body {
	g.room.Helper()
	b, found := g.Body(id)
	if !found {
		g.room.Fatalf("at %.2f s the view lacks body %v", g.room.sim.Time(), id)
	}
	return b
}

func (g *guest) right() claim.Holder {
	return claim.Holder{Player: g.peer.Player(), Hand: xrinput.Right}
}

func (g *guest) do(kind interact.ControlKind, point geom.Vec3) {
	g.room.Helper()
	check(g.room, g.Control(interact.Control{Kind: kind, Point: point}))
}

func (g *guest) press(kind interact.ControlKind) {
	g.room.Helper()
	g.do(kind, geom.Vec3{})
}

// reaching returns a frame with the head at 1.6 m, and the right hand somewhere, pointing up at nothing.
func reaching(hand geom.Vec3, closed bool) (f xrinput.Frame) {
	f.Head = xrinput.TrackedAt(geom.At(geom.V(0, 1.6, 0)))
	f.Hands[xrinput.Right] = controller(hand, closed)
	return f
}

func controller(at geom.Vec3, closed bool) xrinput.Controller {
	c := xrinput.Controller{Device: xrinput.TrackedAt(geom.Pose{Position: at, Rotation: geom.AxisAngle(geom.V(1, 0, 0), 1.5)})}
	if closed {
		c.Grip = 1
	}
	return c
}

// gripping is a hand that stays put, and is closed between two times.
func gripping(hand geom.Vec3, from, to float64) func(float64) xrinput.Frame {
	return func(t float64) xrinput.Frame { return reaching(hand, from <= t && t < to) }
}

func ofType(events []event.Event, kind event.Type) []event.Event {
	return slices.DeleteFunc(slices.Clone(events), func(e event.Event) bool { return e.Type != kind })
}

func only(tb testing.TB, events []event.Event, kind event.Type) event.Event {
	tb.Helper()
	found := ofType(events, kind)
	if len(found) != 1 {
		tb.Fatalf("there are %d events of type %s; want one", len(found), kind)
	}
	return found[0]
}

// agree checks that every view has the Sim's bodies and holders, within 1 mm and 0.1°.
func (r *room) agree() {
	r.Helper()
	ids := r.sim.World().Bodies(nil)
	for i, g := range r.guests {
		if shown := g.Bodies(nil); len(shown) != len(ids) || !g.Ready() {
			r.Fatalf("view %d has %d bodies of %d; ready: %v", i, len(shown), len(ids), g.Ready())
		}
		if shown, all := len(g.Players(nil)), len(r.sim.Players(nil)); shown != all {
			r.Errorf("view %d has %d players of %d", i, shown, all)
		}
		for _, id := range ids {
			b, state := g.body(id), must(r.sim.World().Body(id))
			off, turned := b.Pose.Position.Dist(state.Pose.Position), geom.Degrees(b.Pose.Rotation.Angle(state.Pose.Rotation))
			if !(off < 0.001 && turned < 0.1) || b.Name != r.sim.BodyLabel(id).Name {
				r.Errorf("view %d has %q off by %.2f mm and %.3f°", i, b.Name, 1000*off, turned)
			}
			if holders := r.sim.Holders(nil, id); !sameHands(b.Holders, holders) {
				r.Errorf("view %d has %q held by %v; want %v", i, b.Name, b.Holders, holders)
			}
		}
	}
}

func sameHands(a, b []claim.Holder) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(h claim.Holder) bool { return !slices.Contains(b, h) })
}

func rightOf(p *replica.Peer) claim.Holder {
	return claim.Holder{Player: p.Player(), Hand: xrinput.Right}
}

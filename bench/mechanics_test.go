package bench

import (
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/dock"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/testkit/playtest"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/strike"
	"github.com/heftsim/heft/xrinput"
)

// yard has a player who swings one tagged thing, so that a step always has work.
type yard struct {
	*heft.Sim
	tb     testing.TB
	player claim.PlayerID
	count  map[event.Type]int
}

func newYard(tb testing.TB, edge *strike.Edge) *yard {
	tb.Helper()
	settings := heft.DefaultSettings()
	settings.Gravity = geom.Vec3{}
	sim, err := heft.New(settings)
	playtest.Must(tb, err)
	y := &yard{Sim: sim, tb: tb, count: map[event.Type]int{}}
	y.player, err = sim.AddPlayer(heft.PlayerDef{})
	playtest.Must(tb, err)
	y.add(physics.Sphere{Radius: 0.02}, geom.Vec3{}, func(def *heft.BodyDef) { def.Grabbable, def.Tags, def.Edge = true, []string{"part"}, edge })
	return y
}

func (y *yard) add(shape physics.Shape, at geom.Vec3, change func(*heft.BodyDef)) physics.BodyID {
	def := heft.NewBodyDef(shape)
	def.Position = at
	change(&def)
	id, err := y.AddBody(def)
	playtest.Must(y.tb, err)
	return id
}

// step turns the hand about Y at 30 rad/s.
func (y *yard) step() {
	f := xrinput.Frame{Time: float64(y.Steps()+1) / 90}
	f.Hands[xrinput.Right] = xrinput.Controller{Device: xrinput.TrackedAt(geom.Pose{Rotation: geom.AxisAngle(geom.V(0, 1, 0), float64(y.Steps())/3)}), Grip: 1}
	if err := y.Feed(y.player, &f); err != nil {
		y.tb.Fatal(err)
	}
	y.Step()
}

func (y *yard) warm() *yard {
	for range 180 {
		y.step()
		for _, e := range y.Events() {
			y.count[e.Type]++
		}
	}
	if awake := y.World().AwakeCount(); awake != 1 {
		y.tb.Fatalf("%d bodies are awake", awake)
	}
	return y
}

// lattice returns one of 1,000 places about the origin.
func lattice(i int, spacing float64) geom.Vec3 {
	return geom.V(float64(i%10)-4.5, float64(i/10%10)-4.5, float64(i/100)-4.5).Scale(spacing)
}

var metreEdge = &strike.Edge{To: geom.V(0, 0, -1)}

// crowd fills the yard with 1,000 balls, 0.5 m apart. With rods, four stand in the edge's way.
func (y *yard) crowd(rods bool) *yard {
	for i := range 1000 {
		y.add(physics.Sphere{Radius: 0.05}, lattice(i, 0.5), func(*heft.BodyDef) {})
	}
	for _, at := range []geom.Vec3{{X: 0.9}, {X: -0.9}, {Z: 0.9}, {Z: -0.9}} {
		if rods {
			y.add(physics.Cylinder{Radius: 0.01, Height: 0.2}, at, func(def *heft.BodyDef) { def.Motion = physics.Static })
		}
	}
	return y.warm()
}

// stir adds a fan, so that the edge has moving targets to look for too.
func (y *yard) stir() *yard {
	y.add(physics.Box{Size: geom.V(0.5, 0.02, 0.1)}, geom.V(0, 3, 0), func(def *heft.BodyDef) { def.Motion, def.Spin = physics.Kinematic, geom.V(0, 5, 0) })
	for range 90 {
		y.step()
	}
	return y
}

// depot fills the yard with 1,000 loose crates that each have a dock and an arrow in
// them. Every other dock has a part.
func (y *yard) depot() *yard {
	for i := range 1000 {
		at := lattice(i, 2)
		y.add(physics.Box{Size: geom.V(0.4, 0.4, 0.4)}, at, func(def *heft.BodyDef) {
			def.Mass, def.LinearDamping, def.AngularDamping = 100, 50, 50
			def.Dock = &dock.Dock{Position: geom.V(0, 0.25, 0), Accepts: []string{"part"}}
		})
		y.add(physics.Box{Size: geom.V(0.01, 0.01, 0.7)}, at.Add(geom.V(0, 0, 0.7)), func(def *heft.BodyDef) { def.Arrow, def.Velocity = true, geom.V(0, 0, -10) })
		if i%2 == 0 {
			y.add(physics.Sphere{Radius: 0.03}, at.Add(geom.V(0, 0.3, 0)), func(def *heft.BodyDef) { def.Tags = []string{"part"} })
		}
	}
	if y.warm(); y.count[event.Embedded] != 1000 || y.count[event.Docked] != 500 {
		y.tb.Fatalf("the events are %v", y.count)
	}
	return y
}

// racks fills the yard with 1,000 static racks, each with a docked part and an arrow in it.
func (y *yard) racks() *yard {
	for i := range 1000 {
		at := lattice(i, 2)
		y.add(physics.Box{Size: geom.V(0.4, 0.4, 0.4)}, at, func(def *heft.BodyDef) {
			def.Motion = physics.Static
			def.Dock = &dock.Dock{Position: geom.V(0, 0.25, 0), Accepts: []string{"part"}}
		})
		y.add(physics.Box{Size: geom.V(0.01, 0.01, 0.7)}, at.Add(geom.V(0, 0, 0.7)), func(def *heft.BodyDef) { def.Arrow, def.Velocity = true, geom.V(0, 0, -10) })
		y.add(physics.Sphere{Radius: 0.03}, at.Add(geom.V(0, 0.3, 0)), func(def *heft.BodyDef) { def.Tags = []string{"part"} })
	}
	if y.warm(); y.count[event.Embedded] != 1000 || y.count[event.Docked] != 1000 {
		y.tb.Fatalf("the events are %v", y.count)
	}
	return y
}

// bristle has eight bodies ride the thing in the hand.
func (y *yard) bristle() *yard {
	y.warm()
	held, _ := y.Held(claim.Holder{Player: y.player, Hand: xrinput.Right})
	for i := range 8 {
		rider := y.add(physics.Sphere{Radius: 0.02}, geom.Vec3{}, func(*heft.BodyDef) {})
		playtest.Must(y.tb, y.Tools().Attach(rider, claim.Reservation{Driver: "bench", Link: held}, geom.At(geom.V(0, 0, 0.05*float64(i+1))), 0))
	}
	for range 90 {
		y.step()
	}
	return y
}

var yards = []struct {
	name string
	make func(testing.TB) *yard
}{
	{"empty", func(tb testing.TB) *yard { tb.Helper(); return newYard(tb, nil).warm() }},
	{"1000-docks-and-arrows", func(tb testing.TB) *yard { tb.Helper(); return newYard(tb, nil).depot() }},
	{"1000-static-docks-and-arrows", func(tb testing.TB) *yard { tb.Helper(); return newYard(tb, nil).racks() }},
	{"8-riders-in-the-hand", func(tb testing.TB) *yard { tb.Helper(); return newYard(tb, nil).bristle() }},
	{"crowd", func(tb testing.TB) *yard { tb.Helper(); return newYard(tb, nil).crowd(false) }},
	{"crowd-and-edge", func(tb testing.TB) *yard { tb.Helper(); return newYard(tb, metreEdge).crowd(false) }},
	{"crowd-and-mover", func(tb testing.TB) *yard { tb.Helper(); return newYard(tb, nil).crowd(false).stir() }},
	{"crowd-and-mover-and-edge", func(tb testing.TB) *yard { tb.Helper(); return newYard(tb, metreEdge).crowd(false).stir() }},
	{"crowd-and-edge-striking", func(tb testing.TB) *yard { tb.Helper(); return newYard(tb, metreEdge).crowd(true) }},
}

// BenchmarkMechanics times whole steps. A mechanic's cost is the difference from the yard without it.
func BenchmarkMechanics(b *testing.B) {
	for _, c := range yards {
		b.Run(c.name, func(b *testing.B) {
			y := c.make(b)
			b.ReportAllocs()
			for b.Loop() {
				y.step()
			}
		})
	}
}

func TestMechanicsAllocateNothing(t *testing.T) {
	for _, c := range yards {
		y := c.make(t)
		if count := testing.AllocsPerRun(10, func() {
			for range 20 {
				y.step()
			}
		}); count != 0 {
			t.Errorf("%s: %v allocations in 20 steps", c.name, count)
		}
	}
}

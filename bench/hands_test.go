package bench

import (
	"cmp"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// swaying returns a second of a hand's motion about a place, at 90 Hz, which can be looped.
func swaying(about geom.Vec3) (poses [90]geom.Pose) {
	for i := range poses {
		sin, cos := geom.SinCos(geom.Radians(4 * float64(i)))
		poses[i] = geom.Pose{Position: about.AddScaled(geom.V(sin, 1-cos, 0), 0.1), Rotation: geom.AxisAngle(about, sin/2)}
	}
	return poses
}

func BenchmarkTwoHandSolve(b *testing.B) {
	left, right, body := swaying(geom.V(-0.2, 1, 0)), swaying(geom.V(0.2, 1, 0.1)), geom.At(geom.V(0, 1, 0))
	in := grip.PairInput{
		Attachments: [2]grip.Attachment{grip.Attach(left[0], body, 1), grip.Attach(right[0], body, 1)},
		Pivot:       grip.PivotMidpoint, Scale: 1, LeastScale: 0.25, MostScale: 4,
	}
	pair := grip.NewPair(left[0], right[0], body.Rotation)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		in.Hands = [2]geom.Pose{left[i%90], right[(2*i)%90]}
		pair.Solve(&in, 1.0/90)
	}
}

// room is 64 sleeping bodies, and players who each sway a thing in both hands.
type room struct {
	*heft.Sim
	players []claim.PlayerID
	sways   [][2][90]geom.Pose
}

func newRoom(tb testing.TB, players, handles int, riding bool, grab manipulation.Grab) *room {
	tb.Helper()
	sim, err := heft.New(heft.DefaultSettings())
	add := func(shape physics.Shape, at geom.Vec3, motion physics.Motion) physics.BodyID {
		def := heft.NewBodyDef(shape)
		def.Position, def.Motion, def.Grabbable, def.Grab = at, motion, motion != physics.Static, grab
		id, failed := sim.AddBody(def)
		err = cmp.Or(err, failed)
		return id
	}
	r, box := &room{Sim: sim}, physics.Box{Size: geom.V(0.1, 0.1, 0.1)}
	add(physics.Plane{}, geom.Vec3{}, physics.Static)
	for i := range 64 {
		add(box, geom.V(float64(i%8), 0.05, float64(i/8)), physics.Dynamic)
	}
	var parent physics.BodyID
	if riding {
		parent = add(box, geom.V(0, 5, 0), physics.Kinematic)
	}
	for i := range handles {
		err = cmp.Or(sim.AddHandle(add(box, geom.V(float64(i), 3, 0), physics.Dynamic), manipulation.Handle{Axis: geom.V(0, 1, 0), Parent: parent}), err)
	}
	for i := range players {
		id, failed := sim.AddPlayer(heft.PlayerDef{})
		sways := [2][90]geom.Pose{swaying(geom.V(float64(i)-0.2, 1.1, 3)), swaying(geom.V(float64(i)+0.2, 1.1, 3))}
		add(box, sways[0][1].Position, physics.Kinematic)
		add(box, sways[1][1].Position, physics.Kinematic)
		r.players, r.sways, err = append(r.players, id), append(r.sways, sways), cmp.Or(err, failed)
	}
	for range 180 {
		err = cmp.Or(err, r.step())
	}
	if err != nil || sim.World().AwakeCount() != 2*players {
		tb.Fatalf("%d bodies are awake: %v", sim.World().AwakeCount(), err)
	}
	return r
}

func (r *room) step() (err error) {
	next := r.Steps() + 1
	for i, id := range r.players {
		f := xrinput.Frame{Time: float64(next) / 90, Head: xrinput.TrackedAt(geom.At(geom.V(float64(i), 1.6, 3.3)))}
		for side := range f.Hands {
			f.Hands[side] = xrinput.Controller{Device: xrinput.TrackedAt(r.sways[i][side][next%90]), Grip: 1}
		}
		err = cmp.Or(err, r.Feed(id, &f))
	}
	r.Step()
	return err
}

var rooms = []struct {
	name             string
	players, handles int
	riding           bool // the handles have a parent that could move
	grab             manipulation.Grab
}{
	{name: "direct", players: 8},
	{name: "physics", players: 8, grab: manipulation.Grab{Physical: true}},
	{name: "rest"},
	{name: "rest-with-1000-handles", handles: 1000},
	{name: "rest-with-1000-riding", handles: 1000, riding: true},
}

func BenchmarkHolding(b *testing.B) {
	for _, c := range rooms {
		b.Run(c.name, func(b *testing.B) {
			r := newRoom(b, c.players, c.handles, c.riding, c.grab)
			b.ReportAllocs()
			for b.Loop() {
				if err := r.step(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestHoldingAllocatesNothing(t *testing.T) {
	for _, c := range rooms {
		r := newRoom(t, c.players, c.handles, c.riding, c.grab)
		if count := testing.AllocsPerRun(100, func() { _ = r.step() }); count != 0 {
			t.Errorf("%s: %v allocations a step", c.name, count)
		}
	}
}

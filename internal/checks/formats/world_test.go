package formats

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// workshop returns a world that has every kind of joint in motion, a mesh with sleeping and
// rolling bodies on it, and a light body that has just been given a heavy one to bear.
func workshop() *physics.World {
	w := must(physics.NewWorld(physics.DefaultSettings()))
	add := func(shape physics.Shape, at geom.Vec3, mass float64, velocity geom.Vec3) physics.BodyID {
		def := physics.NewBodyDef(shape)
		def.Position, def.Velocity = at, velocity
		if def.Mass = mass; mass == 0 {
			def.Motion = physics.Static
		}
		return must(w.AddBody(def))
	}
	var still geom.Vec3
	cube := physics.Box{Size: geom.V(0.2, 0.2, 0.2)}
	corners := []geom.Vec3{geom.V(-20, 0, -20), geom.V(-20, 0, 20), geom.V(20, 0, 20), geom.V(20, 0, -20)}
	add(must(physics.NewMesh(corners, [][3]int32{{0, 1, 2}, {0, 2, 3}})), still, 0, still)
	for level := range 3 {
		add(cube, geom.V(-3, 0.1+0.2*float64(level), 2), 1, still)
	}
	add(physics.Cylinder{Radius: 0.1, Height: 0.2}, geom.V(-4, 0.1, 2), 1, still)
	for range 180 {
		w.Step()
	}

	add(physics.Sphere{Radius: 0.1}, geom.V(0, 0.1, 4), 1, geom.V(1, 0, 0))
	add(cube, geom.V(-6, 0.1, 2), 0.1, still)
	add(cube, geom.V(-6, 0.3, 2), 100, still)
	for kind, settings := range []physics.JointSettings{
		physics.Fixed:    {},
		physics.Hinge:    {Motor: physics.Motor{Speed: 2, MaxForce: 50}},
		physics.Slider:   {Spring: physics.Spring{Hertz: 1}, Limit: physics.Limit{Enabled: true, Low: -0.5, High: 0.5}},
		physics.Ball:     {Cone: 1.2},
		physics.Distance: {},
		physics.Drive:    {Spring: physics.Spring{Hertz: 1, DampingRatio: 0.2}, MaxForce: 100, MaxTorque: 10},
	} {
		at := geom.V(2*float64(kind), 2, -3)
		def := physics.JointDef{Kind: physics.JointKind(kind), Anchor: at.Add(geom.V(0, 0.4, 0)), AnchorB: at, Axis: geom.V(0, 0, 1), JointSettings: settings}
		def.B = add(cube, at, 1, geom.V(0.3, 0, 1))
		if def.Kind == physics.Fixed { // The two bodies swing together.
			def.A = add(cube, def.Anchor, 2, geom.V(0.3, 0, 0))
			must(w.AddJoint(physics.JointDef{Kind: physics.Ball, B: def.A, Anchor: at.Add(geom.V(0, 1, 0))}))
		}
		must(w.AddJoint(def))
	}
	for range 12 {
		w.Step()
	}
	return w
}

// worldReport is what a world says of itself. The release that wrote a sample wrote its report too.
type worldReport struct {
	Steps    uint64
	BodyIDs  []physics.BodyID
	Bodies   []physics.BodyState
	JointIDs []physics.JointID
	Joints   []physics.JointState
	Touching [][2]physics.BodyID // a pair for each point of contact
}

func reportOn(w *physics.World) worldReport {
	r := worldReport{Steps: w.Steps(), BodyIDs: w.Bodies(nil), JointIDs: w.Joints(nil)}
	for _, id := range r.BodyIDs {
		r.Bodies = append(r.Bodies, must(w.Body(id)))
	}
	for _, id := range r.JointIDs {
		r.Joints = append(r.Joints, must(w.Joint(id)))
	}
	for _, c := range w.Contacts(nil) {
		r.Touching = append(r.Touching, [2]physics.BodyID{c.A, c.B})
	}
	return r
}

func TestAStoredWorldOpensWholeAndRunsOn(t *testing.T) {
	for _, path := range []string{v1("world.bin"), filepath.Join("testdata", "v2", "world.bin")} {
		t.Run(path, func(t *testing.T) {
			stored(path, func() []byte { return must(workshop().MarshalBinary()) })
			var want worldReport
			check(json.Unmarshal(stored(path+".json", func() []byte { return must(json.Marshal(reportOn(workshop()))) }), &want))

			var w physics.World
			check(w.UnmarshalBinary(must(os.ReadFile(path))))
			if got := reportOn(&w); !reflect.DeepEqual(got, want) {
				t.Fatalf("it opens as\n%+v\nbut was stored as\n%+v", got, want)
			}
			if got, want := w.Settings().BounceSpeed, physics.DefaultSettings().BounceSpeed; got != want {
				t.Errorf("its bounce speed is %v, want %v", got, want)
			}
			for range 180 {
				w.Step()
				checkWorkshop(t, &w, want)
			}
		})
	}
}

// checkWorkshop checks that nothing has woken, sunk, flown off or come apart since the report.
func checkWorkshop(t *testing.T, w *physics.World, before worldReport) {
	t.Helper()
	for _, e := range w.Events() {
		if e.Kind.IsFault() || e.Kind == physics.ContactBegin || e.Kind == physics.ContactEnd {
			t.Fatalf("step %d: %+v", w.Steps(), e)
		}
	}
	now := reportOn(w)
	for i, b := range now.Bodies {
		was := before.Bodies[i]
		onFloor := was.Centre.Y < 1
		if was.Asleep && b != was || onFloor && math.Abs(b.Centre.Y-was.Centre.Y) > 0.002 || b.Velocity.Len() > 3 {
			t.Fatalf("step %d: a body has gone from %+v to %+v", w.Steps(), was, b)
		}
	}
	for i, j := range now.Joints {
		gap := j.AnchorB.Sub(j.AnchorA)
		switch j.Kind {
		case physics.Slider:
			gap = gap.AddScaled(j.Axis, -j.Value)
		case physics.Distance:
			gap = geom.V(j.Value-before.Joints[i].Value, 0, 0)
		case physics.Drive:
			continue // It is a spring.
		default:
		}
		if gap.Len() > 0.002 {
			t.Fatalf("step %d: the %v joint has opened by %v m", w.Steps(), j.Kind, gap.Len())
		}
	}
}

package heft_test

import (
	"math"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

const gravity = 9.81

var (
	eyes  = geom.V(0, 1.6, 0)
	chest = geom.V(0.2, 1.2, -0.3) // where the tests' hands start
	up    = geom.V(0, 1, 0)
)

// rig is a Sim with a floor, whose players move as functions of time.
type rig struct {
	*heft.Sim
	t      *testing.T
	floor  physics.BodyID
	actors []*actor
	events []event.Event
}

// gesture fills in a frame, which starts with the head at eyes and the right hand open at chest.
type gesture func(t float64, f *xrinput.Frame, right *xrinput.Controller)

type actor struct {
	id      claim.PlayerID
	rate    float64
	gesture gesture
	frames  int
}

func newRig(t *testing.T) *rig {
	t.Helper()
	return newRigAt(t, 90)
}

func newRigAt(t *testing.T, rate float64) *rig {
	t.Helper()
	settings := heft.DefaultSettings()
	settings.Rate = rate
	sim, err := heft.New(settings)
	must(t, err)
	r := &rig{Sim: sim, t: t}
	r.floor = r.wall(physics.Plane{}, geom.Vec3{})
	return r
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func cube(side float64) physics.Shape { return physics.Box{Size: geom.V(side, side, side)} }

func (r *rig) add(shape physics.Shape, at geom.Vec3, change func(*heft.BodyDef)) physics.BodyID {
	r.t.Helper()
	def := heft.NewBodyDef(shape)
	def.Position = at
	change(&def)
	id, err := r.AddBody(def)
	must(r.t, err)
	return id
}

func (r *rig) wall(shape physics.Shape, at geom.Vec3) physics.BodyID {
	return r.add(shape, at, func(def *heft.BodyDef) { def.Motion = physics.Static })
}

// thing adds a grabbable body of 1 kg.
func (r *rig) thing(shape physics.Shape, at geom.Vec3) physics.BodyID {
	return r.add(shape, at, func(def *heft.BodyDef) { def.Grabbable, def.Mass = true, 1 })
}

// hovering adds a grabbable ball that stays where it is until it is taken.
func (r *rig) hovering(at geom.Vec3) physics.BodyID {
	return r.add(physics.Sphere{Radius: 0.04}, at, func(def *heft.BodyDef) { def.Grabbable, def.Motion = true, physics.Kinematic })
}

// join adds a player who is sampled at 100 Hz, so that round times are frames.
func (r *rig) join(g gesture) *actor { return r.joinAs(heft.PlayerDef{}, g) }

func (r *rig) joinAs(def heft.PlayerDef, g gesture) *actor {
	r.t.Helper()
	id, err := r.AddPlayer(def)
	must(r.t, err)
	r.actors = append(r.actors, &actor{id: id, rate: 100, gesture: g})
	return r.actors[len(r.actors)-1]
}

func (a *actor) frame(t float64) xrinput.Frame {
	f := xrinput.Frame{Time: t, Head: xrinput.TrackedAt(geom.At(eyes)), Origin: geom.At(geom.Vec3{})}
	f.Hands[xrinput.Right].Device = xrinput.TrackedAt(geom.At(chest))
	a.gesture(t, &f, &f.Hands[xrinput.Right])
	return f
}

// step feeds every player up to the first frame past the step, and takes it.
func (r *rig) step() {
	end := float64(r.Steps()+1) / r.World().Settings().Rate
	for _, a := range r.actors {
		for ; float64(a.frames-1)/a.rate <= end; a.frames++ {
			must(r.t, r.Feed(a.id, new(a.frame(float64(a.frames)/a.rate))))
		}
	}
	r.Step()
	r.events = append(r.events, r.Events()...)
}

func (r *rig) runTo(seconds float64) {
	for r.Time() < seconds-1e-9 {
		r.step()
	}
}

func (r *rig) state(id physics.BodyID) physics.BodyState {
	r.t.Helper()
	state, err := r.World().Body(id)
	must(r.t, err)
	return state
}

// want returns the events of a type, of which there must be so many.
func (r *rig) want(count int, kind event.Type) (found []event.Event) {
	r.t.Helper()
	for _, e := range r.events {
		if e.Type == kind {
			found = append(found, e)
		}
	}
	if len(found) != count {
		r.t.Fatalf("%d × %s, want %d; the events are %+v", len(found), kind, count, r.events)
	}
	return found
}

func (r *rig) one(kind event.Type) event.Event {
	r.t.Helper()
	return r.want(1, kind)[0]
}

// wantForcedDrop checks that the only hold ended at rest, at a time and for a reason.
func (r *rig) wantForcedDrop(time float64, reason event.Reason) {
	r.t.Helper()
	r.want(0, event.ObjectThrown)
	ended, dropped := r.one(event.GripEnded), r.one(event.ObjectDropped)
	if ended.Reason != reason || !dropped.Forced || dropped.Velocity != (geom.Vec3{}) || dropped.Spin != (geom.Vec3{}) {
		r.t.Errorf("ended as %+v and %+v, want at rest, forced, as %s", ended, dropped, reason)
	}
	about(r.t, "the time of the drop", dropped.Time, time, 1e-9)
}

// closed is a grip that is closed from one time up to another.
func closed(t, from, to float64) float64 {
	if from <= t && t < to {
		return 1
	}
	return 0
}

func about(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %v, want %v ± %v", what, got, want, within)
	}
}

func near(t *testing.T, what string, got, want geom.Vec3, within float64) {
	t.Helper()
	if !(got.Dist(want) <= within) {
		t.Errorf("%s is %v, want %v ± %v", what, got, want, within)
	}
}

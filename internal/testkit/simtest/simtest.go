// Package simtest lets tests play a Sim whose players move as functions of time.
package simtest

import (
	"math"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// Gravity is that of the default settings, in m/s².
const Gravity = 9.81

// These are where a player's head and right hand start, and the direction up.
var (
	Eyes  = geom.V(0, 1.6, 0)
	Chest = geom.V(0.2, 1.2, -0.3) // where the tests' hands start
	Up    = geom.V(0, 1, 0)
)

// Rig is a Sim with a floor, whose players move as functions of time.
type Rig struct {
	*heft.Sim
	T      *testing.T
	Floor  physics.BodyID
	Actors []*Actor
	Seen   []event.Event // the events of all the steps so far
}

// Gesture fills in a frame, which starts with the head at eyes and the right hand open at chest.
type Gesture func(t float64, f *xrinput.Frame, right *xrinput.Controller)

// Actor is a player of a rig. Frames counts those that have been fed.
type Actor struct {
	ID      claim.PlayerID
	Rate    float64
	Gesture Gesture
	Frames  int
}

// New returns a rig with a floor, at 90 steps a second.
func New(t *testing.T) *Rig {
	t.Helper()
	return NewAt(t, 90)
}

// NewAt returns a rig with a floor, at some rate.
func NewAt(t *testing.T, rate float64) *Rig {
	t.Helper()
	settings := heft.DefaultSettings()
	settings.Rate = rate
	sim, err := heft.New(settings)
	Must(t, err)
	r := &Rig{Sim: sim, T: t}
	r.Floor = r.Wall(physics.Plane{}, geom.Vec3{})
	return r
}

// Must ends the test on an error.
func Must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// Cube returns a box with equal sides.
func Cube(side float64) physics.Shape { return physics.Box{Size: geom.V(side, side, side)} }

// Add adds a body whose definition is the default one as change leaves it.
func (r *Rig) Add(shape physics.Shape, at geom.Vec3, change func(*heft.BodyDef)) physics.BodyID {
	r.T.Helper()
	def := heft.NewBodyDef(shape)
	def.Position = at
	change(&def)
	id, err := r.AddBody(def)
	Must(r.T, err)
	return id
}

// Wall adds a static body.
func (r *Rig) Wall(shape physics.Shape, at geom.Vec3) physics.BodyID {
	return r.Add(shape, at, func(def *heft.BodyDef) { def.Motion = physics.Static })
}

// Thing adds a grabbable body of 1 kg.
func (r *Rig) Thing(shape physics.Shape, at geom.Vec3) physics.BodyID {
	return r.Add(shape, at, func(def *heft.BodyDef) { def.Grabbable, def.Mass = true, 1 })
}

// Hovering adds a grabbable ball that stays where it is until it is taken.
func (r *Rig) Hovering(at geom.Vec3) physics.BodyID {
	return r.Add(physics.Sphere{Radius: 0.04}, at, func(def *heft.BodyDef) { def.Grabbable, def.Motion = true, physics.Kinematic })
}

// Join adds a player who is sampled at 100 Hz, so that round times are frames.
func (r *Rig) Join(g Gesture) *Actor { return r.JoinAs(heft.PlayerDef{}, g) }

// JoinAs is Join with a definition.
func (r *Rig) JoinAs(def heft.PlayerDef, g Gesture) *Actor {
	r.T.Helper()
	id, err := r.AddPlayer(def)
	Must(r.T, err)
	r.Actors = append(r.Actors, &Actor{ID: id, Rate: 100, Gesture: g})
	return r.Actors[len(r.Actors)-1]
}

// Frame returns the actor's frame at a time.
func (a *Actor) Frame(t float64) xrinput.Frame {
	f := xrinput.Frame{Time: t, Head: xrinput.TrackedAt(geom.At(Eyes)), Origin: geom.At(geom.Vec3{})}
	f.Hands[xrinput.Right].Device = xrinput.TrackedAt(geom.At(Chest))
	a.Gesture(t, &f, &f.Hands[xrinput.Right])
	return f
}

// Advance feeds every player up to the first frame past the step, and takes it.
func (r *Rig) Advance() {
	end := float64(r.Steps()+1) / r.World().Settings().Rate
	for _, a := range r.Actors {
		for ; float64(a.Frames-1)/a.Rate <= end; a.Frames++ {
			Must(r.T, r.Feed(a.ID, new(a.Frame(float64(a.Frames)/a.Rate))))
		}
	}
	r.Step()
	r.Seen = append(r.Seen, r.Events()...)
}

// RunTo advances until the Sim's clock reaches a time.
func (r *Rig) RunTo(seconds float64) {
	for r.Time() < seconds-1e-9 {
		r.Advance()
	}
}

// State returns the state of a body, which must be there.
func (r *Rig) State(id physics.BodyID) physics.BodyState {
	r.T.Helper()
	state, err := r.World().Body(id)
	Must(r.T, err)
	return state
}

// Want returns the events of a type, of which there must be so many.
func (r *Rig) Want(count int, kind event.Type) (found []event.Event) {
	r.T.Helper()
	for _, e := range r.Seen {
		if e.Type == kind {
			found = append(found, e)
		}
	}
	if len(found) != count {
		r.T.Fatalf("%d × %s, want %d; the events are %+v", len(found), kind, count, r.Seen)
	}
	return found
}

// One returns the only event of a type.
func (r *Rig) One(kind event.Type) event.Event {
	r.T.Helper()
	return r.Want(1, kind)[0]
}

// WantForcedDrop checks that the only hold ended at rest, at a time and for a reason.
func (r *Rig) WantForcedDrop(time float64, reason event.Reason) {
	r.T.Helper()
	r.Want(0, event.ObjectThrown)
	ended, dropped := r.One(event.GripEnded), r.One(event.ObjectDropped)
	if ended.Reason != reason || !dropped.Forced || dropped.Velocity != (geom.Vec3{}) || dropped.Spin != (geom.Vec3{}) {
		r.T.Errorf("ended as %+v and %+v, want at rest, forced, as %s", ended, dropped, reason)
	}
	About(r.T, "the time of the drop", dropped.Time, time, 1e-9)
}

// Closed is a grip that is closed from one time up to another.
func Closed(t, from, to float64) float64 {
	if from <= t && t < to {
		return 1
	}
	return 0
}

// About checks a number.
func About(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %v, want %v ± %v", what, got, want, within)
	}
}

// Near checks a vector.
func Near(t *testing.T, what string, got, want geom.Vec3, within float64) {
	t.Helper()
	if !(got.Dist(want) <= within) {
		t.Errorf("%s is %v, want %v ± %v", what, got, want, within)
	}
}

// NewWith returns a rig without a floor, whose settings are the defaults as change leaves them.
func NewWith(t *testing.T, change func(*heft.Settings)) *Rig {
	t.Helper()
	settings := heft.DefaultSettings()
	change(&settings)
	sim, err := heft.New(settings)
	Must(t, err)
	return &Rig{Sim: sim, T: t}
}

// Squeeze is a right hand that stays closed where it starts.
func Squeeze(_ float64, _ *xrinput.Frame, right *xrinput.Controller) { right.Grip = 1 }

// Toss closes at once, moves evenly, and opens at 0.33 s.
func Toss(velocity geom.Vec3) Gesture {
	return func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
		right.Pose.Position, right.Grip = Chest.AddScaled(velocity, t), Closed(t, 0, 0.33)
	}
}

// DriverFunc makes a function a driver.
type DriverFunc func(*mechanic.Tools)

// Drive calls the function.
func (f DriverFunc) Drive(m *mechanic.Tools) { f(m) }

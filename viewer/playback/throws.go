package playback

import (
	"slices"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/scenarios"
)

// Throw is a body's flight, from the hand to its first touch, or from a bow until it sticks or rests.
type Throw struct {
	Body     string
	Speed    float64
	Path     []Waypoint // from the release
	Landed   bool       // at the last waypoint
	Distance float64    // m, level, if it has landed

	// Estimator is the one that made a tracked hand's throw, or "".
	Estimator grip.Estimator
	ghosts    ghosts
}

// Waypoint is where a thrown body was at a time.
type Waypoint struct {
	Time     float64
	Position geom.Vec3
}

// Start returns the time of the release.
func (t *Throw) Start() float64 { return t.Path[0].Time }

// End returns the last waypoint.
func (t *Throw) End() Waypoint { return t.Path[len(t.Path)-1] }

func (r *Record) noteThrow(e *scenarios.Event) {
	starts := e.Type == event.ObjectThrown || e.Type == event.Shot
	if !starts && !slices.Contains([]event.Type{event.ObjectLanded, event.GripStarted, event.Embedded, event.Docked}, e.Type) {
		return
	}
	if i := slices.IndexFunc(r.flying, func(t *Throw) bool { return t.Body == e.Body }); i >= 0 {
		if t := r.flying[i]; e.Type == event.ObjectLanded {
			t.Path, t.Landed, t.Distance = append(t.Path, Waypoint{e.Time, geom.Vec3FromArray(*e.Position)}), true, *e.Distance
		}
		r.flying = slices.Delete(r.flying, i, i+1)
	}
	if starts {
		t := &Throw{Body: e.Body, Speed: *e.Speed, Path: []Waypoint{{e.Time, geom.Vec3FromArray(*e.Position)}}}
		if e.Release != nil {
			r.stageGhosts(t, e)
		}
		r.Throws, r.flying = append(r.Throws, t), append(r.flying, t)
	}
}

func (r *Record) followThrows() {
	const longest = 20 // s: without a floor, a flight has no end
	now := r.tape.Duration()
	r.flying = slices.DeleteFunc(r.flying, func(t *Throw) bool {
		id, _ := r.tape.source.BodyID(t.Body)
		state, present := r.tape.source.State(id)
		if !present || state.Asleep || now-t.Start() > longest {
			return true
		}
		if len(t.Path) == 1 { // the event has the shape's origin, but it is the centre that flies true
			t.Path[0].Position = t.Path[0].Position.Add(state.Centre.Sub(state.Pose.Position))
		}
		t.Path = append(t.Path, Waypoint{now, state.Centre})
		return false
	})
}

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
	Path     []Waypoint // starts at the release
	Landed   bool       // whether the last waypoint is a landing
	Distance float64    // horizontal, in metres, if it has landed

	// Estimator is the one that gave the throw its velocity. It is "" unless a tracked hand threw.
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

func (h *History) noteThrow(e *scenarios.Event) {
	starts := e.Type == event.ObjectThrown || e.Type == event.Shot
	if !starts && !slices.Contains([]event.Type{event.ObjectLanded, event.GripStarted, event.Embedded, event.Docked}, e.Type) {
		return
	}
	if i := slices.IndexFunc(h.inFlight, func(t *Throw) bool { return t.Body == e.Body }); i >= 0 {
		if t := h.inFlight[i]; e.Type == event.ObjectLanded {
			t.Path = append(t.Path, Waypoint{e.Time, geom.Vec3FromArray(*e.Position)})
			t.Landed = true
			t.Distance = *e.Distance
		}
		h.inFlight = slices.Delete(h.inFlight, i, i+1)
	}
	if starts {
		t := &Throw{Body: e.Body, Speed: *e.Speed, Path: []Waypoint{{e.Time, geom.Vec3FromArray(*e.Position)}}}
		if e.Release != nil {
			h.saveForGhosts(t, e)
		}
		h.Throws = append(h.Throws, t)
		h.inFlight = append(h.inFlight, t)
	}
}

func (h *History) followThrows() {
	const longest = 20 // s: without a floor, a flight has no end
	now := h.run.Duration()
	h.inFlight = slices.DeleteFunc(h.inFlight, func(t *Throw) bool {
		id, _ := h.run.source.BodyID(t.Body)
		state, present := h.run.source.State(id)
		if !present || state.Asleep || now-t.Start() > longest {
			return true
		}
		if len(t.Path) == 1 { // The event gives the shape's origin, but the centre of mass follows the arc.
			t.Path[0].Position = t.Path[0].Position.Add(state.Centre.Sub(state.Pose.Position))
		}
		t.Path = append(t.Path, Waypoint{now, state.Centre})
		return false
	})
}

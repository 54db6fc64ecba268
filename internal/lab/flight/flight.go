package flight

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// instant, in seconds, is how far apart rounding may put two times that are meant to be equal.
const instant = 1e-9

// Flight is the path of a body's centre of mass from a release.
type Flight struct {
	// Path has the release, the end of each step, and then any touch.
	Path []Waypoint

	// Landed says that it touched Other, whose surface has that Normal there.
	Landed bool
	Other  physics.BodyID
	Normal geom.Vec3
}

// Waypoint is a moment of a flight.
type Waypoint struct {
	Time               float64
	Position, Velocity geom.Vec3
}

// Start returns the release.
func (f *Flight) Start() Waypoint { return f.Path[0] }

// End returns the touch or, if there was none, the last that was seen of the body.
func (f *Flight) End() Waypoint { return f.Path[len(f.Path)-1] }

func (f *Flight) land(time float64, centre geom.Vec3) {
	last := f.End()
	touch := Waypoint{max(time, last.Time), centre, last.Velocity}
	f.Path = append(f.Path, between(last, touch, 1))
	f.Landed = true
}

// between returns the moment that is a part of the way from a to b in time. It lies on
// the parabola that leaves a at its velocity and reaches b, which is exact without drag.
func between(a, b Waypoint, part float64) Waypoint {
	seconds := b.Time - a.Time
	straight := a.Velocity.Scale(seconds)
	bend := b.Position.Sub(a.Position).Sub(straight)
	at := Waypoint{geom.Lerp(a.Time, b.Time, part), b.Position, a.Velocity}
	if part < 1 {
		at.Position = a.Position.AddScaled(straight, part).AddScaled(bend, part*part)
	}
	if seconds > instant {
		at.Velocity = a.Velocity.AddScaled(bend, 2*part/seconds)
	}
	return at
}

// Crossing returns where the flight first passes through a plane, in the direction of its normal.
func (f *Flight) Crossing(point, normal geom.Vec3) (Waypoint, bool) {
	isPast := func(w Waypoint) bool { return w.Position.Sub(point).Dot(normal) >= 0 }
	for i := 1; i < len(f.Path); i++ {
		a, b := f.Path[i-1], f.Path[i]
		if isPast(a) || !isPast(b) {
			continue
		}
		low, high := 0.0, 1.0
		for range 52 { // Bisection gains one bit each time.
			if middle := (low + high) / 2; isPast(between(a, b, middle)) {
				high = middle
			} else {
				low = middle
			}
		}
		return between(a, b, high), true
	}
	return Waypoint{}, false
}

// Outline returns at most so many points of the path, with both its ends.
func (f *Flight) Outline(most int) []geom.Vec3 {
	points := make([]geom.Vec3, min(most, len(f.Path)))
	for i := range points {
		points[i] = f.Path[i*(len(f.Path)-1)/max(1, len(points)-1)].Position
	}
	return points
}

// Distance returns the horizontal distance from the start to the end.
func (f *Flight) Distance() float64 {
	offset := f.End().Position.Sub(f.Start().Position)
	offset.Y = 0
	return offset.Len()
}

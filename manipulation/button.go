package manipulation

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
)

// buttonFinder finds the push buttons near a hand.
type buttonFinder struct {
	count  int
	nearby []physics.BodyID
	target physics.BodyID
	// The filters accept every button, and only the target. They are made once, so that a search
	// allocates nothing.
	all, only physics.Filter
}

func (b *buttonFinder) init(m *System) {
	b.all = physics.Filter{SkipStatic: true, Accept: func(body physics.BodyID) bool {
		rec := m.record(body)
		return rec != nil && rec.handle != nil && rec.handle.Kind == Button
	}}
	b.only.Accept = func(body physics.BodyID) bool { return body == b.target }
}

// HasButtons reports whether the world has any push buttons.
func (m *System) HasButtons() bool { return m.buttons.count > 0 }

// Press pushes the buttons that a hand meets as it moves between two points in the step ahead. The
// hand must come at a button's face. It then keeps the button down until it draws back, slips off,
// or is 0.15 m through. Press returns the buttons that are near the hand, in memory that the next call reuses.
func (m *System) Press(holder claim.Holder, from, to geom.Vec3) (nearby []physics.BodyID) {
	const maxDepth = 0.15
	b := &m.buttons
	reach := maxDepth + from.Dist(to)
	around := physics.Probe{Shape: physics.Sphere{Radius: 1}, Pose: geom.At(to), Scale: reach}
	b.nearby, _ = m.World.Overlap(b.nearby[:0], around, b.all) // An invalid probe finds nothing.
	for _, body := range b.nearby {
		h := m.record(body).handle
		base := m.mountAt(h, m.StepTime())
		// The world has the button as it was when the step began, so the hand is taken into that frame for the query.
		handAtStart := h.mount.Apply(base.Unapply(to))
		axis := h.mount.Rotation.Rotate(h.Axis)
		b.target = body
		hit, found := m.World.CastSphere(handAtStart.AddScaled(axis, -reach), PressRadius, axis, 2*reach, b.only)
		depth := reach - hit.Distance
		inward := handAtStart.Sub(from).Dot(axis)
		fromFront := depth <= 0 || inward > 0 && depth-inward <= wallSlop
		if !found || hit.Distance == 0 || !fromFront && (!h.wasTouched || h.presser != holder) {
			continue
		}
		wanted := grip.ClampTravel(&h.Travel, h.values[0]+depth/base.scaleRatio)
		if wanted == 0 || h.touched && wanted <= h.pressDepth {
			continue
		}
		h.pressDepth = wanted
		h.presser = holder
		h.touched = true
		h.moving = true
		m.noteHandled(h)
	}
	return b.nearby
}

// reportButton reports a button that has gone down or come up. The two thresholds differ, so that a
// trembling hand gives one press.
func (m *System) reportButton(h *handle, e event.Event) {
	const down, up = 0.8, 0.5
	switch depth := e.Values[0] / h.High; {
	case !h.pressed && depth >= down:
		h.pressed = true
		e.Type = event.ButtonPressed
		if h.touched {
			m.Cue(h.presser, h.body, detentCue, e.Time)
		}
	case h.pressed && depth <= up:
		h.pressed = false
		e.Type = event.ButtonReleased
	default:
		return
	}
	m.Events.Add(e)
}

package mover

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/core/holdmath"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

// buttons finds the push buttons near a hand.
type buttons struct {
	count     int
	nearby    []physics.BodyID
	subject   physics.BodyID
	all, only physics.Filter // made once, so that a search allocates nothing
}

func (b *buttons) init(m *Manipulator) {
	b.all = physics.Filter{SkipStatic: true, SkipDynamic: true, Accept: func(body physics.BodyID) bool {
		t := m.thing(body)
		return t != nil && t.handle != nil && t.handle.Kind == manipulation.Button
	}}
	b.only.Accept = func(body physics.BodyID) bool { return body == b.subject }
}

// HasButtons reports whether there are any to press.
func (m *Manipulator) HasButtons() bool { return m.buttons.count > 0 }

// Press lets a hand that has moved between two places in the step ahead push the
// buttons that it meets. It must come at a button's face, and keeps it down until
// it draws back, slips off or is 0.15 m through.
func (m *Manipulator) Press(holder claim.Holder, from, to geom.Vec3) {
	const through = 0.15
	b := &m.buttons
	reach := through + from.Dist(to)
	around := physics.Probe{Shape: physics.Sphere{Radius: 1}, Pose: geom.At(to), Scale: reach}
	b.nearby, _ = m.World.Overlap(b.nearby[:0], around, b.all) // an invalid probe finds nothing
	for _, body := range b.nearby {
		h := m.thing(body).handle
		on := m.mountAt(h, m.StepTime())
		// The world has the button as it was when the step began, so the hand is taken back there with it.
		then := h.mount.Apply(on.Unapply(to))
		axis := h.mount.Rotation.Rotate(h.Axis)
		b.subject = body
		hit, found := m.World.CastSphere(then.AddScaled(axis, -reach), manipulation.PressRadius, axis, 2*reach, b.only)
		depth := reach - hit.Distance
		inward := then.Sub(from).Dot(axis)
		fromFront := depth <= 0 || inward > 0 && depth-inward <= skin
		if !found || hit.Distance == 0 || !fromFront && (!h.wasTouched || h.presser != holder) {
			continue
		}
		wanted := holdmath.Clamp(&h.Travel, h.reported[0]+depth/on.growth)
		if wanted == 0 || h.touched && wanted <= h.floor {
			continue
		}
		h.floor, h.presser, h.touched, h.moving = wanted, holder, true, true
		m.list(h)
	}
}

// click reports a button that has gone down or come up. The two depths differ, so that a tremble is no press.
func (m *Manipulator) click(h *handle, e event.Event) {
	const down, up = 0.8, 0.5
	switch part := e.Values[0] / h.High; {
	case !h.pressed && part >= down:
		h.pressed, e.Type = true, event.ButtonPressed
		if h.touched {
			m.Cue(h.presser, h.body, click, e.Time)
		}
	case h.pressed && part <= up:
		h.pressed, e.Type = false, event.ButtonReleased
	default:
		return
	}
	m.Events.Add(e)
}

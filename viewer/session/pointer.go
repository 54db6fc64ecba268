package session

import (
	"math"
	"time"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/viewer/playback"
)

// Button is a mouse button.
type Button uint8

// The buttons.
const (
	LeftButton Button = iota + 1
	RightButton
	MiddleButton
)

// pointer is the mouse over the scene, in the window's pixels.
type pointer struct {
	x, y      float64
	button    Button // the one that is down, or 0
	shift     bool
	travel    float64 // pixels moved since the button went down
	clickedAt time.Time
}

// clickSlop is how many pixels, at scale 1, a click may move or miss by.
const clickSlop = 6

// Press starts a click or a drag in the scene.
func (s *Session) Press(button Button, shift bool) {
	if s.walk != nil && button == LeftButton {
		s.Control(Throw, true)
	}
	if s.pointer.button != 0 || s.walk != nil {
		return
	}
	s.pointer.button = button
	s.pointer.shift = shift
	s.pointer.travel = 0
	if s.hand != nil && button == LeftButton {
		s.hand.close(s)
	}
}

// Move handles a move of the pointer to a pixel of the window.
func (s *Session) Move(x, y float64) {
	const radiansPerPixel = 0.006
	p := &s.pointer
	dx, dy := x-p.x, y-p.y
	p.x = x
	p.y = y
	p.travel += math.Hypot(dx, dy)
	if s.walk != nil {
		s.walk.look(dx/s.scale, dy/s.scale)
		return
	}
	if p.button == 0 || s.hand != nil && p.button == LeftButton || p.travel < clickSlop*s.scale {
		return
	}
	s.Eyes = ""
	s.autoFrame = false
	s.changed = true
	if p.button == MiddleButton || s.hand == nil && (p.button == RightButton || p.shift) {
		s.Following = ""
		s.Orbit.Pan(s.area, dx, dy)
	} else {
		s.Orbit.Turn(-dx*radiansPerPixel/s.scale, dy*radiansPerPixel/s.scale)
		if s.Cursor.HasFloor() && s.Orbit.Target.Y+s.Orbit.Distance > 0 {
			s.Orbit.KeepAbove(s.Orbit.Distance / 50)
		}
	}
}

// Release ends a drag or a click. A click selects the body under the pointer, and a double click frames it.
func (s *Session) Release(button Button, now time.Time) {
	const doubleClick = 350 * time.Millisecond
	p := &s.pointer
	if button == LeftButton {
		s.Control(Throw, false)
	}
	if button != p.button {
		return
	}
	p.button = 0
	switch {
	case button != LeftButton:
	case s.hand != nil:
		s.hand.isPressed = false
	case p.travel < clickSlop*s.scale:
		was := s.Selected
		s.Selected, s.changed = "", true
		if body, _ := s.pick(); body != nil && !s.Cursor.Properties(body).IsFloor {
			s.Selected = body.Name
		}
		if s.Selected != "" && s.Selected == was && now.Sub(p.clickedAt) < doubleClick {
			s.frameSelection()
		}
		p.clickedAt = now
	}
}

// Scroll zooms towards the pointer, or pushes away what the user holds.
func (s *Session) Scroll(notches float64) {
	if s.walk != nil {
		s.walk.add(interact.Control{Kind: interact.Cycle, Back: notches > 0})
		return
	}
	factor := math.Pow(0.87, notches)
	if s.hand != nil && s.hand.isClosed {
		s.hand.push(s, 1/factor)
		return
	}
	about := s.Orbit.Target
	if view := s.Orbit.View(s.area); s.Following == "" {
		about = view.Eye.Position.AddScaled(view.Ray(s.pointer.x, s.pointer.y), s.Orbit.Distance)
	}
	s.Orbit.Zoom(factor, about)
	s.Eyes = ""
	s.autoFrame = false
	s.changed = true
}

// pick returns the body under the pointer, or nil, and the point on it.
func (s *Session) pick() (*playback.Body, geom.Vec3) {
	view := s.View()
	ray := view.Ray(s.pointer.x, s.pointer.y)
	return s.Cursor.Pick(view.Eye.Position, ray, clickSlop*s.scale*view.PixelSize(view.Eye.Position.Add(ray)))
}

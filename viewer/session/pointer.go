package session

import (
	"math"
	"time"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/viewer/playback"
)

// Button is one of the mouse's.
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
	travel    float64 // since it went down
	clickedAt time.Time
}

// slack is how many pixels, at scale 1, a click may move or miss by.
const slack = 6

// Press starts a click or a drag in the scene.
func (s *Session) Press(button Button, shift bool) {
	if s.walk != nil && button == LeftButton {
		s.Control(Throw, true)
	}
	if s.pointer.button != 0 || s.walk != nil {
		return
	}
	s.pointer.button, s.pointer.shift, s.pointer.travel = button, shift, 0
	if s.hand != nil && button == LeftButton {
		s.hand.close(s)
	}
}

// Move tells where the pointer is.
func (s *Session) Move(x, y float64) {
	const radiansPerPixel = 0.006
	p := &s.pointer
	dx, dy := x-p.x, y-p.y
	p.x, p.y, p.travel = x, y, p.travel+math.Hypot(dx, dy)
	if s.walk != nil {
		s.walk.look(dx/s.scale, dy/s.scale)
		return
	}
	if p.button == 0 || s.hand != nil && p.button == LeftButton || p.travel < slack*s.scale {
		return
	}
	s.Eyes, s.framesItself, s.changed = "", false, true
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

// Release ends a drag, or makes a click, which selects. A double click frames.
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
	case p.travel < slack*s.scale:
		was := s.Selected
		s.Selected, s.changed = "", true
		if body, _ := s.pick(); body != nil && !s.Cursor.Traits(body).IsFloor {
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
	s.Eyes, s.framesItself, s.changed = "", false, true
}

// pick returns the body under the pointer, or nil, and the point on it.
func (s *Session) pick() (*playback.Body, geom.Vec3) {
	view := s.View()
	ray := view.Ray(s.pointer.x, s.pointer.y)
	return s.Cursor.Pick(view.Eye.Position, ray, slack*s.scale*view.PixelSize(view.Eye.Position.Add(ray)))
}

// Package panels lays out all that surrounds the scene, as Gio operations, and
// passes the mouse to a control or to the scene. It needs no window.
//
// It is not promised, and may change in any release.
package panels

import (
	"image"
	"slices"
	"time"

	"gioui.org/font/gofont"
	"gioui.org/op"
	"gioui.org/text"

	"github.com/heftsim/heft/viewer/playback"
	"github.com/heftsim/heft/viewer/scene"
	"github.com/heftsim/heft/viewer/session"
)

// Panels lays out and draws the controls around one session's scene, and routes the mouse to them.
type Panels struct {
	// DrawCalls is the number of draw calls in the last frame. The window sets it.
	DrawCalls int

	canvas
	session *session.Session
	run     *playback.Run // the run that the lists and the timeline were last laid out for

	window, bar, side, bottom, viewport box
	timeline                            timeline
	lists                               lists
	placer                              labelPlacer

	controls []control // those of the last frame, from the bottom to the top
	x, y     float64   // the pointer
	hovered  box
	dragged  *control
	pressed  bool // a button went down in the scene, and is still down
}

// control is a part of the window that takes the mouse from the scene. Any of its functions may be nil.
type control struct {
	box
	name   string // set if it lights up under the pointer
	press  func()
	drag   func() // called at the press, and at every move until the release
	scroll func(notches float64)
}

// New returns the panels of a session.
func New(s *session.Session) *Panels {
	shaper := text.NewShaper(text.NoSystemFonts(), text.WithCollection(gofont.Collection()))
	return &Panels{canvas: canvas{ops: new(op.Ops), shaper: shaper, scale: 1}, session: s}
}

// Frame returns the scene's draw list and the panels' drawing operations, for a window of a size in pixels and a
// display's scale factor. The next call reuses both.
func (p *Panels) Frame(size image.Point, scale float64) (*scene.List, *op.Ops) {
	s := p.session
	if p.run != s.Run {
		p.run, p.timeline.drawn = s.Run, timelineKey{}
	}
	p.ops.Reset()
	p.controls, p.scale = p.controls[:0], scale
	p.arrange(box{0, 0, float64(size.X) / scale, float64(size.Y) / scale})
	s.SetArea(p.pixels(p.viewport), scale)

	list := s.Draw()
	p.drawLabels(list, p.drawLegend(&list.Legend))
	p.drawDesktop()
	if !s.Bare {
		p.drawBar()
		p.drawSide()
		p.drawBottom()
	}
	p.drawMessages()
	if s.Help {
		p.drawHelp()
	}
	return list, p.ops
}

// arrange divides the window among the panels and the viewport. A narrow window has no side panel.
func (p *Panels) arrange(window box) {
	p.window = window
	p.viewport = window
	p.side = box{}
	if p.session.Bare {
		return
	}
	p.bar = p.viewport.cutTop(40)
	p.bottom = p.viewport.cutBottom(min(p.bottomHeight(), window.h*0.45))
	if window.w >= 760 {
		p.side = p.viewport.cutRight(min(max(window.w/4, 280), 380))
	}
}

// panel draws a background, through which the mouse does not reach the scene.
func (p *Panels) panel(b box) {
	p.fill(b, panelColour)
	p.controls = append(p.controls, control{box: b})
}

// button adds a control, and draws its background if it is on or under the pointer.
func (p *Panels) button(b box, name string, isOn bool, press func()) {
	p.controls = append(p.controls, control{box: b, name: name, press: press})
	if isOn {
		p.fillRounded(b, 5, activeColour)
	} else if b.has(p.x, p.y) && !p.pressed {
		p.fillRounded(b, 5, hoverColour)
	}
}

// key returns a function that presses a key.
func (p *Panels) key(name string) func() { return func() { p.session.Key(name) } }

// Find returns the pixel at the middle of the named control, as it was last drawn. Tests click there.
func (p *Panels) Find(name string) (image.Point, bool) {
	i := slices.IndexFunc(p.controls, func(c control) bool { return c.name == name })
	if i < 0 {
		return image.Point{}, false
	}
	area := p.pixels(p.controls[i].box)
	return area.Min.Add(area.Size().Div(2)), true
}

// under returns the topmost control under the pointer that passes a test, or nil.
func (p *Panels) under(test func(*control) bool) *control {
	for i := len(p.controls) - 1; i >= 0 && !p.session.IsWalking(); i-- { // While the user walks, the mouse only turns the head.
		if c := &p.controls[i]; c.has(p.x, p.y) && test(c) {
			return new(*c)
		}
	}
	return nil
}

func anyControl(*control) bool { return true }

// Move handles a move of the pointer to a pixel of the window.
func (p *Panels) Move(x, y float64) {
	p.x, p.y = x/p.scale, y/p.scale
	p.session.Move(x, y)
	var hovered box
	if c := p.under(anyControl); c != nil && c.name != "" && c.drag == nil {
		hovered = c.box
	}
	if p.dragged != nil {
		p.dragged.drag()
	}
	if hovered != p.hovered || p.dragged != nil {
		p.hovered = hovered
		p.session.Invalidate()
	}
}

// Press handles the press of a mouse button.
func (p *Panels) Press(button session.Button, shift bool) {
	c := p.under(anyControl)
	switch {
	case c == nil:
		p.pressed = true
		p.session.Press(button, shift)
	case button == session.LeftButton && c.drag != nil:
		p.dragged = c
		c.drag()
		p.session.Invalidate()
	case button == session.LeftButton && c.press != nil:
		c.press()
		p.session.Invalidate()
	}
}

// Release handles the release of a mouse button.
func (p *Panels) Release(button session.Button, now time.Time) {
	p.dragged, p.pressed = nil, false
	p.session.Release(button, now)
}

// Scroll handles a turn of the wheel. Positive notches are away from the user.
func (p *Panels) Scroll(notches float64) {
	if p.pressed || p.under(anyControl) == nil {
		p.session.Scroll(notches)
	} else if c := p.under(func(c *control) bool { return c.scroll != nil }); c != nil {
		c.scroll(notches)
		p.session.Invalidate()
	}
}

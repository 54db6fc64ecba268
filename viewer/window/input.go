//go:build cgo

package window

import (
	"runtime"
	"time"
	"unicode"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/heftsim/heft/viewer/session"
)

// keyNames names the keys that type no character. Other keys are known by what they type, so that any keyboard layout
// works.
var keyNames = map[glfw.Key]string{
	glfw.KeySpace: "space", glfw.KeyLeft: "left", glfw.KeyRight: "right", glfw.KeyHome: "home", glfw.KeyEnd: "end",
	glfw.KeyTab: "tab", glfw.KeyEscape: "escape", glfw.KeyF1: "f1",
}

var buttons = map[glfw.MouseButton]session.Button{
	glfw.MouseButtonLeft: session.LeftButton, glfw.MouseButtonRight: session.RightButton, glfw.MouseButtonMiddle: session.MiddleButton,
}

func (w *window) listen() {
	n, s := w.native, w.session
	n.SetKeyCallback(w.onKey)
	n.SetCharCallback(func(_ *glfw.Window, char rune) { s.Key(string(unicode.ToLower(char))) })
	n.SetCursorPosCallback(w.onMove)
	n.SetMouseButtonCallback(w.onButton)
	n.SetScrollCallback(func(_ *glfw.Window, _, notches float64) { w.panels.Scroll(notches) })
	n.SetDropCallback(func(_ *glfw.Window, paths []string) { s.Drop(paths) })
	n.SetRefreshCallback(func(*glfw.Window) { s.Invalidate() })
	n.SetFramebufferSizeCallback(func(*glfw.Window, int, int) { s.Invalidate() })
	n.SetContentScaleCallback(func(*glfw.Window, float32, float32) { s.Invalidate() })
	x, y := n.GetCursorPos()
	w.onMove(n, x, y)
}

func (w *window) onKey(_ *glfw.Window, key glfw.Key, scancode int, action glfw.Action, modifiers glfw.ModifierKey) {
	name, isArrow := keyNames[key], key == glfw.KeyLeft || key == glfw.KeyRight
	control, walks := walkKeys[key]
	switch {
	case walks && w.session.IsWalking() && (action == glfw.Release || modifiers&(glfw.ModControl|glfw.ModSuper) == 0):
		w.session.Control(control, action != glfw.Release)
	case action == glfw.Release || action == glfw.Repeat && !isArrow:
	case modifiers&(glfw.ModControl|glfw.ModSuper) != 0:
		if key != glfw.KeyUnknown && glfw.GetKeyName(key, scancode) == "q" {
			w.native.SetShouldClose(true)
		}
	case modifiers&glfw.ModAlt != 0: // These belong to the desktop, as Alt Tab does.
	case modifiers&glfw.ModShift != 0 && isArrow:
		w.session.Key("shift+" + name)
	default:
		w.session.Key(name)
	}
}

// onMove converts the pointer's position to pixels. On macOS a window's units are not pixels.
func (w *window) onMove(_ *glfw.Window, x, y float64) {
	ratio := 1.0
	if runtime.GOOS == "darwin" {
		scale, _ := w.native.GetContentScale()
		ratio = float64(scale)
	}
	w.panels.Move(x*ratio, y*ratio)
}

func (w *window) onButton(_ *glfw.Window, native glfw.MouseButton, action glfw.Action, modifiers glfw.ModifierKey) {
	switch button, known := buttons[native]; {
	case known && action == glfw.Press:
		w.panels.Press(button, modifiers&glfw.ModShift != 0)
	case known:
		w.panels.Release(button, time.Now())
	}
}

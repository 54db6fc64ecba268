//go:build cgo

package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/heftsim/heft/viewer/session"
)

// walkKeys maps keys by their position on the keyboard, so that W A S D keep their arrangement in any layout.
var walkKeys = map[glfw.Key]session.Control{
	glfw.KeyW: session.Forward, glfw.KeyS: session.Back, glfw.KeyA: session.Left, glfw.KeyD: session.Right,
	glfw.KeyLeft: session.TurnLeft, glfw.KeyRight: session.TurnRight, glfw.KeyUp: session.LookUp, glfw.KeyDown: session.LookDown,
	glfw.KeyE: session.Use, glfw.KeyQ: session.Cycle, glfw.KeyG: session.Drop, glfw.KeyF: session.Throw,
}

// capturePointer hides the pointer and frees it from the screen's edges while the user walks.
func (w *window) capturePointer() {
	mode := glfw.CursorNormal
	if w.session.IsWalking() {
		mode = glfw.CursorDisabled
	}
	if w.native.GetInputMode(glfw.CursorMode) != mode {
		w.native.SetInputMode(glfw.CursorMode, mode)
	}
}

// Package window is heft's desktop window: GLFW, OpenGL 3.3 and Gio's renderer. It
// is the only code that needs cgo. What the window shows, and what keys and the mouse
// do, is decided by the other packages of the viewer.
//
// It is not promised, and may change in any release.
package window

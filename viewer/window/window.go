//go:build cgo

package window

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"os"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/heftsim/heft/internal/report"
	"github.com/heftsim/heft/viewer"
	"github.com/heftsim/heft/viewer/panels"
	"github.com/heftsim/heft/viewer/session"
	"github.com/heftsim/heft/viewer/window/internal/render"
)

var (
	errNoDisplay = errors.New("there is no display to open a window on, so run this on a desktop or, for a picture, under `xvfb-run -a`")
	errNoOpenGL  = errors.New("the viewer needs OpenGL 3.3, which this display's driver does not offer, so install a newer driver, or Mesa's software one")
	errNoFormat  = errors.New("this display has no pixel format that OpenGL can draw in, so set it to 24-bit colour, or install a newer driver")
)

// window shows a session on the screen.
type window struct {
	session  *session.Session
	panels   *panels.Panels
	native   *glfw.Window
	renderer *render.Renderer
	painter  painter

	scale  float64 // or 0, for the display's
	title  string
	frames int // drawn so far
}

func openWindow(s *session.Session, request viewer.Request, isVisible bool) (*window, error) {
	if err := startGLFW(); err != nil {
		return nil, err
	}
	w := &window{session: s, panels: panels.New(s), scale: request.Scale}
	err := w.create(request.Size, isVisible)
	if err == nil {
		w.renderer, err = render.New()
	}
	if err != nil {
		w.close()
		return nil, err
	}
	return w, nil
}

// tryGLFW calls GLFW, and turns a panic into an error. The binding logs or prints, and then panics, when it has no
// display or no pixel format.
func tryGLFW(call func() error) (err error) {
	stderr, logged := os.Stderr, log.Writer()
	os.Stderr = nil // a nil file refuses every write
	log.SetOutput(io.Discard)
	defer func() {
		os.Stderr = stderr
		log.SetOutput(logged)
		switch cause := recover().(type) {
		case nil:
		case *glfw.Error:
			err = cause
		default:
			panic(cause)
		}
	}()
	return call()
}

func startGLFW() error {
	err := tryGLFW(func() error {
		if err := glfw.Init(); err != nil {
			return err
		}
		glfw.DefaultWindowHints() // without a display, Init reports success and this fails
		return nil
	})
	if err != nil {
		return errNoDisplay
	}
	return nil
}

var windowHints = map[glfw.Hint]int{
	glfw.ContextVersionMajor: 3, glfw.ContextVersionMinor: 3,
	glfw.OpenGLProfile: glfw.OpenGLCoreProfile, glfw.OpenGLForwardCompatible: glfw.True,
	glfw.DepthBits: 0, glfw.StencilBits: 0, glfw.Visible: glfw.False,
}

func (w *window) create(size image.Point, isVisible bool) error {
	for hint, value := range windowHints {
		glfw.WindowHint(hint, value)
	}
	err := tryGLFW(func() (err error) {
		w.native, err = glfw.CreateWindow(size.X, size.Y, "heft", nil, nil)
		return err
	})
	if fault, ok := errors.AsType[*glfw.Error](err); ok && fault.Code == glfw.FormatUnavailable {
		return errNoFormat
	} else if w.native == nil {
		return errNoOpenGL
	}
	w.native.MakeContextCurrent()
	if !isVisible {
		return nil
	}
	unit := w.displayScale() // pixels for each unit of the size; macOS does this scaling itself
	if runtime.GOOS == "darwin" {
		unit = 1
	}
	size = image.Pt(int(float64(size.X)*unit), int(float64(size.Y)*unit))
	if monitor := glfw.GetPrimaryMonitor(); monitor != nil {
		if _, _, width, height := monitor.GetWorkarea(); width > 0 && height > 0 {
			size = image.Pt(min(size.X, width), min(size.Y, height))
		}
	}
	w.native.SetSizeLimits(int(viewer.SmallestWidth*unit), int(viewer.SmallestHeight*unit), glfw.DontCare, glfw.DontCare)
	w.native.SetSize(size.X, size.Y)
	w.native.Show()
	glfw.SwapInterval(1)
	return nil
}

func (w *window) close() {
	w.painter.release()
	glfw.Terminate()
}

func (w *window) displayScale() float64 {
	scale, _ := w.native.GetContentScale()
	return cmp.Or(w.scale, max(float64(scale), 0.5))
}

// draw makes a frame of so many pixels, without showing it.
func (w *window) draw(size image.Point, scale float64) error {
	list, ops := w.panels.Frame(size, scale)
	layer, err := w.painter.paint(ops, size)
	if err != nil {
		return fmt.Errorf("the panels cannot be drawn, so install a newer graphics driver, with EGL on Linux (%w)", err)
	}
	err = w.renderer.Draw(size, list, layer)
	w.panels.DrawCalls = w.renderer.Calls
	w.frames++
	return err
}

func (w *window) present() error {
	if title := report.Plain(panels.Title(w.session)) + " - heft"; title != w.title {
		w.title = title
		w.native.SetTitle(title)
	}
	w.capturePointer()
	size := image.Pt(w.native.GetFramebufferSize())
	if size.X == 0 || size.Y == 0 { // it is minimised
		return nil
	}
	if w.frames == 0 {
		w.session.Invalidate() // the panels show the cost of the frame before
	}
	if err := w.draw(size, w.displayScale()); err != nil {
		return err
	}
	w.renderer.Present()
	w.native.SwapBuffers()
	return nil
}

//go:build cgo

package window

import (
	"context"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/heftsim/heft/viewer"
	"github.com/heftsim/heft/viewer/session"
)

// Windows belong to the process's first thread, which only init can claim.
func init() { runtime.LockOSThread() }

// Show opens a window until the user closes it, or writes the pictures that a
// request asks for. It must be called from the main goroutine.
func Show(ctx context.Context, request viewer.Request) error {
	return show(ctx, request, func(*window) {})
}

// show calls turned after each turn of the window's loop, drawn or not.
func show(ctx context.Context, request viewer.Request, turned func(*window)) error {
	debug.SetGCPercent(25) // most of the heap is the tape, which is kept, and has few pointers to follow
	s, err := session.Open(ctx, request)
	if err != nil {
		return err
	}
	defer s.Close()
	isPicture := request.Screenshot != "" || request.GIF != ""
	w, err := openWindow(s, request, !isPicture)
	if err != nil {
		return err
	}
	defer w.close()
	if isPicture {
		return w.writePictures(ctx, request)
	}

	// Not every driver waits for the display, and none is faster than this.
	const shortestFrame = time.Second / 240
	w.listen()
	for !w.native.ShouldClose() && ctx.Err() == nil {
		start := time.Now()
		if s.Update(start) {
			if err := w.present(); err != nil {
				return err
			}
			time.Sleep(shortestFrame - time.Since(start))
		}
		turned(w)
		if patience := s.Patience(); patience > 0 {
			glfw.WaitEventsTimeout(patience.Seconds())
		} else {
			glfw.PollEvents()
		}
	}
	return ctx.Err()
}

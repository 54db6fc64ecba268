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

// show is [Show], and calls afterIteration after each pass of the event loop, whether or not that drew a frame.
func show(ctx context.Context, request viewer.Request, afterIteration func(*window)) error {
	debug.SetGCPercent(25) // most of the heap is the run, which is kept, and has few pointers to follow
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
		afterIteration(w)
		if timeout := s.IdleTimeout(); timeout > 0 {
			glfw.WaitEventsTimeout(timeout.Seconds())
		} else {
			glfw.PollEvents()
		}
	}
	return ctx.Err()
}

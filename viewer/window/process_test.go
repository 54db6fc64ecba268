//go:build cgo && linux

package window

import (
	"bytes"
	"context"
	"encoding/json"
	"image"
	"image/color"
	"os"
	"os/exec"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/heftsim/heft/internal/cli"
	"github.com/heftsim/heft/viewer"
	"github.com/heftsim/heft/viewer/camera"
	"github.com/heftsim/heft/viewer/playback"
	"github.com/heftsim/heft/viewer/scene"
	"github.com/heftsim/heft/viewer/session"
	"github.com/heftsim/heft/viewer/viewtest"
)

// asViewer, in the environment, makes the test program heft-view, printing its state after each turn of its loop.
const asViewer = "HEFT_TEST_AS_VIEWER"

// inStereo, in the environment, makes that viewer ask for a pixel format that Xvfb does not have.
const inStereo = "HEFT_TEST_IN_STEREO"

func TestMain(m *testing.M) {
	if os.Getenv(asViewer) == "" {
		os.Exit(m.Run())
	}
	if os.Getenv(inStereo) != "" {
		windowHints[glfw.Stereo] = glfw.True
	}
	out, turns := json.NewEncoder(os.Stdout), 0
	os.Exit(cli.ViewerMain(context.Background(), os.Args[1:], os.Stdout, os.Stderr, func(ctx context.Context, request viewer.Request) error {
		return show(ctx, request, func(w *window) {
			turns++
			w.native.SetShouldClose(out.Encode(stateOf(w, turns)) != nil || w.native.ShouldClose())
		})
	}))
}

// state is what the tests know of the window. Without a window manager, its pixels are the screen's.
type state struct {
	session.Clock
	scene.Options
	Orbit                      camera.Orbit
	Window                     uint64
	Title, Problem, Notice     string
	Turns, Frames, Calls       int
	Throws                     int
	Step                       uint64
	Area                       image.Rectangle
	Bodies, Controls           map[string]image.Point
	Held                       map[string]bool
	Help, IsHand, IsSimulating bool
	Me                         playback.Player // whose eyes the view is through
}

func stateOf(w *window, turns int) state {
	s := w.session
	st := state{
		Clock: s.Clock, Options: s.Options, Orbit: s.Orbit, Window: uint64(w.native.GetX11Window()),
		Title: w.title, Problem: s.Problem, Notice: s.Notice, Turns: turns, Frames: w.frames, Calls: w.renderer.Calls,
		Throws: len(s.Run.Throws), Step: s.Cursor.Step, Area: s.View().Area, Help: s.Help, IsHand: s.IsPlayingHand(), IsSimulating: s.Run.IsBusy(),
		Bodies: map[string]image.Point{}, Controls: map[string]image.Point{}, Held: map[string]bool{},
	}
	if me := s.Cursor.Player(s.Eyes); me != nil {
		st.Me = *me
	}
	for _, body := range s.Cursor.Bodies[:min(len(s.Cursor.Bodies), 10)] {
		if x, y, visible := s.View().Project(body.Pose.Position); visible {
			st.Bodies[body.Name] = image.Pt(int(x), int(y))
		}
		st.Held[body.Name] = s.Cursor.Holders(body.ID) != nil
	}
	for _, name := range []string{"Requests", "row 1", "timeline", "play"} {
		st.Controls[name], _ = w.panels.Find(name)
	}
	return st
}

// command returns the viewer's command line, for a display.
func command(t *testing.T, display, dir string, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), viewtest.Must(os.Executable())(t), args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), asViewer+"=1", "DISPLAY="+display, "WAYLAND_DISPLAY=")
	return cmd
}

// running is a viewer with its window open.
type running struct {
	*desktop
	latest atomic.Pointer[state]
	ended  chan struct{}
	err    error // once it has ended
	errs   bytes.Buffer
}

func (d *desktop) start(args ...string) *running {
	d.t.Helper()
	v := &running{desktop: d, ended: make(chan struct{})}
	cmd := command(d.t, d.name, d.dir, args...)
	cmd.Stderr = &v.errs
	states := json.NewDecoder(viewtest.Must(cmd.StdoutPipe())(d.t))
	d.check(cmd.Start())
	go func() {
		defer close(v.ended)
		for s := new(state); states.Decode(s) == nil; s = new(state) {
			v.latest.Store(s)
		}
		v.err = cmd.Wait()
	}()
	d.t.Cleanup(func() { <-v.ended })
	s := v.until("the first frames", func(s *state) bool { return s.Frames > 1 && !s.IsSimulating })
	d.do("mousemove", s.Area.Min.Add(image.Pt(3, 3)), "windowfocus", s.Window)
	return v
}

// until waits for a state. Its deadline only turns a hang into a message.
func (v *running) until(what string, holds func(*state) bool) *state {
	v.t.Helper()
	for deadline := time.After(2 * time.Minute); ; {
		s := v.latest.Load()
		if s != nil && holds(s) {
			return s
		}
		select {
		case <-time.After(10 * time.Millisecond):
		case <-v.ended:
			v.t.Fatalf("waiting for %s, the viewer ended: %v\n%s", what, v.err, &v.errs)
		case <-deadline:
			v.t.Fatalf("waited in vain for %s: %+v", what, s)
		}
	}
}

// untilSeen waits until a part of the screen has at least so many pixels of a colour or, for 0, none.
func (v *running) untilSeen(what string, area image.Rectangle, colour color.NRGBA, least int) {
	v.t.Helper()
	v.until(what, func(*state) bool {
		n := count(v.screen(), area, colour)
		return n >= least && (least > 0 || n == 0)
	})
}

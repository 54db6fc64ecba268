// Package session holds the viewer's state, and what keys and the mouse do to it. It
// has no window and no clock: the caller passes the time in.
//
// It is not promised, and may change in any release.
package session

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/heftsim/heft/internal/text/spelling"
	"github.com/heftsim/heft/viewer"
	"github.com/heftsim/heft/viewer/camera"
	"github.com/heftsim/heft/viewer/playback"
	"github.com/heftsim/heft/viewer/scene"
)

// Session is the state of one window: the run, the playhead, the camera and the user's choices.
type Session struct {
	Run    *playback.Run
	Cursor *playback.Cursor
	Clock
	scene.Options

	Orbit     camera.Orbit
	Following string // the name of the body that the camera follows
	Bare      bool   // the panels are hidden
	Help      bool
	// Problem is an error, shown until a load succeeds. Notice is a message that is shown for a few seconds.
	Problem, Notice string

	request viewer.Request
	builder *scene.Builder
	area    image.Rectangle // the part of the window that shows the scene
	scale   float64
	// autoFrame frames the scene anew when the window is resized. It is true until the user moves the camera.
	autoFrame bool

	pointer    pointer
	hand       *hand // set while the mouse is a hand
	walk       *walk // set while the user walks
	loading    *loading
	seekTarget float64 // the time to return to once a reloaded run has reached it, or 0
	watch      fileWatcher
	dropped    []string // dropped files that had an error, and are watched in place of the run's

	now, noticeAt, progressAt, simulatedUntil time.Time
	changed                                   bool
}

// Open loads what a request names. For a screenshot or a GIF it simulates the whole run, and otherwise enough to start
// playing.
func Open(ctx context.Context, request viewer.Request) (*Session, error) {
	if slices.ContainsFunc(request.OptionFiles, func(path string) bool { return path != "" && stampOf(path) == fileStamp{} }) {
		request.ReadOptions = nil // One of the files may be a pipe, which can be read only once.
	}
	s := &Session{
		Clock:   Clock{Time: request.At, Speed: cmp.Or(request.Speed, 1), Playing: !request.Paused},
		Options: scene.Options{Shown: map[string]bool{"paths": true, "ghosts": true}, Selected: cmp.Or(request.Select, request.Follow), Eyes: request.Eyes},
		Bare:    request.Bare, request: request, scale: 1, autoFrame: true, changed: true,
	}
	if err := cmp.Or(s.setOverlays(request.Show, true), s.setOverlays(request.Hide, false)); err != nil {
		return nil, err
	}
	first := loadJob{request: request, paths: request.Paths, minDuration: request.At, needsAll: request.Screenshot != "" || request.GIF != ""}
	loaded := first.do(ctx)
	if loaded.err != nil {
		return nil, loaded.err
	}
	s.install(loaded)
	s.watch = loaded.watch
	if err := s.check(request); err != nil {
		s.Close()
		return nil, err
	}
	s.Seek(request.At)
	if s.Run.IsLive() && !request.Paused && request.GIF == "" {
		s.Seek(s.Run.Duration())
	}
	return s, s.Cursor.Seek(s.Time)
}

func (s *Session) setOverlays(names []string, shown bool) error {
	var known []string
	for _, overlay := range scene.Overlays {
		known = append(known, overlay.Name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return fmt.Errorf("%s: no such overlay: %s", name, spelling.Hint(name, known))
		}
		s.Shown[name] = shown
	}
	return nil
}

// check refuses a time or a name that the run does not have.
func (s *Session) check(request viewer.Request) error {
	name := s.Run.Scenario.Name
	if end := s.Run.Duration(); request.At > end+1/s.Run.Rate {
		return fmt.Errorf("%s: --at is %v s, but the run ends at %.2f s", name, request.At, end)
	}
	for _, body := range []string{request.Select, request.Follow} {
		if body != "" && !s.Run.HasBody(body) {
			return fmt.Errorf("%s: no body is named %q", name, body)
		}
	}
	if players := s.Run.Scenario.PlayerNames(); request.Eyes != "" && !s.Run.IsRoom() && !slices.Contains(players, request.Eyes) {
		return fmt.Errorf("%s: no player is named %q; the players are %q", name, request.Eyes, players)
	}
	return nil
}

// Close stops any load, and closes the logs.
func (s *Session) Close() {
	s.cancelLoad()
	s.Run.Close()
}

// Update advances the session to the given wall-clock time, and reports whether it needs to be drawn again.
func (s *Session) Update(now time.Time) bool {
	const (
		longestFrame = 0.25 // s; after a longer stall, playback does not leap
		noticeTime   = 5 * time.Second
	)
	elapsed := 0.0
	if !s.now.IsZero() {
		elapsed = min(now.Sub(s.now).Seconds(), longestFrame)
	}
	s.now = now
	if !s.Playing {
		s.now = time.Time{} // The time spent paused must not count once playing resumes.
	}
	s.pollLoad()
	if s.loading == nil && s.watch.hasChanged(now) {
		if s.dropped != nil {
			s.Drop(s.dropped)
		} else {
			s.reload()
		}
	}
	s.simulate(now)
	if s.seekTarget > 0 {
		s.catchUp()
	} else if s.Playing {
		s.advanceClock(elapsed)
		s.changed = true
	}
	if s.noticeAt.IsZero() {
		s.noticeAt = now
	} else if s.Notice != "" && now.Sub(s.noticeAt) > noticeTime {
		s.Notice, s.changed = "", true
	}

	changed := s.changed
	s.changed = false
	if changed {
		s.Sync()
	}
	return changed
}

// simulate gives an unfinished run a share of the time, and shows its progress now and then.
func (s *Session) simulate(now time.Time) {
	if !s.Run.IsBusy() {
		return
	}
	// The share grows with the time spent elsewhere, or slow drawing would starve it.
	share := min(max(now.Sub(s.simulatedUntil), 20*time.Millisecond), 400*time.Millisecond)
	if s.Playing && s.seekTarget == 0 {
		share /= 2
	}
	isAtPresent := s.Run.IsLive() && s.Playing && s.Speed >= 1 && s.Time >= s.Run.Duration()-1/s.Run.Rate
	s.Run.Advance(share)
	if isAtPresent { // The playhead stays at a live room's present, even after a stall.
		s.Time = s.Run.Duration()
	}
	s.simulatedUntil = now.Add(share)
	if s.Run.Finished || now.Sub(s.progressAt) > time.Second {
		s.progressAt, s.changed = now, true
	}
	if s.Run.Err != nil {
		s.Problem = s.Run.Err.Error()
	}
	s.report()
}

// report hands a finished run's result to the caller, unless the user has played in the run.
func (s *Session) report() {
	if s.Run.Result != nil && s.Run.Guest == nil && s.request.Report != nil {
		s.request.Report(s.Run.Result)
	}
}

// Sync moves the cursor to the playhead, and the camera to the body that it follows.
func (s *Session) Sync() {
	s.Time = max(s.Time, s.Run.Start())
	if err := s.Cursor.Seek(s.Time); err != nil {
		s.Problem, s.Playing = err.Error(), false
	}
	if body := s.Cursor.Body(s.Following); body != nil {
		s.Orbit.Target = body.Pose.Position
	}
}

// IdleTimeout returns how long the caller may wait for input before the next Update.
func (s *Session) IdleTimeout() time.Duration {
	switch {
	case s.Playing || s.changed || s.Run.IsBusy() && !s.Run.IsLive():
		return 0
	case s.loading != nil || s.Run.IsBusy():
		return 10 * time.Millisecond
	}
	return watchInterval
}

// Invalidate makes the next Update ask for the window to be drawn again.
func (s *Session) Invalidate() { s.changed = true }

// IsLoading reports whether a file is being read, or a run prepared.
func (s *Session) IsLoading() bool { return s.loading != nil || s.seekTarget > 0 }

// Draw returns the draw list for the present moment. The next call reuses the list.
func (s *Session) Draw() *scene.List { return s.builder.Build(s.View(), s.scale, s.Options) }

func (s *Session) notify(format string, args ...any) {
	s.Notice = fmt.Sprintf(format, args...)
	s.noticeAt = time.Time{}
	s.changed = true
}

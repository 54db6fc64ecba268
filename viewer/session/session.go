// Package session is the viewer's state, and what keys and the mouse do to it. It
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

// Session is one window's worth of viewing.
type Session struct {
	Tape   *playback.Tape
	Cursor *playback.Cursor
	Clock
	scene.Options

	Orbit     camera.Orbit
	Following string // a body
	Bare      bool   // the panels are hidden
	Help      bool
	// Problem is an error that stays until a load succeeds, and Notice is news that passes.
	Problem, Notice string

	request viewer.Request
	builder *scene.Builder
	area    image.Rectangle // of the scene, in the window
	scale   float64
	// framesItself holds until the user moves the camera.
	framesItself bool

	pointer pointer
	hand    *hand // while the user plays
	walk    *walk // while they walk
	loading *loading
	awaited float64 // s: the moment that a reloaded tape has yet to reach, or 0
	watch   watch
	dropped []string // files that were faulty, and are watched instead

	now, noticed, progressed, simulated time.Time
	changed                             bool
}

// Open loads what a request names. For a picture it simulates all of that, and
// otherwise enough to start with.
func Open(ctx context.Context, request viewer.Request) (*Session, error) {
	if slices.ContainsFunc(request.OptionFiles, func(path string) bool { return path != "" && stampOf(path) == stamp{} }) {
		request.ReadOptions = nil // a pipe can be read only once
	}
	s := &Session{
		Clock:   Clock{Time: request.At, Speed: cmp.Or(request.Speed, 1), Playing: !request.Paused},
		Options: scene.Options{Shown: map[string]bool{"paths": true, "ghosts": true}, Selected: cmp.Or(request.Select, request.Follow), Eyes: request.Eyes},
		Bare:    request.Bare, request: request, scale: 1, framesItself: true, changed: true,
	}
	if err := cmp.Or(s.show(request.Show, true), s.show(request.Hide, false)); err != nil {
		return nil, err
	}
	first := job{request: request, paths: request.Paths, reach: request.At, isWhole: request.Screenshot != "" || request.GIF != ""}
	loaded := first.do(ctx)
	if loaded.err != nil {
		return nil, loaded.err
	}
	s.adopt(loaded)
	s.watch = loaded.watch
	if err := s.check(request); err != nil {
		s.Close()
		return nil, err
	}
	if s.Seek(request.At); s.Tape.IsLive() && !request.Paused && request.GIF == "" {
		s.Seek(s.Tape.Duration())
	}
	return s, s.Cursor.Seek(s.Time)
}

func (s *Session) show(names []string, shown bool) error {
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
	name := s.Tape.Scenario.Name
	if end := s.Tape.Duration(); request.At > end+1/s.Tape.Rate {
		return fmt.Errorf("%s: --at is %v s, but the run ends at %.2f s", name, request.At, end)
	}
	for _, body := range []string{request.Select, request.Follow} {
		if body != "" && !s.Tape.HasBody(body) {
			return fmt.Errorf("%s: no body is named %q", name, body)
		}
	}
	if players := s.Tape.Scenario.PlayerNames(); request.Eyes != "" && !s.Tape.IsRoom() && !slices.Contains(players, request.Eyes) {
		return fmt.Errorf("%s: no player is named %q; the players are %q", name, request.Eyes, players)
	}
	return nil
}

// Close stops any load, and closes the logs.
func (s *Session) Close() {
	s.cancelLoad()
	s.Tape.Close()
}

// Update brings the session to a time, and reports whether it needs to be drawn.
func (s *Session) Update(now time.Time) bool {
	const (
		longestFrame = 0.25 // s; after a longer stall, playback does not leap
		noticeTime   = 5 * time.Second
	)
	elapsed := 0.0
	if !s.now.IsZero() {
		elapsed = min(now.Sub(s.now).Seconds(), longestFrame)
	}
	if s.now = now; !s.Playing {
		s.now = time.Time{} // so that playing starts afresh
	}
	s.collect()
	if s.loading == nil && s.watch.hasChanged(now) {
		if s.dropped != nil {
			s.Drop(s.dropped)
		} else {
			s.reload()
		}
	}
	s.simulate(now)
	if s.awaited > 0 {
		s.catchUp()
	} else if s.Playing {
		s.run(elapsed)
		s.changed = true
	}
	if s.noticed.IsZero() {
		s.noticed = now
	} else if s.Notice != "" && now.Sub(s.noticed) > noticeTime {
		s.Notice, s.changed = "", true
	}

	changed := s.changed
	if s.changed = false; changed {
		s.Sync()
	}
	return changed
}

// simulate gives an unfinished tape a share of the time, and shows its progress now and then.
func (s *Session) simulate(now time.Time) {
	if !s.Tape.IsBusy() {
		return
	}
	// The share grows with the time spent elsewhere, or slow drawing would starve it.
	share := min(max(now.Sub(s.simulated), 20*time.Millisecond), 400*time.Millisecond)
	if s.Playing && s.awaited == 0 {
		share /= 2
	}
	isAtPresent := s.Tape.IsLive() && s.Playing && s.Speed >= 1 && s.Time >= s.Tape.Duration()-1/s.Tape.Rate
	if s.Tape.Advance(share); isAtPresent { // so that no stall leaves it behind
		s.Time = s.Tape.Duration()
	}
	s.simulated = now.Add(share)
	if s.Tape.Finished || now.Sub(s.progressed) > time.Second {
		s.progressed, s.changed = now, true
	}
	if s.Tape.Err != nil {
		s.Problem = s.Tape.Err.Error()
	}
	s.report()
}

func (s *Session) report() {
	if s.Tape.Result != nil && s.Tape.Guest == nil && s.request.Report != nil {
		s.request.Report(s.Tape.Result)
	}
}

// Sync takes the cursor to the playhead, and a following camera along.
func (s *Session) Sync() {
	s.Time = max(s.Time, s.Tape.Start())
	if err := s.Cursor.Seek(s.Time); err != nil {
		s.Problem, s.Playing = err.Error(), false
	}
	if body := s.Cursor.Body(s.Following); body != nil {
		s.Orbit.Target = body.Pose.Position
	}
}

// Patience returns how long the caller may wait for input before the next Update.
func (s *Session) Patience() time.Duration {
	switch {
	case s.Playing || s.changed || s.Tape.IsBusy() && !s.Tape.IsLive():
		return 0
	case s.loading != nil || s.Tape.IsBusy():
		return 10 * time.Millisecond
	}
	return watchInterval
}

// Touch says that something visible has changed.
func (s *Session) Touch() { s.changed = true }

// IsLoading reports whether a file is being read, or a run prepared.
func (s *Session) IsLoading() bool { return s.loading != nil || s.awaited > 0 }

// Draw returns what the scene has now. The next call reuses the list.
func (s *Session) Draw() *scene.List { return s.builder.Build(s.View(), s.scale, s.Options) }

func (s *Session) notify(format string, args ...any) {
	s.Notice, s.noticed, s.changed = fmt.Sprintf(format, args...), time.Time{}, true
}

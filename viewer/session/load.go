package session

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/viewer"
	"github.com/heftsim/heft/viewer/playback"
	"github.com/heftsim/heft/viewer/scene"
)

// loadJob describes a run to load and simulate, which can be done in the background.
type loadJob struct {
	request     viewer.Request
	paths       []string
	scenario    *scenarios.Scenario // nil if it must be read from paths
	guest       *playback.Guest
	minDuration float64 // seconds to simulate before the run is shown
	needsAll    bool    // simulate to the end before the run is shown
}

type loadResult struct {
	run     *playback.Run
	cursor  *playback.Cursor
	options scenarios.Options
	watch   fileWatcher
	err     error
}

// do reads and simulates the run, or joins the live room, and puts a cursor on it.
func (j loadJob) do(ctx context.Context) (l loadResult) {
	if j.request.Watch != nil && slices.Equal(j.paths, j.request.Paths) {
		l.err = j.join(ctx, &l)
	} else {
		l.err = j.simulate(ctx, &l)
	}
	if l.err == nil {
		l.cursor, l.err = playback.NewCursor(l.run)
	}
	if l.err != nil && l.run != nil {
		l.run.Close()
	}
	return l
}

// simulate reads the scenario, unless the job has it already, and simulates as much of it as the job needs.
func (j loadJob) simulate(ctx context.Context, l *loadResult) (err error) {
	const (
		headStart = time.Second // Most runs are finished by then, so the first view can frame all of them.
		slice     = 20 * time.Millisecond
	)
	l.watch.add(slices.Concat(j.paths, j.request.OptionFiles)) // This comes before reading, so that no edit is missed.
	l.options = j.request.Options
	if j.scenario == nil && j.request.ReadOptions != nil {
		if l.options, err = j.request.ReadOptions(); err != nil {
			return err
		}
	}
	if j.scenario == nil {
		if j.scenario, err = j.request.Load(j.paths); err != nil {
			return err
		}
	}
	l.watch.add(j.scenario.Files())
	if l.run, err = playback.New(j.scenario, l.options, j.guest); err != nil {
		return err
	}
	start := time.Now()
	for err == nil && l.run.IsBusy() && (j.needsAll || l.run.Duration() < j.minDuration || time.Since(start) < headStart) {
		l.run.Advance(slice)
		err = cmp.Or(l.run.Err, ctx.Err())
	}
	return err
}

// join watches a live room for as long as a picture needs, and at least until its players can be framed.
func (j loadJob) join(ctx context.Context, l *loadResult) error {
	const shortest = 0.25 // s
	room, err := j.request.Watch(ctx)
	if err != nil {
		return err
	}
	if l.run, err = playback.Watch(ctx, room); err != nil {
		return err
	}
	if j.needsAll && j.request.GIF != "" {
		j.minDuration += j.request.Seconds
	}
	for err == nil && l.run.Duration() < max(j.minDuration, shortest) {
		time.Sleep(10 * time.Millisecond)
		l.run.Advance(time.Second)
		err = cmp.Or(l.run.Err, ctx.Err())
	}
	return err
}

// loading is a load that is running in the background.
type loading struct {
	result chan loadResult
	cancel context.CancelFunc
	finish func(loadResult)
}

// start runs a load in the background, and cancels any other. A later Update calls finish with its result.
func (s *Session) start(j loadJob, finish func(loadResult)) {
	s.cancelLoad()
	ctx, cancel := context.WithCancel(context.Background())
	result := make(chan loadResult)
	j.request = s.request
	go func() {
		l := j.do(ctx)
		select {
		case result <- l:
		case <-ctx.Done():
			if l.err == nil {
				l.run.Close()
			}
		}
	}()
	s.loading, s.changed = &loading{result, cancel, finish}, true
}

func (s *Session) cancelLoad() {
	if s.loading != nil {
		s.loading.cancel()
		s.loading = nil
	}
}

func (s *Session) pollLoad() {
	if s.loading == nil {
		return
	}
	select {
	case l := <-s.loading.result:
		finish := s.loading.finish
		s.cancelLoad()
		s.changed = true
		if l.err != nil {
			s.Problem = l.err.Error() // The last good run stays on the screen.
		}
		finish(l)
	default:
	}
}

func (s *Session) install(l loadResult) {
	if s.Run != nil {
		s.Run.Close()
	}
	s.Run = l.run
	s.Cursor = l.cursor
	s.builder = scene.NewBuilder(l.run, l.cursor)
	s.hand = nil
	s.Time = min(s.Time, s.Run.Duration())
	s.walk = nil
	s.seekTarget = 0
	if !s.Run.IsLive() {
		s.request.Options = l.options
	}
	s.report()
}

// reload reads the files again, and keeps the moment, the camera and what the user played.
func (s *Session) reload() {
	const large = 48 << 20 // bytes
	s.stopPlaying()
	again := loadJob{paths: s.request.Paths, guest: s.Run.Guest.Clone(), minDuration: s.Time}
	// A room is joined afresh. A large run is replaced as soon as the new one has started, so that the two are not in memory together.
	if s.Run.IsLive() || s.Run.Size() > large || s.seekTarget > 0 {
		again.minDuration = 0
	}
	s.start(again, func(l loadResult) {
		if l.err != nil {
			l.watch.keep(s.watch) // the fault may be in a mesh or a log
		} else {
			s.autoFrame, s.Problem = false, ""
			moment := max(s.Time, s.seekTarget)
			s.install(l)
			if s.Run.IsLive() {
				s.Time, s.Playing = s.Run.Duration(), true
			} else if s.Run.IsBusy() && moment > s.Time {
				s.seekTarget = moment
			}
			s.notify("Reloaded")
		}
		s.watch, s.dropped = l.watch, nil
	})
}

// Drop opens the files that were dropped on the window. If they have an error, they are watched, and open once it is
// corrected.
func (s *Session) Drop(paths []string) {
	s.stopPlaying()
	s.start(loadJob{paths: paths}, func(l loadResult) {
		s.watch, s.dropped = l.watch, nil
		if l.err != nil {
			s.dropped = paths
			return
		}
		s.install(l)
		s.request.Paths = paths
		s.request.Watch = nil
		s.Time = 0
		s.Playing = true
		s.Problem = ""
		s.Selected = ""
		s.Following = ""
		s.Eyes = ""
		s.frameAction()
	})
}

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

// job is the making of a tape, which can go on beside the window.
type job struct {
	request  viewer.Request
	paths    []string
	scenario *scenarios.Scenario // if it need not be read again
	guest    *playback.Guest
	reach    float64 // s that the tape must have
	isWhole  bool
}

type loaded struct {
	tape    *playback.Tape
	cursor  *playback.Cursor
	options scenarios.Options
	watch   watch
	err     error
}

func (j job) do(ctx context.Context) (l loaded) {
	if j.request.Watch != nil && slices.Equal(j.paths, j.request.Paths) {
		return j.join(ctx)
	}
	const (
		headStart = time.Second // most runs are whole by then, so the first view can frame them
		slice     = 20 * time.Millisecond
	)
	l.watch.add(slices.Concat(j.paths, j.request.OptionFiles)) // before reading, so that no edit is missed
	if l.options = j.request.Options; j.scenario == nil && j.request.ReadOptions != nil {
		if l.options, l.err = j.request.ReadOptions(); l.err != nil {
			return l
		}
	}
	if j.scenario == nil {
		if j.scenario, l.err = j.request.Load(j.paths); l.err != nil {
			return l
		}
	}
	l.watch.add(j.scenario.Files())
	if l.tape, l.err = playback.New(j.scenario, l.options, j.guest); l.err != nil {
		return l
	}
	for start := time.Now(); l.err == nil && l.tape.IsBusy() && (j.isWhole || l.tape.Duration() < j.reach || time.Since(start) < headStart); {
		l.tape.Advance(slice)
		if l.err = l.tape.Err; l.err == nil {
			l.err = ctx.Err()
		}
	}
	if l.err == nil {
		l.cursor, l.err = playback.NewCursor(l.tape)
	}
	if l.err != nil {
		l.tape.Close()
	}
	return l
}

// join watches a live room for as long as a picture needs, and at least until its players can be framed.
func (j job) join(ctx context.Context) (l loaded) {
	const glance, pause = 0.25, 10 * time.Millisecond // s
	room, err := j.request.Watch(ctx)
	if err != nil {
		return loaded{err: err}
	}
	if l.tape, l.err = playback.Watch(ctx, room); l.err != nil {
		return l
	}
	if j.isWhole && j.request.GIF != "" {
		j.reach += j.request.Seconds
	}
	for l.err == nil && l.tape.Duration() < max(j.reach, glance) {
		time.Sleep(pause)
		l.tape.Advance(time.Second)
		l.err = cmp.Or(l.tape.Err, ctx.Err())
	}
	if l.err == nil {
		l.cursor, l.err = playback.NewCursor(l.tape)
	}
	if l.err != nil {
		l.tape.Close()
	}
	return l
}

// loading is a job under way.
type loading struct {
	result chan loaded
	cancel context.CancelFunc
	finish func(loaded)
}

// start does a job in the background, in place of any other. A later Update calls finish.
func (s *Session) start(j job, finish func(loaded)) {
	s.cancelLoad()
	ctx, cancel := context.WithCancel(context.Background())
	result := make(chan loaded)
	j.request = s.request
	go func() {
		l := j.do(ctx)
		select {
		case result <- l:
		case <-ctx.Done():
			if l.err == nil {
				l.tape.Close()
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

func (s *Session) collect() {
	if s.loading == nil {
		return
	}
	select {
	case l := <-s.loading.result:
		finish := s.loading.finish
		s.cancelLoad()
		s.changed = true
		if l.err != nil {
			s.Problem = l.err.Error() // and the last good run stays
		}
		finish(l)
	default:
	}
}

func (s *Session) adopt(l loaded) {
	if s.Tape != nil {
		s.Tape.Close()
	}
	s.Tape, s.Cursor, s.builder, s.hand = l.tape, l.cursor, scene.NewBuilder(l.tape, l.cursor), nil
	s.Time, s.walk, s.awaited = min(s.Time, s.Tape.Duration()), nil, 0
	if !s.Tape.IsLive() {
		s.request.Options = l.options
	}
	s.report()
}

// reload reads the files again, and keeps the moment, the camera and what the user played.
func (s *Session) reload() {
	const large = 48 << 20 // bytes
	s.leaveHand()
	again := job{paths: s.request.Paths, guest: s.Tape.Guest.Again(), reach: s.Time}
	// A room is joined afresh. A large tape gives way as soon as the new one has begun well, or both would need memory.
	if s.Tape.IsLive() || s.Tape.Size() > large || s.awaited > 0 {
		again.reach = 0
	}
	s.start(again, func(l loaded) {
		if l.err != nil {
			l.watch.keep(s.watch) // the fault may be in a mesh or a log
		} else {
			s.framesItself, s.Problem = false, ""
			moment := max(s.Time, s.awaited)
			s.adopt(l)
			if s.Tape.IsLive() {
				s.Time, s.Playing = s.Tape.Duration(), true
			} else if s.Tape.IsBusy() && moment > s.Time {
				s.awaited = moment
			}
			s.notify("Reloaded")
		}
		s.watch, s.dropped = l.watch, nil
	})
}

// Drop opens other files. If they are faulty, mending them is enough to see them.
func (s *Session) Drop(paths []string) {
	s.leaveHand()
	s.start(job{paths: paths}, func(l loaded) {
		s.watch, s.dropped = l.watch, nil
		if l.err != nil {
			s.dropped = paths
			return
		}
		s.adopt(l)
		s.request.Paths, s.request.Watch, s.Time, s.Playing = paths, nil, 0, true
		s.Problem, s.Selected, s.Following, s.Eyes = "", "", "", ""
		s.frameAction()
	})
}

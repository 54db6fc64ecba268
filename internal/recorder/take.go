package recorder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/xrinput"
)

// captureInterval is the longest wait for a new state to show, from a run that is behind its log.
const captureInterval = 50 * time.Millisecond

// take is a log being replayed as it is written.
type take struct {
	number   int
	log      *logFile
	scene    Scene
	start    float64 // the first frame's time in the log
	display  *display
	terminal *terminal

	capturer   *capturer // nil until the run has started
	capturedAt time.Time
	isCaptured bool // The display has the run as it is now.

	done   chan struct{}
	copies map[string]string // of the scene's files
	result *scenarios.Result
}

func newTake(number int, log *logFile, scene Scene, start float64, display *display, terminal *terminal) *take {
	return &take{number: number, log: log, scene: scene, start: start, display: display, terminal: terminal, done: make(chan struct{})}
}

// play runs the take, once the one before it has finished. If the run fails, the log is still written.
func (t *take) play(ctx context.Context, earlier *take) {
	defer close(t.done)
	defer t.log.reading.Close() //nolint:errcheck // it was only read
	t.copyScene()
	if earlier != nil {
		<-earlier.done
	}
	t.terminal.result("take %d: %s, in %s", t.number, t.log.path, t.scene.Scenario.Name)
	t.display.editBoard(func(b *board) {
		b.Title = fmt.Sprintf("Take %d · %s", t.number, filepath.Base(t.scene.Scenario.Name))
		b.Warning, b.Mark = "", nil
	})
	switch err := t.run(ctx); {
	case errors.Is(err, context.Canceled):
		t.terminal.note("warning: the live scene had fallen behind, and was not played to its end; %s is whole", t.log.path)
	case err != nil:
		t.terminal.note("warning: the live scene has stopped, but the recording goes on: %v", err)
		t.display.editBoard(func(b *board) { b.Warning = "The scene has stopped: " + err.Error() })
	}
}

func (t *take) copyScene() {
	var err error
	if t.copies, err = t.scene.copy.writeBeside(t.log.path); err != nil {
		t.terminal.note("warning: no copy of the scene is kept for %s: %v", t.log.path, err)
	}
}

func (t *take) run(ctx context.Context) (err error) {
	name := filepath.Base(t.log.path)
	log := scenarios.Log{Player: cmp.Or(strings.TrimSuffix(name, filepath.Ext(name)), name), Open: func(options xrinput.Options) (*xrinput.Reader, error) {
		options.Grip = xrinput.GripButton // A replay infers this, but that search would wait here until a hand closed.
		return xrinput.NewReader(follower{ctx, t.log, t.capture}, t.log.path, options)
	}}
	scenario := t.scene.Scenario.WithoutDuration().WithLogs(log)
	run, err := scenario.Start(t.scene.Options)
	if err != nil {
		return err
	}
	defer run.Close()

	sim := run.Sim()
	t.capturer = newCapturer(sim, scenario.BodyDefs())
	announcer := newAnnouncer(sim, t.display, t.terminal)
	for !run.Done() {
		if err := cmp.Or(ctx.Err(), run.Step()); err != nil {
			return err
		}
		for _, e := range sim.Events() {
			announcer.add(&e)
			if e.Type == event.Haptic && !t.log.hasEnded() {
				t.display.addCue(cue{Time: t.start + e.Time, Hand: e.Hand, Strength: e.Strength, Seconds: e.Duration})
			}
		}
		t.isCaptured = false
		if time.Since(t.capturedAt) > captureInterval {
			t.capture()
		}
	}
	t.result, err = run.Finish()
	return err
}

// capture puts the present state on the display. It is also called while a step waits for its frames, which is before it has begun to simulate.
func (t *take) capture() {
	if t.capturer != nil && !t.isCaptured && !t.log.hasEnded() {
		t.display.show(t.capturer.capture(t.number, t.start))
		t.isCaptured, t.capturedAt = true, time.Now()
	}
}

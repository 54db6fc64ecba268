package recorder

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"sync"
	"time"

	"github.com/heftsim/heft/xrinput"
)

const (
	// longestPause, in seconds, is the longest that a scene is simulated without frames. After it, a new take starts.
	longestPause = 300
	// clockSlip is how far, in seconds, a page's clock may run back before it counts as another clock.
	clockSlip = 0.1
	// busyTime is how long after its last frame a page is still taken to be recording.
	busyTime = 2 * time.Second
	// catchUpTime is how long the end of a recording waits for a scene that has fallen behind its log.
	catchUpTime = 5 * time.Second
)

// intake writes the pages' frames, each once and on one clock, to the log of the present take.
type intake struct {
	display  *display
	terminal *terminal
	playing  context.Context // ends every take's run
	abandon  context.CancelFunc

	mu    sync.Mutex
	names logNames
	scene Scene
	takes []*take
	log   *logFile // of the last take, or nil once that has ended
	err   error    // the error that ended the recording

	numbers   map[string]int64 // the number of each page's latest sample
	page      string           // the page that sent the latest sample
	shift     float64          // from that page's clock to the log's
	last      float64          // the latest frame's time in the log
	arrived   time.Time        // when the latest frame came
	unfocused bool
	meter     meter
}

func newIntake(output string, scene Scene, display *display, terminal *terminal) *intake {
	in := &intake{display: display, terminal: terminal, names: logNames{first: output}, scene: scene, numbers: map[string]int64{}}
	in.playing, in.abandon = context.WithCancel(context.Background())
	return in
}

// add writes a sample, unless it has been written before.
func (in *intake) add(from *hello, s *sample, now time.Time) error {
	frame := s.Frame
	in.mu.Lock()
	defer in.mu.Unlock()
	previous := in.numbers[from.Page]
	if in.err != nil || s.number <= previous {
		return in.err
	}
	if previous > 0 {
		in.meter.lost += s.number - previous - 1
	}
	in.placeInTime(&frame, from.Page, now)
	in.dropRedundantEvent(&frame)
	if in.log == nil {
		in.err = in.startTake(from.Device, frame.Time)
	}
	if in.err == nil {
		in.err = in.log.write(&frame)
	}
	if in.err != nil {
		return in.err
	}
	in.meter.add(&frame, s.rate, in.unfocused)
	in.numbers[from.Page] = s.number
	in.page = from.Page
	in.last = frame.Time
	in.arrived = now
	return nil
}

// placeInTime moves a frame to the log's clock, which is the first page's. A page that is loaded again
// has a clock and perhaps an origin of its own, so its frames follow on by wall-clock time, after a recenter.
func (in *intake) placeInTime(frame *xrinput.Frame, page string, now time.Time) {
	const (
		leastStep    = 0.001 // s
		microseconds = 1e6   // in a second
	)
	if in.page != "" && (page != in.page || frame.Time+in.shift < in.last-clockSlip) {
		in.shift = in.last + max(leastStep, now.Sub(in.arrived).Seconds()) - frame.Time
		frame.Event = cmp.Or(frame.Event, xrinput.Recenter)
	}
	if in.shift != 0 {
		frame.Time = math.Round((frame.Time+in.shift)*microseconds) / microseconds
	}
	if frame.Time-in.last > longestPause {
		in.endTake()
	}
}

// dropRedundantEvent drops an event that changes nothing. Every VR session starts with a recenter and a gain
// of focus, since its page cannot know what the log has before it.
func (in *intake) dropRedundantEvent(frame *xrinput.Frame) {
	switch event := frame.Event; {
	case event == xrinput.Recenter && in.log == nil, event == xrinput.FocusGained && !in.unfocused:
		frame.Event = xrinput.NoEvent
	case event == xrinput.FocusGained || event == xrinput.FocusLost:
		in.unfocused = event == xrinput.FocusLost
	}
}

func (in *intake) startTake(device string, start float64) (err error) {
	if in.log, err = in.names.create(device); err != nil {
		return err
	}
	t := newTake(len(in.takes)+1, in.log, in.scene, start, in.display, in.terminal)
	var earlier *take
	if len(in.takes) > 0 {
		earlier = in.takes[len(in.takes)-1]
	}
	in.takes = append(in.takes, t)
	go t.play(in.playing, earlier)
	return nil
}

func (in *intake) endTake() {
	if in.log != nil {
		in.err = cmp.Or(in.err, in.log.close())
		in.log = nil
	}
}

// setScene ends the take. The next frame starts another.
func (in *intake) setScene(scene Scene) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.scene = scene
	in.endTake()
}

// saved returns the number of a page's last sample that is in a log.
func (in *intake) saved(page string) int64 {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.numbers[page]
}

func (in *intake) clockShift() float64 {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.shift
}

func (in *intake) isBusy(now time.Time) bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	return now.Sub(in.arrived) < busyTime
}

// sync has the log put on the disk, and returns any error that has ended the recording.
// Frames go on arriving meanwhile.
func (in *intake) sync() error {
	in.mu.Lock()
	log, err := in.log, in.err
	in.mu.Unlock()
	if log != nil && err == nil {
		return log.sync()
	}
	return err
}

func (in *intake) status(connected bool, now time.Time) string {
	busy := in.isBusy(now)
	in.mu.Lock()
	defer in.mu.Unlock()
	switch {
	case !connected && in.page == "":
		return "waiting for the headset"
	case !connected:
		return "waiting for the headset to come back; " + in.meter.totals()
	case in.page == "":
		return "connected: press Start recording in the headset"
	case !busy:
		return "paused; " + in.meter.totals()
	}
	return fmt.Sprintf("recording at %.0f Hz; %s", in.meter.rate(), in.meter.totals())
}

// close ends the last take, and waits until every take has been played to its end.
func (in *intake) close() (takes []Take, err error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.endTake()
	defer in.abandon()
	defer time.AfterFunc(catchUpTime, in.abandon).Stop()
	for _, t := range in.takes {
		<-t.done
		takes = append(takes, Take{Log: t.log.path, Frames: t.log.frames, Seconds: t.log.latest - t.start, Scene: t.scene, Copies: t.copies, Result: t.result})
	}
	if len(takes) > 0 {
		in.terminal.note("ended at %.0f Hz; %s", in.meter.rate(), in.meter.totals())
	}
	return takes, in.err
}

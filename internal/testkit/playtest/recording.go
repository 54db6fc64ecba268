package playtest

import (
	"errors"
	"io"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/internal/testkit/poselogs"
	"github.com/heftsim/heft/xrinput"
)

// Recording returns the frames of a real recording, or skips the test.
func Recording(tb testing.TB, name string) (frames []xrinput.Frame) {
	tb.Helper()
	log, err := xrinput.Open(poselogs.Path(tb, name), xrinput.Options{})
	Must(tb, err)
	defer log.Close() //nolint:errcheck // it was only read
	for {
		frame, err := log.Next()
		if errors.Is(err, io.EOF) {
			return frames
		}
		Must(tb, err)
		frames = append(frames, frame)
	}
}

// Replay plays frames as a new player up to a time, and returns the events by type.
func Replay(tb testing.TB, sim *heft.Sim, frames []xrinput.Frame, seconds float64) map[event.Type][]event.Event {
	tb.Helper()
	player, err := sim.AddPlayer(heft.PlayerDef{})
	Must(tb, err)
	for i := range frames {
		Must(tb, sim.Feed(player, &frames[i]))
	}
	events := map[event.Type][]event.Event{}
	for sim.Time() < seconds {
		sim.Step()
		for _, e := range sim.Events() {
			events[e.Type] = append(events[e.Type], e)
		}
	}
	return events
}

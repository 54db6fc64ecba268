package viewtest

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/viewer"
	"github.com/heftsim/heft/xrinput"
)

// Live serves [Room] with the [Thrower] in it for some seconds, and returns a spectator's connection, which joins after
// one second. Call it inside a synctest bubble.
func Live(tb testing.TB, seconds int) *viewer.Room {
	tb.Helper()
	scene := Must(scenarios.Parse(strings.NewReader(Room), "room.yaml"))(tb)
	l := connection{make(chan []byte, 1000), make(chan []byte, 100), make(chan struct{})}
	go serve(tb, Must(scene.Room(scenarios.Options{}))(tb), seconds, l)
	return &viewer.Room{Name: "lobby", Connection: l}
}

// Thrower returns the frame, at a time, of a player who takes the ball of Room at once and throws it at 2 s with (0, 2,
// −4) m/s.
func Thrower(t float64) *xrinput.Frame {
	frame := &xrinput.Frame{Time: t, Head: xrinput.TrackedAt(geom.At(geom.V(0, 1.6, 0)))}
	hand := &frame.Hands[xrinput.Right]
	hand.Device = xrinput.TrackedAt(geom.At(geom.V(0.2, 0.94, -0.4).AddScaled(geom.V(0, 2, -4), geom.Clamp(t-1.8, 0, 0.25))))
	if t < 2 {
		hand.Grip = 1
	}
	return frame
}

// connection is a spectator's end of two channels.
type connection struct {
	down, up chan []byte
	closed   chan struct{}
}

func (l connection) Close() { close(l.closed) }

func (l connection) Send(packet []byte) error {
	select {
	case l.up <- slices.Clone(packet):
	default: // as a network may
	}
	return nil
}

func (l connection) Receive() ([]byte, error) {
	select {
	case packet, open := <-l.down:
		if open {
			return packet, nil
		}
	case <-l.closed:
	}
	return nil, errors.New("the room has closed")
}

func serve(tb testing.TB, game replica.Game, seconds int, l connection) {
	tb.Helper()
	defer close(l.down)
	authority := Must(replica.NewAuthority(game, replica.Config{}))(tb)
	player := Must(authority.Join("ada", false))(tb)
	player.Plain()
	var watcher *replica.Peer
	for step := range 90 * seconds {
		if err := errors.Join(player.Feed(Thrower(game.Sim().Time())), authority.Step()); err != nil {
			tb.Error(err)
		}
		if step < 90 {
			continue
		} else if watcher == nil {
			watcher = authority.Watch()
		}
		for packet := range watcher.Packets() {
			l.down <- slices.Clone(packet)
		}
		for time.Sleep(time.Second / 90); len(l.up) > 0; {
			_ = watcher.Receive(<-l.up) // a dropped watcher fails the test by what it sees
		}
	}
}

package server_test

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/heftsim/heft/server"
	"github.com/heftsim/heft/server/client"
)

func TestAStallIsBlamedOnNoClient(t *testing.T) {
	t.Parallel()
	const silence, stall, perSecond = 2 * time.Second, 3500 * time.Millisecond, 400
	var fault atomic.Pointer[func() error]
	r := serve(t, server.Config{Limits: server.Limits{Silence: silence}, Open: func(name string) (server.Room, error) {
		room, err := openYard(name)
		room.Game = faulty{room.Game, &fault}
		return room, err
	}}, nil)
	players := []*player{r.join("ws", "a", client.Options{}), r.join("quic", "a", client.Options{})}
	tracker := r.text("a")

	var answered atomic.Bool
	var reading sync.WaitGroup
	defer reading.Wait()
	defer tracker.CloseNow() //nolint:errcheck // which ends the reading
	reading.Go(func() {
		for {
			_, text, err := tracker.Read(tracker.ctx)
			if err != nil {
				return
			}
			if strings.Contains(string(text), `"request":1,`) {
				answered.Store(true)
			}
		}
	})
	start, frames := time.Now(), 0
	players[0].move = func() {
		for ; float64(frames)/perSecond < time.Since(start).Seconds(); frames++ {
			tracker.say(fmt.Sprintf(`{"t":%v,"head":{"position":[0,1.6,0]}}`, float64(frames)/perSecond))
		}
	}
	until(t, "some frames", func() bool { return frames > 50 }, players...)

	var resumed atomic.Bool
	fault.Store(new(func() error { //nolint:unparam // a fault has this type
		time.Sleep(stall)
		resumed.Store(true)
		return nil
	}))
	until(t, "the stall's end", resumed.Load, players...)
	tracker.say(`{"do":"grab","id":1,"target":"far"}`)
	until(t, "an answer, or a departure", func() bool {
		_, metrics := r.admin("/metrics")
		if !strings.Contains(metrics, `heft_clients{transport="json"} 1`) {
			t.Fatal("the tracker was dropped")
		}
		return answered.Load()
	}, players...)
}

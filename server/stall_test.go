package server_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/server"
	"github.com/heftsim/heft/server/client"
	"github.com/heftsim/heft/xrinput"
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
			if strings.Contains(string(text), `"type":"request_answered"`) {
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

// gate is a writer that waits while it is locked.
type gate struct {
	sync.Mutex
	to io.Writer
}

func (g *gate) Write(p []byte) (int, error) {
	g.Lock()
	defer g.Unlock()
	return g.to.Write(p)
}

// relay passes one connection on to the server, by way of a gate for what goes up.
func (r *rig) relay() (*rig, *gate) {
	near, far := must(net.Listen("tcp", "127.0.0.1:0")), must(net.Dial("tcp", r.address))
	relayed, up := *r, &gate{to: far}
	relayed.address = near.Addr().String()
	var copying sync.WaitGroup
	copying.Go(func() {
		if conn, err := near.Accept(); err == nil {
			copying.Go(func() { _, _ = io.Copy(up, conn) })
			_, _ = io.Copy(conn, far)
			_ = conn.Close()
		}
	})
	r.t.Cleanup(func() {
		_, _ = near.Close(), far.Close()
		copying.Wait()
	})
	return &relayed, up
}

// While nothing is acknowledged a client sends more and more, and TCP then delivers all of it at once.
func TestAStallOfTheNetworkIsNotTooFast(t *testing.T) {
	t.Parallel()
	r := serve(t, server.Config{}, nil)
	relayed, up := r.relay()
	ada, dice := relayed.join("ws", "a", client.Options{}), rand.New(rand.NewPCG(1, 1))
	next := ada.Now()
	ada.move = func() {
		for ; next <= ada.Now(); next += 1.0 / 90 {
			frame := xrinput.Frame{Time: next, Head: xrinput.TrackedAt(geom.At(geom.V(dice.Float64()/100, 1.6, dice.Float64()/100)))}
			frame.Hands[xrinput.Left].Device, frame.Hands[xrinput.Right].Device = frame.Head, frame.Head
			must(0, ada.Feed(&frame))
		}
	}
	up.Lock()
	opened := time.AfterFunc(5*time.Second, up.Unlock)
	defer func() {
		if opened.Stop() {
			up.Unlock()
		}
	}()
	start := ada.Now()
	until(t, "the stall's end", func() bool { return ada.Now() > start+5 }, ada)
	if reason := ada.answer(must(ada.Request(hands.Request{Verb: hands.Grab, Body: ada.body("far").ID, Time: ada.Now()}))); reason == "" {
		t.Error("what is far was grabbed")
	}
}

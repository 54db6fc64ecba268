package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"time"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/server/client"
	"github.com/heftsim/heft/xrinput"
)

// loadVariable is set in the process that runs the clients. It holds the server's address and the number of rooms.
const loadVariable = "HEFT_BENCH_LOAD"

// player is a whole Go client, whose head and hands never rest.
type player struct {
	*client.Session
	seat   int
	frames int // sent so far
}

// load runs the clients until its standard input ends, as that does if the server's process is killed.
func load(ctx context.Context, spec string) error {
	var address string
	var rooms int
	if _, err := fmt.Sscan(spec, &address, &rooms); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, 2*maxTime)
	defer cancel()
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		cancel()
	}()

	// The players take their turns in slices of a thirtieth of a second, as separate machines would.
	const turns = 8
	ticker := time.NewTicker(time.Second / 30 / turns)
	defer ticker.Stop()
	var players []*player
	for turn := 0; ctx.Err() == nil; turn = (turn + 1) % turns {
		<-ticker.C
		if n := len(players); n < rooms*playersPerRoom {
			session, err := client.Join(ctx, fmt.Sprint(address, "/rooms/r", n/playersPerRoom), client.Options{})
			if err != nil {
				return err
			}
			defer session.Close()
			players = append(players, &player{Session: session, seat: n % playersPerRoom})
			if len(players) == rooms*playersPerRoom {
				fmt.Println("joined")
			}
		}
		for i := turn; i < len(players); i += turns {
			if err := players[i].play(); err != nil {
				return err
			}
		}
	}
	return nil
}

// play sends the frames of a 90 Hz headset that are due.
func (p *player) play() error {
	for ; float64(p.frames)/90 <= p.Now(); p.frames++ {
		frame := xrinput.Frame{Time: float64(p.frames) / 90}
		sway := func(x, y, z, hertz float64) xrinput.Device {
			sin, cos := math.Sincos(2 * math.Pi * hertz * frame.Time)
			position := geom.V(x+float64(p.seat)-1.5+0.2*cos, y+0.1*sin, z+0.1*cos)
			return xrinput.TrackedAt(geom.Pose{Position: position, Rotation: geom.QuatFromRotationVector(geom.V(0.5*sin, 0.5*cos, 0.2*sin))})
		}
		frame.Head = sway(0, 1.6, 0, 0.2)
		frame.Hands[xrinput.Left].Device = sway(-0.3, 1.1, -0.3, 0.7)
		frame.Hands[xrinput.Right].Device = sway(0.3, 1.1, -0.3, 0.9)
		if err := p.Feed(&frame); err != nil {
			return err
		}
	}
	return p.Update()
}

// Command embed is a game's own HTTP server, with heft's rooms mounted in it. In each room a ball
// waits on a post, and comes back there when it has been thrown.
//
//	go run ./examples/embed
//	heft view ws://127.0.0.1:8080/play/rooms/range
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"net/http"
	"os"
	"os/signal"
	"time"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/server"
)

// game adds one rule to the plain one. A room has it to itself, so it needs no lock.
type game struct{ replica.Game }

func open(string) (server.Room, error) {
	sim, err := heft.New(heft.DefaultSettings())
	if err != nil {
		return server.Room{}, err
	}
	floor, post := heft.NewBodyDef(physics.Plane{}), heft.NewBodyDef(physics.Box{Size: geom.V(0.2, 1, 0.2)})
	floor.Name, floor.Motion = "floor", physics.Static
	post.Name, post.Motion, post.Position = "post", physics.Static, geom.V(0, 0.5, -0.5)
	g := game{replica.NewGame(sim)}
	return server.Room{Game: g, Scene: "range"}, errors.Join(g.add(floor), g.add(post), g.addBall())
}

func (g game) add(def heft.BodyDef) error {
	_, err := g.Sim().AddBody(def)
	return err
}

func (g game) addBall() error {
	ball := heft.NewBodyDef(physics.Sphere{Radius: 0.05})
	ball.Name, ball.Position, ball.Grabbable = "ball", geom.V(0, 1.05, -0.5), true
	return g.add(ball)
}

func (g game) Step() error {
	err := g.Game.Step()
	for _, e := range g.Sim().Events() {
		if e.Type == event.ObjectLanded {
			slog.Info("landed", "metres", e.Distance)
			err = errors.Join(err, g.Sim().RemoveBody(e.Body), g.addBall())
		}
	}
	return err
}

func routes(rooms *server.Server) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/play/", http.StripPrefix("/play", rooms))
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "the game's own page") })
	return mux
}

func main() {
	// Config.Authenticate would open it to other machines, with the game's own accounts or with server.Tokens.
	rooms, err := server.New(server.Config{Open: open, Log: slog.Default()})
	if err != nil {
		log.Fatal(err)
	}
	web := &http.Server{Addr: "127.0.0.1:8080", Handler: routes(rooms), ReadHeaderTimeout: 5 * time.Second}
	go func() { log.Fatal(web.ListenAndServe()) }()

	interrupt := make(chan os.Signal, 1)
	signal.Notify(interrupt, os.Interrupt)
	<-interrupt
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	if err := rooms.Shutdown(ctx); err != nil {
		log.Print(err)
	}
}

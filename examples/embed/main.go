// Command embed is a game's own HTTP server, with heft's rooms mounted in it. Each room is a
// level from YAML, with a mechanic and a rule of the game's own: a glove draws iron to the hand,
// and a ball comes back to its post when it has been thrown.
//
//	go run ./examples/embed
//	heft view ws://127.0.0.1:8080/play/rooms/range
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"log/slog"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/heftsim/heft/replica/journal"
	"github.com/heftsim/heft/server"
)

// opener returns the function that opens a room. It records each room into a folder, unless that is "".
func opener(folder string) func(string) (server.Room, error) {
	return func(name string) (server.Room, error) {
		g, err := newGame()
		room := server.Room{Game: g, Scene: "range"}
		if err != nil || folder == "" {
			return room, err
		}
		file, err := os.CreateTemp(folder, name+"-*.room")
		if err != nil {
			return room, err
		}
		recorder, err := journal.Record(file, g, journal.Label{Room: name})
		if err != nil {
			return room, errors.Join(err, file.Close())
		}
		room.Game = recorder
		room.Close = func() error { return errors.Join(recorder.Close(), file.Close()) }
		return room, nil
	}
}

func routes(rooms *server.Server) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/play/", http.StripPrefix("/play", rooms))
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "the game's own page") })
	return mux
}

func main() {
	folder := flag.String("record", "", "a folder for the rooms' recordings")
	flag.Parse()
	signal.Ignore(syscall.SIGPIPE) // Otherwise Go ends the process when the reader of its log goes away.
	// This server admits only its own machine. To open it to others, set Config.Authenticate, with the game's own
	// accounts or with server.Tokens.
	rooms, err := server.New(server.Config{Open: opener(*folder), Log: slog.Default()})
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

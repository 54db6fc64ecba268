package client_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/server"
	"github.com/heftsim/heft/server/client"
)

func ExampleJoin() {
	address, stop := serve("vr-lab")
	defer stop()

	session, err := client.Join(context.Background(), "ws://"+address, client.Options{Watch: true})
	if err != nil {
		panic(err)
	}
	defer session.Close()
	for !session.Ready() { // a game would feed its frames and draw here
		time.Sleep(time.Second / 90)
		if err := session.Update(); err != nil {
			panic(err)
		}
	}
	for _, body := range session.Bodies(nil)[:3] {
		fmt.Println(body.Name)
	}
	// Output:
	// floor
	// bench
	// hammer
}

func serve(name string) (address string, stop func()) {
	rooms, err := server.New(server.Config{Open: func(string) (server.Room, error) {
		scene, err := scenarios.Builtin(name)
		if err != nil {
			return server.Room{}, err
		}
		game, err := scene.Room(scenarios.Options{})
		return server.Room{Game: game}, err
	}})
	if err != nil {
		log.Fatal(err)
	}
	bound, err := rooms.Listen("127.0.0.1:0", nil)
	if err != nil {
		log.Fatal(err)
	}
	return bound.String(), func() { _ = rooms.Shutdown(context.Background()) }
}

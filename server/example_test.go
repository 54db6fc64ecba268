package server_test

import (
	"context"
	"fmt"
	"log"

	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/server"
	"github.com/heftsim/heft/server/client"
)

func Example() {
	scene, err := scenarios.Builtin("vr-lab")
	if err != nil {
		log.Fatal(err)
	}
	rooms, err := server.New(server.Config{Open: func(string) (server.Room, error) {
		game, err := scene.Room(scenarios.Options{})
		return server.Room{Game: game, Scene: scene.Name}, err
	}})
	if err != nil {
		log.Fatal(err)
	}
	address, err := rooms.Listen("127.0.0.1:0", nil)
	if err != nil {
		log.Fatal(err)
	}

	ctx := context.Background()
	session, err := client.Join(ctx, fmt.Sprint("quic://", address, "/rooms/den"), client.Options{Player: "ada"})
	if err != nil {
		log.Fatal(err)
	}
	welcome := session.Welcome()
	fmt.Println(welcome.Player, "is in", welcome.Room, "with", welcome.Scene)
	session.Close()

	if err := rooms.Shutdown(ctx); err != nil {
		log.Fatal(err)
	}
	// Output: ada is in den with vr-lab
}

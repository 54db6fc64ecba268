package server_test

import (
	"bytes"
	"log/slog"
	"strings"
	"testing"

	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/server"
	"github.com/heftsim/heft/server/client"
)

func TestARoomWithACrowdPlaysOnAndSaysSo(t *testing.T) {
	t.Parallel()
	clump := "position: [0, 5, 9], shape: {compound: [" + strings.Repeat("{shape: {sphere: 1}}, ", 1000) + "]}}\n"
	scene := "heft: 1\nbodies:\n- {name: clump, " + clump + "- {name: twin, " + clump
	open := func(string) (server.Room, error) {
		game, err := must(scenarios.Parse(strings.NewReader(scene), "crowd")).Room(scenarios.Options{})
		return server.Room{Game: game}, err
	}
	var log bytes.Buffer
	r := serve(t, server.Config{Open: open, Log: slog.New(slog.NewTextHandler(&log, nil))}, nil)
	ada := r.join("ws", "a", client.Options{Player: "ada"})
	r.awaitMetric(`heft_physics_faults_total{type="crowded"} 1`)
	ada.playsOn()
	r.shutDownNow()
	if !hasAll(log.String(), `"physics fault" room=a type=crowded`, `Set aside: \"twin\"`) {
		t.Errorf("the log is:\n%s", log.String())
	}
}

package server_test

import (
	"errors"
	"io"
	"log/slog"
	"testing"

	"github.com/heftsim/heft/replica/journal"
	"github.com/heftsim/heft/server"
	"github.com/heftsim/heft/server/client"
)

func TestARecordingThatStopsIsCountedOnceAndItsRoomPlaysOn(t *testing.T) {
	t.Parallel()
	source, fullDisk := io.Pipe()
	source.CloseWithError(errors.New("no space left on device"))
	var log transcript
	r := serve(t, server.Config{Log: slog.New(slog.NewTextHandler(&log, nil)), Open: func(name string) (server.Room, error) {
		var file io.Writer = fullDisk
		if name == "fine" {
			file = io.Discard
		}
		recorder, err := journal.Record(file, must(openYard(name)).Game, journal.Label{})
		return server.Room{Game: recorder, Close: recorder.Close}, err
	}}, nil)
	r.join("ws", "fine", client.Options{})
	p := r.join("ws", "full", client.Options{})
	until(t, "the log's line", func() bool { return log.has("the recording has stopped", "room=full", "no space left") }, p)
	p.playsOn()
	r.awaitMetric("heft_recording_failures_total 1")
	r.shutDownNow()
	r.awaitMetric("heft_recording_failures_total 1")
}

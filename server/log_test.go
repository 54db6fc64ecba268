package server_test

import (
	"bytes"
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/heftsim/heft/server"
	"github.com/heftsim/heft/server/client"
)

// stalledLog takes no line until resume is closed.
type stalledLog struct {
	resume chan struct{}
	text   bytes.Buffer
	// caughtUp is set by the line "caught up".
	caughtUp atomic.Bool
}

func (l *stalledLog) Write(line []byte) (int, error) {
	<-l.resume
	if bytes.Contains(line, []byte("caught up")) {
		l.caughtUp.Store(true)
	}
	return l.text.Write(line)
}

func TestAStalledLoggerHoldsUpNobody(t *testing.T) {
	t.Parallel()
	log := &stalledLog{resume: make(chan struct{})}
	r := serve(t, server.Config{Log: slog.New(slog.NewTextHandler(log, nil))}, nil)
	r.join("ws", "a", client.Options{Player: "ada"}).playsOn()
	for range 20_000 {
		r.Log().Info("the game's own line")
	}
	r.join("quic", "b", client.Options{Player: "bob"}).playsOn()
	if _, metrics := r.admin("/metrics"); !strings.Contains(metrics, "\nheft_log_lines_dropped_total 1") {
		t.Errorf("the metrics count no dropped lines:\n%s", metrics)
	}

	// While the queue is still full, the lines of the shutdown would be dropped too.
	close(log.resume)
	for !log.caughtUp.Load() {
		r.Log().Info("caught up")
		time.Sleep(10 * time.Millisecond)
	}
	r.shutDownNow()
	if text := log.text.String(); !hasAll(text, "joined room=a player=ada", `"log lines were dropped" lines=1`, `"room closed" room=b`) {
		t.Errorf("the log ends with:\n%s", text[max(0, len(text)-1000):])
	}
}

func TestShutdownGivesUpOnAStalledLogger(t *testing.T) {
	t.Parallel()
	log := &stalledLog{resume: make(chan struct{})}
	defer close(log.resume)
	r := serve(t, server.Config{Log: slog.New(slog.NewTextHandler(log, nil))}, nil)
	r.join("ws", "a", client.Options{})
	r.shutDownNow()
}

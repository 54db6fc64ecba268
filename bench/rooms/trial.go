package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"github.com/heftsim/heft/server"
)

// headerBytes is added to each message: IPv4, TCP with timestamps, TLS and WebSocket. QUIC needs less.
const headerBytes = 20 + 32 + 22 + 6

type figures struct {
	awake, onTime, core, tickSeconds float64
	resident, heap                   float64 // MiB a room
	down, up                         float64 // kbit/s a client
	dropped                          float64
}

// trial serves a load, and measures it once it has warmed up.
func trial(ctx context.Context, rooms int, transport string, duration time.Duration) (f figures, err error) {
	var census census
	s, err := server.New(server.Config{Open: census.open, Limits: server.Limits{Rooms: rooms}})
	if err != nil {
		return f, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer func() {
		cancel()
		err = errors.Join(err, s.Shutdown(ctx))
	}()
	address, err := s.Listen("127.0.0.1:0", nil)
	if err != nil {
		return f, err
	}
	debug.FreeOSMemory()
	empty := scrape(s)
	stop, err := startLoad(fmt.Sprint(transport, "://", address, " ", rooms))
	if err != nil {
		return f, err
	}
	defer func() { err = errors.Join(err, stop()) }()

	sleep(ctx, min(duration, 3*time.Second))
	census.steps.Store(0)
	census.awake.Store(0)
	before, began := scrape(s), time.Now()
	sleep(ctx, duration)
	after, seconds := scrape(s), time.Since(began).Seconds()
	runtime.GC()
	live := scrape(s)

	rise := func(series string) float64 { return after.sum(series) - before.sum(series) }
	kbits := func(direction string) float64 {
		bytes := rise(`heft_message_bytes_total{direction="`+direction) + headerBytes*rise(`heft_messages_total{direction="`+direction)
		return bytes * 8 / 1000 / seconds / float64(rooms*playersPerRoom)
	}
	perRoom := func(full reading, series string) float64 {
		return (full.sum(series) - empty.sum(series)) / (1 << 20) / float64(rooms)
	}
	ticks := rise("heft_ticks_total")
	return figures{
		awake:  float64(census.awake.Load()) / float64(census.steps.Load()),
		onTime: (ticks - rise("heft_ticks_late_total")) / (ticks + rise("heft_ticks_skipped_total")),
		core:   rise("process_cpu_seconds_total") / seconds, tickSeconds: rise("heft_tick_seconds_sum") / ticks,
		resident: perRoom(after, "process_resident_memory_bytes"), heap: perRoom(live, "go_memstats_heap_alloc_bytes"),
		down: kbits("out"), up: kbits("in"), dropped: after.sum("heft_departures_total"),
	}, ctx.Err()
}

// startLoad runs this program again as the clients, and waits until all have joined.
func startLoad(order string) (stop func() error, err error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(self)
	cmd.Env, cmd.Stderr = append(os.Environ(), loadVariable+"="+order, "GOMAXPROCS=1"), os.Stderr
	leash, errIn := cmd.StdinPipe()
	said, errOut := cmd.StdoutPipe()
	if err := errors.Join(errIn, errOut, cmd.Start()); err != nil {
		return nil, err
	}
	stop = func() error { return errors.Join(leash.Close(), cmd.Wait()) }
	if !bufio.NewScanner(said).Scan() {
		return nil, errors.Join(errors.New("the clients did not join"), stop())
	}
	return stop, nil
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}

// reading is the text of the server's metrics.
type reading string

func scrape(s *server.Server) reading {
	response := httptest.NewRecorder()
	s.Admin().ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	return reading(response.Body.String())
}

// sum adds up the series that start with a text.
func (r reading) sum(prefix string) (total float64) {
	for line := range strings.Lines(string(r)) {
		if fields := strings.Fields(line); strings.HasPrefix(line, prefix) {
			value, _ := strconv.ParseFloat(fields[len(fields)-1], 64) // the format has a number there
			total += value
		}
	}
	return total
}

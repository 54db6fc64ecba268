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

type results struct {
	awake, onTime, core, tickSeconds float64
	resident, heap                   float64 // MiB a room
	down, up                         float64 // kbit/s a client
	dropped                          float64
}

// trial serves so many rooms to a process of clients, and measures the server once it has warmed up.
func trial(ctx context.Context, rooms int, transport string, duration time.Duration) (f results, err error) {
	var counters counters
	s, err := server.New(server.Config{Open: counters.open, Limits: server.Limits{Rooms: rooms}})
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
	counters.steps.Store(0)
	counters.awake.Store(0)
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
	perRoom := func(full metrics, series string) float64 {
		return (full.sum(series) - empty.sum(series)) / (1 << 20) / float64(rooms)
	}
	ticks := rise("heft_ticks_total")
	return results{
		awake:  float64(counters.awake.Load()) / float64(counters.steps.Load()),
		onTime: (ticks - rise("heft_ticks_late_total")) / (ticks + rise("heft_ticks_skipped_total")),
		core:   rise("process_cpu_seconds_total") / seconds, tickSeconds: rise("heft_tick_seconds_sum") / ticks,
		resident: perRoom(after, "process_resident_memory_bytes"), heap: perRoom(live, "go_memstats_heap_alloc_bytes"),
		down: kbits("out"), up: kbits("in"), dropped: after.sum("heft_departures_total"),
	}, ctx.Err()
}

// startLoad runs this program again as the clients, and waits until all have joined.
func startLoad(spec string) (stop func() error, err error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(self)
	cmd.Env = append(os.Environ(), loadVariable+"="+spec, "GOMAXPROCS=1")
	cmd.Stderr = os.Stderr
	stdin, errIn := cmd.StdinPipe()
	stdout, errOut := cmd.StdoutPipe()
	if err := errors.Join(errIn, errOut, cmd.Start()); err != nil {
		return nil, err
	}
	stop = func() error { return errors.Join(stdin.Close(), cmd.Wait()) }
	if !bufio.NewScanner(stdout).Scan() {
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

// metrics is the text of the server's metrics.
type metrics string

func scrape(s *server.Server) metrics {
	response := httptest.NewRecorder()
	s.Admin().ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	return metrics(response.Body.String())
}

// sum adds up the series that start with a text.
func (r metrics) sum(prefix string) (total float64) {
	for line := range strings.Lines(string(r)) {
		if fields := strings.Fields(line); strings.HasPrefix(line, prefix) {
			value, _ := strconv.ParseFloat(fields[len(fields)-1], 64) // the format has a number there
			total += value
		}
	}
	return total
}

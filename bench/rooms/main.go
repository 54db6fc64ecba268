// Command rooms measures how many rooms a server holds on one core.
//
// This process is the server. It starts a second one, which joins each room with four players over
// loopback for a set time. docs/server.md has the figures.
//
//	go run ./bench/rooms -rooms 50,100,150 -transport ws
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/pprof"
	"strconv"
	"strings"
	"time"
)

const (
	playersPerRoom = 4
	maxRooms       = 500
	maxTime        = 2 * time.Minute
)

func main() {
	counts := flag.String("rooms", "50", "the numbers of rooms to try, in turn")
	transport := flag.String("transport", "ws", "ws or quic")
	duration := flag.Duration("time", 20*time.Second, "how long to measure each")
	profile := flag.String("cpuprofile", "", "write the server's CPU profile to this file")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := profiled(*profile, func() error { return run(ctx, *counts, *transport, *duration) })
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "rooms:", err)
		os.Exit(1)
	}
}

func profiled(path string, work func() error) error {
	if path == "" {
		return work()
	}
	var profile bytes.Buffer
	if err := pprof.StartCPUProfile(&profile); err != nil {
		return err
	}
	err := work()
	pprof.StopCPUProfile()
	return errors.Join(err, os.WriteFile(path, profile.Bytes(), 0o600))
}

func run(ctx context.Context, counts, transport string, duration time.Duration) error {
	if spec := os.Getenv(loadVariable); spec != "" {
		return load(ctx, spec)
	}
	if transport != "ws" && transport != "quic" || duration <= 0 || duration > maxTime {
		return fmt.Errorf("the transport is ws or quic, and the time at most %v", maxTime)
	}
	runtime.GOMAXPROCS(1)
	fmt.Println("| rooms | transport | awake | on time | core | µs a tick | MiB a room | heap MiB | kbit/s down | kbit/s up | held |")
	fmt.Println("|---|---|---|---|---|---|---|---|---|---|---|")
	for word := range strings.SplitSeq(counts, ",") {
		rooms, err := strconv.Atoi(word)
		if err != nil || rooms < 1 || rooms > maxRooms {
			return errors.New("a number of rooms is from 1 to " + strconv.Itoa(maxRooms))
		}
		f, err := trial(ctx, rooms, transport, duration)
		if err != nil {
			return err
		}
		fmt.Printf("| %d | %s | %.1f | %.2f%% | %.0f%% | %.0f | %.2f | %.2f | %.1f | %.1f | %v |\n",
			rooms, transport, f.awake, 100*f.onTime, 100*f.core, 1e6*f.tickSeconds, f.resident, f.heap, f.down, f.up, f.onTime >= 0.99 && f.dropped == 0)
	}
	return nil
}

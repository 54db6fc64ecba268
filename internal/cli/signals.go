package cli

import (
	"context"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/heftsim/heft/internal/whole"
)

// UntilInterrupt returns a context that ends at the process's first signal, which lets a
// command finish a file or drain a server. A second ends the process, and leaves no half file.
func UntilInterrupt() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		cancel()
		var stalled <-chan time.Time
		if slices.Contains(os.Args, "-") { // nothing can call off a read of standard input
			stalled = time.After(time.Second)
		}
		select {
		case <-signals:
		case <-stalled:
		}
		whole.Abandon()
		os.Exit(exitInterrupted)
	}()
	return ctx
}

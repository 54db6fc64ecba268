package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/heftsim/heft/internal/output"
)

// patience is how long a command may take to heed a signal. Nothing can call off a read of standard input, or one long step.
const patience = 2 * time.Second

type deadlineKey struct{}

// UntilInterrupt returns a context that ends at the process's first signal, which lets a command finish
// a file or drain a server. A second, or the end of patience, ends the process, and leaves no half file.
func UntilInterrupt() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	signals, waived := make(chan os.Signal, 2), make(chan struct{})
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		<-signals
		cancel()
		select {
		case <-signals:
		case <-waived:
			<-signals
		case <-time.After(patience):
		}
		output.Abandon()
		os.Exit(exitInterrupted)
	}()
	return context.WithValue(ctx, deadlineKey{}, waived)
}

// takeTimeToEnd is called once by a command that has work to do after a signal, and limits that itself.
func takeTimeToEnd(ctx context.Context) {
	if waived, found := ctx.Value(deadlineKey{}).(chan struct{}); found {
		close(waived)
	}
}

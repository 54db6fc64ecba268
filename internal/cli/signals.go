package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/heftsim/heft/internal/output"
)

// signalTimeout is how long a command may take to stop after a signal. A read of standard input, or one long step,
// cannot be cancelled.
const signalTimeout = 2 * time.Second

type deadlineKey struct{}

// UntilInterrupt returns a context that is cancelled at the process's first signal, so that a command can finish a file
// or drain a server. At a second signal, or after signalTimeout, the process removes its unfinished files and exits.
func UntilInterrupt() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	signals, extended := make(chan os.Signal, 2), make(chan struct{})
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		<-signals
		cancel()
		select {
		case <-signals:
		case <-extended:
			<-signals
		case <-time.After(signalTimeout):
		}
		output.Abandon()
		os.Exit(exitInterrupted)
	}()
	return context.WithValue(ctx, deadlineKey{}, extended)
}

// extendShutdown turns signalTimeout off. It may be called once, by a command that has work to do after a signal and
// limits that work itself.
func extendShutdown(ctx context.Context) {
	if extended, found := ctx.Value(deadlineKey{}).(chan struct{}); found {
		close(extended)
	}
}

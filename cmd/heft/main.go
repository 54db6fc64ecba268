// Command heft replays pose logs and runs scenarios. Run `heft help` for its use.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/heftsim/heft/internal/cli"
)

func main() {
	// The first signal lets a command clear away a half-written file, or drain a server; a second ends it at once.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	os.Exit(cli.Main(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

// Command heft-view is the desktop viewer, which `heft view` starts.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/heftsim/heft/internal/cli"
	"github.com/heftsim/heft/viewer"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	os.Exit(cli.ViewerMain(ctx, os.Args[1:], os.Stdout, os.Stderr, viewer.Show))
}

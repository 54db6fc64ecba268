// Command heft-view is the desktop viewer, which `heft view` starts.
package main

import (
	"os"

	"github.com/heftsim/heft/internal/cli"
	"github.com/heftsim/heft/viewer/window"
)

func main() {
	os.Exit(cli.ViewerMain(cli.UntilInterrupt(), os.Args[1:], os.Stdout, os.Stderr, window.Show))
}

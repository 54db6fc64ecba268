// Command heft replays pose logs and runs scenarios. Run `heft help` for its use.
package main

import (
	"os"

	"github.com/heftsim/heft/internal/cli"
)

func main() {
	os.Exit(cli.Main(cli.UntilInterrupt(), os.Args[1:], os.Stdout, os.Stderr))
}

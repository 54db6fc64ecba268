package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/heftsim/heft/viewer"
)

const viewerProgram = "heft-view"

// ViewerMain is [Main] for heft-view. It calls show with the request that the command line makes.
func ViewerMain(ctx context.Context, args []string, stdout, stderr io.Writer, show func(context.Context, viewer.Request) error) int {
	c := &console{out: bufio.NewWriter(stdout), errs: stderr}
	return c.execute(ctx, c.viewerCommand(viewerProgram, show), args)
}

// viewCommand checks a command line, and hands it on to the viewer. That is a
// program of its own so that heft builds without cgo.
func (c *console) viewCommand(args []string, stdout io.Writer) *cobra.Command {
	return c.viewerCommand("view", func(ctx context.Context, _ viewer.Request) error {
		path, err := findViewer()
		if err != nil {
			return err
		}
		own := slices.Index(args, "view")
		viewer := exec.CommandContext(ctx, path, slices.Concat(args[:own], args[own+1:])...)
		viewer.Stdin = os.Stdin
		viewer.Stdout = stdout
		viewer.Stderr = c.errs
		viewer.Cancel = func() error { // An interrupt, unlike a kill, lets it remove a half-written picture.
			if viewer.Process.Signal(os.Interrupt) != nil {
				return viewer.Process.Kill()
			}
			return nil
		}
		err = viewer.Run()
		if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
			return exitError(exit.ExitCode())
		} else if err != nil {
			return cmp.Or(ctx.Err(), fmt.Errorf("%s: %w", path, err))
		}
		return nil
	})
}

// findViewer looks beside this program, and then on the PATH.
func findViewer() (string, error) {
	if self, err := os.Executable(); err == nil {
		if path, err := exec.LookPath(filepath.Join(filepath.Dir(self), viewerProgram)); err == nil {
			return path, nil
		}
	}
	path, err := exec.LookPath(viewerProgram)
	if err != nil {
		return "", errors.New("the viewer is not installed, so run `go install ./cmd/heft-view` in heft's folder (docs/viewer.md lists what that needs)")
	}
	return path, nil
}

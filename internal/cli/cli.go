// Package cli has heft's commands.
package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/heftsim/heft/internal/report"
)

// The exit codes.
const (
	exitDone        = 0
	exitFailed      = 1 // an expectation was not met
	exitBadInput    = 2 // the input or the command line is wrong
	exitInterrupted = 130
)

// exitError makes the program exit with a status, when the command has already printed its messages.
type exitError int

func (e exitError) Error() string { return fmt.Sprint("exit status ", int(e)) }

// console is where a command prints: results to out, and all else to errs.
type console struct {
	out  *bufio.Writer // keeps the first write error, which execute reports
	errs io.Writer

	stdout      io.Writer // what out writes to
	interrupted func() error
	finish      func() // if set, is called after the last line has been printed
}

// Main runs a command line, without the program's name, and returns the exit code.
func Main(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	c := &console{out: bufio.NewWriter(stdout), errs: stderr, stdout: stdout}
	return c.execute(ctx, c.root(args, stdout), args)
}

// execute runs a command line, reports any error, and returns the exit code.
func (c *console) execute(ctx context.Context, root *cobra.Command, args []string) int {
	c.interrupted = ctx.Err
	configureRoot(root)
	root.SetArgs(append([]string{}, args...)) // nil would stand for the process's own
	root.SetOut(c.out)
	root.SetErr(c.errs)

	err := root.ExecuteContext(ctx)
	if c.finish != nil {
		defer c.finish()
	}
	if flushed := c.out.Flush(); flushed != nil {
		err = fmt.Errorf("cannot write the results: %w", flushed)
	}
	if code, ok := errors.AsType[exitError](err); ok {
		return int(code)
	}
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, context.Canceled):
		c.say("heft", "interrupted")
		return exitInterrupted
	}
	c.fail(err)
	return exitBadInput
}

// say prints a line to standard error, after all the results so far.
func (c *console) say(label, text string) {
	_ = c.out.Flush() // Main reports it
	fmt.Fprintf(c.errs, "%s: %s\n", label, report.PlainLines(text))
}

func (c *console) fail(err error) { c.say("heft", err.Error()) }

// caveats prints what was guessed about a file, and what was repaired.
func (c *console) caveats(file string, guesses, warnings []string) {
	for _, guess := range guesses {
		c.say("guessed", file+": "+guess)
	}
	for _, warning := range warnings {
		c.say("warning", warning)
	}
}

func (c *console) printJSON(value any) error { return json.NewEncoder(c.out).Encode(value) }

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/heftsim/heft/internal/report"
	"github.com/heftsim/heft/internal/whole"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios"
)

// runFlags are those of the commands that simulate.
type runFlags struct {
	logFlags
	throw   throwFlags
	json    bool
	trace   string
	workers int
}

func (f *runFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.json, "json", false, "print the result as JSON")
	flags.StringVar(&f.trace, "trace", "", "write every body after every step to `FILE`, as JSON Lines")
	flags.IntVar(&f.workers, "workers", 0, "share each step among `N` goroutines; results are the same")
	f.throw.add(cmd)
	f.logFlags.add(cmd)
}

func (f *runFlags) options(cmd *cobra.Command) (scenarios.Options, error) {
	if cmd.Flags().Changed("workers") && (f.workers < 1 || f.workers > physics.MaxWorkers) {
		return scenarios.Options{}, fmt.Errorf("--workers is %d; it must be from 1 to %d", f.workers, physics.MaxWorkers)
	}
	if cmd.Flags().Changed("trace") && f.trace == "" {
		return scenarios.Options{}, errors.New("--trace needs a file's name")
	}
	log, err := f.logFlags.options(cmd)
	options := scenarios.Options{Log: log, Workers: f.workers}
	if err == nil {
		err = f.throw.apply(cmd, &options, f.trace)
	}
	return options, err
}

// play runs a scenario, and writes its trace if one was asked for.
func (c *console) play(ctx context.Context, s *scenarios.Scenario, options scenarios.Options, trace string) (result *scenarios.Result, err error) {
	if trace == "" {
		return s.Run(ctx, options)
	}
	err = c.write(trace, s.Files(), func(w io.Writer) (err error) {
		options.Trace = w
		result, err = s.Run(ctx, options)
		return err
	})
	return result, err
}

// write writes an output file, or standard output for "-". It never replaces an input.
func (c *console) write(path string, inputs []string, fill func(io.Writer) error) error {
	if path == "-" || path == "/dev/stdout" {
		return fill(c.out)
	}
	if output, err := os.Stat(path); err == nil && output.Mode().IsRegular() {
		for _, input := range inputs {
			// A log that is a folder may read any table in it.
			tables, _ := filepath.Glob(filepath.Join(input, "*.csv"))
			picked, _ := filepath.Glob(input)
			for _, file := range append(append(tables, picked...), input) {
				if info, err := os.Stat(file); err == nil && os.SameFile(info, output) {
					return fmt.Errorf("%s: this is an input: write to another file", path)
				}
			}
		}
	}
	// An interrupt may have ended what fed us too, and then the input's end was not its true one.
	return whole.Write(path, func(w io.Writer) error { return cmp.Or(fill(w), c.interrupted()) })
}

// resultCaveats prints what a run guessed and repaired, and which expectations failed.
func (c *console) resultCaveats(result *scenarios.Result) {
	for _, log := range result.Logs {
		c.caveats(log.File, log.Guesses, nil)
	}
	c.caveats("", nil, result.Warnings)
	for _, check := range result.Checks {
		if !check.Passed {
			c.say("failed", report.Failure(check))
		}
	}
}

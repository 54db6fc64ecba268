package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/heftsim/heft/internal/output"
	"github.com/heftsim/heft/internal/report"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios"
)

// runFlags holds the flags that the commands that simulate share.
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
		err = f.throw.apply(cmd, &options)
	}
	return options, err
}

// traceFile is the output of --trace.
func (f *runFlags) traceFile() output.File { return output.File{Path: f.trace, Kind: output.Trace} }

// play runs a scenario, unless an output would replace one of its files, and writes its trace if one was asked for.
func (f *runFlags) play(ctx context.Context, s *scenarios.Scenario, options scenarios.Options, files outputs) (result *scenarios.Result, err error) {
	if err := files.Check(s.Files()...); err != nil {
		return nil, err
	}
	if f.trace == "" {
		return s.Run(ctx, options)
	}
	err = files.write(f.trace, func(w io.Writer) (err error) {
		options.Trace = w
		result, err = s.Run(ctx, options)
		return err
	})
	return result, err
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

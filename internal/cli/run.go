package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/heftsim/heft/internal/output"
	"github.com/heftsim/heft/internal/report"
	"github.com/heftsim/heft/scenarios"
)

// suite holds the flags of one `heft run`, and the results that it has gathered.
type suite struct {
	runFlags
	refusals, untouched bool
	junitPath           string

	junit report.JUnit
	files outputs
}

func (c *console) runCommand() *cobra.Command {
	var s suite
	cmd := &cobra.Command{
		Use:   "run SCENARIO...",
		Short: "Run scenarios, and check what they expect",
		Long: "Runs scenario files, folders of them, or built-in scenarios by name, and checks their `expect`.\n" +
			"The exit status is 1 if an expectation fails. With --json, each scenario's result is one line.",
		Example: "  heft run table-throw\n  heft run my-throw.yaml --json\n  heft run tests/ --junit report.xml",
	}
	cmd.Flags().StringVar(&s.junitPath, "junit", "", "also write a report for CI to `FILE`, as JUnit XML")
	cmd.Flags().BoolVar(&s.refusals, "refusals", false, "summarise the refused requests by reason")
	cmd.Flags().BoolVar(&s.untouched, "untouched", false, "list the props that nobody touched")
	s.add(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) == 0:
			return errors.New("run needs a scenario: a file, a folder, or a name from `heft scenarios`")
		case cmd.Flags().Changed("junit") && (s.junitPath == "" || s.junitPath == "-"):
			return errors.New("--junit needs the name of a file of its own")
		}
		options, err := s.options(cmd)
		if err != nil {
			return err
		}
		names, err := findScenarios(args)
		if err != nil {
			return err
		}
		if s.trace != "" && len(names) > 1 {
			return fmt.Errorf("--trace takes one scenario, not %d", len(names))
		}
		s.files = c.outputs(cmd, s.traceFile(), output.File{Path: s.junitPath, Kind: output.JUnit})
		if err := s.files.Check(names...); err != nil {
			return err
		}
		return c.runAll(cmd.Context(), names, options, &s)
	}
	return cmd
}

// runAll runs every scenario, even after one has failed or could not be read. The exit status is that of the worst.
func (c *console) runAll(ctx context.Context, names []string, options scenarios.Options, s *suite) error {
	var outcomes [exitBadInput + 1]int
	worst := exitDone
	for _, name := range names {
		code, start := exitDone, time.Now()
		result, err := c.runOne(ctx, name, options, s, len(names) == 1)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			c.fail(err)
			code = exitBadInput
			if s.json && len(names) > 1 {
				_ = c.printJSON(map[string]string{"name": name, "error": err.Error()}) // c.out remembers a failure
			}
		case !result.Passed():
			code = exitFailed
		}
		s.junit.Add(name, fileOf(name), time.Since(start), result, err)
		outcomes[code]++
		worst = max(worst, code)
	}
	if len(names) > 1 && !s.json {
		report.Tally(c.out, outcomes[exitDone], outcomes[exitFailed], outcomes[exitBadInput])
	}
	if s.junitPath != "" {
		if err := s.files.write(s.junitPath, s.junit.Write); err != nil {
			return err
		}
	}
	return exitError(worst)
}

func (c *console) runOne(ctx context.Context, name string, options scenarios.Options, s *suite, alone bool) (*scenarios.Result, error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() && !slices.Contains(scenarios.Builtins(), name) {
		return nil, fmt.Errorf("%s: the folder has no scenario (.yaml, .yml or .json)", name)
	}
	scenario, err := loadScenario(name)
	if err != nil {
		return nil, err
	}
	detail := alone && !s.refusals && !s.untouched
	var spool eventSpool
	defer spool.close()
	room := report.NewRoomReplay(c.out)
	switch {
	case !scenario.IsReplay():
	case s.json:
		options.OnEvent = spool.add
	case detail:
		options.OnEvent = room.Add
	default:
		options.OnEvent = room.AddRefusal
	}
	result, err := s.play(ctx, scenario, options, s.files)
	if err != nil {
		return nil, err
	}
	if s.json {
		err = spool.writeResult(c.out, result)
	} else {
		if scenario.IsReplay() {
			result.Events = room.Rest(result.Time)
		}
		report.Run(c.out, result, detail)
		if s.refusals {
			report.Refusals(c.out, result)
		}
		if s.untouched {
			report.Untouched(c.out, result)
		}
	}
	c.resultCaveats(result)
	return result, err
}

// loadScenario loads a file or a built-in, or standard input for "-".
func loadScenario(name string) (*scenarios.Scenario, error) {
	if name == "-" {
		return scenarios.Parse(os.Stdin, "stdin")
	}
	return scenarios.Load(name)
}

// fileOf returns a scenario's name if it names a file, and otherwise "".
func fileOf(name string) string {
	if info, err := os.Stat(name); err != nil || info.IsDir() {
		return ""
	}
	return name
}

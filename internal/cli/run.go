package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heftsim/heft/internal/report"
	"github.com/heftsim/heft/scenarios"
)

func (c *console) runCommand() *cobra.Command {
	var flags runFlags
	var list bool
	cmd := &cobra.Command{
		Use:   "run SCENARIO...",
		Short: "Run scenarios, and check what they expect",
		Long: "Runs scenario files, folders of them, or built-in scenarios by name, and checks their `expect`.\n" +
			"With --json, each scenario's result is one line.",
		Example: "  heft run --list\n  heft run table-throw\n  heft run tests/ --json",
	}
	cmd.Flags().BoolVar(&list, "list", false, "list the built-in scenarios")
	cmd.Flags().BoolVar(&flags.refusals, "refusals", false, "summarise the refused requests by reason")
	cmd.Flags().BoolVar(&flags.untouched, "untouched", false, "list the props that nobody touched")
	flags.add(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case list && len(args) == 0:
			return c.listBuiltins()
		case list:
			return usageError(cmd, errors.New("--list takes no scenario"))
		case len(args) == 0:
			return errors.New("run needs a scenario: a file, a folder, or a name from `heft run --list`")
		}
		options, err := flags.options(cmd)
		if err != nil {
			return err
		}
		names, err := findScenarios(args)
		if err != nil {
			return err
		}
		if flags.trace != "" && len(names) > 1 {
			return fmt.Errorf("--trace takes one scenario, not %d", len(names))
		}
		return c.runAll(cmd.Context(), names, options, &flags)
	}
	return cmd
}

// runAll goes on past a scenario that fails or is bad, and exits as the worst one asks.
func (c *console) runAll(ctx context.Context, names []string, options scenarios.Options, flags *runFlags) error {
	var outcomes [exitBadInput + 1]int
	worst := exitDone
	for _, name := range names {
		code := exitDone
		passed, err := c.runOne(ctx, name, options, flags, len(names) == 1)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			c.fail(err)
			code = exitBadInput
		case !passed:
			code = exitFailed
		}
		outcomes[code]++
		worst = max(worst, code)
	}
	if len(names) > 1 && !flags.json {
		report.Tally(c.out, outcomes[exitDone], outcomes[exitFailed], outcomes[exitBadInput])
	}
	return exitError(worst)
}

func (c *console) runOne(ctx context.Context, name string, options scenarios.Options, flags *runFlags, alone bool) (passed bool, err error) {
	s, err := loadScenario(name)
	if err != nil {
		return false, err
	}
	result, err := c.play(ctx, s, options, flags.trace)
	if err != nil {
		return false, err
	}
	if flags.json {
		err = c.printJSON(result)
	} else {
		report.Run(c.out, result, alone && !flags.refusals && !flags.untouched)
		if flags.refusals {
			report.Refusals(c.out, result)
		}
		if flags.untouched {
			report.Untouched(c.out, result)
		}
	}
	c.resultCaveats(result)
	return result.Passed(), err
}

// loadScenario loads a file or a built-in, or standard input for "-".
func loadScenario(name string) (*scenarios.Scenario, error) {
	if name == "-" {
		return scenarios.Parse(os.Stdin, "stdin")
	}
	return scenarios.Load(name)
}

func (c *console) listBuiltins() error {
	var all []*scenarios.Scenario
	for _, name := range scenarios.Builtins() {
		s, err := scenarios.Builtin(name)
		if err != nil {
			return err
		}
		all = append(all, s)
	}
	report.Scenarios(c.out, all)
	return nil
}

// findScenarios replaces each folder by the scenarios in and below it, in order of name.
func findScenarios(args []string) (names []string, err error) {
	for _, arg := range args {
		if info, err := os.Stat(arg); err != nil || !info.IsDir() {
			names = append(names, arg)
			continue
		}
		found, err := scenariosIn(arg)
		switch {
		case err != nil:
			return nil, err
		case found != nil:
			names = append(names, found...)
		case slices.Contains(scenarios.Builtins(), arg):
			names = append(names, arg)
		default:
			return nil, fmt.Errorf("%s: the folder has no scenario (.yaml, .yml or .json)", arg)
		}
	}
	return names, nil
}

func scenariosIn(dir string) (paths []string, err error) {
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(dir, name)
		hidden := name != "." && strings.HasPrefix(filepath.Base(name), ".")
		switch {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case err != nil:
			return fmt.Errorf("%s: %w", dir, err)
		case !hidden && !entry.IsDir() && isScenario(path):
			paths = append(paths, path)
		}
		return nil
	})
	return paths, err
}

var (
	scenarioKey = regexp.MustCompile(`"heft"\s*:`)
	profileKey  = regexp.MustCompile(`\bheft_profile"?\s*:`)
)

// isScenario passes over throw profiles, and over JSON without the key "heft", since results and logs are JSON too.
func isScenario(path string) bool {
	ending := strings.ToLower(filepath.Ext(strings.TrimSuffix(path, ".gz")))
	if ending != ".yaml" && ending != ".yml" && ending != ".json" {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return true // loading it names the cause
	}
	defer file.Close() //nolint:errcheck // it was only read
	const largest = 8 << 20
	text, err := io.ReadAll(io.LimitReader(file, largest))
	text = bytes.ReplaceAll(text, []byte{0}, nil) // UTF-16 too
	return err != nil || scenarioKey.Match(text) || ending != ".json" && !profileKey.Match(text)
}

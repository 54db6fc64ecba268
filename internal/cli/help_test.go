package cli

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/heftsim/heft/internal/testkit"
)

func newRoot() *cobra.Command {
	root := (&console{out: bufio.NewWriter(io.Discard), errs: io.Discard}).root(nil, io.Discard)
	configureRoot(root)
	return root
}

func everyCommand(cmd *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{cmd}
	for _, sub := range cmd.Commands() {
		all = append(all, everyCommand(sub)...)
	}
	return all
}

func TestPromisedCommandsAndFlagsAreThere(t *testing.T) {
	var offered []string
	for _, cmd := range everyCommand(newRoot()) {
		offered = append(offered, cmd.CommandPath())
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			offered = append(offered, fmt.Sprintf("%s --%s %s", cmd.CommandPath(), flag.Name, flag.Value.Type()))
			if flag.Shorthand != "" {
				offered = append(offered, fmt.Sprintf("%s -%s is --%s", cmd.CommandPath(), flag.Shorthand, flag.Name))
			}
		})
	}
	testkit.CheckPromised(t, "testdata/commands.txt", offered)
}

func TestEveryCommandHasExamplesThatParse(t *testing.T) {
	root := newRoot()
	for _, owner := range append(root.Commands(), root) {
		own := 0
		for line := range strings.Lines(owner.Example) {
			_, rest, isHeft := strings.Cut(line, "heft ")
			if !isHeft {
				continue
			}
			if end := strings.IndexAny(rest, "#>|)"); end >= 0 { // the rest is the shell's
				rest = rest[:end]
			}
			cmd, args, err := newRoot().Find(strings.Fields(rest))
			if err == nil {
				err = cmd.ParseFlags(args)
			}
			if err == nil {
				err = cmd.ValidateArgs(cmd.Flags().Args())
			}
			if err != nil {
				t.Errorf("%s: %v", strings.TrimSpace(line), err)
			} else if strings.HasPrefix(cmd.CommandPath(), owner.CommandPath()) {
				own++
			}
		}
		if own == 0 {
			t.Errorf("%s has no example", owner.CommandPath())
		}
	}
}

func TestCompletionOffersTheWordsInEachFlagsHelp(t *testing.T) {
	for _, cmd := range newRoot().Commands() {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if flagWords[flag.Name] == "" || flag.Name == "fix" { // whose help has only examples
				return
			}
			_, list, _ := strings.Cut(flag.Usage, ": ")
			list, _, _ = strings.Cut(list, " (")
			if listed := strings.Fields(strings.NewReplacer(",", "", " or ", " ").Replace(list)); !slices.Equal(listed, strings.Fields(flagWords[flag.Name])) {
				t.Errorf("%s --%s completes %q, and its help has %q", cmd.Name(), flag.Name, flagWords[flag.Name], listed)
			}
		})
	}
}

func TestDurationsTakeBareSeconds(t *testing.T) {
	join, _, _ := newRoot().Find([]string{"join"})
	for given, want := range map[string]string{"1.5": "1.5s", "0": "0s", "2m": "2m0s"} {
		if err := join.ParseFlags([]string{"--wait", given}); err != nil || join.Flag("wait").Value.String() != want {
			t.Errorf("--wait %s is %s (%v)", given, join.Flag("wait").Value, err)
		}
	}
}

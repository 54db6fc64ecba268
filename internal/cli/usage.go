package cli

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/heftsim/heft/internal/text/spelling"
)

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
}

func oneLog(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return usageError(cmd, fmt.Errorf("%s takes one log, not %d", cmd.Name(), len(args)))
	}
	return nil
}

// flagError offers the nearest flag for an unknown one, and says plainly what is wrong with a number.
func flagError(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() == "" {
		var names []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
		err = fmt.Errorf("%w: %s", err, spelling.Hint("--"+unknown.GetSpecifiedName(), names))
	}
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		wanted := map[string]string{
			"int": "a whole number", "float64": "a number, such as 1.5", "bool": "true or false", "duration": "seconds, or a time such as 90s or 5m",
		}[bad.GetFlag().Value.Type()]
		if wanted != "" {
			err = fmt.Errorf("--%s is %.60q; it must be %s", bad.GetFlag().Name, bad.GetValue(), wanted)
		}
	}
	return usageError(cmd, err)
}

// duration is a flag's value that takes a bare number as seconds, as every other time in heft does.
type duration struct{ pflag.Value }

func (d duration) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	return d.Value.Set(text)
}

// configureRoot sets up the version flag and the handling of errors, for the root command of heft or heft-view.
func configureRoot(root *cobra.Command) {
	root.Version = versionLine()
	root.Flags().Bool("version", false, "print the version") // cobra's own would take -v
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(flagError)
	configureTree(root)
}

// configureTree adds shell completion, and durations in bare seconds, to a command and all below it.
func configureTree(cmd *cobra.Command) {
	cmd.ValidArgsFunction = argumentCompletion(cmd)
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Value.Type() == "duration" {
			flag.Value = duration{flag.Value}
		}
		if complete := flagCompletion(cmd, flag); complete != nil {
			_ = cmd.RegisterFlagCompletionFunc(flag.Name, complete) // a command's own comes first
		}
	})
	for _, sub := range cmd.Commands() {
		configureTree(sub)
	}
}

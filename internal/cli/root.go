package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heftsim/heft/internal/text/spelling"
)

func init() { cobra.EnableCommandSorting = false } // the help lists them in the order of use

// root returns the whole tree of commands. The view command gets the arguments, to pass them on to heft-view.
func (c *console) root(args []string, stdout io.Writer) *cobra.Command {
	root := &cobra.Command{
		Use:   "heft",
		Short: "Hands and things: replay VR recordings through 3D physics",
		Long: "heft simulates hands and things. It plays recordings of a headset and its controllers\n" +
			"through 3D physics, and reports every grab, throw and landing.\n\n" +
			"Exit status: 0 done, 1 an expectation failed, 2 bad input or usage, 130 interrupted.",
		Example: "  heft replay                                   # a synthetic sample\n" +
			"  heft replay session.csv                       # a recording of your own\n" +
			"  heft scenarios table-throw -o my-throw.yaml   # a scenario to edit\n" +
			"  heft run my-throw.yaml                        # check what it expects",
		Args: knownCommand,
		RunE: showHelp,
	}
	root.FParseErrWhitelist.UnknownFlags = len(args) > 0 && !strings.HasPrefix(args[0], "-") // a mistyped command is the first fault
	for _, group := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Pose logs:", []*cobra.Command{c.replayCommand(), c.viewCommand(args, stdout), c.inspectCommand(), c.convertCommand(), c.recordCommand()}},
		{"Throws:", []*cobra.Command{c.throwsCommand(), c.tuneCommand()}},
		{"Scenarios:", []*cobra.Command{c.runCommand(), c.scenariosCommand(), c.schemaCommand()}},
		{"Rooms on a network:", []*cobra.Command{c.serveCommand(), c.joinCommand(), c.tokenCommand()}},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, cmd := range group.commands {
			cmd.GroupID = group.title
			root.AddCommand(cmd)
		}
	}
	c.addBuiltinCommands(root)
	return root
}

// addBuiltinCommands adds cobra's help and completion commands, and makes them refuse an unknown word as the others do.
func (c *console) addBuiltinCommands(root *cobra.Command) {
	root.SetOut(c.out) // the completion command keeps the writer that it finds
	root.InitDefaultCompletionCmd()
	root.InitDefaultHelpCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "completion":
			cmd.Short = "Print the script with which a shell completes commands and names"
			cmd.Args = knownCommand
			cmd.RunE = showHelp
			cmd.Example = "  source <(heft completion bash)\n  heft completion fish > ~/.config/fish/completions/heft.fish"
		case "help":
			cmd.Short, cmd.Example = "Explain a command", "  heft help run"
			cmd.Args = func(_ *cobra.Command, args []string) error {
				if found, _, err := root.Find(args); err == nil && found != root {
					return nil
				}
				return knownCommand(root, args)
			}
		}
	}
}

func showHelp(cmd *cobra.Command, _ []string) error { return cmd.Help() }

// knownCommand reports any argument as an unknown command, since cobra would have dispatched a known one.
func knownCommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names []string
	for _, sub := range cmd.Commands() {
		if !sub.Hidden {
			names = append(names, sub.Name())
		}
	}
	hint := spelling.Hint(args[0], names)
	switch {
	case cmd.HasParent():
	case args[0] == "version":
		hint = "did you mean --version?"
	case exists(args[0]) && strings.ContainsAny(args[0], `./\`):
		hint = "a command comes first, such as replay for a log or run for a scenario"
	}
	return usageError(cmd, fmt.Errorf("unknown command %q: %s", args[0], hint))
}

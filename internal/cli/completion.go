package cli

import (
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/scenarios"
)

// flagWords are the values of each flag that has only a few.
var flagWords = map[string]string{
	"axes":        "openxr unity unreal ros gltf blender opencv",
	"length-unit": "m cm mm in ft",
	"time-unit":   "s ms us ns ticks",
	"angle-unit":  "deg rad",
	"quaternion":  "xyzw wxyz",
	"euler":       "xyz xzy yxz yzx zxy zyx",
	"grip":        "grip trigger release peaks always",
	"fit":         "gain release_lead grip_opens",
	"fix":         "gain release_lead grip_opens",
	"show":        "contacts velocities grips holds sleep joints names",
	"hide":        "paths ghosts",
}

// flagCompletion returns nil for a flag that takes a file, which a shell completes by itself.
func flagCompletion(cmd *cobra.Command, flag *pflag.Flag) cobra.CompletionFunc {
	switch placeholder, _ := pflag.UnquoteUsage(flag); {
	case flagWords[flag.Name] != "":
		return wordCompletion(strings.Fields(flagWords[flag.Name]))
	case flag.Name == "estimator":
		all := append(grip.Estimators(), grip.ShippedEstimators()...)
		if cmd.Name() == "throws" { // only a study can look past a release
			all = append(all, grip.Centred, "all")
		}
		var names []string
		for _, estimator := range all {
			names = append(names, string(estimator))
		}
		return wordCompletion(names)
	case placeholder == "SCENE":
		return builtinsOrFiles
	case slices.Contains([]string{"", "FILE", "DIR", "LOG"}, placeholder):
		return nil
	}
	return cobra.NoFileCompletions
}

func argumentCompletion(cmd *cobra.Command) cobra.CompletionFunc {
	switch {
	case cmd.ValidArgsFunction != nil || cmd.HasSubCommands():
		return cmd.ValidArgsFunction
	case cmd.Name() == "scenarios":
		return wordCompletion(scenarios.Builtins())
	case strings.Contains(cmd.Use, "SCEN"): // a SCENE or a SCENARIO
		return builtinsOrFiles
	case slices.Contains([]string{"schema", "join", "token"}, cmd.Name()):
		return cobra.NoFileCompletions
	}
	return nil
}

func wordCompletion(words []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return startingWith(typed, words), cobra.ShellCompDirectiveNoFileComp
	}
}

// builtinsOrFiles lists the files here too, since a shell offers its own only when it is offered nothing.
func builtinsOrFiles(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	names := startingWith(typed, scenarios.Builtins())
	directive := cobra.ShellCompDirectiveDefault
	if len(names) == 0 {
		return nil, directive
	}
	entries, _ := os.ReadDir(".") // then there are only the built-ins
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, typed) && !strings.HasPrefix(name, ".") {
			names = append(names, name)
		}
	}
	return names, directive
}

func startingWith(typed string, words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !strings.HasPrefix(word, typed) })
}

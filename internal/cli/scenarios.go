package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/heftsim/heft/internal/output"
	"github.com/heftsim/heft/internal/report"
	"github.com/heftsim/heft/replica/journal"
	"github.com/heftsim/heft/scenarios"
)

func (c *console) scenariosCommand() *cobra.Command {
	var asJSON bool
	var target string
	cmd := &cobra.Command{
		Use:   "scenarios [NAME]",
		Short: "List the built-in scenarios, print one, or copy one out",
		Long: "Lists the built-in scenarios, or prints the one that is named. With -o it copies that one out to edit,\n" +
			"with the files that it needs and a schema for editors beside it. It never replaces a file.",
		Example: "  heft scenarios\n  heft scenarios table-throw\n  heft scenarios table-throw -o my-throw.yaml\n  heft scenarios shapes -o tests/",
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a line of JSON for each scenario")
	cmd.Flags().StringVarP(&target, "output", "o", "", "copy it to a new .yaml `FILE`, or into a folder")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) > 1:
			return usageError(cmd, fmt.Errorf("scenarios takes one name, not %d; -o says where a copy goes", len(args)))
		case len(args) == 0 && cmd.Flags().Changed("output"):
			return usageError(cmd, errors.New("-o needs the name of a scenario to copy"))
		case len(args) == 0:
			return c.listBuiltins(asJSON)
		case asJSON:
			return usageError(cmd, errors.New("--json is for the list, and takes no name"))
		}
		files, err := builtinFiles(args[0])
		if err != nil {
			return err
		}
		if cmd.Flags().Changed("output") && target != "-" {
			return c.copyOut(cmd, files, target)
		}
		_, err = c.out.Write(files[0].Data)
		for _, file := range files[1:] {
			c.say("note", "it needs "+file.Name+", which -o copies too")
		}
		return err
	}
	return cmd
}

func (c *console) schemaCommand() *cobra.Command {
	var target string
	cmd := &cobra.Command{
		Use:   "schema",
		Short: "Print the JSON Schema of scenarios, for editors",
		Long: "Prints the JSON Schema of scenarios. With it an editor completes, explains and checks their keys.\n" +
			"Save it beside them, and start each with this line:\n\n  " + scenarios.SchemaComment[:len(scenarios.SchemaComment)-1],
		Example: "  heft schema -o " + scenarios.SchemaFile,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return c.outputs(cmd, output.File{Path: target, Kind: output.Schema}).write(target, scenarios.WriteSchema)
		},
	}
	cmd.Flags().StringVarP(&target, "output", "o", "-", "the `FILE` to write; - is standard output")
	return cmd
}

func (c *console) listBuiltins(asJSON bool) error {
	var all []*scenarios.Scenario
	for _, name := range scenarios.Builtins() {
		s, err := scenarios.Builtin(name)
		if err == nil && asJSON {
			err = c.printJSON(struct {
				Name        string `json:"name"`
				Description string `json:"description"`
			}{s.Name, s.Description})
		}
		if err != nil {
			return err
		}
		all = append(all, s)
	}
	if !asJSON {
		report.Scenarios(c.out, all)
	}
	return nil
}

// builtinFiles returns a built-in's text and then the files that it reads, as a room's recording keeps them.
func builtinFiles(name string) ([]journal.File, error) {
	s, err := scenarios.Builtin(name)
	if err != nil {
		return nil, err
	}
	room, err := s.Room(scenarios.Options{})
	if err != nil {
		return nil, err
	}
	scene, err := room.Scene()
	return scene.Files, err
}

// copyOut writes nothing if any file is in the way. The scenario comes last, so it is never there without its files.
func (c *console) copyOut(cmd *cobra.Command, files []journal.File, target string) error {
	path, err := copyPath(target, files[0].Name)
	if err != nil {
		return err
	}
	if err := c.outputs(cmd, output.File{Path: path}).Check(); err != nil {
		return err
	}
	var schemaText bytes.Buffer
	if err := scenarios.WriteSchema(&schemaText); err != nil {
		return err
	}
	var fresh []journal.File
	for _, file := range slices.Concat(files[1:], []journal.File{{Name: scenarios.SchemaFile, Data: schemaText.Bytes()}}) {
		beside := filepath.Join(filepath.Dir(path), file.Name)
		switch old, _ := os.ReadFile(beside); { // what cannot be read differs
		case !exists(beside):
			fresh = append(fresh, journal.File{Name: beside, Data: file.Data})
		case bytes.Equal(old, file.Data):
		case file.Name == scenarios.SchemaFile:
			c.say("note", fmt.Sprintf("%s is not this heft's, and is kept; `heft schema -o %[1]s` renews it", beside))
		default:
			return fmt.Errorf("the scenario needs its own %s, and %s is another file: copy it to another folder", file.Name, beside)
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	for _, file := range append(fresh, journal.File{Name: path, Data: append([]byte(scenarios.SchemaComment), files[0].Data...)}) {
		err := c.outputs(cmd, output.File{Path: file.Name}).write(file.Name, func(w io.Writer) error {
			_, err := w.Write(file.Data)
			return err
		})
		if err != nil {
			return err
		}
		c.say("wrote", file.Name)
	}
	return nil
}

// copyPath returns where a scenario's file goes, when the output may be a folder.
func copyPath(target, name string) (string, error) {
	info, err := os.Stat(target)
	switch ending := filepath.Ext(target); {
	case err == nil && info.IsDir(), target != "" && os.IsPathSeparator(target[len(target)-1]):
		return filepath.Join(target, name), nil
	case ending == ".yaml" || ending == ".yml":
		return target, nil
	}
	return "", fmt.Errorf("-o is %q; it must end in .yaml for a file, or in / for a new folder", target)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

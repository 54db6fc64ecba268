package main

import (
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
)

// moduleLine has `go list` print the name and folder of a package's module, unless that module is heft.
const moduleLine = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}"

var noticeName = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|notice)([-.][a-z-]+)?$`)

// writeNotices gathers the licences of the modules that the programs contain, as most of them require.
func writeNotices(path string, modules []string) error {
	var text strings.Builder
	text.WriteString("heft's programs contain the following, under these terms.\n")
	for _, module := range slices.Compact(slices.Sorted(slices.Values(modules))) {
		name, folder, _ := strings.Cut(module, "\t")
		files, before := os.DirFS(folder), text.Len()
		// Fonts and C libraries inside a module have terms of their own.
		err := fs.WalkDir(files, ".", func(file string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.IsDir() && (entry.Name() == "testdata" || name == "Go" && file != "."):
				return fs.SkipDir
			case entry.IsDir() || !noticeName.MatchString(entry.Name()) || strings.HasSuffix(file, ".go"):
				return nil
			}
			terms, err := fs.ReadFile(files, file)
			fmt.Fprintf(&text, "\n==== %s: %s\n\n%s", name, file, terms)
			return err
		})
		if err != nil {
			return err
		}
		if text.Len() == before && name != "Go" { // some systems keep Go's elsewhere
			return fmt.Errorf("%s has no licence file", name)
		}
	}
	return os.WriteFile(path, []byte(text.String()), 0o644)
}

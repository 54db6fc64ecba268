package cli

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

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
		default: // It is a built-in's name, or else runOne reports that the folder has no scenario.
			names = append(names, arg)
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
	schemaKey   = regexp.MustCompile(`^\W*"\$schema"\s*:\s*"http://json-schema`)
)

// isScenario reports whether a file in a folder is a scenario. It leaves out throw profiles, the schema, and JSON
// without the key "heft", since results and logs are JSON too.
func isScenario(path string) bool {
	if !isScenarioName(path) {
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
	return err != nil || scenarioKey.Match(text) && !schemaKey.Match(text) || endingOf(path) != ".json" && !profileKey.Match(text)
}

func isScenarioName(path string) bool { return isYAML(path) || endingOf(path) == ".json" }

func isYAML(path string) bool { return slices.Contains([]string{".yaml", ".yml"}, endingOf(path)) }

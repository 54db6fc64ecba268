package manual

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/xrinput"
)

// bare leaves out of Go source its comments and its layout.
func bare(source string) string {
	return strings.Join(strings.Fields(regexp.MustCompile(`(?m)(^|\s)//.*`).ReplaceAllString(source, "")), " ")
}

func TestGoBlocksComeFromExamples(t *testing.T) {
	var examples []string
	must(0, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == "node_modules" || entry.Name() == ".git") {
			return fs.SkipDir
		}
		if strings.HasSuffix(path, ".go") && strings.Contains(strings.TrimPrefix(path, root), "example") {
			examples = append(examples, bare(string(must(os.ReadFile(path)))))
		}
		return err
	}))
	eachPage(t, func(t *testing.T, p page) {
		t.Helper()
		for _, b := range p.in("go") {
			parts := regexp.MustCompile(`(?m)^\s*// \.\.\..*`).Split(b.text, -1)
			if !slices.ContainsFunc(examples, func(example string) bool {
				return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(example, bare(part)) })
			}) {
				t.Errorf("line %d: no example has this code", b.line)
			}
		}
	})
}

func TestYAMLAndJSONBlocksAreRead(t *testing.T) {
	eachPage(t, func(t *testing.T, p page) {
		t.Helper()
		hasConsole := len(p.in("console")) > 0
		for _, b := range p.in("yaml", "json") {
			if hasConsole && namedFile.MatchString(b.text) {
				continue // it is run
			}
			if err := read(p, b); err != nil {
				t.Errorf("line %d: %v", b.line, err)
			}
		}
	})
}

// read gives a block to the reader of its format.
func read(p page, b block) error {
	switch {
	case strings.Contains(b.text, "heft_profile"):
		_, err := scenarios.ParseProfile(strings.NewReader(b.text), "block")
		return err
	case strings.HasPrefix(b.text, `{"t":`):
		return readLog(`{"heft_log":1}` + "\n" + b.text)
	case strings.Contains(b.text, "heft_log"):
		return readLog(b.text)
	case b.language == "json":
		return readJSON(b.text)
	case filepath.Base(p.path) == "pose-logs.md":
		_, err := xrinput.ReadMapping(strings.NewReader(b.text), "block")
		return err
	}
	_, err := scenarios.Parse(strings.NewReader(asScenario(b.text)), "block")
	return err
}

// asScenario completes a list of bodies, or some of a scenario's keys.
func asScenario(text string) string {
	if strings.HasPrefix(text, "- ") {
		text = "bodies:\n" + text
	}
	if !regexp.MustCompile(`(?m)^heft:`).MatchString(text) {
		text = "heft: 1\n" + text
	}
	return text
}

func readLog(text string) error {
	log, err := xrinput.NewReader(strings.NewReader(text), "block", xrinput.Options{})
	for err == nil {
		_, err = log.Next()
	}
	return unlessEnd(err)
}

func readJSON(text string) (err error) {
	for decoder := json.NewDecoder(strings.NewReader(text)); err == nil; {
		err = decoder.Decode(new(any))
	}
	return unlessEnd(err)
}

func unlessEnd(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

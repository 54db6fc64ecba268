// Package browsertest runs the recorder's page in Chromium, with Meta's emulator as the headset.
package browsertest

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/heftsim/heft/internal/testkit"
)

// Need skips a test unless it can use a browser. It returns the browser's path, and the folder of the scripts.
func Need(tb testing.TB) (chromium, folder string) {
	tb.Helper()
	if _, isBenchmark := tb.(*testing.B); !isBenchmark {
		testkit.SkipUnlessFull(tb, "it starts a browser")
	}
	if testing.Short() {
		tb.Skip("a browser takes too long for -short")
	}
	testkit.NeedProgram(tb, "node")
	chromium = testkit.NeedProgram(tb, "chromium")
	module, err := exec.CommandContext(tb.Context(), "go", "env", "GOMOD").Output()
	if err != nil {
		tb.Fatal(err)
	}
	root := filepath.Dir(strings.TrimSpace(string(module)))
	if _, err := os.Stat(filepath.Join(root, "web", "node_modules", "iwer")); err != nil {
		tb.Skip("the emulator is not installed; run npm ci in web/")
	}
	folder = filepath.Join(root, "web", "browsertest")
	scripts, _ := filepath.Glob(filepath.Join(folder, "*.js"))
	for _, script := range scripts {
		_, _ = os.Stat(script) // so that Go's cache of test results knows of it
	}
	return chromium, folder
}

// Run runs one of the scripts in web/browsertest, and decodes the JSON that it prints.
func Run(tb testing.TB, script string, result any, args ...string) {
	tb.Helper()
	chromium, folder := Need(tb)
	cmd := exec.CommandContext(tb.Context(), "node", append([]string{filepath.Join(folder, script), chromium}, args...)...)
	var errs strings.Builder
	cmd.Stderr = &errs
	out, err := cmd.Output()
	if err == nil {
		err = json.Unmarshal(out, result)
	}
	if err != nil {
		tb.Fatalf("%s: %v\n%s", script, err, errs.String())
	}
}

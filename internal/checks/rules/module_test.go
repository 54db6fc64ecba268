package rules

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const module = "github.com/heftsim/heft"

// pkg is what `go list` says of a package, leaving out its tests.
type pkg struct {
	ImportPath, Name, Dir string
	GoFiles, Imports      []string
}

func importPaths(all []pkg) (paths []string) {
	for _, p := range all {
		paths = append(paths, p.ImportPath)
	}
	return paths
}

// folder returns a package's folder in the module, "." for the root, and
// whether it is in the module at all.
func folder(importPath string) (string, bool) {
	if importPath == module {
		return ".", true
	}
	return strings.CutPrefix(importPath, module+"/")
}

var compilerError = regexp.MustCompile(`(?m)^\S+\.(go|s):\d+:.*`)

func goTool(t *testing.T, env []string, args ...string) (stdout, stderr []byte) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir = filepath.Join("..", "..", "..")
	cmd.Env = append(os.Environ(), env...)
	var errs bytes.Buffer
	cmd.Stderr = &errs
	out, err := cmd.Output()
	if err != nil {
		message := errs.Bytes()
		if faults := compilerError.FindAll(message, -1); faults != nil { // a listing would bury them
			message = bytes.Join(faults, []byte("\n"))
		}
		t.Fatalf("go %s: %v\n%s", args[0], err, message)
	}
	return out, errs.Bytes()
}

// cgoPackages are those that go.mod keeps out of ./..., since they need a C compiler and a desktop's headers.
var cgoPackages = []string{"./cmd/heft-view", "./viewer/window", "./viewer/window/internal/render"}

// packages lists those of the module's packages that have code and that ./... matches, and any others that are named.
func packages(t *testing.T, others ...string) []pkg {
	t.Helper()
	out, _ := goTool(t, nil, append([]string{"list", "-e", "-json=ImportPath,Name,Dir,GoFiles,Imports", "./..."}, others...)...)
	var all []pkg
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p pkg
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		// The test cache knows only the files that this process looks at.
		if _, err := os.ReadDir(p.Dir); err != nil {
			t.Fatal(err)
		}
		if len(p.GoFiles) > 0 {
			all = append(all, p)
		}
	}
	return all
}

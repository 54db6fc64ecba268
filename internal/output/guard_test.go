package output_test

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/heftsim/heft/internal/output"
)

func TestAFileThatAppearsDuringTheWorkIsKept(t *testing.T) {
	t.Chdir(t.TempDir())
	guard := output.NewGuard(nil, output.File{Path: "out", Kind: output.Trace})
	must(t, guard.Check())
	err := guard.Write("out", func(io.Writer) error { return os.WriteFile("out", []byte(`{"heft_log":1}`), 0o600) })
	if text, _ := os.ReadFile("out"); err == nil || !strings.Contains(err.Error(), "a pose log") || len(text) == 0 {
		t.Errorf("out has %q, after %v", text, err)
	}
}

func TestAnOutputIsNotTheFileOfStandardOutput(t *testing.T) {
	t.Chdir(t.TempDir())
	file, err := os.Create("out")
	must(t, err)
	own := os.Stdout
	os.Stdout = file
	err = output.NewGuard(nil, output.File{Path: "out", Kind: output.JUnit}).Check()
	os.Stdout = own
	must(t, file.Close())
	if err == nil || !strings.Contains(err.Error(), "standard output") {
		t.Errorf("got %v", err)
	}
}

package output_test

import (
	"compress/gzip"
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/heftsim/heft/internal/output"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fillWith(text string, err error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, written := io.WriteString(w, text)
		return errors.Join(written, err)
	}
}

func TestFailureLeavesTheOldFileAndNoOther(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("out", []byte("old"), 0o600))
	failure := errors.New("halfway")
	for _, path := range []string{"out", "new"} {
		if err := output.Replace(path, fillWith(strings.Repeat("x", 1<<20), failure)); !errors.Is(err, failure) {
			t.Errorf("got %v", err)
		}
	}
	text, _ := os.ReadFile("out")
	if files, _ := os.ReadDir("."); string(text) != "old" || len(files) != 1 {
		t.Errorf("out has %.9q, among %v", text, files)
	}
}

func TestReplacementKeepsTheModeAndTheLink(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("out", []byte("old"), 0o600))
	if err := os.Symlink("out", "link"); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	must(t, output.Replace("link", fillWith("new", nil)))
	text, _ := os.ReadFile("out")
	info, err := os.Stat("out")
	must(t, err)
	if string(text) != "new" || info.Mode().Perm() != 0o600 {
		t.Errorf("out has %q and mode %v", text, info.Mode())
	}
}

func TestGzipByName(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, output.Replace("out.gz", fillWith("text", nil)))
	packed, err := os.ReadFile("out.gz")
	must(t, err)
	r, err := gzip.NewReader(strings.NewReader(string(packed)))
	must(t, err)
	if text, err := io.ReadAll(r); err != nil || string(text) != "text" {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestErrorNamesThePathThatWasAskedFor(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, path := range []string{"absent/out", "."} {
		if err := output.Replace(path, fillWith("", nil)); err == nil || !strings.HasPrefix(err.Error(), path+": cannot write it: ") {
			t.Errorf("got %v", err)
		}
	}
}

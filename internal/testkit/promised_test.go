package testkit

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

type complaints struct {
	testing.TB
	text string
}

func (c *complaints) Errorf(format string, args ...any) { c.text += fmt.Sprintf(format, args...) }

func TestAPromiseCanBeAddedButNeverTakenBack(t *testing.T) {
	for _, c := range []struct{ name, adding, offered, complaint, after string }{
		{"the same", "", "b a", "", "a\nb\n"},
		{"one more", "", "a b c", "these are new", "a\nb\n"},
		{"one added", "1", "c a b", "", "a\nb\nc\n"},
		{"one fewer", "", "a", "would break", "a\nb\n"},
		{"one changed while adding", "1", "a c", "would break", "a\nb\nc\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Setenv(promiseVariable, c.adding)
			file := filepath.Join(t.TempDir(), "list.txt")
			if err := os.WriteFile(file, []byte("a\nb\n"), 0o600); err != nil {
				t.Fatal(err)
			}
			got := &complaints{TB: t}
			CheckPromised(got, file, strings.Fields(c.offered))
			if !strings.Contains(got.text, c.complaint) || (got.text == "") != (c.complaint == "") {
				t.Errorf("it said %q, want %q", got.text, c.complaint)
			}
			if after, _ := os.ReadFile(file); string(after) != c.after {
				t.Errorf("the list is %q, want %q", after, c.after)
			}
		})
	}
}

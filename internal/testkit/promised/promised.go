// Package promised checks, in tests, that a stored list of what users may rely on still holds.
package promised

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

// Variable names the one in the environment that, when set, has [Check] add what is new to its list.
const Variable = "HEFT_PROMISE"

// Check fails if a line of the file is no longer offered, or if something is offered that
// the file does not have. It never takes a line out.
func Check(tb testing.TB, file string, offered []string) {
	tb.Helper()
	text, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		tb.Fatal(err)
	}
	listed := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })

	if gone := without(listed, offered); len(gone) > 0 {
		tb.Errorf("users' programs would break: %s promises these, and they are gone or changed:\n%s", file, strings.Join(gone, "\n"))
	}
	fresh := without(offered, listed)
	switch {
	case len(fresh) == 0:
	case os.Getenv(Variable) == "":
		tb.Errorf("these are new. If they are to stay for good, run with %s=1 to add them to %s:\n%s", Variable, file, strings.Join(fresh, "\n"))
	default:
		all := slices.Compact(slices.Sorted(slices.Values(append(listed, fresh...))))
		if err := os.WriteFile(file, []byte(strings.Join(all, "\n")+"\n"), 0o644); err != nil {
			tb.Fatal(err)
		}
	}
}

func without(lines, others []string) []string {
	others = slices.Sorted(slices.Values(others))
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		_, found := slices.BinarySearch(others, line)
		return found
	})
}

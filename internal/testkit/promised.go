package testkit

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

// promiseVariable is the environment variable that, when set, makes [CheckPromised] add what is new to its list.
const promiseVariable = "HEFT_PROMISE"

// CheckPromised compares what the product offers with a stored list of what users may rely on.
// It fails if a line of the file is no longer offered, or if something is offered that
// the file does not have. It never takes a line out.
func CheckPromised(tb testing.TB, file string, offered []string) {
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
	case os.Getenv(promiseVariable) == "":
		tb.Errorf("these are new. If they are to stay for good, run with %s=1 to add them to %s:\n%s", promiseVariable, file, strings.Join(fresh, "\n"))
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

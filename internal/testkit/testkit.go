// Package testkit has what the tests of several packages share: the switch between the quick tests and the
// full ones, the skipping of tests that lack a program, and the check of promised lists.
//
// By default, `go test ./...` takes under two minutes and needs nothing but Go. With HEFT_FULL=1, which
// scripts/test sets, it also runs the tests that take long, and random tests try all their seeds.
package testkit

import (
	"os"
	"os/exec"
	"testing"
)

// IsFull reports whether the full tests were asked for.
func IsFull() bool { return os.Getenv("HEFT_FULL") != "" }

// SkipUnlessFull skips a test unless the full tests were asked for. The reason says why it takes long.
func SkipUnlessFull(tb testing.TB, reason string) {
	tb.Helper()
	if !IsFull() {
		tb.Skipf("%s; set HEFT_FULL=1, as scripts/test does", reason)
	}
}

// NeedProgram returns the path of a program, or skips the test if it is not on the PATH.
func NeedProgram(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		tb.Skipf("%s is not on the PATH; on Debian, scripts/test installs what the tests need", name)
	}
	return path
}

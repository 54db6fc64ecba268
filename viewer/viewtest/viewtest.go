// Package viewtest has what the viewer's tests and benchmarks share.
//
// It is not promised, and may change in any release.
package viewtest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/heftsim/heft/internal/output"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/viewer"
)

// Room is a scenario in which a takes a ball, b is refused it, a throws it, and b's
// other hand closes on nothing and is lost.
const Room = `heft: 1
duration: 6
bodies:
  - {name: table, motion: static, shape: {box: [1.6, 0.9, 0.6]}, position: [0, 0.45, -0.5]}
  - {name: ball, shape: {sphere: 0.04}, mass: 0.145, position: [0.2, 0.94, -0.4], grab: {}}
  - {name: crate, shape: {box: [0.3, 0.3, 0.3]}, mass: 1, position: [-0.55, 1.05, -0.5], grab: {}}
  - {name: lamp, shape: {sphere: 0.1}, position: [1.5, 1.5, -1]}
joints:
  - {name: rope, type: distance, body: lamp, to_anchor: [1.5, 2, -1]}
players:
  - name: a
    keys:
      - {t: 0, head: {position: [0, 1.6, 0.3]}, right: {position: [0.2, 1, -0.35]}}
      - {t: 0.5, right: {position: [0.2, 0.94, -0.4], grip: 1}}
      - {t: 1.5, right: {position: [0.2, 1.3, 0.5]}}
      - {t: 1.7, right: {position: [0.2, 1.9, -0.7], grip: 0}}
  - name: b
    keys:
      - {t: 0, head: {position: [0.8, 1.6, 0.3]}, left: {position: [0.25, 1.15, 0.05]}, right: {position: [1.1, 1.3, 0.3]}}
      - {t: 1, left: {position: [0.25, 1.15, 0.05], grip: 1}}
      - {t: 2, right: {position: [1.1, 1.3, 0.3], grip: 1}}
      - {t: 3, right: {tracked: false}}
      - {t: 5, head: {position: [0.8, 1.6, 0.3]}}
expect:
  - {event: object_thrown, count: 1}
  - {body: crate, t: 4, position: [0, 0, 0]}
`

// Write writes a file into a folder of the test's own, and returns its path.
func Write(tb testing.TB, name, text string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), name)
	Rewrite(tb, path, text)
	return path
}

// Rewrite replaces a file.
func Rewrite(tb testing.TB, path, text string) {
	tb.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		tb.Fatal(err)
	}
}

// Request returns a request for the scenario at a path, paused at its start.
func Request(path string) viewer.Request {
	return viewer.Request{
		Paths: []string{path}, Paused: true,
		Load:  func(paths []string) (*scenarios.Scenario, error) { return scenarios.Load(paths[0]) },
		Write: output.Replace,
	}
}

// Must returns a value, and fails the test on an error: Must(f())(t).
func Must[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
		return value
	}
}

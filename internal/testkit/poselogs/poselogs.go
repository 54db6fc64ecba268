// Package poselogs lets tests find real recordings. They are other people's
// data, so they are kept outside the project.
package poselogs

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

// Variable is the environment variable that names the folder of recordings.
const Variable = "HEFT_POSELOGS"

// Path returns the path of a recording, such as "cafe/a". It skips the test,
// and says why, if [Variable] is not set.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	folder := os.Getenv(Variable)
	if folder == "" {
		tb.Skipf("needs the real recording %s: set %s to the folder that holds it", name, Variable)
	}
	path := filepath.Join(folder, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		tb.Fatalf("%s must be the absolute path of the recordings: %v", Variable, err)
	}
	return path
}

// Facts are a recording's reference values, in OpenXR's axes, metres and
// seconds from its first row. The maps are keyed by "head", "left" and "right".
type Facts struct {
	Rows      int              `json:"rows"`
	Duration  float64          `json:"duration"`
	Rate      float64          `json:"median_rate"`
	Untracked map[string]int   `json:"untracked_rows"`
	Holds     map[string]Holds `json:"holds"`

	FirstFullyTracked struct {
		Row               int
		T                 float64
		Head, Left, Right Pose
	} `json:"first_fully_tracked"`
}

// Holds has the times at which one hand closed and opened.
type Holds struct{ Starts, Ends []float64 }

// Pose is a position and a quaternion, w last.
type Pose struct {
	Position [3]float64
	Rotation [4]float64
}

// FactsOf returns a recording's entry in facts.json, or skips as [Path] does.
func FactsOf(tb testing.TB, name string) Facts {
	tb.Helper()
	text, err := os.ReadFile(Path(tb, "facts.json"))
	if err != nil {
		tb.Fatal(err)
	}
	var all map[string]Facts
	if err := json.Unmarshal(text, &all); err != nil {
		tb.Fatal(err)
	}
	facts, ok := all[name]
	if !ok {
		tb.Fatalf("facts.json has no entry for %s", name)
	}
	return facts
}

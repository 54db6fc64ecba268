package rules

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/heftsim/heft/internal/testkit"
	"github.com/heftsim/heft/internal/testkit/poselogs"
	"github.com/heftsim/heft/scenarios"
)

func output(t *testing.T, program string, args ...string) []byte {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), program, args...).Output()
	if err != nil || len(out) == 0 {
		t.Fatalf("%s %q gave %d bytes (%v)", program, args, len(out), err)
	}
	return out
}

// The results have every event in full, and a hash of the final state.
func TestAnEmulatedArm64GivesTheSameResults(t *testing.T) {
	testkit.SkipUnlessFull(t, "it runs every built-in scenario in an emulator")
	if runtime.GOOS != "linux" || runtime.GOARCH == "arm64" {
		t.Skip("needs a Linux that is not arm64 itself")
	}
	emulator := testkit.NeedProgram(t, "qemu-aarch64")
	packages(t) // so that any change to the module runs this again
	native, foreign := filepath.Join(t.TempDir(), "player"), filepath.Join(t.TempDir(), "player")
	goTool(t, nil, "build", "-o", native, "./internal/checks/rules/testdata/player")
	goTool(t, arm64, "build", "-o", foreign, "./internal/checks/rules/testdata/player")

	compare := func(t *testing.T, args ...string) {
		t.Helper()
		here, there := output(t, native, args...), output(t, emulator, append([]string{foreign}, args...)...)
		if !bytes.Equal(here, there) {
			t.Errorf("%q gives\n%s\nbut on arm64\n%s", args, here, there)
		}
	}
	t.Run("sample", func(t *testing.T) { compare(t, "replay") })
	for _, name := range scenarios.Builtins() {
		t.Run(name, func(t *testing.T) { compare(t, "run", name) })
	}
	for _, name := range []string{"cafe/a", "catalogue/ball_throw.csv"} {
		t.Run(name, func(t *testing.T) { compare(t, "replay", poselogs.Path(t, name)) })
	}
}

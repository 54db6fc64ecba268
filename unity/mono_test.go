package unity_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/heftsim/heft/internal/testkit"
)

func run(t *testing.T, input, program string, args ...string) string {
	t.Helper()
	testkit.NeedProgram(t, program)
	cmd := exec.CommandContext(t.Context(), program, args...)
	var errs bytes.Buffer
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &errs
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%.2000s\n%s", program, err, output, &errs)
	}
	return string(output)
}

// compile builds plain C# 6, and allows no warning.
func compile(t *testing.T, args ...string) (output string) {
	t.Helper()
	output = filepath.Join(t.TempDir(), "out.exe")
	run(t, "", "mcs", append([]string{"-langversion:6", "-warn:4", "-warnaserror", "-out:" + output}, args...)...)
	return output
}

func TestWithMono(t *testing.T) {
	driver := compile(t, "HeftThrow.cs", "HeftPoseLog.cs", filepath.Join("testdata", "Driver.cs"))
	for name, test := range map[string]func(*testing.T, string){
		"throws match Go in either hand's axes":  throwsMatchGo,
		"the grip opens where it does in Go":     gripMatchesGo,
		"bad profiles name the line and a cause": badProfilesAreRefused,
		"the log reads back in OpenXR's axes":    logReadsBack,
	} {
		t.Run(name, func(t *testing.T) { test(t, driver) })
	}
}

func TestEachFileCompilesAlone(t *testing.T) {
	compile(t, "-target:library", "HeftThrow.cs")
	compile(t, "-target:library", "HeftPoseLog.cs")
}

func TestTheManualsLinesCompileAgainstStandIns(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join("..", "docs", "unity.md"))
	if err != nil {
		t.Fatal(err)
	}
	args := []string{"-target:library", "-define:UNITY_5_3_OR_NEWER", "HeftThrow.cs", "HeftPoseLog.cs", filepath.Join("testdata", "UnityEngine.cs")}
	blocks := regexp.MustCompile("(?s)```csharp\n(.*?)```").FindAllSubmatch(manual, -1)
	if len(blocks) == 0 {
		t.Fatal("the manual has no C#")
	}
	for _, block := range blocks {
		path := filepath.Join(t.TempDir(), "Manual.cs")
		if err := os.WriteFile(path, block[1], 0o600); err != nil {
			t.Fatal(err)
		}
		args = append(args, path)
	}
	compile(t, args...)
}

package cli_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/heftsim/heft/internal/cli"
	"github.com/heftsim/heft/viewer"
)

func TestViewSaysHowToInstallTheViewer(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	contains(t, heft(t, 2, "view", "knockdown").errs, "go install ./cmd/heft-view")
}

func TestViewHandsOnItsArgumentsAndExitStatus(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for the viewer is a shell script")
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "heft-view"), []byte("#!/bin/sh\nprintf '%s|' \"$@\"\nexit 7\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir)
	contains(t, heft(t, 7, "view", "my view", "view", "--at", "2").out, "my view|view|--at|2|")
}

func TestViewRefusesBadFlagsByName(t *testing.T) {
	for flag, args := range map[string][]string{
		"--at": {"--at=NaN"}, "--speed": {"--speed=9"}, "--scale": {"--scale=0"}, "--size": {"--size=big"}, "from 480x360 to 2048x2048": {"--size=3000x900", "--scale=4"},
		"--screenshot": {"--screenshot="}, "--seconds": {"--seconds=2"}, "the GIF would last": {"--gif=a.gif", "--speed=0.05"}, "axes": {"--axes=up"},
		"--scene does not apply to a live room": {"ws://127.0.0.1:1", "--scene=air"}, "address alone": {"ws://127.0.0.1:1", "air"}, "are for a live room": {"air", "--ca=x"},
	} {
		contains(t, heft(t, 2, append([]string{"view"}, args...)...).errs, flag)
	}
}

func TestTheViewerPutsLogsInAScene(t *testing.T) {
	inFolder(t, map[string]string{"toss.jsonl": toss()})
	for _, c := range []struct {
		args    []string
		scene   string
		players []string
	}{
		{nil, "practice", []string{"sample"}},
		{[]string{"knockdown"}, "knockdown", []string{"a"}},
		{[]string{"toss.jsonl", "toss.jsonl"}, "practice", []string{"toss", "toss-2"}},
		{[]string{"toss.jsonl", "--scene=shapes"}, "shapes", []string{"toss"}},
		{[]string{"toss.jsonl", "knockdown"}, "knockdown", []string{"toss"}},
	} {
		var errs bytes.Buffer
		code := cli.ViewerMain(t.Context(), c.args, &errs, &errs, func(_ context.Context, r viewer.Request) error {
			s, err := r.Load(r.Paths)
			if err == nil && (s.Name != c.scene || !slices.Equal(s.PlayerNames(), c.players)) {
				t.Errorf("%q gives %s with %q", c.args, s.Name, s.PlayerNames())
			}
			return err
		})
		if code != 0 {
			t.Errorf("%q: %s", c.args, &errs)
		}
	}
}

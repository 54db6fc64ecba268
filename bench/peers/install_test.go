//go:build unix

package main

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"

	"github.com/heftsim/heft/internal/testkit"
)

// toy is a peer in shell that needs nothing installed.
var toy = peer{"toy", []string{"driver.sh"}, []string{"sh", "driver.sh"}}

func toyFiles(script, driver string) fstest.MapFS {
	return fstest.MapFS{"drivers/toy.sh": {Data: []byte(script)}, "drivers/driver.sh": {Data: []byte(driver)}}
}

func TestAPeerIsInstalledAgainOnlyAfterAChange(t *testing.T) {
	testkit.NeedProgram(t, "sh")
	tools := t.TempDir()
	for _, version := range []string{"1", "1", "2"} {
		d, err := toy.start(toyFiles("printf x >>../runs", "echo Toy "+version), tools)
		if err != nil {
			t.Fatal(err)
		}
		if err := d.stop(); err != nil || d.title != "Toy "+version {
			t.Errorf("version %s is called %q and ends with %v", version, d.title, err)
		}
	}
	if runs, err := os.ReadFile(filepath.Join(tools, "runs")); len(runs) != 2 {
		t.Errorf("its script ran %d times, want 2 (%v)", len(runs), err)
	}
}

func TestAMissingPeerGivesTheCauseEachTime(t *testing.T) {
	testkit.NeedProgram(t, "sh")
	tools := t.TempDir()
	for range 2 {
		_, err := toy.start(toyFiles("echo no such package >&2; false; true", "echo Toy"), tools)
		wantError(t, err, "no such package")
	}
	_, err := toy.start(toyFiles("", "exit 3"), tools)
	wantError(t, err, "exit status 3")
}

func TestADriverAnswersTrialAfterTrial(t *testing.T) {
	testkit.NeedProgram(t, "sh")
	d, err := toy.start(toyFiles("", `echo Toy
		while read -r kind radius; do
			[ "$kind" = sphere ] || continue
			echo "0 $radius 0 0 0 0 1 0 0 0"
			echo 2
			echo
		done`), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for range 2 {
		o, err := d.run(trackedTrial(1/defaults.Rate, weightless, ball()))
		if err != nil || o.end()[0].Position.Y != 0.1 || o.steps[0] != 2*time.Second {
			t.Errorf("got %+v and %v", o, err)
		}
	}
	if err := d.stop(); err != nil {
		t.Error(err)
	}
}

package main

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

//go:embed drivers
var embedded embed.FS

// A peer is another engine. Its script, NAME.sh, installs it beside a copy of its sources.
type peer struct {
	name    string
	sources []string
	command []string
}

var peers = []peer{
	{"jolt", []string{"jolt.cpp", "protocol.h"}, []string{"./driver"}},
	{"rapier", []string{"rapier.mjs"}, []string{"node", "rapier.mjs"}},
	{"bullet", []string{"bullet.cpp", "protocol.h"}, []string{"./driver"}},
}

// installedMark is written last, so an installation that was cut short is made again.
const installedMark = "installed"

// toolsFolder returns where peers are kept, from anywhere in the module.
func toolsFolder() (string, error) {
	out, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return "", fmt.Errorf("go env: %w", err)
	}
	goMod := strings.TrimSpace(string(out))
	if filepath.Base(goMod) != "go.mod" {
		return "", errors.New("run this inside heft's source tree")
	}
	return filepath.Join(filepath.Dir(goMod), ".tools", "peers"), nil
}

func (p peer) script() string { return p.name + ".sh" }

// start installs the peer in a folder of its own under tools, unless it is up to date, and starts its driver.
func (p peer) start(tree fs.FS, tools string) (*driver, error) {
	files := map[string][]byte{}
	for _, name := range append([]string{p.script()}, p.sources...) {
		var err error
		if files[name], err = fs.ReadFile(tree, "drivers/"+name); err != nil {
			return nil, err
		}
	}
	dir := filepath.Join(tools, p.name)
	if !upToDate(dir, files) {
		if err := p.install(dir, files); err != nil {
			return nil, err
		}
	}
	return startDriver(dir, p.command)
}

func upToDate(dir string, files map[string][]byte) bool {
	for name, want := range files {
		if got, err := os.ReadFile(filepath.Join(dir, name)); err != nil || !bytes.Equal(got, want) {
			return false
		}
	}
	_, err := os.Stat(filepath.Join(dir, installedMark))
	return err == nil
}

func (p peer) install(dir string, files map[string][]byte) error {
	if err := errors.Join(os.RemoveAll(dir), os.MkdirAll(dir, 0o755)); err != nil {
		return err
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), text, 0o644); err != nil {
			return err
		}
	}
	script := exec.Command("sh", "-eu", p.script())
	script.Dir = dir
	if out, err := script.CombinedOutput(); err != nil {
		return fmt.Errorf("%s failed (%w):\n%s", p.script(), err, bytes.TrimSpace(out))
	}
	return os.WriteFile(filepath.Join(dir, installedMark), nil, 0o644)
}

package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strings"
)

const (
	command = "heft"
	viewer  = "heft-view"

	versionVariable = "github.com/heftsim/heft/internal/release/version.release"
)

// What an archive has beside the programs, from the source's own folder.
var (
	shippedFiles   = []string{"README.md", "CHANGELOG.md", "LICENSE"}
	shippedFolders = []string{"docs", "unity"}
)

type target struct{ system, cpu string }

func (t target) String() string { return t.system + "/" + t.cpu }

// compiler returns the C compiler that can build the viewer for a target, or "" if none is at hand.
func (t target) compiler() string {
	var name string
	switch t {
	case target{runtime.GOOS, runtime.GOARCH}:
		name = "gcc" // which macOS also answers to
	case target{"windows", "amd64"}:
		name = "x86_64-w64-mingw32-gcc"
	}
	if _, err := exec.LookPath(name); err != nil {
		return ""
	}
	return name
}

func isProgram(file string) bool {
	name := strings.TrimSuffix(path.Base(file), ".exe")
	return name == command || name == viewer
}

// stage fills a folder with all that goes into a target's archive.
func (r release) stage(ctx context.Context, t target, folder string) error {
	var modules []string
	build := func(program string, env ...string) error {
		env = append(env, "GOOS="+t.system, "GOARCH="+t.cpu)
		flags := "-ldflags=-s -w -X " + versionVariable + "=" + r.version
		if _, err := r.goTool(ctx, env, "build", "-trimpath", "-buildvcs=false", flags, "-o", folder+"/", "./cmd/"+program); err != nil {
			return err
		}
		list, err := r.goTool(ctx, env, "list", "-deps", "-f", moduleLine, "./cmd/"+program)
		modules = append(modules, strings.Split(list, "\n")...)
		return err
	}
	if err := build(command, "CGO_ENABLED=0"); err != nil {
		return err
	}
	if compiler := t.compiler(); r.viewer && compiler != "" {
		if err := build(viewer, "CGO_ENABLED=1", "CC="+compiler); err != nil {
			return fmt.Errorf("the viewer (docs/viewer.md lists what it needs; -viewer=false leaves it out): %w", err)
		}
	} else if r.viewer {
		fmt.Fprintf(r.log, "%s has no viewer: there is no C compiler for it here\n", t)
	}

	goRoot, err := r.goTool(ctx, nil, "env", "GOROOT")
	if err != nil {
		return err
	}
	if err := writeNotices(filepath.Join(folder, "THIRD-PARTY-NOTICES.txt"), append(modules, "Go\t"+goRoot)); err != nil {
		return err
	}
	return r.copyShipped(folder)
}

func (r release) copyShipped(folder string) error {
	for _, name := range shippedFiles {
		data, err := os.ReadFile(filepath.Join(r.source, name))
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o644); err != nil {
			return err
		}
	}
	for _, name := range shippedFolders {
		if err := os.CopyFS(filepath.Join(folder, name), os.DirFS(filepath.Join(r.source, name))); err != nil {
			return err
		}
		// A folder's Go files and their data are only its tests.
		tests, _ := filepath.Glob(filepath.Join(folder, name, "*.go")) // the pattern is well formed
		for _, test := range append(tests, filepath.Join(folder, name, "testdata")) {
			if err := os.RemoveAll(test); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r release) goTool(ctx context.Context, env []string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	var errs bytes.Buffer
	cmd.Dir = r.source
	cmd.Env = append(os.Environ(), env...)
	cmd.Stderr = &errs
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, &errs)
	}
	return strings.TrimSpace(string(out)), nil
}

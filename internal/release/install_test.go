package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/heftsim/heft/internal/testkit"
)

const (
	module      = "github.com/heftsim/heft"
	testVersion = "v0.0.1-test"
)

// run runs a program in a folder, and returns its standard output.
func run(t *testing.T, folder string, env []string, program string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	var errs bytes.Buffer
	cmd.Dir, cmd.Env, cmd.Stderr = folder, append(os.Environ(), env...), &errs
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s%s", program, strings.Join(args, " "), err, out, &errs)
	}
	return string(out)
}

func source(t *testing.T) string {
	t.Helper()
	testkit.SkipUnlessFull(t, "it builds the whole program, and needs git and tar")
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("this builds the whole program, and uses Unix tools")
	}
	return filepath.Dir(strings.TrimSpace(run(t, ".", nil, "go", "env", "GOMOD")))
}

// tryOut uses an installed heft in an empty folder, as a newcomer would.
func tryOut(t *testing.T, heft string) {
	t.Helper()
	empty := t.TempDir()
	for _, use := range []struct{ args, want string }{
		{"--version", testVersion},
		{"replay", "5 throws, 1 drop"},
		{"run table-throw", "table-throw"},
	} {
		if got := run(t, empty, nil, heft, strings.Fields(use.args)...); !strings.Contains(got, use.want) {
			t.Errorf("heft %s printed no %q:\n%s", use.args, use.want, got)
		}
	}
	if left, _ := os.ReadDir(empty); len(left) > 0 {
		t.Errorf("it left %v behind", left)
	}
}

func TestArchiveInstallsAndReplays(t *testing.T) {
	r := release{source: source(t), out: t.TempDir(), version: testVersion, log: io.Discard}
	if err := r.make(t.Context(), []string{runtime.GOOS + "/" + runtime.GOARCH}); err != nil {
		t.Fatal(err)
	}
	stem := fmt.Sprintf("heft-%s-%s-%s", testVersion, runtime.GOOS, runtime.GOARCH)
	archive, _ := os.ReadFile(filepath.Join(r.out, stem+".tar.gz"))
	sums, _ := os.ReadFile(filepath.Join(r.out, "SHA256SUMS"))
	if want := fmt.Sprintf("%x  %s.tar.gz\n", sha256.Sum256(archive), stem); string(sums) != want {
		t.Errorf("SHA256SUMS is %q, not %q", sums, want)
	}

	run(t, r.out, nil, "tar", "xzf", stem+".tar.gz")
	tryOut(t, filepath.Join(r.out, stem, "heft"))
	for file, want := range map[string]string{"LICENSE": "MIT", "CHANGELOG.md": "To upgrade", "THIRD-PARTY-NOTICES.txt": "spf13/cobra", "docs/scenarios.md": "expect"} {
		if text, err := os.ReadFile(filepath.Join(r.out, stem, file)); !strings.Contains(string(text), want) {
			t.Errorf("%s has no %q (%v)", file, want, err)
		}
	}
}

// publish tags the work tree in a git repository of its own. It returns an environment in
// which Go finds heft at that repository's URL, and all else among what it has already fetched.
func publish(t *testing.T, source string) []string {
	t.Helper()
	repository, cache := t.TempDir(), strings.TrimSpace(run(t, source, nil, "go", "env", "GOMODCACHE"))
	env := []string{
		"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://" + repository + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + module,
		"GONOPROXY=" + module, "GOPROXY=file://" + cache + "/cache/download", "GOSUMDB=off", "GOWORK=off",
		"GOMODCACHE=" + t.TempDir(), "GOFLAGS=-modcacherw -trimpath", "CGO_ENABLED=0",
	}
	run(t, repository, env, "git", "init", "--bare")
	git := func(args ...string) {
		place := []string{"--git-dir", repository, "--work-tree", source, "-c", "user.name=test", "-c", "user.email="}
		run(t, source, env, "git", append(place, args...)...)
	}
	git("add", ".")
	git("commit", "-m", "The work tree")
	git("tag", testVersion)
	return env
}

func TestModuleInstallsAndImportsFromAGitURL(t *testing.T) {
	env := publish(t, source(t))

	t.Run("install", func(t *testing.T) {
		bin := t.TempDir()
		run(t, bin, append(env, "GOBIN="+bin), "go", "install", module+"/cmd/heft@"+testVersion)
		tryOut(t, filepath.Join(bin, "heft"))
	})

	t.Run("import", func(t *testing.T) {
		game := t.TempDir()
		if err := os.CopyFS(game, os.DirFS("testdata/importer")); err != nil {
			t.Fatal(err)
		}
		run(t, game, env, "go", "mod", "init", "example.com/game")
		run(t, game, env, "go", "get", module+"@"+testVersion)
		run(t, game, env, "go", "mod", "tidy")
		if got, want := run(t, game, env, "go", "run", "."), "after 1.0 s the ball is at 5.095 m\n"; got != want { // 10 − g/2
			t.Errorf("the importer printed %q, not %q", got, want)
		}
		const allowed = "golang.org/x/text" // It decodes the text of pose logs.
		for line := range strings.Lines(run(t, game, env, "go", "mod", "edit", "-print")) {
			if strings.Contains(line, "indirect") && !strings.Contains(line, allowed+" ") {
				t.Errorf("the importer requires more than heft: %s", line)
			}
		}
		for path := range strings.FieldsSeq(run(t, game, env, "go", "list", "-deps", ".")) {
			top, _, _ := strings.Cut(path, "/")
			isForeign := strings.Contains(top, ".") && top != "example.com" && !strings.HasPrefix(path, module) && !strings.HasPrefix(path, allowed+"/")
			if isForeign || top == "net" || top == "image" || path == "runtime/cgo" {
				t.Errorf("the importer pulls in %s", path)
			}
		}
	})
}

func TestZipHasEveryFileAndTheSameBytesEachTime(t *testing.T) {
	files := fstest.MapFS{"heft-v1/heft.exe": {Data: []byte("program")}, "heft-v1/docs/a.md": {Data: []byte("page")}}
	var first, second bytes.Buffer
	if err := zipFile(&first, files); err != nil {
		t.Fatal(err)
	}
	files["heft-v1/docs/a.md"].ModTime, files["heft-v1/docs/a.md"].Mode = stamp.AddDate(9, 0, 0), 0o600
	if err := zipFile(&second, files); err != nil || !bytes.Equal(first.Bytes(), second.Bytes()) {
		t.Errorf("a file's time and mode changed the archive (%v)", err)
	}
	archive, err := zip.NewReader(bytes.NewReader(first.Bytes()), int64(first.Len()))
	if err != nil {
		t.Fatal(err)
	}
	for name, file := range files {
		if got, err := fs.ReadFile(archive, name); !bytes.Equal(got, file.Data) {
			t.Errorf("%s has %q (%v)", name, got, err)
		}
	}
}

func TestBadVersionOrTargetIsRefusedBeforeAnyBuild(t *testing.T) {
	for version, target := range map[string]string{"1.0": "linux/amd64", "v1.0.0 -X": "linux/amd64", "v1.0.0": "linux"} {
		r := release{out: filepath.Join(t.TempDir(), "dist"), version: version}
		if err := r.make(t.Context(), []string{target}); err == nil || !strings.Contains(err.Error(), "is not a") {
			t.Errorf("%s for %s: %v", version, target, err)
		}
	}
}

// Command release builds heft's release archives and their checksums. Run it through scripts/release.
package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/heftsim/heft/internal/output"
)

const allTargets = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"

var versionForm = regexp.MustCompile(`^v\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?$`)

// release is one version's set of archives.
type release struct {
	source, out string // folders
	version     string
	viewer      bool // include it where a C compiler for the target is at hand
	log         io.Writer
}

func main() {
	r := release{source: ".", log: os.Stderr}
	flag.StringVar(&r.out, "o", "dist", "the `FOLDER` for the archives")
	flag.BoolVar(&r.viewer, "viewer", true, "include the viewer where it can be built")
	targets := flag.String("targets", allTargets, "the `SYSTEMS` to build for")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: scripts/release [flags] VERSION")
		flag.PrintDefaults()
	}
	flag.Parse()
	if flag.NArg() != 1 {
		flag.Usage()
		os.Exit(2)
	}
	r.version = flag.Arg(0)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := r.make(ctx, strings.Split(*targets, ","))
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(2)
	}
}

// make writes an archive for each target, such as linux/amd64, and then SHA256SUMS.
func (r release) make(ctx context.Context, names []string) error {
	if !versionForm.MatchString(r.version) {
		return fmt.Errorf("%q is not a version such as v1.2.3", r.version)
	}
	targets := make([]target, len(names))
	for i, name := range names {
		var ok bool
		if targets[i].system, targets[i].cpu, ok = strings.Cut(name, "/"); !ok {
			return fmt.Errorf("%q is not a target such as linux/amd64", name)
		}
	}
	if err := os.MkdirAll(r.out, 0o755); err != nil {
		return err
	}

	var sums strings.Builder
	for _, t := range targets {
		name, sum, err := r.pack(ctx, t)
		if err != nil {
			return errors.Join(ctx.Err(), fmt.Errorf("%s: %w", t, err))
		}
		fmt.Fprintf(&sums, "%x  %s\n", sum, name)
		fmt.Fprintln(r.log, filepath.Join(r.out, name))
	}
	return output.Replace(filepath.Join(r.out, "SHA256SUMS"), func(w io.Writer) error {
		_, err := io.WriteString(w, sums.String())
		return err
	})
}

// pack writes one target's archive, and returns its name and SHA-256.
func (r release) pack(ctx context.Context, t target) (name string, sum []byte, err error) {
	stem := fmt.Sprintf("heft-%s-%s-%s", r.version, t.system, t.cpu)
	stage, err := os.MkdirTemp("", "heft-release")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage) //nolint:errcheck // it is only scratch
	if err := r.stage(ctx, t, filepath.Join(stage, stem)); err != nil {
		return "", nil, err
	}

	name, archive := stem+".tar.gz", tarball
	if t.system == "windows" {
		name, archive = stem+".zip", zipFile
	}
	if err := output.Replace(filepath.Join(r.out, name), func(w io.Writer) error { return archive(w, os.DirFS(stage)) }); err != nil {
		return "", nil, err
	}
	written, err := os.ReadFile(filepath.Join(r.out, name))
	hash := sha256.Sum256(written)
	return name, hash[:], err
}

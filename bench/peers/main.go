// Peers compares heft's physics with Jolt, Rapier and Bullet, for speed and accuracy.
//
//	go run ./bench/peers [-rounds 5]
//
// It installs the peers under .tools, once, and prints Markdown tables. A peer that
// cannot be installed is reported as missing. docs/performance.md has the method.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"

	"github.com/heftsim/heft/internal/scenes"
)

func main() {
	rounds := flag.Int("rounds", 5, "how often each engine is timed on each scene")
	flag.Parse()
	if *rounds < 1 || flag.NArg() > 0 {
		fmt.Fprintln(os.Stderr, "usage: peers [-rounds N], where N is 1 or more")
		os.Exit(2)
	}
	if err := run(*rounds, os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "peers:", err)
		os.Exit(1)
	}
}

func run(rounds int, out, progress io.Writer) (err error) {
	tools, err := toolsFolder()
	if err != nil {
		return err
	}
	engines := []engine{heft}
	for _, p := range peers {
		fmt.Fprintln(progress, "preparing", p.name)
		d, cause := p.start(embedded, tools)
		if cause != nil {
			fmt.Fprintf(out, "%s is missing: %v\n\n", p.name, cause)
			continue
		}
		defer func() { err = errors.Join(err, d.stop()) }()
		engines = append(engines, engine{d.title, d.run})
	}
	return compare(engines, rounds, out, progress)
}

func compare(engines []engine, rounds int, out, progress io.Writer) error {
	// Accuracy comes first: it runs every scene in full, which warms each engine up.
	accuracy, err := accuracyTable(engines, allChecks(), progress)
	if err != nil {
		return err
	}
	all := scenes.All()
	times, err := timeScenes(engines, all, rounds, progress)
	if err != nil {
		return err
	}
	absolute, ratios := speedTables(engines, all, times)
	fmt.Fprintf(out, "%s, %d cores, %s, %s. Rounds: %d.\n\n", processor(), runtime.NumCPU(), runtime.GOOS, runtime.Version(), rounds)
	fmt.Fprintln(out, absolute)
	if len(engines) > 1 {
		fmt.Fprintln(out, ratios)
	}
	_, err = fmt.Fprint(out, accuracy)
	return err
}

// processor returns the CPU's name where Linux gives it, and else its architecture.
func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	for line := range strings.Lines(string(info)) {
		if key, name, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			return strings.TrimSpace(name)
		}
	}
	return runtime.GOARCH
}

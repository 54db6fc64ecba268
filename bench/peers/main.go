// Peers compares heft's physics with Jolt, Rapier and Bullet, for speed and accuracy.
//
//	go run ./bench/peers [-run REGEXP] [-peers jolt,rapier,bullet] [-rounds 3] [-seed 1] [-driver PROGRAM]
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
	"regexp"
	"runtime"
	"slices"
	"strings"
)

func main() {
	r := comparison{engines: []engine{heft}, filter: regexp.MustCompile(""), progress: os.Stderr}
	chosen := peers
	var programs []string
	flag.IntVar(&r.rounds, "rounds", 3, "how often each engine is timed on each scene")
	flag.Uint64Var(&r.seed, "seed", 1, "the seed of the scenes")
	flag.Func("run", "run only what this `regexp` matches: a scene's name, queries, rollback or accuracy", func(pattern string) (err error) {
		r.filter, err = regexp.Compile(pattern)
		return err
	})
	flag.Func("peers", "the `list` of packaged peers to run, which may be empty (default jolt,rapier,bullet)", func(list string) (err error) {
		chosen, err = choosePeers(list)
		return err
	})
	flag.Func("driver", "also run this `program`, which speaks the protocol of bench/peers/protocol.go; may be repeated", func(program string) error {
		programs = append(programs, program)
		return nil
	})
	flag.Parse()
	if r.rounds < 1 || flag.NArg() > 0 {
		fmt.Fprintln(os.Stderr, "peers takes only flags, and -rounds must be 1 or more")
		os.Exit(2)
	}
	if err := run(r, chosen, programs, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "peers:", err)
		os.Exit(1)
	}
}

func choosePeers(list string) (chosen []peer, err error) {
	for name := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		i := slices.IndexFunc(peers, func(p peer) bool { return p.name == name })
		if i < 0 {
			return nil, fmt.Errorf("there is no peer called %q", name)
		}
		chosen = append(chosen, peers[i])
	}
	return chosen, nil
}

func run(r comparison, chosen []peer, programs []string, out io.Writer) (err error) {
	var drivers []*driver
	defer func() {
		for _, d := range drivers {
			err = errors.Join(err, d.stop())
		}
	}()
	for _, p := range chosen {
		tools, err := toolsFolder()
		if err != nil {
			return err
		}
		fmt.Fprintln(r.progress, "preparing", p.name)
		d, err := p.start(embedded, tools)
		if err != nil {
			fmt.Fprintf(out, "%s is missing: %v\n\n", p.name, err)
			continue
		}
		drivers = append(drivers, d)
	}
	for _, program := range programs {
		d, err := startDriver("", []string{program})
		if err != nil {
			return fmt.Errorf("%s: %w", program, err)
		}
		drivers = append(drivers, d)
	}
	for _, d := range drivers {
		r.engines = append(r.engines, engine{d.title, d.run})
	}
	return r.report(out)
}

func (c comparison) report(out io.Writer) error {
	fmt.Fprintf(out, "%s, %d cores, %s, %s. Seed %d, least of %d.\n", processor(), runtime.NumCPU(), runtime.GOOS, runtime.Version(), c.seed, c.rounds)
	printed := false
	for _, part := range []func() ([]table, error){c.sceneTables, c.queryTables, c.rollbackTables, c.accuracyTables} {
		tables, err := part()
		if err != nil {
			return err
		}
		for _, t := range tables {
			if len(t) > 1 {
				fmt.Fprint(out, "\n", t)
				printed = true
			}
		}
	}
	if !printed {
		return fmt.Errorf("%q matches no scene, nor queries, rollback or accuracy", c.filter)
	}
	return nil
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

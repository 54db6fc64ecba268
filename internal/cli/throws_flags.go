package cli

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/lab"
	"github.com/heftsim/heft/internal/lab/sheet"
	"github.com/heftsim/heft/internal/lab/trials"
	"github.com/heftsim/heft/internal/output"
	"github.com/heftsim/heft/scenarios"
)

// studyFlags say how logs are replayed, and what their throws were aimed at.
type studyFlags struct {
	scene, body, target, facing, trials string
	upright, ownAxes                    bool
	profileFlag
	logFlags
}

func (f *studyFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.target, "target", "", "what the throws were aimed at, as `X,Y,Z`")
	flags.BoolVar(&f.upright, "upright", false, "the target is upright: measure where a flight crosses its plane")
	flags.StringVar(&f.facing, "facing", "", "the `X,Y,Z` direction that an upright target faces (default: the release)")
	flags.StringVar(&f.trials, "trials", "", "a CSV `FILE` with each log's own target and release time, and columns to pass through")
	flags.BoolVar(&f.ownAxes, "own-axes", false, "take targets and give results in each log's own axes, unit and origin")
	flags.StringVar(&f.scene, "scene", "practice", "the `SCENE` to play in: a scenario's file, or a built-in's name")
	flags.StringVar(&f.body, "body", "", "take only the throws of the scene's body or supply `NAME`, whose own profile is then the one that counts")
	f.profileFlag.add(cmd)
	f.logFlags.add(cmd)
}

// study reads what the flags name.
func (f *studyFlags) study(cmd *cobra.Command) (s *lab.Study, err error) {
	s = &lab.Study{Open: openLog, Body: f.body, Upright: f.upright || cmd.Flags().Changed("facing"), OwnAxes: f.ownAxes}
	if s.Options.Log, err = f.options(cmd); err != nil {
		return nil, err
	}
	if s.Options.Profile, err = f.profile(cmd); err != nil {
		return nil, err
	}
	if err = f.aim(cmd, s); err != nil {
		return nil, err
	}
	load := scenarios.Builtin // a file named practice must not change the default
	if cmd.Flags().Changed("scene") {
		load = loadScenario
	}
	if s.Scene, err = load(f.scene); err != nil {
		return nil, err
	}
	return s, s.Check()
}

func (f *studyFlags) aim(cmd *cobra.Command, s *lab.Study) (err error) {
	given := cmd.Flags().Changed
	if given("target") {
		s.Target = new(geom.Vec3)
		if *s.Target, err = parseVector("--target", f.target); err != nil {
			return err
		}
	}
	if given("facing") {
		if s.Facing, err = parseVector("--facing", f.facing); err != nil {
			return err
		}
	}
	if given("trials") {
		if s.Trials, err = trials.Load(f.trials); err != nil {
			return fmt.Errorf("--trials: %w", err)
		}
	}
	return nil
}

func parseVector(flag, text string) (geom.Vec3, error) {
	const farthest = 1e9
	var v [3]float64
	parts := strings.Split(strings.Trim(strings.ReplaceAll(text, "−", "-"), "()[] "), ",")
	for i, part := range parts {
		value, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if len(parts) != len(v) || err != nil || !(math.Abs(value) <= farthest) {
			return geom.Vec3{}, fmt.Errorf("%s is %.60q; it must be three numbers with decimal points, as in 0,0,-4.5", flag, text)
		}
		v[i] = value
	}
	return geom.Vec3FromArray(v), nil
}

// logs returns those that some arguments stand for, each once. The trials table, the
// profile and earlier results may lie among them, and are passed over.
func (f *studyFlags) logs(args []string, s *lab.Study) (paths []string) {
	table, _ := os.Stat(f.trials) // nil is the same as no file
	profile, _ := os.Stat(f.profilePath)
	isBeside := func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && (os.SameFile(info, table) || os.SameFile(info, profile) || output.ThrowsCSV.Has(path) || output.ThrowsJSON.Has(path))
	}
	seen := map[string]bool{}
	for _, arg := range args {
		found := logsIn(arg, s.Options.Log)
		if len(args) > 1 || found[0] != arg { // as from a shell's *.csv, or a folder
			found = slices.DeleteFunc(found, isBeside)
		}
		for _, path := range found {
			if !seen[filepath.Clean(path)] {
				paths, seen[filepath.Clean(path)] = append(paths, path), true
			}
		}
	}
	return paths
}

// studyCaveats prints what was guessed about a study's logs, and what was repaired or left over.
func (c *console) studyCaveats(results *lab.Results) {
	const most = 10
	for _, guess := range sheet.Guesses(results) {
		c.say("guessed", guess)
	}
	c.caveats("", nil, sheet.Warnings(results, most))
}

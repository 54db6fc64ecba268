package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/lab/tune"
	"github.com/heftsim/heft/internal/output"
)

// tuneFlags are those of `heft tune`.
type tuneFlags struct {
	studyFlags
	output, estimator, sample string
	fit, fix                  []string
	json                      bool
}

func (f *tuneFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVarP(&f.output, "output", "o", "", "write the settings as a profile to `FILE`; - is standard output")
	flags.BoolVar(&f.json, "json", false, "print the findings as JSON")
	flags.StringSliceVar(&f.fit, "fit", nil, "fit only these `SETTINGS`: gain, release_lead, grip_opens (default all)")
	flags.StringArrayVar(&f.fix, "fix", nil, "hold a setting at a value, as in gain=1.2 or release_lead=40ms: `NAME[=VALUE]`")
	flags.StringVar(&f.estimator, "estimator", "", "tune for the estimator `NAME`: "+estimatorNames())
	flags.StringVar(&f.sample, "save-sample", "", "with no log, also write the synthetic sample to `FILE`")
	f.studyFlags.add(cmd)
	flags.Lookup("profile").Usage = "start from the settings in `FILE`, and keep those that are not fitted"
}

func (f *tuneFlags) check(cmd *cobra.Command, args []string) error {
	given := cmd.Flags().Changed
	switch isAimed := given("target") || given("trials"); {
	case len(args) == 0 && isAimed:
		return errors.New("tune takes one log or more with a target")
	case given("save-sample") && (len(args) > 0 || f.sample == "" || output.IsStandard(f.sample)):
		return errors.New("--save-sample takes a file of its own, and no log")
	case given("output") && f.output == "":
		return errors.New("-o needs a file's name")
	case f.json && output.IsStandard(f.output):
		return errors.New("--json and -o - cannot both have standard output")
	}
	return nil
}

// tuner reads what the flags name. Its study throws with the fixed settings.
func (f *tuneFlags) tuner(cmd *cobra.Command) (t tune.Tuner, err error) {
	if t.Study, err = f.study(cmd); err != nil {
		return t, err
	}
	start := t.Study.Profile()
	if cmd.Flags().Changed("estimator") {
		if start.Estimator, err = grip.ParseEstimator(f.estimator); err == nil {
			err = start.Check()
		}
		if err != nil {
			return t, fmt.Errorf("--estimator: %w", err)
		}
	}
	t.Study.Options.Profile = &start
	t.Free, err = f.free(cmd, &start)
	return t, err
}

// free returns the settings to fit, and puts the fixed values into a profile.
func (f *tuneFlags) free(cmd *cobra.Command, profile *grip.Profile) (free tune.Settings, err error) {
	for _, name := range f.fit {
		setting, err := tune.ParseSetting(name)
		if err != nil {
			return free, fmt.Errorf("--fit: %w", err)
		}
		free[setting] = true
	}
	asked := free
	if !cmd.Flags().Changed("fit") {
		free = tune.Settings{true, true, true}
	}
	if f.body != "" {
		if asked[tune.Threshold] {
			return free, fmt.Errorf("--fit: %v is the player's, and cannot be fitted for one --body", tune.Threshold)
		}
		free[tune.Threshold] = false
	}
	for _, fix := range f.fix {
		name, value, hasValue := strings.Cut(fix, "=")
		setting, err := tune.ParseSetting(name)
		if err == nil && asked[setting] {
			err = fmt.Errorf("%v is also in --fit", setting)
		} else if err == nil && hasValue {
			err = setting.Set(profile, value)
		}
		if err != nil {
			return free, fmt.Errorf("--fix: %w", err)
		}
		free[setting] = false
	}
	if free == (tune.Settings{}) {
		return free, errors.New("no setting is left to fit; `heft throws --profile` measures given ones")
	}
	return free, nil
}

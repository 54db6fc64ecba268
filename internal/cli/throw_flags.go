package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/scenarios"
)

// profileFlag is --profile.
type profileFlag struct{ profilePath string }

func (f *profileFlag) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.profilePath, "profile", "", "throw with the settings in `FILE`, as heft tune writes them")
}

// profile reads the file, or returns nil if none was given.
func (f *profileFlag) profile(cmd *cobra.Command) (*grip.Profile, error) {
	if !cmd.Flags().Changed("profile") {
		return nil, nil
	}
	if f.profilePath == "" {
		return nil, errors.New("--profile needs a file's name")
	}
	p, err := scenarios.LoadProfile(f.profilePath)
	if err != nil {
		return nil, err
	}
	return &p, nil
}

// throwFlags are --profile and one --estimator, for the commands that play throws.
type throwFlags struct {
	profileFlag
	estimator string
}

func (f *throwFlags) add(cmd *cobra.Command) {
	f.profileFlag.add(cmd)
	cmd.Flags().StringVar(&f.estimator, "estimator", "", "throw with the estimator `NAME`: "+estimatorNames())
}

// apply sets a run's options from the flags.
func (f *throwFlags) apply(cmd *cobra.Command, options *scenarios.Options) (err error) {
	if cmd.Flags().Changed("estimator") {
		if options.Estimator, err = grip.ParseEstimator(f.estimator); err == nil {
			err = (&grip.Profile{Estimator: options.Estimator}).Check()
		}
		if err != nil {
			return fmt.Errorf("--estimator: %w", err)
		}
	}
	options.Profile, err = f.profile(cmd)
	return err
}

// estimatorNames lists the estimators for a flag's help.
func estimatorNames() string {
	list := func(estimators []grip.Estimator) string {
		var names []string
		for _, e := range estimators {
			names = append(names, string(e))
		}
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("heft, or a re-implementation of another rule:\n%s;\nwith its own gain, %s", list(grip.Estimators()[1:]), list(grip.ShippedEstimators()))
}

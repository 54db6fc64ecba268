// Package backstage has what only heft's own viewer and commands do with a scenario.
package backstage

import (
	"github.com/heftsim/heft"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/internal/door"
	"github.com/heftsim/heft/internal/rerun"
	"github.com/heftsim/heft/scenarios"
)

// inside is what package scenarios keeps behind a scenario's door.
type inside interface {
	Record(*scenarios.Scenario, scenarios.Options, []rerun.Guest) (*scenarios.Run, rerun.Keeper, error)
	WithWalker(*scenarios.Scenario, func(step uint64) []interact.Control) (*scenarios.Scenario, string)
	Definitions(*scenarios.Scenario) func(name string) (heft.BodyDef, bool)
}

// Recording is a run that keeps its inputs, so that it can be gone over again.
type Recording struct {
	*scenarios.Run
	rerun.Keeper
}

// Record starts one, with guests beside the scenario's own players.
func Record(s *scenarios.Scenario, options scenarios.Options, guests ...rerun.Guest) (r Recording, err error) {
	r.Run, r.Keeper, err = door.Open[inside](s).Record(s, options, guests)
	return r, err
}

// WithWalker returns the scene with a desktop player who is played live, and their name.
// walk gives the inputs of the step after so many, and must give the same whenever it is asked again.
func WithWalker(s *scenarios.Scenario, walk func(step uint64) []interact.Control) (*scenarios.Scenario, string) {
	return door.Open[inside](s).WithWalker(s, walk)
}

// Definitions returns a look-up of how a scenario defines the body of a name, supplied ones included.
func Definitions(s *scenarios.Scenario) func(name string) (heft.BodyDef, bool) {
	return door.Open[inside](s).Definitions(s)
}

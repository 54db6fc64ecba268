// Package lab measures the throws in pose logs. A [Study] replays each log alone
// and gives its throws; [Throw.Measure] then flies one with any estimator or
// profile, and judges it against its target.
package lab

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/batch"
	"github.com/heftsim/heft/internal/lab/trials"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/xrinput"
)

// Game stands for the velocity that a log says its own game gave a throw.
const Game grip.Estimator = "game"

// Study is how logs are replayed, and what their throws were aimed at.
type Study struct {
	Scene *scenarios.Scenario
	// Options say how logs are read and, by their Profile, how throws are made.
	Options scenarios.Options
	// Open opens a log. If it is nil, [xrinput.Open] does.
	Open func(path string, options xrinput.Options) (*xrinput.Reader, error)

	// Target, if not nil, is that of each throw whose row of Trials gives none.
	Target *geom.Vec3
	// Upright and Facing are for each target whose row does not say.
	Upright bool
	Facing  geom.Vec3
	Trials  *trials.Table // or nil
	// OwnAxes takes targets, and gives results, in each log's own coordinates.
	OwnAxes bool
}

// Log is a recording to replay, with its rows of the trials table.
type Log struct {
	Path string
	Rows []*trials.Row

	options *xrinput.Options // by which it is read like its peers, or nil for the study's
}

// Logs joins paths to their rows, and warns of those on either side that are left over.
// Tables with the same columns will be read alike.
func (s *Study) Logs(paths []string) (logs []Log, warnings []string) {
	rows := make([][]*trials.Row, len(paths))
	if s.Trials != nil {
		rows, warnings = s.Trials.Match(paths)
		warnings = append(warnings, s.Trials.Warnings...)
	}
	options := xrinput.Alike(paths, s.Options.Log)
	for i, path := range paths {
		logs = append(logs, Log{path, rows[i], &options[i]})
	}
	return logs, warnings
}

// Profile returns the one that throws are made with, with its estimator named.
func (s *Study) Profile() grip.Profile {
	profile := s.Scene.ThrowProfile("", s.Options)
	profile.Estimator = cmp.Or(profile.Estimator, grip.Heft)
	return profile
}

// Results are a study's measures, in the order of its logs, their throws and the estimators.
type Results struct {
	Scene      string
	Profile    grip.Profile
	Estimators []grip.Estimator // those asked for, and then Game if some log has it
	Columns    []string         // of the trials table, which pass through
	OwnAxes    bool
	Logs       []Measured
	Warnings   []string // but for the logs' own
}

// Measured is one log's part of the results.
type Measured struct {
	*Recording
	Measures [][]Measure // by throw
}

// Run replays logs on every core, and measures each throw with some estimators.
// A log that cannot be read has an Err, and stops nothing.
func (s *Study) Run(ctx context.Context, paths []string, estimators []grip.Estimator, progress io.Writer) (*Results, error) {
	logs, warnings := s.Logs(paths)
	measured, err := batch.Map(ctx, logs, progress, "logs", func(log Log) Measured {
		return measureAll(ctx, s.Replay(ctx, log), estimators)
	})
	if err != nil {
		return nil, err
	}
	results := &Results{Scene: s.Scene.Name, Profile: s.Profile(), Estimators: estimators, OwnAxes: s.OwnAxes, Logs: measured, Warnings: warnings}
	if s.Trials != nil {
		results.Columns = s.Trials.Columns
	}
	for t := range results.Throws() {
		if t.Game != nil {
			results.Estimators = append(slices.Clip(estimators), Game)
			break
		}
	}
	results.Warnings = append(results.Warnings, s.doubts(results)...)
	return results, nil
}

func measureAll(ctx context.Context, r *Recording, estimators []grip.Estimator) Measured {
	all := make([][]Measure, len(r.Throws))
	for i, t := range r.Throws {
		wanted := estimators
		if t.Game != nil {
			wanted = append(slices.Clip(wanted), Game)
		}
		for _, estimator := range wanted {
			m, err := t.measureBy(estimator)
			if err = cmp.Or(err, ctx.Err()); err != nil {
				r.Throws, r.Misses, r.Err = nil, nil, err
				return Measured{Recording: r}
			}
			all[i] = append(all[i], m)
		}
		t.Release, t.stage, t.Moments = nil, nil, nil // 400 logs need not keep what they were measured by
	}
	return Measured{r, all}
}

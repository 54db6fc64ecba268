// Package lab measures the throws in pose logs. A [Study] replays each log alone
// and gives its throws; [Throw.Measure] then flies one with any estimator or
// profile, and judges it against its target.
package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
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
	// Body, if not "", names the only body whose throws are measured. The Profile of the Options then replaces its own.
	Body string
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
	// By lists the groupings of the results, each as the names of its columns.
	By [][]string
}

// Log is a recording to replay, with its rows of the trials table.
type Log struct {
	Path string
	Rows []*trials.Row
	// Session is the table of results of the UXF session that the log belongs to, or nil.
	Session *trials.Table

	options *xrinput.Options // These read it like the study's other logs. If they are nil, the study's own serve.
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
		logs = append(logs, Log{Path: path, Rows: rows[i], options: &options[i]})
	}
	return logs, append(warnings, s.joinSessions(logs)...)
}

// Results are a study's measures, in the order of its logs, their throws and the estimators.
type Results struct {
	Scene      string
	Profile    grip.Profile
	Estimators []grip.Estimator // those asked for, and then Game if some log has it
	Columns    []string         // of the tables, which pass through
	By         [][]string       // the groupings that were asked for
	OwnAxes    bool
	Logs       []Measured
	Warnings   []string // about the study; each log's Report has its own
}

// Measured is one log's part of the results.
type Measured struct {
	*Recording
	Measures [][]Measure // by throw
}

// Run replays logs on every core, and measures each throw with some estimators.
// A log that cannot be read has an Err, and stops nothing unless it is [Unclear].
func (s *Study) Run(ctx context.Context, paths []string, estimators []grip.Estimator, progress io.Writer) (*Results, error) {
	logs, warnings := s.Logs(paths)
	results := &Results{Scene: s.Scene.Name, Profile: s.Profile(), Estimators: estimators, Columns: s.tableColumns(logs), OwnAxes: s.OwnAxes}
	for _, names := range s.By {
		columns, err := resolveColumns(names, results.Columns)
		if err != nil {
			return nil, err
		}
		results.By = append(results.By, columns)
	}
	measured, err := batch.Map(ctx, logs, progress, "logs", func(log Log) Measured {
		return measureAll(ctx, s.Replay(ctx, log), estimators)
	})
	if err != nil {
		return nil, err
	}
	var recordings []*Recording
	for _, log := range measured {
		recordings = append(recordings, log.Recording)
	}
	if err := Unclear(recordings); err != nil {
		return nil, err
	}
	results.Logs = measured
	for t := range results.Throws() {
		if t.Game != nil {
			results.Estimators = append(slices.Clip(estimators), Game)
			break
		}
	}
	results.Warnings = slices.Concat(warnings, s.setupWarnings(results))
	return results, nil
}

// IsStream reports whether a log can be read only once.
func IsStream(path string) bool {
	info, err := os.Stat(path)
	return path == "-" || path == "/dev/stdin" || err == nil && !info.IsDir() && !info.Mode().IsRegular()
}

// Unclear returns an error if a log could be read in several ways, or disagrees with the others. That
// stops a study, since results without that log would look whole, and one flag or mapping cures it.
func Unclear(recordings []*Recording) error {
	unclear := slices.DeleteFunc(slices.Clone(recordings), func(rec *Recording) bool { return !errors.Is(rec.Err, xrinput.ErrUnclear) })
	switch len(unclear) {
	case 0:
		return nil
	case 1:
		return unclear[0].Err
	}
	return fmt.Errorf("%w\n%d of the %d logs are unclear, and that is the first", unclear[0].Err, len(unclear), len(recordings))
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
				return Measured{Recording: &Recording{Log: r.Log, Report: r.Report, Err: err}}
			}
			all[i] = append(all[i], m)
		}
		t.Release = nil // A large study cannot keep these for every throw.
		t.scene = nil
		t.Frames = nil
	}
	return Measured{r, all}
}

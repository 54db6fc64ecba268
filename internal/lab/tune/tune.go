// Package tune fits a throw's gain, release lead and opening threshold to the
// targets that people aimed at, and tests them on throws that it left out.
// docs/tuning.md has the method.
package tune

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/batch"
	"github.com/heftsim/heft/internal/lab"
)

// MinThrows is the fewest throws from which anything is fitted.
const MinThrows = 10

// Tuner tunes the profile of a study.
type Tuner struct {
	Study *lab.Study
	// Free are the settings to fit. The others stay as the study has them.
	Free     Settings
	Progress io.Writer
}

// Replay returns the recording of each log, and warnings about the trials table.
func (t Tuner) Replay(ctx context.Context, paths []string) ([]*lab.Recording, []string, error) {
	logs, warnings := t.Study.Logs(paths)
	recordings, err := batch.Map(ctx, logs, t.Progress, "logs", func(log lab.Log) *lab.Recording { return t.Study.Replay(ctx, log) })
	if err != nil {
		return nil, nil, err
	}
	return recordings, warnings, lab.Unclear(recordings)
}

// Tune fits the settings to those throws of the study's recordings that have a target.
func (t Tuner) Tune(ctx context.Context, recordings []*lab.Recording) (*Result, error) {
	for _, throw := range aimed(recordings) {
		if throw.HasOwnProfile && t.Study.Body == "" {
			return nil, fmt.Errorf("%s has a throw profile of its own, which the player's would not change: tune one body at a time, with --body NAME", throw.Body)
		}
	}
	start := t.Study.Profile()
	start.Gain = cmp.Or(start.Gain, 1)
	r := newResult(recordings, start)
	attempts, err := each(ctx, t, aimed(recordings), "throws", func(throw *lab.Throw) (*attempt, error) { return newAttempt(throw, start) })
	if err != nil {
		return nil, err
	}
	before, err := t.scores(ctx, attempts, func(int) grip.Profile { return start })
	if err != nil {
		return nil, err
	}
	r.Throws, r.Before = len(attempts), missesOf(before)
	if r.Throws < MinThrows {
		r.tooFew(t.Free)
		return r, nil
	}

	fits, err := each(ctx, t, indexes(Folds+1), "fits", func(fold int) (*fit, error) {
		return newFit(without(attempts, fold), start, t.Free), nil // The last fit leaves none out.
	})
	if err != nil {
		return nil, err
	}
	heldOut, err := t.scores(ctx, attempts, func(i int) grip.Profile { return fits[foldOf(i)].profile(start) })
	if err != nil {
		return nil, err
	}
	r.conclude(fits[Folds], t.Free, compare(before, heldOut))
	r.After, r.Written = new(missesOf(heldOut)), new(r.Before)
	if r.Verdict != Helps {
		return r, ctx.Err()
	}

	written, err := t.confirm(ctx, recordings, attempts, r)
	if errors.Is(err, errOtherThrows) && r.Profile.GripOpens != start.GripOpens {
		refused := r.Profile.GripOpens
		t.Free[Threshold] = false
		if r, err = t.Tune(ctx, recordings); err == nil {
			r.Settings.Threshold.Status = Kept
			r.Settings.Threshold.Why = fmt.Sprintf("%v would suit the throws, but in a replay it drops or misses some holds", refused)
		}
		return r, err
	} else if errors.Is(err, errOtherThrows) {
		r.Notes = append(r.Notes, "With this profile a replay has another number of throws, as when a wall blocks some.")
		err = nil
	}
	r.Written = new(missesOf(written))
	return r, err
}

// aimed returns the throws that have a target, and enough frames to be let go at another time.
func aimed(recordings []*lab.Recording) (throws []*lab.Throw) {
	for _, recording := range recordings {
		for _, t := range recording.Throws {
			if t.Target != nil && t.Opened < len(t.Frames) {
				throws = append(throws, t)
			}
		}
	}
	return throws
}

// scores simulates each attempt with the profile for its index.
func (t Tuner) scores(ctx context.Context, attempts []*attempt, profile func(int) grip.Profile) ([]*lab.Score, error) {
	return each(ctx, t, indexes(len(attempts)), "flights", func(i int) (*lab.Score, error) { return attempts[i].score(profile(i)) })
}

var errOtherThrows = errors.New("the replay has other throws")

// confirm returns the scores that `heft throws` gives with a result's profile. Only a whole replay
// shows what a threshold does to the holds between the throws, or a scene's walls and weights to a release.
func (t Tuner) confirm(ctx context.Context, recordings []*lab.Recording, attempts []*attempt, r *Result) (scores []*lab.Score, err error) {
	var paths []string
	throws := 0
	isPlain := t.Study.Scene.Name == "practice" && r.Settings.Threshold.Status != Fitted
	for _, recording := range recordings {
		if isPlain || lab.IsStream(recording.Path) {
			return t.scores(ctx, attempts, func(int) grip.Profile { return r.Profile })
		}
		paths = append(paths, recording.Path)
		throws += len(recording.Throws)
	}
	study := *t.Study
	study.Options.Profile = &r.Profile
	results, err := study.Run(ctx, paths, []grip.Estimator{r.Profile.Estimator}, t.Progress)
	if err != nil {
		return nil, err
	}
	for throw, measures := range results.Throws() {
		throws--
		if throw.Target != nil {
			scores = append(scores, measures[0].Score)
		}
	}
	if throws != 0 {
		return scores, errOtherThrows
	}
	return scores, nil
}

func indexes(count int) []int {
	all := make([]int, count)
	for i := range all {
		all[i] = i
	}
	return all
}

// each does jobs on every core, and returns their results or the first error.
func each[Job, Value any](ctx context.Context, t Tuner, jobs []Job, noun string, do func(Job) (Value, error)) ([]Value, error) {
	values := make([]Value, len(jobs))
	errs, err := batch.Map(ctx, indexes(len(jobs)), t.Progress, noun, func(i int) (err error) {
		values[i], err = do(jobs[i])
		return err
	})
	return values, cmp.Or(slices.Insert(errs, 0, err)...)
}

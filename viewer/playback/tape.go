// Package playback simulates a scenario once, or watches a live room, and keeps what a viewer needs to go to
// any moment of it: checkpoints, hands' paths, holds, throws and a log.
//
// It is the only part of the viewer that knows the Sim. A tape and its cursor are
// for one goroutine at a time.
//
// It is not promised, and may change in any release.
package playback

import (
	"math"
	"sort"
	"time"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios"
)

const (
	// firstSpacing is the work between two checkpoints, and so the most that a seek repeats.
	firstSpacing = 20 * time.Millisecond
	// Past so many checkpoints, or bytes of them, every other one goes.
	mostCheckpoints, checkpointBytes = 800, 64 << 20
)

// Tape is a run, as far as it has been simulated.
type Tape struct {
	Scenario *scenarios.Scenario
	Rate     float64 // steps a second
	Guest    *Guest  // or nil

	Record
	// Checks has the verdicts once Finished, in the order of Expectations.
	Expectations []scenarios.Expectation
	Checks       []scenarios.Check
	// Caveats are what was guessed and repaired in the logs, once Finished.
	Caveats []string

	// Result, once Finished, is without its events and bodies.
	Result *scenarios.Result

	Finished bool
	Err      error // what ended it early

	source source
	first  uint64 // the earliest step that a cursor can go to
	live   *live  // or nil, and then there is a run

	run         *scenarios.SeekableRun
	events      []scenarios.Event // of the step under way
	definition  func(name string) (heft.BodyDef, bool)
	checkpoints []*scenarios.Checkpoint
	room        int // bytes left for checkpoints
	spacing     time.Duration
	unsaved     time.Duration // the work since the last checkpoint
}

// source is what a tape's record is taken from.
type source interface {
	Sim() *heft.Sim
	BodyID(name string) (physics.BodyID, bool)
	State(id physics.BodyID) (physics.BodyState, bool)
	Inputs(dst []scenarios.PlayerInput) []scenarios.PlayerInput
}

type simulated struct{ *scenarios.SeekableRun }

func (s simulated) State(id physics.BodyID) (physics.BodyState, bool) {
	state, err := s.Sim().World().Body(id)
	return state, err == nil
}

// New starts a tape, with a guest beside the scenario's players unless that is nil.
func New(s *scenarios.Scenario, options scenarios.Options, guest *Guest) (*Tape, error) {
	var guests []scenarios.Guest
	scene := s
	if guest.IsWalker() {
		scene = guest.takeOver(s)
	} else if guest != nil {
		guests = append(guests, guest.join(s))
	}
	var t *Tape
	options.KeepReleases = true // for the ghosts
	options.OnEvent = func(e scenarios.Event) { t.events = append(t.events, e) }
	run, err := scene.StartSeekable(options, guests...)
	if err != nil {
		return nil, err
	}
	t = &Tape{
		Scenario: s, Rate: run.Sim().World().Settings().Rate, Guest: guest, Expectations: scene.Expectations(),
		source: simulated{run}, first: run.Sim().Steps(), run: run, definition: s.BodyDefs(), room: checkpointBytes, spacing: firstSpacing,
	}
	t.stepsBefore = t.first
	t.begin(t)
	if err := t.save(); err != nil {
		run.Close()
		return nil, err
	}
	return t, nil
}

// Close closes the logs, or leaves the room.
func (t *Tape) Close() {
	if t.live != nil {
		t.live.close()
	} else {
		t.run.Close()
	}
}

// IsLive reports whether the tape is of a room that is being watched, or was.
func (t *Tape) IsLive() bool { return t.live != nil }

// IsRoom reports whether the tape is of a room, live or recorded. Any name may turn up in one, and the user cannot play.
func (t *Tape) IsRoom() bool { return t.live != nil || t.Scenario.IsReplay() }

// Start returns the earliest time that a cursor can go to.
func (t *Tape) Start() float64 { return float64(t.first) / t.Rate }

// Steps returns how many steps have been simulated.
func (t *Tape) Steps() uint64 { return t.stepsBefore + uint64(len(t.costs)) }

// Duration returns how many seconds have been simulated.
func (t *Tape) Duration() float64 { return float64(t.Steps()) / t.Rate }

// Size returns about how many bytes a simulated tape takes.
func (t *Tape) Size() int {
	const perSample = 110 // with half of a compressed frame of its log
	size := checkpointBytes - t.room + t.stagedBytes
	for _, track := range t.Tracks {
		size += perSample * len(track.Samples)
	}
	return size
}

// StepAt returns the first step that ends at a time or after it.
func (t *Tape) StepAt(seconds float64) uint64 {
	const rounding = 1e-6 // of a step
	return uint64(max(float64(t.first), math.Ceil(min(seconds, t.Duration())*t.Rate-rounding)))
}

// IsBusy reports whether Advance has anything to do.
func (t *Tape) IsBusy() bool {
	return !t.Finished && (t.Guest == nil || t.Guest.covers(float64(t.Steps()+1)/t.Rate))
}

// Advance simulates for about so long, and at least one step if it is busy. A live tape stops at the present.
func (t *Tape) Advance(budget time.Duration) {
	if t.live != nil && t.IsBusy() {
		t.follow(budget)
		return
	}
	for start := time.Now(); t.IsBusy(); {
		if t.isDone() {
			t.finish()
			return
		}
		t.run.ReadAhead()
		before := time.Now()
		err := t.run.Step()
		after := time.Now()
		if err == nil {
			t.add(after.Sub(before), t.events)
			t.events = nil
			if t.unsaved += after.Sub(before); t.unsaved >= t.spacing {
				err = t.save()
			}
		}
		if err != nil {
			t.Err, t.Finished = err, true
			t.Close()
		}
		if after.Sub(start) >= budget {
			return
		}
	}
}

// isDone lets a guest play past the scenario's duration, and what they threw come down.
func (t *Tape) isDone() bool {
	const settle = 10 // s
	if !t.run.Done() || t.Guest == nil {
		return t.run.Done()
	}
	since := t.Duration() - t.Guest.end()
	return !t.Guest.IsLive() && since > 0 && (t.run.Sim().IsAtRest() || since > settle)
}

func (t *Tape) finish() {
	defer t.Close()
	result, err := t.run.Finish()
	if t.Err, t.Finished = err, true; err != nil {
		return
	}
	result.Events, result.Bodies = nil, nil
	t.Result, t.Checks = result, result.Checks
	for _, log := range result.Logs {
		for _, guess := range log.Guesses {
			t.Caveats = append(t.Caveats, log.Player+": guessed "+guess)
		}
	}
	t.Caveats = append(t.Caveats, result.Warnings...)
}

func (t *Tape) save() error {
	checkpoint, err := t.run.Save()
	if err != nil {
		return err
	}
	t.checkpoints, t.unsaved = append(t.checkpoints, checkpoint), 0
	if t.room -= checkpoint.Size; t.room >= 0 && len(t.checkpoints) <= mostCheckpoints {
		return nil
	}
	var kept []*scenarios.Checkpoint
	for i, c := range t.checkpoints {
		if i%2 == 0 {
			kept = append(kept, c)
		} else {
			t.room += c.Size
		}
	}
	t.checkpoints, t.spacing = kept, min(2*t.spacing, time.Hour)
	return nil
}

// checkpointBefore returns the last checkpoint at a step or before it.
func (t *Tape) checkpointBefore(step uint64) *scenarios.Checkpoint {
	return t.checkpoints[sort.Search(len(t.checkpoints), func(i int) bool { return t.checkpoints[i].Steps > step })-1]
}

// Package playback simulates a scenario once, or watches a live room, and keeps what a viewer needs to go to
// any moment of it: checkpoints, hands' paths, holds, throws and a log.
//
// It is the only part of the viewer that reads the Sim, and it does so through the public API alone.
// A run and its cursors must be used by one goroutine at a time.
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
	// firstCheckpointInterval is the time spent on steps between two checkpoints, and so the most that a seek repeats.
	firstCheckpointInterval = 20 * time.Millisecond
	// Beyond this many checkpoints, or this many bytes of them, every second one is dropped and the interval doubles.
	maxCheckpoints, checkpointBytes = 800, 64 << 20
)

// Run is a scenario as far as it has been simulated, or a live room as far as it has been watched.
type Run struct {
	Scenario *scenarios.Scenario
	Rate     float64 // steps a second
	Guest    *Guest  // or nil

	History
	// Checks has the verdicts once Finished, in the order of Expectations.
	Expectations []scenarios.Expectation
	Checks       []scenarios.Check
	// Caveats are what was guessed and repaired in the logs, once Finished.
	Caveats []string

	// Result is set once the run is Finished. Its events and bodies are left out, to save memory.
	Result *scenarios.Result

	Finished bool
	Err      error // the error that ended the run early, if any

	source    source
	firstStep uint64    // the earliest step that a cursor can go to
	live      *liveRoom // nil unless a room is being watched; the fields below are for a simulated run

	seekable            *scenarios.SeekableRun
	events              []scenarios.Event // those of the step that is being taken
	bodyDef             func(name string) (heft.BodyDef, bool)
	checkpoints         []*scenarios.Checkpoint
	bytesLeft           int // what is left of the checkpoints' budget
	checkpointInterval  time.Duration
	workSinceCheckpoint time.Duration
}

// source is where a run's history is read from: a simulation or a live room.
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

// New starts a run of a scenario. A guest, unless it is nil, plays beside the scenario's own players.
func New(s *scenarios.Scenario, options scenarios.Options, guest *Guest) (*Run, error) {
	var guests []scenarios.Guest
	scene := s
	if guest.IsWalker() {
		scene = guest.takeOver(s)
	} else if guest != nil {
		guests = append(guests, guest.join(s))
	}
	var r *Run
	options.KeepReleases = true // for the ghosts
	options.OnEvent = func(e scenarios.Event) { r.events = append(r.events, e) }
	seekable, err := scene.StartSeekable(options, guests...)
	if err != nil {
		return nil, err
	}
	r = &Run{
		Scenario: s, Rate: seekable.Sim().World().Settings().Rate, Guest: guest, Expectations: scene.Expectations(),
		source: simulated{seekable}, firstStep: seekable.Sim().Steps(), seekable: seekable, bodyDef: s.BodyDefs(),
		bytesLeft: checkpointBytes, checkpointInterval: firstCheckpointInterval,
	}
	r.stepsBefore = r.firstStep
	r.begin(r)
	if err := r.saveCheckpoint(); err != nil {
		seekable.Close()
		return nil, err
	}
	return r, nil
}

// Close closes the logs, or leaves the room.
func (r *Run) Close() {
	if r.live != nil {
		r.live.close()
	} else {
		r.seekable.Close()
	}
}

// IsLive reports whether the run is of a room that is being watched, or was.
func (r *Run) IsLive() bool { return r.live != nil }

// IsRoom reports whether the run is of a room, live or recorded. Bodies and players of any name may appear in a room,
// and the user cannot play in it.
func (r *Run) IsRoom() bool { return r.live != nil || r.Scenario.IsReplay() }

// Start returns the earliest time that a cursor can go to.
func (r *Run) Start() float64 { return float64(r.firstStep) / r.Rate }

// Steps returns how many steps have been simulated.
func (r *Run) Steps() uint64 { return r.stepsBefore + uint64(len(r.costs)) }

// Duration returns how many seconds have been simulated.
func (r *Run) Duration() float64 { return float64(r.Steps()) / r.Rate }

// Size returns about how many bytes a simulated run takes.
func (r *Run) Size() int {
	const perSample = 110 // bytes, for a hand's sample and its half of the log's compressed frame
	size := checkpointBytes - r.bytesLeft + r.savedBytes
	for _, track := range r.Tracks {
		size += perSample * len(track.Samples)
	}
	return size
}

// StepAt returns the first step that ends at a time or after it.
func (r *Run) StepAt(seconds float64) uint64 {
	const rounding = 1e-6 // of a step
	return uint64(max(float64(r.firstStep), math.Ceil(min(seconds, r.Duration())*r.Rate-rounding)))
}

// IsBusy reports whether Advance has anything to do.
func (r *Run) IsBusy() bool {
	return !r.Finished && (r.Guest == nil || r.Guest.hasInputPast(float64(r.Steps()+1)/r.Rate))
}

// Advance simulates for about the given time, and takes at least one step if the run is busy. A live run stops at the
// present.
func (r *Run) Advance(budget time.Duration) {
	if r.live != nil && r.IsBusy() {
		r.pollRoom(budget)
		return
	}
	for start := time.Now(); r.IsBusy(); {
		if r.isDone() {
			r.finish()
			return
		}
		r.seekable.ReadAhead()
		before := time.Now()
		err := r.seekable.Step()
		after := time.Now()
		if err == nil {
			r.add(after.Sub(before), r.events)
			r.events = nil
			r.workSinceCheckpoint += after.Sub(before)
			if r.workSinceCheckpoint >= r.checkpointInterval {
				err = r.saveCheckpoint()
			}
		}
		if err != nil {
			r.Err, r.Finished = err, true
			r.Close()
		}
		if after.Sub(start) >= budget {
			return
		}
	}
}

// isDone reports whether the run has reached its end. A guest may play past the scenario's duration, and what they
// threw gets time to land.
func (r *Run) isDone() bool {
	const settle = 10 // s
	if !r.seekable.Done() || r.Guest == nil {
		return r.seekable.Done()
	}
	since := r.Duration() - r.Guest.end()
	return !r.Guest.IsLive() && since > 0 && (r.seekable.Sim().IsAtRest() || since > settle)
}

func (r *Run) finish() {
	defer r.Close()
	result, err := r.seekable.Finish()
	r.Err, r.Finished = err, true
	if err != nil {
		return
	}
	result.Events, result.Bodies = nil, nil
	r.Result, r.Checks = result, result.Checks
	for _, log := range result.Logs {
		for _, guess := range log.Guesses {
			r.Caveats = append(r.Caveats, log.Player+": guessed "+guess)
		}
	}
	r.Caveats = append(r.Caveats, result.Warnings...)
}

func (r *Run) saveCheckpoint() error {
	checkpoint, err := r.seekable.Save()
	if err != nil {
		return err
	}
	r.checkpoints = append(r.checkpoints, checkpoint)
	r.workSinceCheckpoint = 0
	r.bytesLeft -= checkpoint.Size
	if r.bytesLeft >= 0 && len(r.checkpoints) <= maxCheckpoints {
		return nil
	}
	var kept []*scenarios.Checkpoint
	for i, c := range r.checkpoints {
		if i%2 == 0 {
			kept = append(kept, c)
		} else {
			r.bytesLeft += c.Size
		}
	}
	r.checkpoints, r.checkpointInterval = kept, min(2*r.checkpointInterval, time.Hour)
	return nil
}

// checkpointBefore returns the last checkpoint at or before a step.
func (r *Run) checkpointBefore(step uint64) *scenarios.Checkpoint {
	return r.checkpoints[sort.Search(len(r.checkpoints), func(i int) bool { return r.checkpoints[i].Steps > step })-1]
}

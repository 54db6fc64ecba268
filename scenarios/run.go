package scenarios

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// Options are what a run adds to its scenario. The zero value adds nothing.
type Options struct {
	// Log settles what the players' logs leave open. It wins over the scenario's own keys.
	Log xrinput.Options
	// Workers, if not 0, replaces the scenario's. Results do not depend on it.
	Workers int
	// Trace, if set, gets a line of JSON after every step, with every body.
	Trace io.Writer
	// Profile, if set, replaces every player's throw profile, and Estimator then its estimator.
	Profile   *grip.Profile
	Estimator grip.Estimator
	// KeepReleases gives the events of tracked hands' throws and drops their [Release].
	KeepReleases bool
	// OnEvent, if set, is given each event as it happens. The run of a room's recording then keeps none,
	// and its memory does not grow with the recording's length.
	OnEvent func(Event)
	// NewSim, if set, is called in place of [heft.New], once for each run or room, so that a game can add
	// its own code to the scene's settings. It must keep the rate, and add no body or player. The scene's
	// supply, its spawners and KeepReleases are hooks in those settings: wrap them, or they are lost.
	NewSim func(heft.Settings) (*heft.Sim, error)
}

// settleTime is how long, in seconds, a run without a duration may go on past its inputs.
const settleTime = 10

// instant, in seconds, is how far apart rounding may put two times that are meant to be equal.
const instant = 1e-9

// Run is one playing of a scenario, to be stepped by hand. It is for one goroutine at a time.
type Run struct {
	scenario *Scenario
	options  Options
	sim      *heft.Sim
	err      error // the first, which ends the run

	bodies      map[string]physics.BodyID // those that are there now
	firstIDs    map[string]physics.BodyID // those at the start, which a request may still name
	bodyNames   map[physics.BodyID]string // removed ones too, which events may still name
	labels      map[string][]string       // by the body's name
	kinds       map[string]string         // by the body's name
	joints      map[string]physics.JointID
	playerNames map[claim.PlayerID]string
	bodyScratch []physics.BodyID

	actors    []*actor
	script    []scriptEntry // the entries that have yet to start
	active    []scriptEntry // those that have started, and not ended
	copies    map[*template]copies
	debris    []string // the fragments of copies, oldest first
	inputsEnd float64  // the time of the last input, as far as it is known yet

	playback     *playback // set if the scenario is a room's recording
	network      *network  // set if a player has a net, but never in a rerun
	arrivals     *arrivals // set in a seekable run with a network, and shared with its reruns
	arrivalsUsed int       // how many of those this run has had

	report
}

// report is the part of a run that only its results need. A rerun starts with an empty one.
type report struct {
	trace    *json.Encoder
	releases releases
	events   []Event
	tally    *tally // It is nil in a rerun.
	checks   []Check
	due      []int // These are the indices of the expectations whose step is yet to come, soonest first.
}

// Run plays the scenario to its end. A failed expectation is not an error: see [Result.Passed].
func (s *Scenario) Run(ctx context.Context, options Options) (*Result, error) {
	r, err := s.Start(options)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	for !r.Done() {
		if err := cmp.Or(ctx.Err(), r.Step()); err != nil {
			return nil, err
		}
	}
	return r.finish()
}

// Start builds the scene and opens its logs. The caller must close the run.
func (s *Scenario) Start(options Options) (*Run, error) {
	r := &Run{
		scenario:    s,
		options:     options,
		script:      s.script,
		bodies:      map[string]physics.BodyID{},
		bodyNames:   map[physics.BodyID]string{},
		labels:      map[string][]string{},
		kinds:       map[string]string{},
		joints:      map[string]physics.JointID{},
		playerNames: map[claim.PlayerID]string{},
		copies:      map[*template]copies{},
		report:      report{tally: newTally(s), events: []Event{}},
	}
	if options.Trace != nil {
		r.trace = json.NewEncoder(options.Trace)
	}
	if err := r.build(); err != nil {
		r.Close()
		return nil, err
	}
	for _, a := range s.script {
		r.inputsEnd = max(r.inputsEnd, a.end)
	}
	r.scheduleChecks()
	r.checkDue()
	return r, nil
}

// Sim returns the simulation. The caller must not step it or add players, since the run does that.
func (r *Run) Sim() *heft.Sim { return r.sim }

// Done reports whether the run has reached its duration or, without one, whether
// the inputs have ended, all is at rest and every player with a net sees that.
func (r *Run) Done() bool {
	if r.playback != nil {
		return !r.playback.More()
	}
	if s := r.scenario; s.duration != untilRest {
		return r.sim.Steps() >= s.stepAt(s.duration)
	}
	if slices.ContainsFunc(r.actors, func(a *actor) bool { return !a.isDone() }) {
		return false
	}
	if r.sim.Steps() == 0 || len(r.script)+len(r.active)+len(r.due) > 0 || r.sim.Time() < r.inputsEnd-instant {
		return false
	}
	return r.sim.IsAtRest() && r.linksHaveSettled() || r.endOfStep() > r.inputsEnd+settleTime+instant
}

// Step takes one step. After an error it takes none, and returns that error again.
func (r *Run) Step() error {
	if r.err != nil {
		return r.err
	}
	if r.playback != nil {
		r.stepPlayback()
	} else {
		r.stepPlayers()
	}
	for _, e := range r.sim.Events() {
		r.noteEvent(r.describe(&e))
		// A room plays on after a fault, and so must its recording.
		if e.Type.IsFault() && r.playback == nil {
			r.fail(r.placeOf(e.Body).Errorf("at %.3f s, %w", e.Time, r.sim.Fault(&e)))
		}
	}
	r.followReleases()
	if len(r.events) > maxEvents {
		r.fail(r.scenario.place.Errorf("the run has too many events: the limit is %d", maxEvents))
	}
	if r.sim.Steps() > maxSteps && r.playback == nil {
		r.fail(r.scenario.place.Errorf("the run has too many steps: the limit is %d", maxSteps))
	}
	r.checkDue()
	if r.trace != nil {
		r.fail(r.trace.Encode(traceLine{r.sim.Time(), r.bodyStates()}))
	}
	return r.err
}

// noteEvent passes an event on, and keeps it. A room's recording must play to its end however many events
// it has, so there they are left out once the limit is reached, or altogether if OnEvent takes them.
func (r *Run) noteEvent(e Event) {
	if r.tally != nil {
		r.tally.add(&e)
	}
	if r.options.OnEvent != nil {
		r.options.OnEvent(e)
	}
	switch {
	case r.playback != nil && r.options.OnEvent != nil:
	case r.playback != nil && len(r.events) == maxEvents:
		r.playback.eventsLeftOut++
	default:
		if len(r.events) == cap(r.events) {
			// Events are large. Growing by a quarter, as append does, would allocate five times the list's final size.
			r.events = slices.Grow(r.events, len(r.events))
		}
		r.events = append(r.events, e)
	}
}

func (r *Run) stepPlayers() {
	r.fail(r.runScript())
	for _, a := range r.actors {
		r.fail(a.prepareStep(r))
	}
	for _, a := range r.actors {
		r.fail(a.sendCommands(r))
	}
	r.networkTurn((*Run).exchange)
	r.stepSim()
	r.networkTurn((*Run).serveStep)
}

// stepSim steps the Sim, and lets the scene react to what happened.
func (r *Run) stepSim() {
	r.sim.Step()
	events := r.sim.Events()
	for i := range events {
		r.react(&events[i])
	}
	r.followGame()
}

// Finish reads the rest of each log, checks the expectations and returns the result so far.
func (r *Run) Finish() (*Result, error) {
	result, err := r.finish()
	if err == nil {
		result.Events = slices.Clone(result.Events)
	}
	return result, err
}

// finish is Finish without the copy: the result shares the run's list of events.
func (r *Run) finish() (*Result, error) {
	var room *RoomReport
	warnings := r.scenario.warnings
	if r.playback != nil {
		room, warnings = r.finishPlayback()
	} else if r.network != nil {
		warnings = slices.Concat(warnings, r.network.warnings)
	}
	result := &Result{
		Name:     r.scenario.Name,
		Steps:    r.sim.Steps(),
		Time:     r.sim.Time(),
		Hash:     fmt.Sprintf("%016x", r.sim.Hash()),
		Events:   r.events,
		Bodies:   r.bodyStates(),
		Joints:   r.jointStates(),
		Views:    r.views(),
		Players:  r.playerStates(),
		Usage:    r.tally.usage(),
		Checks:   r.finishChecks(),
		Room:     room,
		Warnings: append([]string{}, warnings...),
	}
	for _, a := range r.actors {
		r.fail(a.reportLog(result))
	}
	if r.err != nil {
		return nil, r.err
	}
	return result, nil
}

// Close closes the files that the run reads.
func (r *Run) Close() {
	if r.playback != nil {
		_ = r.playback.file.Close() // It was only read.
	}
	for _, a := range r.actors {
		if a.log != nil {
			_ = a.log.Close() // It was only read.
		}
	}
}

func (r *Run) fail(err error) { r.err = cmp.Or(r.err, err) }

func (r *Run) endOfStep() float64 { return float64(r.sim.Steps()+1) / r.scenario.settings.Rate }

// isDue reports whether a time lies within the coming step, or before it.
func (r *Run) isDue(time float64) bool { return time <= r.endOfStep()+instant }

// Events returns all the events so far. They must not be changed.
func (r *Run) Events() []Event { return r.events }

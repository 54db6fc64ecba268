package scenarios

import (
	"fmt"
	"maps"
	"slices"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/xrinput"
)

// SeekableRun is a [Run] that keeps its inputs, so that a viewer can go back to any step of it.
// It and its reruns are for one goroutine at a time. It is not promised, and may change in any release.
type SeekableRun struct{ *Run }

// Guest is a tracked player who joins a scenario's own players, and whose frames may be made as the run goes.
// It is not promised, and may change in any release.
type Guest struct {
	Name string
	// Source must have a frame past the end of a step before that step is taken.
	Source xrinput.Source
}

// Checkpoint is the state of a [SeekableRun] between two steps. It is not promised, and may change in any release.
type Checkpoint struct {
	// Steps is the number of steps that had been taken.
	Steps uint64
	// Size is roughly how many bytes the checkpoint takes.
	Size int

	snapshot []byte
	run      Run
}

// Rerun repeats the steps of a [SeekableRun] bit for bit, in a Sim of its own. It keeps no events and
// checks no expectations. It is not promised, and may change in any release.
type Rerun struct{ run *Run }

// StartSeekable is [Scenario.Start] for a run that can be gone over again.
// It is not promised, and may change in any release.
func (s *Scenario) StartSeekable(options Options, guests ...Guest) (*SeekableRun, error) {
	if s.replay != nil && len(guests) > 0 {
		return nil, fmt.Errorf("%s: nobody can join a room's recording", s.Name)
	}
	r, err := s.Start(options)
	if err != nil {
		return nil, err
	}
	for _, guest := range guests {
		p := &player{place: s.place, leave: never}
		p.def.Name = guest.Name
		p.def.Throw = options.throwOf(s.throw)
		r.actors = append(r.actors, &actor{player: p, source: guest.Source})
	}
	for _, a := range r.actors {
		if a.source != nil {
			a.source = &playhead{cache: &frameCache{source: a.source}}
		}
	}
	if r.network != nil {
		r.arrivals = &arrivals{}
	}
	return &SeekableRun{r}, nil
}

// ReadAhead reads the frames that the next step will play, so that the step can be timed without
// the reading. It leaves any error for the step to report.
func (r *SeekableRun) ReadAhead() {
	if r.playback != nil {
		r.playback.More()
		return
	}
	for _, a := range r.actors {
		ahead := *a.source.(*playhead)
		for !a.hasLeft && r.isDue(a.join+ahead.last.Time) {
			if _, err := ahead.Next(); err != nil {
				break
			}
		}
	}
}

// Inputs appends the present state of each player's devices to dst.
func (r *SeekableRun) Inputs(dst []PlayerInput) []PlayerInput { return r.inputs(dst) }

// Save returns a checkpoint of the run as it is now.
func (r *SeekableRun) Save() (*Checkpoint, error) {
	snapshot, err := r.sim.MarshalBinary()
	if err != nil {
		return nil, err
	}
	const bytesPerName, bytesPerActor = 64, 1500
	return &Checkpoint{
		Steps:    r.sim.Steps(),
		Size:     len(snapshot) + bytesPerName*len(r.bodies) + bytesPerActor*len(r.actors),
		snapshot: slices.Clone(snapshot),
		run:      r.fork(nil),
	}, nil
}

// Rerun returns a rerun that stands at one of the run's checkpoints.
func (r *SeekableRun) Rerun(from *Checkpoint) (*Rerun, error) {
	// The players and any recording come with the checkpoint.
	scene := r.scenario.withoutPlayers()
	run, err := scene.Start(Options{Workers: r.sim.World().Settings().Workers})
	if err != nil {
		return nil, err
	}
	rerun := &Rerun{run}
	return rerun, rerun.Restore(from)
}

// fork returns a copy of the run for another Sim. It copies whatever a step changes, and leaves out what
// only results need. The tables of names are shared: they only grow, and alike in every rerun.
func (r *Run) fork(sim *heft.Sim) Run {
	f := *r
	f.sim = sim
	f.report = report{}
	f.options.OnEvent = nil
	f.network = nil
	f.bodies = maps.Clone(r.bodies)
	f.active = slices.Clone(r.active)
	f.copies = maps.Clone(r.copies)
	f.actors = make([]*actor, len(r.actors))
	for i, a := range r.actors {
		f.actors[i] = new(*a)
		f.actors[i].link = nil
		if a.source != nil {
			f.actors[i].source = new(*a.source.(*playhead))
		}
	}
	if r.playback != nil {
		r.playback.isForked = true
		f.playback = &playback{Playback: r.playback.Fork(), isForked: true}
	}
	return f
}

// Restore moves the rerun to a checkpoint of the same run.
func (r *Rerun) Restore(c *Checkpoint) error {
	if err := r.run.sim.UnmarshalBinary(c.snapshot); err != nil {
		return err
	}
	*r.run = c.run.fork(r.run.sim)
	return nil
}

// Step takes one step, which the run itself must have taken already.
func (r *Rerun) Step() error {
	r.run.events = r.run.events[:0]
	return r.run.Step()
}

// Sim returns the rerun's simulation, which the caller must not change.
func (r *Rerun) Sim() *heft.Sim { return r.run.sim }

// Inputs appends the present state of each player's devices to dst.
func (r *Rerun) Inputs(dst []PlayerInput) []PlayerInput { return r.run.inputs(dst) }

package scenarios

import (
	"fmt"
	"maps"
	"slices"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/internal/rerun"
)

// keeper is a [rerun.Keeper].
type keeper struct{ *Run }

// repeat is a [rerun.Rerun].
type repeat struct{ run *Run }

// saved is the state of a checkpoint.
type saved struct {
	sim []byte
	run Run
}

// Record is [Scenario.Start] for a run that is to be played again.
func (backstage) Record(s *Scenario, options Options, guests []rerun.Guest) (*Run, rerun.Keeper, error) {
	if s.replay != nil && len(guests) > 0 {
		return nil, nil, fmt.Errorf("%s: nobody can join a room's recording", s.Name)
	}
	r, err := s.Start(options)
	if err != nil {
		return nil, nil, err
	}
	for _, guest := range guests {
		p := &player{place: s.place, leave: never}
		p.def.Name, p.def.Throw = guest.Name, options.throwOf(s.throw)
		r.actors = append(r.actors, &actor{player: p, source: guest.Source})
	}
	for _, a := range r.actors {
		if a.source != nil {
			a.source = &playhead{reel: &reel{source: a.source}}
		}
	}
	if r.network != nil {
		r.arrivals = &arrivals{}
	}
	return r, keeper{r}, nil
}

func (r keeper) ReadAhead() {
	if r.playback != nil {
		r.playback.More()
		return
	}
	for _, a := range r.actors {
		ahead := *a.source.(*playhead)
		for more := !a.isOut; more && a.join+ahead.last.Time <= r.endOfStep()+instant; {
			_, err := ahead.Next()
			more = err == nil
		}
	}
}

func (r keeper) Inputs(dst []rerun.Input) []rerun.Input { return r.inputs(dst) }

func (r keeper) Save() (*rerun.Checkpoint, error) {
	sim, err := r.sim.MarshalBinary()
	if err != nil {
		return nil, err
	}
	const perName, perActor = 64, 1500
	size := len(sim) + perName*len(r.bodies) + perActor*len(r.actors)
	return &rerun.Checkpoint{Steps: r.sim.Steps(), Size: size, State: &saved{slices.Clone(sim), r.fork(nil)}}, nil
}

// fork copies whatever a step changes, and leaves out what only results need. The
// tables of names only ever grow, alike in every rerun, so they are shared.
func (r *Run) fork(sim *heft.Sim) Run {
	f := *r
	f.sim, f.trace, f.events, f.checks, f.due = sim, nil, nil, nil, nil
	f.tally, f.options.OnEvent = nil, nil
	f.bodies, f.active, f.supplied = maps.Clone(r.bodies), slices.Clone(r.active), slices.Clone(r.supplied)
	f.debris = slices.Clone(r.debris)
	f.stocks, f.releases, f.network = maps.Clone(r.stocks), releases{}, nil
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

func (r keeper) Rerun(from *rerun.Checkpoint) (rerun.Rerun, error) {
	scene := *r.scenario
	scene.players, scene.replay, scene.expect = nil, nil, nil // they come with the checkpoint
	run, err := scene.Start(Options{Workers: r.sim.World().Settings().Workers})
	if err != nil {
		return nil, err
	}
	return repeat{run}, repeat{run}.Restore(from)
}

func (r repeat) Restore(c *rerun.Checkpoint) error {
	state := c.State.(*saved)
	if err := r.run.sim.UnmarshalBinary(state.sim); err != nil {
		return err
	}
	*r.run = state.run.fork(r.run.sim)
	return nil
}

func (r repeat) Step() error {
	r.run.events = r.run.events[:0]
	return r.run.Step()
}

func (r repeat) Sim() *heft.Sim { return r.run.sim }

func (r repeat) Inputs(dst []rerun.Input) []rerun.Input { return r.run.inputs(dst) }

package scenarios

import (
	"fmt"
	"maps"
	"slices"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/internal/mirror"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// Guest is a player beside a scenario's own, whose frames may be made as the run
// goes. A step reads up to the first frame past its end, so the source must have that by then.
type Guest struct {
	Name   string
	Source xrinput.Source
}

// Recording is a run that keeps its inputs, so that a [Rerun] can go over it again
// from any [Checkpoint]. It and its reruns are for one goroutine at a time.
type Recording struct{ *Run }

// Record is [Scenario.Start] for a run that is to be played again.
func (s *Scenario) Record(options Options, guests ...Guest) (Recording, error) {
	if s.replay != nil && len(guests) > 0 {
		return Recording{}, fmt.Errorf("%s: nobody can join a room's recording", s.Name)
	}
	r, err := s.Start(options)
	if err != nil {
		return Recording{}, err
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
	return Recording{r}, nil
}

// ReadAhead reads the frames that the next step will play, so that the step can be
// timed without that. The step reports any fault.
func (r Recording) ReadAhead() {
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

// Events returns all the events so far. They must not be changed.
func (r Recording) Events() []Event { return r.events }

// BodyID returns the id of a body that is there now.
func (r Recording) BodyID(name string) (physics.BodyID, bool) {
	id, present := r.bodies[name]
	return id, present
}

// Inputs appends what each player's devices do now to dst.
func (r Recording) Inputs(dst []Input) []Input { return r.inputs(dst) }

// Checkpoint is a recording between two steps.
type Checkpoint struct {
	// Steps is the number of steps taken.
	Steps uint64
	sim   []byte
	run   Run
}

// Size returns about how many bytes the checkpoint takes.
func (c *Checkpoint) Size() int {
	const perName, perActor = 64, 1500
	return len(c.sim) + perName*len(c.run.bodies) + perActor*len(c.run.actors)
}

// Save returns a checkpoint of the present.
func (r Recording) Save() (*Checkpoint, error) {
	sim, err := r.sim.MarshalBinary()
	if err != nil {
		return nil, err
	}
	return &Checkpoint{Steps: r.sim.Steps(), sim: slices.Clone(sim), run: r.fork(nil)}, nil
}

// fork copies whatever a step changes, and leaves out what only results need. The
// tables of names only ever grow, alike in every rerun, so they are shared.
func (r *Run) fork(sim *heft.Sim) Run {
	f := *r
	f.sim, f.trace, f.events, f.checks, f.due = sim, nil, nil, nil, nil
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
		f.playback = &playback{Playback: r.playback.Fork()}
	}
	return f
}

// Rerun repeats the steps that a recording has taken, bit for bit. It keeps no
// events and judges nothing.
type Rerun struct{ run *Run }

// Rerun returns a rerun that stands at a checkpoint of this recording.
func (r Recording) Rerun(from *Checkpoint) (Rerun, error) {
	scene := *r.scenario
	scene.players, scene.replay, scene.expect = nil, nil, nil // they come with the checkpoint
	run, err := scene.Start(Options{Workers: r.sim.World().Settings().Workers})
	if err != nil {
		return Rerun{}, err
	}
	return Rerun{run}, Rerun{run}.Restore(from)
}

// Restore goes to a checkpoint of the same recording.
func (r Rerun) Restore(c *Checkpoint) error {
	if err := r.run.sim.UnmarshalBinary(c.sim); err != nil {
		return err
	}
	*r.run = c.run.fork(r.run.sim)
	return nil
}

// Step takes one step. It must not pass the recording.
func (r Rerun) Step() error {
	r.run.events = r.run.events[:0]
	return r.run.Step()
}

// Sim returns the simulation, to look at.
func (r Rerun) Sim() *heft.Sim { return r.run.sim }

// Inputs appends what each player's devices do now to dst.
func (r Rerun) Inputs(dst []Input) []Input { return r.run.inputs(dst) }

// Input is what one player's devices do at the end of a step.
type Input struct {
	Name string
	// ID is zero before the first step.
	ID claim.PlayerID
	// Frame has a lost device where it was last seen, Valid but not Tracked.
	Frame xrinput.Frame
	// Settings are the player's, with the grip's thresholds filled in.
	Settings hands.Settings
	// Ended says that the log is over, and that is why nothing is tracked.
	Ended bool
}

// playedFrame returns what has reached the Sim of a player who is elsewhere.
func (r *Run) playedFrame(id claim.PlayerID) xrinput.Frame {
	frame := mirror.Of(r.sim).Frame(id)
	frame.Origin, frame.Head.Valid = geom.Pose{}, frame.Head.Tracked // its poses are in the world
	for side := range frame.Hands {
		hand := &frame.Hands[side]
		hand.Valid, hand.HasAim = hand.Tracked || hand.Pose.Position != geom.Vec3{}, true
	}
	return frame
}

func (r *Run) inputs(dst []Input) []Input {
	for _, a := range r.actors {
		if a.isOut || a.id == (claim.PlayerID{}) && a.join > 0 {
			continue
		}
		in := Input{Name: a.def.Name, ID: a.id, Settings: a.def.Settings, Ended: a.ended && r.sim.Time() > a.fedTo+instant}
		if a.isRemote {
			in.Frame = r.playedFrame(a.id)
			in.Ended = in.Ended && !in.Frame.Hands[xrinput.Left].Tracked && !in.Frame.Hands[xrinput.Right].Tracked
		} else {
			in.Frame = a.source.(*playhead).stepTo(r.sim.Time()-a.join, 1/r.scenario.settings.Rate)
		}
		if in.Settings.GripCloses == 0 {
			in.Settings.GripCloses, in.Settings.GripOpens = xrinput.DefaultGripCloses, xrinput.DefaultGripOpens
		}
		in.Settings.GripCloses, in.Settings.GripOpens = a.def.Throw.Thresholds(in.Settings.GripCloses, in.Settings.GripOpens)
		if status, _ := r.sim.Interaction().Status(a.id); a.def.Interaction.Desktop {
			in.Frame, in.Ended = xrinput.Frame{Time: r.sim.Time()}, false
			if in.Settings.Pointer, in.Settings.Grips = true, hands.NoGrips; status.Desktop {
				in.Frame.Head = xrinput.TrackedAt(status.Eye)
			}
		}
		if in.Settings.Pointer {
			in.Frame.Hands[xrinput.Right].Device = in.Frame.Head
		}
		dst = append(dst, in)
	}
	return dst
}

// Package rerun has what package scenarios and the viewer agree on, to go over a run
// again from any moment. Package backstage starts such a run.
package rerun

import (
	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/xrinput"
)

// Guest is a player beside a scenario's own, whose frames may be made as the run
// goes. A step reads up to the first frame past its end, so the source must have that by then.
type Guest struct {
	Name   string
	Source xrinput.Source
}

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

// Checkpoint is a run between two steps.
type Checkpoint struct {
	// Steps is the number of steps taken.
	Steps uint64
	// Size is about how many bytes it takes.
	Size int
	// State is the [Keeper]'s own.
	State any
}

// Keeper keeps a run's inputs. It and its reruns are for one goroutine at a time.
type Keeper interface {
	// ReadAhead reads the frames that the next step will play, so that the step can be
	// timed without that. The step reports any fault.
	ReadAhead()
	// Inputs appends what each player's devices do now to dst.
	Inputs(dst []Input) []Input
	// Save returns a checkpoint of the present.
	Save() (*Checkpoint, error)
	// Rerun returns a rerun that stands at one of its checkpoints.
	Rerun(from *Checkpoint) (Rerun, error)
}

// Rerun repeats the steps that a run has taken, bit for bit. It keeps no events and judges nothing.
type Rerun interface {
	// Restore goes to a checkpoint of the same run.
	Restore(c *Checkpoint) error
	// Step takes one step. It must not pass the run.
	Step() error
	// Sim returns the simulation, to look at.
	Sim() *heft.Sim
	// Inputs appends what each player's devices do now to dst.
	Inputs(dst []Input) []Input
}

package scenarios

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/xrinput"
)

// PlayerInput is the state of one player's devices at the end of a step, for a viewer to draw.
// It is not promised, and may change in any release.
type PlayerInput struct {
	Name string
	// ID is zero before the first step.
	ID claim.PlayerID
	// Frame has the devices' poses. A lost device is where it was last seen, and is Valid but not Tracked.
	Frame xrinput.Frame
	// Settings are the player's, with the grip's thresholds filled in.
	Settings hands.Settings
	// Ended says that nothing is tracked because the player's log is over.
	Ended bool
}

// inputs appends the input of each player who is in the run to dst.
func (r *Run) inputs(dst []PlayerInput) []PlayerInput {
	for _, a := range r.actors {
		joinsLater := !a.hasJoined() && a.join > 0
		if !a.hasLeft && !joinsLater {
			dst = append(dst, a.input(r))
		}
	}
	return dst
}

func (a *actor) input(r *Run) PlayerInput {
	in := PlayerInput{Name: a.def.Name, ID: a.id, Settings: a.def.Settings}
	logIsOver := a.ended && r.sim.Time() > a.fedTo+instant
	s := &in.Settings
	switch {
	case a.def.Interaction.Desktop: // Such a player is shown as a pointer at their eyes.
		s.Pointer = true
		s.Grips = hands.NoGrips
		in.Frame.Time = r.sim.Time()
		if status, _ := r.sim.Interaction().Status(a.id); status.Desktop {
			in.Frame.Head = xrinput.TrackedAt(status.Eye)
		}
	case a.isRemote:
		in.Frame = r.playedFrame(a.id)
		in.Ended = logIsOver && !in.Frame.Hands[xrinput.Left].Tracked && !in.Frame.Hands[xrinput.Right].Tracked
	default:
		in.Frame = a.source.(*playhead).frameOfStep(r.sim.Time()-a.join, 1/r.scenario.settings.Rate)
		in.Ended = logIsOver
	}
	if s.GripCloses == 0 {
		s.GripCloses = xrinput.DefaultGripCloses
		s.GripOpens = xrinput.DefaultGripOpens
	}
	s.GripCloses, s.GripOpens = a.def.Throw.Thresholds(s.GripCloses, s.GripOpens)
	if s.Pointer {
		in.Frame.Hands[xrinput.Right].Device = in.Frame.Head
	}
	return in
}

// playedFrame returns the last frame of a remote player that the Sim has played.
func (r *Run) playedFrame(id claim.PlayerID) xrinput.Frame {
	frame := r.sim.Frame(id)
	frame.Origin = geom.Pose{} // The frame's poses are in the world already.
	frame.Head.Valid = frame.Head.Tracked
	for side := range frame.Hands {
		hand := &frame.Hands[side]
		hand.Valid = hand.Tracked || hand.Pose.Position != geom.Vec3{}
		hand.HasAim = true
	}
	return frame
}

package scenarios

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/internal/mirror"
	"github.com/heftsim/heft/internal/rerun"
	"github.com/heftsim/heft/xrinput"
)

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

func (r *Run) inputs(dst []rerun.Input) []rerun.Input {
	for _, a := range r.actors {
		if a.isOut || a.id == (claim.PlayerID{}) && a.join > 0 {
			continue
		}
		in := rerun.Input{Name: a.def.Name, ID: a.id, Settings: a.def.Settings, Ended: a.ended && r.sim.Time() > a.fedTo+instant}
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

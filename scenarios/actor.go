package scenarios

import (
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

// actor feeds one player's frames to a run.
type actor struct {
	*player
	source xrinput.Source  // nil for one who has joined a room
	log    *xrinput.Reader // the source, unless that is keys
	link   *link           // while they are connected through a net

	id           claim.PlayerID // zero until the player joins
	fedTo        float64        // the time of the last frame fed, on the run's clock
	asked, did   int            // how many of its requests and deeds have been sent
	origin       geom.Pose      // that frame's
	ended, isOut bool           // no more frames come; the player has left
	isRemote     bool           // their inputs reach the Sim through an authority
}

func newActor(p *player, options xrinput.Options) (*actor, error) {
	if p.def.Interaction.Desktop {
		return &actor{player: p, source: noFrames{}, ended: true}, nil
	}
	if p.keys != nil {
		return &actor{player: p, source: &keyFrames{keys: p.keys}}, nil
	}
	log, err := p.open(options)
	return &actor{player: p, source: log, log: log}, err
}

func (a *actor) hasJoined() bool { return a.id != claim.PlayerID{} }

// act lets the player join or leave, and feeds their frames up to the first past the step ahead.
func (a *actor) act(r *Run) (err error) {
	end := r.endOfStep()
	if a.isOut || a.join > end+instant {
		return nil
	}
	if a.id == (claim.PlayerID{}) {
		if a.id, err = r.sim.AddPlayer(a.definition(r)); err != nil {
			return a.place.Errorf("%w", err)
		}
		r.playerNames[a.id], a.isRemote = a.def.Name, a.net != nil
		if err := a.connect(r); err != nil {
			return err
		}
	}
	if a.isLeaving(r) {
		a.ended, a.isOut = true, true
		a.disconnect()
		r.inputsEnd = max(r.inputsEnd, r.sim.Time())
		return r.sim.RemovePlayer(a.id)
	}
	for !a.ended && a.fedTo <= end+instant {
		if err := a.feed(r); err != nil {
			return err
		}
	}
	return a.ask(r)
}

func (a *actor) feed(r *Run) error {
	frame, err := a.source.Next()
	frame.Time += a.join
	if errors.Is(err, io.EOF) { // the player stays, untracked
		a.ended, r.inputsEnd = true, max(r.inputsEnd, min(a.fedTo, a.leave))
		frame = xrinput.Frame{Time: math.Nextafter(a.fedTo, never), Origin: a.origin}
	} else if err != nil {
		return err
	}
	a.fedTo, a.origin = frame.Time, frame.Origin
	if err := a.sendFrame(r, &frame); err != nil {
		if a.log != nil {
			return fmt.Errorf("%s: %w", a.log.Report().File, err)
		}
		return a.place.Errorf("%w", err)
	}
	return nil
}

// report adds the player's log to a result. It is read to its end, so that a bad
// log is refused however much of it the run used.
func (a *actor) report(result *Result) error {
	if a.log == nil {
		return nil
	}
	for {
		if _, err := a.log.Next(); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
	}
	report := a.log.Report()
	result.Logs = append(result.Logs, LogReport{a.def.Name, report})
	result.Warnings = append(result.Warnings, report.Warnings...)
	if left := a.join + report.Duration - result.Time; !a.isOut && left > result.Time/float64(max(result.Steps, 1)) {
		result.Warnings = append(result.Warnings, fmt.Sprintf("%s: the run ends at %.2f s, with %.2f s of the log not played", report.File, result.Time, min(left, report.Duration)))
	}
	return nil
}

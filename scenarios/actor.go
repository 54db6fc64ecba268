package scenarios

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/xrinput"
)

// actor is a player in one run. It feeds their frames and their script to the Sim.
type actor struct {
	*player
	source xrinput.Source  // nil for a player who has joined a room
	log    *xrinput.Reader // the source, if that is a log
	link   *link           // set while they are connected through a simulated link

	id           claim.PlayerID // zero until the player joins
	fedTo        float64        // the time of the last frame fed, on the run's clock
	origin       geom.Pose      // the play space of that frame
	requestsSent int
	commandsSent int

	ended    bool // no more frames will come
	hasLeft  bool
	isRemote bool // their inputs reach the Sim through an authority
}

// noFrames is the source of a desktop player.
type noFrames struct{}

func (noFrames) Next() (xrinput.Frame, error) { return xrinput.Frame{}, io.EOF }

func newActor(p *player, options xrinput.Options) (*actor, error) {
	if p.def.Interaction.Desktop {
		return &actor{player: p, source: noFrames{}, ended: true}, nil
	}
	if p.gesture != nil {
		return &actor{player: p, source: &gestureSource{gesture: p.gesture}}, nil
	}
	log, err := p.openLog(options)
	return &actor{player: p, source: log, log: log}, err
}

// actorNamed returns the actor of that name, or nil.
func (r *Run) actorNamed(name string) *actor {
	if i := slices.IndexFunc(r.actors, func(a *actor) bool { return a.def.Name == name }); i >= 0 {
		return r.actors[i]
	}
	return nil
}

// actorOf returns the actor with that id, or nil.
func (r *Run) actorOf(id claim.PlayerID) *actor {
	if i := slices.IndexFunc(r.actors, func(a *actor) bool { return a.id == id }); i >= 0 {
		return r.actors[i]
	}
	return nil
}

// playerID returns the id of the player of that name, or zero.
func (r *Run) playerID(name string) claim.PlayerID {
	if a := r.actorNamed(name); a != nil {
		return a.id
	}
	return claim.PlayerID{}
}

// isInRoom reports whether a player of that name has come, or will, and has not left.
func (r *Run) isInRoom(name string) bool {
	a := r.actorNamed(name)
	return a != nil && !a.hasLeft
}

func (a *actor) hasJoined() bool { return a.id != claim.PlayerID{} }

func (a *actor) markLeft() {
	a.ended = true
	a.hasLeft = true
}

// isDone reports whether the player has nothing more to send.
func (a *actor) isDone() bool {
	if a.link != nil && a.link.changesMade < len(a.net.changes) {
		return false
	}
	return a.ended && (a.hasLeft || a.requestsSent == len(a.handRequests) && a.commandsSent == len(a.commands))
}

// definition returns the player's definition, with the ids of the bodies that their detector ignores.
func (a *actor) definition(r *Run) heft.PlayerDef {
	def := a.def
	for _, name := range a.ignores {
		def.Interaction.Detector.Ignore = append(def.Interaction.Detector.Ignore, r.firstIDs[name])
	}
	return def
}

// prepareStep lets the player join or leave, and feeds their frames up to the first that lies past the coming step.
func (a *actor) prepareStep(r *Run) error {
	if a.hasLeft || !r.isDue(a.join) {
		return nil
	}
	if !a.hasJoined() {
		if err := a.addPlayer(r); err != nil {
			return a.place.Errorf("%w", err)
		}
	}
	if a.isLeaving(r) {
		a.markLeft()
		a.disconnect()
		r.inputsEnd = max(r.inputsEnd, r.sim.Time())
		return r.sim.RemovePlayer(a.id)
	}
	for !a.ended && r.isDue(a.fedTo) {
		if err := a.feed(r); err != nil {
			return err
		}
	}
	return a.sendHandRequests(r)
}

func (a *actor) addPlayer(r *Run) (err error) {
	if a.id, err = r.sim.AddPlayer(a.definition(r)); err != nil {
		return err
	}
	r.playerNames[a.id] = a.def.Name
	a.isRemote = a.net != nil
	return a.connect(r)
}

// isLeaving reports whether the player is to be removed before the coming step. A desktop
// player's last command is to quit, and they are removed once that has been played.
func (a *actor) isLeaving(r *Run) bool {
	if a.def.Interaction.Desktop {
		return a.leave != never && a.commandsSent == len(a.commands)
	}
	return a.leave != never && r.scenario.stepAt(a.leave) <= r.sim.Steps()
}

// feed sends the next frame. After the last, it sends one in which nothing is tracked.
func (a *actor) feed(r *Run) error {
	frame, err := a.source.Next()
	frame.Time += a.join
	if errors.Is(err, io.EOF) {
		a.ended = true
		r.inputsEnd = max(r.inputsEnd, min(a.fedTo, a.leave))
		frame = xrinput.Frame{Time: math.Nextafter(a.fedTo, never), Origin: a.origin}
	} else if err != nil {
		return err
	}
	a.fedTo = frame.Time
	a.origin = frame.Origin
	if err := a.sendFrame(r, &frame); err != nil {
		if a.log != nil {
			return fmt.Errorf("%s: %w", a.log.Report().File, err)
		}
		return a.place.Errorf("%w", err)
	}
	return nil
}

// sendHandRequests sends those that fall in the coming step. Their ids count from 1.
func (a *actor) sendHandRequests(r *Run) error {
	for ; a.requestsSent < len(a.handRequests) && r.isDue(a.handRequests[a.requestsSent].Time); a.requestsSent++ {
		q := a.handRequests[a.requestsSent]
		q.ID = uint32(a.requestsSent + 1)
		q.Player = a.id
		q.Body = r.firstIDs[q.target]
		if err := a.sendHandRequest(r, q.Request); err != nil {
			return q.place.Errorf("%w", err)
		}
	}
	return nil
}

// sendCommands sends those that fall in the coming step. They may name other players, so all who join in that step must have done so.
func (a *actor) sendCommands(r *Run) error {
	if a.hasLeft || !a.hasJoined() {
		return nil
	}
	if a.liveControls != nil {
		for _, control := range a.liveControls(r.sim.Steps()) {
			if err := a.sendControl(r, control, r.endOfStep()); err != nil {
				return a.place.Errorf("%w", err)
			}
		}
	}
	for ; a.commandsSent < len(a.commands) && r.isDue(a.commands[a.commandsSent].time); a.commandsSent++ {
		c := &a.commands[a.commandsSent]
		r.inputsEnd = max(r.inputsEnd, c.time)
		var err error
		if c.isRequest {
			err = a.sendPropRequest(r, a.requestOf(r, c))
		} else {
			err = a.sendControl(r, c.control, c.time)
		}
		if err != nil {
			return c.place.Errorf("%w", err)
		}
	}
	return nil
}

// firstCommandID is the id of a request that is a player's first command. It is far above the ids of the requests that keys lead to.
const firstCommandID = 1_000_001

// requestOf returns the request of the command that is about to be sent, with ids for its names.
func (a *actor) requestOf(r *Run, c *command) interact.Request {
	q := c.request
	q.ID = uint32(firstCommandID + a.commandsSent)
	q.Player = a.id
	q.Time = c.time
	q.To = r.playerID(c.to)
	firstID, wasThere := r.firstIDs[c.target]
	switch {
	case c.target == "" || r.has(c.target):
		q.Body = r.bodies[c.target]
	case wasThere:
		q.Body = firstID
	case q.Verb == interact.Interact: // The target may be a downed player.
		q.To = r.playerID(c.target)
	default:
		q.Body.Index = math.MaxUint32 // No body has this id. A zero id would mean whatever the player carries or looks at.
	}
	return q
}

// reportLog adds the player's log to a result. It is read to its end, so that a bad
// log is refused however little of it the run used.
func (a *actor) reportLog(result *Result) error {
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
	unplayed := a.join + report.Duration - result.Time
	if oneStep := result.Time / float64(max(result.Steps, 1)); !a.hasLeft && unplayed > oneStep {
		result.Warnings = append(result.Warnings,
			fmt.Sprintf("%s: the run ends at %.2f s, with %.2f s of the log not played", report.File, result.Time, min(unplayed, report.Duration)))
	}
	return nil
}

package scenarios

import (
	"cmp"
	"io"
	"slices"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/xrinput"
)

// noFrames is the log of a desktop player.
type noFrames struct{}

func (noFrames) Next() (xrinput.Frame, error) { return xrinput.Frame{}, io.EOF }

// definition returns the player's, with the bodies that their detector ignores.
func (a *actor) definition(r *Run) heft.PlayerDef {
	def := a.def
	for _, name := range a.ignores {
		def.Interaction.Detector.Ignore = append(def.Interaction.Detector.Ignore, r.firstIDs[name])
	}
	return def
}

// isLeaving reports whether the player is to be removed before the step ahead. A
// desktop player has quit by then, at their time exactly.
func (a *actor) isLeaving(r *Run) bool {
	if a.def.Interaction.Desktop {
		return a.leave != never && a.did == len(a.deeds)
	}
	return a.leave != never && r.scenario.stepAt(a.leave) <= r.sim.Steps()
}

// doDeeds queues those that fall in the step ahead, once all who join in it have done so.
func (a *actor) doDeeds(r *Run) error {
	if a.isOut || a.id == (claim.PlayerID{}) {
		return nil
	}
	if a.liveControls != nil {
		for _, in := range a.liveControls(r.sim.Steps()) {
			in.Player, in.Time = a.id, r.endOfStep()
			if err := a.sendInput(r, in); err != nil {
				return a.place.Errorf("%w", err)
			}
		}
	}
	for ; a.did < len(a.deeds) && a.deeds[a.did].time <= r.endOfStep()+instant; a.did++ {
		d := a.deeds[a.did]
		r.inputsEnd = max(r.inputsEnd, d.time)
		var err error
		if d.isRequest {
			err = a.sendPropRequest(r, a.requestOf(r, &d))
		} else {
			d.input.Player, d.input.Time = a.id, d.time
			err = a.sendInput(r, d.input)
		}
		if err != nil {
			return d.place.Errorf("%w", err)
		}
	}
	return nil
}

// firstScripted is added to the place of a bare request in its script, so that its id is no key's.
const firstScripted = 1_000_001

func (a *actor) requestOf(r *Run, d *deed) interact.Request {
	q := d.request
	q.ID, q.Player, q.Time, q.To = uint32(firstScripted+a.did), a.id, d.time, r.playerID(d.to)
	var present bool
	if q.Body, present = r.bodies[d.target]; present || d.target == "" {
		return q
	}
	if q.Body, present = r.firstIDs[d.target]; !present && q.Verb == interact.Interact {
		q.To = r.playerID(d.target)
	} else if !present {
		q.Body.Index = ^uint32(0) // no body, which is not the same as naming none
	}
	return q
}

func (r *Run) playerID(name string) claim.PlayerID {
	if a := r.actorNamed(name); a != nil {
		return a.id
	}
	return claim.PlayerID{}
}

func (r *Run) actorNamed(name string) *actor {
	if i := slices.IndexFunc(r.actors, func(a *actor) bool { return a.def.Name == name }); i >= 0 {
		return r.actors[i]
	}
	return nil
}

// describeInteraction fills in what only the scene knows of an event about a prop or a carried thing.
func (r *Run) describeInteraction(e *event.Event, out *Event) {
	a := r.actorNamed(out.Player)
	switch e.Type {
	case event.InteractionRefused, event.RequestAnswered:
		if i := int(out.Request) - firstScripted; out.Body == "" && a != nil && i >= 0 && i < len(a.deeds) {
			out.Body = a.deeds[i].target // no body has that name
		}
	case event.PlayerDowned, event.PlayerRevived:
		r.bodyNames[e.Body] = out.Player
	case event.PropInteracted:
		if out.Kind = cmp.Or(r.kinds[out.Body], out.Kind); a != nil {
			out.Class = new(a.class)
		}
	}
}

// noteAction does the scene's part of an action that has been completed.
func (r *Run) noteAction(e *event.Event) {
	if e.Type != event.PropInteracted {
		return
	}
	world, name := r.sim.World(), r.bodyNames[e.Body]
	if _, err := world.Body(e.Other); err != nil { // it has been inserted
		delete(r.bodies, r.bodyNames[e.Other])
	}
	for _, m := range r.scenario.moves[name] {
		state, err := world.Body(e.Body)
		if m.verb != e.Verb || err != nil {
			continue
		}
		if state.Pose.Position.Dist(m.to.Position)+state.Pose.Rotation.Angle(m.to.Rotation) < 1e-6 {
			m.to = m.from
		}
		r.fail(named("body", name, world.SetPose(e.Body, m.to)))
		r.sim.Interaction().Moved(e.Body)
	}
}

// Player is a player between steps.
type Player struct {
	Position    [3]float64 `json:"position"` // of the feet
	Tags        []string   `json:"tags"`     // all that prompts see
	Carrying    []string   `json:"carrying"`
	SpeedFactor float64    `json:"speed_factor"`
	Downed      bool       `json:"downed"`
}

// playerStates returns those of the desktop players.
func (r *Run) playerStates() map[string]Player {
	states := map[string]Player{}
	for _, a := range r.actors {
		if state, present := r.playerState(a.def.Name); present && a.def.Interaction.Desktop {
			states[a.def.Name] = state
		}
	}
	return states
}

func (r *Run) playerState(name string) (Player, bool) {
	id, props := r.playerID(name), r.sim.Interaction()
	s, present := props.Status(id)
	p := Player{Position: s.Feet.Array(), Tags: props.PlayerTags([]string{}, id), Carrying: []string{}, SpeedFactor: s.SpeedFactor, Downed: s.Downed}
	for _, body := range s.Things {
		if thing := r.nameOf(body); thing != "" {
			p.Carrying = append(p.Carrying, thing)
		}
	}
	return p, present
}

package interact

import (
	"errors"
	"math"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// run is the timed action that a player is doing, which takes one of its slots. The zero value
// means none.
type run struct {
	body      physics.BodyID
	action    int
	hand      xrinput.Hand
	kind      ActionKind // as it is for this player
	since     float64
	due       float64 // when it completes, or when a Mash lapses
	presses   int
	byTrigger bool // it lasts only while the hand's trigger is down
}

func (r *run) isActive() bool { return r.body != physics.BodyID{} }

// startAction starts an action, or adds a press to it, if the prompt allows.
func (s *System) startAction(p *player, hand xrinput.Hand, pr *prop, i int) event.Reason {
	prompt := s.promptFor(p, hand, pr, i)
	a := &pr.actions[i]
	if !prompt.Enabled || s.isRemote(pr.body, i) {
		return prompt.Reason
	}
	if p.run.body != pr.body || p.run.action != i {
		if prompt.Seconds == 0 && prompt.Presses <= 1 {
			return s.complete(p, hand, pr, i, 0)
		}
		s.cancel(p)
		p.run = run{body: pr.body, action: i, hand: hand, kind: prompt.Kind, since: s.now, due: s.now + prompt.Seconds}
		a.runners++
		s.report(p, event.Event{Type: event.ActionStarted, Hand: hand, Body: pr.body, Verb: a.Verb, Duration: prompt.Seconds, Local: a.Local})
		s.reportStates(pr)
	}
	if r := &p.run; r.kind == Mash && a.imposed != Paused {
		r.presses++
		r.due = s.now + a.Gap
		if r.presses >= a.Presses {
			return s.complete(p, hand, pr, i, s.now-r.since)
		}
	}
	return ""
}

// complete carries out an action's effects, and cancels it for the other players who are doing it.
func (s *System) complete(p *player, hand xrinput.Hand, pr *prop, i int, held float64) event.Reason {
	a := &pr.actions[i]
	item := s.actorOf(p).insertable(&a.Action)
	if a.Gives != "" {
		var made bool
		item, made = s.Spawn(pr.body, a.Gives)
		if !made || s.prop(pr.body) != pr {
			return event.Unavailable
		}
	}
	if p.run.body == pr.body {
		p.run = run{}
		a.runners--
	}
	a.done = true
	if a.Cooldown > 0 && !a.Once {
		a.coolUntil = s.now + a.Cooldown
		s.cooling = insertSorted(s.cooling, pr)
	}
	s.report(p, event.Event{Type: event.PropInteracted, Hand: hand, Body: pr.body, Other: item, Verb: a.Verb, Duration: held, Local: a.Local})
	s.cancelAll(pr, i)
	s.reportStates(pr)
	s.unlockDependents(Ref{Body: pr.body, Verb: a.Verb})

	switch {
	case len(a.Inserts) > 0:
		s.carry.ReleaseSilently(&p.Carrier, item, s.into())
		s.Remove(item)
	case a.Gives != "" && p.settings.Desktop:
		s.carry.PickUp(&p.Carrier, item, s.into()) // An item that cannot be carried stays where it was made.
	}
	if downed := s.player(pr.downedPlayer); downed != nil {
		s.revive(downed)
	}
	return ""
}

// cancel ends the timed action that a player is doing, if any, without completing it.
func (s *System) cancel(p *player) {
	if !p.run.isActive() {
		return
	}
	r, pr := p.run, s.prop(p.run.body)
	a := &pr.actions[r.action]
	p.run = run{}
	a.runners--
	s.report(p, event.Event{Type: event.ActionCancelled, Hand: r.hand, Body: r.body, Verb: a.Verb, Local: a.Local})
	s.reportStates(pr)
}

func (s *System) cancelAll(pr *prop, i int) {
	for _, p := range s.players {
		if p.run.body == pr.body && p.run.action == i {
			s.cancel(p)
		}
	}
}

// cancelIfInvalid cancels a player's timed action if they could no longer start it, or have let go
// of its trigger.
func (s *System) cancelIfInvalid(p *player) {
	r := &p.run
	if !r.isActive() || s.isRemote(r.body, r.action) {
		return
	}
	letGo := r.byTrigger && !s.Hands.IsTriggerDown(claim.Holder{Player: p.ID, Hand: r.hand})
	if letGo || !s.promptFor(p, r.hand, s.prop(r.body), r.action).Enabled {
		s.cancel(p)
	}
}

// advanceTo ends the timed actions and cooldowns that are due by a time, each at its own time.
func (s *System) advanceTo(time float64) {
	for {
		p, pr, due := s.nextDue(time)
		if p == nil && pr == nil {
			s.now = max(s.now, time)
			return
		}
		s.now = max(s.now, min(due, time))
		if pr != nil {
			s.endCooldowns(pr)
			continue
		}
		if p.settings.Desktop && p.run.kind != Mash {
			// They may have turned or walked away since the detector last ran.
			s.updateFocus(p, true)
			s.endVisits(p)
		}
		s.cancelIfInvalid(p)
		if p.run.isActive() && p.run.kind != Mash {
			s.complete(p, p.run.hand, s.prop(p.run.body), p.run.action, p.run.due-p.run.since)
		}
		s.cancel(p)
	}
}

// nextDue returns the player whose timed action, or the prop whose cooldown, is the first to end by
// a time.
func (s *System) nextDue(time float64) (runner *player, cooled *prop, due float64) {
	due = math.Inf(1)
	for _, p := range s.players {
		r, latest := &p.run, time+timeEpsilon
		if r.kind == Mash {
			latest = time - timeEpsilon // A press at the very end of the gap still counts.
		}
		if r.isActive() && r.due <= latest && r.due < due && s.prop(r.body).actions[r.action].imposed != Paused && !s.isRemote(r.body, r.action) {
			runner, due = p, r.due
		}
	}
	for _, pr := range s.cooling {
		for i := range pr.actions {
			if until := pr.actions[i].coolUntil; until > 0 && until <= time+timeEpsilon && until < due {
				runner = nil
				cooled = pr
				due = until
			}
		}
	}
	return runner, cooled, due
}

func (s *System) endCooldowns(pr *prop) {
	for i := range pr.actions {
		if a := &pr.actions[i]; a.coolUntil <= s.now+timeEpsilon {
			a.coolUntil = 0
		}
	}
	if !pr.hasAction(func(a *action) bool { return a.coolUntil > 0 }) {
		s.cooling = without(s.cooling, pr)
	}
	s.reportStates(pr)
}

// reportStates gives an event for each of a prop's actions whose state has changed.
func (s *System) reportStates(pr *prop) {
	for i := range pr.actions {
		if a, state := &pr.actions[i], pr.state(i, s.now); state != a.reported {
			a.reported = state
			s.Events.Add(event.Event{Time: s.now, Type: event.ActionChanged, Body: pr.body, Verb: a.Verb, Reason: event.Reason(state), Local: a.Local})
		}
	}
}

// Impose makes an action Paused, Disabled or Suppressed, or with Awake lifts that.
// The last two free its slots.
func (s *System) Impose(body physics.BodyID, verb string, state ActionState) error {
	a := s.action(Ref{Body: body, Verb: verb})
	if a == nil {
		return s.errNoAction(body)
	}
	if !canBeImposed(state) {
		return errors.New("only awake, paused, disabled and suppressed can be imposed")
	}
	pr := s.prop(body)
	i := pr.actionIndex(verb)
	for _, p := range s.players {
		if r := &p.run; a.imposed == Paused && r.body == body && r.action == i {
			r.since += s.now - a.pausedAt
			r.due += s.now - a.pausedAt
		}
	}
	a.imposed, a.pausedAt = state, s.now
	if state == Disabled || state == Suppressed {
		s.cancelAll(pr, i)
	}
	s.reportStates(pr)
	return nil
}

func canBeImposed(s ActionState) bool {
	return slices.Contains([]ActionState{Awake, Paused, Disabled, Suppressed}, s)
}

// Progress returns the timed action that a player is doing, if any.
func (s *System) Progress(id claim.PlayerID) (Progress, bool) {
	p := s.player(id)
	if p == nil || !p.run.isActive() {
		return Progress{}, false
	}
	r, now := &p.run, s.now
	a := &s.prop(r.body).actions[r.action]
	if a.imposed == Paused {
		now = a.pausedAt
	}
	part := (now - r.since) / max(r.due-r.since, timeEpsilon)
	if r.kind == Mash {
		part = float64(r.presses) / float64(a.Presses)
	}
	return Progress{Ref: Ref{Body: r.body, Verb: a.Verb}, Since: r.since, Part: min(part, 1)}, true
}

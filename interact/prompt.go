package interact

import (
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// A choice is the index of one of a prop's actions, or one of these.
const (
	pickUpChoice = -1
	noChoice     = -2
)

// actor is all that a prompt may know of a player.
type actor struct {
	tags        []string
	blocked     event.Reason
	twoHanded   bool
	room        [2]bool // whether they have room for a one-handed item, and for a two-handed one
	items       [2]physics.BodyID
	itemTags    [2][]string
	holdToPress float64
	run         *run
}

// actorOf describes a player. The result is valid until the next call.
func (s *System) actorOf(p *player) *actor {
	a, load := &s.actor, s.carry.Load(p.ID)
	*a = actor{
		tags: append(a.tags[:0], p.settings.Tags...), blocked: s.blockedReason(p), twoHanded: load.TwoHanded, items: load.Things,
		room: [2]bool{s.carry.HasRoom(p.ID, false), s.carry.HasRoom(p.ID, true)}, holdToPress: p.settings.HoldToPress, run: &p.run,
	}
	for i, side := range [...]xrinput.Hand{xrinput.Right, xrinput.Left} {
		if body, has := s.Ledger.InHand(claim.Holder{Player: p.ID, Hand: side}); has {
			a.items[i] = body
			a.itemTags[i] = s.Tags(body)
			a.tags = append(a.tags, a.itemTags[i]...)
		}
	}
	if load.Things != [2]physics.BodyID{} {
		a.tags = append(a.tags, TagCarrying)
	}
	if load.TwoHanded {
		a.tags = append(a.tags, TagTwoHanded)
	}
	if p.downed {
		a.tags = append(a.tags, TagDowned)
	}
	return a
}

// suits reports whether the player has the tags and the item that an action needs.
func (a *actor) suits(action *Action) bool {
	has := func(tag string) bool { return slices.Contains(a.tags, tag) }
	for _, tag := range action.Requires {
		if !has(tag) {
			return false
		}
	}
	return !slices.ContainsFunc(action.Excludes, has) && (len(action.Inserts) == 0 || a.insertable(action) != physics.BodyID{})
}

// insertable returns the item in the player's hands that an action would take, if any.
func (a *actor) insertable(action *Action) physics.BodyID {
	for i, tags := range a.itemTags {
		if slices.ContainsFunc(tags, func(tag string) bool { return slices.Contains(action.Inserts, tag) }) {
			return a.items[i]
		}
	}
	return physics.BodyID{}
}

// state returns the state of one of the prop's actions.
func (pr *prop) state(i int, now float64) ActionState {
	switch a := &pr.actions[i]; {
	case a.imposed == Disabled:
		return Disabled
	case a.isUsedUp():
		return Completed
	case a.imposed != Awake:
		return a.imposed
	case a.runners > 0:
		return Active
	case now < a.coolUntil-timeEpsilon:
		return CoolingDown
	case len(a.waitsFor) > 0 || pr.isBusy():
		return Suppressed
	}
	return Awake
}

func (pr *prop) isBusy() bool { return pr.hasAction(func(a *action) bool { return a.runners > 0 }) }

// prompt decides whether a player may do an action, leaving reach aside. It changes nothing, and
// serves both to offer an action and to permit it, so the two cannot disagree.
func (pr *prop) prompt(i int, who *actor, now float64) Prompt {
	a := &pr.actions[i]
	p := Prompt{Verb: a.Verb, Title: pr.title, Kind: a.Kind, Seconds: a.Seconds, Presses: a.Presses, Local: a.Local}
	if a.Kind == Press || a.Kind == Mash {
		p.Seconds = who.holdToPress
		if p.Seconds > 0 {
			p.Kind, p.Presses = Hold, 0
		}
	}
	state := pr.state(i, now)
	isHere := who.run.body == pr.body
	isAtIt := isHere && who.run.action == i
	switch {
	case who.blocked != "":
		p.Reason = who.blocked
	case who.twoHanded:
		p.Reason = event.HandsFull
	case !a.isListed() || a.imposed == Suppressed || state == Paused && !isAtIt || !who.suits(&a.Action):
		p.Reason = event.Unavailable
	case state == CoolingDown:
		p.Reason = event.Cooldown
	case state == Suppressed && isHere:
		p.Reason = event.Unavailable
	case state == Suppressed || !isAtIt && a.runners >= a.Slots:
		p.Reason = event.Occupied
	case a.Gives != "" && (!who.room[0] || a.GivesLarge && !who.room[1]):
		p.Reason = event.HandsFull
	}
	p.Enabled = p.Reason == ""
	return p
}

// promptFor returns the prompt for a choice. Being out of reach replaces most other reasons.
func (s *System) promptFor(p *player, hand xrinput.Hand, pr *prop, choice int) (prompt Prompt) {
	if choice == pickUpChoice {
		prompt = Prompt{Verb: PickUpVerb, Title: pr.title, Reason: s.checkPickUp(p, pr)}
	} else {
		prompt = pr.prompt(choice, s.actorOf(p), s.now)
		if prompt.Enabled && s.carry.IsCarried(pr.body) && !s.carry.Carries(p.ID, pr.body) {
			prompt.Reason = event.Occupied
		}
	}
	// If another player has the item, the prompt says so, however far away they have taken it.
	isTaken := choice == pickUpChoice && prompt.Reason == event.Occupied
	if far := s.checkReach(p, hand, pr, choice); far != "" && prompt.Reason != event.Downed && !isTaken {
		prompt.Reason = far
	}
	prompt.Enabled = prompt.Reason == ""
	return prompt
}

func (s *System) checkPickUp(p *player, pr *prop) event.Reason {
	if reason := s.blockedReason(p); reason != "" {
		return reason
	}
	if !p.settings.Desktop {
		return event.Unavailable
	}
	return s.carry.CheckPickUp(p.ID, pr.body)
}

// checkReach returns why a player cannot reach a prop, or "" if they can. A desktop player reaches
// from the chest, and a tracked hand as it does to grab.
func (s *System) checkReach(p *player, hand xrinput.Hand, pr *prop, choice int) event.Reason {
	state, err := s.World.Body(pr.body)
	switch {
	case err != nil:
		return event.InvalidTarget
	case s.carry.Carries(p.ID, pr.body):
		return ""
	case !p.settings.Desktop && (choice == pickUpChoice || pr.actions[choice].Kind != Auto):
		return s.Hands.CheckReach(claim.Holder{Player: p.ID, Hand: hand}, pr.body)
	case !p.reaches(pr.worldReachPoint(&state)):
		return event.OutOfReach
	}
	return ""
}

// Prompt returns what the authority would answer if a player asked now for an action, or for
// PickUpVerb.
func (s *System) Prompt(holder claim.Holder, body physics.BodyID, verb string) Prompt {
	p, pr := s.player(holder.Player), s.prop(body)
	if p == nil || pr == nil {
		return Prompt{Verb: verb, Reason: event.InvalidTarget}
	}
	choice := s.choiceFor(p, pr, verb)
	if choice == noChoice {
		return Prompt{Verb: verb, Title: pr.title, Reason: event.InvalidTarget}
	}
	return s.promptFor(p, holder.Hand, pr, choice)
}

// choiceFor returns the choice that a verb names. An empty verb names the action that the player is
// doing, or else the first on offer.
func (s *System) choiceFor(p *player, pr *prop, verb string) int {
	switch _, isItem := s.carry.Item(pr.body); {
	case verb == PickUpVerb && isItem:
		return pickUpChoice
	case verb != "":
		return pr.actionIndex(verb)
	case p.run.body == pr.body && !pr.actions[p.run.action].Local:
		return p.run.action
	}
	for _, c := range s.rankChoices(p, pr, pr.point) {
		if c.index != pickUpChoice && !pr.actions[c.index].Local {
			return c.index
		}
	}
	return noChoice
}

// State returns the state of a prop's action.
func (s *System) State(body physics.BodyID, verb string) (ActionState, error) {
	if s.action(Ref{Body: body, Verb: verb}) == nil {
		return "", s.errNoAction(body)
	}
	pr := s.prop(body)
	return pr.state(pr.actionIndex(verb), s.now), nil
}

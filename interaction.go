package heft

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
)

// Interaction is the part of a Sim that has props, prompts and desktop players. Package [interact]
// explains them. It treats a missing id as the [Sim] does.
type Interaction struct{ s *Sim }

// Interaction returns the calls for props, prompts and desktop players. The value stays good for
// the life of the Sim.
func (s *Sim) Interaction() Interaction { return Interaction{s.ready()} }

// Control queues one thing that a player does, such as a look or a key press. Controls and requests
// of equal time are played in order of arrival.
func (i Interaction) Control(in interact.Control) error { return i.s.interaction.Control(in) }

// Request queues a request for the authority. A request that is refused changes nothing, and gets
// its reason in a request_answered event. An error means that no answer will come: the request has
// no id or no player, or too many are waiting.
func (i Interaction) Request(r interact.Request) error { return i.s.interaction.Request(r) }

// Use starts a use of one thing on another, as a click by its player would. It serves uses that no
// click can start, such as one on an inventory's slot. It reports whether a handler accepted the
// use; if none did, no request is sent.
func (i Interaction) Use(u interact.Use) bool { return i.s.interaction.Use(u) }

// Answered gives a client the answer of a remote authority to one of its requests. The performer is
// the Handler of the request_answered event, which is 0 for a refusal. If the client predicted
// another handler, that one's RollBack is called.
func (i Interaction) Answered(id claim.PlayerID, request uint32, performer interact.HandlerID) {
	i.s.interaction.Answered(id, request, performer)
}

// SetProp makes a body a prop, or replaces its definition and cancels the actions that are under
// way on it. It is an error if the body is being carried.
func (i Interaction) SetProp(body physics.BodyID, def interact.Prop) error {
	return i.s.interaction.SetProp(body, def)
}

// IsProp reports whether a body is a prop.
func (i Interaction) IsProp(body physics.BodyID) bool { return i.s.interaction.IsProp(body) }

// Moved must be called after the host has moved a static prop, so that players find it in its new
// place. Other props are followed automatically.
func (i Interaction) Moved(body physics.BodyID) { i.s.interaction.Moved(body) }

// Impose makes an action Paused, Disabled or Suppressed, or with Awake lifts that. Disabled and
// Suppressed also cancel it for the players who are doing it.
func (i Interaction) Impose(body physics.BodyID, verb string, state interact.ActionState) error {
	return i.s.interaction.Impose(body, verb, state)
}

// State returns the state of a prop's action.
func (i Interaction) State(body physics.BodyID, verb string) (interact.ActionState, error) {
	return i.s.interaction.State(body, verb)
}

// Marks returns how many times a fragile item has landed from a throw.
func (i Interaction) Marks(body physics.BodyID) int { return i.s.interaction.Marks(body) }

// Prompt returns what the authority would answer if a player asked now for an action, or for
// [interact.PickUpVerb]. An empty verb stands for the action that the player would be offered
// first.
func (i Interaction) Prompt(holder claim.Holder, body physics.BodyID, verb string) interact.Prompt {
	return i.s.interaction.Prompt(holder, body, verb)
}

// Progress returns the timed action that a player is doing, if any, and how far they have got.
func (i Interaction) Progress(id claim.PlayerID) (interact.Progress, bool) {
	return i.s.interaction.Progress(id)
}

// Widget returns the prompt that a desktop player should be shown now, and the prop to show it on.
func (i Interaction) Widget(id claim.PlayerID) interact.Widget { return i.s.interaction.Widget(id) }

// Highlight returns how a renderer should mark a prop for a player.
func (i Interaction) Highlight(id claim.PlayerID, body physics.BodyID) interact.Highlight {
	return i.s.interaction.Highlight(id, body)
}

// Near appends the props in range of a player to dst.
func (i Interaction) Near(dst []physics.BodyID, id claim.PlayerID) []physics.BodyID {
	return i.s.interaction.Near(dst, id)
}

// Refocus runs a desktop player's detector now, whatever its interval, and returns the prop in focus.
func (i Interaction) Refocus(id claim.PlayerID) physics.BodyID { return i.s.interaction.Refocus(id) }

// Status returns where a player stands, what they carry, and whether they are downed or suspended.
func (i Interaction) Status(id claim.PlayerID) (interact.Status, bool) {
	return i.s.interaction.Status(id)
}

// IsDesktop reports whether a player is placed by controls, and not by frames.
func (i Interaction) IsDesktop(id claim.PlayerID) bool { return i.s.interaction.IsDesktop(id) }

// CheckAttack returns why a player cannot attack, or "" if they can.
func (i Interaction) CheckAttack(id claim.PlayerID) event.Reason {
	return i.s.interaction.CheckAttack(id)
}

// PlayerTags appends to dst the tags that actions are checked against: the player's own, those of
// what is in their hands, and those of their state, such as [interact.TagCarrying].
func (i Interaction) PlayerTags(dst []string, id claim.PlayerID) []string {
	return i.s.interaction.PlayerTags(dst, id)
}

// SetPlayerTags replaces a player's own tags.
func (i Interaction) SetPlayerTags(id claim.PlayerID, tags []string) error {
	return i.s.interaction.SetPlayerTags(id, tags)
}

// SetDetector replaces the detector by which a desktop player finds props.
func (i Interaction) SetDetector(id claim.PlayerID, d interact.Detector) error {
	return i.s.interaction.SetDetector(id, d)
}

// Suspend stops a player from focusing and from asking for anything but a drop, or lifts that.
func (i Interaction) Suspend(id claim.PlayerID, suspended bool) error {
	return i.s.interaction.Suspend(id, suspended)
}

// Depend makes a player count as suspended whenever a leader is suspended or is doing a timed
// action, as a drone depends on its pilot. A zero leader ends the dependency, and so does the
// leader's removal.
func (i Interaction) Depend(id, leader claim.PlayerID) error {
	return i.s.interaction.Depend(id, leader)
}

// Abandon drops all that a player holds or carries, and cancels their action. Call it when their
// connection has gone quiet.
func (i Interaction) Abandon(id claim.PlayerID) error { return i.s.interaction.Abandon(id) }

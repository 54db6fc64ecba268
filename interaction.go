package heft

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
)

// Interaction is the part of a Sim that has props, prompts and desktop players. See package [interact].
type Interaction struct{ s *Sim }

// Interaction returns that part. It stays good for the life of the Sim.
func (s *Sim) Interaction() Interaction { return Interaction{s.ready()} }

// Control queues a control. Controls and requests of equal time are played in order of arrival.
func (i Interaction) Control(in interact.Control) error { return i.s.interaction.Control(in) }

// Request queues a request. Those of equal time are judged in order of arrival. One
// that is refused changes nothing. There is an error only if no answer could be addressed or kept.
func (i Interaction) Request(r interact.Request) error { return i.s.interaction.Request(r) }

// Use starts a use on its player's side, as a click would, for an inventory's slot
// or any other. It reports whether a handler took it; if none did, nothing is sent.
func (i Interaction) Use(u interact.Use) bool { return i.s.interaction.Use(u) }

// Answered brings a remote authority's answer to a player's side: the Handler of its
// request_answered event, which is 0 for a refusal. A wrong prediction is rolled back.
func (i Interaction) Answered(id claim.PlayerID, request uint32, performer interact.HandlerID) {
	i.s.interaction.Answered(id, request, performer)
}

// SetProp makes a body a prop, afresh: what was under way on it is cancelled. It must
// not be carried now. A static prop that the host has moved needs [Interaction.Moved].
func (i Interaction) SetProp(body physics.BodyID, def interact.Prop) error {
	return i.s.interaction.SetProp(body, def)
}

// IsProp reports whether a body has been made one.
func (i Interaction) IsProp(body physics.BodyID) bool { return i.s.interaction.IsProp(body) }

// Moved says that the host has moved a static prop. Others are followed unasked.
func (i Interaction) Moved(body physics.BodyID) { i.s.interaction.Moved(body) }

// Impose makes an action Paused, Disabled or Suppressed, or with Awake lifts that.
// The last two free its slots.
func (i Interaction) Impose(body physics.BodyID, verb string, state interact.ActionState) error {
	return i.s.interaction.Impose(body, verb, state)
}

// State returns that of an action.
func (i Interaction) State(body physics.BodyID, verb string) (interact.ActionState, error) {
	return i.s.interaction.State(body, verb)
}

// Marks returns how many times a fragile thing has landed from a throw.
func (i Interaction) Marks(body physics.BodyID) int { return i.s.interaction.Marks(body) }

// Prompt returns what the authority would answer if a player asked now for an action,
// or for [interact.PickUpVerb]. An empty verb is the action that a request without one gets.
func (i Interaction) Prompt(holder claim.Holder, body physics.BodyID, verb string) interact.Prompt {
	return i.s.interaction.Prompt(holder, body, verb)
}

// Progress returns the action that a player is at, if any.
func (i Interaction) Progress(id claim.PlayerID) (interact.Progress, bool) {
	return i.s.interaction.Progress(id)
}

// Widget returns a player's.
func (i Interaction) Widget(id claim.PlayerID) interact.Widget { return i.s.interaction.Widget(id) }

// Highlight returns a body's, for a player.
func (i Interaction) Highlight(id claim.PlayerID, body physics.BodyID) interact.Highlight {
	return i.s.interaction.Highlight(id, body)
}

// Near appends the props in range of a player to dst.
func (i Interaction) Near(dst []physics.BodyID, id claim.PlayerID) []physics.BodyID {
	return i.s.interaction.Near(dst, id)
}

// Refocus runs a desktop player's detector now, whatever its interval, and returns the prop in focus.
func (i Interaction) Refocus(id claim.PlayerID) physics.BodyID { return i.s.interaction.Refocus(id) }

// Status returns a player's.
func (i Interaction) Status(id claim.PlayerID) (interact.Status, bool) {
	return i.s.interaction.Status(id)
}

// IsDesktop reports whether a player is placed by controls, and not by frames.
func (i Interaction) IsDesktop(id claim.PlayerID) bool { return i.s.interaction.IsDesktop(id) }

// CheckAttack returns why a player cannot attack, or "" if they can.
func (i Interaction) CheckAttack(id claim.PlayerID) event.Reason {
	return i.s.interaction.CheckAttack(id)
}

// PlayerTags appends all the tags that prompts see on a player to dst.
func (i Interaction) PlayerTags(dst []string, id claim.PlayerID) []string {
	return i.s.interaction.PlayerTags(dst, id)
}

// SetPlayerTags replaces a player's own tags.
func (i Interaction) SetPlayerTags(id claim.PlayerID, tags []string) error {
	return i.s.interaction.SetPlayerTags(id, tags)
}

// SetDetector swaps a player's detector.
func (i Interaction) SetDetector(id claim.PlayerID, d interact.Detector) error {
	return i.s.interaction.SetDetector(id, d)
}

// Suspend stops a player from focusing and from asking for anything but a drop, or lifts that.
func (i Interaction) Suspend(id claim.PlayerID, suspended bool) error {
	return i.s.interaction.Suspend(id, suspended)
}

// Depend makes a player count as suspended while a leader is, or is at an action:
// a drone, say, and its pilot. A zero leader, or one who leaves, ends that.
func (i Interaction) Depend(id, leader claim.PlayerID) error {
	return i.s.interaction.Depend(id, leader)
}

// Abandon is for a player whose link has gone quiet: what they hold or carry drops, and their slot is freed.
func (i Interaction) Abandon(id claim.PlayerID) error { return i.s.interaction.Abandon(id) }

package interact

import (
	"github.com/heftsim/heft/carry"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// Prop says what players can do with a body.
type Prop struct {
	// Title is what prompts call it.
	Title string
	// ReachPoint is what a desktop player's reach is measured to, in the body's axes.
	ReachPoint geom.Vec3
	Actions    []Action
	// Carry, if set, lets desktop players carry it.
	Carry *carry.Item
}

// The verbs that the Sim itself offers.
const (
	PickUpVerb = "pick_up"
	ReviveVerb = "revive"
)

// Prompt is what a player is offered. The same code decides a request, so it is also what the
// authority would answer.
type Prompt struct {
	Verb  string
	Title string // the prop's title
	// Enabled is false exactly when there is a Reason.
	Enabled bool
	Reason  event.Reason
	// Kind and Seconds, the time to hold the key, are as this player's HoldToPress makes them.
	Kind    ActionKind
	Seconds float64
	Presses int
	Local   bool
}

// Hooks are the game's own code. They run inside a step, and any may be nil.
type Hooks struct {
	// Spawn makes what an action gives, and returns it. It may add and remove other bodies.
	Spawn func(spawner physics.BodyID, item string) (physics.BodyID, bool)
	// Handlers use one thing on another.
	Handlers *Handlers
	// Send, if set, makes this Sim a client: it gets every request that controls lead to, for an
	// authority elsewhere. Bring the answers back with heft.Interaction.Answered.
	Send func(Request)
}

package interact

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// Kind says what a player does to complete an action.
type Kind uint8

// The kinds. Hover and Auto happen once a visit, or again after each cooldown.
const (
	Press Kind = iota
	Hold       // keep the key down for Seconds; letting go cancels silently
	Mash       // press so many times, each within Gap of the last
	Hover      // keep the focus on the prop for Seconds
	Auto       // stay within reach for Seconds
)

func (k Kind) needsKey() bool { return k <= Mash }

// Action is one thing that can be done to a prop. Only Verb is needed.
type Action struct {
	// Verb names it, to players and in requests. A prop's verbs differ.
	Verb string
	Kind Kind
	// Seconds is how long a Hold (1), Hover (0) or Auto (0) takes.
	Seconds float64
	// Presses (5) and Gap (0.5 s) are those of a Mash.
	Presses int
	Gap     float64
	// Slots is how many players can be at it together (1). The first to finish completes it.
	Slots int
	// Cooldown is in seconds after each completion. Once allows only one.
	Cooldown float64
	Once     bool
	// Weight orders a prop's actions, the highest first. The highest is also the prop's own.
	Weight float64
	// Point is where it is, in the body's axes. Of equal weights, that nearest to where the player looks is first.
	Point geom.Vec3
	// NoCycle keeps it from being cycled to. It is offered only when it comes first.
	NoCycle bool
	// The player needs all the tags of Requires and none of Excludes. What is in their hands lends them its own.
	Requires, Excludes []string
	// After names the actions that must have been completed first.
	After []Ref
	// Local keeps it on the player's side. The authority knows of no such action.
	Local bool
	// Inserts takes a carried thing with one of these tags, and removes it from the world.
	Inserts []string
	// Gives names what [Hooks].Spawn makes for the player. GivesLarge says that it takes both hands.
	Gives      string
	GivesLarge bool
}

// Ref names an action. A zero Body means the same prop.
type Ref struct {
	Body physics.BodyID
	Verb string
}

func (a Action) withDefaults() Action {
	a.Slots = cmp.Or(a.Slots, 1)
	switch a.Kind {
	case Hold:
		a.Seconds = cmp.Or(a.Seconds, 1)
	case Mash:
		a.Presses, a.Gap = cmp.Or(a.Presses, 5), cmp.Or(a.Gap, 0.5)
	}
	a.Requires, a.Excludes, a.Inserts, a.After = slices.Clone(a.Requires), slices.Clone(a.Excludes), slices.Clone(a.Inserts), slices.Clone(a.After)
	return a
}

// Check returns what is wrong with the action, if anything.
func (a *Action) Check() error {
	switch {
	case a.Verb == "" || len(a.Verb) > MaxVerb || a.Verb == PickUpVerb:
		return fmt.Errorf("it needs a verb of at most %d bytes, other than %q", MaxVerb, PickUpVerb)
	case a.Kind > Auto:
		return errors.New("its kind is unknown")
	case a.Presses < 0 || a.Slots < 0:
		return errors.New("its presses and slots cannot be negative")
	case !geom.IsFinite(a.Weight) || !(a.Point.Len() <= physics.MaxSize):
		return errors.New("its weight or point is not finite, or too far out")
	case a.Local && (a.Gives != "" || len(a.Inserts) > 0):
		return errors.New("a local action cannot give or take a thing")
	case a.Gives != "" && len(a.Inserts) > 0:
		return errors.New("one action cannot both give and take a thing")
	}
	for _, tag := range a.Requires {
		if slices.Contains(a.Excludes, tag) {
			return fmt.Errorf("it both requires and excludes %q", tag)
		}
	}
	return cmp.Or(within("its time", a.Seconds, maxSeconds), within("its gap", a.Gap, maxSeconds), within("its cooldown", a.Cooldown, maxSeconds))
}

// State is an action's. Its value is its name in events.
type State string

// The states. A host can impose Paused, Disabled and Suppressed.
const (
	Awake       State = "awake"        // it can be started
	Active      State = "active"       // a player is at it
	Paused      State = "paused"       // those at it keep their slots and progress, and nobody else can start
	CoolingDown State = "cooling_down" // after a completion
	Completed   State = "completed"    // for good
	Disabled    State = "disabled"     // switched off, and not listed
	Suppressed  State = "suppressed"   // held back by a sibling that runs, a dependency or the host
)

// action is an Action with its history.
type action struct {
	Action
	imposed   State // Awake if nothing is
	reported  State
	waitsFor  []Ref // what is left of After
	done      bool  // at least once
	coolUntil float64
	pausedAt  float64
	runners   int
}

func (a *action) isSpent() bool { return a.Once && a.done }

// isListed reports whether a player can cycle through it, now or after a wait.
func (a *action) isListed() bool {
	return a.imposed != Disabled && !a.isSpent() && len(a.waitsFor) == 0
}

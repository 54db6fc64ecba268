package interact

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/limit"
	"github.com/heftsim/heft/physics"
)

// ActionKind says what a player does to complete an action.
type ActionKind uint8

// The kinds. Hover and Auto happen once a visit, or again after each cooldown.
const (
	Press ActionKind = iota
	Hold             // keep the key down for Seconds; letting go cancels silently
	Mash             // press so many times, each within Gap of the last
	Hover            // keep the focus on the prop for Seconds
	Auto             // stay within reach for Seconds
)

// NeedsKey reports whether a player must press something for an action of the kind.
func (k ActionKind) NeedsKey() bool { return k <= Mash }

// Action is one thing that can be done to a prop. Only Verb is needed.
type Action struct {
	// Verb names it, to players and in requests. A prop's verbs differ.
	Verb string
	Kind ActionKind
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
	return cmp.Or(limit.Within("its time", a.Seconds, 0, MaxSeconds), limit.Within("its gap", a.Gap, 0, MaxSeconds), limit.Within("its cooldown", a.Cooldown, 0, MaxSeconds))
}

// Ref names an action. A zero Body means the same prop.
type Ref struct {
	Body physics.BodyID
	Verb string
}

// ActionState is an action's. Its value is its name in events.
type ActionState string

// The states. A host can impose Paused, Disabled and Suppressed.
const (
	Awake       ActionState = "awake"        // it can be started
	Active      ActionState = "active"       // a player is at it
	Paused      ActionState = "paused"       // those at it keep their slots and progress, and nobody else can start
	CoolingDown ActionState = "cooling_down" // after a completion
	Completed   ActionState = "completed"    // for good
	Disabled    ActionState = "disabled"     // switched off, and not listed
	Suppressed  ActionState = "suppressed"   // held back by a sibling that runs, a dependency or the host
)

// Progress is how far a player has got with an action.
type Progress struct {
	Ref
	// Since is when it began, on the Sim's clock, less any pauses that have ended.
	Since float64
	// Part is from 0 to 1.
	Part float64
}

// ErrNoAction is the error for a body that has no action of some verb.
var ErrNoAction = errors.New("no such action")

func actionWithDefaults(a Action) Action {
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

// action is an Action with its history.
type action struct {
	Action
	imposed   ActionState // Awake if nothing is
	reported  ActionState
	waitsFor  []Ref // what is left of After
	done      bool  // at least once
	coolUntil float64
	pausedAt  float64
	runners   int
}

func (a *action) isUsedUp() bool { return a.Once && a.done }

// isListed reports whether a player can cycle through it, now or after a wait.
func (a *action) isListed() bool {
	return a.imposed != Disabled && !a.isUsedUp() && len(a.waitsFor) == 0
}

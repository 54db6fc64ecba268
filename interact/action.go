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
	// Verb names the action, to players and in requests. Each action of a prop needs a verb of its own.
	Verb string
	Kind ActionKind
	// Seconds is how long a Hold (1), Hover (0) or Auto (0) takes.
	Seconds float64
	// Presses (5) and Gap (0.5 s) are those of a Mash.
	Presses int
	Gap     float64
	// Slots is how many players can be doing the action at once (1). The first to finish completes it.
	Slots int
	// Cooldown is the number of seconds after each completion in which the action cannot start. Once
	// allows only one completion.
	Cooldown float64
	Once     bool
	// Weight is a priority. A prop's actions are offered in order of weight, the highest first. Of
	// several props in sight, the one with the highest weight gets the focus.
	Weight float64
	// Point is where the action is, in the body's frame. Of actions with equal weights, the one nearest
	// to where the player looks is first.
	Point geom.Vec3
	// NoCycle stops a player from cycling to the action. It is then offered only when it comes first.
	NoCycle bool
	// The player needs all the tags of Requires and none of Excludes. The tags of what is in their
	// hands count as their own.
	Requires, Excludes []string
	// After names the actions that must have been completed first.
	After []Ref
	// Local runs the action only on the player's side. The authority knows nothing of it.
	Local bool
	// Inserts takes a carried item with one of these tags, and removes it from the world.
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

// ActionState says whether an action can be done now. Its value is its name in events.
type ActionState string

// The states. A host can impose Paused, Disabled and Suppressed.
const (
	Awake       ActionState = "awake"        // it can be started
	Active      ActionState = "active"       // a player is doing it
	Paused      ActionState = "paused"       // those who are doing it keep their slots and progress, and nobody else can start
	CoolingDown ActionState = "cooling_down" // after a completion
	Completed   ActionState = "completed"    // it can be done only once, and has been
	Disabled    ActionState = "disabled"     // switched off, and not listed
	Suppressed  ActionState = "suppressed"   // it is held back by another action of the prop that is running, by one that it comes after, or by the host
)

// Progress is how far a player has got with an action.
type Progress struct {
	Ref
	// Since is when the action began, on the Sim's clock. It is moved later by the length of each pause
	// that has ended.
	Since float64
	// Part is the fraction that is done, from 0 to 1.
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
		a.Presses = cmp.Or(a.Presses, 5)
		a.Gap = cmp.Or(a.Gap, 0.5)
	}
	a.Requires = slices.Clone(a.Requires)
	a.Excludes = slices.Clone(a.Excludes)
	a.Inserts = slices.Clone(a.Inserts)
	a.After = slices.Clone(a.After)
	return a
}

// action is an Action with its state.
type action struct {
	Action
	imposed   ActionState // what the host has imposed, or Awake
	reported  ActionState // the state in the last event
	waitsFor  []Ref       // the actions of After that have not been completed
	done      bool        // it has been completed at least once
	coolUntil float64
	pausedAt  float64
	runners   int // the number of players who are doing it
}

func (a *action) isUsedUp() bool { return a.Once && a.done }

// isListed reports whether the action is among those that a player can cycle through, even if they
// must wait for it.
func (a *action) isListed() bool {
	return a.imposed != Disabled && !a.isUsedUp() && len(a.waitsFor) == 0
}

package props

import (
	"cmp"
	"slices"

	"github.com/heftsim/heft/interact"
)

func actionWithDefaults(a interact.Action) interact.Action {
	a.Slots = cmp.Or(a.Slots, 1)
	switch a.Kind {
	case interact.Hold:
		a.Seconds = cmp.Or(a.Seconds, 1)
	case interact.Mash:
		a.Presses, a.Gap = cmp.Or(a.Presses, 5), cmp.Or(a.Gap, 0.5)
	}
	a.Requires, a.Excludes, a.Inserts, a.After = slices.Clone(a.Requires), slices.Clone(a.Excludes), slices.Clone(a.Inserts), slices.Clone(a.After)
	return a
}

// action is an Action with its history.
type action struct {
	interact.Action
	imposed   interact.ActionState // Awake if nothing is
	reported  interact.ActionState
	waitsFor  []interact.Ref // what is left of After
	done      bool           // at least once
	coolUntil float64
	pausedAt  float64
	runners   int
}

func (a *action) isSpent() bool { return a.Once && a.done }

// isListed reports whether a player can cycle through it, now or after a wait.
func (a *action) isListed() bool {
	return a.imposed != interact.Disabled && !a.isSpent() && len(a.waitsFor) == 0
}

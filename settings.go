package heft

import (
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
)

// Settings are fixed for the life of a Sim. Start from [DefaultSettings].
type Settings struct {
	physics.Settings
	// Supply, if set, is asked whenever a hand closes and no mechanic, such as a quiver, supplies it.
	// It can put a body in the hand, such as a fresh ball. It runs inside a step, and may add and
	// remove bodies, but not players.
	Supply hands.Supply
	// Veto, if set, can refuse a grab that is otherwise allowed. It runs inside a step.
	Veto hands.Veto
	// OnRelease, if set, is shown each throw and drop of a tracked hand. It runs inside a step.
	OnRelease manipulation.OnRelease
	// Holds are the game's own kinds of hold, by the names that a body's Grab.Custom gives.
	Holds map[string]manipulation.Hold
	// Drivers are the game's own mechanics that only pose bodies. They run in order in every step,
	// between hands and physics.
	Drivers []mechanic.Driver
	// Interaction has the game's spawners and handlers.
	Interaction interact.Hooks
	// Watchers are the game's own mechanics that only act on what physics does. They run in order,
	// after the built-in ones.
	Watchers []mechanic.Watcher
	// Mechanics are the game's own mechanics, with all the hooks that the built-in ones have. Only these can put
	// their state into snapshots, savepoints and the hash. They run in order, after the drivers and watchers.
	Mechanics []mechanic.Mechanic
}

// DefaultSettings returns 90 steps a second under the Earth's gravity.
func DefaultSettings() Settings { return Settings{Settings: physics.DefaultSettings()} }

// gameMechanics returns the drivers, the watchers and the mechanics as one list.
func (s *Settings) gameMechanics() []mechanic.Mechanic {
	var list []mechanic.Mechanic
	for _, driver := range s.Drivers {
		list = append(list, mechanic.Mechanic{Drive: driver.Drive})
	}
	for _, watcher := range s.Watchers {
		list = append(list, mechanic.Mechanic{BeforePhysics: watcher.BeforePhysics, AfterPhysics: watcher.AfterPhysics})
	}
	return append(list, s.Mechanics...)
}

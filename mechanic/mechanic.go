package mechanic

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// Mechanic is the hooks by which a Sim runs one mechanic. Any of them may be nil.
// Each hook is called for all the mechanics in turn: the built-in ones first, then the game's in their order.
type Mechanic struct {
	// Name tells the mechanic's state from that of others in a snapshot. One with Code needs a name of its own.
	Name string

	// Add is called for every body that is added to the Sim, once it is in the world.
	// An error refuses the body, which is then removed again.
	Add func(m *Tools, body *Body) error
	// Remove is called for every body that is removed through the Sim, while it is still in the world.
	Remove func(m *Tools, body physics.BodyID)

	// Supply is asked whenever a tracked hand closes, with the hand's pose in the world.
	// If it returns a grabbable body, the hand takes that one, as it takes an arrow from a quiver.
	Supply func(m *Tools, holder claim.Holder, hand geom.Pose) (physics.BodyID, bool)

	// Receive is called when the last hand lets a body go on purpose, with the pose and the velocity that it
	// would fly from. If it reserves the body, as a dock does, there is no throw. It must remove nothing.
	Receive func(m *Tools, body physics.BodyID, pose geom.Pose, velocity geom.Vec3)

	// Drive is called in every step after the hands have moved. It reserves bodies and poses them.
	Drive func(m *Tools)
	// BeforePhysics is called once all held and reserved bodies have been sent on their way.
	BeforePhysics func(m *Tools)
	// HandleContacts is called after physics, to act on the step's contacts and impacts. It may break or remove bodies.
	HandleContacts func(m *Tools)
	// AfterPhysics is called at the end of the step, when all the contacts have been handled.
	AfterPhysics func(m *Tools)

	// Code puts the mechanic's state into snapshots, savepoints and the hash. It hands every field to the
	// [Coder], which writes it or fills it in, so one function both saves and restores. It must not call the Sim.
	Code func(c *Coder)
}

// Body is a new body, as the Add of a [Mechanic] sees it. Its lists must not be changed.
type Body struct {
	ID physics.BodyID
	physics.BodyDef
	Tags      []string
	Grabbable bool
	// Data is that of the body's label. It is how a game gives settings to its own mechanics.
	Data any
	// Settings has what the body's definition says to the built-in mechanics. Use [SettingsOf] to find one.
	Settings []any
}

// SettingsOf returns the first of a new body's settings that is a *T and not nil. It returns nil if there is none.
func SettingsOf[T any](body *Body) *T {
	for _, given := range body.Settings {
		if settings, _ := given.(*T); settings != nil {
			return settings
		}
	}
	return nil
}

// Driver is a mechanic that has only the Drive hook of a [Mechanic].
type Driver interface {
	// Drive is called once a step, after the hands have moved and before physics.
	Drive(m *Tools)
}

// Watcher is a mechanic that has only the BeforePhysics and AfterPhysics hooks of a [Mechanic].
type Watcher interface {
	// BeforePhysics is called once all held and reserved bodies have been sent on their way.
	BeforePhysics(m *Tools)
	// AfterPhysics is called at the end of the step.
	AfterPhysics(m *Tools)
}

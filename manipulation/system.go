package manipulation

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/rewind"
	"github.com/heftsim/heft/physics"
)

// timeEpsilon, in seconds, is how far apart rounding may put two times that are meant to be equal.
const timeEpsilon = 1e-9

// Config connects a [System] to the other parts of a Sim. Only Holds, Targets and OnRelease may be
// nil.
//
// It is not promised, and may change in any release.
type Config struct {
	World *physics.World
	// Ledger is for all to read. Claims are made and ended through the Manipulator.
	Ledger *claim.Ledger
	// Events are those of the step so far.
	Events *event.List
	// Holds are the game's own, by the names that a [Grab] gives.
	Holds map[string]Hold
	// Targets appends the places that aim assist may send a body to.
	Targets   func(dst []geom.Vec3, thrown physics.BodyID) []geom.Vec3
	OnRelease OnRelease
}

// System is the one writer of the pose, velocity, scale and motion type of the held bodies, handles
// and reserved bodies in one world.
//
// Its calls come between the world's steps, and describe the step ahead. A parameter named into is
// a time within that step, in seconds from its start. Call [System.BeforePhysics] last before the
// world steps, and [System.AfterPhysics] first afterwards.
//
// It is not promised, and may change in any release.
type System struct {
	Config

	records       rewind.Sparse[record] // by body index
	holds         []*hold               // oldest first
	holdPool      []*hold               // ended ones, so that a grab allocates nothing
	activeHandles []*handle             // those that may need work, oldest first; the others cost nothing
	movingParents []physics.BodyID      // the parents that can move, by index
	releases      []timedRelease        // in the step ahead
	throwScratch  grip.Release          // the one at hand
	walls         wallQuery
	buttons       buttonFinder

	blending        []physics.BodyID // attached bodies on the way to their places
	ignoredPairs    []ignoredPair
	partings        []Parting // in the step ahead
	awake           bodySet
	attachedScratch []physics.BodyID
}

// record is what is known of a body that can be held or driven.
type record struct {
	id           physics.BodyID
	grab         *Grab
	hold         *hold
	handle       *handle
	childHandles []*handle // those whose parent it is, by body index

	attachment       attachment
	attached         []physics.BodyID // those attached to it, by index
	ignoredAncestors []physics.BodyID // carriers that it is kept from colliding with
}

// timedRelease says that the world has a body's state for a moment inside the step.
type timedRelease struct {
	body physics.BodyID
	into float64
}

// NewSystem returns a manipulator that holds nothing.
func NewSystem(config Config) *System {
	m := &System{Config: config}
	m.walls.init(config.World)
	m.buttons.init(m)
	return m
}

// record returns a body's record, or nil. The pointer is good until the next enrol.
func (m *System) record(body physics.BodyID) *record {
	if int(body.Index) >= len(m.records.Rows()) || m.records.Rows()[body.Index].id != body || body == (physics.BodyID{}) {
		return nil
	}
	return &m.records.Rows()[body.Index]
}

// ensureRecord returns the record of a body that is in the world, and makes one if need be.
func (m *System) ensureRecord(body physics.BodyID) *record {
	t := m.records.Use(body.Index)
	if t.id != body {
		m.RemoveBody(t.id, 0) // it may have been removed from the world directly
		*t = record{id: body}
	}
	return t
}

// RemoveBody frees all that depends on a body which is about to be removed, or is
// gone. Hands on it, and on handles that lose their parent, end as target_invalid.
func (m *System) RemoveBody(body physics.BodyID, into float64) {
	if body == (physics.BodyID{}) {
		return
	}
	m.ReleaseAll(body, event.TargetInvalid, into)
	m.endReservationsOf(body)
	if t := m.record(body); t != nil {
		for len(t.childHandles) > 0 {
			m.removeHandle(t.childHandles[0])
		}
		if t.handle != nil {
			m.removeHandle(t.handle)
		}
		*t = record{}
	}
}

// ForgetRemoved does what [Manipulator.Forget] does for bodies that were removed
// from the world directly. Of the reservations it looks at one a step.
func (m *System) ForgetRemoved() {
	for i := len(m.holds) - 1; i >= 0; i = min(i, len(m.holds)) - 1 {
		m.forgetIfGone(m.holds[i].body)
	}
	if count := uint64(m.Ledger.ReservationCount()); count > 0 {
		body, r := m.Ledger.ReservationAt(int(m.World.Steps() % count))
		m.forgetIfGone(body)
		m.forgetIfGone(r.Link)
	}
}

func (m *System) forgetIfGone(body physics.BodyID) bool {
	if body == (physics.BodyID{}) {
		return false
	}
	_, err := m.World.Body(body)
	if err != nil {
		m.RemoveBody(body, 0)
	}
	return err != nil
}

// Time returns the world's clock at a moment of the step ahead.
func (m *System) Time(into float64) float64 {
	return float64(m.World.Steps())/m.World.Settings().Rate + into
}

// StepTime returns the length of a step, in seconds.
func (m *System) StepTime() float64 { return 1 / m.World.Settings().Rate }

// PoseAt returns where a body is at a moment of the step ahead: with its hands
// in a direct hold, on its parent or link if it rides one, and else where its velocity carries it.
func (m *System) PoseAt(body physics.BodyID, into float64) (geom.Pose, error) {
	switch t := m.record(body); {
	case t == nil:
	case t.handle != nil:
		return t.handle.poseOn(m.mountAt(t.handle, into)), nil
	case t.attachment.link != (physics.BodyID{}):
		if pose, err := m.attachedPose(&t.attachment, into); err == nil {
			return pose, nil
		}
	case t.hold != nil && !t.grab.Physical && !m.isReserved(body):
		return t.hold.pose, nil
	}
	state, err := m.World.Body(body)
	if err != nil || state.Asleep {
		return state.Pose, err
	}
	seconds := into
	for _, r := range m.releases {
		if r.body == body {
			seconds = into - r.into
		}
	}
	return extrapolate(&state, seconds), nil
}

// extrapolate returns where a body's velocity and spin take it.
func extrapolate(state *physics.BodyState, seconds float64) geom.Pose {
	if seconds == 0 {
		return state.Pose
	}
	rotation := state.Pose.Rotation.Turned(state.Spin.Scale(seconds))
	arm := rotation.Rotate(state.Pose.Unapply(state.Centre))
	return geom.Pose{Position: state.Centre.AddScaled(state.Velocity, seconds).Sub(arm), Rotation: rotation}
}

// Place has a kinematic body arrive at a pose by the end of the step ahead. A
// sweep that is too fast for the world becomes a jump, and a body that is sent
// beyond the world's edge stays where it is.
//
// It is not promised, and may change in any release.
func Place(world *physics.World, body physics.BodyID, pose geom.Pose, how Move) {
	if how == Sweep && world.MoveTo(body, pose) == nil {
		return
	}
	if world.SetPose(body, pose) == nil {
		_ = world.MoveTo(body, pose) // cannot fail: it is there
	}
}

// BeforePhysics sends physical holds, handles and attached bodies on their way, once hands and drivers have had their say.
func (m *System) BeforePhysics() {
	for _, h := range m.holds {
		if h.drive != (physics.JointID{}) {
			m.updateDrive(h)
		}
	}
	m.commitHandles()
	m.awake.reset()
	m.awake.addAwake(m.World)
	m.eachAwakeAttached((*System).driveAttached)
}

// AfterPhysics must be called after each step of the world. It notes which held
// bodies are clear, reports handles and impacts, and breaks overstretched holds.
func (m *System) AfterPhysics() {
	m.releases, m.partings = m.releases[:0], m.partings[:0]
	m.correctHandles()
	m.awake.addAwake(m.World)
	m.correctAllAttached()
	if len(m.attachedScratch) > 0 {
		m.awake.addAwake(m.World)
	}
	m.restoreClearPairs()
	m.cueImpacts()
	for i := 0; i < len(m.holds); i++ {
		h := m.holds[i]
		h.path, h.jumped = h.path[:0], false
		h.hasParted = h.sharesThrow(m.Time(0))
		if t := m.record(h.body); t.handle == nil && !m.isReserved(h.body) {
			m.updateClearPose(h, t.grab)
		}
		if holder, breaks := m.overstretchedHand(h); breaks {
			m.Release(holder, event.Cancelled, nil, 0)
			i-- // for its other hands, or the hold that has taken its place
		}
	}
}

// IsAtRest reports whether nothing is held and no handle or attached body is on its way.
func (m *System) IsAtRest() bool {
	for _, h := range m.activeHandles {
		if h.moving {
			return false
		}
	}
	return len(m.holds)+len(m.blending) == 0
}

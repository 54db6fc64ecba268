package mover

import (
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/core/ledger"
	"github.com/heftsim/heft/internal/core/steplog"
	"github.com/heftsim/heft/internal/rewind"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

// instant, in seconds, is how far apart rounding may put two times that are meant to be equal.
const instant = 1e-9

// Config connects a Manipulator to the other parts. Only Holds, Targets and OnRelease may be nil.
type Config struct {
	World *physics.World
	// Ledger is for all to read. Claims are made and ended through the Manipulator.
	Ledger *ledger.Ledger
	// Events are those of the step so far.
	Events *steplog.List
	// Holds are the game's own, by the names that a [manipulation.Grab] gives.
	Holds map[string]manipulation.Hold `rewind:"-"`
	// Targets appends the places that aim assist may send a body to.
	Targets   func(dst []geom.Vec3, thrown physics.BodyID) []geom.Vec3
	OnRelease manipulation.OnRelease
}

// Manipulator moves the held bodies, handles and driven bodies of one world.
//
// Its calls come between the world's steps, and describe the step ahead. A
// parameter named into is a moment of that step, in seconds from its start.
// Call [Manipulator.Commit] last before the step, and [Manipulator.Stepped] after it.
type Manipulator struct {
	Config

	things   rewind.Sparse[thing] // by body index
	holds    []*hold              // oldest first
	spare    []*hold              // ended ones, so that a grab allocates nothing
	handles  []*handle            // those that may need work, oldest first; the others cost nothing
	carriers []physics.BodyID     // the parents that can move, by index
	released []release            // in the step ahead
	swing    grip.Release         // the one at hand
	walls    walls
	buttons  buttons

	blending    []physics.BodyID // attached bodies on the way to their places
	passages    []passage
	partings    []manipulation.Parting // in the step ahead
	stirred     bodySet
	loadsAtHand []physics.BodyID
}

// thing is what is known of a body that can be held or driven.
type thing struct {
	id     physics.BodyID
	grab   *manipulation.Grab
	hold   *hold
	handle *handle
	riders []*handle // those whose parent it is, by body index

	attachment attachment
	loads      []physics.BodyID // those attached to it, by index
	apart      []physics.BodyID // carriers that it is kept from colliding with
}

// release says that the world has a body's state for a moment inside the step.
type release struct {
	body physics.BodyID
	into float64
}

// New returns a manipulator that holds nothing.
func New(config Config) *Manipulator {
	m := &Manipulator{Config: config}
	m.walls.init(config.World)
	m.buttons.init(m)
	return m
}

// thing returns a body's record, or nil. The pointer is good until the next enrol.
func (m *Manipulator) thing(body physics.BodyID) *thing {
	if int(body.Index) >= len(m.things.Rows()) || m.things.Rows()[body.Index].id != body || body == (physics.BodyID{}) {
		return nil
	}
	return &m.things.Rows()[body.Index]
}

// enrol returns the record of a body that is in the world, and makes one if need be.
func (m *Manipulator) enrol(body physics.BodyID) *thing {
	t := m.things.Use(body.Index)
	if t.id != body {
		m.Forget(t.id, 0) // it may have been removed from the world directly
		*t = thing{id: body}
	}
	return t
}

// Forget frees all that depends on a body which is about to be removed, or is
// gone. Hands on it, and on handles that lose their parent, end as target_invalid.
func (m *Manipulator) Forget(body physics.BodyID, into float64) {
	if body == (physics.BodyID{}) {
		return
	}
	m.Free(body, event.TargetInvalid, into)
	m.unlink(body)
	if t := m.thing(body); t != nil {
		for len(t.riders) > 0 {
			m.unmount(t.riders[0])
		}
		if t.handle != nil {
			m.unmount(t.handle)
		}
		*t = thing{}
	}
}

// ForgetRemoved does what [Manipulator.Forget] does for bodies that were removed
// from the world directly. Of the reservations it looks at one a step.
func (m *Manipulator) ForgetRemoved() {
	for i := len(m.holds) - 1; i >= 0; i = min(i, len(m.holds)) - 1 {
		m.forgetIfGone(m.holds[i].body)
	}
	if count := uint64(m.Ledger.Reservations()); count > 0 {
		body, r := m.Ledger.Reserved(int(m.World.Steps() % count))
		m.forgetIfGone(body)
		m.forgetIfGone(r.Link)
	}
}

func (m *Manipulator) forgetIfGone(body physics.BodyID) bool {
	if body == (physics.BodyID{}) {
		return false
	}
	_, err := m.World.Body(body)
	if err != nil {
		m.Forget(body, 0)
	}
	return err != nil
}

// Time returns the world's clock at a moment of the step ahead.
func (m *Manipulator) Time(into float64) float64 {
	return float64(m.World.Steps())/m.World.Settings().Rate + into
}

// StepTime returns the length of a step, in seconds.
func (m *Manipulator) StepTime() float64 { return 1 / m.World.Settings().Rate }

// PoseAt returns where a body is at a moment of the step ahead: with its hands
// in a direct hold, on its parent or link if it rides one, and else where its velocity carries it.
func (m *Manipulator) PoseAt(body physics.BodyID, into float64) (geom.Pose, error) {
	switch t := m.thing(body); {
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
	for _, r := range m.released {
		if r.body == body {
			seconds = into - r.into
		}
	}
	return carried(&state, seconds), nil
}

// carried returns where a body's velocity and spin take it.
func carried(state *physics.BodyState, seconds float64) geom.Pose {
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
func Place(world *physics.World, body physics.BodyID, pose geom.Pose, how manipulation.Move) {
	if how == manipulation.Sweep && world.MoveTo(body, pose) == nil {
		return
	}
	if world.SetPose(body, pose) == nil {
		_ = world.MoveTo(body, pose) // cannot fail: it is there
	}
}

// Commit sends physical holds, handles and attached bodies on their way, once hands and drivers have had their say.
func (m *Manipulator) Commit() {
	for _, h := range m.holds {
		if h.drive != (physics.JointID{}) {
			m.pull(h)
		}
	}
	m.commitHandles()
	m.stirred.reset()
	m.stirred.addAwake(m.World)
	m.eachStirredLoad((*Manipulator).sendLoad)
}

// Stepped must be called after each step of the world. It notes which held
// bodies are clear, reports handles and impacts, and breaks overstretched holds.
func (m *Manipulator) Stepped() {
	m.released, m.partings = m.released[:0], m.partings[:0]
	m.settleHandles()
	m.stirred.addAwake(m.World)
	m.settleLoads()
	if len(m.loadsAtHand) > 0 {
		m.stirred.addAwake(m.World)
	}
	m.endPassages()
	m.feelImpacts()
	for i := 0; i < len(m.holds); i++ {
		h := m.holds[i]
		h.trail, h.jumped = h.trail[:0], false
		h.hasParted = h.sharesThrow(m.Time(0))
		if t := m.thing(h.body); t.handle == nil && !m.isReserved(h.body) {
			m.noteRefuge(h, t.grab)
		}
		if holder, breaks := m.strained(h); breaks {
			m.Release(holder, event.Cancelled, nil, 0)
			i-- // for its other hands, or the hold that has taken its place
		}
	}
}

// IsAtRest reports whether nothing is held and no handle or attached body is on its way.
func (m *Manipulator) IsAtRest() bool {
	for _, h := range m.handles {
		if h.moving {
			return false
		}
	}
	return len(m.holds)+len(m.blending) == 0
}

package manipulation

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/rewind"
	"github.com/heftsim/heft/physics"
)

// timeEpsilon is the difference, in seconds, below which two times count as equal.
const timeEpsilon = 1e-9

// Config connects a [System] to the other parts of a Sim. Only Holds, Targets, OnRelease and Offer may be
// nil.
//
// It is not promised, and may change in any release.
type Config struct {
	World *physics.World
	// Ledger is for all to read. Grips are started and ended only through the System.
	Ledger *claim.Ledger
	// Events are those of the step so far.
	Events *event.List
	// Holds are the game's own kinds of hold, by the names that a [Grab] gives.
	Holds map[string]Hold
	// Targets appends the places that aim assist may send a body to.
	Targets   func(dst []geom.Vec3, thrown physics.BodyID) []geom.Vec3
	OnRelease OnRelease
	// Offer is called when the last hand lets a body go on purpose, with the pose and velocity that it would
	// fly from. If it reserves the body, there is no throw.
	Offer func(body physics.BodyID, pose geom.Pose, velocity geom.Vec3)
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

	records      rewind.Sparse[record] // by body index
	holds        []*hold               // oldest first
	holdPool     []*hold               // ended holds, kept so that a grab allocates nothing
	ended        []*hold               // the holds that have ended in the step ahead, after their hands moved in it
	awakeHandles []awakeHandle         // scratch
	releases     []timedRelease        // in the step ahead
	throwScratch grip.Release          // kept so that a throw allocates nothing
	walls        wallQuery
	exits        exitFinder
	buttons      buttonFinder
	cargo        cargoFinder
	obstacles    obstacleFinder

	blending        []physics.BodyID // attached bodies on the way to their places
	ignoredPairs    []ignoredPair
	partings        []Parting // in the step ahead
	awake           bodySet
	attachedScratch []physics.BodyID
	edited          []physics.BodyID // scratch
	neighbours      neighbourFinder
}

// record is what the system knows of a body that can be held or reserved, or that others ride.
type record struct {
	id           physics.BodyID
	grab         *Grab
	hold         *hold
	handle       *handle
	childHandles []*handle // the handles whose parent it is, by index

	attachment        attachment
	attached          []physics.BodyID // the bodies that are attached to it, by index
	ignoredAncestors  []physics.BodyID // the bodies that it rides, and is kept from colliding with
	ignoredNeighbours []physics.BodyID // likewise, the other riders of its piece that it touches
}

// timedRelease notes that the world has a body's state as of a time within the step ahead, and not
// as of its start.
type timedRelease struct {
	body physics.BodyID
	into float64
}

// NewSystem returns a system in which nothing is held.
func NewSystem(config Config) *System {
	m := &System{Config: config}
	m.walls.init(m)
	m.exits.init(m)
	m.neighbours.init(m)
	m.buttons.init(m)
	m.cargo.init(config.World)
	m.obstacles.init(m)
	return m
}

// record returns a body's record, or nil. The pointer is good until the next call of ensureRecord.
func (m *System) record(body physics.BodyID) *record {
	if int(body.Index) >= len(m.records.Rows()) || m.records.Rows()[body.Index].id != body || body == (physics.BodyID{}) {
		return nil
	}
	return &m.records.Rows()[body.Index]
}

// ensureRecord returns the record of a body that is in the world, and makes one if need be.
func (m *System) ensureRecord(body physics.BodyID) *record {
	rec := m.records.Use(body.Index)
	if rec.id != body {
		m.RemoveBody(rec.id, 0) // The index's last body may have been removed from the world directly.
		*rec = record{id: body}
	}
	return rec
}

// RemoveBody frees all that depends on a body which is about to be removed, or is gone. Grips on
// it, and on handles that lose it as their parent, end as target_invalid.
func (m *System) RemoveBody(body physics.BodyID, into float64) {
	if body == (physics.BodyID{}) {
		return
	}
	m.ReleaseAll(body, event.TargetInvalid, into)
	m.endReservationsOf(body)
	if rec := m.record(body); rec != nil {
		for len(rec.childHandles) > 0 {
			m.removeHandle(rec.childHandles[0])
		}
		if rec.handle != nil {
			m.removeHandle(rec.handle)
		}
		*rec = record{}
	}
}

// ForgetRemoved calls RemoveBody for the bodies in use that the host has removed from the world
// directly. It checks every hold, but only one reservation in each step.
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

// Time returns the world's clock at a time within the step ahead.
func (m *System) Time(into float64) float64 {
	return float64(m.World.Steps())/m.World.Settings().Rate + into
}

// StepTime returns the length of a step, in seconds.
func (m *System) StepTime() float64 { return 1 / m.World.Settings().Rate }

// PoseAt returns where a body is at a time within the step ahead, as mechanic.Tools.PoseAt
// describes.
func (m *System) PoseAt(body physics.BodyID, into float64) (geom.Pose, error) {
	switch rec := m.record(body); {
	case rec == nil:
	case rec.handle != nil:
		return rec.handle.poseOn(m.mountAt(rec.handle, into), m.valuesAt(rec.handle, into)), nil
	case rec.attachment.link != (physics.BodyID{}):
		if pose, err := m.attachedPose(&rec.attachment, into); err == nil {
			return pose, nil
		}
	case rec.hold != nil && !rec.isPhysical() && !m.isReserved(body):
		return rec.hold.sentPose(), nil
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

// extrapolate returns the pose to which a body's velocity and spin take it in some seconds.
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
		_ = world.MoveTo(body, pose) // This cannot fail, since the body is at that pose.
	}
}

// BeforePhysics sends physical holds, handles and attached bodies on their way. It comes after the
// hands and the mechanics have posed theirs.
func (m *System) BeforePhysics() {
	m.cargo.moved = m.cargo.moved[:0]
	for _, h := range m.holds {
		if rec := m.record(h.body); rec.handle == nil && !rec.isPhysical() && !m.isReserved(h.body) {
			m.reviewDirectHold(rec)
			if !rec.isPhysical() {
				m.Pace(h.body, &h.route)
			}
		}
		if h.drive != (physics.JointID{}) {
			m.updateDrive(h)
		}
	}
	m.SeatRiders()
	m.awake.reset()
	m.awake.addAwake(m.World)
	m.driveAllAttached()
	m.sendHandles()
	m.SeatRiders() // Their handles may have jumped.
}

// AfterPhysics reads the handles' values, corrects attached bodies for where their links really went, notes
// which held bodies are clear of walls, gives the cues for impacts, and breaks overstretched grips.
func (m *System) AfterPhysics() {
	m.releases = m.releases[:0]
	m.partings = m.partings[:0]
	m.holdPool = append(m.holdPool, m.ended...)
	m.ended = m.ended[:0]
	m.awake.addAwake(m.World)
	m.readHandles()
	m.correctAllAttached()
	m.restoreClearPairs()
	m.cueImpacts()
	for i := 0; i < len(m.holds); i++ {
		h := m.holds[i]
		m.finishStep(h)
		h.hasParted = h.sharesThrow(m.Time(0))
		if rec := m.record(h.body); rec.handle == nil && !m.isReserved(h.body) {
			m.updateClearPose(rec)
		}
		if holder, breaks := m.overstretchedHand(h); breaks {
			m.Release(holder, event.Cancelled, nil, 0)
			i-- // Look again, at its other hands or at the hold that has taken its place.
		}
	}
}

// IsAtRest reports whether nothing is held and no attached body is blending.
func (m *System) IsAtRest() bool {
	return len(m.holds)+len(m.blending) == 0
}

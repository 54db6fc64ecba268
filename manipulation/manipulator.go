package manipulation

import (
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/codec"
	"github.com/heftsim/heft/internal/stored"
	"github.com/heftsim/heft/physics"
)

// Manipulator moves the held bodies of one world.
//
// Its calls come between the world's steps, and describe the step ahead. A
// parameter named into is a moment of that step, in seconds from its start.
// A held body that is removed from the world must still be released.
type Manipulator struct {
	world    *physics.World
	holds    []hold
	released []release // in the step ahead
	walls    walls
}

// hold is a body that rides a hand.
type hold struct {
	body       physics.BodyID
	attachment grip.Attachment
	pose       geom.Pose // where the hand has it now; the world's lags until the step
	centre     geom.Vec3 // of mass, in the body's frame

	refuge    geom.Pose // the last clear pose
	hasRefuge bool
}

// release says that the world has a body's state for a moment inside the step.
type release struct {
	body physics.BodyID
	into float64
}

// New returns a manipulator that holds nothing.
func New(world *physics.World) *Manipulator {
	m := &Manipulator{world: world}
	m.walls.init(world)
	return m
}

func (m *Manipulator) find(body physics.BodyID) *hold {
	for i := range m.holds {
		if m.holds[i].body == body {
			return &m.holds[i]
		}
	}
	return nil
}

// Holds reports whether a body rides a hand.
func (m *Manipulator) Holds(body physics.BodyID) bool { return m.find(body) != nil }

// Len returns the number of bodies that ride a hand.
func (m *Manipulator) Len() int { return len(m.holds) }

// PoseAt returns where a body is at a moment of the step ahead: with its hand if
// it is held, and else where its velocity carries it.
func (m *Manipulator) PoseAt(body physics.BodyID, into float64) (geom.Pose, error) {
	if h := m.find(body); h != nil {
		return h.pose, nil
	}
	state, err := m.world.Body(body)
	if err != nil || state.Asleep {
		return state.Pose, err
	}
	seconds := into
	for _, r := range m.released {
		if r.body == body {
			seconds = into - r.into
		}
	}
	rotation := state.Pose.Rotation.Turned(state.Spin.Scale(seconds))
	arm := rotation.Rotate(state.Pose.Unapply(state.Centre))
	return geom.Pose{Position: state.Centre.AddScaled(state.Velocity, seconds).Sub(arm), Rotation: rotation}, nil
}

// Attach makes a body ride a hand, at the offset that they have at this moment.
// A body that is held already passes to the new hand without a jump.
func (m *Manipulator) Attach(body physics.BodyID, hand geom.Pose, into float64) error {
	pose, err := m.PoseAt(body, into)
	if err != nil {
		return err
	}
	h := m.find(body)
	if h == nil {
		if err := m.world.SetMotion(body, physics.Kinematic); err != nil {
			return err
		}
		state, _ := m.world.Body(body)
		m.holds = append(m.holds, hold{
			body: body, pose: pose, centre: state.Pose.Unapply(state.Centre),
			refuge: state.Pose, hasRefuge: !m.walls.bury(body),
		})
		h = &m.holds[len(m.holds)-1]
	}
	h.attachment = grip.Attach(hand, pose)
	return nil
}

// Move says how a hand got to its new pose.
type Move uint8

// Only a Sweep pushes what lies in the way. Of two moves at once, the greater counts.
const (
	Sweep    Move = iota // it moved there
	Jump                 // tracking put it there
	Teleport             // its player went there, so the last clear pose is left behind
)

// Follow takes a held body along with its hand.
func (m *Manipulator) Follow(body physics.BodyID, hand geom.Pose, how Move) {
	h := m.find(body)
	if h == nil {
		return
	}
	h.pose = h.attachment.Body(hand)
	h.hasRefuge = h.hasRefuge && how != Teleport
	Place(m.world, body, h.pose, how)
}

// Place has a kinematic body arrive at a pose by the end of the step ahead. A
// sweep that is too fast for the world becomes a jump, and a body that is sent
// beyond the world's edge stays where it is.
func Place(world *physics.World, body physics.BodyID, pose geom.Pose, how Move) {
	if how == Sweep && world.MoveTo(body, pose) == nil {
		return
	}
	if world.SetPose(body, pose) == nil {
		_ = world.MoveTo(body, pose) // cannot fail: it is there
	}
}

// Launch is a body at the moment of its release.
type Launch struct {
	Pose geom.Pose
	grip.Motion
	// Blocked says that it was let go in or beyond a wall, and so is at rest.
	Blocked bool
}

// Release frees a held body where it was last taken by Follow. It leaves with
// the motion of its hand, which is zero for anything but an intentional release.
func (m *Manipulator) Release(body physics.BodyID, hand grip.Motion, eye Eye, into float64) Launch {
	h := m.find(body)
	if h == nil {
		return Launch{}
	}
	launch := Launch{Pose: h.pose}
	Place(m.world, body, h.pose, Jump)
	if m.walls.isClear(h, eye) {
		// The hand and the centre of mass are both known in the body's frame.
		arm := h.centre.Sub(h.attachment.Offset.Inverse().Position)
		launch.Motion = hand.Throw(h.pose.Rotation.Rotate(arm))
	} else {
		launch.Pose, launch.Blocked = m.walls.retreat(h, eye), true
		Place(m.world, body, launch.Pose, Jump)
	}

	// A throw is capped, so these fail only for a body that is gone.
	_ = m.world.SetMotion(body, physics.Dynamic)
	_ = m.world.SetVelocity(body, launch.Velocity, launch.Spin)
	into = geom.Clamp(into, 0, 1/m.world.Settings().Rate)
	_ = m.world.Delay(body, into)

	m.released = append(m.released, release{body, into})
	m.holds = slices.DeleteFunc(m.holds, func(h hold) bool { return h.body == body })
	return launch
}

// Stepped must be called after each step of the world. It notes which held
// bodies are clear, as seen by the eyes of their holders.
func (m *Manipulator) Stepped(eyeOf func(physics.BodyID) Eye) {
	m.released = m.released[:0]
	for i := range m.holds {
		if h := &m.holds[i]; m.walls.isClear(h, eyeOf(h.body)) {
			h.refuge, h.hasRefuge = h.pose, true
		}
	}
}

// Code writes or reads the manipulator's part of a Sim's snapshot.
func (m *Manipulator) Code(c *codec.Coder) {
	codec.Slice(c, &m.holds, func(h *hold) {
		stored.ID(c, &h.body)
		c.Pose(&h.attachment.Offset, &h.pose, &h.refuge)
		c.Vec(&h.centre)
		c.Bool(&h.hasRefuge)
	})
	codec.Slice(c, &m.released, func(r *release) {
		stored.ID(c, &r.body)
		c.Float(&r.into)
	})
}

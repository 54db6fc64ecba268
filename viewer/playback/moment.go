package playback

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/xrinput"
)

// Moment is the state of a run at one time, as far as it can be drawn.
type Moment struct {
	Time    float64
	Step    uint64
	Awake   int
	Bodies  []Body
	Players []Player
	Joints  []physics.JointState
}

// Highlight says whether a player could take a body, which decides its outline.
type Highlight uint8

// The highlights, from the weakest to the strongest.
const (
	Unnoticed Highlight = iota
	InRange
	Targeted
)

// Body is a body at a moment.
type Body struct {
	ID   physics.BodyID
	Name string // empty for a part of a solid player
	physics.BodyState
	Highlight Highlight

	observed *observedBody // set only in a live room
}

// Device is a headset or controller, in the world.
type Device struct {
	Pose geom.Pose
	// Seen says that the device has had a pose. Tracked says that it is tracked now; if not, Pose is the last one.
	Seen, Tracked bool
}

// Hand is a controller, with what it holds or points at.
type Hand struct {
	Device
	Aim           geom.Pose
	Grip, Trigger float64
	Held          physics.BodyID // or zero
	Anchor        geom.Pose      // where it grips the held body, in the world
	// IsPointing says that its ray has found something to take, at PointsAt.
	IsPointing bool
	PointsAt   geom.Vec3
}

// Player is a player at a moment.
type Player struct {
	Name      string
	Index     int // counts the players from 0, in the order in which they joined
	IsGuest   bool
	IsPointer bool // a desktop camera, whose head is its right hand
	Ended     bool // their log has ended
	Head      Device
	Hands     [2]Hand
	Status    interact.Status
	Widget    interact.Widget
}

func (p *Player) devices() [3]*Device {
	return [3]*Device{&p.Head, &p.Hands[0].Device, &p.Hands[1].Device}
}

// BodyByID returns the body with an id, or nil.
func (m *Moment) BodyByID(id physics.BodyID) *Body {
	for i := range m.Bodies {
		if m.Bodies[i].ID == id {
			return &m.Bodies[i]
		}
	}
	return nil
}

// Body returns the body with a name, or nil.
func (m *Moment) Body(name string) *Body {
	for i := range m.Bodies {
		if name != "" && m.Bodies[i].Name == name {
			return &m.Bodies[i]
		}
	}
	return nil
}

// Player returns the player with a name, or nil.
func (m *Moment) Player(name string) *Player {
	for i := range m.Players {
		if m.Players[i].Name == name {
			return &m.Players[i]
		}
	}
	return nil
}

// Holders returns "player/hand" for each hand on a body.
func (m *Moment) Holders(id physics.BodyID) (names []string) {
	for i := range m.Players {
		for side, hand := range m.Players[i].Hands {
			if hand.Held == id {
				names = append(names, m.Players[i].Name+"/"+xrinput.Hand(side).String())
			}
		}
	}
	return names
}

// scratch has the slices that are reused from one capture to the next.
type scratch struct {
	bodies, nearby []physics.BodyID
	grips          []manipulation.Grip
	joints         []physics.JointID
	inputs         []scenarios.PlayerInput
	contacts       []physics.Contact
}

// capture reads the moment from the simulation. The ids come from the world's own
// lists, so no call can fail.
func (c *Cursor) capture() {
	sim, s := c.rerun.Sim(), &c.scratch
	world := sim.World()
	c.Time = sim.Time()
	c.Step = sim.Steps()
	c.Awake = world.AwakeCount()
	c.Bodies = c.Bodies[:0]
	c.Players = c.Players[:0]
	c.Joints = c.Joints[:0]

	s.bodies = world.Bodies(s.bodies[:0])
	s.joints = world.Joints(s.joints[:0])
	s.inputs = c.rerun.Inputs(s.inputs[:0])
	for _, id := range s.bodies {
		state, _ := world.Body(id)
		c.Bodies = append(c.Bodies, Body{ID: id, Name: sim.BodyLabel(id).Name, BodyState: state})
	}
	for _, id := range s.joints {
		if state, _ := world.Joint(id); !sim.Tools().IsHandle(state.B) || !state.Mounted { // A handle is shown by its own values.
			c.Joints = append(c.Joints, state)
		}
	}
	for i := range s.inputs {
		c.Players = append(c.Players, c.playerOf(&s.inputs[i]))
	}
}

func (c *Cursor) playerOf(in *scenarios.PlayerInput) Player {
	space := in.Frame.PlaySpace()
	// A server has a pose for every device of a player, so only the history can tell which of them exist.
	deviceOf := func(d *xrinput.Device, firstSeen uint64) Device {
		wasSeen := firstSeen <= c.Step && (d.Valid || d.Pose.Position != geom.Vec3{})
		return Device{space.Mul(d.Pose), d.Tracked || wasSeen, d.Tracked}
	}
	left := c.run.Track(in.Name, xrinput.Left)
	p := Player{
		Name: in.Name, Index: left.PlayerIndex, Head: deviceOf(&in.Frame.Head, left.headSeen),
		IsGuest: c.run.Guest != nil && c.run.Guest.Name == in.Name && !c.run.Guest.IsWalker(), IsPointer: in.Settings.Pointer, Ended: in.Ended,
	}
	for side := range p.Hands {
		controller := &in.Frame.Hands[side]
		holder := claim.Holder{Player: in.ID, Hand: xrinput.Hand(side)}
		hand, track := &p.Hands[side], c.run.Track(in.Name, holder.Hand)
		*hand = Hand{Device: deviceOf(&controller.Device, track.handSeen), Aim: space.Mul(controller.AimPose()), Grip: controller.Grip, Trigger: controller.Trigger}
		c.noteFocus(hand, holder)
	}
	c.noteProps(&p, in.ID)
	return p
}

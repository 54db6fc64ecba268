package porter

import (
	"errors"

	"github.com/heftsim/heft/carry"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/codec"
	"github.com/heftsim/heft/internal/codec/stored"
	"github.com/heftsim/heft/internal/core/mover"
	"github.com/heftsim/heft/internal/rewind"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// driver is the name on a carried body's reservation.
const driver = "carry"

// The right hand is filled first.
var bothHands = [...]xrinput.Hand{xrinput.Right, xrinput.Left}

// System has the things that can be carried in one world. A parameter named
// into is a moment of the step ahead, in seconds from its start.
type System struct {
	m      *mover.Manipulator
	things rewind.Sparse[thing] // by body index
	room   room
}

type thing struct {
	id physics.BodyID
	carry.Item
	marks int
	// These are as it was last picked up.
	from    geom.Pose
	ignores physics.Layers
}

// New returns a system in which nothing can be carried yet.
func New(m *mover.Manipulator) *System {
	s := &System{m: m}
	s.room.init(m.World)
	return s
}

func (s *System) thing(body physics.BodyID) *thing {
	if int(body.Index) >= len(s.things.Rows()) || s.things.Rows()[body.Index].id != body || body == (physics.BodyID{}) {
		return nil
	}
	return &s.things.Rows()[body.Index]
}

// SetItem lets a body be carried, or with nil forbids it. It must not be carried now.
func (s *System) SetItem(body physics.BodyID, item *carry.Item) error {
	state, err := s.m.World.Body(body)
	switch {
	case err != nil:
		return err
	case s.IsCarried(body):
		return errors.New("it is being carried")
	case item == nil:
		s.Forget(body)
		return nil
	case state.Motion == physics.Static || s.m.IsHandle(body):
		return errors.New("a static body or a handle cannot be carried")
	}
	if err := item.Check(); err != nil {
		return err
	}
	if old := s.things.Use(body.Index).id; old != body {
		s.m.Forget(old, 0) // it may have been removed from the world directly
	}
	s.things.Rows()[body.Index] = thing{id: body, Item: *item, marks: s.Marks(body), from: state.Pose}
	return nil
}

// Forget clears the record of a body that nobody carries.
func (s *System) Forget(body physics.BodyID) {
	if t := s.thing(body); t != nil {
		*t = thing{}
	}
}

// Item returns how a body is carried, with its weight filled in, if it can be.
func (s *System) Item(body physics.BodyID) (carry.Item, bool) {
	t := s.thing(body)
	state, err := s.m.World.Body(body)
	if t == nil || err != nil {
		return carry.Item{}, false
	}
	item := t.Item
	if item.Weight == 0 {
		item.Weight = state.Mass
	}
	return item, true
}

// IsCarried reports whether anybody carries a body.
func (s *System) IsCarried(body physics.BodyID) bool {
	r, _ := s.m.Ledger.Reservation(body)
	return r.IsCarried()
}

// Load returns what a player carries.
func (s *System) Load(player claim.PlayerID) (l carry.Load) {
	for i, side := range bothHands {
		if body, carries := s.m.Ledger.Carried(claim.Holder{Player: player, Hand: side}); carries && !l.TwoHanded {
			item, _ := s.Item(body)
			l.Things[i], l.Weight = body, l.Weight+item.Weight
			l.TwoHanded, l.BlocksAttack = item.TwoHanded, l.BlocksAttack || item.BlocksAttack || item.TwoHanded
		}
	}
	return l
}

// Follow sends what a player carries to its sockets, for the end of the step ahead.
func (s *System) Follow(c *Carrier) {
	for _, body := range s.Load(c.ID).Things {
		r, carried := s.m.Ledger.Reservation(body)
		if !carried {
			continue
		}
		const still = 1e-9 // m and rad: or rounding would keep it awake
		state, _ := s.m.World.Body(body)
		if pose := s.poseAt(c, body, r); pose.Position.Dist(state.Pose.Position)+pose.Rotation.Angle(state.Pose.Rotation) > still {
			_ = s.m.Drive(body, driver, pose, manipulation.Jump) // it is reserved, and a stance is finite
		}
	}
}

// poseAt returns a body's pose at its socket: upright, and facing as its carrier does.
func (s *System) poseAt(c *Carrier, body physics.BodyID, r claim.Reservation) geom.Pose {
	state, _ := s.m.World.Body(body) // if it is gone, nothing can use the pose
	arm := c.Stance.Rotation.Rotate(state.Pose.Unapply(state.Centre))
	return geom.Pose{Position: c.socket(r).Sub(arm), Rotation: c.Stance.Rotation}
}

// Landed marks a fragile thing, given the event of its landing.
func (s *System) Landed(landing event.Event) {
	if t := s.thing(landing.Body); t != nil && t.Fragile {
		t.marks++
		s.m.Events.Add(event.Event{Time: landing.Time, Type: event.ObjectMarked, Player: landing.Player, Hand: landing.Hand, Body: landing.Body})
	}
}

// Marks returns how many a fragile thing has got.
func (s *System) Marks(body physics.BodyID) int {
	if t := s.thing(body); t != nil {
		return t.marks
	}
	return 0
}

// Code writes or reads the system's part of a Sim's snapshot. It comes after the ledger's.
func (s *System) Code(c *codec.Coder) {
	s.things.Code(c, func(t *thing) {
		if stored.ID(c, &t.id); t.id == (physics.BodyID{}) {
			return
		}
		c.Bool(&t.TwoHanded, &t.Fragile, &t.BlocksAttack)
		c.Float(&t.Weight)
		c.Pose(&t.from)
		codec.Int(c, &t.ignores)
		codec.Int(c, &t.marks)
		c.Fail(t.Check())
	})
	for i := range s.m.Ledger.Reservations() {
		body, r := s.m.Ledger.Reserved(i)
		c.Check(!r.IsCarried() || s.thing(body) != nil, "a carried body is no item")
	}
}

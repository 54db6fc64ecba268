package carry

import (
	"errors"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/codec"
	"github.com/heftsim/heft/internal/codec/stored"
	"github.com/heftsim/heft/internal/rewind"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// driver is the name on a carried body's reservation.
const driver = "carry"

// bothHands is in the order in which the hands are filled.
var bothHands = [...]xrinput.Hand{xrinput.Right, xrinput.Left}

// System has the items of one world, and lets desktop players pick up, drop, throw and hand over
// those.
//
// Each action has a check that changes nothing, so that a prompt and the authority can ask the same
// question. Reach is for the caller to check. A parameter named into is a time within the step
// ahead, in seconds from its start.
//
// It is not promised, and may change in any release.
type System struct {
	manipulation *manipulation.System
	records      rewind.Sparse[record] // by body index
	dropSearch   dropSearch
}

type record struct {
	id physics.BodyID
	Item
	marks int
	// These are the body's pose and collision mask from when it was last picked up.
	pickUpPose geom.Pose
	ignores    physics.Layers
}

// NewSystem returns a system in which nothing can be carried yet.
func NewSystem(m *manipulation.System) *System {
	s := &System{manipulation: m}
	s.dropSearch.init(m)
	return s
}

func (s *System) record(body physics.BodyID) *record {
	if int(body.Index) >= len(s.records.Rows()) || s.records.Rows()[body.Index].id != body || body == (physics.BodyID{}) {
		return nil
	}
	return &s.records.Rows()[body.Index]
}

// SetItem lets a body be carried, or with nil forbids it. It must not be carried now.
func (s *System) SetItem(body physics.BodyID, item *Item) error {
	state, err := s.manipulation.World.Body(body)
	switch {
	case err != nil:
		return err
	case s.IsCarried(body):
		return errors.New("it is being carried")
	case item == nil:
		s.RemoveBody(body)
		return nil
	case state.Motion == physics.Static || s.manipulation.IsHandle(body):
		return errors.New("a static body or a handle cannot be carried")
	}
	if err := item.Check(); err != nil {
		return err
	}
	if old := s.records.Use(body.Index).id; old != body {
		s.manipulation.RemoveBody(old, 0) // The index's last body may have been removed from the world directly.
	}
	s.records.Rows()[body.Index] = record{id: body, Item: *item, marks: s.Marks(body), pickUpPose: state.Pose}
	return nil
}

// RemoveBody clears the record of a body. Nobody may be carrying it.
func (s *System) RemoveBody(body physics.BodyID) {
	if rec := s.record(body); rec != nil {
		*rec = record{}
	}
}

// Item returns how a body is carried, with its weight filled in, if it can be.
func (s *System) Item(body physics.BodyID) (Item, bool) {
	rec := s.record(body)
	if rec == nil || !s.manipulation.World.HasBody(body) {
		return Item{}, false
	}
	item := rec.Item
	if item.Weight == 0 {
		item.Weight = s.manipulation.PieceMass(body)
	}
	return item, true
}

// IsCarried reports whether anybody carries a body.
func (s *System) IsCarried(body physics.BodyID) bool {
	r, _ := s.manipulation.Ledger.Reservation(body)
	return r.IsCarried()
}

// Load returns what a player carries.
func (s *System) Load(player claim.PlayerID) (l Load) {
	for i, side := range bothHands {
		if body, carries := s.manipulation.Ledger.Carried(claim.Holder{Player: player, Hand: side}); carries && !l.TwoHanded {
			item, _ := s.Item(body)
			l.Things[i] = body
			l.Weight += item.Weight
			l.TwoHanded = item.TwoHanded
			l.BlocksAttack = l.BlocksAttack || item.BlocksAttack || item.TwoHanded
		}
	}
	return l
}

// Follow sends the items that a player carries to their sockets, for the end of the step ahead.
func (s *System) Follow(c *Carrier) {
	for _, body := range s.Load(c.ID).Things {
		r, carried := s.manipulation.Ledger.Reservation(body)
		if !carried {
			continue
		}
		const still = 1e-9 // m and rad: less is rounding, which must not keep the item awake
		state, _ := s.manipulation.World.Body(body)
		if pose := s.poseAt(c, body, r); pose.Position.Dist(state.Pose.Position)+pose.Rotation.Angle(state.Pose.Rotation) > still {
			_ = s.manipulation.Drive(body, driver, pose, manipulation.Jump) // The item is reserved, and a player's pose is finite.
		}
	}
}

// poseAt returns a body's pose at its socket: upright, and facing as its carrier does.
func (s *System) poseAt(c *Carrier, body physics.BodyID, r claim.Reservation) geom.Pose {
	state, _ := s.manipulation.World.Body(body) // If the body is gone, the pose is not used.
	arm := c.Feet.Rotation.Rotate(state.Pose.Unapply(state.Centre))
	return geom.Pose{Position: c.socket(r).Sub(arm), Rotation: c.Feet.Rotation}
}

// Landed gives a fragile item a mark, when it is told of its landing.
func (s *System) Landed(landing event.Event) {
	if rec := s.record(landing.Body); rec != nil && rec.Fragile {
		rec.marks++
		s.manipulation.Events.Add(event.Event{Time: landing.Time, Type: event.ObjectMarked, Player: landing.Player, Hand: landing.Hand, Body: landing.Body})
	}
}

// Marks returns how many times a fragile item has landed from a throw.
func (s *System) Marks(body physics.BodyID) int {
	if rec := s.record(body); rec != nil {
		return rec.marks
	}
	return 0
}

// Code writes or reads the system's part of a Sim's snapshot. It comes after the ledger's.
func (s *System) Code(c *codec.Coder) {
	s.records.Code(c, func(rec *record) {
		stored.ID(c, &rec.id)
		if rec.id == (physics.BodyID{}) {
			return
		}
		c.Bool(&rec.TwoHanded, &rec.Fragile, &rec.BlocksAttack)
		c.Float(&rec.Weight)
		c.Pose(&rec.pickUpPose)
		codec.Int(c, &rec.ignores)
		codec.Int(c, &rec.marks)
		c.Fail(rec.Check())
	})
	for i := range s.manipulation.Ledger.ReservationCount() {
		body, r := s.manipulation.Ledger.ReservationAt(i)
		c.Check(!r.IsCarried() || s.record(body) != nil, "a carried body is no item")
	}
}

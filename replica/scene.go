package replica

import (
	"slices"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica/internal/history"
	"github.com/heftsim/heft/replica/internal/wire"
	"github.com/heftsim/heft/xrinput"
)

// scene is what all peers are told of a Sim. It is captured once for each snapshot, however many peers there are.
type scene struct {
	sim  *heft.Sim
	note func(physics.BodyID) []byte
	err  error

	snapshot uint32
	step     uint64
	players  []entity // by index
	bodies   []entity // by index
	changes  []byte   // the reliable messages of this snapshot
	size     int      // the bytes of all the descriptions

	// These are reused, so that a snapshot allocates nothing.
	message       wire.Message
	playerIDs     []claim.PlayerID
	bodyIDs       []physics.BodyID
	holders       []claim.Holder
	actionRecords []interact.ActionRecord
}

// entity is what is kept for the body or the player at one index.
type entity struct {
	history.History
	seen       uint32 // the last snapshot in which it was there
	generation uint32

	bodyVersion   bodyVersion
	name          string
	description   []byte // encoded as a message
	actionRecords []interact.ActionRecord
	pose          geom.Pose // the exact pose that the newest row stands for, if that has no anchor
}

// growTo returns the address of the element at an index of a list, which it grows as far as that.
func growTo[T any](list *[]T, index int) *T {
	for index >= len(*list) {
		*list = append(*list, *new(T))
	}
	return &(*list)[index]
}

// capture takes the next snapshot.
func (s *scene) capture() {
	s.snapshot++
	s.step = s.sim.Steps()
	s.changes = s.changes[:0]
	s.size = 0
	s.playerIDs = s.sim.Players(s.playerIDs[:0])
	for _, id := range s.playerIDs {
		s.capturePlayer(id, growTo(&s.players, int(id.Index)))
	}
	s.bodyIDs = s.sim.World().Bodies(s.bodyIDs[:0])
	for _, id := range s.bodyIDs {
		if id.Index >= MaxBodies {
			s.err = errTooManyBodies
			return
		}
		s.captureBody(id, growTo(&s.bodies, int(id.Index)))
	}
	for _, table := range [...][]entity{s.players, s.bodies} {
		for i := range table {
			e := &table[i]
			if e.seen != s.snapshot && e.generation != 0 {
				row := e.Newest().Row
				row[wire.Generation] = 0
				e.generation = 0
				e.description = nil
				e.actionRecords = nil
				e.Note(s.snapshot, &row)
			}
			s.size += len(e.description)
		}
	}
}

// describe encodes s.message as an entity's description, and adds it to the snapshot's changes.
func (s *scene) describe(e *entity, generation uint32) {
	e.generation = generation
	e.description = s.message.AppendTo(nil)
	e.actionRecords = e.actionRecords[:0]
	s.changes = append(s.changes, e.description...)
	s.message = wire.Message{}
}

func (s *scene) capturePlayer(id claim.PlayerID, e *entity) {
	p, record := playerIn(s.sim, id)
	e.seen = s.snapshot
	if e.generation != id.Generation || e.name != p.Name {
		s.message = wire.Message{Kind: wire.PlayerMessage, Player: id, Name: p.Name, Desktop: p.Desktop}
		e.name = p.Name
		s.describe(e, id.Generation)
	}
	row := wire.Row{wire.Generation: int32(id.Generation)}
	row[wire.PlayerFlags] = flag(record.Downed, wire.Downed) | flag(record.Suspended, wire.Suspended)
	for i, d := range [...]*xrinput.Device{&p.Hands[0], &p.Hands[1], &p.Head} {
		row.SetPose(wire.PoseField(i), d.Pose)
		row[wire.PlayerFlags] |= (flag(d.Tracked, wire.Tracked) | flag(d.Valid, wire.Valid) | flag(d.Inferred, wire.Inferred)) << i
	}
	row.SetPose(wire.PoseField(wire.Base), p.Origin)
	setRun(&row, &record.RunRecord)
	e.Note(s.snapshot, &row)
}

func flag(set bool, bit int32) int32 {
	if set {
		return bit
	}
	return 0
}

func (s *scene) captureBody(id physics.BodyID, e *entity) {
	e.seen = s.snapshot
	state, _ := s.sim.World().Body(id) // This cannot fail, since the world has just listed the body.
	if bodyVersion := versionOf(s.sim, id); e.generation != id.Generation || e.bodyVersion != bodyVersion {
		s.message = wire.Message{Kind: wire.BodyMessage, Body: id, Description: s.description(id, state.Scale)}
		e.bodyVersion = bodyVersion
		s.describe(e, id.Generation)
	}
	s.actionRecords = s.sim.Systems().Interaction.ActionRecords(s.actionRecords[:0], id)
	if !slices.Equal(s.actionRecords, e.actionRecords) {
		e.actionRecords = append(e.actionRecords[:0], s.actionRecords...)
		s.changes = s.appendActionRecords(s.changes, id, e)
	}

	row := wire.Row{wire.Generation: int32(id.Generation), wire.BodyIgnores: int32(state.Ignores)}
	row[wire.BodyFlags] = int32(state.Motion) | flag(state.Asleep, wire.Asleep) | int32(state.Layer)<<wire.LayerShift
	row.SetFloat(wire.BodyScale, state.Scale)
	s.setClaims(&row, id)
	s.setMechanics(&row, id)
	s.setPose(&row, e, state.Pose)
	e.Note(s.snapshot, &row)
}

func (s *scene) description(id physics.BodyID, scale float64) *wire.Description {
	d := new(wire.Description)
	d.BodyDef, _ = s.sim.BodyDef(id) // This cannot fail, since the body exists.
	d.Prop = s.sim.Systems().Interaction.ClientProp(id)
	d.Owner, _ = s.sim.Owner(id)
	if handle, isHandle := s.sim.Handle(id); isHandle {
		d.Handle = &handle.Handle
		d.Handle.Pivot = d.Handle.Pivot.Scale(1 / scale)
	}
	if s.note != nil {
		d.Note = s.note(id)
	}
	return d
}

func (s *scene) appendActionRecords(stream []byte, id physics.BodyID, e *entity) []byte {
	s.message.Kind = wire.ActionRecordsMessage
	s.message.Body = id
	s.message.ActionRecords = e.actionRecords
	return s.message.AppendTo(stream)
}

func (s *scene) setClaims(row *wire.Row, id physics.BodyID) {
	r, reserved := s.sim.Reservation(id)
	if reserved {
		_, docked := s.sim.DockedTo(id)
		row[wire.BodyFlags] |= flag(!r.Yields, wire.Reserved) | flag(r.IsCarried(), wire.Carried) | flag(docked, wire.Docked)
		row.SetID(wire.BodyLink, r.Link)
	}
	s.holders = s.sim.Holders(s.holders[:0], id)
	for i, holder := range s.holders[:min(len(s.holders), claim.MaxHands)] {
		row[wire.BodyHolders+i] = wire.HolderCode(holder)
	}
	if r.IsCarried() {
		row[wire.BodyAnchor] = wire.AnchorCode(r.Carrier.Player.Index, wire.Base)
	} else if len(s.holders) > 0 {
		row[wire.BodyAnchor] = wire.AnchorCode(s.holders[0].Player.Index, int(s.holders[0].Hand))
	}
}

func (s *scene) setMechanics(row *wire.Row, id physics.BodyID) {
	if handle, isHandle := s.sim.Handle(id); isHandle {
		row[wire.BodyAnchor] = 0 // A handle follows its parent, and not the hand.
		row.SetID(wire.BodyLink, handle.Parent)
		row.SetFloat(wire.BodyValues, handle.Values[0])
		row.SetFloat(wire.BodyValues+1, handle.Values[1])
	} else if bow, isBow := s.sim.Bow(id); isBow {
		row.SetFloat(wire.BodyValues, bow.Drawn)
	}
	if health, has := s.sim.Health(id); has {
		row.SetFloat(wire.BodyHealth, health.Points)
	}
}

// setPose stores a body's pose in its row. A held body's is relative to its anchor, the hand, as rounded for the wire,
// so that the two rounding errors do not add up. The last value is repeated while it is close enough, since that costs
// no bits.
func (s *scene) setPose(row *wire.Row, e *entity, pose geom.Pose) {
	const near, aligned = 0.0009, 0.0015 // m and rad
	last, anchor := e.Newest(), row[wire.BodyAnchor]
	isGood := last != nil && last.Row[wire.BodyAnchor] == anchor
	if anchor == 0 {
		isGood, e.pose = isGood && pose == e.pose, pose
	} else {
		player, at := wire.AnchorOf(anchor)
		frame := s.players[player].Newest().Row.Pose(at)
		pose = frame.Local(pose)
		if isGood {
			was := last.Row.Pose(wire.BodyPose)
			isGood = was.Position.Dist(pose.Position) <= near && was.Rotation.Angle(pose.Rotation) <= aligned
		}
	}
	if isGood {
		copy(row[wire.BodyPose:][:6], last.Row[wire.BodyPose:])
	} else {
		row.SetPose(wire.BodyPose, pose)
	}
}

// appendAllDescriptions appends the messages that describe all of the scene.
func (s *scene) appendAllDescriptions(stream []byte) []byte {
	for i := range s.players {
		stream = append(stream, s.players[i].description...)
	}
	for i := range s.bodies {
		e := &s.bodies[i]
		stream = append(stream, e.description...)
		if len(e.actionRecords) > 0 {
			stream = s.appendActionRecords(stream, physics.BodyID{Index: uint32(i), Generation: e.generation}, e)
		}
	}
	return stream
}

// bodyVersion changes whenever a body must be described again: when its name, or the way that it is held or used, has
// changed.
type bodyVersion struct {
	name     string
	grab     *manipulation.Grab
	prop     any
	isHandle bool
}

func versionOf(sim *heft.Sim, id physics.BodyID) bodyVersion {
	return bodyVersion{sim.BodyLabel(id).Name, sim.Grab(id), sim.Systems().Interaction.PropIdentity(id), sim.Tools().IsHandle(id)}
}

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

// scene is what all peers are told of a Sim. It is worked out once a snapshot, however many they are.
type scene struct {
	sim  *heft.Sim
	note func(physics.BodyID) []byte
	err  error

	snapshot uint32
	step     uint64
	players  []entity // by index
	bodies   []entity // likewise
	news     []byte   // the messages of this snapshot
	size     int      // of all the descriptions

	// These are scratch, so that nothing is allocated.
	message   wire.Message
	playerIDs []claim.PlayerID
	bodyIDs   []physics.BodyID
	holders   []claim.Holder
	standings []interact.ActionRecord
}

// entity is the slot of a body or a player.
type entity struct {
	history.History
	seen       uint32 // the last snapshot in which it was there
	generation uint32

	stamp       stamp
	name        string
	description []byte // a message
	standings   []interact.ActionRecord
	pose        geom.Pose // that the newest row stands for, if that has no anchor
}

func slot[T any](list *[]T, index int) *T {
	for index >= len(*list) {
		*list = append(*list, *new(T))
	}
	return &(*list)[index]
}

// capture takes the next snapshot.
func (s *scene) capture() {
	s.snapshot, s.step, s.news, s.size = s.snapshot+1, s.sim.Steps(), s.news[:0], 0
	s.playerIDs = s.sim.Players(s.playerIDs[:0])
	for _, id := range s.playerIDs {
		s.capturePlayer(id, slot(&s.players, int(id.Index)))
	}
	s.bodyIDs = s.sim.World().Bodies(s.bodyIDs[:0])
	for _, id := range s.bodyIDs {
		if id.Index >= MaxBodies {
			s.err = errTooManyBodies
			return
		}
		s.captureBody(id, slot(&s.bodies, int(id.Index)))
	}
	for _, table := range [...][]entity{s.players, s.bodies} {
		for i := range table {
			e := &table[i]
			if e.seen != s.snapshot && e.generation != 0 {
				row := e.Newest().Row
				row[wire.Generation], e.generation, e.description, e.standings = 0, 0, nil, nil
				e.Note(s.snapshot, &row)
			}
			s.size += len(e.description)
		}
	}
}

// describe makes the scratch message an entity's description, and news.
func (s *scene) describe(e *entity, generation uint32) {
	e.generation, e.description, e.standings = generation, s.message.AppendTo(nil), e.standings[:0]
	s.news, s.message = append(s.news, e.description...), wire.Message{}
}

func (s *scene) capturePlayer(id claim.PlayerID, e *entity) {
	p, stance := playerIn(s.sim, id)
	if e.seen = s.snapshot; e.generation != id.Generation || e.name != p.Name {
		s.message, e.name = wire.Message{Kind: wire.PlayerMessage, Player: id, Name: p.Name, Desktop: p.Desktop}, p.Name
		s.describe(e, id.Generation)
	}
	row := wire.Row{wire.Generation: int32(id.Generation)}
	row[wire.PlayerFlags] = flag(stance.Downed, wire.Downed) | flag(stance.Suspended, wire.Suspended)
	for i, d := range [...]*xrinput.Device{&p.Hands[0], &p.Hands[1], &p.Head} {
		row.SetPose(wire.PoseField(i), d.Pose)
		row[wire.PlayerFlags] |= (flag(d.Tracked, wire.Tracked) | flag(d.Valid, wire.Valid)) << i
	}
	row.SetPose(wire.PoseField(wire.Base), p.Origin)
	setRun(&row, &stance.RunRecord)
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
	state, _ := s.sim.World().Body(id) // it has just been listed
	if stamp := stampOf(s.sim, id); e.generation != id.Generation || e.stamp != stamp {
		s.message, e.stamp = wire.Message{Kind: wire.BodyMessage, Body: id, Description: s.description(id, state.Scale)}, stamp
		s.describe(e, id.Generation)
	}
	if s.standings = s.sim.Systems().Interaction.ActionRecords(s.standings[:0], id); !slices.Equal(s.standings, e.standings) {
		e.standings = append(e.standings[:0], s.standings...)
		s.news = s.appendStandings(s.news, id, e)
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
	d.BodyDef, _ = s.sim.BodyDef(id) // it is there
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

func (s *scene) appendStandings(stream []byte, id physics.BodyID, e *entity) []byte {
	s.message.Kind, s.message.Body, s.message.Standings = wire.StandingsMessage, id, e.standings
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
		row[wire.BodyAnchor] = 0 // it keeps to its mount, and not to the hand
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

// setPose gives a held body as an offset from its anchor as peers have that, so
// that the two errors do not add up. The last offset stays while it is good enough.
func (s *scene) setPose(row *wire.Row, e *entity, pose geom.Pose) {
	const near, aligned = 0.0009, 0.0015 // m and rad
	last, anchor := e.Newest(), row[wire.BodyAnchor]
	isGood := last != nil && last.Row[wire.BodyAnchor] == anchor
	if anchor == 0 {
		isGood, e.pose = isGood && pose == e.pose, pose
	} else {
		player, at := wire.AnchorOf(anchor)
		frame := s.players[player].Newest().Row.Pose(at)
		if pose = frame.Local(pose); isGood {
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

// appendWhole appends the messages that describe all of the scene.
func (s *scene) appendWhole(stream []byte) []byte {
	for i := range s.players {
		stream = append(stream, s.players[i].description...)
	}
	for i := range s.bodies {
		e := &s.bodies[i]
		if stream = append(stream, e.description...); len(e.standings) > 0 {
			stream = s.appendStandings(stream, physics.BodyID{Index: uint32(i), Generation: e.generation}, e)
		}
	}
	return stream
}

// stamp differs whenever a body's name, or the way that it is held or used, has changed.
type stamp struct {
	name     string
	grab     *manipulation.Grab
	prop     any
	isHandle bool
}

func stampOf(sim *heft.Sim, id physics.BodyID) stamp {
	return stamp{sim.BodyLabel(id).Name, sim.Grab(id), sim.Systems().Interaction.PropIdentity(id), sim.Tools().IsHandle(id)}
}

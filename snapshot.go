package heft

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/internal/codec"
	"github.com/heftsim/heft/internal/codec/stored"
	"github.com/heftsim/heft/xrinput"
)

var snapshotFormat = codec.Format{Name: "sim snapshot", Magic: "heft-sim", Version: 2}

// MarshalBinary saves the Sim as a snapshot, which is versioned bytes. It has the world, the
// players with their queued frames, all holds and throws in flight, the state of every mechanic,
// and the names.
func (s *Sim) MarshalBinary() ([]byte, error) {
	s.ready()
	if s.stepping {
		return nil, errStepping
	}
	world, err := s.world.MarshalBinary()
	if err != nil {
		return nil, err
	}
	mechanics, err := s.savedMechanics()
	if err != nil {
		return nil, err
	}
	return snapshotFormat.Encode(func(c *codec.Coder) {
		c.Bytes(&world)
		s.code(c)
		s.codeNames(c)
		codeSavedMechanics(c, &mechanics)
	})
}

// UnmarshalBinary restores a saved Sim, which then continues bit for bit, with the same ids. It keeps this
// Sim's Workers and Portable, and the host's code: Supply, Veto, OnRelease, Holds, Drivers, Watchers,
// Mechanics and Interaction. On an error the Sim is as it was.
//
// Each of the Mechanics gets the state that was saved under its name. If there is none, it gets the state that
// it had when this Sim was made. The state of a mechanic that this Sim lacks is kept for its next snapshot.
func (s *Sim) UnmarshalBinary(data []byte) error {
	s.ready()
	if s.stepping {
		return errStepping
	}
	var world []byte
	var mechanics []savedMechanic
	var version uint32
	restored := s.newState()
	if err := snapshotFormat.Decode(data, func(c *codec.Coder) {
		version = c.Version()
		c.Bytes(&world)
		restored.code(c)
		restored.codeNames(c)
		codeSavedMechanics(c, &mechanics)
	}); err != nil {
		return err
	}
	// The world goes last, since it changes only if all is well and cannot be changed back.
	if err := s.game.restore(mechanics, func() error { return s.world.UnmarshalBinary(world) }); err != nil {
		return fmt.Errorf("%s: %w", snapshotFormat.Name, err)
	}
	if version == 1 {
		restored.manipulation.MigrateRiders()
	}
	restored.absent = slices.DeleteFunc(mechanics, func(m savedMechanic) bool { return s.game.has(m.name) })
	restored.keepData(s.state)
	s.state = restored
	s.manipulation.MigrateHandles()
	return nil
}

// Hash returns a hash of all that a snapshot has, but for names and titles. Equal runs have equal hashes on every CPU.
func (s *Sim) Hash() uint64 {
	s.ready()
	// A mechanic whose state cannot be saved is left out here. MarshalBinary and Save report it.
	mechanics, _ := s.savedMechanics()
	data, _ := snapshotFormat.Encode(func(c *codec.Coder) { // The Sim's own state can always be written.
		s.code(c)
		codeSavedMechanics(c, &mechanics)
	})
	hash := fnv.New64a()
	_, _ = hash.Write(binary.LittleEndian.AppendUint64(data, s.world.Hash()))
	return hash.Sum64()
}

// code writes or reads all the state that the hash covers, but for the world and the game's mechanics.
func (s *state) code(c *codec.Coder) {
	s.ledger.Code(c)
	s.manipulation.Code(c)
	s.hands.Code(c)
	for _, m := range s.mechanics[:s.builtInCount] {
		if m.Code != nil {
			m.Code(c)
		}
	}
	s.pending.Code(c)
	s.bodies.Code(c, func(b *body) {
		stored.ID(c, &b.id)
		codec.Slice(c, &b.traits.Tags, c.Text)
		c.Bool(&b.traits.Usable)
		c.Bool(&b.reportContacts, &b.flight.active)
		if b.flight.active {
			stored.ID(c, &b.flight.thrower.Player)
			codec.Int(c, &b.flight.thrower.Hand)
			c.Check(b.flight.thrower.Hand <= xrinput.Right, "a throw names a third hand")
			c.Float(&b.flight.since)
			c.Vec(&b.flight.from)
		}
	})
	codec.Slice(c, &s.players, func(p *player) {
		codec.Int(c, &p.generation)
		c.Bool(&p.present)
	})

	present := 0
	for index, p := range s.players {
		if p.present && c.Err() == nil {
			present++
			c.Check(s.hands.HasPlayer(claim.PlayerID{Index: uint32(index), Generation: p.generation}), "a player has no hands")
		}
	}
	c.Check(present == s.hands.PlayerCount(), "a pair of hands has no player")
}

// codeNames writes or reads the names and titles, which snapshots have and the hash does not.
func (s *state) codeNames(c *codec.Coder) {
	for i := range s.bodies.Rows() {
		c.Text(&s.bodies.Rows()[i].label.Name)
	}
	for i := range s.players {
		c.Text(&s.players[i].label.Name)
	}
	s.interaction.CodeTitles(c)
}

// keepData takes over each label's Data from an earlier state, where the id and the name are the
// same.
func (s *state) keepData(old *state) {
	for i := range s.bodies.Rows() {
		if b, was := &s.bodies.Rows()[i], old.body(s.bodies.Rows()[i].id); was != nil && was.label.Name == b.label.Name {
			s.bodies.Edit(uint32(i)).label.Data = was.label.Data
		}
	}
	for i := range s.players {
		p := &s.players[i]
		if was := old.player(claim.PlayerID{Index: uint32(i), Generation: p.generation}); was != nil && was.label.Name == p.label.Name {
			p.label.Data = was.label.Data
		}
	}
}

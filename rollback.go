package heft

import (
	"cmp"
	"errors"

	"github.com/heftsim/heft/internal/rewind"
	"github.com/heftsim/heft/physics"
)

// Savepoint is memory in which [Sim.Save] keeps one moment of one Sim. The zero value is empty
// and ready. A copy of a Savepoint shares its memory, so only one of the two may be saved into.
type Savepoint struct {
	world physics.Savepoint
	owner *state
	log   *rewind.Log
	game  []savedMechanic
}

// Save keeps the Sim's state in a savepoint for [Sim.Restore], and overwrites what the savepoint
// held. It keeps all that a snapshot has, and also each label's Data and the last step's events. It
// allocates nothing once the savepoint has grown large enough, and static bodies that have not
// changed cost nothing.
func (s *Sim) Save(into *Savepoint) error {
	s.ready()
	switch {
	case s.stepping:
		return errStepping

	case into == nil:
		return errors.New("there is no savepoint to save into")
	}
	if err := cmp.Or(s.game.save(&into.game), s.world.Save(&into.world)); err != nil {
		into.owner = nil // What it held has been partly overwritten.
		return err
	}
	if into.owner != s.state {
		into.owner = s.state
		into.log = rewind.NewLog(s.state, s.world)
	}
	into.log.Save()
	return nil
}

// Restore takes the Sim back, or forward, to the moment of a savepoint, from where it continues bit
// for bit. All that was done to it since is undone, even the feeding of frames, and ids that were
// given out since will be given out again. The savepoint is not changed, and other savepoints stay
// good, as does [Sim.Tools]. Each of Settings.Mechanics reads its state back through its Code. No
// other hook is called.
//
// It is an error if the savepoint is empty, is another Sim's, or dates from before a call of
// [Sim.UnmarshalBinary]. The Sim is then as it was.
func (s *Sim) Restore(from *Savepoint) error {
	s.ready()
	switch {
	case s.stepping:
		return errStepping
	case from == nil || from.owner == nil:
		return errors.New("the savepoint is empty")
	case from.owner != s.state:
		return errors.New("the savepoint is of another Sim, or from before this one was replaced by a snapshot")
	}
	if err := s.game.restore(from.game, func() error { return s.world.Restore(&from.world) }); err != nil {
		return err
	}
	from.log.Restore()
	s.interaction.Restored()
	return nil
}

package heft

import (
	"errors"
	"fmt"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// MaxPlayers is the most players that a Sim has at once.
const MaxPlayers = 1024

// PlayerDef describes a new player. The zero value is a tracked one, with the defaults.
type PlayerDef struct {
	Label
	hands.Settings
	// Interaction says how they act on props, and whether from a desktop.
	Interaction interact.Settings
}

// player is a slot, whose generation counts the players who have had it.
type player struct {
	generation uint32
	present    bool
	label      Label
}

func (s *state) player(id claim.PlayerID) *player {
	if int(id.Index) >= len(s.players) {
		return nil
	}
	if p := &s.players[id.Index]; p.present && p.generation == id.Generation {
		return p
	}
	return nil
}

// AddPlayer adds a player, who is untracked until their first frame.
func (s *Sim) AddPlayer(def PlayerDef) (claim.PlayerID, error) {
	if s.stepping {
		return claim.PlayerID{}, errStepping
	}
	id := claim.PlayerID{Index: uint32(len(s.players)), Generation: 1}
	if free := slices.IndexFunc(s.players, func(p player) bool { return !p.present }); free >= 0 {
		id = claim.PlayerID{Index: uint32(free), Generation: s.players[free].generation + 1}
	}
	if id.Index >= MaxPlayers {
		return claim.PlayerID{}, fmt.Errorf("too many players: the limit is %d", MaxPlayers)
	}
	if def.Interaction.Desktop {
		def.Pointer, def.Grips = true, hands.NoGrips
	}
	if err := s.hands.Add(id, def.Settings); err != nil {
		return claim.PlayerID{}, err
	}
	if err := s.interaction.Add(id, def.Interaction); err != nil {
		return claim.PlayerID{}, errors.Join(err, s.hands.Remove(id))
	}
	if int(id.Index) == len(s.players) {
		s.players = append(s.players, player{})
	}
	s.players[id.Index] = player{generation: id.Generation, present: true, label: def.Label}
	return id, nil
}

// RemovePlayer removes a player. Their grips end as cancelled, and what they
// held drops where it is.
func (s *Sim) RemovePlayer(id claim.PlayerID) error {
	if s.stepping {
		return errStepping
	}
	s.interaction.Leave(id)
	if err := s.hands.Remove(id); err != nil {
		return err
	}
	s.players[id.Index] = player{generation: id.Generation}
	return nil
}

// Players appends the players to dst, by index.
func (s *Sim) Players(dst []claim.PlayerID) []claim.PlayerID {
	for index, p := range s.players {
		if p.present {
			dst = append(dst, claim.PlayerID{Index: uint32(index), Generation: p.generation})
		}
	}
	return dst
}

// PlayerLabel returns a player's label, which is zero once they have left.
func (s *Sim) PlayerLabel(id claim.PlayerID) Label {
	if p := s.player(id); p != nil {
		return p.label
	}
	return Label{}
}

// SetPlayerLabel replaces a player's label.
func (s *Sim) SetPlayerLabel(id claim.PlayerID, label Label) error {
	p := s.player(id)
	if p == nil {
		return hands.ErrNoPlayer
	}
	p.label = label
	return nil
}

// Feed queues a copy of a player's next frame. Its time is on the Sim's clock,
// and must be later than that of the one before. A frame that is refused changes nothing.
//
// Feed every frame as it was measured, at any rate. If one beyond the end of the
// step is queued too, held bodies follow the hand between frames. A frame that
// comes late takes effect at the start of the next step, and throws just as hard.
func (s *Sim) Feed(id claim.PlayerID, frame *xrinput.Frame) error {
	if s.interaction.IsDesktop(id) {
		return errors.New("a desktop player takes inputs, not frames")
	}
	return s.hands.Feed(id, frame)
}

// Hand returns where a hand was last seen, in the world, and whether it is tracked now.
func (s *Sim) Hand(holder claim.Holder) (pose geom.Pose, tracked bool) { return s.hands.Hand(holder) }

// IsTriggerDown reports whether a hand's trigger is down, by the thresholds of its grip. It stays
// as it was while no frames come, so ask [Sim.Hand] too whether the hand is tracked.
// It is never down for a player with [hands.NoGrips].
func (s *Sim) IsTriggerDown(holder claim.Holder) bool { return s.hands.IsPulled(holder) }

// Owner returns the solid player whose trunk or hand a body is, or the downed one whom it stands for.
func (s *Sim) Owner(id physics.BodyID) (claim.PlayerID, bool) {
	if player, found := s.interaction.Owner(id); found {
		return player, true
	}
	return s.hands.Owner(id)
}

// addAs runs a function that adds the Sim's first player, so that they get the id that they have elsewhere.
func (s *state) addAs(id claim.PlayerID, add func() error) error {
	if len(s.players) > 0 || id.Index >= MaxPlayers || id.Generation == 0 {
		return errors.New("no Sim gives out that id, or this one has had a player")
	}
	s.players = make([]player, id.Index+1)
	for i := range id.Index { // so that the first free slot is the last
		s.players[i].present = true
	}
	s.players[id.Index].generation = id.Generation - 1
	err := add()
	clear(s.players[:id.Index])
	return err
}

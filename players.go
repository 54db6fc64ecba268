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
	// Interaction says how the player acts on props, and whether they play from a desktop.
	Interaction interact.Settings
}

// player is a slot for a player. Its generation counts the players who have had it.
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
	s.ready()
	id := claim.PlayerID{Index: uint32(len(s.players)), Generation: 1}
	if free := slices.IndexFunc(s.players, func(p player) bool { return !p.present }); free >= 0 {
		id = claim.PlayerID{Index: uint32(free), Generation: s.players[free].generation + 1}
	}
	return s.AddPlayerAs(id, def)
}

// AddPlayerAs is [Sim.AddPlayer] under an id that another Sim gave out, so that a replica of that Sim
// can call its players by the same ids. The id's index must be free here.
func (s *Sim) AddPlayerAs(id claim.PlayerID, def PlayerDef) (claim.PlayerID, error) {
	s.ready()
	switch {
	case s.stepping:
		return claim.PlayerID{}, errStepping
	case id.Index >= MaxPlayers:
		return claim.PlayerID{}, fmt.Errorf("too many players: the limit is %d", MaxPlayers)
	case id.Generation == 0 || int(id.Index) < len(s.players) && s.players[id.Index].present:
		return claim.PlayerID{}, errors.New("no Sim gives out that id, or its index is in use")
	}
	if def.Interaction.Desktop {
		def.Pointer = true
		def.Grips = hands.NoGrips
	}
	if err := s.hands.AddPlayer(id, def.Settings); err != nil {
		return claim.PlayerID{}, err
	}
	if err := s.interaction.AddPlayer(id, def.Interaction); err != nil {
		return claim.PlayerID{}, errors.Join(err, s.hands.RemovePlayer(id))
	}
	for int(id.Index) >= len(s.players) {
		s.players = append(s.players, player{})
	}
	s.players[id.Index] = player{generation: id.Generation, present: true, label: def.Label}
	return id, nil
}

// RemovePlayer removes a player. Their grips end as cancelled, and what they
// held drops where it is.
func (s *Sim) RemovePlayer(id claim.PlayerID) error {
	s.ready()
	if s.stepping {
		return errStepping
	}
	s.interaction.RemovePlayer(id)
	if err := s.hands.RemovePlayer(id); err != nil {
		return err
	}
	s.players[id.Index] = player{generation: id.Generation}
	return nil
}

// Players appends the players to dst, by index.
func (s *Sim) Players(dst []claim.PlayerID) []claim.PlayerID {
	s.ready()
	for index, p := range s.players {
		if p.present {
			dst = append(dst, claim.PlayerID{Index: uint32(index), Generation: p.generation})
		}
	}
	return dst
}

// PlayerDef returns a player's label and settings as they are now, with the defaults filled in.
// Its lists must not be changed.
func (s *Sim) PlayerDef(id claim.PlayerID) (PlayerDef, bool) {
	s.ready()
	settings, found := s.hands.Settings(id)
	return PlayerDef{Label: s.PlayerLabel(id), Settings: settings, Interaction: s.interaction.Settings(id)}, found
}

// PlayerNamed returns the player whose label has a name. If several have it, that is the one with the lowest index.
func (s *Sim) PlayerNamed(name string) (claim.PlayerID, bool) {
	s.ready()
	for index, p := range s.players {
		if name != "" && p.label.Name == name {
			return claim.PlayerID{Index: uint32(index), Generation: p.generation}, true
		}
	}
	return claim.PlayerID{}, false
}

// PlayerLabel returns a player's label.
func (s *Sim) PlayerLabel(id claim.PlayerID) Label {
	s.ready()
	if p := s.player(id); p != nil {
		return p.label
	}
	return Label{}
}

// SetPlayerLabel replaces a player's label.
func (s *Sim) SetPlayerLabel(id claim.PlayerID, label Label) error {
	s.ready()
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
	s.ready()
	if s.interaction.IsDesktop(id) {
		return errors.New("a desktop player takes inputs, not frames")
	}
	return s.hands.Feed(id, frame)
}

// Frame returns the last frame that was played for a player, with the head and hands in world axes.
// The hands are where the step left them, which may be between that frame and the next.
func (s *Sim) Frame(id claim.PlayerID) xrinput.Frame { return s.ready().hands.Frame(id) }

// Hand returns where a hand was last seen, in the world, and whether it is tracked now.
func (s *Sim) Hand(holder claim.Holder) (pose geom.Pose, tracked bool) {
	return s.ready().hands.Hand(holder)
}

// IsTriggerDown reports whether a hand's trigger is down. The trigger has the same thresholds as
// the grip. It stays as it was while no frames come, so also ask [Sim.Hand] whether the hand is
// tracked. It is never down for a player with [hands.NoGrips].
func (s *Sim) IsTriggerDown(holder claim.Holder) bool { return s.ready().hands.IsTriggerDown(holder) }

// Owner returns the player whom a body represents: the torso or a hand of a solid player, or the
// prop that stands in for a downed one.
func (s *Sim) Owner(id physics.BodyID) (claim.PlayerID, bool) {
	s.ready()
	if player, found := s.interaction.Owner(id); found {
		return player, true
	}
	return s.hands.Owner(id)
}

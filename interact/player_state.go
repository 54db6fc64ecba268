package interact

import (
	"errors"
	"slices"

	"github.com/heftsim/heft/carry"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

type player struct {
	carry.Carrier
	settings Settings
	look     geom.Quat // −Z is the way that the eyes face
	placed   bool      // false for a tracked player until their head has been seen

	downed     bool
	downedBody physics.BodyID // the prop that stands in for them while they are downed
	suspended  bool
	leader     claim.PlayerID // the player whom they depend on, if any
	run        run

	// The rest is the state of the player's own side.
	lastRequest uint32
	focus       focus
	near        []physics.BodyID // by index
	nearDue     float64
	nearFrom    geom.Vec3
	visits      []visit
	keys        keys
	click       click
	predictions []prediction
	box         physics.Shape // the shape of a BoxTrace, made once so that a trace allocates nothing
}

func (p *player) eye() geom.Pose {
	return geom.Pose{Position: p.Feet.Position.Add(geom.V(0, EyeHeight, 0)), Rotation: p.look}
}

func (p *player) reaches(point geom.Vec3) bool {
	return p.placed && p.Chest().Dist(point) <= Reach+Tolerance+epsilon
}

func (p *player) pointer() claim.Holder { return claim.Holder{Player: p.ID, Hand: xrinput.Right} }

// face turns the eyes along a direction, without roll, and turns the feet towards its horizontal
// part.
func (p *player) face(direction geom.Vec3) {
	level := geom.V(direction.X, 0, direction.Z).Len()
	if level > epsilon {
		p.Feet.Rotation = geom.AxisAngle(geom.V(0, 1, 0), geom.Atan2(-direction.X, -direction.Z))
	}
	if direction.Len() > epsilon {
		p.look = p.Feet.Rotation.Mul(geom.AxisAngle(geom.V(1, 0, 0), geom.Atan2(direction.Y, level)))
	}
}

func (s *System) player(id claim.PlayerID) *player {
	for _, p := range s.players {
		if p.ID == id {
			return p
		}
	}
	return nil
}

// AddPlayer adds a player. The hands must have them already, and with a Pointer if they play from a
// desktop.
func (s *System) AddPlayer(id claim.PlayerID, settings Settings) error {
	if err := settings.Check(); err != nil {
		return err
	}
	if s.player(id) != nil || !s.Hands.HasPlayer(id) {
		return errors.New("the player has been added already, or has no hands")
	}
	p := &player{settings: settingsWithDefaults(settings), look: geom.Identity(), placed: settings.Desktop, focus: noFocus}
	p.Carrier = carry.Carrier{ID: id, Feet: geom.At(settings.Position), Strength: settings.Strength}
	s.players = append(s.players, p)
	return nil
}

// RemovePlayer removes a player. What they carry drops, and their action is cancelled.
func (s *System) RemovePlayer(id claim.PlayerID) {
	p := s.player(id)
	if p == nil {
		return
	}
	s.quit(p)
	s.queue = slices.DeleteFunc(s.queue, func(e queuedInput) bool {
		if e.player == id && e.isRequest {
			s.reply(p, &e.request, event.Unavailable, 0)
		}
		return e.player == id
	})
	s.players = without(s.players, p)
	for _, other := range s.players {
		if other.leader == id {
			other.leader = claim.PlayerID{}
		}
	}
}

// quit suspends a player, and ends all that they are doing.
func (s *System) quit(p *player) {
	p.suspended = true
	s.dropAll(p)
	s.setFocus(p, nil, geom.Vec3{})
	s.removeDownedBody(p)
}

// dropAll cancels a player's action, and forces them to drop what they hold or carry.
func (s *System) dropAll(p *player) {
	p.keys, p.click = keys{}, click{}
	s.cancel(p)
	for _, side := range [...]xrinput.Hand{xrinput.Left, xrinput.Right} {
		s.Manipulation.Release(claim.Holder{Player: p.ID, Hand: side}, event.Cancelled, nil, s.into())
	}
	for _, body := range s.carry.Load(p.ID).Things {
		s.carry.Drop(&p.Carrier, body, true, s.into())
	}
}

// IsDesktop reports whether a player is placed by controls, and not by frames.
func (s *System) IsDesktop(id claim.PlayerID) bool {
	p := s.player(id)
	return p != nil && p.settings.Desktop
}

// Status returns where a player stands, what they carry, and whether they are downed or suspended.
func (s *System) Status(id claim.PlayerID) (Status, bool) {
	p := s.player(id)
	if p == nil {
		return Status{}, false
	}
	status := Status{Desktop: p.settings.Desktop, Feet: p.Feet.Position, Eye: p.eye(), Load: s.carry.Load(id), Downed: p.downed, Suspended: s.isSuspended(p)}
	status.SpeedFactor = p.SpeedFactor(status.Weight)
	if p.keys.charging {
		status.Charge = p.Charged(s.now - p.keys.chargedFrom)
	}
	if p.click.phase == dragging {
		status.Dragging = p.click.body
	}
	return status, true
}

// PlayerTags appends to dst the tags that actions are checked against.
func (s *System) PlayerTags(dst []string, id claim.PlayerID) []string {
	if p := s.player(id); p != nil {
		return append(dst, s.actorOf(p).tags...)
	}
	return dst
}

// SetPlayerTags replaces a player's own tags.
func (s *System) SetPlayerTags(id claim.PlayerID, tags []string) error {
	return s.changePlayer(id, nil, func(p *player) { p.settings.Tags = slices.Clone(tags) })
}

// SetDetector replaces a player's detector.
func (s *System) SetDetector(id claim.PlayerID, d Detector) error {
	return s.changePlayer(id, d.Check(), func(p *player) {
		p.settings.Detector = detectorWithDefaults(d)
		p.box = nil
		p.focus.due = 0
	})
}

// Suspend stops a player from focusing and from asking for anything but a drop, or lifts that.
func (s *System) Suspend(id claim.PlayerID, suspended bool) error {
	return s.changePlayer(id, nil, func(p *player) { p.suspended = suspended })
}

// Depend makes a player count as suspended whenever a leader is suspended or is doing a timed
// action.
func (s *System) Depend(id, leader claim.PlayerID) error {
	var err error
	if leader != (claim.PlayerID{}) && s.player(leader) == nil {
		err = hands.ErrNoPlayer
	}
	for above := s.player(leader); above != nil; above = s.player(above.leader) {
		if above.ID == id {
			err = errors.New("the players would depend on each other in a loop")
		}
	}
	return s.changePlayer(id, err, func(p *player) { p.leader = leader })
}

// changePlayer edits a player, unless err is set, and then cancels every action that is no longer
// allowed.
func (s *System) changePlayer(id claim.PlayerID, err error, edit func(*player)) error {
	p := s.player(id)
	if p == nil {
		return hands.ErrNoPlayer
	}
	if err == nil {
		edit(p)
		for _, other := range s.players {
			s.cancelIfInvalid(other)
		}
	}
	return err
}

func (s *System) isSuspended(p *player) bool {
	if p.suspended || p.leader == (claim.PlayerID{}) {
		return p.suspended
	}
	leader := s.player(p.leader)
	return leader.run.isActive() || s.isSuspended(leader)
}

// blockedReason returns why a player can ask for nothing but a drop, if that is so.
func (s *System) blockedReason(p *player) event.Reason {
	switch {
	case p.downed:
		return event.Downed
	case s.isSuspended(p):
		return event.Unavailable
	}
	return ""
}

// CheckAttack returns why a player cannot attack, or "" if they can.
func (s *System) CheckAttack(id claim.PlayerID) event.Reason {
	if s.carry.Load(id).BlocksAttack {
		return event.HandsFull
	}
	return s.BlockedReason(id)
}

// Abandon drops all that a player holds or carries, and cancels their action.
func (s *System) Abandon(id claim.PlayerID) error { return s.changePlayer(id, nil, s.dropAll) }

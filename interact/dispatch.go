package interact

import (
	"cmp"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/limit"
	"github.com/heftsim/heft/physics"
)

// prediction is a use that has been shown to its player, and that the authority has not answered
// yet.
type prediction struct {
	request uint32
	handler HandlerID
	use     Use
}

// Use starts a use as a click by its player would, and reports whether a handler accepted it.
func (s *System) Use(u Use) bool {
	p := s.player(u.Player)
	return p != nil && u.Kind <= ToTile && isFinite(&u) && s.tryUse(p, u)
}

// tryUse asks the handlers on the player's side, and sends the use if one accepts.
func (s *System) tryUse(p *player, u Use) bool {
	u.Player = p.ID
	h, _ := s.askHandlers(p, u, false)
	if h == nil || h.Client != nil {
		return h != nil
	}
	if len(p.predictions) == MaxQueued { // The oldest prediction will never be answered.
		s.Answered(p.ID, p.predictions[0].request, 0)
	}
	p.predictions = append(p.predictions, prediction{p.lastRequest + 1, h.id, u})
	h.Predict(u)
	s.send(p, Request{Verb: UseThing, Use: u})
	return true
}

// perform asks the handlers on the authority, and lets the first that accepts do its work.
func (s *System) perform(p *player, u Use) (HandlerID, event.Reason) {
	u.Player = p.ID
	h, reason := s.askHandlers(p, u, true)
	if h == nil {
		return 0, reason
	}
	h.Perform(u)
	return h.id, ""
}

// askHandlers returns the first handler that accepts a use, or else the reason of the first that
// declined.
func (s *System) askHandlers(p *player, u Use, onAuthority bool) (*anyHandler, event.Reason) {
	first := s.checkUse(p, &u)
	if first != "" {
		s.trace(Asked{Use: u, OnAuthority: onAuthority, Declined: first})
		return nil, first
	}
	usual := s.defaultCheck(p, &u)
	for _, list := range s.Handlers.forUse(u) {
		for _, h := range list {
			if h.Client != nil && onAuthority {
				continue
			}
			reason := h.Check(u, usual)
			if reason == "" && h.Client != nil && !h.Client(u) {
				reason = PassedOn
			}
			s.trace(Asked{Use: u, OnAuthority: onAuthority, Handler: h.Name, Declined: reason})
			if reason == "" {
				return h, ""
			}
			first = cmp.Or(first, reason)
		}
	}
	return nil, cmp.Or(first, event.InvalidTarget)
}

// checkUse returns the reasons for refusing a use that no handler can overrule.
func (s *System) checkUse(p *player, u *Use) event.Reason {
	hasItem := u.Item != physics.BodyID{}
	hasTarget := u.Target != physics.BodyID{}
	needsItem := u.Kind == ToActivate || u.Kind == ToDrag
	needsTarget := u.Kind == ToTarget || u.Kind == ToAlt
	load := s.carry.Load(p.ID)
	switch {
	case hasItem && !s.exists(u.Item) || hasTarget && !s.exists(u.Target) || needsItem && !hasItem || needsTarget && !hasTarget:
		return event.InvalidTarget
	case s.isSuspended(p):
		return event.Unavailable
	case hasItem && u.Kind != ToDrag && !s.hasInHand(p, u.Item):
		return event.NotYours
	case load.TwoHanded && u.Kind != ToActivate || load.BlocksAttack && u.Kind == ToAim || !hasItem && u.Kind != ToAlt && !s.carry.HasRoom(p.ID, false):
		return event.HandsFull
	case u.Kind == ToAim && u.Direction == geom.Vec3{}:
		return event.InvalidPose
	}
	return ""
}

func (s *System) hasInHand(p *player, body physics.BodyID) bool {
	return s.carry.Carries(p.ID, body) || s.Ledger.IsHeldBy(p.ID, body)
}

// defaultCheck returns the usual answer that a handler's Check is given: the player must not be
// downed, and must reach all that the use names.
func (s *System) defaultCheck(p *player, u *Use) event.Reason {
	if p.downed {
		return event.Downed
	}
	atPoint := u.Kind == ToPoint || u.Kind == ToTile || u.Kind == ToDrag && u.Target == physics.BodyID{}
	switch {
	case atPoint && !p.reaches(u.Point), u.Kind == ToDrag && !s.reachesBody(p, u.Item):
		return event.OutOfReach
	case u.Target == physics.BodyID{} || u.Kind == ToAim:
		return ""
	case atPoint && !s.touchesBody(p, u.Target), !atPoint && !s.reachesBody(p, u.Target):
		return event.OutOfReach
	}
	return ""
}

func (s *System) reachesBody(p *player, body physics.BodyID) bool {
	state, _ := s.World.Body(body) // The body has been checked.
	if pr := s.prop(body); pr != nil {
		state.Pose.Position = pr.worldReachPoint(&state)
	}
	return s.hasInHand(p, body) || p.reaches(state.Pose.Position)
}

// touchesBody reports whether any of a body's surface is within reach. Without it, a client could
// reach a far body by naming a near point.
func (s *System) touchesBody(p *player, body physics.BodyID) bool {
	only := physics.Filter{Sensors: true, Accept: func(other physics.BodyID) bool { return other == body }}
	_, found := s.World.Nearest(p.Chest(), Reach+Tolerance+epsilon, only)
	return found
}

// Answered gives a client the authority's answer to a request, and rolls back a wrong prediction.
func (s *System) Answered(id claim.PlayerID, request uint32, performer HandlerID) {
	p := s.player(id)
	if p == nil {
		return
	}
	at := slices.IndexFunc(p.predictions, func(made prediction) bool { return made.request == request })
	if at < 0 {
		return
	}
	made := p.predictions[at]
	p.predictions = slices.Delete(p.predictions, at, at+1)
	for _, list := range s.Handlers.forUse(made.use) {
		for _, h := range list {
			if h.id == made.handler && h.id != performer {
				h.RollBack(made.use)
			}
		}
	}
}

func isFinite(u *Use) bool { return limit.IsPlace(u.Point) && limit.IsPlace(u.Direction) }

func (s *System) trace(asked Asked) {
	if hs := s.Handlers; hs != nil && hs.Trace != nil {
		hs.Trace(asked)
	}
}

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

// prediction is a use that has been shown to its player, and not answered.
type prediction struct {
	request uint32
	handler HandlerID
	use     Use
}

// Use starts a use on its player's side, as a click would, for an inventory's slot
// or any other. It reports whether a handler took it; if none did, nothing is sent.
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
	if len(p.predictions) == MaxQueued { // the oldest will never be answered
		s.Answered(p.ID, p.predictions[0].request, 0)
	}
	p.predictions = append(p.predictions, prediction{p.lastRequest + 1, h.id, u})
	h.Predict(u)
	s.send(p, Request{Verb: UseThing, Use: u})
	return true
}

// perform lets the first handler that accepts, as the authority sees it, do its work.
func (s *System) perform(p *player, u Use) (HandlerID, event.Reason) {
	u.Player = p.ID
	h, reason := s.askHandlers(p, u, true)
	if h == nil {
		return 0, reason
	}
	h.Perform(u)
	return h.id, ""
}

// askHandlers returns the first handler that takes a use, or else the first one's reason.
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
			if s.trace(Asked{Use: u, OnAuthority: onAuthority, Handler: h.Name, Declined: reason}); reason == "" {
				return h, ""
			}
			first = cmp.Or(first, reason)
		}
	}
	return nil, cmp.Or(first, event.InvalidTarget)
}

// checkUse returns what no handler can overrule.
func (s *System) checkUse(p *player, u *Use) event.Reason {
	hasItem, hasTarget := u.Item != physics.BodyID{}, u.Target != physics.BodyID{}
	needsItem, needsTarget := u.Kind == ToActivate || u.Kind == ToDrag, u.Kind == ToTarget || u.Kind == ToAlt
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

// defaultCheck is the default check: conscious, and within reach of all that the use names.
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
	state, _ := s.World.Body(body) // it has been checked
	if pr := s.prop(body); pr != nil {
		state.Pose.Position = pr.worldReachPoint(&state)
	}
	return s.hasInHand(p, body) || p.reaches(state.Pose.Position)
}

// touchesBody reports whether any of a body's surface is within reach, so that a near point cannot vouch for a far body.
func (s *System) touchesBody(p *player, body physics.BodyID) bool {
	only := physics.Filter{Sensors: true, Accept: func(other physics.BodyID) bool { return other == body }}
	_, found := s.World.Nearest(p.Chest(), Reach+Tolerance+epsilon, only)
	return found
}

// Answered brings a remote authority's answer to a player's side: the Handler of its
// request_answered event, which is 0 for a refusal. A wrong prediction is rolled back.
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

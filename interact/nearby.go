package interact

import (
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// updateNear lists the props in range of a player, if that is due or the player has moved far.
func (s *System) updateNear(p *player) {
	const maxTravel = 1 // m: a shorter move cannot bring an unlisted prop within reach
	chest := p.Chest()
	if !p.placed || s.now < p.nearDue-timeEpsilon && chest.Dist(p.nearFrom) <= maxTravel {
		return
	}
	p.near = p.near[:0]
	p.nearDue = s.now + RangeInterval
	p.nearFrom = chest
	s.sensing.cells = s.grid.cellsInBox(s.sensing.cells[:0], chest, geom.V(Range, Range, Range))
	for _, cell := range s.sensing.cells {
		for i := range cell {
			if e := &cell[i]; e.Point.Dist(chest) <= Range+epsilon && e.Body != p.downedBody && !s.carry.IsCarried(e.Body) && s.exists(e.Body) {
				p.near = append(p.near, e.Body)
			}
		}
	}
	slices.SortFunc(p.near, byIndex)
}

func byIndex(a, b physics.BodyID) int { return int(a.Index) - int(b.Index) }

// visit is a Hover or Auto action that a player has set off. It does not start again until they
// have left it, or it has cooled down.
type visit struct {
	body   physics.BodyID
	action int
}

// isAttending reports whether a player keeps a Hover or Auto action going, by their focus or by
// being near, and with which hand.
func (s *System) isAttending(p *player, pr *prop, kind ActionKind) (xrinput.Hand, bool) {
	switch {
	case kind == Auto:
		return xrinput.Right, p.Chest().Dist(pr.point) <= Reach+epsilon
	case p.settings.Desktop:
		return xrinput.Right, p.focus.body == pr.body
	case s.Hands.Focus(p.pointer()).Body == pr.body:
		return xrinput.Right, true
	}
	return xrinput.Left, s.Hands.Focus(claim.Holder{Player: p.ID, Hand: xrinput.Left}).Body == pr.body
}

// endVisits stops the Hover and Auto actions that a player no longer attends to.
func (s *System) endVisits(p *player) {
	p.visits = slices.DeleteFunc(p.visits, func(v visit) bool {
		pr := s.prop(v.body)
		a := &pr.actions[v.action]
		_, stays := s.isAttending(p, pr, a.Kind)
		if !stays && p.run.body == v.body && p.run.action == v.action {
			s.stop(p)
		}
		return !stays || a.coolUntil > 0
	})
}

// updateVisits starts and stops the Hover and Auto actions. It starts only those that the prompt
// allows.
func (s *System) updateVisits(p *player) {
	s.endVisits(p)
	for i := 0; i < len(p.near) && !p.run.isActive(); i++ { // An action may remove props from the list.
		pr := s.prop(p.near[i])
		for j := range pr.actions {
			kind := pr.actions[j].Kind
			if kind.NeedsKey() || p.run.isActive() || s.prop(pr.body) != pr || slices.Contains(p.visits, visit{pr.body, j}) {
				continue
			}
			if hand, attends := s.isAttending(p, pr, kind); attends && s.promptFor(p, hand, pr, j).Enabled {
				p.visits = append(p.visits, visit{pr.body, j})
				s.begin(p, hand, pr, j)
			}
		}
	}
}

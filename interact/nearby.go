package interact

import (
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// updateNear lists the props in range, when that is due or the player has gone far.
func (s *System) updateNear(p *player) {
	const maxTravel = 1 // m: with less, nothing unlisted can have come within reach by the player's own move
	chest := p.Chest()
	if !p.placed || s.now < p.nearDue-timeEpsilon && chest.Dist(p.nearFrom) <= maxTravel {
		return
	}
	p.near, p.nearDue, p.nearFrom = p.near[:0], s.now+RangeInterval, chest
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

// visit is a Hover or Auto action that a player has set off, and not left since.
type visit struct {
	body   physics.BodyID
	action int
}

// isAttending returns the hand by which a player keeps a Hover or Auto action going, if they do.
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

// endVisits stops the actions that need no key, where the player no longer attends to them.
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

// updateVisits starts and stops the actions that need no key. It asks only for what the prompt allows.
func (s *System) updateVisits(p *player) {
	s.endVisits(p)
	for i := 0; i < len(p.near) && !p.run.isActive(); i++ { // an action may remove props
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

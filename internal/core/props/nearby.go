package props

import (
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// survey lists the props in range, when that is due or the player has gone far.
func (s *System) survey(p *player) {
	const stride = 1 // m: with less, nothing unlisted can have come within reach by the player's own move
	chest := p.Chest()
	if !p.placed || s.now < p.nearDue-instant && chest.Dist(p.nearFrom) <= stride {
		return
	}
	p.near, p.nearDue, p.nearFrom = p.near[:0], s.now+interact.RangeInterval, chest
	s.sight.cells = s.grid.Cells(s.sight.cells[:0], chest, geom.V(interact.Range, interact.Range, interact.Range))
	for _, cell := range s.sight.cells {
		for i := range cell {
			if e := &cell[i]; e.Point.Dist(chest) <= interact.Range+rounding && e.Body != p.figure && !s.carry.IsCarried(e.Body) && s.exists(e.Body) {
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

// attends returns the hand by which a player keeps a Hover or Auto action going, if they do.
func (s *System) attends(p *player, pr *prop, kind interact.ActionKind) (xrinput.Hand, bool) {
	switch {
	case kind == interact.Auto:
		return xrinput.Right, p.Chest().Dist(pr.point) <= interact.Reach+rounding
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
		_, stays := s.attends(p, pr, a.Kind)
		if !stays && p.run.body == v.body && p.run.action == v.action {
			s.stop(p)
		}
		return !stays || a.coolUntil > 0
	})
}

// visit starts and stops the actions that need no key. It asks only for what the prompt allows.
func (s *System) visit(p *player) {
	s.endVisits(p)
	for i := 0; i < len(p.near) && !p.run.isOn(); i++ { // an action may remove props
		pr := s.prop(p.near[i])
		for j := range pr.actions {
			kind := pr.actions[j].Kind
			if kind.NeedsKey() || p.run.isOn() || s.prop(pr.body) != pr || slices.Contains(p.visits, visit{pr.body, j}) {
				continue
			}
			if hand, attends := s.attends(p, pr, kind); attends && s.offer(p, hand, pr, j).Enabled {
				p.visits = append(p.visits, visit{pr.body, j})
				s.begin(p, hand, pr, j)
			}
		}
	}
}

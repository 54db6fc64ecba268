package interact

import (
	"cmp"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// focus is the prop that a desktop player looks at, and their choice among what it offers.
type focus struct {
	body     physics.BodyID
	point    geom.Vec3 // where the detector met the prop
	choices  []int     // the indices of the actions on offer, or pickUpChoice
	selected int
	cycled   bool    // the player made the selection, so it stays while it is on offer
	due      float64 // when the detector next runs
}

var noFocus = focus{selected: noChoice}

// Refocus runs a desktop player's detector now, whatever its interval, and returns the prop in focus.
func (s *System) Refocus(id claim.PlayerID) physics.BodyID {
	p := s.player(id)
	if p == nil || !p.settings.Desktop {
		return physics.BodyID{}
	}
	s.updateFocus(p, true)
	return p.focus.body
}

// updateFocus focuses on the best prop that is within reach and in sight. Without look it skips the
// detector, and clears the focus.
func (s *System) updateFocus(p *player, look bool) {
	s.sensing.detections = s.sensing.detections[:0]
	if look && !s.isSuspended(p) {
		s.sensing.detect(p, false)
	}
	isPartial := p.settings.Detector.Kind == Cone
	for seen := s.sensing.detections; len(seen) > 0; {
		best := &seen[0]
		for i := range seen {
			if seen[i].beats(best) {
				best = &seen[i]
			}
		}
		if pr := s.prop(best.Body); s.isWithinReach(p, pr, best) && s.sensing.notices(pr.body) && s.sensing.isVisible(p, best) {
			s.setFocus(p, pr, best.Point)
			return
		}
		*best = seen[len(seen)-1]
		seen = seen[:len(seen)-1]
		if isPartial {
			s.sensing.detect(p, true)
			seen = s.sensing.detections
			isPartial = false
		}
	}
	s.setFocus(p, nil, geom.Vec3{})
}

func (a *detection) beats(b *detection) bool {
	if a.Weight != b.Weight {
		return a.Weight > b.Weight
	}
	return a.rank < b.rank || a.rank == b.rank && a.Body.Index < b.Body.Index
}

// isWithinReach reports whether a player may focus on a prop. They may if they reach its reach
// point, or if a probe meets its surface within reach. In the second case its prompt can tell them
// to come nearer.
func (s *System) isWithinReach(p *player, pr *prop, seen *detection) bool {
	state, err := s.World.Body(pr.body)
	distance := p.Chest().Dist(pr.worldReachPoint(&state))
	isTouched := p.settings.Detector.Kind <= BoxTrace && seen.rank <= Reach+epsilon
	return err == nil && (distance <= Reach+epsilon || isTouched && distance <= Range)
}

// setFocus changes a player's focus to a prop, or with nil to none. The old prop's events come
// before the new one's.
func (s *System) setFocus(p *player, pr *prop, seen geom.Vec3) {
	f := &p.focus
	if old := f.body; old != (physics.BodyID{}) && (pr == nil || pr.body != old) {
		s.selectChoice(p, noChoice)
		s.report(p, event.Event{Type: event.PropUnready, Hand: xrinput.Right, Body: old})
		f.body = (physics.BodyID{})
		f.cycled = false
		f.choices = f.choices[:0]
		if p.keys.acting == old {
			if p.run.isActive() && p.run.body != old {
				p.keys.acting = physics.BodyID{}
				p.keys.holds = false
			} else {
				s.stop(p)
			}
		}
	}
	f.point = seen
	if pr == nil {
		return
	}
	if f.body != pr.body {
		f.body = pr.body
		s.report(p, event.Event{Type: event.PropReady, Hand: xrinput.Right, Body: pr.body})
	}
	s.listChoices(p, pr)
}

// listChoices updates the choices that a player has on the prop in focus, and their selection.
func (s *System) listChoices(p *player, pr *prop) {
	f := &p.focus
	if p.run.body == pr.body && p.run.kind.NeedsKey() && slices.Contains(f.choices, p.run.action) {
		s.selectChoice(p, p.run.action) // The choices stay as they are while one is being done.
		return
	}
	f.choices = f.choices[:0]
	for i, c := range s.rankChoices(p, pr, f.point) {
		if len(f.choices) < p.settings.Choices && (i == 0 || c.tier < tierUnlisted && (c.index == pickUpChoice || !pr.actions[c.index].NoCycle)) {
			f.choices = append(f.choices, c.index)
		}
	}
	f.cycled = f.cycled && slices.Contains(f.choices, f.selected)
	switch {
	case len(f.choices) == 0:
		s.selectChoice(p, noChoice)
	case !f.cycled:
		s.selectChoice(p, f.choices[0])
	}
}

func (s *System) selectChoice(p *player, choice int) {
	f := &p.focus
	if choice == f.selected {
		return
	}
	pr := s.prop(f.body)
	if f.selected != noChoice {
		s.report(p, event.Event{Type: event.PropDeselected, Hand: xrinput.Right, Body: f.body, Verb: pr.verb(f.selected)})
	}
	f.selected = choice
	if choice != noChoice {
		s.report(p, event.Event{Type: event.PropSelected, Hand: xrinput.Right, Body: f.body, Verb: pr.verb(choice)})
	}
}

func (pr *prop) verb(choice int) string {
	if choice == pickUpChoice {
		return PickUpVerb
	}
	return pr.actions[choice].Verb
}

// cycle selects the next or previous choice, unless the player is doing one of the prop's actions.
func (s *System) cycle(p *player, back bool) {
	f, step := &p.focus, 1
	if len(f.choices) < 2 || p.run.body == f.body {
		return
	}
	if back {
		step = len(f.choices) - 1
	}
	f.cycled = true
	s.selectChoice(p, f.choices[(slices.Index(f.choices, f.selected)+step)%len(f.choices)])
}

// The tiers of choices, from the first that is offered to the last.
const (
	tierPickUp = iota
	tierInsert
	tierAction
	tierCannotPickUp
	tierUnsuited
	tierKeyless
	tierUnlisted // shown only if there is nothing else, so that the prompt can say why
)

type choice struct {
	index, tier      int
	weight, distance float64
}

// rankChoices sorts all that a prop offers a player by tier, weight and distance. The list is valid
// until the next call.
func (s *System) rankChoices(p *player, pr *prop, seen geom.Vec3) []choice {
	s.ranked = s.ranked[:0]
	if reason := s.carry.CheckPickUp(p.ID, pr.body); reason == "" {
		s.ranked = append(s.ranked, choice{index: pickUpChoice, tier: tierPickUp})
	} else if reason != event.InvalidTarget {
		s.ranked = append(s.ranked, choice{index: pickUpChoice, tier: tierCannotPickUp})
	}
	who := s.actorOf(p)
	state, _ := s.World.Body(pr.body) // If the body is gone, any order will do.
	for i := range pr.actions {
		a := &pr.actions[i]
		c := choice{i, tierAction, a.Weight, state.Pose.Apply(a.Point.Scale(state.Scale)).Dist(seen)}
		switch {
		case !a.isListed():
			c.tier = tierUnlisted
		case !a.Kind.NeedsKey():
			c.tier = tierKeyless
		case !who.suits(&a.Action):
			c.tier = tierUnsuited
		case len(a.Inserts) > 0:
			c.tier = tierInsert
		}
		s.ranked = append(s.ranked, c)
	}
	slices.SortStableFunc(s.ranked, func(a, b choice) int {
		return cmp.Or(a.tier-b.tier, cmp.Compare(b.weight, a.weight), cmp.Compare(a.distance, b.distance))
	})
	return s.ranked
}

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

// focus is a desktop player's prop, and then their choice on it.
type focus struct {
	body     physics.BodyID
	point    geom.Vec3
	choices  []int
	selected int
	cycled   bool // the selection is the player's own, and stays while it is listed
	due      float64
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

// updateFocus takes the best prop that is within reach and in sight, if it is worth looking.
func (s *System) updateFocus(p *player, look bool) {
	if s.sensing.detections = s.sensing.detections[:0]; look && !s.isSuspended(p) {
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
		if *best, seen = seen[len(seen)-1], seen[:len(seen)-1]; isPartial {
			s.sensing.detect(p, true)
			seen, isPartial = s.sensing.detections, false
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

// isWithinReach lets a player focus what they reach, and also what a probe meets within
// that far, whose prompt can then tell them to come nearer.
func (s *System) isWithinReach(p *player, pr *prop, seen *detection) bool {
	state, err := s.World.Body(pr.body)
	distance := p.Chest().Dist(pr.worldReachPoint(&state))
	isTouched := p.settings.Detector.Kind <= BoxTrace && seen.rank <= Reach+epsilon
	return err == nil && (distance <= Reach+epsilon || isTouched && distance <= Range)
}

// setFocus tells the old prop before the new one.
func (s *System) setFocus(p *player, pr *prop, seen geom.Vec3) {
	f := &p.focus
	if old := f.body; old != (physics.BodyID{}) && (pr == nil || pr.body != old) {
		s.selectChoice(p, noChoice)
		s.report(p, event.Event{Type: event.PropUnready, Hand: xrinput.Right, Body: old})
		if f.body, f.cycled, f.choices = (physics.BodyID{}), false, f.choices[:0]; p.keys.acting == old {
			if p.run.isActive() && p.run.body != old {
				p.keys.acting, p.keys.holds = physics.BodyID{}, false
			} else {
				s.stop(p)
			}
		}
	}
	if f.point = seen; pr == nil {
		return
	}
	if f.body != pr.body {
		f.body = pr.body
		s.report(p, event.Event{Type: event.PropReady, Hand: xrinput.Right, Body: pr.body})
	}
	s.listChoices(p, pr)
}

// listChoices brings the second tier of the focus up to date.
func (s *System) listChoices(p *player, pr *prop) {
	f := &p.focus
	if p.run.body == pr.body && p.run.kind.NeedsKey() && slices.Contains(f.choices, p.run.action) {
		s.selectChoice(p, p.run.action) // the list is locked
		return
	}
	f.choices = f.choices[:0]
	for i, c := range s.rankChoices(p, pr, f.point) {
		if len(f.choices) < p.settings.Choices && (i == 0 || c.tier < tierUnlisted && (c.index == pickUpChoice || !pr.actions[c.index].NoCycle)) {
			f.choices = append(f.choices, c.index)
		}
	}
	switch f.cycled = f.cycled && slices.Contains(f.choices, f.selected); {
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
	if f.selected = choice; choice != noChoice {
		s.report(p, event.Event{Type: event.PropSelected, Hand: xrinput.Right, Body: f.body, Verb: pr.verb(choice)})
	}
}

func (pr *prop) verb(choice int) string {
	if choice == pickUpChoice {
		return PickUpVerb
	}
	return pr.actions[choice].Verb
}

// cycle steps round the choices, unless one of them is running.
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

// The tiers of choices. A press goes to the first that fits.
const (
	tierPickUp = iota
	tierInsert
	tierAction
	tierCannotPickUp
	tierUnsuited
	tierKeyless
	tierUnlisted // shown only if there is nothing else, to say why
)

type choice struct {
	index, tier      int
	weight, distance float64
}

// rankChoices orders all that a prop offers a player. The result is valid until the next call.
func (s *System) rankChoices(p *player, pr *prop, seen geom.Vec3) []choice {
	s.ranked = s.ranked[:0]
	if reason := s.carry.CheckPickUp(p.ID, pr.body); reason == "" {
		s.ranked = append(s.ranked, choice{index: pickUpChoice, tier: tierPickUp})
	} else if reason != event.InvalidTarget {
		s.ranked = append(s.ranked, choice{index: pickUpChoice, tier: tierCannotPickUp})
	}
	who := s.actorOf(p)
	state, _ := s.World.Body(pr.body) // if it is gone, any order will do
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

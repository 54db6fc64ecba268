package interact

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

type prop struct {
	body         physics.BodyID
	title        string
	reachPoint   geom.Vec3
	actions      []action
	downedPlayer claim.PlayerID // the player whom it stands in for, if any

	point  geom.Vec3 // the reach point in the world, as the grid has it
	weight float64   // the highest weight of its actions
}

func (s *System) prop(body physics.BodyID) *prop {
	if int(body.Index) >= len(s.props.Rows()) || s.props.Rows()[body.Index] == nil || s.props.Rows()[body.Index].body != body {
		return nil
	}
	return s.props.Rows()[body.Index]
}

func (pr *prop) actionIndex(verb string) int {
	for i := range pr.actions {
		if pr.actions[i].Verb == verb {
			return i
		}
	}
	return noChoice
}

func (s *System) action(ref Ref) *action {
	if pr := s.prop(ref.Body); pr != nil {
		if i := pr.actionIndex(ref.Verb); i != noChoice {
			return &pr.actions[i]
		}
	}
	return nil
}

// IsProp reports whether a body is a prop.
func (s *System) IsProp(body physics.BodyID) bool { return s.prop(body) != nil }

// HasActions reports whether a body is a prop that has actions.
func (s *System) HasActions(body physics.BodyID) bool {
	pr := s.prop(body)
	return pr != nil && len(pr.actions) > 0
}

// SetProp makes a body a prop, or replaces its definition and cancels the actions that are under
// way on it.
func (s *System) SetProp(body physics.BodyID, def Prop) error {
	state, err := s.World.Body(body)
	if err != nil {
		return err
	}
	pr, err := s.newProp(body, &def)
	if err != nil {
		return err
	}
	if i := int(body.Index); i < len(s.props.Rows()) && s.props.Rows()[i] != nil && s.props.Rows()[i].body != body {
		s.removeBody(s.props.Rows()[i].body) // The index's last body was removed from the world directly.
	}
	if err := s.carry.SetItem(body, def.Carry); err != nil {
		return err
	}
	if old := s.prop(body); old != nil {
		s.unregister(old)
	}
	pr.point = pr.worldReachPoint(&state)
	s.register(pr)
	for i := range pr.actions {
		pr.actions[i].reported = pr.state(i, s.now)
	}
	return nil
}

func (s *System) newProp(body physics.BodyID, def *Prop) (*prop, error) {
	if len(def.Actions) > MaxActions {
		return nil, fmt.Errorf("too many actions: the limit is %d", MaxActions)
	}
	if !(def.ReachPoint.Len() <= physics.MaxSize) {
		return nil, errors.New("the reach point is not finite, or too far out")
	}
	pr := &prop{body: body, title: def.Title, reachPoint: def.ReachPoint}
	for _, given := range def.Actions {
		a := action{Action: actionWithDefaults(given), imposed: Awake}
		err := a.Check()
		if err == nil && pr.actionIndex(a.Verb) != noChoice {
			err = errors.New("the prop has another of that verb")
		} else if err == nil && a.Gives != "" && s.Spawn == nil {
			err = errors.New("it gives a thing, but the host has supplied no Spawn")
		}
		if err != nil {
			return nil, fmt.Errorf("action %q: %w", a.Verb, err)
		}
		pr.actions = append(pr.actions, a)
	}
	return pr, s.resolveDependencies(pr)
}

// register enters a prop in the table of props, and in the lists and the grid that are derived from
// that.
func (s *System) register(pr *prop) {
	*s.props.Use(pr.body.Index) = pr
	if len(pr.actions) > 0 {
		pr.weight = math.Inf(-1)
	}
	for i := range pr.actions {
		pr.weight = max(pr.weight, pr.actions[i].Weight)
	}
	if pr.hasAction(func(a *action) bool { return len(a.waitsFor) > 0 }) {
		s.waiting = insertSorted(s.waiting, pr)
	}
	if pr.hasAction(func(a *action) bool { return a.coolUntil > 0 }) {
		s.cooling = insertSorted(s.cooling, pr)
	}
	s.grid.set(gridEntry{Point: pr.point, Weight: pr.weight, Body: pr.body})
}

func (pr *prop) hasAction(test func(*action) bool) bool {
	for i := range pr.actions {
		if test(&pr.actions[i]) {
			return true
		}
	}
	return false
}

// insertSorted adds a prop to a list that is sorted by body index, so that a restore rebuilds the
// list in the same order.
func insertSorted(list []*prop, pr *prop) []*prop {
	at, found := slices.BinarySearchFunc(list, pr, func(a, b *prop) int { return int(a.body.Index) - int(b.body.Index) })
	if found {
		return list
	}
	return slices.Insert(list, at, pr)
}

func without[T comparable](list []T, gone T) []T {
	return slices.DeleteFunc(list, func(item T) bool { return item == gone })
}

// removeBody ends all that depends on a body which is about to be removed, or is gone.
func (s *System) removeBody(body physics.BodyID) {
	s.Drop(body)
	s.carry.RemoveBody(body)
	if pr := s.prop(body); pr != nil {
		s.unregister(pr)
	}
}

// Drop takes a body from whoever carries it.
func (s *System) Drop(body physics.BodyID) {
	r, _ := s.Ledger.Reservation(body)
	if p := s.player(r.Carrier.Player); p != nil {
		s.carry.Drop(&p.Carrier, body, true, s.into())
	}
}

// unregister removes a prop from the tables, and from every player's action, focus and lists.
func (s *System) unregister(pr *prop) {
	for _, p := range s.players {
		if p.run.body == pr.body {
			s.cancel(p)
		}
		if p.focus.body == pr.body {
			s.setFocus(p, nil, geom.Vec3{})
		}
		p.near = without(p.near, pr.body)
		p.visits = slices.DeleteFunc(p.visits, func(v visit) bool { return v.body == pr.body })
	}
	s.waiting = without(s.waiting, pr)
	s.cooling = without(s.cooling, pr)
	s.grid.remove(pr.body)
	s.props.Rows()[pr.body.Index] = nil
}

func (pr *prop) worldReachPoint(state *physics.BodyState) geom.Vec3 {
	return state.Pose.Apply(pr.reachPoint.Scale(state.Scale))
}

// Moved updates a prop's place in the grid, after its body has moved.
func (s *System) Moved(body physics.BodyID) {
	pr := s.prop(body)
	if pr == nil {
		return
	}
	if state, err := s.World.Body(body); err == nil && pr.worldReachPoint(&state) != pr.point {
		pr.point = pr.worldReachPoint(&state)
		s.grid.set(gridEntry{Point: pr.point, Weight: pr.weight, Body: body})
	}
}

// errNoAction returns ErrNoAction, which is also the world's error if the body is missing.
func (s *System) errNoAction(body physics.BodyID) error {
	if _, err := s.World.Body(body); err != nil {
		return fmt.Errorf("%w: %w", ErrNoAction, err)
	}
	return ErrNoAction
}

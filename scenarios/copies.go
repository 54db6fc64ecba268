package scenarios

import (
	"fmt"
	"slices"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// copies are those that a run has made of one template.
type copies struct {
	made int
	// names has those that are left, oldest first. Checkpoints share it, so it is never changed in place.
	names []string
}

// checkTemplates tries each template in a Sim of its own, so that a fault shows before any copy is asked for.
func (s *Scenario) checkTemplates() error {
	for _, t := range s.spawners {
		clashes := s.supply != nil && s.supply.def.Name == t.def.Name
		if clashes || slices.ContainsFunc(s.bodies, func(b body) bool { return t.isCopy(b.def.Name) }) {
			return t.place.Errorf("another body would be named as a copy of %q is", t.def.Name)
		}
	}
	for _, t := range append([]*template{s.supply}, s.spawners...) {
		if t == nil {
			continue
		}
		sim, err := heft.New(heft.DefaultSettings())
		if err == nil {
			_, err = sim.AddBody(t.def)
		}
		if err != nil {
			return t.place.Errorf("%w", err)
		}
	}
	return nil
}

// supply is the Sim's hook that puts a new body in a hand that closes.
func (r *Run) supply(_ claim.Holder, hand geom.Pose) (physics.BodyID, bool) {
	return r.addCopy(r.scenario.supply, hand, r.isUnheld, r.addFilters)
}

// spawn is the Sim's hook that makes the item of a spawner's action.
func (r *Run) spawn(giver physics.BodyID, item string) (physics.BodyID, bool) {
	t := r.scenario.spawnerOf(item)
	if t == nil { // The action belongs to a prop that the game's own code has made.
		return physics.BodyID{}, false
	}
	state, _ := r.sim.World().Body(giver) // The giver exists, since its action has just been permitted.
	return r.addCopy(t, geom.Pose{Position: state.Pose.Apply(t.at), Rotation: t.def.Rotation}, r.isLoose, r.addProp)
}

// addCopy adds a copy of a template, and finishes it. First it makes room by removing old copies that are expendable.
func (r *Run) addCopy(t *template, at geom.Pose, isExpendable func(physics.BodyID) bool, finish func(*body) error) (physics.BodyID, bool) {
	c := r.copies[t]
	c.names = r.removeOldest(c.names, t.keep-1, isExpendable)
	c.made++
	b := t.body
	b.def.Name = fmt.Sprintf("%s-%d", t.def.Name, c.made)
	b.def.Position = at.Position
	b.def.Rotation = at.Rotation
	err := r.addBody(&b)
	if err == nil {
		c.names = append(c.names, b.def.Name)
		r.fail(finish(&b))
	}
	r.copies[t] = c
	r.fail(err)
	return r.bodies[b.def.Name], err == nil
}

// addDebris notes a fragment of a copy. Since copies come without end, only the newest fragments are kept.
func (r *Run) addDebris(name string) {
	const keep = 256
	r.debris = r.removeOldest(append(slices.Clip(r.debris), name), keep, r.isUnheld)
}

// removeOldest removes expendable bodies of a list, oldest first, until at most so many are left. It returns a new list of those.
func (r *Run) removeOldest(names []string, keep int, isExpendable func(physics.BodyID) bool) []string {
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !r.has(name) })
	excess := len(names) - keep
	return slices.DeleteFunc(names, func(name string) bool {
		if excess <= 0 || !isExpendable(r.bodies[name]) {
			return false
		}
		excess--
		r.fail(r.removeBody(name))
		return true
	})
}

func (r *Run) isUnheld(id physics.BodyID) bool { return len(r.sim.Holders(nil, id)) == 0 }

// isLoose reports whether a body is neither held, carried nor docked. One that is stuck counts as loose,
// or a wall could collect copies for ever.
func (r *Run) isLoose(id physics.BodyID) bool {
	_, isReserved := r.sim.Reservation(id)
	_, isStuck := r.sim.StuckIn(id)
	return r.isUnheld(id) && (!isReserved || isStuck)
}

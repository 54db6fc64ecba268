package scenarios

import (
	"fmt"
	"slices"

	"github.com/heftsim/heft/carry"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
)

// spawner is a body of which an action gives copies.
type spawner struct {
	supply
	at geom.Vec3 // where a copy appears, in the giver's axes
}

func (r *reader) readSpawner(n *node) interact.Action {
	n.Keys(append([]string{"item", "keep", "position"}, actionKeys...)...)
	item := n.Need("item", "a spawner")
	if item == nil {
		return interact.Action{}
	}
	item.Keys(append([]string{"carry", "title"}, matterKeys...)...)
	item.Refuse("is not for a spawner's item", "ignores", "passes_through")
	if !item.OK() {
		return interact.Action{}
	}
	const most = 100_000
	s := &spawner{supply{body: r.readBody(item), keep: n.Get("keep").Int(32, 1, most)}, vectorWithin(n.Get("position"), geom.V(0, 1, 0), physics.MaxSize)}
	s.def.Name = item.Get("name").Text("item")
	s.labels = slices.Insert(s.labels, len(s.labels)-len(s.def.Tags), s.def.Name)
	if s.prop == nil {
		s.prop = &prop{def: interact.Prop{Title: item.Get("title").Text(""), Carry: &carry.Item{}}}
	}
	if s.def.Motion == physics.Static {
		item.Failf("a mesh cannot be given: use a hull or a compound")
	}
	if r.spawnerOf(s.def.Name) != nil {
		item.Failf("another spawner's item is named %q", s.def.Name)
	}
	r.spawners = append(r.spawners, s)

	a := r.readActionKeys(n, "take")
	a.Gives, a.GivesLarge = s.def.Name, s.prop.def.Carry.TwoHanded
	return a
}

func (s *Scenario) spawnerOf(item string) *spawner {
	for _, sp := range s.spawners {
		if sp.def.Name == item {
			return sp
		}
	}
	return nil
}

// isSpawned reports whether a name is one that a spawner gives.
func (s *Scenario) isSpawned(name string) bool {
	return slices.ContainsFunc(s.spawners, func(sp *spawner) bool { return sp.made(name) })
}

// checkSpawners finds faults in their items before any is given.
func (s *Scenario) checkSpawners() error {
	for _, sp := range s.spawners {
		clash := s.supply != nil && s.supply.def.Name == sp.def.Name
		if clash || slices.ContainsFunc(s.bodies, func(b body) bool { return sp.made(b.def.Name) }) {
			return sp.place.Errorf("another body would be named as a copy of %q is", sp.def.Name)
		}
		if err := sp.check(); err != nil {
			return err
		}
	}
	return nil
}

// stock is what one spawner has given.
type stock struct {
	count int
	names []string // of those that are left, oldest first; never changed in place, since forks share it
}

// spawn makes an item, and removes the oldest loose ones if there are too many.
func (r *Run) spawn(giver physics.BodyID, item string) (physics.BodyID, bool) {
	s, own := r.scenario.spawnerOf(item), r.stocks[item]
	if s == nil { // a prop that the game's own code has made
		return physics.BodyID{}, false
	}
	spare := len(own.names) + 1 - s.keep
	own.names = slices.DeleteFunc(slices.Clone(own.names), func(name string) bool {
		id, present := r.bodies[name]
		_, reserved := r.sim.Reservation(id)
		_, stuck := r.sim.StuckIn(id) // which counts as loose, or a wall could collect them for ever
		if present && (spare <= 0 || reserved && !stuck || len(r.sim.Holders(nil, id)) > 0) {
			return false
		}
		if spare--; present {
			r.fail(r.removeBody(name))
		}
		return true
	})

	own.count++
	b := s.body
	state, _ := r.sim.World().Body(giver) // its action has just been permitted
	b.def.Name, b.def.Position = fmt.Sprintf("%s-%d", item, own.count), state.Pose.Apply(s.at)
	if err := r.addBody(&b); err != nil {
		r.fail(err)
		return physics.BodyID{}, false
	}
	r.fail(r.furnish(&b))
	own.names = append(own.names, b.def.Name)
	r.stocks[item] = own
	return r.bodies[b.def.Name], true
}

package scenarios

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// supply is a body of which a copy appears in every hand that closes.
type supply struct {
	body
	keep int
}

func (r *reader) readSupply(n *node) *supply {
	n.Keys(append([]string{"keep"}, matterKeys...)...)
	const most = 100_000
	s := &supply{body: r.readBody(n), keep: n.Get("keep").Int(32, 1, most)}
	s.def.Name, s.def.Grabbable = n.Get("name").Text("ball"), true
	readMechanics(n, &s.def)
	s.labels = append(s.labels, s.def.Name)
	if s.def.Motion == physics.Static {
		n.Failf("a mesh cannot be supplied: use a hull or a compound")
	}
	for _, b := range r.bodies {
		if s.made(b.def.Name) {
			n.Failf("a body is named %q, as a supplied one would be", b.def.Name)
		}
	}
	return s
}

// made reports whether a name is one that the supply gives: its own and a number.
func (s *supply) made(name string) bool {
	if s == nil {
		return false
	}
	rest, found := strings.CutPrefix(name, s.def.Name+"-")
	number, err := strconv.Atoi(rest)
	return found && err == nil && number > 0 && rest == strconv.Itoa(number)
}

// addDebris notes a fragment of a copy. Since copies come without end, the oldest free fragments go.
func (r *Run) addDebris(name string) {
	const keep = 256
	r.debris = r.thin(append(r.debris, name), keep)
}

// thin removes the oldest free bodies of a list until it has at most so many, or all are held.
func (r *Run) thin(names []string, most int) []string {
	names = slices.DeleteFunc(names, func(name string) bool { return !r.has(name) }) // destroyed
	for len(names) > most {
		oldest := slices.IndexFunc(names, func(name string) bool { return len(r.sim.Holders(nil, r.bodies[name])) == 0 })
		if oldest < 0 {
			break
		}
		r.fail(r.removeBody(names[oldest]))
		names = slices.Delete(names, oldest, oldest+1)
	}
	return names
}

// give puts a new body in a hand, and removes the oldest free one if there are too many.
func (r *Run) give(_ claim.Holder, hand geom.Pose) (physics.BodyID, bool) {
	s := r.scenario.supply
	r.supplied = r.thin(r.supplied, s.keep-1)
	r.given++
	b := s.body
	b.def.Name = fmt.Sprintf("%s-%d", s.def.Name, r.given)
	b.def.Position, b.def.Rotation = hand.Position, hand.Rotation
	if err := r.addBody(&b); err != nil {
		r.fail(err)
		return physics.BodyID{}, false
	}
	r.fail(r.filterBody(&b))
	r.supplied = append(r.supplied, b.def.Name)
	return r.bodies[b.def.Name], true
}

// check tries the body in a world of its own, so that a fault shows before any hand closes.
func (s *supply) check() error {
	sim, err := heft.New(heft.DefaultSettings())
	if err == nil {
		_, err = sim.AddBody(s.def)
	}
	if err != nil {
		return s.place.Errorf("%w", err)
	}
	return nil
}
